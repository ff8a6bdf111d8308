"""Typing in dice that were rolled at the table."""

import re
from collections.abc import Callable, Sequence

from tactics.engine.commands.questions import GAME_ROLLS, Question
from tactics.ui.widgets.dialogs import Ask


def roll_dialog(
    question: Question, cause: str, check: Callable[[Sequence[str]], object], *, opening: bool
) -> Ask[list[str]]:
    """Closes with answers that the battle will take, one question after another. `check` refuses any others."""

    def read(typed: str) -> list[str]:
        faces = re.findall(r"[^\s,;+]+", typed)
        check(faces)
        return [str(int(face)) if face.isdecimal() else face for face in faces] or [GAME_ROLLS]

    several = f"{question.dice} dice: type their faces, with spaces between."
    lines = [cause, question.text, several if question.dice > 1 else "Type what it shows."]
    text = "\n".join([*filter(None, lines), "Enter alone has the game roll."])
    return Ask("Table dice: who goes first" if opening else "Table dice", text, read)
