"""The GM's campaign screen, and the links and posts that last from one of its battles to the next."""

import json
from contextlib import closing
from unittest.mock import AsyncMock

import pytest
from click.testing import CliRunner

from tactics.campaign.records import Mode, Result
from tactics.campaign.story.reading import load_plan
from tactics.campaign.story.starter import write_starter
from tactics.campaign.story.story import Story
from tactics.cli.gm import first_screen
from tactics.cli.orders import orders_command
from tactics.cli.post import post_command
from tactics.cli.sim import sim_command
from tactics.engine.rulebook.registry import book_named
from tactics.files.home import campaigns_folder
from tactics.host import server
from tactics.host.guest import Goodbye
from tactics.ui.gm.campaign import prospect
from tactics.ui.gm.campaign.screen import CampaignScreen
from tests.campaign.support import beat
from tests.campaign.test_story import EXAMPLE, salt_road, win
from tests.host.visiting import Page, until
from tests.rules.akashic.posts.samples import PLAIN
from tests.ui.gm.chair import chaired
from tests.ui.gm.test_pasting import paste


@pytest.fixture(autouse=True)
def any_port_and_no_estimates(monkeypatch):
    monkeypatch.setattr(server, "DEFAULT_PORT", 0)
    monkeypatch.setattr(prospect, "_SECONDS_OF_CALM", 0)
    monkeypatch.setattr(prospect, "simulate", AsyncMock())


@pytest.fixture
def story(tmp_path):
    with closing(Story.start(load_plan(salt_road(tmp_path)), 1, Mode.GM)) as story:
        yield story


def at_desk(story, size=(80, 24)):
    return chaired(lambda: CampaignScreen(story), size)


def invoked(command, *arguments, stdin=None):
    return CliRunner().invoke(command, list(map(str, arguments)), input=stdin)


async def test_she_overrules_a_result_hands_out_what_follows_and_undoes_it_by_name(story):
    with closing(story.battle()) as session:
        beat(session.battle, "road")
    async with at_desk(story) as gm:
        await gm.press("r")
        assert "A battle is under way" in gm.text
        await gm.press("f")
        assert "Loss, as fought" in gm.text
        await gm.press("up")
        assert "What each carries away" in gm.text and "Hull Plate" in gm.text
        await gm.press("enter")
        assert [each.result for each in story.state.battles] == [Result.WIN]
        await gm.press("u")
        assert "Undone: the win at ford" in gm.text and story.state.fight


async def test_she_rests_rewards_and_changes_the_party(story):
    win(story)
    story.powers.edit("Wick", {"injury": 5})
    async with at_desk(story) as gm:
        await gm.press("enter", "right", "down", "enter", "enter")
        assert (story.encounter.name, story.state.purse) == ("gate", 20)
        await gm.press("down", "down", "r", "l", "i", "enter")
        await gm.enter("Lucky Coin")
        await gm.press("ctrl+s")
        wick = story.cards()[1]
        assert (wick.health, wick.level, wick.rewards[-1].name) == (wick.max_health, 3, "Lucky Coin")
        await gm.press("a")
        await gm.enter("bulwark")
        await gm.enter("Korr")
        await gm.press("m", "enter")
        assert "undo marking Wick absent" in gm.text
        assert [each.name for each in story.scenario().units if each.side == "road"] == ["Odile", "Korr"]


async def test_a_pasted_sheet_joins_the_party_and_its_next_encounter():
    book = book_named("akashic")
    story = Story.start(load_plan(write_starter(book, "Pasted", list(book.roster)[:1], [])), 1, Mode.GM)
    async with at_desk(story) as gm:
        await paste(gm, PLAIN)
        await gm.press("enter")
        assert "Done: adding Winter Wren." in gm.text
        assert "Winter Wren" in [each.name for each in story.scenario().units]
        await gm.press("&")
        assert "Winter Wren" in gm.app.clipboard and "Your story opens here." in gm.app.clipboard
        await gm.press("escape", "?")
        assert "Rest the highlighted member" in gm.text


async def test_the_lobby_lists_a_files_faults_and_starts_a_new_campaign():
    (folder := campaigns_folder() / "broken").mkdir(parents=True)
    (folder / "campaign.toml").write_text(EXAMPLE, encoding="utf-8")
    async with chaired(size=(80, 24)) as gm:
        await gm.press("end", "up", "enter")
        await gm.enter("broken")
        assert 'encounter "ford"' in gm.text and 'encounter "gate"' in gm.text
        await gm.press("escape", "end", "enter", "enter", "ctrl+s")
        assert "Run The Ruin" in gm.text and "Your story opens here." in gm.text


async def test_a_player_keeps_her_seat_through_two_battles_and_a_restart(story):
    async def reopened(page):
        assert await page.goodbye() in (Goodbye.MOVED_ON, Goodbye.HOST_STOPPED)
        page = await Page.open(link)
        await until(lambda: page.heading)
        return page

    async def seated(gm, page):
        page = await reopened(page)
        await page.shows("Wick (you)")
        seat = gm.screen.query_one("Hosting").host.seats[1]
        assert [gm.game.name(unit) for unit in seat.units] == ["Wick"]
        return page

    async with at_desk(story) as gm:
        await gm.press("@")
        await until(lambda: "works on this computer" in gm.text)
        await gm.press("down", "c", "escape")
        page = await Page.open(link := gm.app.clipboard)
        await until(lambda: "The caravan leaves at dawn." in page.received and "1 of 2 players here" in gm.text)
        await gm.press("enter", "enter")
        page = await seated(gm, page)
        await gm.press("q")
        page = await reopened(page)
        await gm.press("f", "enter", "x", "enter")
        await until(lambda: "Next: gate" in page.received)
        await gm.press("down", "m", "enter")
    async with chaired(first_screen(str(story.path)), (80, 24)) as gm:
        await until(lambda: "links are open again" in gm.text)
        page = await reopened(page)
        assert [each["name"] for each in page.heading["bulletin"]["party"]] == ["Wick"]
        await gm.press("enter", "enter")
        page = await seated(gm, page)
        assert page.heading["title"] == "gate"


def test_orders_and_posts_follow_the_campaign_from_battle_to_battle(story):
    assert "no battle is under way" in str(invoked(orders_command, story.path, "-", stdin="").exception)
    for title, form in (("ford", ["--form", "markdown"]), ("gate", [])):
        story.battle().close()
        played = invoked(orders_command, story.path.stem, "-", "--json", stdin="Wick: pass\nOdile: pass")
        assert json.loads(played.stdout)["save"] == str(story.battle_path(story.state.fight))
        assert invoked(post_command, story.path, *form).stdout.startswith(f"# {title} · turn")
        with closing(story.battle()) as session:
            assert any(getattr(step.cause, "action", "") == "pass" for step in session.battle.steps)
            story.finish(session, Result.WIN)
        between = invoked(post_command, story.path).stdout
        assert between.startswith("# The Salt Road") and "| Wick" in between
        if title == "ford":
            story.skip()
            story.choose("Make camp")
    assert "The salt arrives." in between


def test_the_estimate_is_of_the_party_as_it_stands(story):
    story.powers.mark("Wick", absent=True)
    story.powers.add({"name": "Korr", "sheet": "bulwark"})
    summary = json.loads(invoked(sim_command, story.path, "--encounter=gate", "-n", 1, "--jobs", 1, "--json").stdout)
    assert {each["name"] for each in summary["units"]} == {"Odile", "Korr", "Thief"}
