"""The battle screen: a person's keys and clicks, turned into commands and answers."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.geometry import clamp

from tactics.engine.board.cells import Cell
from tactics.engine.commands.actions import END_TURN, PASS, Aim, Command
from tactics.ui.battle.choosing import Choosing
from tactics.ui.battle.concluding import Concluding
from tactics.ui.battle.planning import targeting
from tactics.ui.battle.planning.planner import AT_UNITS, Intent, Planner
from tactics.ui.battle.rewinding import Rewinding
from tactics.ui.battle.saving import Saving

_RIGHT_BUTTON = 3


class BattleScreen(Choosing, Rewinding, Saving, Concluding):
    MOUSE = (
        ("Point", "previews a move or an attack"),
        ("Click", "moves there, or takes aim; a second click attacks"),
        ("Right click", "backs out, or opens the sheet of the unit there"),
        *Choosing.MOUSE,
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

    # The cursor

    def move_cursor(self, cell: Cell, *, follow: bool = True) -> None:
        if self.planner and cell != self.cursor:
            self.planner.suggested = None
        super().move_cursor(cell, follow=follow)

    def stops(self) -> list[Cell]:
        return targeting.stops(self.planner) if self.planner else super().stops()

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
        if not self.pinned and self._can_point_at(cell):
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
        elif cell == self.cursor and (self.pinned or planner.chosen is None or planner.chosen.aim is not Aim.CELL):
            self.action_confirm()
            self.pinned = planner.chosen is not None
        else:
            self.move_cursor(cell, follow=False)
            self.pinned = planner.chosen is not None and not planner.moving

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
            own = self.view.unit_at(self.cursor) is None or self.cursor == planner.game.at(planner.unit).cell
            (self.action_list_actions if own else self.action_inspect)()
        elif intent and planner.chosen is None and intent.action.attack:
            planner.choose(intent.action)
            self.replan()
        elif intent and planner.chosen is None and intent.wished and not intent.refusal:
            # Like an attack, closing in takes a second Enter, so that Enter, Enter never gives two commands.
            self.suggest(planner, intent.command, cursor=self.cursor)
        elif intent:
            self.submit(intent.command)

    def action_back(self) -> None:
        pending = self.battle.pending
        if self.prompt and pending and pending.by_person and not pending.tells:
            self.rewind(len(self.battle.steps))
        elif self.prompt:
            self.say("This must be answered; u goes back to your last command.")
        elif self.planner and self.planner.chosen:
            self.choose(self.planner, None)
        elif self.planner:
            self.move_cursor(self.view.tokens[self.planner.unit].cell)

    def action_number(self, place: int) -> None:
        if self.prompt:
            self.action_answer(place)
        elif self.planner and place < len(self.planner.listed):
            self.choose(self.planner, self.planner.listed[place])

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
