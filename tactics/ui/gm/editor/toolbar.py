"""The terrain and the map tool that are picked, and drawing with them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from textual.content import Content

from tactics.engine.board.terrain import FOREST, TERRAIN
from tactics.files.drafts import shapes, terrain
from tactics.ui.board.picture import Layer, Overlay, Picture
from tactics.ui.gm.editor.panels import terrain_words
from tactics.ui.gm.editor.tools.kinds import Gesture, MapTool, Stroke
from tactics.ui.gm.editor.workspace import Workspace
from tactics.ui.widgets.commands import BoundShortcut, Shortcut, press
from tactics.ui.widgets.panel import clickable, flow, key_hint

_TERRAIN_KEYS = ". , T ~ _ + # 1–9"


class Toolbar:
    def __init__(self, work: Workspace, tools: Sequence[MapTool]) -> None:
        self._work, self._tools = work, tools
        self.tool, self.terrain = tools[0], FOREST

    def shortcuts(self) -> Iterator[BoundShortcut]:
        for symbol in TERRAIN:
            keys, pick = f"{symbol} {symbol.lower()}", partial(self._pick_terrain, symbol)
            yield Shortcut(keys, "", "Pick a terrain by its symbol", pick, shown_as=_TERRAIN_KEYS, in_palette=False)
        yield from (Shortcut(each.key, each.label, each.help, partial(self._pick_tool, each)) for each in self._tools)

    def _pick_terrain(self, symbol: str) -> None:
        self.terrain = symbol
        if self.tool.effect:
            # She means to paint, so she gets a tool that does: one that covers the same cells, if there is one.
            painters = [each for each in self._tools if each.effect is None]
            self.tool = next((each for each in painters if each.cells is self.tool.cells), painters[0])
        self._work.say("")

    def _pick_tool(self, tool: MapTool) -> None:
        self.tool = tool
        self._work.set_mode(None)

    def begin(self, *, dab: bool = False) -> None:
        """Start drawing at the cursor. A `dab` of a freehand tool covers that cell alone."""
        self._work.set_mode(drawing := Drawing(self._work, self))
        if self.tool.gesture is Gesture.POINT or (dab and self.tool.gesture is Gesture.FREEHAND):
            drawing.finish()

    def lines(self, width: int) -> list[Content]:
        named = [each for each in TERRAIN.values() if not each.symbol.isdigit()]
        paints = [_button(each.symbol, each.name, each.symbol, each.symbol == self.terrain) for each in named]
        tall = self.terrain.isdigit()
        taller = str(int(self.terrain) % 9 + 1 if tall else 1)
        paints.append(_button(self.terrain if tall else "1-9", "high", taller, tall))
        tools = [_button(each.key, each.label, each.key, each is self.tool) for each in self._tools]
        height = Content.assemble(" ", key_hint("<", "lower", press("<")), " ", key_hint(">", "raise", press(">")))
        return [
            *flow([Content.styled("Paint", "$muted"), *paints], width, ""),
            *flow([Content.styled("Tool ", "$muted"), *tools, height], width, ""),
        ]

    def status(self) -> Content:
        prompt = self.tool.prompt.format(label=self.tool.label, terrain=terrain_words(self.terrain))
        stroke = [key_hint("Enter", "starts a stroke")] * (self.tool.gesture is Gesture.FREEHAND)
        return Content("  ").join([key_hint("Space", prompt, press("space")), *stroke])


class Drawing:
    """The mode between a map tool's first press and its last."""

    def __init__(self, work: Workspace, toolbar: Toolbar) -> None:
        self._work, self._toolbar, self._path = work, toolbar, [work.cursor]

    def _stroke(self) -> Stroke:
        return Stroke(frozenset(self._toolbar.tool.cells(self._work.draft.grid, self._path)), self._toolbar.terrain)

    def cursor_moved(self) -> None:
        self._path.append(self._work.cursor)

    def finish(self) -> None:
        work, tool, stroke = self._work, self._toolbar.tool, self._stroke()
        work.set_mode(None)
        if tool.effect:
            tool.effect(work, stroke)
        else:
            work.attempt(lambda: terrain.painted(work.draft, *stroke), f"the {tool.label}")

    def picture(self, board: Picture) -> Picture:
        cells, symbol = self._stroke()
        if self._toolbar.tool.effect:
            return replace(board, overlays=(*board.overlays, Overlay(Layer.AREA, cells)))
        grid = board.grid.changed(dict.fromkeys(cells, symbol))
        return replace(board, grid=grid, overlays=(*board.overlays, Overlay(Layer.RANGE, cells)))

    def status(self) -> Content:
        tool, (cells, symbol) = self._toolbar.tool, self._stroke()
        span = shapes.zone_name(cells or self._path)
        text = f"marks {span}" if tool.effect else f"ends the {tool.label}: {terrain_words(symbol)}, {span}"
        hints = [key_hint("Space", text, press("space")), key_hint("Esc", "cancels", press("escape"))]
        return Content("  ").join(hints)


def _button(shown: str, label: str, key: str, chosen: bool) -> Content:
    if chosen:
        return clickable(Content.styled(f" {shown} {label} ", "bold reverse $accent"), press(key))
    return clickable(Content.assemble(" ", (shown, "bold $accent"), f" {label} "), press(key))
