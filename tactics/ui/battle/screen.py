"""The battle screen: it shows a session's news, and enters the mode for whatever the battle then waits for."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Self

from tactics.engine.commands.questions import Question, follow_orders
from tactics.engine.forms.scenario import Scenario
from tactics.files.saves.notes import CAMPAIGN
from tactics.session.controls import LocalControls
from tactics.session.hot_seat import needs_curtain, peoples_sides, side_at_keyboard
from tactics.session.session import Session
from tactics.session.viewer import News
from tactics.ui.battle.dialogs import rewinding, saving
from tactics.ui.battle.dialogs.curtain import Curtain
from tactics.ui.battle.dialogs.summary import Ending, Summary
from tactics.ui.battle.hud.addon import Addon
from tactics.ui.battle.hud.screen import HudScreen
from tactics.ui.battle.hud.widget import Hud
from tactics.ui.battle.modes.answering import Answering
from tactics.ui.battle.modes.briefing import Briefing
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
        ("In fog", "with no enemy in sight, a right click or a click out of reach moves the whole party"),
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
        self.controls = controls = LocalControls(session, self._viewer)
        self._stands_alone = CAMPAIGN not in session.journal.notes
        """A campaign's battle is fought once, in its own file."""
        save = Shortcut("ctrl+s", "save", "Save under another name", lambda: saving.save_as(self, session.journal))
        own = (
            Shortcut("u", "undo", "Undo your last command", lambda: rewinding.undo(self.hud, controls)),
            Shortcut("r", "rewind", "Rewind to an earlier command", lambda: rewinding.pick_rewind(self.hud, controls)),
            *[save] * self._stands_alone,
            Shortcut("q", "leave", "Leave; the battle is saved after every step", self.leave),
        )
        super().__init__(self._viewer.take_news(), own)
        self._waiting = self.hud.mode = Waiting(self.hud, controls, self._open_summary)
        self.hud.addon = addon(self.hud, session) if addon else Addon()
        self._again = partial(BattleScreen, addon=addon, series=series, gm=gm)
        self._offered = False
        """The mode for the present moment has been entered."""
        self._summarized = False
        """The summary has been shown, and the battle has stayed over since."""
        is_new = len(session.battle.steps) <= 1 and not (gm or controls.in_briefing)
        self._unbriefed = is_new and bool(session.battle.game.scenario.briefing)
        """She has had no time to read the briefing. The session waits only for a first unit that she knows of."""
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
        self.run_worker(session.ai.run(), group="ai")
        self.call_later(self._offer)
        self.call_after_refresh(session.ai.thinker.warm)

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

    @property
    def _next_side(self) -> str | None:
        session, viewer = self.session, self._viewer
        return side_at_keyboard(session.battle.game, session.decider, viewer.side) if viewer.shared else viewer.side

    @property
    def _needs_curtain(self) -> bool:
        return needs_curtain(self.session.battle.game, self._viewer.side, self._next_side)

    def _show_news(self) -> None:
        viewer = self._viewer
        self._offered = False
        self.hud.withdraw(self._waiting)
        if not self._needs_curtain:
            viewer.side = self._next_side
        news = viewer.take_news()
        if self._unbriefed and news.events:
            self._brief(news)
        else:
            self._show(news)

    def _brief(self, news: News) -> None:
        self._unbriefed = self._offered = False
        self.hud.enter(Briefing(self.hud, partial(self._show, news)))

    def _show(self, news: News) -> None:
        session, hud = self.session, self.hud
        hud.withdraw(self._waiting)
        hud.show(news, reading=session.is_ais_turn or session.battle.question is not None, draws=False)
        self._offer()
        if hud.mode is self._waiting and not hud.animating:
            hud.redraw()

    def _offer(self) -> None:
        """Once the hud has caught up and nothing covers it, turn to whatever the battle waits for."""
        session, hud = self.session, self.hud
        session.ai.wake()
        if self._offered or hud.animating or hud.mode.holds_the_ai or not (self.is_active and self.is_mounted):
            return
        if hud.addon.cuts_in():
            return
        self._offered = True
        if session.ai.is_due:
            return
        hud.skipping = False
        question, unit = hud.steps[-1].question, session.decider
        unbriefed, self._unbriefed = self._unbriefed, False
        if self._needs_curtain:
            self.app.push_screen(Curtain(self._next_side or ""), self._change_sides)
        elif unit is not None and not session.may_decide(self._viewer, unit):
            hud.enter(self._waiting)
        elif question and unbriefed and not question.sides:
            self._brief(self._viewer.take_news())
        elif question:
            hud.enter(answering := Answering(hud, self.controls, question))
            if question.sides:
                answering.ask_for_roll()
        elif unit is not None and session.is_persons(unit):
            hud.enter(Commanding(hud, self.controls, unit))
        else:
            hud.enter(self._waiting)
        if hud.view.game.outcome is None:
            self._summarized = False
        elif unit is None and not self._summarized:
            self._summarized = True
            self._open_summary()
            hud.addon.battle_ended()

    def _change_sides(self, _: None) -> None:
        self._viewer.side = self._next_side
        self._show_news()

    # The end

    def _open_summary(self) -> None:
        view = self.hud.view
        review_panel = ReviewPanel(view.sides, self._viewer.review())
        people, epilogue = peoples_sides(view.game), self.series.epilogue()
        ask(self, Summary(view, review_panel, people, epilogue, can_retry=self._stands_alone), self._summary_closed)

    def _summary_closed(self, ending: Ending | int) -> None:
        if ending is Ending.LEAVE:
            self.call_later(self.leave)
        elif isinstance(ending, int):
            # Importing the replay and its exports would slow every launch.
            from tactics.ui.replay.theatre import TheatreScreen

            side = self._viewer.side
            self.app.push_screen(TheatreScreen(self.session.as_saved(), ending, gm=side is None, side=side))
        else:
            with self.app.reporting_errors():
                following = self._again(self.series.retry()) if ending is Ending.RETRY else self.series.next_battle()
                if following:
                    self.app.switch_screen(following)
