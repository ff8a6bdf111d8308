import asyncio
import io
import sys

import pytest

from tactics.ai.background.thinker import Thinker
from tactics.ai.background.worker import Request
from tactics.ai.decisions import decide
from tactics.ai.levels import Level
from tests.ai.duels import foe, own, table


@pytest.fixture
def thinker():
    thinker = Thinker()
    yield thinker
    thinker.close()


@pytest.fixture
def battle():
    return table(own("A1"), foe("Grunt", "D1")).battle


async def test_the_worker_decides_as_the_game_would_even_after_a_cancelled_request(thinker, battle, monkeypatch):
    monkeypatch.setattr(Request, "decide", lambda self: pytest.fail("decided in the game's own process"))
    monkeypatch.setattr(sys, "stderr", io.StringIO())
    abandoned = asyncio.create_task(thinker.decide(battle, Level.RANDOM))
    await asyncio.sleep(0.01)
    abandoned.cancel()
    assert await thinker.hint(battle) == decide(battle.game, Level.HARD, 1, explain=True)

    # However the game ends, its end of the pipe closes.
    thinker._worker.stdin.close()
    assert thinker._worker.wait(30) == 0


async def test_a_dead_worker_costs_no_decision_and_is_replaced(thinker, battle):
    thinker.warm()
    first = thinker._worker
    pending = asyncio.create_task(thinker.decide(battle, Level.EASY))
    await asyncio.sleep(0)
    first.kill()
    assert await pending == decide(battle.game, Level.EASY, 1)
    first.wait()
    thinker.warm()
    assert thinker._worker is not first and thinker._worker.poll() is None


async def test_closing_ends_the_worker_in_the_middle_of_a_request(thinker, battle):
    pending = asyncio.create_task(thinker.hint(battle))
    await asyncio.sleep(0.01)
    worker = thinker._worker
    thinker.close()
    assert worker.poll() is not None
    await pending
    assert thinker._worker is None
