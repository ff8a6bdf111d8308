import asyncio
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from tactics.conformance.random_play import melee
from tactics.engine.battle import Battle
from tactics.engine.history.events import EventKind
from tactics.engine.rulebook.registry import book_names
from tactics.files.saves.reading import read_save
from tactics.files.settings import save_setting
from tactics.ui.app import TacticsApp
from tactics.ui.battle.screen import BattleScreen
from tactics.ui.replay.theatre import TheatreScreen
from tactics.ui.replay.timeline import Timeline
from tests.files.saves.battles import record
from tests.ui.screens import click_text, text


@pytest.fixture
def saved(tmp_path):
    record(tmp_path / "battle.tactics")
    return read_save(tmp_path / "battle.tactics")


@asynccontextmanager
async def watching(saved, position=1, size=(120, 42), animation="off", **options):
    save_setting("animation", animation)
    app = TacticsApp(lambda: TheatreScreen(saved, position, **options))
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        yield pilot, app.screen


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.01)


def first(record, kind):
    return next(place for place, step in enumerate(record.steps, 1) if any(each.kind is kind for each in step.events))


async def test_keys_go_by_action_turn_and_knockout_in_both_directions(saved):
    async with watching(saved) as (pilot, theatre):
        start = text(pilot.app)
        await pilot.press("right", "right")
        assert theatre.player.position == theatre.player.index.actions[2]
        await pilot.press("left", "left")
        assert text(pilot.app) == start
        await pilot.press("down", "down", "up")
        assert theatre.hud.view.game.timeline.turn == 2
        await pilot.press("n")
        assert theatre.player.position == first(theatre.player.playback, EventKind.DOWN)
        await pilot.press("end")
        assert "Victory for" in text(pilot.app)
        await pilot.press("right", "home")
        assert text(pilot.app) == start


async def test_it_plays_to_the_end_and_pauses_in_the_middle_of_an_animation(saved):
    async with watching(saved, len(saved.steps) - 3, animation="slow", gm=True) as (pilot, theatre):
        await pilot.press("space")
        await until(lambda: theatre.hud.animating)
        await pilot.resize_terminal(30, 8)
        await pilot.press("space")
        assert not theatre.player.playing and not theatre.hud.animating
        assert len(theatre.hud.steps) == theatre.player.position < len(saved.steps)
        await pilot.press("plus", "plus", "plus", "plus", "space")
        assert theatre.player.speed == 8
        await until(lambda: not theatre.player.playing)
        assert theatre.hud.view.game.outcome


async def test_clicking_a_knockout_on_the_timeline_goes_to_it(saved):
    async with watching(saved, size=(80, 24)) as (pilot, theatre):
        timeline = theatre.query_one(Timeline)
        await pilot.click(timeline, offset=(timeline.render().plain.index("†"), 0))
        assert theatre.player.position == first(theatre.player.playback, EventKind.DOWN)


async def test_a_roll_is_shown_beside_its_odds_and_any_sheet_opens(saved):
    position = first(saved, EventKind.ATTACK)
    attack = next(event for event in saved.steps[position - 1].events if event.expected)
    async with watching(saved, position, gm=True) as (pilot, theatre):
        assert f"{attack.expected.mean:.1f} expected" in text(pilot.app)
        assert f"d6 {saved.steps[position - 1].rolls[0].face} " in text(pilot.app)
        await pilot.press("tab", "i")
        assert theatre.hud.view.game.name(theatre.hud.view.unit_at(theatre.hud.cursor)) in pilot.app.screen.heading


async def test_the_review_jumps_to_a_swing_by_key_or_click(saved):
    async with watching(saved) as (pilot, theatre):
        swings = theatre.player.index.review.swings
        await pilot.press("r")
        assert "damage against" in text(pilot.app)
        await pilot.press("2")
        assert theatre.player.position == swings[1].position
        await pilot.press("r")
        await click_text(pilot, f"3 turn {swings[2].turn}")
        await pilot.pause()
        assert theatre.player.position == swings[2].position


async def test_a_hidden_unit_is_seen_only_from_its_own_side_or_by_the_gm(saved):
    async with watching(saved) as (pilot, _):
        assert "Sapper" not in text(pilot.app)
        await pilot.press("w", "down", "enter")
        assert "Sapper" in text(pilot.app)


async def test_the_hint_tells_what_to_do_next(saved):
    async with watching(saved) as (pilot, theatre):
        await pilot.press("g")
        await until(lambda: " should " in text(pilot.app))
        assert f"{theatre.hud.view.game.name(theatre.hud.view.active)} should" in text(pilot.app)


async def test_taking_over_opens_a_new_save_as_the_chosen_side(saved):
    before = saved.path.read_bytes()
    async with watching(saved, 10) as (pilot, _):
        await pilot.press("t", "down", "enter")
        await until(lambda: isinstance(pilot.app.screen, BattleScreen))
        assert pilot.app.screen.hud.view.viewer == "red"
        assert pilot.app.screen.session.journal.path != saved.path
    assert saved.path.read_bytes() == before


async def test_a_report_is_exported_from_the_screen(saved, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with watching(saved) as (pilot, _):
        await pilot.press("x", "enter", "x", "enter")
        assert "already exists" in text(pilot.app)
    assert Path("battle.md").read_text(encoding="utf-8").startswith("# Toy skirmish")


@pytest.mark.parametrize("book", book_names())
async def test_every_moment_of_every_book_can_be_drawn(book, tmp_path):
    record(tmp_path / "battle.tactics", Battle(melee(book, 2), 2), moves=30)
    saved = read_save(tmp_path / "battle.tactics")
    async with watching(saved, size=(80, 24)) as (pilot, theatre):
        for position in range(1, len(saved.steps) + 1):
            theatre.player.seek(position)
        await pilot.pause()
        assert f"{theatre.player.index.length}/{theatre.player.index.length}" in text(pilot.app)
