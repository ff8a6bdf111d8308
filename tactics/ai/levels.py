"""How well the computer plays."""

from tactics.engine.text.names import Named


class Level(Named):
    RANDOM = "random"
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


DEFAULT_LEVEL = Level.NORMAL
