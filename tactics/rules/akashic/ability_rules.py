"""What Akashic gives the ability language: its actions, numbers, attacks and list of names."""

from tactics.authoring import AbilityRules, ActionEconomy, Game, Per, Resource, lack_of, sheet_numbers
from tactics.rules.akashic import advice, attacks, damage, forecasts, library, turns
from tactics.rules.akashic.abilities import AkashicAbility
from tactics.rules.akashic.fighter import fighter, fighter_from
from tactics.rules.akashic.flight import Momentum
from tactics.rules.akashic.statuses import MODIFIERS, STATUSES, label_words
from tactics.rules.akashic.support import SPELLS

_NUMBERS = ("base_damage", "base_resilience", "magic_modifier", "weapon_level")


def _pay(game: Game, unit: int, actions: int) -> None:
    turns.pay_for_use(game, unit, actions)
    if actions:
        game.world.remove(unit, Momentum)


def _actions_left(game: Game, unit: int) -> int:
    return turns.next_turn(game, unit) if turns.is_done(game, unit) else turns.left(game, unit)


def _spells_left(game: Game, unit: int) -> int:
    cast = 0 if turns.is_done(game, unit) else game.uses.count(unit, turns.SPELLS_CAST)
    return fighter(game, unit).spells_per_turn - cast


ABILITIES = AbilityRules(
    statuses=STATUSES,
    modifiers=MODIFIERS,
    actions=ActionEconomy(lambda game, unit, actions: lack_of("action", actions, _actions_left(game, unit)), _pay),
    reactions=ActionEconomy(
        lambda game, unit, actions: lack_of("action", actions, turns.for_reactions(game, unit)), turns.pay_to_react
    ),
    resources={
        SPELLS: Resource(
            _spells_left,
            lambda game, unit, amount: game.uses.spend(unit, turns.SPELLS_CAST, Per.TURN, -amount),
            worth=0.0,
            lacking="no more spells in this turn",
        )
    },
    numbers=sheet_numbers(*_NUMBERS) | {"apt": lambda game, unit: fighter(game, unit).apt},
    circumstances={"two handed": lambda game, unit: fighter(game, unit).sheet.two_handed},
    label_words=label_words,
    labels=lambda game, unit: fighter(game, unit).sheet.affinities,
    attack_names=lambda sheet, house: [attack.name for attack in fighter_from(sheet, house).attacks.values()],
    strike=attacks.strike_in_passing,
    strike_forecast=forecasts.in_passing,
    spend_on_strike=forecasts.spend_on_strike,
    traits=lambda game, unit, action: fighter(game, unit).attacks[action.id].traits,
    harm=damage.harm,
    status_worth=advice.status_worth,
    form=AkashicAbility,
    library=library.parts,
    library_names=library.names,
    listed=lambda sheet, house: fighter_from(sheet, house).listed,
)
