"""A fault in a file that a scenario pulls in is reported in that file."""

import pytest

from tactics.engine.errors import InputError
from tactics.files.home import rosters_folder
from tactics.files.scenarios.reader import load_scenario
from tactics.files.text import write_text

SCENARIO = """
rules = "toy"
map = "yard"
units = [{ sheet = "veteran", side = "a" }, { sheet = "soldier", side = "b" }]
"""


@pytest.fixture
def files(tmp_path):
    paths = {"scenario": tmp_path / "duel.toml", "map": tmp_path / "yard.map", "roster": rosters_folder() / "toy.toml"}
    for path, text in zip(paths.values(), (SCENARIO, "....", "[Veteran]\nhealth = 9"), strict=True):
        write_text(path, text)
    return paths


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("roster", "[Veteran", "not valid TOML"),
        ("roster", "health = 9", '"health" should be a table'),
        ("roster", "[Veteran]\nhealth = 'lots'", "[Veteran]: health: should be a whole number"),
        ("roster", "[Veteran]\nhelth = 9", '[Veteran]: unknown key "helth"'),
        ("map", "..?.", "unknown terrain '?' at C1"),
        ("scenario", SCENARIO.replace('"a"', '"a", health = "lots"'), "unit #1: health: should be a whole number"),
        ("scenario", SCENARIO.replace("yard", "moat"), 'map: unknown map "moat"'),
    ],
)
def test_the_message_starts_with_the_file_to_mend(files, file, text, cause):
    files[file].write_text(text)
    with pytest.raises(InputError) as refusal:
        load_scenario(files["scenario"])
    assert str(refusal.value).startswith(f"{files[file]}: {cause}")
