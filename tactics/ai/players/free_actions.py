"""Taking what costs nothing, without going round in circles."""

from tactics.ai.evaluation.context import DecisionContext
from tactics.ai.evaluation.options import Candidate, Option, Proposal, is_legal, proposals, weigh
from tactics.ai.evaluation.prices import Prices
from tactics.engine.commands.execution import play

_LONGEST_RUN = 12


def free_play(context: DecisionContext, prices: Prices, proposed: list[Proposal]) -> Candidate | None:
    """The best free idea, provided that taking one after another comes to an end."""
    game, unit, first = context.game, context.unit, _best_free(context, prices, proposed)
    if first is None:
        return None
    with game.supposing():
        option: Option | None = first
        slot = game.timeline.turn, game.timeline.current
        for _ in range(_LONGEST_RUN):
            if option is not None:
                play(game, option.idea.command)
            if option is None or game.outcome or (game.timeline.turn, game.timeline.current) != slot:
                return Candidate(first.idea.command, first, first.rate)
            after = DecisionContext(game, unit)
            option = _best_free(after, prices, proposals(after, within=0))
    return None


def _best_free(context: DecisionContext, prices: Prices, proposed: list[Proposal]) -> Option | None:
    free = [(action, idea) for action, idea in proposed if not idea.actions]
    for option in weigh(context, prices, free) if free else ():
        if option.works_from(context.grid, context.here) and is_legal(context.game, option.idea.command):
            return option
    return None
