"""Labelled changes to a unit's stats: those of its statuses and abilities, and those that a GM names."""

from collections.abc import Iterator
from typing import NamedTuple

from tactics.engine.errors import Refused
from tactics.engine.game import Game
from tactics.engine.state.tags import component
from tactics.engine.systems.conditions import Afflicted
from tactics.engine.text.names import fold
from tactics.engine.text.wording import signed
from tactics.kit.abilities import passives
from tactics.kit.abilities.requirements import NO_ATTACK
from tactics.kit.abilities.rules import AttackTraits
from tactics.kit.statuses import Amount, Statuses
from tactics.kit.terms import Terms


class Stat(NamedTuple):
    """A number that modifiers can change. Where it counts, and whether as points or percent, is up to the book."""

    name: str
    words: str = ""
    """What follows an amount, such as "% damage"; by default, a space and its name."""
    reorders: bool = False
    """The order of play depends on it."""
    worth: float = 0.03
    """To the AI, of having 1 more for a turn, where 1.0 is a whole unit."""
    singular: str = ""
    """Its name after 1, if that differs."""


class Modifier(NamedTuple):
    name: str
    stat: str
    amount: Amount
    last_turn: int = 0
    """0 if it lasts until it is lifted."""


@component("modifiers")
class Modified:
    modifiers: tuple[Modifier, ...]


class Modifiers:
    """A book's stats, and the one way to read and change what modifies them."""

    def __init__(self, statuses: Statuses, *stats: Stat) -> None:
        self.stats = {stat.name: stat for stat in stats}
        self._modifying = statuses.modifying

    def named(self, game: Game, unit: int) -> tuple[Modifier, ...]:
        """Those that are not a status's, oldest first."""
        modified = game.world.find(unit, Modified)
        return modified.modifiers if modified else ()

    def lasting(self, game: Game, unit: int) -> list[Modifier]:
        """The named modifiers that have no last turn."""
        return [each for each in self.named(game, unit) if not each.last_turn]

    def left_behind(self, game: Game, unit: int) -> list[str]:
        """For `Presentation.aftermath`, in a book whose sheets have no place for modifiers."""
        return [f"{self.describe(each)} ends with the battle" for each in self.lasting(game, unit)]

    def amounts(
        self, game: Game, unit: int, stat: str, other: int = 0, attack: AttackTraits = NO_ATTACK
    ) -> tuple[tuple[str, Amount], ...]:
        """The label and amount of all that changes a stat: the unit's statuses, named modifiers and abilities.

        In an attack, give the `other` unit in it and its traits, which an ability's conditions may ask about.
        """
        found: tuple[tuple[str, Amount], ...] = ()
        if stat in self._modifying and (afflicted := game.world.find(unit, Afflicted)):
            for status in self._modifying[stat]:
                for condition in afflicted.conditions:
                    if condition.name == status.name:
                        amount = status.modifies[stat]
                        found += ((status.name, amount(game, condition) if callable(amount) else amount),)
        if modified := game.world.find(unit, Modified):
            found += tuple([(each.name, each.amount) for each in modified.modifiers if each.stat == stat])
        return (*found, *passives.changes(game, unit, stat, other, attack)) if passives.any_in_force(game) else found

    def terms(self, game: Game, unit: int, stat: str, other: int = 0, attack: AttackTraits = NO_ATTACK) -> Terms:
        """`amounts`, for a book that counts in whole numbers."""
        if stat not in self._modifying and game.world.find(unit, Modified) is None and not passives.any_in_force(game):
            return ()  # The usual case, which the AI meets several times in each forecast.
        found = self.amounts(game, unit, stat, other, attack)
        return tuple([(label, int(amount)) for label, amount in found]) if found else ()

    def any_on(self, game: Game, unit: int) -> bool:
        """False if nothing but its statuses can be changing the unit's stats, which is the usual case."""
        return game.world.find(unit, Modified) is not None or passives.any_in_force(game)

    def only_in_attack(self, game: Game, unit: int, stat: str, other: int, attack: AttackTraits) -> Terms:
        """What `terms` gains by being told of an attack, for a book that has counted the rest already."""
        always = self.terms(game, unit, stat)
        return tuple(term for term in self.terms(game, unit, stat, other, attack) if term not in always)

    def attach(self, game: Game, unit: int, modifier: Modifier) -> None:
        """It takes the place of one with the same name and stat."""
        self._keep(game, unit, (*self._without(game, unit, modifier), modifier))
        game.log(f"{game.name(unit)}: {self.describe(modifier)}.", unit)

    def lift(self, game: Game, unit: int, modifier: Modifier) -> None:
        """End the one with the same name and stat. It is refused if there is none."""
        others = self._without(game, unit, modifier)
        if others == self.named(game, unit):
            raise Refused(f'{game.name(unit)} has no {modifier.stat} modifier named "{modifier.name}" to lift')
        self._keep(game, unit, others)
        game.log(f"{game.name(unit)}: {modifier.name} ends.", unit)

    def expire(self, game: Game) -> None:
        """For `Hooks.turn_ended`."""
        for unit, modified in game.world.each(Modified).items():
            for each in modified.modifiers:
                if 0 < each.last_turn <= game.timeline.turn:
                    self.lift(game, unit, each)

    def describe(self, modifier: Modifier) -> str:
        """Such as "mud −15% movement (until turn 3 ends)"."""
        name, stat, amount, last_turn = modifier
        until = f" (until turn {last_turn} ends)" if last_turn else ""
        return f"{name} {signed(amount)}{self.stats[stat].words or f' {stat}'}{until}"

    def in_words(self, game: Game, unit: int) -> Iterator[str]:
        """For `Presentation.modifiers`."""
        return map(self.describe, self.named(game, unit))

    def _without(self, game: Game, unit: int, like: Modifier) -> tuple[Modifier, ...]:
        name = fold(like.name)
        return tuple(each for each in self.named(game, unit) if (fold(each.name), each.stat) != (name, like.stat))

    def _keep(self, game: Game, unit: int, modifiers: tuple[Modifier, ...]) -> None:
        changed = set(modifiers) ^ set(self.named(game, unit))
        if modifiers:
            game.world.set(unit, Modified(modifiers))
        else:
            game.world.remove(unit, Modified)
        if any(self.stats[each.stat].reorders for each in changed):
            game.timeline.reschedule(unit)
