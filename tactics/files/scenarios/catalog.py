"""The scenarios that can be named without a path: the user's own and the shipped ones."""

from pathlib import Path
from typing import NamedTuple

from tactics import shipped
from tactics.engine.errors import InputError
from tactics.engine.forms.form import folded
from tactics.engine.text.control_characters import legible
from tactics.engine.text.names import fold, unknown
from tactics.files.file_names import is_called
from tactics.files.home import scenarios_folder
from tactics.files.text import exists, read_text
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
    path, known = Path(name), scenario_paths()
    if exists(path) and not path.is_dir():
        return path
    exact = [each for each in known.values() if fold(name) in (fold(each.stem), fold(each.name))]
    if found := exact or [each for each in known.values() if is_called(each, name)]:
        return found[0]
    if path.suffix or len(path.parts) != 1 or exists(path):
        return path
    raise InputError(unknown("scenario", name, known))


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
