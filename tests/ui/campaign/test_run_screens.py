from contextlib import closing

import pytest

from tactics.campaign.opening import open_campaign
from tactics.campaign.run.run import Run
from tactics.campaign.run.state import Phase
from tactics.engine.board.cells import parse_cell
from tactics.files.campaigns.catalog import list_campaigns
from tactics.ui.battle.dialogs.summary import Summary
from tactics.ui.board.widget import Board
from tactics.ui.campaign.battle import CampaignBattle
from tactics.ui.campaign.history import HistoryScreen
from tactics.ui.campaign.scene import Scene
from tactics.ui.campaign.start import StartScreen
from tactics.ui.menu.main import MainMenu
from tactics.ui.replay.theatre import TheatreScreen
from tests.campaign.support import beat, content
from tests.ui.campaign.travel import playing, read_on, run_at
from tests.ui.gm.chair import chaired


@pytest.mark.parametrize("phase", [Phase.MAP, Phase.REWARD, Phase.CAMP, Phase.EVENT])
async def test_enter_alone_chooses_nothing(phase):
    run = run_at(phase)
    before = run.state
    async with playing(run) as chair:
        await chair.burst(*["enter"] * 3)
        assert run.state is before
        await chair.burst("A", "enter", "enter")
        assert run.state is before
        await chair.burst("1", *["right"] * (phase in (Phase.REWARD, Phase.EVENT)), "enter")
        assert run.state is not before


async def test_a_repeated_enter_does_not_skip_deployment(monkeypatch):
    async with playing(run := run_at(Phase.MAP)) as chair:
        monkeypatch.setattr("tactics.ui.campaign.scene.REPEAT_SECONDS", 1000)
        await chair.burst("down", "enter", "enter", "enter")
        assert run.state.phase is Phase.DEPLOY


async def test_two_clicks_give_a_reward_to_the_member_named():
    run = run_at(Phase.REWARD)
    name = run.state.members[-1].name
    async with playing(run, (120, 42)) as chair:
        await chair.click(f"▸ {name}")
        (offer,) = (each for each in run.offers() if f"give {each.reward.name} to {name}" in chair.text)
        await chair.click(f"▸ {name}")
        assert {each.name: each.rewards for each in run.state.members}[name] == (offer.reward,)


def foggy_deployment():
    foggy = content().but(acts=tuple(act.but(fog=100) for act in content().acts))
    run = Run.start(foggy, 1, saved=False)
    run.enter(next(each.id for each in run.state.ahead if each.encounter.fog))
    return run


async def test_placing_the_squad_shows_nothing_new_even_after_leaving():
    run = foggy_deployment()
    name, cells = run.state.deployment.units[0], run.state.deployment.zone.split(", ")
    free = [cell for cell in cells if all(unit.at != cell for unit in run.state.deployment.scenario.units)]
    async with playing(run) as chair:
        board = chair.app.screen.query_one(Board)
        seen = board.picture
        await chair.pilot.click(board, board.offset_of(parse_cell(free[-1])))
        await chair.settle()
        assert next(unit.at for unit in run.state.deployment.scenario.units if unit.name == name) == free[-1]
        await chair.press("m", "escape")
        now = chair.app.screen.query_one(Board).picture
        assert vars(now.fog) == vars(seen.fog) and len(now.tokens) == len(seen.tokens)
        assert parse_cell(free[-1]) in {token.cell for token in now.tokens}


async def test_a_battle_is_left_resumed_and_retreated_from():
    async with playing(run := run_at(Phase.DEPLOY)) as chair:
        await chair.press("enter")
        while run.retreat_refusal(chair.screen.session):
            await chair.press("enter")
        steps = len(chair.battle.steps)
        assert not any("ctrl+s" in each.keys for each in chair.screen.shortcuts())
        await chair.press("q", "enter")
        assert len(chair.battle.steps) == steps
        level = chair.screen.session.level
        chair.app.change_setting("ai", "hard")
        chair.screen.settings_closed()
        assert chair.screen.session.level == level
        await chair.press("R")
        assert "keeps its wounds" in chair.text
        await chair.press("enter")
        assert run.state.phase is Phase.BATTLE
        await chair.press("R", "down", "enter")
        assert run.state.battles[0].retreated and "falls back" in chair.text


async def test_the_summary_leads_to_the_reward_and_has_no_retry():
    run = run_at(Phase.DEPLOY)
    with closing(run.battle()) as session:
        beat(session.battle)
    async with playing(run) as chair:
        assert isinstance(chair.app.screen, Summary) and "Retry" not in chair.text
        await chair.press("r")
        assert isinstance(chair.app.screen, Summary) and run.state.phase is Phase.BATTLE
        await chair.press("n")
        assert "The win pays" in chair.text and "A level for" in chair.text
        await read_on(chair)
        assert run.offers()[0].reward.name in chair.text


