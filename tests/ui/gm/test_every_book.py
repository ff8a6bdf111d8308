import pytest

from tactics.engine.commands.actions import Command
from tactics.engine.rulebook.registry import book_names
from tactics.files.home import scenarios_folder
from tactics.files.saves.reading import read_save
from tactics.files.saves.verify import first_mismatch
from tests.ui.gm.chair import chaired

BOOKS = [name for name in book_names() if name != "toy"]


@pytest.mark.parametrize("book", BOOKS)
async def test_an_encounter_is_built_saved_reopened_and_run_by_keys_alone(book):
    async with chaired(size=(80, 24)) as gm:
        await gm.press(*["down"] * book_names().index(book), "enter")
        await gm.press("K", "2", "r", "space", "l", "j", "space")
        await gm.press("J", "a", "enter", "L", "l", "a", "down", "enter", "e")
        await gm.enter("Foe")
        await gm.press("ctrl+s", "ctrl+s", "enter", "q")
        assert "A new encounter in" in gm.text
        await gm.press("home", *["down"] * len(book_names()), "enter", "enter")
        assert gm.editor.work.file.path == scenarios_folder() / "new-encounter.toml"
        assert gm.draft.grid.rows[5][6:8] == gm.draft.grid.rows[6][6:8] == "22"
        assert (gm.draft.book.name, gm.draft.sides, gm.draft.pieces[1].name) == (book, ["heroes", "rivals"], "Foe")

        await gm.press("p", *["up"] * 4, "right", "ctrl+s", "n", "n", "n")
        assert sum(isinstance(step.cause, Command) for step in gm.battle.steps) == 3
        await gm.press("X")
        if "Which unit?" in gm.text:
            await gm.press("enter")
        assert "V I C T O R Y" in gm.text
        saved = read_save(gm.journal.path)
        assert saved.battle().game.outcome is not None
        assert first_mismatch(saved) is None


@pytest.mark.parametrize("book", ["magitech", "nanoha", "overcharge"])
async def test_initiative_can_be_rolled_at_the_table_and_resumed_half_way(book):
    async with chaired(book, size=(80, 24)) as gm:
        await gm.press("a", "enter", "L", "L", "a", "enter", "p", "up", "y", "ctrl+s")
        assert "who goes first" in gm.text
        await gm.enter("3")
        path = gm.journal.path
    async with chaired(str(path), size=(80, 24)) as gm:
        while not gm.battle.steps:
            await gm.enter("2")
        faces = [roll.face for roll in gm.battle.steps[0].rolls]
        assert faces == [3] + [2] * (len(faces) - 1)
        assert len(faces) > 1


async def test_the_akashic_worked_example_can_be_entered_with_table_dice():
    async with chaired("akashic", size=(80, 24)) as gm:
        await gm.press("a")
        await gm.enter("blank")
        await gm.press("e")
        for field, text in (("base damage", "100"), ("magic modifier", "10"), ("status", "tired")):
            await gm.fill(field, text)
        await gm.press("ctrl+s", "l", "a", "tab")
        await gm.enter("blank")
        await gm.press("e")
        for field, text in (("health", "100"), ("base resilience", "50"), ("status", "poor")):
            await gm.fill(field, text)
        await gm.press("ctrl+s", "p", "up", "y", "up", "up", "left", "ctrl+s", "enter", "enter")
        await gm.enter("11")
        assert 'a d10 cannot show "11"' in gm.text
        await gm.press("backspace", "backspace")
        await gm.enter("5")
        assert "= 95 Total Damage" in "".join(gm.log)
        assert "= 40 Total Reduction" in "".join(gm.log)
        assert gm.health("Unit 2") == 45


async def test_a_pool_is_typed_at_once_and_impossible_faces_change_nothing():
    async with chaired("overcharge", size=(80, 24)) as gm:
        await gm.press("a", "enter", "L", "L", "a", "enter", "p", "up", "y", "ctrl+s")
        assert "2 dice" in gm.text
        for typed, why in (("3 7", 'cannot show "7"'), ("3 4 5", "only 2 are rolled")):
            await gm.enter(typed)
            assert why in gm.text
            assert gm.battle.pending.answers == ()
            await gm.press("ctrl+u")
        await gm.enter("3, 4")
        await gm.press("enter")
        assert [roll.face for roll in gm.battle.steps[0].rolls][:2] == [3, 4]


async def test_a_books_ruling_is_a_form_with_free_text():
    async with chaired("akashic", size=(80, 24)) as gm:
        await gm.press("a", "enter", "L", "L", "a", "enter", "p", "enter", "R")
        await gm.enter("named")
        await gm.enter("[b]rain")
        await gm.fill("percent", "-15")
        await gm.press("ctrl+s")
        assert any("[b]rain −15% Base Damage" in line for line in gm.log)
