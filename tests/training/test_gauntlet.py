import pytest

from tactics.engine.board.grid import Grid
from tactics.engine.board.routes import walk_field
from tactics.engine.forms.scenario import Goal
from tactics.engine.rulebook.registry import book_named, book_names
from tactics.skirmish.chance import chance_for
from tactics.skirmish.interior import interior
from tactics.training.gauntlet import FOR_FITTING, FOR_JUDGING, HELD_OUT, trial
from tactics.training.matches import Score


@pytest.mark.parametrize("name", book_names())
def test_twenty_battles_in_a_row_hold_some_of_everything(name):
    book = book_named(name)
    trials = [trial(book, number) for number in FOR_JUDGING[37:57]]
    goals = {each.objectives[0].type if each.objectives else Goal.ROUT for each in trials}
    assert goals == set(Goal)
    assert {each.fog for each in trials} == {True, False}
    symbols = {symbol for each in trials for row in each.rows for symbol in row}
    assert "+" in symbols and symbols & set("2345")
    assert len({str([unit.sheet for unit in each.units]) for each in trials}) >= 18


def test_no_battle_is_in_two_parts():
    assert HELD_OUT.stop <= FOR_JUDGING.start and FOR_JUDGING.stop <= FOR_FITTING.start


@pytest.mark.parametrize("seed", range(12))
def test_an_interior_is_the_same_from_either_side_and_all_of_it_can_be_reached(seed):
    field = interior(8, chance_for(seed))
    assert field.rows == tuple(row[::-1] for row in reversed(field.rows))
    reached = walk_field(Grid(field.rows), frozenset(field.west[:1]))
    floor = {(x, y) for y, row in enumerate(field.rows) for x, symbol in enumerate(row) if symbol != "#"}
    assert floor == set(reached) >= {*field.west, *field.east}


def test_a_score_counts_pairs_of_battles():
    score = Score.of([1, 0.5, 0.5, 1])
    assert (score.share, round(score.margin, 3), score.battles) == (0.75, 0.283, 8)
