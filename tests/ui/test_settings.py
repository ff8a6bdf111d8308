import pytest
from textual.screen import Screen

from tactics.engine.errors import InputError
from tactics.files.settings import Settings, load_settings, save_setting, settings_path
from tactics.files.text import write_text
from tactics.ui.app import TacticsApp
from tactics.ui.menu.settings import SettingsDialog
from tests.ui.screens import text


def test_settings_are_read_in_any_spelling_and_saved_with_their_comments():
    write_text(settings_path(), '\ufeff# mine\r\nTheme = "No Color"\r\n')
    assert load_settings() == Settings(theme="no-color")
    save_setting("theme", "light")
    save_setting("orders", {"a[/]": "never"})
    save_setting("ascii", True)
    assert load_settings() == Settings(theme="light", ascii=True, orders={"a[/]": "never"})
    assert settings_path().read_bytes().decode().startswith("\ufeff# mine\r\nTheme = ")
    save_setting("orders", {})
    assert load_settings() == Settings(theme="light", ascii=True)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ('theme = "lite"', 'did you mean "light"'),
        ("ascii = 3", "true or false"),
        ("them = 1", "theme"),
        ("=", "line 1"),
    ],
)
def test_a_faulty_file_is_named_with_the_cause_and_never_overwritten(written, cause):
    write_text(settings_path(), written)
    with pytest.raises(InputError, match=f"settings.toml.*{cause}"):
        save_setting("ai", "easy")
    assert settings_path().read_text() == written


async def test_a_change_in_the_dialog_shows_at_once_and_is_kept():
    app = TacticsApp(Screen)
    async with app.run_test() as pilot:
        await app.push_screen(SettingsDialog())
        await pilot.press("down", "right", "down", "enter")
        assert app.theme == "light"
        assert text(app).isascii()
    assert load_settings() == Settings(theme="light", ascii=True)
