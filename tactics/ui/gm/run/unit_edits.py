"""What the GM can do to the unit under the cursor."""

import re
from collections.abc import Callable
from functools import partial

from tactics.engine.commands import edits
from tactics.engine.commands.actions import Action
from tactics.engine.errors import InputError
from tactics.engine.forms.form import Form
from tactics.engine.forms.unit_spec import Controller
from tactics.engine.state.components import AI, PLAYER
from tactics.ui.gm.form.dialog import FormDialog
from tactics.ui.gm.form.state import FormState
from tactics.ui.gm.form.suggestions import Suggestions
from tactics.ui.gm.run.marking import Errand, Marking
from tactics.ui.gm.run.rulings import ruling_edit, ruling_form
from tactics.ui.gm.sheets import sheet_dialog
from tactics.ui.widgets.dialogs import Ask, ask
from tactics.ui.widgets.finder import Find, find


class UnitEdits(Marking):
    def action_on_unit(self, what: str) -> None:
        """With no unit under the cursor, it asks which."""
        do: Callable[[int, str], None] = getattr(self, f"_{what}")
        game, units = self.battle.game, list(self.battle.game.units.on_board())
        if (unit := self.view.unit_at(self.cursor)) in units and unit:
            do(unit, game.name(unit))
            return

        def picked(place: int) -> None:
            self.action_look_at(units[place])
            do(units[place], game.name(units[place]))

        find(self, "Which unit?", [Find(game.name(unit), game.side(unit)) for unit in units], picked)

    def _move(self, unit: int, name: str) -> None:
        game = self.view.game
        altitude = game.at(unit).z if unit in self.view.tokens and game.flight.aloft(unit) else 0
        self.mark(Errand(f"puts {name} at", lambda at: self.direct(edits.Move(unit=name, at=at)), altitude=altitude))

    def _remove(self, unit: int, name: str) -> None:
        self.direct(edits.Remove(unit=name))

    def _veil(self, unit: int, name: str) -> None:
        self.direct(edits.Reveal(unit=name) if self.battle.game.visibility.is_hidden(unit) else edits.Hide(unit=name))

    def _hand_over(self, unit: int, name: str) -> None:
        self.direct(edits.HandOver(unit=name, to=Controller(AI if self.is_persons(unit) else PLAYER)))

    def _health(self, unit: int, name: str) -> None:
        health = self.battle.game.health(unit)

        def read(typed: str) -> edits.AnyEdit:
            if (given := re.fullmatch(r"\s*([-−+]?)\s*([0-9]{1,12})\s*", typed)) is None:
                raise InputError("type a whole number")
            amount = int(given[2])
            to = {"": amount, "+": min(health.now + amount, health.most)}.get(given[1], max(health.now - amount, 0))
            return self.check(edits.SetHealth(unit=name, to=to))

        text = f"{name} has {health.now} of {health.most}.\nType a new value, or -5 to hurt, or +5 to heal."
        ask(self, Ask("Health", text, read), self.direct)

    def _sheet(self, unit: int, name: str) -> None:
        game = self.battle.game
        before = game.world.get(unit, game.book.sheet_type).plain()

        def change(sheet: Form) -> edits.ChangeSheet:
            fields = {key: value for key, value in sheet.plain().items() if value != before[key]}
            return edits.ChangeSheet(unit=name, fields=fields)

        context = Suggestions(game.book, [each.name for each in game.units.everyone().values()], self.view.sides)
        house = game.house(game.book.house_type)
        dialog = sheet_dialog(name, before, context, house, lambda sheet: self.check(change(sheet)))
        ask(self, dialog, lambda sheet: change(sheet).fields and self.direct(change(sheet)))

    def _condition(self, unit: int, name: str) -> None:
        game = self.battle.game
        held = list(dict.fromkeys(condition.name for condition in game.conditions.on(unit)))
        others = [status for status in game.book.statuses if status not in held]
        entries = [Find(f"End {status}", game.book.statuses.get(status, "")) for status in held]
        entries += [Find(status, game.book.statuses[status]) for status in others]

        def picked(place: int) -> None:
            self.direct(edits.SetStatus(unit=name, status=[*held, *others][place], on=place >= len(held)))

        find(self, f"{name}: conditions", entries, picked)

    def _ruling(self, unit: int, name: str) -> None:
        rulings = list(self.battle.game.book.gm.rulings(self.battle.game, unit))
        entries = [Find(each.name, f"not now: {each.refusal}" if each.refusal else each.help) for each in rulings]
        find(self, f"{name}: checks and modifiers", entries, lambda place: self.rule(unit, rulings[place]))

    def rule(self, unit: int, ruling: Action) -> None:
        game = self.battle.game
        name, places = game.name(unit), game.units.on_board()
        others = sorted(set(places) - {unit}, key=lambda other: game.grid.distance(places[unit], places[other]))
        form = ruling_form(ruling, [*map(game.name, others)])
        edit = partial(ruling_edit, ruling, name)
        if ruling.refusal or not form.model_fields:
            self.direct(edit(form.read({})))
        else:
            heading = f"{name}: {ruling.name}"
            dialog = FormDialog(heading, FormState(form, {}), Suggestions(), lambda filled: self.check(edit(filled)))
            ask(self, dialog, lambda filled: self.direct(edit(filled)))
