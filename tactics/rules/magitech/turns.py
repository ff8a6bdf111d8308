"""Initiative, and the actions of a unit's turn."""

from tactics.engine.game import Game
from tactics.engine.history.events import EventKind
from tactics.engine.state.tags import component
from tactics.engine.systems.conditions import Condition, Moment, Until
from tactics.engine.systems.timeline import Slot
from tactics.engine.systems.uses import Per
from tactics.rules.magitech.house import House
from tactics.rules.magitech.sheet import Character
from tactics.rules.magitech.terms import SPRINTING

_SPENT = "actions"


@component("magitech.initiative")
class Initiative:
    die: int


def roll_initiative(game: Game, unit: int) -> None:
    die = game.roll_die(unit, game.house(House).initiative_die, "initiative")
    game.world.set(unit, Initiative(die))
    agility = game.world.get(unit, Character).agility
    text = f"{game.name(unit)}: initiative {agility + die} (Agility {agility} + {die} rolled)."
    game.log(text, unit, kind=EventKind.DETAIL)


def initiative(game: Game, unit: int) -> int:
    return game.world.get(unit, Character).agility + game.world.get(unit, Initiative).die


def slot(game: Game, unit: int) -> Slot:
    score = initiative(game, unit)
    return Slot((-score, -game.world.get(unit, Character).agility), f"initiative {score}")


def actions_a_turn(game: Game, unit: int) -> int:
    return game.world.get(unit, Character).actions or game.house(House).actions


def actions_left(game: Game, unit: int) -> int:
    """Out of its turn, those of its next."""
    spent = game.uses.count(unit, _SPENT) if game.timeline.has_open_slot(unit) else 0
    return actions_a_turn(game, unit) - spent


def spend(game: Game, unit: int, actions: int = 1) -> None:
    game.uses.spend(unit, _SPENT, Per.SLOT, actions)
    finish_if_spent(game, unit)


def finish_if_spent(game: Game, unit: int) -> None:
    if actions_left(game, unit) <= 0:
        game.timeline.finish(unit)


def sprint_price(game: Game, unit: int) -> int:
    """A unit with a single action can still sprint with it."""
    return min(game.house(House).sprint_actions, actions_a_turn(game, unit))


def start_sprinting(game: Game, unit: int) -> None:
    game.conditions.attach(unit, Condition(SPRINTING, until=Until(Moment.SLOT_START, unit)))
