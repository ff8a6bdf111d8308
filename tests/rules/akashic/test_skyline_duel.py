"""The first battle must reward flight, and give a newcomer time."""

from tactics.ai.levels import Level
from tactics.files.scenarios.reader import load_scenario
from tests.benchmarks import flight, missions

SEEDS = range(8)


def wins(grounded_from=None):
    scenario = load_scenario("skyline-duel")
    return sum(flight.play(scenario, seed, "light", Level.NORMAL, grounded_from) for seed in SEEDS)


def test_a_side_that_never_flies_wins_at_most_a_quarter_of_its_battles():
    assert wins(grounded_from=1) <= len(SEEDS) / 4


def test_a_side_that_flies_wins_at_least_three_in_four():
    assert wins() >= len(SEEDS) * 3 / 4


def test_enter_alone_wins_some_battles_and_loses_none_before_turn_4():
    results = [missions.play(load_scenario("skyline-duel"), seed, missions.ENTER) for seed in SEEDS]
    lost = [each.turns for each in results if each.winner != "light"]
    assert len(lost) <= len(SEEDS) * 3 / 4
    assert [turn for turn in lost if turn < 4] == []
