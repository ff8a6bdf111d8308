"""From a campaign to its screen."""

from pathlib import Path
from typing import Any

from textual.screen import Screen

from tactics.campaign.opening import open_campaign
from tactics.campaign.records import Mode
from tactics.campaign.run.run import Run
from tactics.campaign.story.story import Story
from tactics.ui.campaign.course import Course
from tactics.ui.campaign.run_course import RunCourse
from tactics.ui.campaign.screen import SoloCampaign
from tactics.ui.campaign.story_course import StoryCourse


def course_of(campaign: Run | Story) -> Course:
    return RunCourse(campaign) if isinstance(campaign, Run) else StoryCourse(campaign)


def screen_for(campaign: Run | Story) -> Screen[Any]:
    """It closes the campaign when it is left."""
    if isinstance(campaign, Story) and campaign.saved.mode is Mode.GM:
        # It brings in the editor, which is large.
        from tactics.ui.gm.campaign.screen import CampaignScreen

        return CampaignScreen(campaign)
    return SoloCampaign(course_of(campaign))


def saved_campaign(path: Path) -> Screen[Any]:
    """Raises InputError if the save is in use, damaged or too new."""
    return screen_for(open_campaign(path))
