from pathlib import Path

import pytest

from tactics.engine.rulebook.registry import book_names


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    metafunc.parametrize("book", book_names())


@pytest.fixture(autouse=True)
def empty_home(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """Keep the user's own saves and rosters out of it."""
    monkeypatch.setenv("TACTICS_HOME", str(tmp_path / "home"))
