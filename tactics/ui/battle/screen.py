"""The battle screen: it shows a session's news, and enters the mode for whatever the battle then waits for."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Self

from tactics.engine.commands.questions import Question, follow_orders
from tactics.engine.errors import InputError
from tactics.engine.forms.scenario import Scenario
from tactics.engine.knowledge.record import known_steps
from tactics.files.review import review
from tactics.session.session import Session
from tactics.ui.battle.dialogs import rewinding, saving
from tactics.ui.battle.dialogs.curtain import Curtain
from tactics.ui.battle.dialogs.summary import Ending, Summary
from tactics.ui.battle.hud.addon import Addon
from tactics.ui.battle.hud.screen import HudScreen
from tactics.ui.battle.hud.widget import Hud
from tactics.ui.battle.modes.answering import Answering
from tactics.ui.battle.modes.commanding import Commanding
from tactics.ui.battle.modes.waiting import Waiting
from tactics.ui.battle.series import Series
from tactics.ui.replay.review_panel import ReviewPanel
from tactics.ui.widgets.commands import Shortcut
from tactics.ui.widgets.dialogs import ask


class BattleScreen(HudScreen):
    MOUSE = (
        ("Point", "previews a move or an attack"),
        ("Click", "moves there, or takes aim; a second click attacks"),
        ("Right click", "backs out, or opens the sheet of the unit there"),
    )

    def __init__(
        self,
        session: Session,
        addon: Callable[[Hud, Session], Addon] | None = None,
        series: Callable[[Session], Series] = Series,
        *,
        gm: bool = False,
    ) -> None:
        """With `gm` it shows everything. Otherwise it shows what the side that a person last had to play knows."""
        self.session, self.series = session, series(session)
        self._viewer = session.join(None) if gm else session.join_hot_seat()
        own = (
            Shortcut("u", "undo", "Undo your last command", lambda: rewinding.undo(self.hud, session)),
            Shortcut("r", "rewind", "Rewind to an earlier command", lambda: rewinding.pick_rewind(self.hud, session)),
            Shortcut("ctrl+s", "save", "Save under another name", lambda: saving.save_as(self, session.journal)),
            Shortcut("q", "leave", "Leave; the battle is saved after every step", self.leave),
        )
        super().__init__(self._viewer.take_news(), own)
        self._waiting = self.hud.mode = Waiting(self.hud, session, self._open_summary)
        self.hud.addon = addon(self.hud, session) if addon else Addon()
        self._again = partial(BattleScreen, addon=addon, series=series, gm=gm)
        self._offered = False
        """The mode for the present moment has been entered."""
        self._was_over = False
        self._level_in_settings = ""

    @classmethod
    def of(cls, scenario: Scenario, seed: int | None = None, level: str | None = None) -> Self:
        """A new battle, saved in the user's folder."""
        return cls(Session.new(scenario, seed, level))

    def on_mount(self) -> None:
        session, viewer = self.session, self._viewer
        self._level_in_settings = self.app.settings.ai
        self.set_level(session.level or self.app.settings.ai)
        viewer.on_news, viewer.is_ready, viewer.standing_answer = self._show_news, self._is_ready, self._standing_answer
        session.on_notice = partial(self.notify, severity="warning")
        saving.report_trouble(self, session.journal)
        self.run_worker(session.run_ai(), group="ai")
        self.call_later(self._offer)
        self.call_after_refresh(session.thinker.warm)

    def on_unmount(self) -> None:
        self.session.close()

    def set_level(self, level: str) -> None:
        self.session.set_level(level)
        self.series.level_set()

    def settings_closed(self) -> None:
        if self.app.settings.ai != self._level_in_settings:
            self._level_in_settings = self.app.settings.ai
            self.set_level(self.app.settings.ai)

    def mode_keys(self) -> Iterable[Shortcut[Any]]:
        return (*Commanding.KEYS, *Answering.KEYS)

    def leave(self) -> None:
        self.before_leaving(super().leave)

    def before_leaving(self, leave: Callable[[], None]) -> None:
        saving.leave_if_saved(self, self.session.journal, leave)

    # Following the session

    def on_screen_resume(self) -> None:
        self._offer()

    def on_hud_settled(self) -> None:
        self._offer()

    def _is_ready(self) -> bool:
        """The AI waits for animations, and for dialogs too, so that the player misses nothing."""
        return self._offered and self.is_active and not self.hud.mode.holds_the_ai

    def _standing_answer(self, question: Question) -> str | None:
        return follow_orders(question, self.app.settings.orders) if self.hud.addon.allows_standing_orders() else None

    def _show_news(self) -> None:
        session, viewer = self.session, self._viewer
        self._offered = False
        self.hud.withdraw(self._waiting)
        if viewer.shared and not session.must_hide_screen(viewer.side):
            viewer.side = session.side_at_keyboard(viewer.side)
        self.hud.show(viewer.take_news(), lingering=session.is_ais_turn or session.battle.question is not None)
        self._offer()

    def _offer(self) -> None:
        """Once the hud has caught up and nothing covers it, turn to whatever the battle waits for."""
        session, hud = self.session, self.hud
        session.wake()
        if self._offered or hud.animating or hud.mode.holds_the_ai or not (self.is_active and self.is_mounted):
            return
        self._offered = True
        if session.ai_is_due:
            return
        hud.skipping = False
        question, unit = session.battle.question, session.decider
        if self._viewer.shared and session.must_hide_screen(self._viewer.side):
            self.app.push_screen(Curtain(session.side_at_keyboard(self._viewer.side) or ""), self._change_sides)
        elif question:
            hud.enter(answering := Answering(hud, session, question))
            if question.sides:
                answering.ask_for_roll()
        elif unit is not None and session.is_persons(unit):
            hud.enter(Commanding(hud, session, unit))
        else:
            hud.enter(self._waiting)
        was_over, self._was_over = self._was_over, unit is None
        if self._was_over and not was_over:
            self._open_summary()
            hud.addon.battle_ended()

    def _change_sides(self, _: None) -> None:
        self._viewer.side = self.session.side_at_keyboard(self._viewer.side)
        self._show_news()

    # The end

    def _open_summary(self) -> None:
        view = self.hud.view
        review_panel = ReviewPanel(
            view.sides, review(list(known_steps(self.session.battle.record, view.game).values()))
        )
        ask(
            self,
            Summary(view, review_panel, self.session.peoples_sides(), self.series.epilogue()),
            self._summary_closed,
        )

    def _summary_closed(self, ending: Ending | int) -> None:
        if ending is Ending.LEAVE:
            self.call_later(self.leave)
        elif isinstance(ending, int):
            # Importing the replay and its exports would slow every launch.
            from tactics.ui.replay.theatre import TheatreScreen

            side = self._viewer.side
            self.app.push_screen(TheatreScreen(self.session.as_saved(), ending, gm=side is None, side=side))
        else:
            try:
                following = self._again(self.series.retry()) if ending is Ending.RETRY else self.series.next_battle()
            except InputError as error:
                self.notify(str(error), severity="error", timeout=15)
            else:
                self.app.switch_screen(following or self)
