"""The user's own roster, on screen."""

from textual.dom import DOMNode

from tactics.engine.errors import InputError
from tactics.engine.forms.form import Form
from tactics.engine.rulebook.book import AnyBook
from tactics.engine.text.names import fold
from tactics.files.rosters import drop_sheet, full_roster, keep_sheets, personal_roster
from tactics.ui.gm.form.suggestions import Suggestions
from tactics.ui.gm.form.wording import printable
from tactics.ui.gm.sheets import read_name, sheet_dialog
from tactics.ui.widgets.dialogs import Ask, ask, choose
from tactics.ui.widgets.finder import Find, find


def keep_in_roster(parent: DOMNode, book: AnyBook, sheets: dict[str, Form]) -> None:
    """Asks before it replaces any of the user's sheets."""

    def keep(chosen: dict[str, Form]) -> None:
        try:
            # A post and a ward belong to one encounter.
            keep_sheets(book, {name: each.changed({"post": None, "protects": None}) for name, each in chosen.items()})
        except InputError as error:
            parent.app.notify(str(error), severity="error", timeout=15)
        else:
            parent.app.notify(f"Kept in your roster: {', '.join(chosen)}.")

    taken = set(map(fold, full_roster(book)))
    clashes = [name for name in sheets if fold(name) in taken]
    if not clashes:
        keep(sheets)
        return
    numbered: dict[str, Form] = {}
    for name, sheet in sheets.items():
        in_use = taken | set(map(fold, [*sheets, *numbered]))
        numbered[_numbered(name, in_use) if name in clashes else name] = sheet
    choices = {f"Keep as {', '.join(numbered)}": lambda: keep(numbered)}
    # One of the user's with a book's name would change every mission that uses it.
    if set(map(fold, clashes)) <= set(map(fold, personal_roster(book))):
        choices["Replace"] = lambda: keep(sheets)
    choose(parent, "Roster", f"The roster already has {', '.join(clashes)}.", choices)


def _numbered(name: str, taken: set[str]) -> str:
    return next(each for number in range(2, len(taken) + 3) if fold(each := f"{name} {number}") not in taken)


def browse_roster(parent: DOMNode, book: AnyBook, house: Form) -> None:
    """Edit, delete or begin a sheet of the user's own."""
    personal = personal_roster(book)

    def edit(name: str) -> None:
        fields = personal.get(name, {})
        parent.app.push_screen(
            sheet_dialog(
                printable(name), fields, Suggestions(book), house, lambda sheet: keep_sheets(book, {name: sheet})
            )
        )

    def unused(typed: str) -> str:
        if fold(name := read_name(typed)) in map(fold, full_roster(book)):
            raise InputError(f'the roster already has "{name}"')
        return name

    def drop(name: str) -> None:
        try:
            drop_sheet(book, name)
        except InputError as error:
            parent.app.notify(str(error), severity="error", timeout=15)

    def picked(place: int) -> None:
        if place == len(personal):
            ask(parent, Ask("New sheet", "Its name:", unused), edit)
            return
        name = list(personal)[place]
        choose(parent, printable(name), "", {"Edit": lambda: edit(name), "Delete for good": lambda: drop(name)})

    entries = [Find(printable(name), printable(str(sheet.get("about", "")))) for name, sheet in personal.items()]
    find(parent, f"Your {book.title} roster", [*entries, Find("New sheet")], picked)
