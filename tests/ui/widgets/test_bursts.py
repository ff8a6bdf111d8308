"""Keys that arrive together do what they would do one by one."""

import random

import pytest

from tactics.ui.menu.main import MainMenu
from tactics.ui.widgets.dialogs import Pick
from tests.ui.gm.chair import chaired
from tests.ui.gm.conftest import quick_screen  # noqa: F401


def screens(gm):
    return [type(screen).__name__ for screen in gm.app.screen_stack[1:]]


async def test_two_enters_in_the_palette_run_one_command_and_the_second_goes_to_what_it_opened():
    async with chaired("toy") as gm:
        await gm.burst("ctrl+p", *"resize the", "enter", "enter")
        assert screens(gm) == ["Editor"]
        await gm.burst("ctrl+p", "ctrl+p", *"resize the", "enter", *"7x5", "enter")
        assert (screens(gm), gm.draft.grid.width) == (["Editor"], 7)


async def test_a_burst_neither_opens_a_dialog_twice_nor_closes_the_screen_beneath():
    async with chaired("toy") as gm:
        await gm.burst("M", "M", "M")
        assert screens(gm) == ["Editor", "Pick"]
        await gm.burst("escape", "escape", "ctrl+p", "escape", "escape")
        assert screens(gm) == ["Editor"]
        await gm.app.push_screen(MainMenu())
        await gm.burst("end", "up", "enter", "escape", "enter")
        assert screens(gm) == ["Editor", "MainMenu", "SettingsDialog"]


async def test_a_dialog_is_answered_once():
    async with chaired("toy") as gm:
        dialog, answers = Pick("Which?", ["a", "b"]), []
        await gm.app.push_screen(dialog, answers.append)
        dialog.dismiss(0)
        dialog.dismiss(1)
        await gm.settle()
        assert (answers, screens(gm)) == ([0], ["Editor"])


@pytest.mark.parametrize("seed", range(2))
async def test_random_keys_end_the_same_in_a_burst_as_one_by_one(seed):
    pool = ["enter", "enter", "escape", "down", "space", "tab", "ctrl+p", *"aeRSlx3u"]
    keys, ends = random.Random(seed).choices(pool, k=30), []
    for at_once in (False, True):
        async with chaired("toy", size=(80, 24)) as gm:
            await (gm.burst if at_once else gm.press)(*keys)
            ends.append((screens(gm), gm.draft.document.text, gm.editor.work.cursor))
    assert ends[0] == ends[1]
