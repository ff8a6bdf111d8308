"""From the lobby to a campaign: one in progress, a campaign file, or a new file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import Field, create_model
from textual.content import Content
from textual.dom import DOMNode

from tactics import shipped
from tactics.campaign.opening import open_as_gm
from tactics.campaign.records import Mode
from tactics.campaign.story.reading import load_plan
from tactics.campaign.story.starter import scenarios_of, usual_party, write_starter
from tactics.campaign.story.story import Story
from tactics.engine.errors import InputError
from tactics.engine.forms.form import Form, Many, Name
from tactics.engine.rulebook.book import AnyBook
from tactics.engine.rulebook.registry import usable_books
from tactics.engine.text.names import title_of
from tactics.files.campaigns.catalog import FILE_NAME, CampaignListing, campaign_files, list_campaigns
from tactics.files.file_names import typed_path
from tactics.files.rosters import full_roster
from tactics.ui.gm.campaign.screen import CampaignScreen
from tactics.ui.gm.form.dialog import FormDialog
from tactics.ui.gm.form.shapes import one_of
from tactics.ui.gm.form.state import FormState
from tactics.ui.gm.form.suggestions import Suggestions
from tactics.ui.gm.form.wording import printable
from tactics.ui.gm.paths import AskPath
from tactics.ui.styled_app import StyledApp
from tactics.ui.widgets.dialogs import ask, choose
from tactics.ui.widgets.finder import Find, find
from tactics.ui.widgets.pages import one_page


def pick_campaign(app: StyledApp, seed: int | None) -> None:
    saves = [each for each in list_campaigns() if not each.summary or each.summary.mode == Mode.GM]
    entries: list[tuple[Find, Callable[[], object]]] = [
        (_entry(each), partial(app.open, partial(resumed, each.path))) for each in saves
    ]
    for name, path in campaign_files().items():
        whose = "ships with Tactics" if path.is_relative_to(shipped.CAMPAIGNS) else "your file"
        entries.append((Find(printable(title_of(name)), f"start · {whose}"), partial(start, app, path, seed)))
    elsewhere = AskPath("A campaign file", "Its path, or its folder's:", typed_path)
    by_path = partial(ask, app, elsewhere, partial(start, app, seed=seed))
    entries.append((Find("A file elsewhere", "start · by its path"), by_path))
    find(app, "Campaigns", [entry for entry, _ in entries], lambda at: entries[at][1]())


def _entry(save: CampaignListing) -> Find:
    if (summary := save.summary) is None:
        return Find(printable(save.path.stem), "cannot be read")
    return Find(summary.title, f"{'go on' if summary.won is None else 'over'} · {summary.progress} · {save.date:%d %b}")


def resumed(path: Path) -> CampaignScreen:
    return CampaignScreen(open_as_gm(path))


def start(app: StyledApp, path: Path, seed: int | None, said: str = "") -> None:
    """A file's faults are listed in place of play."""
    file = path / FILE_NAME if path.is_dir() else path
    try:
        screen = CampaignScreen(Story.start(load_plan(file), seed, Mode.GM))
    except InputError as error:
        faults = (printable(line.removeprefix(f"{file}: ")) for line in str(error).splitlines())
        lines = [Content.styled(printable(str(file)), "$muted"), *(Content(f"✕ {each}") for each in faults)]
        app.push_screen(one_page("It cannot be played yet", lines))
    else:
        screen.desk.status = Content.styled(printable(said), "$good")
        app.push_screen(screen)


def new_campaign(app: StyledApp, seed: int | None) -> None:
    def fill_in(book: AnyBook) -> None:
        with app.reporting_errors():
            _fill_in(app, book, lambda file: start(app, file, seed, f"R reloads your file, {file}"))

    choose(app, "A new campaign in", "", {book.title: partial(fill_in, book) for book in usable_books().values()})


def _fill_in(parent: DOMNode, book: AnyBook, then: Callable[[Path], object]) -> None:
    scenarios, written = scenarios_of(book), list[Path]()
    about_encounters = "Your scenarios, in order. Each is copied, with the party in it. With none, you get two to edit."
    fields: dict[str, Any] = {
        "title": (Name, Field("My Campaign", description="It also names the campaign's folder.")),
        "party": (_many_of(list(full_roster(book))), Field(min_length=1, description="Sheets from the roster.")),
        "encounters": (_many_of(list(scenarios)) if scenarios else Many[Name], Field((), description=about_encounters)),
    }

    def write(form: Form) -> None:
        chosen = dict(form)
        written.append(write_starter(book, chosen["title"], chosen["party"], chosen["encounters"]))

    first = {"party": usual_party(book), "encounters": [name for name, is_hers in scenarios.items() if is_hers]}
    state = FormState(create_model("Campaign", __base__=Form, **fields), first)
    dialog = FormDialog(f"A new campaign in {book.title}", state, Suggestions(), write, done="Create")
    ask(parent, dialog, lambda _: then(written[-1]))


def _many_of(words: list[str]) -> Any:
    many: Any = Many
    return many[one_of(words)]
