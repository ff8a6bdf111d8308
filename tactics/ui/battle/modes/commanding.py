"""A person gives a unit's command: choosing an action, its altitude, its options and its targets."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from textual.content import Content

from tactics.engine.board.cells import Cell
from tactics.engine.commands.actions import END_TURN, PASS, Action, Aim, Command
from tactics.engine.commands.execution import refusal
from tactics.engine.commands.resuming import resumption
from tactics.engine.commands.travel import EXPLORE, journey_of
from tactics.engine.systems.fog.components import Journey
from tactics.session.controls import Controls
from tactics.ui.battle.hud.actions import on_enter
from tactics.ui.battle.hud.cards import with_pin
from tactics.ui.battle.hud.layout import Box
from tactics.ui.battle.hud.mode import Mode
from tactics.ui.battle.hud.widget import Hud
from tactics.ui.battle.modes.adjusting import Adjuster
from tactics.ui.battle.modes.habit import Habit
from tactics.ui.battle.modes.picking import Picker
from tactics.ui.battle.modes.shared import number_keys, saying_why_not
from tactics.ui.battle.modes.way_on import WaysOn
from tactics.ui.battle.planning import enter_line, panels, party, targeting
from tactics.ui.battle.planning.action_list import LIST_KEY
from tactics.ui.battle.planning.background import Background
from tactics.ui.battle.planning.intent import Intent
from tactics.ui.battle.planning.planner import AT_UNITS, Planner
from tactics.ui.battle.planning.timing import Timing
from tactics.ui.battle.side_view.plans import planned_course
from tactics.ui.battle.side_view.profile import Course
from tactics.ui.board.picture import Picture
from tactics.ui.board.widget import RIGHT_BUTTON
from tactics.ui.widgets.commands import BoundShortcut, Shortcut

_TAKE_OFF = 2


class Commanding(Mode):
    def __init__(self, hud: Hud, controls: Controls, unit: int) -> None:
        super().__init__(hud)
        causes = (step.cause for step in reversed(hud.steps))
        past = (each for each in causes if isinstance(each, Command) and each.unit == unit)
        self.planner = Planner(hud.view, unit, past, hud.kept_aim.get(unit))
        self.intent: Intent | None = None
        """What Enter would do."""
        self.trip: party.Trip | None = None
        """What it would do instead, at a cell that is out of the unit's reach."""
        self.picker = Picker(hud, self.planner, controls.numbered_actions(unit), self._picked)
        self.adjuster = Adjuster(hud, self.planner, self._replan)
        self._ways_on = WaysOn(hud, self.planner, self.picker)
        self._controls = controls
        self._pinned = False
        """A click has fixed the aim, so the mouse can go to the panels without disturbing it."""
        self._background = Background(hud, self.planner)
        self._habit = Habit(hud.view.game, hud.steps[-1], unit)

    def opening_cell(self) -> Cell:
        return targeting.best_cell(self.planner)

    def start(self) -> None:
        self._background.restart()
        game = self.planner.game
        if (kept := game.ongoing.of(self.planner.unit)) is None:
            self._replan()
            if self._journey and self._journey.why:
                self.hud.say(f"The party stops: {self._journey.why}.")
            return
        why, command = f"Stopped: {kept.halted}.", resumption(game, kept).command
        if command and not refusal(game, command):
            self._suggest(command, f"{why} Enter goes on.")
        else:
            self._replan()
            self.hud.say(why)

    def _replan(self) -> None:
        """Redraw after a change of action or altitude."""
        self.hud.message = Content()
        self.hud.redraw()
        self.scroll_board()

    def scroll_board(self) -> None:
        cells = self.hud.cursor, self.hud.view.tokens[self.planner.unit].cell
        # Where both do not fit, a slot opens on its unit, and the view goes to the target once it is aimed at.
        opening = self.planner.chosen is None and not self.hud.pointing
        self.hud.board.frame(*(cells[::-1] if opening else cells))

    # Confirming and backing out

    def confirm(self) -> None:
        planner, intent, cursor = self.planner, self.intent, self.hud.cursor
        if self.trip:
            self._submit(self.trip.command)
        elif intent is None or intent.refusal:
            self._ways_on.at_cursor(intent).take()
        elif not planner.only_aims(intent):
            self._submit(intent.command)
        elif intent.wished:
            self._suggest(intent.command, cursor=cursor)
        else:
            planner.choose(intent.action)
            self._replan()

    def back(self) -> None:
        if self.planner.chosen:
            self.picker.pick(None)
        else:
            self.hud.look_at(self.planner.unit)

    def wait(self, how: Action) -> None:
        if doubt := self._habit.doubt():
            self.hud.say(doubt)
        else:
            self._submit(Command(self.planner.unit, how.id))

    def _submit(self, command: Command) -> None:
        action = self.planner.actions.get(command.action)
        if action and action.attack:
            self.hud.kept_aim.pop(command.unit, None)
        elif self.picker.target and action and not action.strides:
            self.hud.kept_aim[command.unit] = self.picker.target
        with saying_why_not(self.hud):
            self._controls.submit(command)

    # Moving the whole party

    @property
    def _journey(self) -> Journey | None:
        """The party's last move, unless it has had a command since."""
        found = journey_of(self.planner.game, self.planner.game.side(self.planner.unit))
        return found[1] if found else None

    def travel(self) -> None:
        """With the cursor still on the unit, it takes up the journey that was interrupted."""
        unit, goal = self.planner.unit, self.hud.cursor
        if goal == self.planner.game.at(unit).cell and self._journey and self._journey.why and not self.hud.pointing:
            goal = self._journey.goal or goal
        self._submit(party.travel_command(self.planner, goal))

    def explore(self) -> None:
        self._submit(Command(self.planner.unit, EXPLORE))

    # Choosing an action, its altitude, its options and its targets

    def choose(self, place: int) -> None:
        """By its place among all of the unit's actions."""
        if place < len(self.planner.actions):
            self.picker.pick(list(self.planner.actions.values())[place])

    def _picked(self) -> None:
        self._pinned = False
        self._replan()

    def fly(self) -> None:
        if self.adjuster.set_altitude(0 if self.planner.flying else self.planner.ground + _TAKE_OFF):
            self.picker.move()

    def climb(self, by: int) -> None:
        self.adjuster.climb(self.intent, by)

    def adjust(self, by: int, place: int | None = None) -> None:
        self.adjuster.adjust(self.intent, by, place)

    def keep_target(self) -> None:
        self._pinned = False
        self.adjuster.keep_target()

    def next_place(self, by: int) -> None:
        if self.intent and self.planner.next_place(self.intent, by):
            self._replan()
        else:
            self.hud.say("There is no other cell to do that from." if self.intent else "Point at a target first.")

    # Help with deciding

    def repeat(self) -> None:
        planner, last = self.planner, self.planner.last
        if last is None or not all(map(planner.game.units.stands, last.targets)):
            self.hud.say("Its last target is out of the fight." if last else "This unit has no action to repeat yet.")
            return
        if (action := planner.actions[last.action]).refusal:
            self.hud.say(f"{action.name}: {action.refusal}")
            return
        self.hud.cursor = planner.adopt(last)
        self._replan()
        # A repeat that would have to move first is shown, and left for Enter.
        if self.intent and not self.intent.refusal and not self.intent.plan:
            self._submit(self.intent.command)

    def toggle_threats(self) -> None:
        self.hud.all_threats = not self.hud.all_threats
        self._replan()

    def hint(self) -> None:
        async def think() -> None:
            self._suggest(*await self._controls.hint())

        self.hud.say("Thinking…", "$muted")
        self.hud.start_work("hint", think)

    def _suggest(self, command: Command, why: str = "", cursor: Cell | None = None) -> None:
        """Show a whole command, for Enter to give."""
        aimed_at = self.planner.adopt(command)
        self.hud.cursor, self._pinned = cursor or aimed_at, True
        self.planner.suggested, self.planner.why = command, why
        self._replan()

    KEYS: ClassVar[Sequence[Shortcut[[Any]]]] = (
        Shortcut("enter", "confirm", "Move there; take aim; confirm", confirm, in_palette=False),
        Shortcut("escape", "back", "Back out", back, in_palette=False),
        *number_keys("pick", "Pick an action", lambda mode, place: mode.picker.by_number(place)),
        Shortcut(LIST_KEY, "actions", "List every action, and what it does", lambda mode: mode.picker.from_list()),
        Shortcut("a", "attack", "Attack; again for the next attack", lambda mode: mode.picker.attack(mode.intent)),
        Shortcut("m", "move", "Move", lambda mode: mode.picker.move()),
        Shortcut("f", "fly", "Fly: take off, or land", fly),
        Shortcut(">", "higher", "Altitude up", partial(climb, by=1)),
        Shortcut("<", "lower", "Altitude down", partial(climb, by=-1)),
        Shortcut("+ =", "more", "Adjust the action's option", partial(adjust, by=1), shown_as="+ -", in_palette=False),
        Shortcut("-", "less", "", partial(adjust, by=-1)),
        Shortcut("o", "option", "Next option", lambda mode: mode.adjuster.next_option(), in_palette=False),
        Shortcut("x", "keep", "Keep this target and pick another", keep_target, in_palette=False),
        Shortcut("]", "from where", "Attack from the next cell", partial(next_place, by=1), shown_as="[ ]"),
        Shortcut("[", "from before", "", partial(next_place, by=-1)),
        Shortcut(".", "repeat", "Repeat the unit's last action", repeat),
        Shortcut("space", "pass", "Pass this slot", partial(wait, how=PASS)),
        Shortcut("e", "end turn", "End the unit's turn", partial(wait, how=END_TURN)),
        Shortcut(";", "party", "In fog: move the whole party to the cursor", travel),
        Shortcut("/", "explore", "In fog: have the party explore, or search the walls", explore),
        Shortcut("t", "threats", "Show every cell that enemies threaten", toggle_threats),
        Shortcut("g", "hint", "Hint: what the hard AI would do", hint),
    )

    def named_commands(self) -> Iterator[BoundShortcut]:
        for action in self.planner.actions.values():
            if action not in (PASS, END_TURN):
                name = f"{action.name} ({action.refusal})" if action.refusal else action.name
                yield Shortcut("", "", name, partial(self.picker.pick, action))

    # The cursor and the mouse

    def stops(self) -> list[Cell]:
        return targeting.stops(self.planner)

    def cursor_moved(self) -> None:
        self.planner.suggested = None

    def hovered(self, cell: Cell) -> None:
        if not self._pinned and self._can_point_at(cell):
            super().hovered(cell)

    def clicked(self, cell: Cell, button: int) -> None:
        planner = self.planner
        is_free = planner.chosen is None and self.hud.view.unit_at(cell) is None
        if button == RIGHT_BUTTON and is_free and party.is_at_peace(planner):
            self._submit(party.travel_command(planner, cell))
        elif button == RIGHT_BUTTON and planner.chosen is None:
            super().clicked(cell, button)
        elif button != RIGHT_BUTTON and self.intent and planner.pick_place(self.intent, cell):
            self._replan()
        elif button == RIGHT_BUTTON or not self._can_point_at(cell):
            self.back()
        elif cell == self.hud.cursor and (self._pinned or planner.chosen is None or planner.chosen.aim is not Aim.CELL):
            self.confirm()
            self._pinned = planner.chosen is not None
        else:
            self.hud.move_cursor(cell, follow=False)
            self._pinned = planner.chosen is not None and not planner.moving

    def _can_point_at(self, cell: Cell) -> bool:
        action = self.planner.chosen
        return action is None or action.aim not in AT_UNITS or self.planner.target_at(action, cell) is not None

    # What is drawn

    def prepare(self) -> None:
        intent = self.planner.intent(self.hud.cursor)
        self.trip = party.trip_to(self.planner, self.hud.cursor, intent)
        self.intent = None if self.trip else intent
        self._background.follow(self.intent)

    def picture(self) -> Picture:
        picture = panels.picture(self.planner, self.intent, super().picture(), self._background.shading)
        return replace(picture, overlays=(*picture.overlays, self.trip.overlay)) if self.trip else picture

    def planned(self) -> Timing | None:
        intent = self.intent
        route = self.planner.itinerary(intent) if intent and not intent.refusal else None
        return Timing(intent.command, route) if intent and route else None

    def course(self) -> Course | None:
        return planned_course(self.planner, self.intent) if self.intent else super().course()

    def card(self) -> Box:
        return self.picker.actions.card(super().card(), self.hud.room, self.hud.keys)

    def preview(self) -> Box:
        hud = self.hud
        if self.planner.chosen is None and (opening := self.opening_briefing()):
            return opening
        if self.trip:
            return with_pin(hud.view, hud.cursor, self.trip.box)
        planned = panels.preview(self.planner, self.intent, hud.room, hud.preview_height, hud.keys)
        if planned is None and hud.view.unit_at(hud.cursor) == self.planner.unit:
            planned = panels.standing(self.planner, hud.room, hud.preview_height)
        return with_pin(hud.view, hud.cursor, planned) if planned else super().preview()

    def status(self) -> Content:
        if self.trip:
            return on_enter(self.trip.title)
        intent, status = self.intent, enter_line.status(self.planner, self.intent, self.hud.room.width)
        if intent and not intent.refusal:
            return status
        return Content("  ").join([on_enter(Content(self._ways_on.at_cursor(intent).words)), status])

    @property
    def has_room_for_tips(self) -> bool:
        return self.planner.chosen is None

    def key_hints(self) -> list[Content]:
        together = self.hud.hints("party", "explore") if party.is_at_peace(self.planner) else ()
        return [*together, *panels.key_hints(self.planner, self.intent, self.hud.keys), *super().key_hints()]
