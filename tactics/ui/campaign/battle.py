"""A campaign's battle: its optional goal, the way out of it, and the way on from it."""

from collections.abc import Callable
from functools import partial

from textual.content import Content

from tactics.session.session import Session
from tactics.ui.battle.dialogs.summary import Epilogue
from tactics.ui.battle.hud.addon import Addon
from tactics.ui.battle.hud.widget import Hud
from tactics.ui.battle.screen import BattleScreen
from tactics.ui.battle.series import Series
from tactics.ui.campaign.course import Course
from tactics.ui.widgets.commands import Shortcut
from tactics.ui.widgets.dialogs import choose
from tactics.ui.widgets.panel import Panel, spread


class CampaignBattle(BattleScreen):
    """The campaign takes in the result only when she goes on, so that relaxed play can rewind until then."""

    def __init__(self, course: Course, session: Session) -> None:
        self._course = course
        finish = partial(self._conclude, course.campaign.finish)
        super().__init__(session, partial(_GoalBar, course, self._ask_to_withdraw), partial(_Onward, course, finish))

    def settings_closed(self) -> None:
        if self.app.settings.ai != self._level_in_settings:
            self._level_in_settings = self.app.settings.ai
            self.notify("The campaign sets its enemy's level. That setting is for other battles.")

    def _ask_to_withdraw(self) -> None:
        course, word = self._course, self._course.WITHDRAW.capitalize()
        if not course.is_fighting:
            return
        if self.session.battle.game.outcome:
            self.notify("The battle is over. Enter opens its summary, which leads on.")
        elif refusal := course.withdrawal_refusal(self.session):
            self.notify(f"{refusal.capitalize()}.", severity="warning")
        else:
            withdraw = partial(self._conclude, course.withdraw)
            choose(self, f"{word}?", course.withdrawal_price(), {"Fight on": lambda: None, word: withdraw})

    def _conclude(self, conclude: Callable[[Session], None]) -> None:
        with self.app.reporting_errors():
            conclude(self.session)
            self.call_later(self.app.leave, self)


class _Onward(Series):
    def __init__(self, course: Course, finish: Callable[[], None], session: Session) -> None:
        super().__init__(session)
        self._course, self._finish = course, finish

    def epilogue(self) -> Epilogue:
        game = self.session.battle.game
        is_won = game.outcome is not None and game.outcome.winner == self._course.side
        return Epilogue(self._course.goal(game) if is_won else None, self._course.what_follows(is_won), "Go on")

    def next_battle(self) -> None:
        self._finish()


class _GoalBar(Addon):
    """It takes a line of the screen only if there is an optional goal."""

    def __init__(self, course: Course, withdraw: Callable[[], None], hud: Hud, session: Session) -> None:
        self._course, self._hud, self._session, self._bar = course, hud, session, Panel(classes="bar")
        word = course.WITHDRAW
        self._key = Shortcut("R", word, f"{word.capitalize()}; its price is stated first", withdraw)
        self.shortcuts = [self._key]
        self.above = [self._bar] if course.goal(session.battle.game) else []
        self.reserved_lines = len(self.above)

    def key_hints(self, hints: list[Content]) -> list[Content]:
        return hints if self.above else [*hints[:3], *self._hint(), *hints[3:]]

    def redraw(self) -> None:
        # The true game is ahead of an animation, and would give away how it ends.
        if self.above and not self._hud.animating:
            goal = self._course.goal(self._session.battle.game)
            self._bar.show([spread(goal, Content().join(self._hint()), self._hud.room.width)])

    def _hint(self) -> list[Content]:
        is_over = self._session.battle.game.outcome is not None and not self._hud.animating
        return [self._key.hint()] * (not is_over and self._course.can_withdraw)
