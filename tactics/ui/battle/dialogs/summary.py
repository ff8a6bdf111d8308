"""The end of a battle: who won, how each unit did, and what to do next."""

from collections.abc import Collection, Iterator
from enum import Enum
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.content import Content

from tactics.engine.state.components import Down
from tactics.ui.battle.hud.cards import health_bar
from tactics.ui.battle.view import View
from tactics.ui.replay.review_panel import ReviewPanel
from tactics.ui.widgets.dialogs import Dialog
from tactics.ui.widgets.pages import TextPage
from tactics.ui.widgets.panel import clickable, key_hint

_NAME = 20
# The dialog's border, padding and keys.
_AROUND = 5


class Ending(Enum):
    RETRY = "retry"
    NEXT = "next"
    LEAVE = "leave"


class Epilogue(NamedTuple):
    """What a battle means beyond itself."""

    news: Content | None = None
    following: str = ""
    """The title of the battle that comes next."""
    lead_in: str = ""
    """What kind of battle that is, such as "Next mission"."""


class Summary(Dialog[Ending | int]):
    """Closes with an `Ending`, or with the position in the battle to review."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("r", "end('retry')"),
        ("n", "next"),
        ("v", "review"),
        ("q", "end('leave')"),
        *((str(number), f"swing({number})") for number in (1, 2, 3)),
    ]

    def __init__(
        self,
        view: View,
        review_panel: ReviewPanel,
        people: Collection[str],
        epilogue: Epilogue,
        *,
        can_retry: bool = True,
    ) -> None:
        """`people` are the sides that a person played."""
        super().__init__(view.game.scenario.title)
        self.view, self.review_panel, self.people, self.epilogue = view, review_panel, people, epilogue
        self._can_retry = can_retry

    def body(self) -> ComposeResult:
        yield VerticalScroll(TextPage(self.lines()), self.review_panel)

    def on_resize(self) -> None:
        self.query_one(VerticalScroll).styles.max_height = max(self.size.height - _AROUND, 1)

    def keys(self) -> list[Content]:
        return [
            *([key_hint("n", "Next", "next")] if self.epilogue.following else []),
            *[key_hint("r", "Retry", "end('retry')")] * self._can_retry,
            key_hint("v", "Review", "review"),
            key_hint("1–3", "swing"),
            key_hint("Esc", "board", "close"),
            key_hint("q", "leave", "end('leave')"),
        ]

    def action_end(self, ending: str) -> None:
        if self._can_retry or Ending(ending) is not Ending.RETRY:
            self.dismiss(Ending(ending))

    def action_next(self) -> None:
        if self.epilogue.following:
            self.action_end("next")

    def action_review(self) -> None:
        self.dismiss(1)

    def action_swing(self, number: int) -> None:
        if number <= len(swings := self.review_panel.review.swings):
            self.dismiss(swings[number - 1].position)

    def lines(self) -> Iterator[Content]:
        view, game = self.view, self.view.game
        yield from self._result()
        yield from filter(None, [self.epilogue.news])
        if following := self.epilogue.following:
            offer = Content.assemble(
                (" n ", "bold reverse $accent"), f" {self.epilogue.lead_in}: ", (following, "bold")
            )
            yield clickable(offer, "next")
        yield Content()
        yield Content.styled(f"{'':{_NAME + 4}}{'health':<20}{'dealt':>7}{'taken':>7}{'KOs':>5}", "$muted")
        units = sorted(game.units.everyone(), key=view.side_number)
        yield from map(self._row, units)
        ours = [unit for unit in units if not self.people or game.units.everyone()[unit].home in self.people]
        carried = {unit: said for unit in ours if (said := "; ".join(game.book.presentation.aftermath(game, unit)))}
        if carried:
            yield Content()
            yield from (Content.assemble(view.name(unit), f": {said}") for unit, said in carried.items())

    def _result(self) -> Iterator[Content]:
        game = self.view.game
        assert game.outcome is not None
        winner, reason = game.outcome.winner, game.outcome.reason
        if winner is None:
            word, style = "DRAW", "$warning"
        elif winner in self.people or not self.people:
            word, style = "VICTORY", "$good"
        else:
            word, style = "DEFEAT", "$bad"
        yield Content.styled(f" {' '.join(word)} ", f"bold reverse {style}")
        yield Content()
        told = f"Victory for {winner}, {reason}," if winner else f"A draw: {reason},"
        yield Content(f"{told} in turn {game.timeline.turn}.")

    def _row(self, unit: int) -> Content:
        view, game = self.view, self.view.game
        gauge, tally, down = (
            next(iter(game.book.presentation.gauges(game, unit))),
            game.combat.tally(unit),
            game.world.find(unit, Down),
        )
        numbers = f" {gauge.now}/{gauge.most}" if gauge.known else ""
        state = Content.styled(down.state, "$bad") if down else health_bar(gauge, 10) + numbers
        return Content.assemble(
            view.label(unit).truncate(_NAME + 3, ellipsis=True, pad=True),
            " ",
            state.truncate(20, ellipsis=True, pad=True),
            f" {tally.dealt:>6} {tally.taken:>6} {tally.knockouts:>4}",
        )
