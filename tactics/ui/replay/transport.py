"""The replay's controls: its keys, and the line of buttons and timeline under the board."""

from collections.abc import Iterable, Iterator
from functools import partial

from textual.containers import Horizontal
from textual.content import Content

from tactics.ui.battle.hud.addon import Addon
from tactics.ui.replay.player import Player
from tactics.ui.replay.timeline import Timeline
from tactics.ui.widgets.commands import BoundShortcut, Shortcut
from tactics.ui.widgets.panel import Panel, clickable

_BUTTON = "bold $accent"


class Transport(Addon):
    mouse = (("Timeline", "click or drag to go anywhere; † is a knockout, and a number starts a turn"),)

    def __init__(self, player: Player, more_keys: Iterable[BoundShortcut]) -> None:
        self._player = player
        self._buttons, self._counter = Panel(id="buttons"), Panel(id="counter")
        self._timeline = Timeline(player.index, player.sides)
        self.below = [Horizontal(self._buttons, self._timeline, self._counter, id="transport")]
        jump = player.jump
        # The arrows move through time here, so the cursor keeps only its letters.
        self.shortcuts = [
            Shortcut("space", "play", "Play or pause", player.toggle_play),
            Shortcut("right .", "next", "Next action", player.advance, shown_as="→ ."),
            Shortcut("left ,", "previous", "Previous action", partial(jump, "actions", -1), shown_as="← ,"),
            Shortcut("down pagedown ]", "next turn", "Next turn", partial(jump, "turns", 1), shown_as="↓ ]"),
            Shortcut("up pageup [", "previous turn", "Previous turn", partial(jump, "turns", -1), shown_as="↑ ["),
            Shortcut("n", "", "Next knockout", partial(jump, "knockouts", 1)),
            Shortcut("N", "", "Previous knockout", partial(jump, "knockouts", -1)),
            Shortcut("home", "", "Go to the start", partial(player.seek, 1)),
            Shortcut("end", "", "Go to the end", lambda: player.seek(player.index.length)),
            Shortcut("+ =", "", "Faster", partial(player.change_speed, 1)),
            Shortcut("-", "", "Slower", partial(player.change_speed, -1)),
            *more_keys,
        ]

    def named_commands(self) -> Iterator[BoundShortcut]:
        for moment in self._player.index.review.knockouts:
            yield Shortcut(
                "", "", f"Go to turn {moment.turn}, {moment.text}", partial(self._player.seek, moment.position)
            )

    def redraw(self) -> None:
        player = self._player
        buttons = (
            ("« ", "previous turn", _BUTTON),
            ("‹ ", "previous", _BUTTON),
            (" ║ pause " if player.playing else " ▸ play  ", "play", f"reverse {_BUTTON}"),
            (" ›", "next", _BUTTON),
            (" » ", "next turn", _BUTTON),
        )
        keys = {each.label: each for each in self.shortcuts}
        speed = clickable(Content.styled(f"{player.speed:g}×".center(6), "$foreground"), "next_speed")
        faces = (keys[label].button(Content.styled(text, style)) for text, label, style in buttons)
        self._buttons.show([Content.assemble(*faces, speed)])
        total = str(player.index.length)
        self._counter.show([Content.styled(f" {player.position:>{len(total)}}/{total}", "$muted")])
        self._timeline.show(player.index, player.sides, player.position)