async def test_a_strict_battle_whose_save_is_gone_can_be_retreated_from():
    run = run_at(Phase.DEPLOY)
    run.battle().close()
    run.battle_path(run.state.fight).unlink()
    async with playing(run) as chair:
        assert "missing" in chair.text and not isinstance(chair.app.screen, CampaignBattle)
        await chair.press("down", "enter")
        assert run.state.phase is Phase.MAP


async def test_a_win_says_what_it_opened_and_its_battles_replay_from_the_history():
    async with playing(run := run_at(Phase.OVER)) as chair:
        await chair.pilot.pause()
        assert "Space reads on" in chair.text
        assert "V I C T O R Y" in chair.text and run.state.content.tiers[1].name in chair.text
        chair.app.switch_screen(HistoryScreen())
        await chair.settle()
        chair.app.push_screen(HistoryScreen())
        await chair.settle()
        await chair.press("r", "enter")
        assert isinstance(chair.app.screen, TheatreScreen)


async def test_beginning_keeps_to_the_choices_and_refuses_what_is_locked():
    async with chaired(lambda: StartScreen(content(), 7), (80, 24)) as chair:
        await chair.press("down", "down", "down", "right", "b")
        assert "locked" in chair.text and not list_campaigns()
        await chair.press("left", "down", "right", "b")
        (listing,) = list_campaigns()
        assert (listing.summary.seed, listing.summary.mode, listing.summary.rules) == (7, "relaxed", "toy")


async def test_leaving_a_new_run_leads_to_the_line_that_continues_it():
    async with chaired(MainMenu, (80, 24)) as chair:
        await chair.press("down", "enter", "b", "q")
        assert isinstance(chair.app.screen, MainMenu)
        await chair.press("enter")
        assert "act 1 of 3" in chair.text and len(list_campaigns()) == 1


async def test_the_menu_continues_a_run_unless_it_is_in_use():
    run = run_at(Phase.MAP)
    async with chaired(MainMenu, (80, 24)) as chair:
        await chair.press("down", "enter")
        assert isinstance(chair.app.screen, MainMenu) and len(chair.app._notifications) == 1
        run.close()
        await chair.press("enter")
        assert "act 1 of 3" in chair.text
        await chair.press("q")
        open_campaign(run.path).close()


async def test_a_damaged_save_is_listed_with_its_fault():
    (run := run_at(Phase.MAP)).close()
    run.path.write_bytes(run.path.read_bytes()[:-9])
    async with chaired(HistoryScreen) as chair:
        await chair.press("enter", "r")
        assert "unreadable" in chair.text and "damaged" in chair.text


async def test_a_repeated_enter_buys_once():
    run = run_at(Phase.MAP)
    hurt = run.state.rules.mended(run.state.members[0], -90)
    run._keeper.keep(run.state.but(members=(hurt, *run.state.members[1:]), purse=1000))
    ware = run.wares()[0]
    async with playing(run) as chair:
        await chair.press("b", "enter", "down", "enter", "enter")
        assert run.state.purse == 1000 - ware.cost and run.state.members[0] == ware.after


async def test_the_shop_opens_at_whoever_needs_care_and_the_map_says_so():
    run = run_at(Phase.MAP)
    *others, last = run.state.members
    run._keeper.keep(run.state.but(members=(*others, run.state.rules.mended(last, -90)), purse=1000))
    async with playing(run) as chair:
        assert f"In the shop: care for {last.name}" in chair.text
        await chair.press("b", "down", "enter", "escape")
        assert run.state.members[:-1] == tuple(others) and run.state.purse < 1000


async def test_one_escape_too_many_does_not_leave_the_run():
    async with playing(run_at(Phase.MAP)) as chair:
        await chair.press("b", "escape", "escape")
        assert "Where next?" in chair.text and chair.app.is_running


async def test_a_lesson_is_picked_by_member_and_can_be_backed_out_of():
    run = run_at(Phase.CAMP, "overcharge")
    lessons = run.camp().lessons
    lesson = next(each for each in lessons if each.member == lessons[-1].member)
    async with playing(run) as chair:
        await chair.press("2", "enter", "enter", "escape")
        assert run.state.phase is Phase.CAMP
        await chair.press("enter", "left", "down", "enter")
        assert lesson.after in run.state.members and "Where next?" in chair.text


async def test_a_small_terminal_shows_every_reward_whole():
    async with playing(run := run_at(Phase.REWARD, "nanoha")) as chair:
        await chair.press("1")
        shown = " ".join(chair.text.split())
        assert all(offer.reward.about in shown for offer in run.offers())


async def test_a_scene_is_drawn_even_if_it_is_never_told_its_size(monkeypatch):
    monkeypatch.delattr(Scene, "on_resize")
    async with playing(run_at(Phase.MAP)) as chair:
        assert "Where next?" in chair.text
