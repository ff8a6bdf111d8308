"""A whole battle played through a session. A test runs this in a process of its own, which must never load Textual."""

import asyncio
import sys
from contextlib import asynccontextmanager, closing

from tactics.engine.commands.actions import Command
from tactics.engine.commands.edits import SetHealth
from tactics.engine.rulebook.registry import add_book
from tactics.files.saves.journal import Journal
from tactics.files.saves.reading import read_save
from tactics.files.saves.verify import first_mismatch
from tactics.session.session import Session
from tests.support import scenario, unit

ASH, GRUNT = 1, 2


def duel(ours=None, theirs=None, **fields):
    ash = unit("Ash", "blue", "B2", **{"speed": 5, "parries": 0, "health": 50, **(ours or {})})
    grunt = unit("Grunt", "red", "C2", **{"parries": 0, "health": 50, **(theirs or {})})
    return scenario("toy", ash, grunt, **fields)


@asynccontextmanager
async def driven(session):
    """Gives a function that waits until the AI has nothing more to do."""
    driver = asyncio.create_task(session.ai.run())

    async def settled():
        while session.ai.is_due:
            assert not driver.done(), driver.exception()
            await asyncio.sleep(0.001)

    with closing(session):
        yield settled
        driver.cancel()


async def play():
    session = Session.new(duel({"parries": 2}), seed=1, level="easy")
    battle, told = session.battle, []
    player = session.join("blue")
    async with driven(session) as settled:
        session.submit(Command(ASH, "strike", (GRUNT,)))
        wounded = battle.game.health(GRUNT).now
        await settled()
        assert wounded < 50 and battle.question.unit == ASH

        session.rewind(1)
        assert battle.game.health(GRUNT).now == 50 and battle.question is None
        session.submit(Command(ASH, "strike", (GRUNT,)))
        await settled()
        assert battle.game.health(GRUNT).now == wounded
        told += player.take_events()

        session.edit(SetHealth(unit="Grunt", to=3))
        question = battle.question
        assert question.unit == ASH

    session = Session.resumed(Journal.resume(session.journal.path))
    battle, player = session.battle, session.join("blue")
    async with driven(session) as settled:
        assert (battle.question, battle.game.health(GRUNT).now, session.level) == (question, 3, "easy")
        session.answer("parry")
        await settled()
        assert battle.game.health(ASH).now == 50
        while battle.game.outcome is None:
            if battle.question:
                session.answer(battle.question.choices[0].id)
            else:
                session.submit(Command(ASH, "strike", (GRUNT,)))
            await settled()
        told += player.take_events()

    saved = read_save(session.journal.path)
    assert saved.steps == battle.steps and first_mismatch(saved) is None
    assert not [name for name in sys.modules if name.startswith(("textual", "tactics.ui"))]
    print(told[-1].text)


if __name__ == "__main__":
    add_book("toy", "tests.toy.book:TOY")
    asyncio.run(play())
