"""The battle screen: a person's keys and clicks, turned into commands and answers."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import clamp

from tactics.ai.levels import Level
from tactics.ai.seats import Seats
from tactics.engine.actions import END_TURN, PASS, Action, Aim, Command
from tactics.engine.board.cells import Cell
from tactics.engine.prompts import Order
from tactics.ui.battle.deciding import Deciding
from tactics.ui.battle.planner import AT_UNITS, Intent, Planner
from tactics.ui.battle.previews import action_row
from tactics.ui.menu.settings import turned
from tactics.ui.widgets.commands import Findable
from tactics.ui.widgets.dialogs import Ask, Pick

_RIGHT_BUTTON = 3
_TAKE_OFF = 2
_LIST_WIDTH = 52


class BattleScreen(Deciding):
    MOUSE = (
        ("Point", "previews a move or an attack"),
        ("Click", "moves there, or takes aim; a second click attacks"),
        ("Right click", "backs out, or opens the sheet of the unit there"),
        *Deciding.MOUSE,
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "confirm", "Move there; take aim; confirm", key_display="Enter", show=False),
        Binding("escape", "back", "Back out", key_display="Esc", show=False),
        Binding("1", "number(0)", "Pick an action, or an answer", key_display="1–9", show=False),
        *(Binding(str(number), f"number({number - 1})") for number in range(2, 10)),
        Binding("0", "list_actions", "List every action"),
        Binding("a", "attack", "Attack; again for the next attack"),
        Binding("m", "move", "Move"),
        Binding("f", "fly", "Fly: take off, or land"),
        Binding("greater_than_sign", "climb(1)", "Altitude up", key_display=">"),
        Binding("less_than_sign", "climb(-1)", "Altitude down", key_display="<"),
        Binding("plus,equals_sign", "adjust(1)", "Adjust the action's option", key_display="+ -", show=False),
        Binding("minus", "adjust(-1)"),
        Binding("o", "option", "Next option; in a prompt, the standing order", show=False),
        Binding("x", "mark", "Keep this target and pick another", show=False),
        Binding("full_stop", "repeat", "Repeat the unit's last action", key_display="."),
        Binding("space", "pass", "Pass this slot", key_display="Space"),
        Binding("e", "end_turn", "End the unit's turn"),
        Binding("t", "threats", "Show every cell that enemies threaten"),
        Binding("g", "hint", "Hint: what the hard AI would do"),
    ]

    _pinned = False
    """A click has fixed the aim, so the mouse can go to the panels without disturbing it."""

    def offer(self) -> None:
        self._pinned = False
        super().offer()

    # The cursor

    def move_cursor(self, cell: Cell, *, follow: bool = True) -> None:
        if self.planner and cell != self.cursor:
            self.planner.suggested = None
        super().move_cursor(cell, follow=follow)

    def stops(self) -> list[Cell]:
        return self.planner.stops() if self.planner else super().stops()

    def action_step(self, dx: int, dy: int) -> None:
        if self.prompt and self.prompt.choice:
            self.prompt.place = (self.prompt.place + clamp(dx + dy, -1, 1)) % len(self.prompt.question.choices)
            self.redraw_cursor()
        else:
            super().action_step(dx, dy)

    def action_cycle(self, by: int) -> None:
        if self.prompt:
            self.action_step(0, by)
        else:
            super().action_cycle(by)

    def hovered(self, cell: Cell) -> None:
        if not self._pinned and self._can_point_at(cell):
            super().hovered(cell)

    def _can_point_at(self, cell: Cell) -> bool:
        if self.planner is None or (action := self.planner.chosen) is None or action.aim not in AT_UNITS:
            return True
        return self.planner.target_at(action, cell) is not None

    def clicked(self, cell: Cell, button: int) -> None:
        planner = self.planner
        if self.animating:
            return
        if planner is None or (button == _RIGHT_BUTTON and planner.chosen is None):
            super().clicked(cell, button)
        elif button == _RIGHT_BUTTON or not self._can_point_at(cell):
            self.action_back()
        elif cell == self.cursor and (self._pinned or planner.chosen is None or planner.chosen.aim is not Aim.CELL):
            self.action_confirm()
            self._pinned = planner.chosen is not None
        else:
            self.move_cursor(cell, follow=False)
            self._pinned = planner.chosen is not None and not planner.moving

    # Confirming and backing out

    def action_confirm(self) -> None:
        if self.prompt and self.prompt.choice:
            self.answer(self.prompt.choice.id)
        elif self.prompt:
            self.ask_for_roll(self.prompt)
        elif self.in_briefing:
            self.begin()
        elif self.view.game.outcome:
            self.finished()
        elif self.planner:
            self._confirm_plan(self.planner, self.intent)

    def _confirm_plan(self, planner: Planner, intent: Intent | None) -> None:
        if intent is None and planner.chosen is None:
            own = self.view.unit_at(self.cursor) in (None, planner.unit)
            (self.action_list_actions if own else self.action_inspect)()
        elif intent and planner.chosen is None and not intent.action.strides:
            planner.choose(intent.action)
            self.replan()
        elif intent and planner.chosen is None and intent.wished and not intent.refusal:
            # Like an attack, closing in takes a second Enter, so that Enter, Enter never gives two commands.
            self._suggest(planner, intent.command)
        elif intent:
            self.submit(intent.command)

    def action_back(self) -> None:
        pending = self.battle.pending
        if self.prompt and pending and pending.by_person and not pending.tells:
            self.rewind(len(self.battle.steps))
        elif self.prompt:
            self.say("This must be answered; u goes back to your last command.")
        elif self.planner and self.planner.chosen:
            self._choose(self.planner, None)
        elif self.planner:
            self.move_cursor(self.view.tokens[self.planner.unit].cell)

    def action_number(self, place: int) -> None:
        if self.prompt:
            self.action_answer(place)
        elif self.planner and place < len(self.planner.listed):
            self._choose(self.planner, self.planner.listed[place])

    def action_answer(self, place: int) -> None:
        if self.prompt and place < len(self.prompt.question.choices):
            self.answer(self.prompt.question.choices[place].id)

    def action_pass(self) -> None:
        if self.planner:
            self.submit(Command(self.planner.unit, PASS.id))
        elif self.in_briefing:
            self.begin()

    def action_end_turn(self) -> None:
        if self.planner:
            self.submit(Command(self.planner.unit, END_TURN.id))

    # Choosing an action

    def action_choose(self, place: int) -> None:
        if self.planner and place < len(self.planner.actions):
            self._choose(self.planner, list(self.planner.actions.values())[place])

    def _choose(self, planner: Planner, action: Action | None) -> None:
        if action is not None and action.refusal:
            self.say(f"{action.name}: {action.refusal}")
            return
        planner.choose(action)
        self._pinned, self.message = False, Content()
        if action is not None and not self._suits(planner, action):
            self.cursor = planner.best_cell()
        self.replan()

    def _suits(self, planner: Planner, action: Action) -> bool:
        """Whether the cursor is already somewhere that `action` makes sense."""
        if action.strides:
            return planner.game.units.in_column(self.cursor) is None
        intent = planner.intent(self.cursor)
        aimed = planner.target_at(action, self.cursor) is not None
        return action.aim is not Aim.NOTHING and aimed and intent is not None and not intent.refusal

    def action_list_actions(self) -> None:
        if planner := self.planner:
            rows = [action_row(planner, "", action, _LIST_WIDTH) for action in planner.actions.values()]
            picker = Pick(f"{planner.game.name(planner.unit)}: actions", rows)
            self.app.push_screen(picker, lambda place: None if place is None else self.action_choose(place))

    def action_attack(self) -> None:
        if planner := self.planner:
            attacks = planner.attacks or [each for each in planner.actions.values() if each.attack]
            if not attacks:
                self.say(f"{planner.game.name(planner.unit)} has no attack.")
            else:
                self._choose(planner, turned(attacks, planner.chosen, 1) if planner.chosen in attacks else attacks[0])

    def action_move(self) -> None:
        if planner := self.planner:
            move = planner.move or planner.usual_move
            if move is None:
                self.say(f"{planner.game.name(planner.unit)} cannot move.")
            else:
                self._choose(planner, move)

    def action_fly(self) -> None:
        if planner := self.planner:
            if not planner.moving:
                planner.choose(None)
            ground = planner.game.grid.surface(planner.game.at(planner.unit).cell) or 0
            if self._set_altitude(planner, 0 if planner.altitude > ground else ground + _TAKE_OFF):
                self.action_move()

    def action_climb(self, by: int) -> None:
        planner, intent = self.planner, self.intent
        if planner and planner.chosen and intent and intent.action.aim is Aim.CELL and intent.command.at:
            planner.aim_altitude, planner.suggested = (
                clamp(intent.command.at.z + by, 0, planner.game.grid.ceiling),
                None,
            )
            self.redraw_cursor()
        elif planner:
            if not planner.moving:
                planner.choose(None)
            self._set_altitude(planner, planner.altitude + by)

    def _set_altitude(self, planner: Planner, altitude: int) -> bool:
        game = planner.game
        if not game.book.can_fly(game, planner.unit):
            self.say(f"{game.name(planner.unit)} cannot fly.")
            return False
        planner.altitude, planner.suggested = clamp(altitude, 0, game.grid.ceiling), None
        self.message = Content()
        self.replan()
        return True

    # Options and targets

    def action_adjust(self, by: int, place: int | None = None) -> None:
        planner = self.planner
        if planner and planner.chosen is None and self.intent and self.intent.action.params:
            planner.choose(self.intent.action)
            self.replan()
        if planner is None or (action := planner.chosen) is None or not action.params:
            return
        planner.param = planner.param if place is None else place
        param = action.params[planner.param]

        def take(value: int | str | None) -> None:
            if value is not None:
                planner.set_value(action, param, value)
                self.message = Content()
                self.redraw_cursor()

        value = planner.value(action, param)
        if not param.values:
            self.app.push_screen(Ask(action.name, param.label, str, str(value)), take)
        elif isinstance(value, int):
            numbers = sorted(map(int, param.values))
            take(numbers[clamp(numbers.index(value) + by, 0, len(numbers) - 1)])
        else:
            take(turned(list(map(str, param.values)), value, by))

    def action_option(self) -> None:
        if self.prompt and self.prompt.choice and (kind := self.prompt.choice.kind):
            orders = self.app.settings.orders
            self.app.change_setting("orders", {**orders, kind: turned(list(Order), orders.get(kind, Order.ASK), 1)})
        elif self.planner and self.planner.chosen and self.planner.chosen.params:
            self.planner.param = (self.planner.param + 1) % len(self.planner.chosen.params)
        self.redraw_cursor()

    def action_mark(self) -> None:
        planner = self.planner
        if planner is None or (action := planner.chosen) is None or action.targets < 2:
            return
        planner.suggested, self._pinned = None, False
        target = planner.target_at(action, self.cursor)
        if target in planner.marked:
            planner.marked.remove(target)
        elif target is not None and len(planner.marked) < action.targets:
            planner.marked.append(target)
            others = [unit for unit in planner.candidates(action) if unit not in planner.marked]
            if others and len(planner.marked) < action.targets:
                self.cursor = planner.game.at(others[0]).cell
        self.redraw_cursor(self.cursor)

    # Shortcuts

    def action_repeat(self) -> None:
        if (planner := self.planner) is None:
            return
        last = planner.last
        if last is None or not all(map(planner.game.units.stands, last.targets)):
            self.say("Its last target is out of the fight." if last else "This unit has no action to repeat yet.")
            return
        if (action := planner.actions[last.action]).refusal:
            self.say(f"{action.name}: {action.refusal}")
            return
        self.cursor = planner.adopt(last)
        self.replan()
        # A repeat that would have to move first is shown, and left for Enter.
        if self.intent and not self.intent.refusal and not self.intent.plan:
            self.submit(self.intent.command)

    def action_threats(self) -> None:
        self.all_threats = not self.all_threats
        self.replan()

    def action_hint(self) -> None:
        if self.prompt and self.prompt.choice:
            question = self.prompt.question
            best = Seats(Level.HARD).answer(self.battle, question)
            self.prompt.place = [choice.id for choice in question.choices].index(best)
            self.say(f"Hint: {question.choices[self.prompt.place].label}", "$magic")
        elif self.planner:
            self.say("Thinking…", "$muted")
            self.run_worker(partial(self._hint, self.planner), group="hint", exclusive=True)

    async def _hint(self, planner: Planner) -> None:
        decision = await self.thinker.hint(self.battle)
        self._suggest(planner, decision.command, decision.why)

    def _suggest(self, planner: Planner, command: Command, why: str = "") -> None:
        self.cursor = planner.adopt(command)
        planner.suggested, planner.why = command, why
        self._pinned, self.message = True, Content()
        self.replan()

    def findable(self) -> Iterator[Findable]:
        for place, action in enumerate(self.planner.actions.values() if self.planner else ()):
            if action not in (PASS, END_TURN):
                yield Findable(action.name + (f" ({action.refusal})" if action.refusal else ""), f"choose({place})")
        yield from super().findable()
