"""The page between a campaign's battles, in Chromium."""

from contextlib import closing
from unittest.mock import AsyncMock

from playwright.async_api import expect

from tactics.campaign.records import Mode, Result
from tactics.campaign.story.reading import load_plan
from tactics.campaign.story.story import Story
from tactics.ui.gm.campaign import prospect
from tactics.ui.gm.campaign.screen import CampaignScreen
from tests.campaign.test_shipped_story import FOLDER
from tests.host.visiting import until
from tests.ui.gm.chair import chaired


async def test_a_player_sees_her_card_and_what_is_on_offer_and_can_enlarge_it(chromium, monkeypatch):
    monkeypatch.setattr(prospect, "simulate", AsyncMock())
    story = Story.start(load_plan(FOLDER / "campaign.toml"), 1, Mode.GM)
    with closing(story.battle()) as session:
        story.finish(session, Result.WIN)
    async with chaired(lambda: CampaignScreen(story)) as gm:
        await gm.press("@")
        await until(lambda: "works on this computer" in gm.text)
        await gm.press("c", "escape")
        page = await chromium.new_page(viewport={"width": 1200, "height": 760})
        await page.goto(gm.app.clipboard)
        await expect(page.locator("section article").first).to_contain_text("Cart HookFor Hob.", timeout=60_000)
        await expect(page.locator("section article").last).to_be_in_viewport(ratio=1)
        await expect(page.locator("article.own h4")).to_have_text("Merrit")
        await page.click("#larger")
        await expect(page.locator("#bulletin")).to_have_css("font-size", "17px")
        await gm.press("enter", "3", "enter")
        await expect(page.locator("article.own")).to_contain_text("Red Sealing Wax Whatever she hits", timeout=60_000)
