from tactics.campaign.records import Result
from tactics.campaign.story.reading import load_plan
from tactics.campaign.story.state import StoryPhase
from tactics.campaign.story.story import Story
from tactics.files.campaigns.catalog import list_campaigns
from tactics.files.home import campaigns_folder
from tactics.ui.campaign.start import StartScreen
from tests.campaign.support import beat
from tests.ui.campaign.travel import playing, written_campaign
from tests.ui.gm.chair import chaired


async def test_a_written_campaign_is_played_to_its_ending(tmp_path):
    story = Story.start(load_plan(written_campaign(tmp_path / "salt")), 1)
    async with playing(story) as chair:
        for _ in range(30):
            if story.state.phase is StoryPhase.BATTLE:
                beat(chair.battle, "wild")
                chair.screen.session.announce()
                await chair.settle()
                await chair.press("n")
            elif story.state.phase is not StoryPhase.OVER:
                await chair.press("1", *["right"] * (story.state.phase is StoryPhase.AWARD), "enter")
        assert story.state.won and "V I C T O R Y" in chair.text


async def test_conceding_is_a_loss(tmp_path):
    story = Story.start(load_plan(written_campaign(tmp_path / "salt")), 1)
    async with playing(story) as chair:
        await chair.press("enter", "R", "down", "enter")
        assert [each.result for each in story.state.battles] == [Result.LOSS] and "Defeat" in chair.text


async def test_a_faulty_file_of_the_users_is_named_and_cannot_be_begun():
    (written_campaign(campaigns_folder() / "zinc").parent / "gate.toml").unlink()
    async with chaired(StartScreen) as chair:
        await chair.click("Zinc")
        assert "gate" in chair.text
        await chair.press("b")
        assert isinstance(chair.app.screen, StartScreen) and not list_campaigns()
