"""What Overcharge gives the ability language: Normals and Specials, Overcharge and Luck, numbers and attacks."""

from collections.abc import Iterator
from functools import partial

from tactics.authoring import (
    Ability,
    AbilityRules,
    Action,
    ActionEconomy,
    Game,
    Listed,
    Resource,
    Target,
    change_uses,
    total,
)
from tactics.rules.overcharge import (
    actions,
    advice,
    attacks,
    bonuses,
    catalog,
    damage,
    forecasts,
    resilience,
    resources,
    secrets,
    strikes,
    turns,
    worth,
)
from tactics.rules.overcharge.house import House
from tactics.rules.overcharge.resources import LUCK, SIGNATURE, SIGNATURES, sheet_of
from tactics.rules.overcharge.sheet import HEALING_USES, Archetype, Attribute, Effect, OverchargeSheet, title
from tactics.rules.overcharge.statuses import BOUND, DAZZLED, DISRUPTED, MODIFIERS, STATUSES

_OVERCHARGE = "Overcharge"


def _no_normal(game: Game, unit: int, count: int) -> str:
    """Any past the first are paid as Specials are."""
    if refusal := turns.normal_refusal(game, unit) if count else "":
        return refusal
    return f"needs {count} Normal actions" if count > 1 and count > turns.normals_to_spend(game, unit) else ""


def _pay_normals(game: Game, unit: int, count: int) -> None:
    if count:
        turns.spend_normal(game, unit)
        _pay_specials(game, unit, count - 1)


def _no_special(game: Game, unit: int, count: int) -> str:
    return "" if turns.can_special(game, unit) and count <= turns.normals_to_spend(game, unit) else "no Special is left"


def _pay_specials(game: Game, unit: int, count: int) -> None:
    for _ in range(count):
        turns.spend_special(game, unit)


def _times(action: str, count: int) -> str:
    return action if count == 1 else f"{action} ×{count}"


def _change_points(game: Game, unit: int, amount: int) -> None:
    if amount := max(amount, -(held := resources.points(game, unit))):
        game.log(f"{game.name(unit)} now {resources.points_told(game, unit, amount)}.", unit)
        resources.set_points(game, unit, held + amount)


def _score(attribute: Attribute, game: Game, unit: int) -> int:
    return sheet_of(game, unit).scores[attribute]


def _spend_on_strike(game: Game, unit: int, attack: Action, target: int) -> bool:
    game.conditions.remove(unit, DISRUPTED)
    return True


def _give_status(game: Game, unit: int, status: str, source: int, amount: int | None, rounds: int | None) -> None:
    """It lasts for so many of the unit's own turns. By default it binds or dazzles for as long as Sorcery does."""
    usual = game.house(House).hex_turns * (status in (BOUND, DAZZLED))
    if STATUSES.put_on(game, unit, status, times=usual if rounds is None else max(1, rounds)):
        game.log(f"{game.name(unit)} {'is' if STATUSES.declared[status].harmful else 'has'} {status}.", unit)


def _listed(sheet: OverchargeSheet, house: House) -> Iterator[Listed]:
    if (light := Effect.HEALING_LIGHT) in sheet.talents:
        fields = {"name": title(light), "target": Target.ALLY, "condition": "target another", "uses": HEALING_USES}
        fields |= {"spend": {_OVERCHARGE: 1}, "range": sheet.help_range(house)}
        ability = Ability.read(fields | {"effects": {"do": "heal", "amount": "1d6 + 2"}})
        yield Listed(ability, id=str(light), kind=str(light))
    yield from map(Listed, sheet.abilities)


ABILITIES = AbilityRules(
    statuses=STATUSES,
    modifiers=MODIFIERS,
    actions=ActionEconomy(_no_normal, _pay_normals, partial(_times, catalog.NORMAL), actions.wind_up),
    reactions=ActionEconomy(_no_special, _pay_specials, partial(_times, "Special")),
    later_kinds=("read an enemy", "revive", "resist", "sorcery", "challenge"),
    resources={
        _OVERCHARGE: Resource(
            resources.points,
            _change_points,
            worth=-worth.POINT,
            lacking=actions.AT_LIMIT,
            spendable=resources.below_limit,
            burden=True,
        ),
        "Luck": Resource(resources.luck_left, partial(change_uses, LUCK), worth.LUCK),
        SIGNATURES: Resource(
            resources.signatures_left,
            partial(change_uses, SIGNATURE),
            2 * worth.ONE_USE,
            actions.NO_SIGNATURE,
            singular=SIGNATURE,
        ),
    },
    numbers={each.lower(): partial(_score, each) for each in Attribute}
    | {
        "defense": lambda game, unit: total(bonuses.own_defense(game, unit)),
        "overcharge": resources.points,
        "luck": resources.luck_left,
    },
    circumstances={
        "overcharged": lambda game, unit: resources.strain(game, unit) > 0,
        "holding": lambda game, unit: unit in game.world.each(turns.Holding),
    },
    label_words=lambda name: f"is a {name}" * (name in (*Archetype,)),
    in_own_turns=STATUSES,
    labels=lambda game, unit: (sheet_of(game, unit).archetype,),
    resists=resilience.ignores,
    health_seen=secrets.health_seen,
    attack_names=lambda sheet, house: [strikes.STYLES[strikes.BASIC].name],
    strike=attacks.strike_in_passing,
    strike_forecast=forecasts.forecast,
    spend_on_strike=_spend_on_strike,
    traits=lambda game, unit, attack: sheet_of(game, unit).traits,
    harm=damage.harm,
    fall_chance=forecasts.knockout,
    heal=damage.heal,
    give_status=_give_status,
    status_worth=advice.status_worth,
    used=secrets.show,
    listed=_listed,
)
