"""Reading a book's `campaign.toml`. What it leaves out comes from `stock.toml` and from the book's roster."""

from functools import cache
from pathlib import Path
from typing import Any

from tactics.campaign.characters import Roster, place_of, read_character, tables_in
from tactics.campaign.offers import anyone_can_take
from tactics.campaign.party import PartyRules
from tactics.campaign.run import from_roster
from tactics.campaign.run.content import SQUAD, Content
from tactics.campaign.run.content_faults import check_content
from tactics.engine.board.cells import cell_name, parse_zone
from tactics.engine.errors import InputError, located
from tactics.engine.forms.form import folded, overlay
from tactics.engine.forms.scenario import Scenario
from tactics.engine.rulebook.book import AnyBook
from tactics.engine.text.names import pick, title_of
from tactics.files.campaigns.catalog import FILE_NAME
from tactics.files.scenarios.faults import Faults
from tactics.files.scenarios.reader import read_scenario
from tactics.files.text import read_text, read_text_if_any
from tactics.files.toml import parse_toml

_STOCK = Path(__file__).with_name("stock.toml")
_STAND_IN = "(the squad)"
_SET_PIECE_TURNS = 30


@cache
def load_content(book: AnyBook) -> Content:
    path = book.roster_file.with_name(FILE_NAME)
    text = read_text_if_any(path, "campaign")
    with located(path):
        return read_content(book, parse_toml(text), path.parent)


def read_content(book: AnyBook, fields: dict[str, Any], folder: Path) -> Content:
    """Its scenarios and maps are looked for in `folder`. The user's own roster has no part in it."""
    written, stock, faults = folded(fields), parse_toml(read_text(_STOCK, "campaign")), Faults()
    with faults.fatal("house_rules"):
        rules = PartyRules(book, book.house_type.read(written.get("house_rules", {})).plain())
    tables: dict[str, Any] = stock | {"title": f"{book.title} run"} | from_roster.fighters(rules) | written
    for key, what in (("recruits", "recruit"), ("enemies", "enemy"), ("wards", "ward")):
        fighters, tables[key] = tables_in(tables[key]), []
        for number, table in enumerate(fighters, 1):
            with faults.at(place_of(what, table, number)):
                tables[key].append(read_character(table, ("tags", "cost"), book.roster, rules))
    faults.raise_any()
    tables.setdefault("squads", from_roster.squads(tables["recruits"]))
    acts = tables_in(written.get("acts") or from_roster.acts(stock["acts"], tables["enemies"]))
    set_pieces = _SetPieces(rules, {**book.roster, **{each.get("name"): each["sheet"] for each in tables["enemies"]}})
    tables["acts"] = [set_pieces.read_in(act, number, folder, faults) for number, act in enumerate(acts, 1)]
    faults.raise_any()
    content = Content.read(tables | {"rules": book.name, "house_rules": rules.house_rules})
    if "rewards" not in written:
        recruits = [each.as_member() for each in content.recruits]
        content = content.but(rewards=tuple(each for each in content.rewards if anyone_can_take(rules, recruits, each)))
    check_content(content)
    return content


class _SetPieces:
    """Reads bosses' scenarios, which have no squad in them, and whose sheets may be the content's enemies."""

    def __init__(self, rules: PartyRules, sheets: Roster) -> None:
        self._rules, self._sheets = rules, sheets

    def read_in(self, act: Any, number: int, folder: Path, faults: Faults) -> Any:
        if not isinstance(act, dict):
            return act
        act, bosses = folded(act), []
        for place, table in enumerate(tables_in(act.get("bosses", [])), 1):
            with faults.at(f"{place_of('act', act, number)}, {place_of('boss', table, place)}"):
                boss = folded(table) if isinstance(table, dict) else {}
                bosses.append(boss | {"scenario": self._scenario(boss, folder)} if "scenario" in boss else table)
        return act | {"bosses": bosses}

    def _scenario(self, boss: dict[str, Any], folder: Path) -> Scenario:
        if "deploy" not in boss:
            raise InputError('with a scenario it needs "deploy" and "cost"')
        written = boss["scenario"]
        if not isinstance(written, dict):
            path = folder / str(written)
            written, folder = parse_toml(read_text(path, "scenario")), path.parent
        fields: dict[str, Any] = {"turn_limit": _SET_PIECE_TURNS} | folded(written)
        stand_in = {"name": _STAND_IN, "side": SQUAD, "at": cell_name(parse_zone(str(boss["deploy"]))[0])}
        fields |= {
            "rules": self._rules.book.name,
            "house_rules": overlay(self._rules.house_rules, fields.get("house_rules", {})),
            "units": [stand_in, *map(self._unit, tables_in(fields.get("units", [])))],
        }
        scenario = read_scenario(fields, folder)
        return scenario.model_copy(update={"units": scenario.units[1:]})

    def _unit(self, table: Any) -> Any:
        if not isinstance(table, dict) or "sheet" not in (fields := folded(table)):
            return table
        # An enemy comes before a roster sheet that is spelled alike.
        base = pick("sheet", str(fields.pop("sheet")), reversed(list(self._sheets)))
        return overlay({"name": title_of(base), **self._sheets[base]}, fields)
