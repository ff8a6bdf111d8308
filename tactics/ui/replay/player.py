"""Moving a hud through a recorded battle: play, pause, step, jump and seek."""

from functools import partial

from tactics.engine.errors import InputError
from tactics.engine.knowledge.record import KnownPlayback
from tactics.files.saves.reading import SavedBattle
from tactics.session.viewer import News
from tactics.ui.battle.hud.widget import Hud
from tactics.ui.replay.index import ReplayIndex, next_stop

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)

_REST = 0.45
_REST_UNANIMATED = 0.9


def news_at(playback: KnownPlayback, *, acted_out: bool = False) -> News:
    steps = playback.steps[: playback.position]
    return News(playback.game, steps, steps[-1].events if acted_out else ())


class Player:
    def __init__(self, hud: Hud, saved: SavedBattle, playback: KnownPlayback) -> None:
        self._hud, self.saved = hud, saved
        self.playing = False
        self.speed = 1.0
        self._rest = object()
        """Stands for the latest rest between two actions. An earlier one ends in nothing."""
        self._load(playback)

    def _load(self, playback: KnownPlayback) -> None:
        self.playback, self.index = playback, ReplayIndex(playback.steps)
        self.sides = list(dict.fromkeys((*playback.game.scenario.sides, *self.index.review.strength)))

    @property
    def position(self) -> int:
        return self.playback.position

    def watch_as(self, viewer: str | None) -> None:
        self.pause()
        playback = KnownPlayback(self.saved.playback(), viewer)
        if self._try_seek(partial(playback.seek_true, self.playback.true_position)):
            self._load(playback)
            self._hud.show(news_at(playback))

    def seek(self, position: int) -> None:
        self.pause()
        if self._try_seek(partial(self.playback.seek, position)):
            self._hud.show(news_at(self.playback))

    def jump(self, stops: str, by: int) -> None:
        """To the next (`by` 1) or previous (-1) of the index's actions, turns or knockouts."""
        if (position := next_stop(getattr(self.index, stops), self.position, by)) is not None:
            self.seek(position)
        else:
            self._hud.say(f"There are no {'later' if by > 0 else 'earlier'} {stops}.", "$muted")

    def advance(self) -> None:
        self.pause()
        self._act_out_next()

    def toggle_play(self) -> None:
        if self.playing:
            self.pause()
            return
        if self.position == self.index.length:
            self.seek(1)
        self.playing = True
        self._act_out_next()

    def pause(self) -> None:
        """Stop at the end of the action that is being acted out."""
        self.playing, self._rest = False, object()
        self._hud.finish()
        self._hud.redraw_cursor()

    def change_speed(self, by: int, *, wrap: bool = False) -> None:
        place = SPEEDS.index(self.speed) + by
        self.speed = SPEEDS[place % len(SPEEDS) if wrap else min(max(place, 0), len(SPEEDS) - 1)]
        self._hud.redraw_cursor()

    def go_on(self) -> None:
        """The hud has caught up. While playing, the next action follows after a rest."""

        def rested(rest: object) -> None:
            if rest is self._rest:
                self._act_out_next()

        if self.playing and not self._hud.animating:
            self._rest, animated = object(), self._hud.app.settings.animation != "off"
            self._hud.after((_REST if animated else _REST_UNANIMATED) / self.speed, partial(rested, self._rest))

    def _act_out_next(self) -> None:
        following = next_stop(self.index.actions, self.position, 1)
        if following is None or not self._try_seek(partial(self.playback.seek, following)):
            self.pause()
            return
        self._hud.skipping = False
        self._hud.show(news_at(self.playback, acted_out=True), speed=self.speed, reading=self.playing)
        self._hud.redraw_cursor()

    def _try_seek(self, seek: partial[None]) -> bool:
        try:
            seek()
        except InputError as error:
            self._hud.notify(f"{error}.", severity="error")
            return False
        return True
