"""What the screen shows while a person decides on a command or an answer."""

from dataclasses import replace
from functools import partial

from textual.content import Content

from tactics.engine.board.cells import Cell
from tactics.engine.commands.actions import END_TURN, PASS, Command
from tactics.engine.history.events import EventKind
from tactics.ui.battle import bottom_lines
from tactics.ui.battle.dialogs.help import briefing
from tactics.ui.battle.display import Box
from tactics.ui.battle.hud.animation import line_between
from tactics.ui.battle.hud.cards import unit_card, unit_title
from tactics.ui.battle.modes.prompt import Prompt
from tactics.ui.battle.planning import previews
from tactics.ui.battle.planning.action_list import action_rows
from tactics.ui.battle.planning.planner import Intent, Planner
from tactics.ui.battle.planning.shading import intent_overlays, line_of_fire, shading
from tactics.ui.battle.planning.targeting import best_cell
from tactics.ui.battle.running import RunningBattle
from tactics.ui.board.picture import Overlay, Picture, Sprite, Tone
from tactics.ui.widgets.panel import key_hint

_PREVIEW_LINES = 12


class Deciding(RunningBattle):
    """Shows what a person is deciding: a `planner` for a command, or a `prompt` for an answer."""

    planner: Planner | None = None
    prompt: Prompt | None = None
    all_threats = False
    intent: Intent | None = None
    """What Enter would do."""
    _first_cursor: Cell | None = None
    _shading: tuple[Overlay, ...] = ()

    def offer(self) -> None:
        unit, question, view = self.decider, self.battle.question, self.view
        if question:
            self.prompt = Prompt(question)
            self.cursor = view.tokens[question.unit].cell if question.unit in view.tokens else self.cursor
        elif unit is not None and self.is_persons(unit):
            self.planner = Planner(view, unit, self._last_command(unit))
            self.cursor = self.opening_cell(self.planner)
        self._first_cursor = self.cursor
        self.replan()
        if self.prompt and self.prompt.question.sides:
            self.ask_for_roll(self.prompt)

    def opening_cell(self, planner: Planner) -> Cell:
        return best_cell(planner)

    @property
    def untouched(self) -> bool:
        """The battle has only just been set up, and the player has yet to point at or choose anything."""
        chosen = self.planner is not None and self.planner.chosen is not None
        return len(self.steps) == 1 and self.cursor == self._first_cursor and not chosen

    def on_resize(self) -> None:
        self.call_after_refresh(self._frame)

    def _frame(self) -> None:
        actor = self.view.tokens.get(self.view.active or 0)
        cells = self.cursor, actor.cell if actor else self.cursor
        # Where both do not fit, a slot opens on its unit, and the view goes to the target once it is aimed at.
        opening = self.planner is not None and self.planner.chosen is None and self.cursor == self._first_cursor
        self.board.frame(*(cells[::-1] if opening else cells))

    def withdraw(self) -> None:
        self.planner = self.prompt = self.intent = None
        self.query_one("#preview").remove_class("-asking")
        self.workers.cancel_group(self, "shading")
        self.workers.cancel_group(self, "hint")

    def ask_for_roll(self, prompt: Prompt) -> None:
        def typed(face: str | None) -> None:
            if face is not None:
                self.answer(face)

        self.app.push_screen(prompt.roll_dialog(), typed)

    def replan(self) -> None:
        """Redraw after a change of action, altitude or unit."""
        self._shading = ()
        self.query_one("#preview").set_class(self.prompt is not None, "-asking")
        self.redraw()
        self._frame()
        if self.planner:
            self.start_work("shading", partial(self._shade, self.planner))

    async def _shade(self, planner: Planner) -> None:
        self._shading = tuple(await shading(planner, self.all_threats))
        self.board.show(self.picture())

    def _last_command(self, unit: int) -> Command | None:
        actions = self.view.game.actions(unit)
        for step in reversed(self.battle.steps):
            command = step.cause
            if isinstance(command, Command) and command.unit == unit and command.action in actions:
                action = actions[command.action]
                if not action.strides and action not in (PASS, END_TURN):
                    return command
        return None

    # What is shown

    def redraw_cursor(self, follow: Cell | None = None) -> None:
        if self.cursor != self._first_cursor:
            self._first_cursor = None
        self.intent = self.planner.intent(self.cursor) if self.planner else None
        super().redraw_cursor(follow)

    def picture(self) -> Picture:
        picture, planner = super().picture(), self.planner
        if self.prompt:
            return replace(picture, sprites=(*picture.sprites, *self._incoming()))
        if planner is None:
            return (
                picture
                if self.battle.game.outcome or self.paused or self.in_briefing
                else replace(picture, cursor=None)
            )
        reach = planner.reach(move).overlays if (move := planner.moving) and not self.all_threats else ()
        planned = intent_overlays(planner, self.intent) if self.intent else ()
        fire = line_of_fire(planner, self.intent) if self.intent else ()
        overlays = (*reach, *self._shading, *picture.overlays, *planned)
        return replace(picture, overlays=overlays, sprites=(*fire, *picture.sprites))

    def _incoming(self) -> list[Sprite]:
        """The line of the attack that a question is about."""
        happened = self.battle.pending.events if self.battle.pending else ()
        shots = [each.points for each in happened if each.kind is EventKind.ATTACK and each.shown_to(self.view.viewer)]
        line = line_between(shots[-1][0].cell, shots[-1][-1].cell) if shots and shots[-1] else []
        return [Sprite(cell, "•", Tone.BAD) for cell in line]

    def card(self) -> Box:
        view, room = self.view, self.room
        if self.prompt and (unit := self.prompt.question.unit) in view.tokens:
            return unit_title(view, unit), unit_card(view, unit, room.side)[: 2 if room.cramped else None]
        title, lines = super().card()
        if self.planner and not (room.cramped and self.planner.chosen):
            rows = max(room.lines - len(lines) - _PREVIEW_LINES - 3, 3)
            rule = [] if room.cramped else [Content.styled("─" * room.side, "$faint")]
            lines = [*lines, *rule, *action_rows(self.planner, room.side, rows)]
        return title, lines

    def preview(self) -> Box:
        height = self.preview_height
        if self.prompt:
            title = Content.styled("Roll" if self.prompt.question.sides else "Your choice", "$accent")
            return title, self.prompt.lines(self.room, height, self.app.settings.orders)
        if self.untouched and self.view.game.scenario.briefing:
            return Content("Briefing"), list(briefing(self.view, self.steps if self.room.cramped else ()))
        if self.planner and self.intent:
            lines = previews.intent_lines(self.planner, self.intent, self.room, height)
            return previews.intent_title(self.planner, self.intent), lines
        if self.planner and (action := self.planner.chosen):
            params = previews.param_lines(self.planner, action, self.room.side)
            return Content(action.name), [
                Content(bottom_lines.asked_for(action)),
                *params,
                Content.styled(action.help, "$muted"),
            ]
        return super().preview()

    def status(self) -> Content:
        planner = self.planner
        if self.prompt:
            choice = self.prompt.choice
            return bottom_lines.on_enter(Content(choice.label if choice else "Type the roll"))
        if self.battle.game.outcome or self.in_briefing:
            return bottom_lines.on_enter(Content("Begin the battle" if self.in_briefing else "Summary"))
        if planner is None:
            active = self.view.active
            waiting = " waits: the AI is paused." if self.paused else " is acting…"
            return Content.assemble(self.view.name(active), (waiting, "$muted")) if active else Content()
        return bottom_lines.plan_status(planner, self.intent)

    def key_hints(self) -> list[Content]:
        if self.planner:
            own = bottom_lines.plan_keys(self.planner, self.intent)
        else:
            own = bottom_lines.prompt_keys() if self.prompt else [key_hint("u", "undo", "undo")]
        return [*own, *super().key_hints()]
