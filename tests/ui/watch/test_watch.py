import asyncio
from contextlib import asynccontextmanager

import pytest

from tactics.engine.battle import Battle
from tactics.engine.board.cells import parse_point
from tactics.engine.commands import edits
from tactics.engine.commands.actions import Command
from tactics.engine.knowledge.secrets import ONLOOKER
from tactics.files.saves.journal import Journal
from tactics.session.follower import Follower
from tactics.ui.app import TacticsApp
from tactics.ui.watch import screen
from tests.support import scenario, unit
from tests.ui import screens

SECRETS = ("Lurker", "Latecomer", "Assassin", "traitor", "poisoned", "whisper")


def ambush():
    return scenario(
        "toy",
        unit("Ash", "blue", "B2", speed=5, notes="the traitor"),
        unit("Grunt", "red", "C2", health=50),
        unit("Lurker", "red", "L1", hidden=True, speed=9),
        unit("Latecomer", "red", "L3", reserve=True),
        grid="\n".join([".........#...."] * 6),
        control=["blue", "red"],
        notes="The well is poisoned.",
    )


@asynccontextmanager
async def watching(journal, monkeypatch, viewer=None):
    """Gives a function that waits for the screen to catch up, and reads it."""
    monkeypatch.setattr(screen, "POLL_SECONDS", 0.005)
    follower = Follower(journal.path)
    app = TacticsApp(lambda: screen.watch_screen(follower, viewer))
    async with app.run_test(size=(120, 42)) as pilot:

        async def look(*keys):
            async with asyncio.timeout(30):
                while follower.reader.frames.offset < journal.path.stat().st_size or follower.backlog:
                    await asyncio.sleep(0.005)
            await pilot.press(*keys)
            await pilot.pause(0.02)
            return screens.text(app)

        yield look


async def test_it_follows_a_live_battle_and_never_shows_a_secret(monkeypatch):
    battle = Battle(ambush(), 1)
    with Journal.create(battle) as journal:
        async with watching(journal, monkeypatch) as look:
            assert "Waiting for the battle to begin" in await look()
            battle.start()
            seen = [await look()]
            assassin = {"name": "Assassin", "side": "red", "at": "M6", "hidden": True}
            for cause in (
                edits.Narrate(text="A whisper.", secret=True),
                edits.Add.read({"spec": assassin}),
                edits.SetHealth(unit="Lurker", to=3),
                edits.Reorder(units=("Assassin",)),
                Command(3, "move", at=parse_point("L2")),
                edits.Remove(unit="Assassin"),
                Command(3, "end"),
                edits.Narrate(text="[b]Thunder[/]."),
                edits.PointAt(at="E4"),
            ):
                battle.submit(cause)
                seen.append(await look())
            assert "[b]Thunder[/]." in seen[-1]
            assert "● live  The GM points at E4." in seen[-1]
            seen += [await look(*keys) for keys in (["v"], ["escape", "b"], ["escape", "i"], ["escape", "ctrl+p"])]
            assert [secret for secret in SECRETS for text in seen if secret in text] == []
            assert not any("L?" in text or "L▲" in text for text in seen)

            await look("escape")
            battle.submit(edits.Reveal(unit="Lurker"))
            assert "Lurker" in await look()
            battle.rewind(len(battle.steps) - 1)
            assert "Lurker" not in await look()

            battle.submit(Command(1, "strike", (2,)))
            assert "Grunt decides…" in await look()
            battle.answer(battle.question.choices[0].id)
            assert "decides…" not in await look()


