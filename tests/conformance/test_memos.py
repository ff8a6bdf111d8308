"""A result that is remembered for too long would change a battle."""

import pytest

from tactics.ai.decisions import decide
from tactics.ai.levels import Level
from tactics.ai.seats import Seats
from tactics.engine.battle import Battle
from tactics.engine.rulebook.registry import book_names
from tests.conformance.random_play import melee


@pytest.mark.parametrize("book", book_names())
@pytest.mark.parametrize("seed", range(2))
def test_all_that_is_remembered_of_a_unit_is_still_true_after_every_step(book, seed):
    battle, seats = Battle(melee(book, seed), seed, narrating=False), Seats(Level.EASY)
    battle.answerer = lambda question: seats.answer(battle, question)
    battle.start()
    game = battle.game
    while game.timeline.active and len(battle.steps) < 60:
        battle.submit(decide(game, Level.EASY, len(battle.steps)).command)
        fresh = battle.snapshot().game()
        assert (game.grid, game.outcome, game.timeline.clock) == (fresh.grid, fresh.outcome, fresh.timeline.clock)
        assert game.units.columns() == fresh.units.columns()
        for read, memo in game.world.memos_by_unit.items():
            assert memo == {unit: read(fresh, unit) for unit in memo}, read.__name__
