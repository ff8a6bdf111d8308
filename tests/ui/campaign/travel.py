"""Campaigns at a chosen moment, on screen."""

from contextlib import asynccontextmanager
from functools import partial

from tactics.campaign.run.content import StopKind
from tactics.campaign.run.run import Run
from tactics.campaign.run.state import Phase
from tactics.ui.campaign.opening import screen_for
from tactics.ui.campaign.scene import Tale
from tests.campaign.support import content, step
from tests.campaign.test_story import EXAMPLE, SCENARIO
from tests.ui.gm.chair import chaired

_KINDS = {Phase.CAMP: StopKind.CAMP, Phase.EVENT: StopKind.EVENT}


def run_at(phase, book="toy", seed=1, **options):
    run = Run.start(content(book), seed, **options)
    while run.state.phase is not phase:
        wanted = [stop for stop in run.state.ahead if stop.kind is _KINDS.get(phase)]
        if run.state.phase is Phase.MAP and wanted:
            run.enter(wanted[0].id)
        else:
            step(run)
    return run


def written_campaign(folder):
    folder.mkdir(parents=True)
    for name, text in (("campaign", EXAMPLE), ("ford", SCENARIO), ("gate", SCENARIO)):
        (folder / f"{name}.toml").write_text(text, encoding="utf-8")
    return folder / "campaign.toml"


@asynccontextmanager
async def playing(campaign, size=(80, 24)):
    """Past the story that it has to tell, if any."""
    async with chaired(partial(screen_for, campaign), size) as chair:
        await read_on(chair)
        yield chair


async def read_on(chair):
    while isinstance(getattr(chair.app.screen, "scene", None), Tale):
        await chair.press("enter")
    # A new scene draws itself only once it has been told its size.
    await chair.pilot.pause()
    await chair.settle()
