from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pathvalidate import validate_filename

from tactics.engine.errors import InputError
from tactics.files.drafts.draft_file import scenario_path
from tactics.files.file_names import file_called, file_name, slug, typed_destination, typed_path
from tactics.files.home import saves_folder, scenarios_folder
from tactics.files.saves.catalog import find_save, typed_save
from tactics.files.scenarios.catalog import find_scenario
from tactics.files.text import write_text

NAMES = {
    "week 3/4 boss": "week 3-4 boss",
    "week 3\\4 boss": "week 3-4 boss",
    "Act 2: the bridge": "Act 2 - the bridge",
    'Who is "Red"?': "Who is 'Red'",
    "nul.old": "nul_.old",
    "nul .old": "nul_.old",
    "COM¹": "COM¹_",
    "conout$": "conout$_",
    "...and then.": "and then",
    "~tilde": "~tilde",
    "星 v1.2": "星 v1.2",
    "星" * 200: "星" * 66,
}


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "plans").mkdir()


@pytest.mark.parametrize("typed", NAMES, ids=range(len(NAMES)))
def test_a_name_is_a_file_in_its_folder_and_finds_that_file(typed):
    save, scenario = typed_save(typed), scenario_path(typed)
    assert save == saves_folder() / f"{NAMES[typed]}.tactics"
    assert scenario == scenarios_folder() / f"{NAMES[typed]}.toml"
    assert typed_destination(f"{typed}.md", Path()) == Path(f"{NAMES[typed]}.md")
    for path in (save, scenario):
        write_text(path, "")
    assert (find_save(typed), find_scenario(typed)) == (save, scenario)


@given(st.lists(st.sampled_from([*'<>:"/\\|?*. ~-a星', "con", "LPT1", "aux"]), max_size=6).map("".join))
def test_every_system_accepts_the_file_of_any_name(typed):
    name = file_name(f"{typed}.x", ".toml")
    validate_filename(name, platform="universal")
    assert not name.startswith(".") and file_called(name, [Path(name)])


@pytest.mark.parametrize("typed", ["", " . ", "?", "a\x1b", "./plans"])
def test_what_names_no_file_is_refused(typed):
    with pytest.raises(InputError):
        typed_save(typed)


def test_a_path_is_still_a_path(tmp_path):
    assert typed_save(f'"{tmp_path}/new/a b"') == tmp_path / "new" / "a b.tactics"
    assert typed_save("./act 1.5") == Path("act 1.5.tactics")
    assert typed_save("~/a.tactics") == Path.home() / "a.tactics"
    assert scenario_path("plans/ambush.toml") == Path("plans", "ambush.toml")
    assert typed_destination("plans/post.md", Path()) == Path("plans", "post.md")


@pytest.mark.parametrize("typed", ["my maps/a.json", " 'my maps/a.json' ", '"my maps/a.json"'])
def test_a_path_may_come_in_quotes(typed):
    assert typed_path(typed).parts == ("my maps", "a.json")


def test_a_title_suggests_a_safe_name():
    assert [slug(title) for title in ("Act 2: the Bridge", "Con", "?!")] == ["act-2-the-bridge", "con_", ""]
