"""A run's map, with what lies at the marked stop."""

from collections.abc import Callable, Iterator
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from tactics.campaign.party import Card
from tactics.campaign.run.run import Run
from tactics.campaign.run.state import Phase, Stop
from tactics.ui.battle.view import View
from tactics.ui.board.overview import Overview
from tactics.ui.campaign.party import sheets_dialog
from tactics.ui.campaign.route_map import RouteMap, within_reach
from tactics.ui.campaign.scene import Scene, Stage
from tactics.ui.campaign.scouting import known_enemies, opening_view
from tactics.ui.campaign.shop import shop_notice
from tactics.ui.campaign.stop_lines import LABEL, enemies_in_brief, stop_columns, stop_in_brief, stop_lines, stop_title
from tactics.ui.campaign.telling import cut_to, enter_button, news_lines, side_by_side, wrapped
from tactics.ui.widgets.commands import BoundShortcut, Shortcut, press
from tactics.ui.widgets.pages import one_page
from tactics.ui.widgets.panel import Panel, clickable, key_hint

_ROOM_FOR_A_STOP = 18
_ROOM_FOR_GROUND = 106
_GAP = "   "
_GROUND, _SMALL_GROUND = 50, 25
_PAGE = 66
_SPARED = 2
"""Lines that stops side by side may lose at the foot, where a reward is described."""


def _enemy_line(card: Card) -> Content:
    health = f"{card.max_health} health" * card.health_is_known
    told = " · ".join(filter(None, [f"level {card.level}", health, ", ".join(card.tags)]))
    return clickable(Content.assemble((card.name, "$side-1"), (f" · {told}", "$muted")), press("e"))


