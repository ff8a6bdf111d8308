"""The abilities that each unit has now: those of its sheet, and those that it has been granted."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any, TypeVar

from tactics.engine.game import Game
from tactics.engine.state.caches import by_sheet, cached
from tactics.engine.state.components import Health
from tactics.engine.text.names import fold
from tactics.kit.abilities.effects import (
    AnyEffect,
    Cleanse,
    Dispel,
    Displacement,
    Gain,
    Grant,
    Grapple,
    Hit,
    Inflict,
    Modify,
    Rule,
    Summoning,
    Teleport,
)
from tactics.kit.abilities.language import Ability, Target, Timing
from tactics.kit.abilities.lingering import Lingering
from tactics.kit.abilities.requirements import all_hold, requirement
from tactics.kit.abilities.rules import AbilityBook, AbilityRules, Listed, rules_of
from tactics.kit.statuses import Statuses

A = TypeVar("A", bound=Ability)

KIND = "ability"


class Held:
    """One ability, with all that its defaults come to. Compared by identity."""

    def __init__(self, listed: Listed, rules: AbilityRules) -> None:
        self.ability = ability = listed.ability
        self.name, self.timing, self.effects = ability.name, ability.timing, ability.effects
        self.rules, self.attack, self.numbers = rules, listed.attack, listed.numbers
        self.is_action = self.timing is Timing.ACTION
        self.id = listed.id or (self.attack if self.is_action and self.attack else f"{KIND}:{fold(self.name)}")
        self.kind = listed.kind or KIND
        self.needs = tuple(map(requirement, ability.condition))
        self.actions = int(self.is_action) if ability.actions is None else ability.actions
        self.scale = ability.level if ability.per_level else 1
        self.deals_damage = any(isinstance(effect, Hit) for effect in self.effects)
        self.revives = any(map(rules.reaches_the_fallen, self.effects))
        self.asks = ability.reaction or self.timing is Timing.TARGETED

    @cached_property
    def target(self) -> Target:
        ability = self.ability
        if ability.target or not self.effects:
            return ability.target or (Target.ANYONE if ability.radius is None else self._area())
        if ability.radius is not None:
            return self._area()
        aimed = {self.intent(effect) for effect in self.effects if effect.on != "self"}
        if -1 in aimed:
            return Target.ENEMY
        if any(isinstance(effect, Teleport | Summoning) for effect in self.effects):
            return Target.CELL if ability.range else Target.SELF
        if not aimed or not (ability.range or any(effect.do == "revive" for effect in self.effects)):
            return Target.SELF
        return Target.ALLY if 1 in aimed else Target.ANYONE

    def intent(self, effect: AnyEffect) -> int:
        """To gain a burden is harm, and to lose one is help."""
        usual, resources = intent(effect, self.rules.statuses), self.rules.resources.items()
        if isinstance(effect, Gain) and any(it.burden for name, it in resources if fold(name) == fold(effect.resource)):
            return -usual
        return usual

    def _area(self) -> Target:
        return Target.CELL if self.ability.range else Target.SELF

    @cached_property
    def hinders(self) -> bool:
        """It does an enemy ill, and deals no damage."""
        ill = any(self.intent(effect) < 0 for effect in self.effects if effect.on != "self")
        return ill and not self.deals_damage and self.target is not Target.ALLY

    @cached_property
    def helps(self) -> bool:
        """It does good to those that it is aimed at, and no ill."""
        given = (each for each in self.effects if each.on != "self" and not isinstance(each, Teleport | Summoning))
        intents = set(map(self.intent, given))
        return 1 in intents and -1 not in intents

    @cached_property
    def is_attack(self) -> bool:
        """It can hurt, if only by a collision or a fall, so it has a forecast."""
        harms = any(isinstance(effect, Hit | Displacement) and effect.on != "self" for effect in self.effects)
        return (
            harms and self.target is not Target.ALLY and (self.target is not Target.SELF or bool(self.ability.radius))
        )


def intent(effect: AnyEffect, statuses: Statuses) -> int:
    """1 if it helps whoever gets it, -1 if it harms, and 0 if there is no telling."""
    match effect:
        case Modify():
            return 1 if effect.amount >= 0 else -1
        case Inflict() if status := statuses.named(effect.name):
            return -1 if status.harmful else 1
        case Inflict():
            if effect.stance or effect.heals:
                return 1
            change = -1 if effect.hurts or effect.roots or effect.disables else sum(effect.modifies.values())
            return (change > 0) - (change < 0)
        case Gain():
            return -1 if effect.amount.startswith(("-", "−")) else 1
        case Rule():
            return 0
        case Cleanse():
            return 0 if effect.names else 1
    return -1 if isinstance(effect, Hit | Displacement | Grapple | Dispel) else 1


def parts_of(ability: A, library: Callable[[str], Sequence[A]]) -> tuple[A, ...]:
    """The ability itself or, if it names one of the book's, that one's parts with the sheet's changes."""
    if ability.defines_itself or not (parts := library(ability.name)):
        return (ability,)
    plain = _unchanged(type(ability))
    changes = {key: value for key, value in ability if key != "name" and value != getattr(plain, key)}
    return tuple(
        part.model_copy(update=changes | {"condition": (*part.condition, *ability.condition)}) for part in parts
    )


