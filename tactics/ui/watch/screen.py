"""The players' screen, which follows a save as it is written."""

from textual.app import ComposeResult
from textual.content import Content

from tactics.engine.errors import InputError
from tactics.session.follower import Follower
from tactics.ui.battle.dialogs.help import paragraphs
from tactics.ui.battle.hud.screen import HudScreen
from tactics.ui.look.screen import StyledScreen
from tactics.ui.watch.spectating import Spectating
from tactics.ui.widgets.panel import Panel

POLL_SECONDS = 0.1

_MOST_ANIMATED = 6


def watch_screen(follower: Follower, side: str | None = None) -> StyledScreen[None]:
    """Shows what `side` knows; with none, what the scenario's audience does. It never takes the GM's view."""
    return (WatchScreen if follower.session.battle.steps else NotStarted)(follower, side)


class NotStarted(StyledScreen[None]):
    BINDINGS = [("q", "app.quit")]

    def __init__(self, follower: Follower, side: str | None) -> None:
        super().__init__()
        self._follower, self._side = follower, side

    def compose(self) -> ComposeResult:
        scenario = self._follower.session.battle.game.scenario
        told = [each + "\n" for each in paragraphs(scenario.briefing)]
        panel = Panel(*told, Content.styled("Waiting for the battle to begin…", "$muted"), classes="box")
        panel.border_title = Content(scenario.title)
        yield panel

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self._poll)

    def _poll(self) -> None:
        if not self.is_active:
            return
        try:
            self._follower.poll()
        except InputError:
            return
        if self._follower.session.battle.steps:
            self.app.switch_screen(WatchScreen(self._follower, self._side))


class WatchScreen(HudScreen):
    def __init__(self, follower: Follower, side: str | None) -> None:
        self._follower, self._session, self._side = follower, follower.session, side
        self._viewer = self._session.join(self._session.battle.game.scenario.audience if side is None else side)
        super().__init__(self._viewer.take_news())
        self._spectating = self.hud.mode = Spectating(self.hud)

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self._poll)

    def on_hud_settled(self) -> None:
        self._show_next()

    def _poll(self) -> None:
        follower = self._follower
        if follower.session is not self._session:
            # Another battle has taken the file. Under a dialog, it is the dialog that would be replaced.
            if self.is_active:
                self.app.switch_screen(watch_screen(follower, self._side))
            return
        try:
            follower.poll()
            trouble = follower.reader.saved.warning if follower.reader.saved.damage else ""
        except InputError as error:
            trouble = f"{error}. Waiting for it to come back."
        if trouble != self._spectating.trouble:
            self._spectating.trouble = trouble
            self.hud.redraw_cursor()
        self._show_next()

    def _show_next(self) -> None:
        follower, hud = self._follower, self.hud
        if hud.animating or not follower.backlog or follower.session is not self._session:
            return
        # When it falls behind the GM, it catches up without acting everything out.
        if len(follower.backlog) > _MOST_ANIMATED:
            while len(follower.backlog) > _MOST_ANIMATED:
                follower.advance()
            hud.show(self._viewer.take_news()._replace(events=()))
        follower.advance()
        news = self._viewer.take_news()
        # Showing the same moment again would move the cursor back, and so tell of an unseen step.
        if news.steps != hud.steps or list(news.game.world.contents()) != list(hud.view.game.world.contents()):
            hud.skipping = False
            hud.show(news, speed=1 + len(follower.backlog) / 2)
