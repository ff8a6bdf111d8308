"""Choosing an action, its altitude, its options and its targets."""

from collections.abc import Iterator
from functools import partial

from textual.content import Content
from textual.geometry import clamp

from tactics.ai.levels import Level
from tactics.ai.seats import Seats
from tactics.engine.board.cells import Cell
from tactics.engine.commands.actions import END_TURN, PASS, Action, Aim, Command
from tactics.engine.commands.questions import Order
from tactics.ui.battle.deciding import Deciding
from tactics.ui.battle.planning.action_list import action_row
from tactics.ui.battle.planning.planner import Planner
from tactics.ui.battle.planning.targeting import best_cell
from tactics.ui.menu.settings import turned
from tactics.ui.widgets.commands import Findable
from tactics.ui.widgets.dialogs import Ask, Pick

_TAKE_OFF = 2
_LIST_WIDTH = 52


class Choosing(Deciding):
    pinned = False
    """A click has fixed the aim, so the mouse can go to the panels without disturbing it."""

    def offer(self) -> None:
        self.pinned = False
        super().offer()

    def action_choose(self, place: int) -> None:
        if self.planner and place < len(self.planner.actions):
            self.choose(self.planner, list(self.planner.actions.values())[place])

    def choose(self, planner: Planner, action: Action | None) -> None:
        if action is not None and action.refusal:
            self.say(f"{action.name}: {action.refusal}")
            return
        planner.choose(action)
        self.pinned, self.message = False, Content()
        if action is not None and not self._suits(planner, action):
            self.cursor = best_cell(planner)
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
            elif planner.chosen in attacks:
                self.choose(planner, turned(attacks, planner.chosen, 1))
            else:
                meant = self.intent and (self.intent.wished or self.intent).action
                self.choose(planner, meant if meant in attacks else attacks[0])

    def action_move(self) -> None:
        if planner := self.planner:
            move = planner.move or planner.usual_move
            if move is None:
                self.say(f"{planner.game.name(planner.unit)} cannot move.")
            else:
                self.choose(planner, move)

    def action_fly(self) -> None:
        if planner := self.planner:
            if not planner.moving:
                planner.choose(None)
            if self._set_altitude(planner, 0 if planner.flying else planner.ground + _TAKE_OFF):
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
        if not game.flight.can_fly(planner.unit):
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
        if self.prompt and (kind := self.prompt.kind):
            orders = self.app.settings.orders
            self.app.change_setting("orders", {**orders, kind: turned(list(Order), orders.get(kind, Order.ASK), 1)})
        elif self.planner and self.planner.chosen and self.planner.chosen.params:
            self.planner.param = (self.planner.param + 1) % len(self.planner.chosen.params)
        self.redraw_cursor()

    def action_mark(self) -> None:
        planner = self.planner
        if planner is None or (action := planner.chosen) is None or action.targets < 2:
            return
        planner.suggested, self.pinned = None, False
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
            self.start_work("hint", partial(self._hint, self.planner))

    async def _hint(self, planner: Planner) -> None:
        decision = await self.thinker.hint(self.battle)
        self.suggest(planner, decision.command, decision.why)

    def suggest(self, planner: Planner, command: Command, why: str = "", cursor: Cell | None = None) -> None:
        """Show a whole command, for Enter to give."""
        aimed_at = planner.adopt(command)
        self.cursor = cursor or aimed_at
        planner.suggested, planner.why = command, why
        self.pinned, self.message = True, Content()
        self.replan()

    def findable(self) -> Iterator[Findable]:
        for place, action in enumerate(self.planner.actions.values() if self.planner else ()):
            if action not in (PASS, END_TURN):
                yield Findable(action.name + (f" ({action.refusal})" if action.refusal else ""), f"choose({place})")
        yield from super().findable()
