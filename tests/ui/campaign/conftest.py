import pytest

from tests.ui.battle.conftest import quick_screen  # noqa: F401


@pytest.fixture(autouse=True)
def no_wait_for_repeats(monkeypatch):
    monkeypatch.setattr("tactics.ui.campaign.scene.REPEAT_SECONDS", 0)
