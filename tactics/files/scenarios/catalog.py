"""The scenarios that can be named without a path: the user's own and the shipped ones."""

from pathlib import Path
from typing import NamedTuple

from tactics import shipped
from tactics.engine.errors import InputError
from tactics.engine.forms.form import folded
from tactics.engine.text.control_characters import legible
from tactics.engine.text.names import fold
from tactics.files.file_names import find_file
from tactics.files.home import scenarios_folder
from tactics.files.text import read_text
from tactics.files.toml import parse_toml

SUGGESTED = "skyline-duel"


class Listing(NamedTuple):
    name: str
    title: str
    rules: str
    mission: int | None
    path: Path


def scenario_paths() -> dict[str, Path]:
    """By name. A user's scenario takes the place of a shipped one of its name."""
    paths = [path for folder in (shipped.MAPS, scenarios_folder()) for path in sorted(folder.rglob("*"))]
    by_folded_name = {fold(path.stem): path for path in paths if path.suffix.lower() == ".toml"}
    return {path.stem: path for path in by_folded_name.values()}


def find_scenario(name: str) -> Path:
    """The file at this path, or the scenario of this name."""
    return find_file("scenario", name, list(scenario_paths().values()))


def list_scenarios() -> list[Listing]:
    """By book, and in mission order. A file that cannot be read is listed too, so that opening it says why."""
    listings = [_listing(name, path) for name, path in scenario_paths().items()]
    return sorted(listings, key=lambda each: (each.rules, each.mission is None, each.mission or 0, each.name))


def list_missions() -> list[Listing]:
    return [each for each in list_scenarios() if each.mission is not None]


def _listing(name: str, path: Path) -> Listing:
    try:
        fields = folded(parse_toml(read_text(path, "scenario")))
    except InputError:
        fields = {}
    title, rules, mission = str(fields.get("title", name)), fold(str(fields.get("rules", ""))), fields.get("mission")
    return Listing(name, legible(title), legible(rules), mission if isinstance(mission, int) else None, path)
