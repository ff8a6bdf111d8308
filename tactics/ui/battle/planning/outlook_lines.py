"""A command's consequences in words, for the lower panel."""

from collections.abc import Iterator
from fractions import Fraction

from textual.content import Content

from tactics.engine.board.cells import Point, cell_name, point_name
from tactics.engine.knowledge.consequences import Consequences, Displacement, Fate, Gain
from tactics.engine.text.wording import is_a_state, percent
from tactics.ui.battle.view import View
from tactics.ui.widgets.panel import hang

_MOST_WAYS = 2
_ROUGH_STEP = Fraction(1, 20)


def fate_parts(view: View, unit: int, fate: Fate, exact: bool, *, is_forecast: bool = False) -> list[Content]:
    """A few words for each thing that may happen to it. If its health `is_forecast`, the odds give its chances."""
    parts = list(_health(view, unit, fate, exact, is_forecast))
    if fate.down and not is_forecast:
        parts.append(_likely("KO", fate.down, exact, "bold $accent"))
    if fate.raised:
        parts.append(_likely("gets up", fate.raised, exact, "$good"))
    parts += [_likely(_moved(view, move), chance, exact, "") for move, chance in fate.displacements[:_MOST_WAYS]]
    parts += [_likely(_named(gain), gain.chance, exact, "$warning") for gain in fate.gains]
    return parts + [_likely(_lost(loss.name), loss.chance, exact, "$muted") for loss in fate.losses]


def scene_lines(view: View, found: Consequences, width: int) -> Iterator[Content]:
    """Who appears, and what changes on the map."""
    for (name, at), chance in found.arrivals.items():
        yield from hang(_likely(f"{name} appears at {point_name(at)}", chance, found.exact, "$magic"), width)
    if found.reshaped:
        cells = ", ".join(map(cell_name, found.reshaped))
        yield from hang(_likely(f"Changes the ground at {cells}", max(found.reshaped.values()), found.exact, ""), width)


def span(least: int, most: int) -> str:
    return str(least) if least == most else f"{least}–{most}"


def _health(view: View, unit: int, fate: Fate, exact: bool, is_forecast: bool) -> Iterator[Content]:
    """Its range if it changes at all."""
    health, changes = view.game.health(unit), [change for change in fate.change.weights if change]
    if changes and health.known:
        after = span(health.now + min(changes), health.now + max(changes))
        style = "bold $good" if min(changes) > 0 else "bold $bad"
        chance = Fraction(1) if is_forecast else fate.change.chance()
        yield Content.assemble((f"{health.now} → ", "$muted"), _likely(after, chance, exact, style))


def _moved(view: View, move: Displacement) -> str:
    game, end = view.game, point_name(move.end)
    words = [f"driven to {point_name(move.path[-1])}"] if len(move.path) > 1 else []
    if move.into:
        words.append(f"hits {game.name(move.struck) if move.struck else _obstacle(view, move, move.into)}")
    if move.fall:
        words.append(f"falls {move.fall} to {end}")
    elif not move.path:
        words.append(f"appears at {end}")
    return ", ".join(words)


def _obstacle(view: View, move: Displacement, into: Point) -> str:
    if into == move.path[-1]:
        return "a wall"
    terrain = view.game.grid.terrain(into.cell)
    return f"the {'building' if terrain.symbol.isdigit() else terrain.name} at {cell_name(into.cell)}"


def _named(gain: Gain) -> str:
    return f"{gain.name} {span(gain.least, gain.most)}" if gain.most else gain.name


def _lost(condition: str) -> str:
    return f"no longer {condition}" if is_a_state(condition) else f"loses {condition}"


def _likely(what: str, chance: Fraction, exact: bool, style: str) -> Content:
    if chance == 1:
        return Content.styled(what, style)
    rough = min(max(round(chance / _ROUGH_STEP), 1) * _ROUGH_STEP, 1 - _ROUGH_STEP)
    return Content.assemble((what, style), (f" ({percent(chance) if exact else '~' + percent(rough)})", "$muted"))
