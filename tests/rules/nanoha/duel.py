"""A duel in which Ava acts first and Bo second, with round numbers and no bonus from a magic system."""

from fractions import Fraction

from tactics.engine.commands.edits import Ruling, SetStatus
from tactics.rules.nanoha import mana
from tactics.rules.nanoha.boxes import Boxes
from tactics.rules.nanoha.mage import mage_at
from tests.support import Table, unit

SCORES = {"strength": 3, "reflex": 5, "health": 5, "processing": 5, "power": 6, "system": "special", "level": 12}
HIT, MISS = [6, 5], [5, 5]
"""The attack's and the defense's dice, between equal scores."""
JACKET_HOLDS = [1]


def spell(kind="shooting", **fields):
    return {"name": "Spell", "type": kind, "cost": 4, **fields}


def mage(name, side, at, rolled, **fields):
    return unit(name, side, at, **{**SCORES, "initiative": rolled, **fields})


class Duel(Table):
    def __init__(self, ava=None, bo=None, *others, at="D2", **fields):
        ava = mage("Ava", "blue", "C2", 20, **{"spells": [spell(damage=2)], **(ava or {})})
        bo = {**mage("Bo", "red", at, 10), **(bo or {})}
        super().__init__("nanoha", ava, bo, *others, **fields)

    def cast(self, *targets, **details):
        return self.do("Ava", "spell:spell", *targets, **details)

    def odds(self, action="spell:spell", **options):
        return self.forecast("Ava", action, "Bo", **options)

    def damage(self, action="spell:spell", **options):
        """Of an attack that meets no active defense."""
        ((amount, chance),) = self.odds(action, defense="none", **options).damage.chances().items()
        assert chance == 1
        return amount

    def boxes(self, name):
        return self.game.world.get(self[name], Boxes)

    def mage(self, name):
        return mage_at(self.game, self[name])

    def mana(self, name):
        return mana.left(self.game, self[name])

    def has(self, name, condition):
        return self.game.conditions.has(self[name], condition)

    def refusal(self, name, action):
        return self.game.actions(self[name])[action].refusal

    def marks(self):
        return list(self.game.book.presentation.marks(self.game))

    def status(self, name, status, on=True):
        self.submit(SetStatus(unit=name, status=status, on=on))

    def rule(self, name, ruling, target=None, faces=None, **options):
        self.submit(Ruling(ruling=ruling, unit=name, target=target, options=options), faces=faces)


def beats(lead):
    """The chance that d10 + lead is over d10."""
    return Fraction(sum(a + lead > b for a in range(1, 11) for b in range(1, 11)), 100)
