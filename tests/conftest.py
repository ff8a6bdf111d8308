import pytest
from hypothesis import settings
from textual.css.stylesheet import Stylesheet

from tactics.engine.rulebook.registry import add_book
from tactics.engine.state.garbage_collection import collecting_seldom, collector_paused

add_book("toy", "tests.toy.book:TOY")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    with collector_paused():
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtestloop():
    """As the program runs its screens. Otherwise the collector walks thousands of collected tests again and again."""
    with collecting_seldom():
        return (yield)


@pytest.fixture(autouse=True, scope="session")
def styles_parsed_once():
    """Textual parses its style sheets anew for each app, and the tests start hundreds."""
    parse, parsed = Stylesheet._parse_rules, {}

    def remembered(sheet, css, **options):
        key = css, *options.items(), *sheet._variables.items()
        if key not in parsed:
            parsed[key] = parse(sheet, css, **options)
        return parsed[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Stylesheet, "_parse_rules", remembered)
        yield


@pytest.fixture(autouse=True)
def tactics_home(tmp_path, monkeypatch):
    """Keep every test out of the user's own saves and settings."""
    monkeypatch.setenv("TACTICS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def terminal(monkeypatch):
    """The same colors, whichever terminal runs the tests."""
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("COLORTERM", raising=False)