@cache
def _unchanged(form: type[Ability]) -> Ability:
    return form.read({"name": KIND})


def _held(listed: Iterable[Listed], rules: AbilityRules) -> Iterator[Held]:
    for each in listed:
        yield from (Held(each._replace(ability=part), rules) for part in parts_of(each.ability, rules.library))


@cache
def sheet_reader(rules: AbilityRules) -> Any:
    """A function of a sheet and the house rules, which gives all of the sheet's abilities, dormant or not."""
    return by_sheet(lambda sheet, house: tuple(_held(rules.listed(sheet, house), rules)))


@cached
def _on_sheets(game: Game) -> Mapping[int, tuple[Held, ...]]:
    book = game.book
    if not isinstance(book, AbilityBook):
        return {}
    house, read = game.house(book.house_type), sheet_reader(book.abilities)
    sheets = game.world.each(book.sheet_type).items()
    return {unit: found for unit, sheet in sheets if (found := _in_play(read(sheet, house)))}


@lru_cache(maxsize=1024)
def _in_play(abilities: tuple[Held, ...]) -> tuple[Held, ...]:
    return tuple(each for each in abilities if not each.ability.dormant and _does_anything(each))


def _does_anything(held: Held) -> bool:
    return bool(held.effects) or held.timing is not Timing.ALWAYS


@cached
def granted(game: Game) -> Mapping[int, tuple[Ability, ...]]:
    """By unit: the abilities that it has for a while, or while a condition holds."""
    gifts: list[tuple[int, int, str]] = [
        (unit, effect.source or unit, effect.grants)
        for unit, lingering in game.world.each(Lingering).items()
        for effect in lingering.effects
        if effect.grants
    ]
    for unit, abilities in _on_sheets(game).items():
        for held in abilities:
            names = [each.ability for each in held.effects if isinstance(each, Grant) and held.timing is Timing.ALWAYS]
            # A book may ask for these to work out the health of a unit that has none yet.
            can_tell = not held.needs or game.world.find(unit, Health) is not None
            if names and can_tell and all_hold(game, held.needs, unit):
                gifts += [(unit, unit, name) for name in names]
    found: dict[int, tuple[Ability, ...]] = {}
    for unit, giver, name in gifts:
        earlier, sheet = found.get(unit, ()), game.world.get(giver, game.book.sheet_type)
        found[unit] = tuple(dict.fromkeys((*earlier, *grantable(sheet.abilities, name, rules_of(game)))))
    return found


def grantable(written: Iterable[Ability], name: str, rules: AbilityRules) -> tuple[Ability, ...]:
    """The abilities of a name on the giver's sheet, or else in the book."""
    own = tuple(ability for ability in written if fold(ability.name) == fold(name))
    return own or ((rules.form.read_cached({"name": name}),) if rules.library(name) else ())


@lru_cache(maxsize=256)
def _held_gifts(abilities: tuple[Ability, ...], rules: AbilityRules) -> tuple[Held, ...]:
    return tuple(filter(_does_anything, _held(map(Listed, abilities), rules)))


@cached
def holders(game: Game) -> Mapping[int, tuple[Held, ...]]:
    """The units that have any ability now. In most battles there are none, and asking this is all that they cost."""
    found = dict(_on_sheets(game))
    for unit, abilities in granted(game).items():
        own = found.get(unit, ())
        names = {held.name for held in own}
        found[unit] = (*own, *(held for held in _held_gifts(abilities, rules_of(game)) if held.name not in names))
    return found


def held_by(game: Game, unit: int, timing: Timing) -> list[Held]:
    return [held for held in holders(game).get(unit, ()) if held.timing is timing]


def behind_action(game: Game, unit: int, action_id: str) -> Held | None:
    """The ability that is this action, or that adds to its cost."""
    for held in holders(game).get(unit, ()):
        if held.is_action and held.id == action_id:
            return held
    return None
