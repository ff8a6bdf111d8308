"""Moving, and sprinting."""

from functools import lru_cache

from tactics.authoring import STEP, Action, Aim, Game, Plan, Stride, counted
from tactics.rules.magitech import turns
from tactics.rules.magitech.defenses import defense_scores
from tactics.rules.magitech.house import House
from tactics.rules.magitech.sheet import Character
from tactics.rules.magitech.statuses import SPRINTING, STATUSES
from tactics.rules.magitech.vocabulary import Defense

MOVE = "move"
SPRINT = "sprint"


def actions(game: Game, unit: int, sheet: Character, house: House) -> tuple[Action, Action]:
    left, exposure = turns.actions_left(game, unit), (house.sprint_brace, house.sprint_dodge)
    return (
        _move(sheet.agility * house.move_per_agility, sheet.flight, max(1, left)),
        _sprint(sheet.agility * house.sprint_per_agility, sheet.flight, _sprint_price(game, unit), left, exposure),
    )


def pay_for_move(game: Game, action: Action, unit: int, plan: Plan) -> None:
    if action.id != SPRINT:
        turns.spend(game, unit, plan.tier + 1)
        return
    turns.spend(game, unit, _sprint_price(game, unit))
    STATUSES.put_on(game, unit, SPRINTING)
    scores = defense_scores(game, unit)
    game.log(f"{game.name(unit)} sprints: Brace {scores[Defense.BRACE]}, Dodge {scores[Defense.DODGE]}.", unit)


def _sprint_price(game: Game, unit: int) -> int:
    """A unit with a single action can still sprint with it."""
    return min(game.house(House).sprint_actions, turns.actions_a_turn(game, unit))


@lru_cache(maxsize=512)
def _move(cells: int, flies: bool, left: int) -> Action:
    strides = tuple(
        Stride(moves * cells * STEP, moves * cells * STEP * flies, counted(moves, "action"), then_act=moves < left)
        for moves in range(1, left + 1)
    )
    return Action(
        MOVE,
        "Move",
        MOVE,
        Aim.DESTINATION,
        strides=strides,
        cost=turns.ONE_ACTION,
        help=f"Up to {cells} cells for each action.",
        refusal="" if cells else "it cannot move",
    )


@lru_cache(maxsize=512)
def _sprint(cells: int, flies: bool, price: int, left: int, exposure: tuple[int, int]) -> Action:
    return Action(
        SPRINT,
        "Sprint",
        SPRINT,
        Aim.DESTINATION,
        strides=(Stride(cells * STEP, cells * STEP * flies, counted(price, "action"), then_act=price < left),),
        cost=counted(price, "action"),
        help=f"Up to {cells} cells, with Brace {exposure[0]} and Dodge +{exposure[1]} until its next turn.",
        refusal="it cannot sprint" if not cells else f"it takes {counted(price, 'action')}" if left < price else "",
    )
