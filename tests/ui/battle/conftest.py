import pytest

from tactics.ai.background.thinker import Thinker
from tactics.files.settings import save_setting


@pytest.fixture(autouse=True)
def quick_screen(tactics_home, monkeypatch):
    """No animation, and an easy AI that thinks in this process."""
    save_setting("animation", "off")
    save_setting("ai", "easy")
    monkeypatch.setattr(Thinker, "warm", lambda self: None)
    monkeypatch.setattr("tactics.ui.battle.modes.habit.HABIT_SECONDS", 0)
