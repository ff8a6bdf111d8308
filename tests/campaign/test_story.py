import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tactics.ai.levels import Level
from tactics.campaign import storage
from tactics.campaign.auto import play_story
from tactics.campaign.opening import open_campaign
from tactics.campaign.records import Mode, Result
from tactics.campaign.story.bulletin import bulletin_for
from tactics.campaign.story.reading import load_plan
from tactics.campaign.story.starter import scenarios_of, usual_party, write_starter
from tactics.campaign.story.story import Story
from tactics.engine.commands.edits import SetHealth
from tactics.engine.errors import InputError
from tactics.engine.rulebook.registry import book_named
from tactics.files.home import campaigns_folder
from tactics.files.rosters import keep_sheets
from tactics.files.saves.reading import read_save
from tactics.files.scenarios.reader import load_scenario
from tactics.host.first_seats import seat_each_hero
from tactics.host.host import Host
from tests.campaign.support import beat

PAGE = (Path(__file__).parents[2] / "docs" / "gm-campaigns.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1]
SCENARIO = """
rules = "magitech"
grid = "........"
objectives = [{ type = "protect", unit = "Odile" }, { type = "reach", unit = "Odile", zone = "H1" }]
triggers = [
  { when = { unit = "Odile", enters = "D1" }, then = [{ do = "health", unit = "Odile", to = 1 }, { do = "narrate", text = "A trap." }] },
]
units = [{ name = "Odile", side = "road", at = "A1" }, { name = "Thief", side = "wild", at = "G1" }, { name = "Wick", side = "road", at = "B1" }]
"""  # noqa: E501


@pytest.fixture
def file(tmp_path):
    return salt_road(tmp_path)


def salt_road(tmp_path):
    (folder := tmp_path / "salt").mkdir()
    for name, text in (("campaign", EXAMPLE), ("ford", SCENARIO), ("gate", SCENARIO)):
        (folder / f"{name}.toml").write_text(text, encoding="utf-8")
    return folder / "campaign.toml"


def test_wounds_levels_and_items_go_on_to_the_next_encounter_though_the_file_is_gone(file):
    assert len(load_scenario(file.with_name("ford.toml")).units) == 3
    story = Story.start(load_plan(file), 1, Mode.GM)
    session = story.battle()
    session.edit(SetHealth(unit="Odile", to=5))
    beat(session.battle, "wild")
    story.finish(session)
    session.close()
    story.close()
    shutil.rmtree(file.parent)
    story = open_campaign(story.path)
    story.take("hull plate", "odile")
    story.choose("press on")
    sheet = story.scenario().units[0].sheet
    assert (story.encounter.name, sheet["injury"], sheet["armor"]["equipment"]) == ("gate", 14, 3)
    assert (story.cards()[0].level, story.state.purse) == (2, 20)


def test_the_gm_can_undo_all_that_she_does(file):
    story = Story.start(load_plan(file), 1, Mode.GM)
    first, powers = story.state, story.powers
    powers.edit("Wick", {"injury": 5})
    powers.rest(["Wick"])
    powers.level_up(levels=2)
    powers.give("Hull Plate", "Wick")
    powers.add({"name": "Korr", "sheet": "bulwark"})
    powers.go_to("gate")
    powers.reload()
    assert "Korr" in [unit.name for unit in story.scenario().units]
    session = story.battle()
    story.finish(session, Result.WIN)
    session.close()
    assert story.state.won
    while powers.last_change:
        powers.undo()
    assert story.state == first


def test_a_battle_that_has_not_started_cannot_be_finished(file):
    story = Story.start(load_plan(file), 1, Mode.GM, saved=False)
    session = story.battle()
    with pytest.raises(InputError, match="the battle has not started"):
        story.finish(session, Result.WIN)
    session.battle.start()
    story.finish(session, Result.WIN)
    assert [battle.result for battle in story.state.battles] == [Result.WIN]


def test_a_dead_member_is_left_out_of_objectives_and_triggers(file):
    story = Story.start(load_plan(file), 1, Mode.GM, saved=False)
    story.powers.mark("Odile", dead=True)
    scenario = story.scenario()
    assert scenario.sides == ("road", "wild")
    assert [(each.type, each.unit) for each in scenario.objectives] == [("reach", None)]
    assert (scenario.triggers[0].when.unit, [edit.do for edit in scenario.triggers[0].then]) == ("road", ["narrate"])


def test_a_players_link_follows_her_member_to_the_next_battle(file):
    story, tokens = Story.start(load_plan(file), 1, Mode.GM), []
    for _ in range(2):
        host = Host(session := story.battle(), has_gm=True)
        host.arrange(host.seats or seat_each_hero(session.battle.game))
        tokens.append(host.links.token(seat := host.seats[1]))
        assert [session.battle.game.name(unit) for unit in seat.units] == ["Wick"]
        host.close()
        session.close()
        story.powers.go_to("gate")
        story.powers.mark("Odile", absent=True)
    assert tokens[0] == tokens[1]


def test_every_fault_is_named_at_once(file):
    file.with_name("ford.toml").write_text(SCENARIO.replace("Wick", "Wik"), encoding="utf-8")
    more = '[[encounters]]\nname = "maze"\nscenario = "maze.toml"\nwin = { next = "maze", joins = "Zed" }\n'
    file.write_text(EXAMPLE.replace('win = "home"', 'win = "hom"') + more, encoding="utf-8")
    with pytest.raises(InputError) as raised:
        load_plan(file)
    faults = ('"hom"; did you mean "home"', "no such scenario", 'member "Wik"', 'member "Zed"', "endless loop")
    assert [each for each in (*faults, '"maze": nothing leads') if each not in str(raised.value)] == []


def test_auto_does_not_spin_on_a_retry(file):
    file.write_text(EXAMPLE.replace('loss = "robbed"', 'draw = "robbed"'), encoding="utf-8")
    hopeless = SCENARIO.replace('"reach", unit = "Odile", zone = "H1"', '"survive", side = "wild", turns = 1')
    file.with_name("ford.toml").write_text(hopeless.replace('at = "G1"', 'at = "G1", health = 999'), encoding="utf-8")
    state = play_story(load_plan(file), 0, Level.EASY).state
    assert (state.won, [each.result for each in state.battles]) == (False, [Result.LOSS] * 3)


def test_reading_the_file_again_retells_the_story_and_can_be_undone(file):
    story = Story.start(load_plan(file), 1, Mode.GM)
    story.powers.go_to("gate")
    first = story.saved
    assert not story.powers.reload()
    file.write_text(EXAMPLE.replace("is shut", "is open") + '[[party]]\nsheet = "bulwark"\n', encoding="utf-8")
    assert story.powers.reload()
    story.close()
    story = open_campaign(story.path)
    assert story.state.tale == story.state.told[1:] == ("The toll gate is open, and manned.",)
    assert (story.state.members[-1].name, story.powers.last_change) == ("Bulwark", "reloading the file")
    story.powers.undo()
    assert story.saved.plain() == first.plain()


def test_a_bulletin_hides_the_absent_and_tells_a_rival_nothing(file):
    story = Story.start(load_plan(file), 1, Mode.GM, saved=False)
    story.powers.mark("Odile", absent=True)
    assert [each.name for each in bulletin_for(story.saved, {"road"}).party] == ["Wick"]
    assert bulletin_for(story.saved, {"road", "wild"}).party == bulletin_for(story.saved, {"wild"}).tale == ()


def test_news_names_together_all_who_reach_a_level_and_an_empty_purse_pays_nothing(file):
    story = Story.start(load_plan(file), 1, Mode.GM, saved=False)
    story.powers.level_up()
    story.powers.level_up(["Wick"])
    assert story.state.news == ("Odile and Wick reach level 2.", "Wick reaches level 3.")
    with pytest.raises(InputError, match="the purse is empty"):
        story.powers.pay(-5)
    with pytest.raises(InputError, match="the next battle has not begun"):
        story.skip()


class Killed(BaseException):
    pass


def win(story):
    with closing(story.battle()) as session:
        beat(session.battle, "wild")
        story.finish(session)


EVENING = [
    lambda story: story.battle().close(),
    win,
    lambda story: story.take("Hull Plate", "Wick"),
    lambda story: story.powers.pay(7),
    lambda story: story.choose("Press on"),
    lambda story: story.powers.level_up(),
    lambda story: story.powers.rest(),
    lambda story: story.powers.undo(),
    lambda story: story.powers.add({"name": "Korr", "sheet": "bulwark"}),
    lambda story: story.powers.give("Hull Plate", "Korr"),
    lambda story: story.battle().close(),
    win,
]


@pytest.mark.parametrize("is_written", [False, True])
def test_a_campaign_that_is_killed_at_every_write_ends_as_one_that_is_not(file, monkeypatch, is_written):
    whole, story = (Story.start(load_plan(file), 1, Mode.GM) for _ in range(2))
    write = storage.write_campaign

    def cut(*arguments):
        if is_written:
            write(*arguments)
        raise Killed

    for step in EVENING:
        before = whole.state.plain()
        step(whole)
        with monkeypatch.context() as patch, pytest.raises(Killed):
            patch.setattr(storage, "write_campaign", cut)
            step(story)
        story.close()
        story = open_campaign(story.path)
        if not is_written:
            assert story.state.plain() == before
            step(story)
        assert story.saved.but(links="").plain() == whole.saved.but(links="").plain()
    assert (story.state.won, story.state.purse, [card.level for card in story.cards()]) == (True, 27, [3, 3, 1])
    winners = [read_save(story.battle_path(each)).battle().game.outcome.winner for each in story.state.battles]
    assert winners == ["road", "road"]


@pytest.mark.parametrize("name", ["akashic", "magitech"])
def test_a_starter_has_her_roster_in_every_encounter(name):
    book = book_named(name)
    sheets = [book.sheet_type.read(fields) for fields in list(book.roster.values())[:2]]
    keep_sheets(book, dict(zip(["Quill", "Zenobia"], sheets, strict=True)))
    for scenarios in ([], list(scenarios_of(book))[:1]):
        plan = load_plan(write_starter(book, 'The "Long" Way', usual_party(book), scenarios))
        assert (plan.title, len(plan.encounters)) == ('The "Long" Way', len(scenarios) or 2)
        assert [each.sheet for each in plan.party] == [each.plain() for each in sheets]
        for encounter in plan.encounters:
            assert {"Quill", "Zenobia"} <= {each.name for each in encounter.scenario.units}


def test_a_starter_that_cannot_be_made_leaves_nothing():
    with pytest.raises(InputError, match="it is for akashic"):
        write_starter(book_named("magitech"), "Mixed", ["marine"], ["skyline-duel"])
    assert list(campaigns_folder().glob("*")) == []