@pytest.mark.parametrize(
    ("played", "viewer", "own_shown"),
    [("girls", None, True), ("girls", ONLOOKER, False), (["girls", "shades"], None, False), ("shades", "girls", True)],
)
async def test_hidden_stats_are_shown_only_to_their_own_side(monkeypatch, played, viewer, own_shown):
    cast = [unit("Ann", "girls", "B2", resolve=17, physical=9), unit("Foe", "shades", "H2", resolve=43)]
    battle = Battle(scenario("overcharge", *cast, control=played), 1)
    battle.start()
    with Journal.create(battle) as journal:
        async with watching(journal, monkeypatch, viewer) as look:
            battle.submit(edits.SetHealth(unit="Foe", to=41))
            text = "".join([await look(), await look("tab"), await look("i"), await look("escape", "tab", "i")])
            assert "Foe · shades" in text
            assert "43" not in text
            assert "41" not in text
            assert ("17/17" in text) == own_shown


async def test_it_writes_nothing_and_starts_afresh_when_another_battle_takes_the_file(monkeypatch):
    battle = Battle(ambush(), 1)
    battle.start()
    with Journal.create(battle) as journal:
        before = journal.path.read_bytes()
    async with watching(journal, monkeypatch) as look:
        await look("space", "e", "u", "enter")
        assert journal.path.read_bytes() == before
        other = Battle(scenario("toy", unit("Elm", "a", "A1"), unit("Oak", "b", "C3"), title="Another"), 2)
        other.start()
        Journal.create(other, journal.path, overwrite=True).close()
        async with asyncio.timeout(30):
            while "Another" not in await look():
                pass


@pytest.mark.parametrize(("goal", "side", "told"), [("protect", "red", "as"), ("defeat", "blue", "by defeating")])
async def test_the_last_line_does_not_name_a_unit_that_is_still_hidden(monkeypatch, goal, side, told):
    cast = [unit("Ash", "blue", "A1"), unit("Grunt", "red", "C1"), unit("Lurker", "red", "Z9", hidden=True)]
    battle = Battle(scenario("toy", *cast, objectives=[{"type": goal, "side": side, "unit": "Lurker"}]), 1)
    battle.start()
    with Journal.create(battle) as journal:
        async with watching(journal, monkeypatch) as look:
            battle.submit(edits.Remove(unit="Lurker"))
            text = await look()
            assert f"Victory for blue: {told} a hidden unit" in text
            assert "Lurker" not in text + await look("b")


async def test_the_players_own_view_keeps_the_gms_secrets_about_both_sides(monkeypatch):
    cast = [
        unit("Ann", "girls", "B2", physical=9, notes="the traitor"),
        unit("Latecomer", "girls", "B4", reserve=True),
        unit("Foe", "shades", "H2", resolve=43),
        unit("Lurker", "shades", "Z30", hidden=True),
    ]
    battle = Battle(scenario("overcharge", *cast, notes="The well is poisoned."), 1)
    battle.start()
    with Journal.create(battle) as journal:
        async with watching(journal, monkeypatch) as look:
            battle.submit(edits.ChangeSheet(unit="Foe", fields={"resolve": 47}))
            battle.submit(edits.ChangeSheet(unit="Latecomer", fields={"attack": 5}))
            battle.submit(edits.Remove(unit="Latecomer"))
            battle.submit(edits.HandOver(unit="Lurker", to="player"))
            battle.submit(edits.Narrate(text="A whisper.", secret=True))
            text = "".join([await look(*keys) for keys in ([], ["v"], ["escape", "b"], ["escape", "i"])])
            assert "12/12" in text
            assert [secret for secret in (*SECRETS, "43", "47") if secret in text] == []


async def test_an_unseen_step_changes_nothing_on_screen_not_even_the_cursor(tmp_path, monkeypatch):
    with Journal.create(Battle(ambush(), 1), tmp_path / "live.tactics") as journal:
        battle = journal.battle
        battle.start()
        async with watching(journal, monkeypatch, "blue") as look:
            before = await look("right", "down")
            battle.submit(Command(battle.game.units.named("Lurker")[0], "pass"))
            battle.submit(edits.Narrate(text="whisper", secret=True))
            assert await look() == before and "Ash is next to act" in before
