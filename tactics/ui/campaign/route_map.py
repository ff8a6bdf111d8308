"""A run's map, drawn from left to right: a column for each row of stops, and the ways between them."""

from collections.abc import Iterator
from enum import IntEnum
from itertools import groupby, pairwise

from textual.content import Content

from tactics.campaign.run.content import StopKind
from tactics.campaign.run.danger import Danger, danger_of, threat
from tactics.campaign.run.state import RunState, Stop
from tactics.ui.widgets.panel import clickable

DANGER_STYLES = {Danger.LOW: "$good", Danger.FAIR: "$foreground", Danger.HIGH: "$warning", Danger.DEADLY: "bold $bad"}
KIND_COLORS = {
    StopKind.BATTLE: "$side-1",
    StopKind.ELITE: "$side-2",
    StopKind.BOSS: "$bad",
    StopKind.CAMP: "$good",
    StopKind.EVENT: "$magic",
}

_LABEL, _BRACKETS = 6, 2
_GAPS = range(3, 8)
_EDGE = 2
"""Columns at each side, for the arrows that say that the map goes on."""
_JOINTS = {
    frozenset(ends): joint
    for ends, joint in zip(
        ("ew", "ns", "es", "sw", "en", "nw", "ens", "nsw", "esw", "enw", "ensw"), "─│╭╮╰╯├┤┬┴┼", strict=True
    )
}


class _Use(IntEnum):
    """Of a way. Where two share a cell, the later one gives it its color."""

    SHUT = 0
    OPEN = 1
    WALKED = 2
    MARKED = 3


_WAY_STYLES = {_Use.SHUT: "$faint", _Use.OPEN: "$muted", _Use.WALKED: "bold $side-0", _Use.MARKED: "bold $accent"}


def within_reach(state: RunState) -> set[int]:
    """The stops to which some way still leads."""
    reached = {stop.id for stop in state.ahead}
    for stop in state.stops:
        reached.update(stop.leads_to if stop.id in reached else ())
    return reached


