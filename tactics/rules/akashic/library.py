"""Turning the abilities that a sheet lists into effects."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from importlib import resources

import tomli

from tactics.authoring import Per, fold, unknown
from tactics.rules.akashic.abilities import (
    DEFENSIVE,
    OFFENSIVE,
    ON_RESILIENCE,
    Ability,
    AbilityStat,
    Circumstance,
    Period,
    Rank,
    StringStage,
)

SKILLED = "Skilled"
DODGE = "Skilful Dodge"
SURGE = "Magic Surge"
FLIGHT = "Flight"
BOOSTED = "Flight (Boosted)"
TRACKING = "High Speed Combat"
POWERS = (SKILLED, DODGE, SURGE, FLIGHT, BOOSTED, TRACKING)
"""The abilities that open up something new to do, which data cannot express."""

_OTHER_SPELLINGS = {
    "skillful dodge": DODGE,
    "dodge": DODGE,
    "surge": SURGE,
    "boosted": BOOSTED,
    "boosted flight": BOOSTED,
    "knight's aria": "Knights Aria",
}
_PLACES = ("first", "second")


@dataclass(frozen=True, eq=False)
class AbilityEffect:
    """One thing that an ability does, at its level. Compared by identity, so that it is cheap to cache by."""

    name: str
    stat: AbilityStat
    flat: Fraction = Fraction(0)
    percent: Fraction = Fraction(0)
    multiplier: Fraction = Fraction(1)
    stage: StringStage = StringStage.TOTAL
    needs: frozenset[Circumstance] = frozenset()
    uses: int = 0
    per: Per = Per.BATTLE
    is_super: bool = False
    allies: tuple[str | int, ...] = ()
    """For an aura: names, or places among the owner's allies in file order."""

    def amount(self, base: int | Fraction) -> Fraction:
        return self.flat + self.percent * base / 100


@cache
def library() -> dict[str, tuple[Ability, ...]]:
    tables = tomli.loads(resources.files(__package__).joinpath("library.toml").read_text(encoding="utf-8"))
    return {name: tuple(Ability.read({"name": name, **part}) for part in parts) for name, parts in tables.items()}


@cache
def _spellings() -> dict[str, str]:
    names = {name: name for name in (*library(), *POWERS)} | _OTHER_SPELLINGS
    return {fold(spelling): name for spelling, name in names.items()}


def ability_notes(*, on_spell: bool = False) -> dict[str, str]:
    """The book's abilities that a sheet or a spell can have, and the stats that each changes."""
    every = (Ability.read({"name": name}) for name in (*library(), *POWERS))
    names = [each.name for each in every if not any(ability_faults(each, on_spell=on_spell))]
    return {name: ", ".join(dict.fromkeys(str(part.stat) for part in library().get(name, ()))) for name in names}


def book_name(ability: Ability) -> str | None:
    """The book's ability that this one names; None for a sheet's own."""
    return None if ability.stat else _spellings().get(fold(ability.name))


def effects(abilities: Iterable[Ability]) -> Iterator[AbilityEffect]:
    for ability in abilities:
        if ability.stat:
            yield _effect(ability, ability, ability.allies)
        for part in library().get(book_name(ability) or "", ()):
            allies: tuple[str | int, ...] = ability.allies
            if part.allies:
                place = _PLACES.index(part.allies[0])
                allies = ability.allies[place : place + 1] if ability.allies else (place,)
            if allies or not part.allies:
                yield _effect(part, ability, allies)


def _effect(part: Ability, held: Ability, allies: tuple[str | int, ...]) -> AbilityEffect:
    """`part` says what it does, and `held` how this sheet has it."""
    assert part.stat
    times = held.level if part.per_level else 1
    return AbilityEffect(
        part.name,
        part.stat,
        Fraction(part.flat) * times,
        Fraction(part.percent) * times,
        max(Fraction(0), 1 + (Fraction(part.multiplier) - 1) * times),
        part.stage,
        frozenset((*part.condition, *held.condition)) - {Circumstance.ALWAYS},
        held.uses or part.uses or 0,
        Per.TURN if (held.per or part.per) is Period.TURN else Per.BATTLE,
        (held.rank or part.rank) is Rank.SUPER,
        allies,
    )


def adjusted(base: int, stat: AbilityStat, among: Iterable[AbilityEffect]) -> int:
    """A stat outside the combat string, such as Health, with its effects."""
    value, times = Fraction(base), Fraction(1)
    for effect in among:
        if effect.stat is stat:
            value, times = value + effect.amount(base), times * effect.multiplier
    return int(value * times)


def ability_faults(ability: Ability, *, on_spell: bool = False) -> Iterator[str]:
    name, place = book_name(ability), f'ability "{ability.name}"'
    changes = ability.flat or ability.percent or ability.multiplier != 1
    if not ability.stat and changes:
        yield f"{place}: needs the stat that it changes: {', '.join(AbilityStat)}"
    elif not ability.stat and name is None:
        yield unknown("ability", ability.name, (*library(), *POWERS))
    elif ability.stat not in (None, AbilityStat.NULLIFY) and not changes:
        yield f"{place}: needs flat, percent or multiplier"
    if name in POWERS and (on_spell or ability.condition or ability.allies or ability.uses):
        yield f"{place}: goes in a sheet's own abilities, and takes only a level and a rank"
    if len(ability.allies) > len(_PLACES) and any(part.allies for part in library().get(name or "", ())):
        yield f"{place}: has room for {len(_PLACES)} allies"
    for effect in effects([ability]):
        if fault := _effect_fault(effect, on_spell):
            yield f"{place}: {fault}"


def _effect_fault(effect: AbilityEffect, on_spell: bool) -> str:
    stat = effect.stat
    if on_spell and (stat not in OFFENSIVE or effect.allies):
        return "does not change an attack, so it goes in the sheet's own abilities"
    if stat not in (*OFFENSIVE, *DEFENSIVE) and (effect.needs or effect.uses):
        return f"a change to {stat} takes no condition and no uses"
    if stat in (AbilityStat.APT, AbilityStat.SPELLS) and effect.allies:
        return f"an aura cannot change {stat}"
    if effect.multiplier != 1 and stat in (AbilityStat.GUARANTEE, AbilityStat.NULLIFY):
        return f"{stat} takes no multiplier"
    if effect.multiplier != 1 and effect.stage is StringStage.FINAL and stat in ON_RESILIENCE:
        return 'only damage is left to multiply at Final; use the stat "damage" or "enemy damage"'
    return ""
