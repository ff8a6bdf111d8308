"""The named numbers that add to a roll, a defense or a blow."""

from collections.abc import Iterable, Sequence

from tactics.engine.game import Game
from tactics.engine.state.caches import cached
from tactics.engine.state.tags import component
from tactics.engine.text.names import Named
from tactics.engine.text.wording import signed
from tactics.rules.overcharge.house import House
from tactics.rules.overcharge.pools import DicePool
from tactics.rules.overcharge.resources import sheet_of, strain
from tactics.rules.overcharge.secrets import has
from tactics.rules.overcharge.sheet import Archetype, Attribute, Effect
from tactics.rules.overcharge.statuses import DAZZLED, DISRUPTED, EXPOSED, RUSHED

Term = tuple[int, str]
Terms = list[Term]

DISRUPTION: Term = (-2, DISRUPTED)


class Applies(Named):
    ROLLS = "rolls"
    DEFENSE = "defense"
    DAMAGE = "damage"


@component("overcharge.modifiers")
class Modifiers:
    """The GM's named modifiers."""

    entries: tuple[tuple[str, Applies, int], ...] = ()


@component("overcharge.insight")
class Insight:
    """The enemies against which Read an Enemy has given this unit a bonus."""

    offense: tuple[int, ...] = ()
    defense: tuple[int, ...] = ()


_NO_INSIGHT = Insight()


def total(terms: Iterable[Term]) -> int:
    result = 0
    for amount, _ in terms:  # Twice as fast as `sum`, and the AI adds up a great many.
        result += amount
    return result


def spelled(terms: Iterable[Term]) -> list[str]:
    return [f"{signed(amount)} {label}" for amount, label in terms if amount]


def insight_of(game: Game, unit: int) -> Insight:
    return game.world.each(Insight).get(unit, _NO_INSIGHT)


def read_offense(game: Game, unit: int, foe: int) -> Terms:
    return [(1, "Read")] if foe in insight_of(game, unit).offense else []


def read_defense(game: Game, unit: int, foe: int) -> Terms:
    return [(1, "Read defense")] if foe in insight_of(game, unit).defense else []


def _ruled(game: Game, unit: int, applies: Applies) -> Terms:
    modifiers = game.world.each(Modifiers).get(unit)
    return [(amount, name) for name, what, amount in modifiers.entries if what is applies] if modifiers else []


def pool_for(game: Game, unit: int, attribute: Attribute, chosen: int = 0, extra: int = 0) -> DicePool:
    if not attribute.magical:
        return DicePool()
    striker = sheet_of(game, unit).archetype is Archetype.STRIKER
    return DicePool(chosen, game.house(House).involuntary_limit, striker, extra)


def roll_terms(game: Game, unit: int, attribute: Attribute, *, acting: bool = True) -> Terms:
    """Without `acting`, the roll is one that is forced on her, which a penalty to her next action spares."""
    terms = [(sheet_of(game, unit).scores[attribute], str(attribute)), *_ruled(game, unit, Applies.ROLLS)]
    for condition in game.conditions.on(unit):
        if condition.name == DISRUPTED and acting:
            terms.append(DISRUPTION)
        elif condition.name == RUSHED and acting:
            terms.append((-1, RUSHED))
        elif condition.name == DAZZLED and attribute is Attribute.ATTACK:
            terms.append((-game.house(House).dazzle, DAZZLED))
    return terms


@cached
def own_defense(game: Game, unit: int) -> Sequence[Term]:
    """Her Passive Defense against anyone. The first term is the base."""
    terms = [(sheet_of(game, unit).defense, "Passive Defense"), (-strain(game, unit), "Overcharge")]
    if game.conditions.has(unit, EXPOSED):
        terms.append((-2, EXPOSED))
    return terms + _ruled(game, unit, Applies.DEFENSE)


def defense_terms(game: Game, unit: int, attacker: int) -> Terms:
    terms = [*own_defense(game, unit), *read_defense(game, unit, attacker)]
    if game.combat.in_cover(unit, attacker):
        terms.append((game.house(House).cover, "cover"))
    return terms


def damage_terms(game: Game, unit: int) -> Terms:
    sheet = sheet_of(game, unit)
    striker = int(sheet.archetype is Archetype.STRIKER)
    return [(sheet.attack // 2, "Attack÷2"), (striker, "Striker"), *_ruled(game, unit, Applies.DAMAGE)]


def soak_terms(game: Game, unit: int) -> Terms:
    return [(-1, "Resilience")] if has(game, unit, Effect.RESILIENCE) else []
