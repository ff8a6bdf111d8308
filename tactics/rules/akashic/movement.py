"""Moving takes seconds, and seconds take actions."""

from fractions import Fraction
from functools import lru_cache

from tactics.authoring import STEP, Action, Aim, Game, Plan, Stride, counted, spend_in_slot
from tactics.rules.akashic import closing, flight, turns
from tactics.rules.akashic.fighter import Fighter
from tactics.rules.akashic.flight import Gait, speed
from tactics.rules.akashic.turns import TURN_SECONDS

METRES_A_SECOND_PER_MPH = Fraction(44_704, 100_000)


def length(own: Fighter, moving: Gait, actions: int = 1) -> int:
    """How far so many actions carry a unit, in fixed point."""
    metres = speed(own, moving) * METRES_A_SECOND_PER_MPH * TURN_SECONDS * actions / own.apt
    return max(actions * STEP, int(metres * STEP / Fraction(own.house.cell_size)))


@lru_cache(maxsize=1024)
def cells(own: Fighter, moving: Gait) -> int:
    """The whole cells of a one-action move."""
    return length(own, moving) // STEP


@lru_cache(maxsize=2048)
def move(own: Fighter, moving: Gait, actions_left: int) -> Action:
    flying = Gait.TAKING_OFF if moving is Gait.ON_FOOT else moving
    strides = tuple(
        Stride(
            length(own, Gait.ON_FOOT, actions),
            length(own, flying, actions) if own.flight else 0,
            counted(actions, "action"),
            then_act=actions < actions_left,
            one_step=actions == 1,
        )
        for actions in range(1, max(1, actions_left) + 1)
    )
    pace = f"{cells(own, Gait.ON_FOOT)} cells on foot" + (f" or {cells(own, flying)} by air" if own.flight else "")
    return Action(
        "move",
        "Move",
        "move",
        Aim.DESTINATION,
        strides=strides,
        help=f"Each action covers {pace}. A longer move also spends the turn's latest actions.",
        refusal="" if actions_left else "no actions left",
    )


def pay_for_move(game: Game, action: Action, unit: int, plan: Plan) -> None:
    if closing.is_free(game, unit, plan):
        spend_in_slot(game, unit, closing.CLOSE_IN)
    else:
        turns.pay(game, unit, plan.tier + 1)
    flight.set_out(game, unit, plan.route)
