"""The lines across the top of the screen: the turn and objectives, the order of play, and everyone's health."""

from collections.abc import Mapping

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import clamp

from tactics.ui.battle.hud.cards import health_bar
from tactics.ui.battle.view import View
from tactics.ui.look.palette import side_mark
from tactics.ui.widgets.commands import press
from tactics.ui.widgets.panel import clickable, flow, spread

_DOT = (" · ", "$muted")
_SHORTEST_BAR, _LONGEST_BAR = 4, 10
# A badge, the space after it and the gap before the next.
_FRAME = 5


def objectives(view: View) -> list[tuple[str, str]]:
    """Each side that has an objective, with what it asks."""
    game = view.game
    return [
        (game.objectives.side_of(objective), game.objectives.describe(index))
        for index, objective in enumerate(game.scenario.objectives)
    ]


def header(view: View, width: int) -> Content:
    game = view.game
    current = game.timeline.current
    when = f", {current.slot.label}" if view.active and current and current.slot.label else ""
    turn = Content.styled(f"turn {game.timeline.turn}{when}", "bold")
    title = Content.styled(game.scenario.title, "bold $accent").truncate(width // 3, ellipsis=True)
    book = Content.assemble((game.book.title, "$muted"), _DOT) if width >= 100 else ""
    left = Content.assemble(title, _DOT, book, turn)
    own = view.viewer if view.viewer in view.sides else view.sides[0]
    asked = [Content.styled(f"◎ {text}", "$good") for side, text in objectives(view) if side == own]
    against = [Content.styled(f"{side}: {text}", "$warning") for side, text in objectives(view) if side != own]
    room = max(width - left.cell_length - 2, 1)
    goals = [*(asked or [Content.styled("◎ Rout the enemy", "$good")]), *against]
    right = flow(goals, room)[0].truncate(room, ellipsis=True)
    return spread(left, clickable(right, press("b")), width)


def turn_order(view: View) -> Content:
    """The rest of this turn. The bar cuts off what does not fit."""
    if view.game.outcome is not None:
        return Content.styled("The battle is over.", "$muted")
    entries = []
    for place, (unit, _) in enumerate(view.game.timeline.upcoming()[:30]):
        name = Content(view.game.name(unit)).truncate(14, ellipsis=True)
        if place == 0 and unit == view.active:
            entry = Content.assemble(" ", name, " ").stylize(f"bold reverse {view.color(unit)}")
        else:
            entry = Content.assemble(side_mark(view.side_number(unit)), " ", name).stylize(view.color(unit))
        entries.append(clickable(entry, f"look_at({unit})"))
    entries.append(Content.styled(f"turn {view.game.timeline.turn + 1}", "$muted"))
    return Content.assemble(("Order ", "$muted"), Content.styled(" ▸ ", "$faint").join(entries))


def roster(view: View, width: int, newer: Mapping[int, View] | None = None) -> Content:
    """Everyone's health, with names while there is room for them. Some units may be shown from a `newer` view."""
    game = view.game
    units = sorted(game.units.on_board(), key=view.side_number)[: width // 6]
    names = sum(cell_len(game.name(unit)) + 1 for unit in units)
    named = names + (_FRAME + _SHORTEST_BAR) * len(units) <= width + 2
    bar_width = clamp((width + 2 - names * named) // max(len(units), 1) - _FRAME, 1, _LONGEST_BAR)
    entries = []
    for unit in units:
        now = (newer or {}).get(unit, view)
        name = Content.styled(f"{game.name(unit)} " * named, "$muted" if now.game.combat.is_down(unit) else "")
        gauge = next(iter(game.book.presentation.gauges(now.game, unit)))
        entry = Content.assemble(now.badge(unit), " ", name, health_bar(gauge, bar_width))
        entries.append(clickable(entry, f"look_at({unit})"))
    return Content("  ").join(entries)
