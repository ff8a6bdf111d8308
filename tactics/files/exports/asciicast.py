"""A battle as an asciicast v2 recording, which asciinema plays."""

import json
import textwrap
from collections.abc import Iterator
from itertools import zip_longest

from rich.cells import cell_len, chop_cells, set_cell_size

from tactics.engine.game import Game
from tactics.engine.history.events import EventKind
from tactics.files.exports.markup import aligned, one_line
from tactics.files.exports.report import status_rows, turn_span, what_next
from tactics.files.saves.reading import SavedBattle
from tactics.files.status import board_text

_SIDE_WIDTH = 56
_LEAST_HEIGHT = 22
_SECONDS_A_LINE = 0.35
_LONGEST_FRAME = 3.0

# Select Graphic Rendition codes.
_BOLD, _FAINT = "1", "2"
_SIDES = ("1;38;5;75", "1;38;5;215", "1;38;5;212", "1;38;5;79", "1;38;5;227", "1;38;5;147")
_TERRAIN = {".": _FAINT, ",": "33", "T": "32", "~": "34", "+": "33", "#": "7"}
_EVENTS = {
    EventKind.TURN: "1;33",
    EventKind.MOVE: _FAINT,
    EventKind.DETAIL: _FAINT,
    EventKind.HEAL: "32",
    EventKind.DOWN: "1;31",
    EventKind.NARRATION: "35",
    EventKind.END: "1;33",
}


def as_asciicast(saved: SavedBattle, viewer: str | None, turn: int | None = None) -> str:
    grid = saved.playback().game.grid
    width, height = _board_width(grid.width, grid.height) + _SIDE_WIDTH, max(grid.height + 2, _LEAST_HEIGHT) + 2
    header = {"version": 2, "width": width, "height": height, "title": saved.scenario.title}
    lines: list[object] = [header, [0.0, "o", "\x1b[2J\x1b[?25l"]]
    clock, before = 0.0, list[str]()
    for rows, seconds in _frames(saved, viewer, turn, width, height):
        pairs = enumerate(zip_longest(rows, before), 1)
        lines.append([round(clock, 3), "o", "".join(f"\x1b[{y}H\x1b[K{row}" for y, (row, old) in pairs if row != old)])
        clock, before = clock + seconds, rows
    lines.append([round(clock, 3), "o", f"\x1b[{height}H\x1b[?25h\r\n"])
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)


def _frames(
    saved: SavedBattle, viewer: str | None, turn: int | None, width: int, height: int
) -> Iterator[tuple[list[str], float]]:
    playback, log = saved.playback(), list[str]()
    game = playback.game
    first, last = (1, len(saved.steps)) if turn is None else turn_span(saved.steps, turn)
    for position in range(first, last + 1):
        events = [event for event in saved.steps[position - 1].events if event.text and event.shown_to(viewer)]
        if not events and position not in (first, last):
            continue
        for event in events:
            text = "  " * (event.kind is EventKind.DETAIL) + one_line(event.text)
            log += [_styled(part, _EVENTS.get(event.kind, "")) for part in _wrapped(text)]
        playback.seek(position)
        title = _styled(_cropped(f"{saved.scenario.title} · turn {game.timeline.turn}", width), _BOLD)
        footer = _cropped(what_next(game, viewer), width - 1)
        with game.known_by(viewer):
            rows = _board_and_side(game, log, height - 2)
        yield [title, *rows, footer], min(_SECONDS_A_LINE * (len(events) + 1), _LONGEST_FRAME)


def _board_and_side(game: Game, log: list[str], height: int) -> list[str]:
    statuses = status_rows(game)
    table = aligned([(glyph, _cropped(name, 18), at, *rest) for glyph, name, _, at, *rest in statuses.values()])
    side = [_styled(_cropped(row, _SIDE_WIDTH), _color(game, unit)) for unit, row in zip(statuses, table, strict=True)]
    side = [*side[: height // 2], ""]
    side += log[len(side) - height :]
    board, blank = _board(game), " " * _board_width(game.grid.width, game.grid.height)
    board += [blank] * (height - len(board))
    return [left + right for left, right in zip_longest(board, side, fillvalue="")]


def _board(game: Game) -> list[str]:
    grid = game.grid
    lines = [line.ljust(_board_width(grid.width, grid.height)) for line in board_text(game).split("\n")]
    rows, margin = [_styled(line, _FAINT) for line in lines[: -grid.height]], len(str(grid.height)) + 1
    for y, line in enumerate(lines[-grid.height :]):
        cells = []
        for x in range(grid.width):
            unit = game.units.in_column((x, y))
            style = f"7;{_color(game, unit)}" if unit else _TERRAIN.get(grid.rows[y][x], "")
            cells.append(_styled(line[margin + 2 * x : margin + 2 * x + 2], style))
        rows.append(_styled(line[:margin], _FAINT) + "".join(cells) + line[margin + 2 * grid.width :])
    return rows


def _board_width(columns: int, rows: int) -> int:
    return len(str(rows)) + 2 * columns + 3


def _color(game: Game, unit: int) -> str:
    sides = game.units.sides()
    return _FAINT if game.combat.is_down(unit) else _SIDES[sides.index(game.side(unit)) % len(_SIDES)]


def _wrapped(text: str) -> list[str]:
    """Wide characters take more columns than textwrap counts, so its lines may need chopping."""
    lines = textwrap.wrap(text, _SIDE_WIDTH, subsequent_indent="  ")
    return [part for line in lines for part in chop_cells(line, _SIDE_WIDTH)]


def _cropped(text: str, width: int) -> str:
    text = one_line(text)
    return text if cell_len(text) <= width else set_cell_size(text, width - 1) + "…"


def _styled(text: str, style: str) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if style else text
