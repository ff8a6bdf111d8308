"""Taking what costs nothing, without going round in circles."""

from tactics.ai.options import Option, Play, is_legal, weigh_ideas
from tactics.ai.prices import Prices
from tactics.ai.survey import Survey
from tactics.engine.execution import play

_LONGEST_RUN = 12


def free_play(survey: Survey, options: list[Option], prices: Prices) -> Play | None:
    """The best free idea, provided that taking one after another comes to an end."""
    game, unit, first = survey.game, survey.unit, _best_free(survey, options)
    if first is None:
        return None
    with game.supposing():
        option: Option | None = first
        slot = game.timeline.turn, game.timeline.current
        for _ in range(_LONGEST_RUN):
            if option is not None:
                play(game, option.idea.command)
            if option is None or game.outcome or (game.timeline.turn, game.timeline.current) != slot:
                return Play(first.idea.command, first, first.rate)
            after = Survey(game, unit)
            option = _best_free(after, weigh_ideas(after, prices, within=0))
    return None


def _best_free(survey: Survey, options: list[Option]) -> Option | None:
    for option in options:
        if option.free and option.works_from(survey.grid, survey.here) and is_legal(survey.game, option.idea.command):
            return option
    return None
