import pytest

from tactics.ui.app import TacticsApp
from tactics.ui.menu.main import MainMenu
from tactics.ui.widgets.finder import Finder
from tests.ui.screens import strips, text


def in_reverse(app):
    return "".join(each.text for strip in strips(app) for each in strip if each.style and each.style.reverse)


async def test_with_no_color_the_highlighted_entry_is_drawn_in_reverse(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    app = TacticsApp(MainMenu)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("end")
        assert "Quit" in in_reverse(app) and "New battle" not in in_reverse(app)
        await app.push_screen(Finder("Fruit", ["apple", "pear"]))
        await pilot.press("down")
        assert "pear" in in_reverse(app) and "apple" not in in_reverse(app)


@pytest.mark.parametrize(("entries", "words"), [(["apple"], "Nothing matches."), ([], "There are none.")])
async def test_a_finder_with_nothing_to_pick_says_so(entries, words):
    app = TacticsApp(MainMenu)
    async with app.run_test(size=(80, 24)) as pilot:
        await app.push_screen(finder := Finder("Fruit", entries))
        await pilot.press("z", "down", "up", "pagedown", "pageup", "enter")
        assert words in text(app) and app.screen is finder
