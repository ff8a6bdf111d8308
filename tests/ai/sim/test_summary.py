import pytest

from tactics.ai.sim.batch import BattleResult
from tactics.ai.sim.summary import summarize


@pytest.mark.parametrize(
    ("winners", "typical", "upset"),
    [(["red", "red", "blue"], 1, 2), ([None, None, "red"], 1, None), ([None] * 3 + ["red", "red", "blue"], 1, 5)],
)
def test_an_upset_is_never_a_win_by_the_favorite_even_if_most_battles_are_drawn(winners, typical, upset):
    summary = summarize((BattleResult(seed, winner, 3, 0, ()) for seed, winner in enumerate(winners)), ("blue", "red"))
    assert (summary.typical_seed, summary.upset_seed) == (typical, upset)
