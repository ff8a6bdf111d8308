"""Filling in a form by keys and clicks."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from decimal import Decimal
from typing import Any, ClassVar

from textual import events
from textual.content import Content
from textual.widgets.input import Selection

from tactics.engine.errors import InputError
from tactics.engine.forms.form import Form
from tactics.engine.text.names import fold
from tactics.files.toml import parse_toml
from tactics.ui.gm.form.shapes import ANYTHING, Kind, Shape, fields_of, tag_of
from tactics.ui.gm.form.state import FormState, Path, Row
from tactics.ui.gm.form.suggestions import Suggestions
from tactics.ui.gm.form.view import FormView
from tactics.ui.gm.form.wording import in_words, label_of
from tactics.ui.widgets.dialogs import ask, choose
from tactics.ui.widgets.finder import Find, Finder, find

_BETWEEN_VALUES = {
    "left": "turn(-1)",
    "right": "turn(1)",
    "home": "go(-9999)",
    "end": "go(9999)",
    "delete": "clear",
    "backspace": "clear",
    "space": "open",
    "slash": "find",
}


class FormDialog(FormView):
    """Closes with the form, once `accept` has taken it. While that raises InputError, it stays open and says why."""

    KEYS: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(("up", "shift+tab"), "go(-1)"),
        **dict.fromkeys(("down", "tab"), "go(1)"),
        "pageup": "go(-10)",
        "pagedown": "go(10)",
        "enter": "open",
        "ctrl+f": "find",
        "ctrl+s": "finish",
        "escape": "close",
    }

    def __init__(
        self,
        heading: str,
        state: FormState,
        context: Suggestions,
        accept: Callable[[Form], object],
        *,
        about: Callable[[Form], Iterable[Content]] | None = None,
        done: str = "Done",
    ) -> None:
        super().__init__(heading, state, about, done)
        self.context, self._accept = context, accept

    def start_with(self, item: dict[str, Any]) -> None:
        """Before it is shown: add a record to the form's first list, and open it."""
        row = next(row for row in self.rows if row.shape.kind is Kind.LIST)
        path = (*row.path, len(row.value))
        self.state.put(path, item)
        self.state.opened.add(path)
        self.rows = self.state.rows()
        inner = [place for place, each in enumerate(self.rows) if each.path[: len(path)] == path]
        self.place = next((place for place in inner if self.rows[place].value == []), inner[0])

    # Typing a value

    async def other_key(self, event: events.Key) -> None:
        if event.key in _BETWEEN_VALUES:
            await self.run_action(_BETWEEN_VALUES[event.key])
        elif event.is_printable and event.character and (row := self.row):
            if row.shape.kind is Kind.SWITCH:
                self._set(row, {"y": True, "n": False}.get(event.character.lower(), row.value))
            else:
                self._edit(row, event.character)

    def _edit(self, row: Row, typed: str = "") -> None:
        if row.shape.kind in (Kind.LIST, Kind.TABLE) and row.holds_rows:
            self._add(row, typed)
        elif row.shape.kind is Kind.RECORD and (row.value is None or row.holds_rows):
            self._unfold(row)
        elif names := self.context.names_for(row):
            finder = Finder(label_of(row.key), names, free=not row.shape.choices, typed=typed)
            ask(self, finder, lambda picked: self._set(row, _word(names, picked), then=1))
        else:
            self.input.display, self.input.value = True, typed or in_words(row.value)
            self.input.selection = Selection(len(typed), len(self.input.value))

    def _leave_input(self, *, keep: bool = True) -> bool:
        """False if what was typed is refused, and is still there to be mended."""
        if self.input.display and keep and (row := self.row):
            text = self.input.value.strip()
            if not text:
                self.state.clear(row)
                self.reread()
            elif text != in_words(row.value) and not self._set(row, _typed_value(row.shape, text)):
                return False
        self.input.display = False
        return True

    def _set(self, row: Row, value: Any, then: int = 0) -> bool:
        try:
            self.state.put(row.path, row.shape.read(value))
        except InputError as error:
            self.error = f"{label_of(row.key)}: {error}"
            self.redraw()
            return False
        self.reread(row.path)
        super().action_go(then)
        return True

    # Rows

    def action_go(self, by: int) -> None:
        if not by or self._leave_input():
            super().action_go(by)

    def action_press(self, place: int) -> None:
        again = place == self.place
        self.action_go(place - self.place)
        if place == self.place and (again or self.row is None or self.row.holds_rows):
            self.action_open()

    def action_open(self) -> None:
        if self.input.display:
            self.action_go(1)
        elif (row := self.row) is None:
            self.action_finish()
        elif row.shape.kind is Kind.SWITCH:
            self.action_turn(1)
        else:
            self._edit(row)

    def action_turn(self, by: int) -> None:
        if (row := self.row) is None or self.input.display:
            return
        if row.shape.kind is Kind.SWITCH:
            self._set(row, not row.value)
        elif row.shape.kind is Kind.NUMBER:
            self._set(row, Decimal(str(row.value)) + by if isinstance(row.value, int | float) else max(by, 0))
        elif row.shape.kind is Kind.RECORD and (row.path in self.state.opened) == (by < 0):
            self._unfold(row)
        elif not row.holds_rows and (names := [each.name for each in self.context.names_for(row)]):
            values = [*[None] * row.shape.optional, *names]
            self._set(row, values[(values.index(row.value) + by) % len(values) if row.value in values else 0])

    def action_clear(self) -> None:
        if (row := self.row) and not self.input.display:
            self.state.clear(row)
            self.reread()

    def action_find(self) -> None:
        rows = [row for row in self.rows if isinstance(row.path[-1], str)]
        entries = [
            Find(" ".join(label_of(part) for part in row.path if isinstance(part, str)), row.help) for row in rows
        ]
        if self._leave_input():
            find(self, "Find a field", entries, lambda place: self.reread(rows[place].path))

    # Records, lists and tables

    def _unfold(self, row: Row) -> None:
        if row.value is None:
            self._start(row.path, row.shape, {})
        else:
            self.state.opened ^= {row.path}
            self.reread()

    def _start(self, path: Path, shape: Shape, value: Any) -> None:
        """Put in something new, and go to where it needs filling in."""
        ready = False
        with suppress(InputError):
            value, ready = shape.read(value), value not in ({}, None)
        self.state.put(path, value)
        if ready and len(shape.forms) < 2:
            self.reread(path)
        elif shape.kind is Kind.RECORD:
            self.state.opened.add(path)
            self.reread(path)
            self.action_go(1)
        else:
            self.reread(path)
            self.action_open()

    def _add(self, row: Row, typed: str) -> None:
        shape, end, heading = row.shape.item or ANYTHING, (*row.path, len(row.value)), f"{label_of(row.key)}: add"
        names = self.context.names_for(row)
        if row.shape.kind is Kind.TABLE:
            finder = Finder(heading, names, free=True, typed=typed)
            ask(self, finder, lambda picked: self._start((*row.path, _word(names, picked)), shape, None))
            return
        offers: list[tuple[Find, Any]] = [(each, each.name) for each in names]
        if len(shape.forms) > 1:
            kinds = [(form, *tag_of(form)) for form in shape.forms]
            offers = [(Find(tag, fields_of(form)[key][0].description or ""), {key: tag}) for form, key, tag in kinds]
        elif shape.kind in (Kind.RECORD, Kind.TEXT):
            offers = offers or self.context.precedents(row.key, shape)
            offers = [(Find("New", "a blank one"), {}), *offers] if offers and shape.forms else offers

        def picked(which: int | str) -> None:
            self._start(end, shape, offers[which][1] if isinstance(which, int) else _named(shape, which))

        if offers:
            free = not shape.choices and len(shape.forms) < 2
            ask(self, Finder(heading, [each for each, _ in offers], free=free, typed=typed), picked)
        else:
            self._start(end, shape, {} if shape.forms else None)
            self.input.insert_text_at_cursor(typed)

    # Leaving

    def action_finish(self) -> None:
        if not self._leave_input() or not self.is_active:
            return
        try:
            form = self.state.read()
            self._accept(form)
        except InputError as error:
            self.error = str(error)
            self.redraw()
        else:
            self.dismiss(form)

    def before_leaving(self, leave: Callable[[], object]) -> None:
        if not self.state.changed:
            leave()
        elif self.is_active:
            choices = {"Stay": lambda: None, "Throw them away and leave": leave}
            choose(self, "Leave?", f"{self.heading} has changes that are not kept yet.", choices)

    def action_close(self) -> None:
        if self.input.display:
            self._leave_input(keep=False)
            if (row := self.row) and row.removable and row.value is None:
                self.state.clear(row)
            self.reread()
        elif self.state.changed:
            choices = {
                "Keep them": lambda: self.call_later(self.action_finish),
                "Throw them away": lambda: self.call_later(super(FormDialog, self).action_close),
            }
            choose(self, self.heading, "You have made changes here.", choices)
        else:
            super().action_close()


def _word(names: list[Find], picked: int | str) -> str:
    return names[picked].name if isinstance(picked, int) else picked


def _typed_value(shape: Shape, text: str) -> Any:
    if shape.kind is Kind.NUMBER:
        return text.replace("−", "-")
    if shape.kind is not Kind.TEXT:
        with suppress(InputError):
            return parse_toml("value = " + {"yes": "true", "no": "false"}.get(fold(text), text))["value"]
    return text.replace("¶", "\n")


def _named(shape: Shape, name: str) -> Any:
    """A book may know a record by its name alone, as with a spell from its list."""
    try:
        return shape.read(name)
    except InputError:
        return name if not shape.forms else {"name": name} if "name" in fields_of(shape.forms[0]) else {}
