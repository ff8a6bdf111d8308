from tests.ui.battle.conftest import quick_screen

__all__ = ["quick_screen"]
