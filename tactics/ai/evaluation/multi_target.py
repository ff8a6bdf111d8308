"""Attacks on several targets at once, from places that a unit has yet to move to."""

from tactics.ai.evaluation.options import Play, is_legal, proposals, weigh
from tactics.ai.evaluation.survey import Survey
from tactics.ai.players.normal import Planner
from tactics.engine.commands.execution import suppose_move


def volley_instead(planner: Planner, play: Play) -> Play | None:
    """The best one from where a play would act. A book names only the targets in range, so it is asked again there."""
    game, unit, via = planner.survey.game, planner.survey.unit, play.command.via
    volleys = {action.id for action in planner.survey.deeds if action.attack and action.targets > 1}
    if not (volleys and via and play.option):
        return None
    with game.supposing():
        suppose_move(game, unit, via)
        there = Survey(game, unit)
        several = [(action, idea) for action, idea in proposals(there, only=volleys) if len(idea.command.targets) > 1]
        best = next((each for each in weigh(there, planner.prices, several) if is_legal(game, each.idea.command)), None)
    if best is None:
        return None
    score = play.score + planner.gain(best, via) - planner.gain(play.option, via)
    return Play(best.idea.command._replace(via=via), best, score)
