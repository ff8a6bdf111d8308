"""A campaign file to start from, made of a GM's own characters and scenarios. It runs as it is."""

import itertools
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import tomlkit

from tactics.campaign.story.reading import load_plan
from tactics.engine.board.cells import point_name
from tactics.engine.errors import InputError, located
from tactics.engine.forms.scenario import Goal
from tactics.engine.rulebook.book import AnyBook
from tactics.engine.text.names import fold, pick, title_of
from tactics.files.campaigns.catalog import FILE_NAME, campaign_files
from tactics.files.drafts.document import Document
from tactics.files.drafts.draft import Draft
from tactics.files.drafts.draft_file import DraftFile
from tactics.files.drafts.fields import entry
from tactics.files.drafts.references import with_unit
from tactics.files.drafts.units import room_near
from tactics.files.file_names import slug
from tactics.files.home import campaigns_folder, scenarios_folder
from tactics.files.rosters import full_roster, personal_roster
from tactics.files.scenarios.catalog import find_scenario, list_scenarios
from tactics.files.scenarios.starter import starter_scenario
from tactics.files.text import exists, write_text

_USUAL_PARTY, _LARGEST_USUAL_PARTY = 3, 6
_STARTERS = ("The Ruin", "The Ruin by Night")
_PLACING = ("side", "at", "altitude", "status", "hidden", "reserve", "control", "notes")

_TOP = """\
# After a change, R on the campaign's screen reads this again. tactics campaign FILE --check names every fault.
title = {title}
rules = "{rules}"
# The percent of full health that comes back after each battle.
breather = 0
start = {{ text = "Your story opens here.", next = "{first}" }}

# A scenario takes a member by having a unit of her name, and gets her as she then stands.
{party}
# An item may change a sheet, with abilities, set, add or append. This one is only words.
[[items]]
name = "Old Map"
about = "It shows a road that nobody remembers."
"""
_ENCOUNTER = """
[[encounters]]
name = "{name}"
scenario = "{name}.toml"
text = "What you read out before this fight."
notes = "What only you should know."
{outcomes}"""
_ON = """\
# With no loss, a defeat means another try, with the party as it was.

[encounters.win]
text = "What you read out after a win."
levels = 1
{items}choices = [
  {{ label = "Make camp", rest = true, next = "{next}" }},
  {{ label = "Press on", pay = 20, next = "{next}" }},
]
"""
_LAST = """\
win = "the-end"
loss = "undone"

[[endings]]
name = "the-end"
title = "The End"
text = "How it ends well."
won = true

[[endings]]
name = "undone"
title = "Undone"
text = "How it ends badly."
won = false
"""

Party = dict[str, dict[str, Any]]
"""By name, what a table says of each one's sheet."""


def usual_party(book: AnyBook) -> list[str]:
    """Her own roster's sheets, or else a few of the book's."""
    return list(personal_roster(book))[:_LARGEST_USUAL_PARTY] or list(book.roster)[:_USUAL_PARTY]


def scenarios_of(book: AnyBook) -> dict[str, bool]:
    """By name, whether each is her own. Those come first."""
    listed = (each for each in list_scenarios() if each.rules == fold(book.name))
    found = {each.name: each.path.is_relative_to(scenarios_folder()) for each in listed}
    return dict(sorted(found.items(), key=lambda each: not each[1]))


def fresh_folder(title: str) -> Path:
    """For a campaign of hers. No other campaign has its name."""
    stem, taken = slug(title) or "campaign", set(map(fold, campaign_files()))
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(path for name in names if fold(name) not in taken and not exists(path := campaigns_folder() / name))


def write_starter(book: AnyBook, title: str, sheets: Sequence[str], scenarios: Sequence[str]) -> Path:
    """In a new folder, with a copy of each scenario. After an InputError, nothing is left of it."""
    roster, personal, folder = full_roster(book), personal_roster(book), fresh_folder(title)
    # One of her own sheets is written out, so that the campaign runs on any machine.
    party = {title_of(name): personal.get(name, {"sheet": name}) for name in (pick("sheet", x, roster) for x in sheets)}
    texts = {}
    for number, file in enumerate(_drafts(book, scenarios), 1):
        with located(file.draft.title):
            if file.draft.book is not book:
                raise InputError(f"it is for {file.draft.book.name}, and the campaign for {book.name}")
            file.draft = _with_party(file.draft, party)
        texts[f"{number}-{slug(file.draft.title) or 'encounter'}"] = file.text_for(folder)
    try:
        for name, text in texts.items():
            write_text(folder / f"{name}.toml", text)
        write_text(folder / FILE_NAME, _campaign_text(book, title, party, list(texts)))
        load_plan(folder / FILE_NAME)
    except InputError:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return folder / FILE_NAME


def _drafts(book: AnyBook, scenarios: Sequence[str]) -> list[DraftFile]:
    own = [DraftFile.open(find_scenario(name)) for name in scenarios]
    return own or [
        DraftFile(Draft(Document(starter_scenario(book))).changed(title=title, fog=bool(number)))
        for number, title in enumerate(_STARTERS)
    ]


def _with_party(draft: Draft, party: Party) -> Draft:
    """Members take the places of the players' units, but for one that is to be protected. Others stand beside them."""
    scenario, members = draft.scenario(), set(map(fold, party))
    side = scenario.audience or scenario.sides[0]
    if rival := next((each for each in scenario.units if each.side != side and fold(each.name) in members), None):
        raise InputError(f"{rival.name} is in the party, and also the name of a unit of {rival.side}")
    kept = members | {fold(each.unit or "") for each in scenario.objectives if each.type is Goal.PROTECT}
    single = {each.name for each in scenario.units if not each.group}
    ours = [each for each in draft.pieces if each.side == side]
    spare = [each for each in ours if each.name in single and fold(each.name) not in kept and not each.reserve]
    for name in (name for name in party if fold(name) not in {fold(each.name) for each in ours}):
        piece = spare.pop(0) if spare else None
        written = draft.tables("units")[piece.entry] if piece else {}
        table = {"name": name} | {key: entry(written, key) for key in _PLACING if entry(written, key) is not None}
        if piece and not (placed := with_unit(draft, piece.entry, table | party[name])).faults:
            draft = placed
            continue
        # She cannot stand where it flew, or there is nobody left to replace.
        taken = {each.point.cell for each in draft.pieces if each != piece}
        at = point_name(room_near(draft.grid, (piece or ours[0]).point.cell, taken))
        table = {"name": name, "side": side, "at": at} | party[name]
        draft = with_unit(draft, piece.entry, table) if piece else draft.changed(units=[*draft.tables("units"), table])
    return draft


def _campaign_text(book: AnyBook, title: str, party: Party, names: list[str]) -> str:
    members = Document("").with_fields({"party": [{"name": name} | sheet for name, sheet in party.items()]}).text
    text = _TOP.format(title=tomlkit.item(title).as_string(), rules=book.name, first=names[0], party=members)
    for name, following in itertools.zip_longest(names, names[1:]):
        items = 'items = "Old Map"\n' * (name == names[0])
        text += _ENCOUNTER.format(name=name, outcomes=_ON.format(next=following, items=items) if following else _LAST)
    return text
