"""What the GM can do to the battle as a whole."""

import os
import shlex
from collections.abc import Sequence
from functools import partial

from textual.content import Content

from tactics.engine.board.cells import cell_name, point_name
from tactics.engine.board.terrain import TERRAIN
from tactics.engine.commands import edits
from tactics.engine.errors import InputError
from tactics.engine.forms.unit_spec import Controller
from tactics.engine.state.components import AI, PLAYER, Control
from tactics.engine.systems.units import Origin, Reserve
from tactics.engine.text.names import title_of
from tactics.files.drafts.units import room_near
from tactics.files.drafts.write_back import in_brief
from tactics.files.home import saves_folder
from tactics.ui.gm.form.wording import in_words
from tactics.ui.gm.roster import keep_in_roster
from tactics.ui.gm.run.marking import Errand
from tactics.ui.gm.run.unit_edits import UnitEdits
from tactics.ui.gm.sheets import UnitPicker
from tactics.ui.widgets.dialogs import Ask, ask
from tactics.ui.widgets.finder import Find, find
from tactics.ui.widgets.pages import Pages, TextPage, heading

Offer = tuple[Find, edits.AnyEdit]


class SceneEdits(UnitEdits):
    def _offer_edits(self, title: str, offers: Sequence[Offer]) -> None:
        find(self, title, [entry for entry, _ in offers], lambda place: self.direct(offers[place][1]))

    def action_add(self, hidden: bool) -> None:
        game, cell = self.battle.game, self.cursor
        beside = self.view.unit_at(cell)

        def edit(place: int | str) -> edits.Add:
            sheet = recruiter.names[int(place)]
            at = point_name(room_near(game.grid, cell, {point.cell for point in game.units.standing().values()}))
            spec = {"name": title_of(sheet or "unit"), "side": recruiter.side, "at": at, "hidden": hidden}
            return edits.Add.read({"spec": spec | {"sheet": recruiter.roster.get(sheet or "", {})}})

        try:
            side = game.side(beside) if beside else self.view.sides[-1]
            recruiter = UnitPicker(game.book, game.house(game.book.house_type), self.view.sides, side)
        except InputError as error:
            self.say(str(error))
        else:
            recruiter.heading = f"Add a {'hidden ' * hidden}unit at {cell_name(cell)}"
            ask(self, recruiter, lambda place: self.direct(partial(edit, place)))

    def action_terrain(self) -> None:
        def marked(zone: str) -> None:
            offers = [
                (Find(each.name, key=each.symbol), edits.ChangeTerrain(at=zone, to=each.symbol))
                for each in TERRAIN.values()
            ]
            self._offer_edits(f"{zone} becomes", offers)

        self.mark(Errand("changes the terrain of", marked, anchor=self.cursor))

    def action_event(self) -> None:
        game, offers = self.battle.game, list[Offer]()
        for index, trigger in enumerate(game.scenario.triggers):
            if index not in game.triggers.fired():
                name = trigger.name or f"trigger {index + 1}"
                offers.append((Find(f"Fire {name}", in_words(in_brief(trigger.then))), edits.Fire(trigger=name)))
        for unit in game.world.each(Reserve):
            name, home, here = game.name(unit), point_name(game.world.get(unit, Origin).at), cell_name(self.cursor)
            offers.append((Find(f"Bring on {name}", f"at {home}"), edits.Spawn(unit=name)))
            offers.append((Find(f"Bring on {name} here", f"at {here}"), edits.Spawn(unit=name, at=here)))
        offers += [
            (Find(f"Ambush {side}", "take them by surprise"), edits.Ambush(side=side)) for side in self.view.sides
        ]
        self._offer_edits("Events", offers)

    def action_reorder(self) -> None:
        game, pointed = self.battle.game, self.view.unit_at(self.cursor)
        waiting = dict.fromkeys(unit for unit, _ in game.timeline.upcoming() if game.timeline.remaining(unit))
        offers = list[Offer]()
        for name in map(game.name, sorted(waiting, key=lambda unit: unit != pointed)):
            offers.append((Find(f"{name} next", "after the slot that is open"), edits.Reorder(units=(name,))))
            offers.append((Find(f"{name} last", "at the end of this turn"), edits.Delay(unit=name)))
        if offers:
            self._offer_edits("Turn order", offers)
        else:
            self.say("Nobody has a slot to come in this turn.")

    def action_seats(self) -> None:
        levels = {PLAYER: "you", AI: "the AI"} | {each: f"the {each} AI" for each in list(Controller)[2:]}
        game, offers = self.battle.game, list[Offer]()
        for side in self.view.sides:
            seats = {game.world.get(unit, Control).by for unit in game.units.of_side(side)}
            for to, who in levels.items():
                now = "" if to not in seats else "now" if len(seats) == 1 else "now, for some"
                offers.append((Find(f"{side}: {who}", now), edits.HandOver(unit=side, to=Controller(to))))
        self._offer_edits("Who plays each side", offers)

    def action_narrate(self, secret: bool) -> None:
        def read(typed: str) -> edits.AnyEdit:
            if not typed.strip():
                raise InputError("type a line, or press Esc")
            return self.check(edits.Narrate.read({"text": typed, "secret": secret}))

        title, text = (
            ("Secret note", "A line for your log alone:") if secret else ("Narrate", "A line for everyone's log:")
        )
        ask(self, Ask(title, text, read), self.direct)

    def action_point(self) -> None:
        self.direct(edits.PointAt(at=cell_name(self.cursor)))

    def action_survivors(self) -> None:
        game = self.battle.game
        groups = {f"All who stand for {side}": game.units.of_side(side) for side in self.view.sides}
        groups = {label: units for label, units in groups.items() if units}
        living = {unit: sheet for unit in game.units.on_board() if (sheet := game.book.gm.survivor(game, unit))}
        groups |= {game.name(unit): [unit] for unit in living}

        def health(unit: int) -> str:
            return f"{game.name(unit)} {game.health(unit).now}/{game.health(unit).most}"

        def keep(place: int) -> None:
            sheets = {game.name(unit): living[unit] for unit in list(groups.values())[place]}
            try:
                keep_in_roster(self, game.book, sheets)
            except InputError as error:
                self.say(str(error))

        entries = [Find(label, ", ".join(map(health, units))) for label, units in groups.items()]
        find(self, "Keep in your roster, wounds and all", entries, keep)

    @property
    def watch_command(self) -> str:
        """A save goes by its name only in the usual folder, which another terminal is sure to look in."""
        path = self.journal.path
        usual = path.parent == saves_folder() and not os.environ.get("TACTICS_HOME")
        return shlex.join(["tactics", "watch", path.stem if usual else str(path.resolve())])

    def action_watch(self) -> None:
        audience = self.view.game.scenario.audience
        known = f"what the side {audience} knows" if audience else "what every side knows"
        lines = [
            Content(f"Run this in a second terminal. It shows only {known}:"),
            Content.styled(self.watch_command, "bold $accent"),
            *heading("For another point of view"),
            *(Content(f"{self.watch_command} --side {shlex.quote(side)}") for side in self.view.sides),
            Content(f"{self.watch_command} --onlooker"),
            *heading("The save"),
            Content(str(self.journal.path)),
        ]
        self.app.push_screen(Pages("The players' screen", {"": lambda: TextPage(lines)}))