class MapScene(Scene):
    MOUSE = (("Click", "marks a stop; a second click goes there"),)

    def __init__(self, run: Run, stage: Stage, back: Callable[[], None] | None = None) -> None:
        """With `back` it is only looked at, from a camp or a reward."""
        super().__init__()
        self._run, self._state, self._stage, self._back = run, run.state, stage, back
        self._route, self._views = RouteMap(run.state), dict[int, View]()
        self._marked = run.state.stop if run.state.phase is Phase.BATTLE else None
        self._map, self._about, self._ground = Panel(id="route"), Panel(id="stop", classes="box"), Overview()

    def compose(self) -> ComposeResult:
        yield self._map
        yield Horizontal(self._about, self._ground)

    def shortcuts(self) -> Iterator[BoundShortcut]:
        yield Shortcut("down j tab", "choose", "Mark a stop", partial(self._step, 0, 1), shown_as="↑↓")
        yield Shortcut("up k shift+tab", "", "", partial(self._step, 0, -1))
        yield Shortcut("right l", "look on", "Look along the map", partial(self._step, 1, 0), shown_as="←→")
        yield Shortcut("left h", "", "", partial(self._step, -1, 0))
        for place, stop in enumerate(self._state.ahead, 1):
            yield Shortcut(str(place), "", "", partial(self._show, stop))
        yield Shortcut("enter", "go", "Go to the marked stop", self._go)
        yield Shortcut("e", "enemies", "The sheets of a stop's enemies", self._show_enemies)
        yield Shortcut("z", "", "Read all of the lower panel", self._read)
        if self._back:
            yield Shortcut("escape m", "back", "Put the map away", self._back)
        else:
            yield Shortcut("escape", "", "", partial(self._show, None), when=lambda: self._marked and self._is_free)

    def mark(self, place: int, way: int | None = None) -> None:
        stop = next((each for each in self._state.stops if each.id == place), None)
        if stop and stop == self._marked and stop in self._state.ahead and self._is_free:
            self._go()
        elif stop:
            self._show(stop)

    @property
    def _is_free(self) -> bool:
        return self._state.phase is Phase.MAP and not self._back

    def _step(self, across: int, down: int) -> None:
        rows, stop, ahead = self._route.rows, self._marked, self._state.ahead
        if stop is None:
            self._show(ahead[min(down, 0)] if ahead and across >= 0 else rows[len(self._state.path[:-1])][0])
        elif down:
            self._show(rows[stop.row][(stop.lane + down) % len(rows[stop.row])])
        elif 0 <= stop.row + across < len(rows):
            row = rows[stop.row + across]
            linked = [each for each in row if each.id in stop.leads_to or stop.id in each.leads_to]
            self._show(min(linked or row, key=lambda each: abs(each.lane - stop.lane)))

    def _go(self) -> None:
        if self._back:
            self._back()
        elif not self._is_free:
            self._stage.fight()
        elif self._marked and self._marked in self._state.ahead:
            self._stage.change(partial(self._run.enter, self._marked.id))

    def _show_enemies(self) -> None:
        if self._marked and (cards := self._enemies(self._marked)):
            self.app.push_screen(sheets_dialog(self._marked.title, cards))
        else:
            self.notify("Mark a battle whose enemies are known.")

    def _enemies(self, stop: Stop) -> list[Card]:
        return known_enemies(self._state, stop, partial(self._view, stop))

    def _read(self) -> None:
        title, lines = self._told(_PAGE)
        self.app.push_screen(one_page(title.plain, lines))

    # Drawing

    def fit(self) -> None:
        self._show(self._marked)

    def _view(self, stop: Stop) -> View:
        if stop.id not in self._views:
            self._views[stop.id] = opening_view(self._state, stop)
        return self._views[stop.id]

    def _show(self, stop: Stop | None) -> None:
        self._marked, (width, height) = stop, self.size
        spacing = 4 if height >= self._route.height(4) + _ROOM_FOR_A_STOP else 2
        route = self._route.lines(width, spacing, stop)
        self._map.show([Content(), *route] if height > 24 else route)
        ground = (_GROUND if width >= _ROOM_FOR_GROUND else _SMALL_GROUND) * bool(stop and stop.encounter)
        self._ground.styles.width, self._ground.display = ground, bool(ground)
        self._ground.show(self._view(stop).picture if stop and ground else None)
        inner, room = max(width - ground - 4, LABEL + 2), height - len(route) - (height > 24) - 2
        title, lines = self._told(inner, room)
        if stop and stop.encounter and len(lines) + 2 < room:
            lines += cut_to(
                [Content(), *wrapped(map(_enemy_line, self._enemies(stop)), inner, 2)], room - len(lines), inner
            )
        if stop is None and len(compared := self._compared(inner)) <= room + _SPARED:
            lines = compared[:room]
        self._about.show(cut_to(lines, room, inner, "… z"), title, self._prompt())

    def _told(self, width: int, room: int | None = None) -> tuple[Content, list[Content]]:
        if self._marked:
            return stop_title(self._marked), stop_lines(self._state, self._marked, width)
        lines = wrapped(self._ways_on(with_enemies=True), width, 2)
        if room is not None and len(lines) > room:
            lines = wrapped(self._ways_on(with_enemies=False), width, 2)
        return Content("Where next?"), lines

    def _ways_on(self, *, with_enemies: bool) -> list[Content]:
        state, lines = self._state, []
        for place, stop in enumerate(state.ahead, 1):
            way = Content.assemble((f"{place} ", "bold $accent"), stop_in_brief(state, stop))
            lines.append(clickable(way, f"mark({stop.id})"))
            if with_enemies and (enemies := enemies_in_brief(state, stop)):
                lines.append(enemies.pad_left(2))
        return [*lines, Content(), *self._news()]

    def _news(self) -> list[Content]:
        return [*news_lines(self._state.news), *shop_notice(self._run.wares() if self._is_free else ())]

    def _compared(self, width: int) -> list[Content]:
        """All that is known of each stop ahead, side by side."""
        state = self._state
        each = max((width + len(_GAP)) // max(len(state.ahead), 1) - len(_GAP), LABEL + 2)
        columns = []
        for place, told in enumerate(stop_columns(state, state.ahead, each)):
            stop = state.ahead[place]
            title = Content.assemble((f"{place + 1} ", "bold $accent"), stop_title(stop))
            columns.append([clickable(line, f"mark({stop.id})") for line in (title, *told)])
        news = wrapped(self._news(), width, 2)
        return [*news, Content(), *side_by_side(columns, each, _GAP)]

    def _prompt(self) -> Content:
        state, stop = self._state, self._marked
        if not self._is_free:
            return enter_button("back" if self._back else "go on with the battle")
        if stop is None:
            return key_hint("↑↓", "or a click marks a stop")
        if stop in state.ahead:
            return enter_button("go there")
        why = "further on" if stop.id in within_reach(state) else "done" if stop.id in state.path else "out of reach"
        return Content(why)
