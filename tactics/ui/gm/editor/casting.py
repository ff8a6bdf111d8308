"""Putting units on the editor's board, and changing them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType
from textual.content import Content

from tactics.engine.board.cells import cell_name
from tactics.engine.errors import InputError
from tactics.engine.forms.form import Form
from tactics.files.drafts import units
from tactics.files.drafts.document import with_entries
from tactics.files.drafts.draft import Draft, Piece
from tactics.ui.board.picture import Picture
from tactics.ui.gm.editor import panels
from tactics.ui.gm.editor.painting import Painting
from tactics.ui.gm.form.dialog import FormDialog
from tactics.ui.gm.form.state import FormState
from tactics.ui.gm.roster import browse_roster, keep_in_roster
from tactics.ui.gm.sheets import UnitPicker, own_fields, sheet_facts, with_a_new_side
from tactics.ui.widgets.dialogs import ask
from tactics.ui.widgets.panel import key_hint

UNIT_COMMANDS = (
    ("e", "edit", "Edit the unit and its sheet"),
    ("m", "move", "Move it"),
    ("c", "copy", "Copy it"),
    ("x", "remove", "Remove it"),
    ("s", "side", "Change its side"),
    ("v", "hide", "Hide it; again for reserve"),
    ("y", "keep", "Keep its sheet in your roster"),
)


class _Carried(NamedTuple):
    piece: Piece
    copying: bool


class Casting(Painting):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", "add", "Add a unit from the roster"),
        *(Binding(key, action, text) for key, action, text in UNIT_COMMANDS),
        Binding("delete", "remove"),
        Binding("Y", "roster", "Your roster: edit, delete or begin a sheet"),
    ]

    carried: _Carried | None = None

    def _chosen(self) -> Piece | None:
        self.let_go()
        if self.piece is None:
            self.say("Put the cursor on a unit first; Tab goes to the next.")
        return self.piece

    def action_add(self) -> None:
        self.let_go()
        draft = self.draft

        def picked(place: int | str) -> None:
            side, sheet = recruiter.side, recruiter.names[int(place)]
            if self.attempt(lambda: units.added(draft, sheet, side, self.cursor), "adding a unit"):
                self.move_cursor(self.draft.pieces[-1].point.cell)

        try:
            recruiter = UnitPicker(draft.book, draft.house, draft.sides, self._likely_side())
        except InputError as error:
            self.say(str(error))
        else:
            ask(self, recruiter, picked)

    def _likely_side(self) -> str:
        """That of the nearest unit, unless the cursor is far from the only side so far."""
        draft, (x, y) = self.draft, self.cursor
        apart = {max(abs(each.point.x - x), abs(each.point.y - y)): each.side for each in draft.pieces}
        if not apart or (len(draft.sides) == 1 and 4 * min(apart) > min(draft.grid.width, draft.grid.height)):
            return with_a_new_side(draft.sides)[len(draft.sides)]
        return apart[min(apart)]

    def action_edit(self) -> None:
        if (piece := self._chosen()) is None:
            return
        draft, book = self.draft, self.draft.book
        table = draft.tables("units")[piece.entry]
        try:
            fields = units.filled_in(book, table)
        except InputError:
            fields = with_entries(table, sheet=None)

        def accept(unit: Form) -> None:
            self.take(units.edited(draft, piece, unit), f"the changes to {piece.name}")

        def about(unit: Form) -> Iterable[Content]:
            return sheet_facts(book, units.sheet_in(book, unit.plain()), draft.house)

        order = ["name", "side", *own_fields(book), *units.Placing.model_fields]
        state = FormState(units.unit_form(book), fields, order)
        self.app.push_screen(FormDialog(piece.name, state, self.context, accept, about=about))

    def action_remove(self) -> None:
        before = self._scripts()
        if (piece := self._chosen()) and self.attempt(
            lambda: units.removed(self.draft, piece), f"removing {piece.name}"
        ):
            lost = before - self._scripts()
            also = f", and {lost} of the objectives and triggers, which named it" if lost else ""
            self.say(f"Removed {piece.name}{also}. u undoes it.", "$warning" if lost else "$muted")

    def _scripts(self) -> int:
        return len(self.draft.tables("objectives")) + len(self.draft.tables("triggers"))

    def action_side(self) -> None:
        if piece := self._chosen():
            sides = with_a_new_side(self.draft.sides)
            alone = all(each.side != piece.side or each.entry == piece.entry for each in self.draft.pieces)
            others = [side for side in (self.draft.sides if alone else sides) if side != piece.side] or sides[-1:]
            side = others[sides.index(piece.side) % len(others) if piece.side in sides else 0]
            self.attempt(lambda: units.amended(self.draft, piece, side=side), f"{piece.name}'s change of side")

    def action_hide(self) -> None:
        if piece := self._chosen():
            reserve = piece.hidden and not piece.reserve
            state = {"hidden": not (piece.hidden or piece.reserve) or None, "reserve": reserve or None}
            self.attempt(lambda: units.amended(self.draft, piece, **state), f"hiding {piece.name}")

    def action_keep(self) -> None:
        try:
            if piece := self._chosen():
                keep_in_roster(self, self.draft.book, {piece.name: units.sheet_of(self.draft, piece)})
        except InputError as error:
            self.say(str(error))

    def action_roster(self) -> None:
        try:
            browse_roster(self, self.draft.book, self.draft.house)
        except InputError as error:
            self.say(str(error))

    def action_climb(self, by: int) -> None:
        if (piece := self.piece) is None or not piece.flies:
            super().action_climb(by)
        else:
            point = piece.point._replace(z=max(piece.point.z + by, 0))
            self.attempt(lambda: units.moved(self.draft, piece, point), f"{piece.name}'s change of altitude")

    # Carrying

    def action_move(self) -> None:
        self._pick_up(copying=False)

    def action_copy(self) -> None:
        self._pick_up(copying=True)

    def _pick_up(self, *, copying: bool) -> None:
        if piece := self._chosen():
            self.carried, self.message = _Carried(piece, copying), Content()
            self.redraw_cursor(follow=False)

    def put_down(self) -> None:
        """A copy stays in hand, for the next."""
        assert self.carried
        (piece, copying), draft = self.carried, self.draft

        def edit() -> Draft:
            if copying:
                return units.copied(draft, piece, self.cursor)
            return units.moved(draft, piece, units.footing(draft.grid, piece, draft.grid, self.cursor))

        stays = not copying and self.cursor == piece.point.cell
        if (stays or self.attempt(edit, f"{'copying' if copying else 'moving'} {piece.name}")) and not copying:
            self.carried = None
            self.redraw_cursor(follow=False)

    def let_go(self) -> bool:
        was, self.carried = self.carried, None
        return super().let_go() or was is not None

    def action_dab(self) -> None:
        (self.put_down if self.carried else super().action_dab)()

    def action_confirm(self) -> None:
        if self.carried:
            self.put_down()
        elif self.piece and self.origin is None:
            self.action_edit()
        else:
            super().action_confirm()

    def picture(self) -> Picture:
        picture = super().picture()
        if self.carried is None:
            return picture
        held = panels.token(self.draft, self.carried.piece)
        rest = (token for token in picture.tokens if self.carried.copying or token != held)
        return replace(picture, tokens=(*rest, replace(held, cell=self.cursor)))

    def status(self) -> Content:
        if self.carried:
            piece, copying = self.carried
            text = f"puts {'a copy of ' * copying}{piece.name} at {cell_name(self.cursor)}"
            return Content("  ").join([key_hint("Enter", text, "confirm"), key_hint("Esc", "stops", "back")])
        if self.piece and self.origin is None:
            return Content("  ").join(key_hint(key, action, action) for key, action, _ in UNIT_COMMANDS)
        return super().status()
