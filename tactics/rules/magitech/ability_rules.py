"""What Magitech gives the ability language: its actions, numbers, attacks and ways of falling and rising."""

from functools import partial

from tactics.authoring import (
    AbilityRules,
    Action,
    ActionEconomy,
    Game,
    Resource,
    change_uses,
    give_status,
    lack_of,
    sheet_numbers,
)
from tactics.rules.magitech import actions, advice, aiding, attacks, damage, forecasts, mind_control, turns
from tactics.rules.magitech.defenses import armor_of, defense_scores
from tactics.rules.magitech.house import House
from tactics.rules.magitech.sheet import Character
from tactics.rules.magitech.statuses import CONTROLLED, MODIFIERS, STATUSES, WARDED
from tactics.rules.magitech.vocabulary import Attribute, Defense, Perk


def _defense(defense: Defense, game: Game, unit: int) -> int:
    return defense_scores(game, unit)[defense]


def _spend_on_strike(game: Game, unit: int, action: Action, target: int) -> bool:
    attacks.spend_edge(game, unit)
    return True


def _takes_status(game: Game, unit: int, status: str, source: int, amount: int | None) -> bool:
    if status == CONTROLLED:
        return game.side(unit) != game.side(source)
    strength = game.house(House).ward_armor if amount is None else amount
    return status != WARDED or strength >= game.conditions.amount(unit, WARDED)


def _give_status(game: Game, unit: int, status: str, source: int, amount: int | None, rounds: int | None) -> None:
    if status == CONTROLLED:
        mind_control.take_over(game, unit, game.side(source), source, 0 if rounds is None else max(1, rounds))
    else:
        give_status(game, unit, status, source, amount, rounds)


ABILITIES = AbilityRules(
    statuses=STATUSES,
    modifiers=MODIFIERS,
    actions=ActionEconomy(
        lambda game, unit, count: lack_of("action", count, turns.actions_left(game, unit)), turns.spend
    ),
    resources={
        "gambits": Resource(actions.gambits_left, partial(change_uses, Perk.GAMBIT), advice.GAMBIT, singular="gambit")
    },
    numbers=sheet_numbers(*Attribute) | {each.value: partial(_defense, each) for each in Defense} | {"armor": armor_of},
    circumstances={"disabled": damage.is_disabled},
    label_words=lambda name: f"has the perk {name}" * (name in (*Perk,)),
    in_own_turns=(CONTROLLED,),
    labels=lambda game, unit: game.world.get(unit, Character).perks,
    attack_names=lambda sheet, house: [attack.name for attack in sheet.attacks],
    strike=attacks.strike_in_passing,
    strike_forecast=forecasts.forecast,
    spend_on_strike=_spend_on_strike,
    traits=attacks.traits,
    harm=damage.harm,
    fall_chance=forecasts.fall_chance,
    heal=damage.heal,
    healing_revives=True,
    can_revive=lambda game, unit: not damage.is_dead(game, unit),
    health_owed=damage.overflow,
    give_status=_give_status,
    takes_status=_takes_status,
    status_worth=advice.status_worth,
    listed=aiding.listed,
)
