"""Attacks on several targets at once, from places that a unit has yet to move to."""

from tactics.ai.evaluation.context import DecisionContext
from tactics.ai.evaluation.options import Candidate, is_legal, proposals, weigh
from tactics.ai.players.normal import UtilityPlanner
from tactics.engine.commands.execution import suppose_move


def multi_target_instead(planner: UtilityPlanner, play: Candidate) -> Candidate | None:
    """The best one from where a play would act. A book names only the targets in range, so it is asked again there."""
    game, unit, via = planner.context.game, planner.context.unit, play.command.via
    multi_target = {action.id for action in planner.context.usable_actions if action.attack and action.targets > 1}
    if not (multi_target and via and play.option):
        return None
    with game.supposing():
        suppose_move(game, unit, via)
        there = DecisionContext(game, unit)
        several = [
            (action, idea) for action, idea in proposals(there, only=multi_target) if len(idea.command.targets) > 1
        ]
        best = next((each for each in weigh(there, planner.prices, several) if is_legal(game, each.idea.command)), None)
    return planner.instead(play, best) if best else None