class RouteMap:
    def __init__(self, state: RunState) -> None:
        self._state, self._reach = state, within_reach(state)
        self.rows = [list(row) for _, row in groupby(state.stops, key=lambda stop: stop.row)]
        self._lanes = max(map(len, self.rows))
        # The squad will have grown by a later act, so its dangers would all read as deadly.
        self._dangers = {
            stop.id: danger_of(state, threat(state, stop, stop.encounter))
            for stop in state.stops
            if stop.encounter and stop.id in self._reach and stop.act == state.act
        }

    def height(self, spacing: int) -> int:
        """A line for the acts' names, and one under the last lane for its dangers."""
        return (self._lanes - 1) * spacing + 3

    def lines(self, width: int, spacing: int, marked: Stop | None) -> list[Content]:
        """`spacing`, 2 or 4, is the lines from one lane to the next. The rows that are shown include `marked`."""
        room, count = width - 2 * _EDGE - _BRACKETS, len(self.rows)
        gap = max((each for each in _GAPS[::2] if count * (_LABEL + each) - each <= room), default=_GAPS[0])
        shown = max(1, min(count, (room + gap) // (_LABEL + gap)))
        here = self._state.stop.row if self._state.path else 0
        first = min(max(here, marked.row + 2 - shown), marked.row) if marked else here
        first = max(0, min(first, count - shown))
        rows = self.rows[first : first + shown]
        columns = [self._stops(rows[0], spacing, marked)]
        for row, following in pairwise(rows):
            columns += [self._ways(row, following, spacing, gap, marked), self._stops(following, spacing, marked)]
        margin = " " * max(0, (room - shown * (_LABEL + gap) + gap) // 2)
        middle = (self._lanes - 1) * spacing // 2
        before = clickable(Content.styled("◂ ", "$accent"), f"mark({self.rows[first - 1][0].id})")
        after = clickable(Content.styled(" ▸", "$accent"), f"mark({self.rows[(first + shown) % count][0].id})")
        lines = [Content.assemble(margin, "  ", *self._acts(rows, gap))]
        for y, parts in enumerate(zip(*columns, strict=True)):
            left, right = first and y == middle, first + shown < count and y == middle
            lines.append(Content.assemble(margin, before if left else "  ", *parts, after if right else ""))
        return lines

    def _acts(self, rows: list[list[Stop]], gap: int) -> Iterator[Content]:
        for act, group in groupby(rows, key=lambda row: row[0].act):
            width = sum(self._width(row[0]) + gap for row in group) - gap
            style = "bold $accent" if act == self._state.act else "$muted"
            name = Content.styled(f"Act {act + 1} · {self._state.content.acts[act].name} ", style)
            if name.cell_length > width:
                name = name[len("Act ") :].truncate(width, ellipsis=True)
            yield Content.assemble(name, ("┈" * (width - name.cell_length), "$faint"), " " * gap)

    def _width(self, stop: Stop) -> int:
        """Of its whole row."""
        return _LABEL + _BRACKETS * any(each.row == stop.row for each in self._state.ahead)

    def _line_of(self, stop: Stop, spacing: int) -> int:
        """The stops of a short row are spread out, so that no way has to pass one."""
        count, last = len(self.rows[stop.row]), self._lanes - 1
        return last * spacing // 2 if count == 1 else round(stop.lane * last / (count - 1)) * spacing

    def _stops(self, row: list[Stop], spacing: int, marked: Stop | None) -> list[Content]:
        lines = [Content(" " * self._width(row[0]))] * (self.height(spacing) - 1)
        for stop in row:
            y = self._line_of(stop, spacing)
            lines[y : y + 2] = (clickable(each, f"mark({stop.id})") for each in self._stop(stop, stop == marked))
        return lines

    def _stop(self, stop: Stop, is_marked: bool) -> tuple[Content, Content]:
        """Brackets and words say all that the colors do."""
        state, color, name = self._state, KIND_COLORS[stop.kind], str(stop.kind)
        danger = self._dangers.get(stop.id)
        note = (str(danger), DANGER_STYLES[danger]) if danger else ("", "")
        if stop.id in state.path:
            style, note = "bold $side-0", ("● here" if stop == state.stop else "done", "$side-0")
        elif stop in state.ahead:
            name, style = f"[{name}]", f"bold {color}"
        else:
            style = color if stop.id in self._reach else "strike $faint"
        padding = self._width(stop) - len(name)
        label = Content.assemble(" " * (padding // 2), (name, style), " " * (padding - padding // 2))
        if is_marked:
            label = Content.styled(label.plain, "bold reverse $accent")
        return label, Content.styled(note[0].center(self._width(stop)), note[1])

    def _use(self, start: Stop, end: int, marked: Stop | None) -> _Use:
        path = self._state.path
        if start.id in path and end in path:
            return _Use.WALKED
        is_here = bool(path) and start.id == path[-1]
        if not (is_here or start.id in self._reach):
            return _Use.SHUT
        return _Use.MARKED if marked and (marked == start or (is_here and marked.id == end)) else _Use.OPEN

    def _ways(
        self, row: list[Stop], following: list[Stop], spacing: int, gap: int, marked: Stop | None
    ) -> list[Content]:
        ways = sorted(
            (self._use(stop, end, marked), self._line_of(stop, spacing), self._line_of(self._state.stops[end], spacing))
            for stop in row
            for end in stop.leads_to
        )
        # Joined lines would claim that each stop leads to all the next, so they are drawn only where that is so.
        draw = _joined if len(ways) == len(row) * len(following) else _slanted
        cells = draw(ways, gap)
        return [
            Content.assemble(*(cells.get((x, y), " ") for x in range(gap))) for y in range(self.height(spacing) - 1)
        ]


_Ways = list[tuple[_Use, int, int]]
"""Each with the lines on which it starts and ends, the least used first."""
_Cells = dict[tuple[int, int], tuple[str, str]]


def _joined(ways: _Ways, gap: int) -> _Cells:
    ends: dict[tuple[int, int], set[str]] = {}
    cells: _Cells = {}
    middle = gap // 2
    for use, start, end in ways:
        step = 1 if end >= start else -1
        path = [(x, start) for x in range(-1, middle)] + [(middle, y) for y in range(start, end + step, step)]
        path += [(x, end) for x in range(middle + 1, gap + 1)]
        for cell, other in (*pairwise(path), *pairwise(reversed(path))):
            side = "ew"[other[0] < cell[0]] if other[1] == cell[1] else "sn"[other[1] < cell[1]]
            ends.setdefault(cell, set()).add(side)
        cells |= {cell: (_JOINTS[frozenset(ends[cell])], _WAY_STYLES[use]) for cell in path[1:-1]}
    return cells


def _slanted(ways: _Ways, gap: int) -> _Cells:
    cells: _Cells = {}
    for use, start, end in ways:
        style, step = _WAY_STYLES[use], 1 if end > start else -1
        between = range(start + step, end, step)
        run = min(len(between), gap)
        left = (gap - run) // 2
        cells |= {(x, start): ("─", style) for x in range(left)}
        cells |= {(x, end): ("─", style) for x in range(left + run, gap)}
        for number, y in enumerate(between):
            cell, stroke = (left + number * run // len(between), y), "╲" if step > 0 else "╱"
            crosses = cells.get(cell, (stroke,))[0] in "╲╱╳".replace(stroke, "")
            cells[cell] = "╳" if crosses else stroke, style
    return cells
