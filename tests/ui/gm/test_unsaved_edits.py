"""Leaving `chaired` ends the program without a question, as a closed terminal does."""

from tactics.files.drafts.recovery import abandoned
from tests.ui.gm.chair import chaired


async def test_a_new_encounters_map_and_open_form_are_offered_until_they_are_thrown_away():
    async with chaired("toy") as gm:
        await gm.press("space", "S")
        await gm.enter("Cellar")
    async with chaired("toy") as gm:
        assert "edits to “Cellar”" in gm.text
        await gm.press("escape", "q")
    async with chaired("toy") as gm:
        await gm.press("enter")
        assert (gm.draft.title, gm.draft.rows[10][6], "unsaved" in gm.text) == ("Cellar", "T", True)
        await gm.press("q", "down", "enter")
    assert abandoned() == []


async def test_the_gms_first_screen_lists_them_until_they_are_saved():
    async with chaired("toy") as gm:
        await gm.press("space")
    async with chaired() as gm:
        assert "Unsaved edits" in gm.text
        await gm.press("enter", "enter")
        assert gm.draft.rows[10][6] == "T"
        await gm.press("ctrl+s", "enter", "q")
        assert "Unsaved edits" not in gm.text


async def test_a_form_whose_changes_are_thrown_away_leaves_nothing_to_offer():
    async with chaired("toy") as gm:
        await gm.press("S")
        await gm.enter("Cellar")
        await gm.press("escape", "down", "enter")
    assert abandoned() == []
