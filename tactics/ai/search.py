"""The `hard` level: the planner's best few plays, each followed through the real rules for a round of replies."""

from collections import Counter
from itertools import islice

from tactics.ai.harm import harm_done
from tactics.ai.lines import Lookahead
from tactics.ai.options import Play
from tactics.ai.planner import Planner
from tactics.engine.execution import suppose_move

POSITIONS = 120
"""A decision starts no new round of lines once it has played out this many commands."""

MOST_LINES = 6
_MOST_PLACES_FOR_A_DEED = 3
_MOST_PLAYS_SIFTED = 24
_MOST_RUNS = 3
# A play this far behind another is not worth a closer look.
_WIDEST_GAP = 0.4
_TRUST_IN_THE_PLANNER = 0.8


def searched_play(planner: Planner) -> Play:
    """Run every line once, and then the better half again on other dice, while the budget lasts."""
    plays = _shortlist(planner)
    if not planner.stance.caution:
        # One that knows no fear chooses only between blows.
        plays = [play for play in plays if play.option and play.option.hostile] or plays[:1]
    if len(plays) == 1 or not any(_is_sharp(planner, play) for play in plays):
        return plays[0]
    lookahead = Lookahead(planner.survey, planner.prices)
    totals, alive = [0.0] * len(plays), list(range(len(plays)))
    for run in range(1, _MOST_RUNS + 1):
        for index in alive:
            # The planner's score still counts, for it sees what lies past the end of a line.
            totals[index] += lookahead.follow(plays[index], run) + _TRUST_IN_THE_PLANNER * plays[index].score
        alive.sort(key=lambda index: (-totals[index], index))
        best = totals[alive[0]]
        alive = [index for index in alive[: len(alive) // 2 + 1] if (best - totals[index]) / run < _WIDEST_GAP]
        if len(alive) == 1 or lookahead.positions >= POSITIONS:
            break
    return plays[alive[0]]


def _is_sharp(planner: Planner, play: Play) -> bool:
    """Whether anyone could be hurt by it. If not, the rules have nothing to add."""
    return bool((play.option and play.option.hostile) or planner.threats.reaching(planner.destination(play)))


def _shortlist(planner: Planner) -> list[Play]:
    """The best plays that differ in what they do, or in who could strike back."""
    sifted: list[Play] = []
    for play in islice(planner.plays(), _MOST_PLAYS_SIFTED):
        if sifted and play.score < sifted[0].score - _WIDEST_GAP:
            break
        sifted.append(_from_where_it_is_made(planner, play))
    kinds: dict[object, Play] = {}
    places = Counter[object]()
    for play in sorted(sifted, key=lambda play: -play.score):
        deed = play.option and play.option.idea.command
        kind = deed, *planner.threats.reaching(play.then or planner.destination(play))
        if kind not in kinds and places[deed] < _MOST_PLACES_FOR_A_DEED:
            kinds[kind] = play
            places[deed] += 1
    return list(kinds.values())[:MOST_LINES]


def _from_where_it_is_made(planner: Planner, play: Play) -> Play:
    """The planner weighs an attack from where the unit stands. From a flank or out of a dive it may be worth more."""
    game, command, option = planner.survey.game, play.command, play.option
    if option is None or command.via is None or not option.action.attack:
        return play
    with game.supposing():
        suppose_move(game, command.unit, command.via)
        harm = harm_done(game, planner.prices, option.action, option.idea.command)
    return play._replace(option=option._replace(harm=harm), score=play.score + harm.priced - option.harm.priced)
