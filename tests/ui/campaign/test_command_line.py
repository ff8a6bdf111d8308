import pytest
from click.testing import CliRunner

from tactics.campaign.opening import open_campaign
from tactics.campaign.run.state import Phase
from tactics.cli.campaign import campaign_command
from tactics.files.campaigns.catalog import list_campaigns
from tactics.ui.campaign.screen import SoloCampaign
from tactics.ui.campaign.start import StartScreen
from tactics.ui.gm.campaign.screen import CampaignScreen
from tests.ui.campaign.travel import run_at, written_campaign
from tests.ui.gm.chair import chaired


@pytest.fixture
def opened(monkeypatch):
    """The screen that some arguments lead to. It is made, but not run."""

    def screen_for(*arguments):
        screens = []
        monkeypatch.setattr("tactics.cli.campaign.require_a_terminal", lambda: None)
        monkeypatch.setattr("tactics.cli.campaign.draw", lambda make, ascii_only: screens.append(make()))
        CliRunner().invoke(campaign_command, [*map(str, arguments)], catch_exceptions=False)
        (screen,) = screens
        return screen

    return screen_for


def begun():
    return [(each.summary.rules, each.summary.seed, each.summary.mode) for each in list_campaigns()]


async def test_a_book_opens_the_start_screen_with_what_was_given(opened):
    screen = opened("overcharge", "--seed", 7, "--relaxed")
    assert isinstance(screen, StartScreen) and not begun()
    async with chaired(lambda: screen, (80, 24)) as chair:
        await chair.press("b")
        assert begun() == [("overcharge", 7, "relaxed")]


async def test_a_squad_begins_the_run_at_once(opened):
    assert isinstance(opened("overcharge", "--squad", "the art room", "--seed", 3), SoloCampaign)
    assert begun() == [("overcharge", 3, "strict")]
    run = open_campaign(list_campaigns()[0].path)
    assert run.state.squad == "The Art Room"
    run.close()


@pytest.mark.parametrize(
    ("flags", "kind", "modes"),
    [
        ((), StartScreen, []),
        (("--play",), SoloCampaign, ["strict"]),
        (("--relaxed",), SoloCampaign, ["relaxed"]),
        (("--gm",), CampaignScreen, ["gm"]),
    ],
)
async def test_a_file_is_begun_only_if_its_mode_is_given(opened, tmp_path, flags, kind, modes):
    assert isinstance(opened(written_campaign(tmp_path / "salt"), *flags), kind)
    assert [mode for *_, mode in begun()] == modes


async def test_a_save_goes_on_where_it_stopped(opened):
    (run := run_at(Phase.DEPLOY)).close()
    state = opened(run.path).course.campaign.state
    assert (state.phase, state.path) == (Phase.DEPLOY, run.state.path) and len(begun()) == 1
