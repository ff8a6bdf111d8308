"""A few choices side by side. None is marked at first, so a stray Enter takes none."""

from collections.abc import Iterator, Sequence
from functools import partial

from textual.content import Content

from tactics.ui.campaign.choices import Choice, Way
from tactics.ui.campaign.telling import cut_to, enter_button, wrapped
from tactics.ui.widgets.commands import BoundShortcut, Shortcut
from tactics.ui.widgets.pages import heading, one_page
from tactics.ui.widgets.panel import Panel, clickable, flow, key_hint, spread

_WIDEST_CARD, _PROSE = 44, 96
_FRAME = 4
_TALL = 24
_ROOM_FOR_WORDS = 100, 30
_LEAST_DETAILS, _LEAST_WAYS = 3, 4
_MORE = "… z"


class Hand(Panel):
    """Its screen passes on its `shortcuts`, and the action `mark(choice, way)`."""

    DEFAULT_CSS = "Hand { height: 1fr; padding: 0 1; text-wrap: nowrap; }"

    def __init__(
        self, intro: Sequence[Content], choices: Sequence[Choice], *, stacked: bool = False, wordy: bool = False
    ) -> None:
        """`stacked` ones are a list under their `intro`, as a story's are. So are `wordy` ones in a small terminal."""
        super().__init__()
        self._intro, self._choices, self._always_stacked, self._wordy = intro, choices, stacked, wordy
        self._choice: int | None = None
        self._way: int | None = None
        self._first = 0
        """Of the marked choice's ways, the first that is shown."""

    def shortcuts(self) -> Iterator[BoundShortcut]:
        across, down = ("right l", "left h", "←→"), ("down j", "up k", "↑↓")
        choices, ways = (down, across) if self._stacked else (across, down)
        yield Shortcut(f"{choices[0]} tab", "choose", "Mark a choice", partial(self._step, 1), shown_as=choices[2])
        yield Shortcut(f"{choices[1]} shift+tab", "", "", partial(self._step, -1))
        has_ways = any(len(each.ways) > 1 for each in self._choices)
        yield Shortcut(ways[0], "who" * has_ways, "Mark who it is for", partial(self._step_way, 1), shown_as=ways[2])
        yield Shortcut(ways[1], "", "", partial(self._step_way, -1))
        for place in range(min(len(self._choices), 9)):
            yield Shortcut(str(place + 1), "", "", partial(self.mark, place))
        yield Shortcut("enter", "take", "Take what is marked", self._take)
        yield Shortcut("z", "read all", "Read all that the choices would do", self._read)

    def mark(self, choice: int, way: int | None = None) -> None:
        """A way that is marked a second time is taken."""
        if choice >= len(self._choices) or (way or 0) >= len(ways := self._choices[choice].ways):
            return
        if way is not None and (choice, way) == (self._choice, self._way):
            self._take()
            return
        is_open = [place for place, each in enumerate(ways) if not each.refusal]
        only = 0 if len(ways) == 1 else is_open[0] if len(is_open) == 1 else None
        self._choice, self._way = choice, only if way is None else way
        self.on_resize()

    def on_mouse_scroll_down(self) -> None:
        self._step_way(1)

    def on_mouse_scroll_up(self) -> None:
        self._step_way(-1)

    @property
    def _stacked(self) -> bool:
        width, height = self.app.size
        return self._always_stacked or (self._wordy and (width < _ROOM_FOR_WORDS[0] or height < _ROOM_FOR_WORDS[1]))

    @property
    def _marked(self) -> Way | None:
        return None if self._choice is None or self._way is None else self._choices[self._choice].ways[self._way]

    def _step(self, by: int) -> None:
        self.mark((min(by, 0) if self._choice is None else self._choice + by) % len(self._choices))

    def _step_way(self, by: int) -> None:
        if self._choice is None:
            self.mark(0)
        else:
            ways = self._choices[self._choice].ways
            stops = [place for place, way in enumerate(ways) if not way.refusal] or list(range(len(ways)))
            self._way = stops[(stops.index(self._way) + by if self._way in stops else min(by, 0)) % len(stops)]
            self.on_resize()

    def _take(self) -> None:
        if (way := self._marked) and not way.refusal:
            way.do()

    def _read(self) -> None:
        lines = [*self._intro]
        for choice in self._choices:
            lines += [*heading(choice.title), *filter(None, choice.lines), *_details(choice.ways)]
        self.app.push_screen(one_page("The choices", lines))

    # Drawing

    def on_resize(self) -> None:
        width, height = self.size
        if width > _FRAME:
            self.show(self._listed(width, height) if self._stacked else self._dealt(width, height))

    def _dealt(self, width: int, height: int) -> list[Content]:
        count = len(self._choices)
        unit = max(min((width - count + 1) // count, _WIDEST_CARD), _FRAME + 2)
        whole = unit * count + count - 1
        margin, width = max(width - whole, 0) // 2, min(width, whole)
        intro = cut_to(wrapped(self._intro, width), height // 4, width, _MORE)
        is_tall = height > _TALL
        intro = [*[Content()] * (height // 10), *intro, Content()] if is_tall else intro
        room = height - len(intro) - max(_LEAST_DETAILS, height // 4) - 3
        texts = [wrapped(choice.lines, unit - _FRAME) for choice in self._choices]
        ways = [len(choice.ways) * bool(choice.ways[0].label) for choice in self._choices]
        if max(map(len, texts)) + min(max(ways), _LEAST_WAYS) >= room:
            texts = [list(filter(None, text)) for text in texts]
        inside = max(len(text) + rows + bool(rows) for text, rows in zip(texts, ways, strict=True))
        inside = max(1, min(room, max(inside, height // 3)))
        cards = [self._card(place, texts[place], ways[place], unit, inside) for place in range(count)]
        lines = [*intro, *map(Content(" ").join, zip(*cards, strict=True)), *[Content()] * is_tall, self._prompt()]
        lines += cut_to(wrapped(self._marked_details(), width, 2), height - len(lines), width, _MORE)
        return [line.pad_left(margin) for line in lines]

    def _card(self, place: int, text: list[Content], ways: int, width: int, height: int) -> list[Content]:
        choice, inner, is_marked = self._choices[place], width - _FRAME, place == self._choice
        rows = min(ways, height, max(_LEAST_WAYS, height - len(text) - 1))
        # The list moves only when it must, so that a second click lands on what the first one marked.
        if is_marked:
            self._first = max(0, min(max(self._first, (self._way or 0) + 1 - rows), self._way or 0, ways - rows))
        first = self._first * is_marked
        listed = [self._way_label(place, way, inner) for way in range(first, first + rows)]
        text = cut_to(text, height - rows, inner, _MORE)
        body = [*text, *[Content()] * (height - rows - len(text)), *listed]
        edge = "$accent" if is_marked else "$faint"

        def border(left: str, label: Content, right: str) -> Content:
            label = label.truncate(width - 2, ellipsis=True)
            return Content.assemble((left, edge), label, ("─" * (width - 2 - label.cell_length) + right, edge))

        def marking(part: Content) -> Content:
            return clickable(part, f"mark({place})")

        side = marking(Content.styled("│", edge))
        foot = f" {first + 1}–{first + rows} of {ways} " if rows < ways else f" {choice.badge} " * bool(choice.badge)
        padded = [line.truncate(inner, ellipsis=True, pad=True) for line in body]
        padded[: len(body) - rows] = map(marking, padded[: len(body) - rows])
        return [
            marking(border("╭", self._heading(place), "╮")),
            *(Content.assemble(side, " ", line, " ", side) for line in padded),
            marking(border("╰", Content.styled(foot, "$magic"), "╯")),
        ]

    def _listed(self, width: int, height: int) -> list[Content]:
        margin, width = max(width - _PROSE, 0) // 2, min(width, _PROSE)
        blocks = []
        for place, choice in enumerate(self._choices):
            run_on = [Content(" ").join(filter(None, choice.lines))]
            told = wrapped(run_on if self._wordy else choice.lines, width - _FRAME)
            title = self._heading(place) + Content.styled(f" {choice.badge}", "$magic")
            block = [clickable(line, f"mark({place})") for line in (title, *_indented(told))]
            if place == self._choice and choice.ways[0].label:
                block += _indented(flow((self._way_label(place, way) for way in range(len(choice.ways))), width - 4))
            blocks.append(block)
        intro, needed = wrapped(self._intro, width), sum(map(len, blocks)) + 2
        gap = [Content()] * (len(intro) + needed + len(blocks) + _LEAST_DETAILS < height)
        if needed + (0 if self._wordy else _LEAST_DETAILS) > height:
            blocks = [block if place == self._choice else block[:1] for place, block in enumerate(blocks)]
        listed = [line for block in blocks for line in (*block, *gap)]
        lines = [
            *gap * max(1, height // 10),
            *cut_to(intro, height - len(listed) - 2, width, _MORE),
            Content(),
            *listed,
            self._prompt(),
        ]
        lines += cut_to(wrapped(self._marked_details(), width, 2), height - len(lines), width, _MORE)
        return [line.pad_left(margin) for line in lines]

    def _heading(self, place: int) -> Content:
        choice, is_marked = self._choices[place], place == self._choice
        if is_marked:
            return Content.styled(f" {place + 1} {choice.title} ", "bold reverse $accent")
        style = "$muted" if all(way.refusal for way in choice.ways) else "bold"
        return Content.assemble((f" {place + 1} ", "$accent"), (f"{choice.title} ", style))

    def _way_label(self, choice: int, place: int, width: int = 0) -> Content:
        way, is_marked = self._choices[choice].ways[place], (choice, place) == (self._choice, self._way)
        name = Content.styled(f"{'×' if way.refusal else '▸'} {way.label}", "$muted" if way.refusal else "$side-0")
        note = Content.styled(way.note, "$magic")
        label = name if not note else spread(name, note, width) if width else Content.assemble(name, " ", note)
        label = label.truncate(width, ellipsis=True, pad=True) if width else label
        label = Content.styled(label.plain, "bold reverse $side-0") if is_marked else label
        return clickable(label, f"mark({choice}, {place})")

    def _prompt(self) -> Content:
        choices, ways = ("↑↓", "←→") if self._stacked else ("←→", "↑↓")
        if self._choice is None:
            return key_hint(choices, "or a click marks one, and shows what it would do")
        if (way := self._marked) is None:
            return key_hint(ways, "marks who it is for")
        if way.refusal:
            return Content.styled(f"That cannot be done: {way.refusal}.", "$warning")
        return enter_button(way.deed)

    def _marked_details(self) -> Sequence[Content]:
        if (way := self._marked) and self._choice is not None:
            barred = [each for each in self._choices[self._choice].ways if each.refusal and not way.refusal]
            return list(_details([way, *barred]))
        if self._choice is None:
            return ()
        return list(_details(self._choices[self._choice].ways))


def _details(ways: Sequence[Way]) -> Iterator[Content]:
    """What several have in common is said once."""
    said: set[str] = set()
    for way in ways:
        yield from (line for line in way.details if line.plain not in said)
        said.update(line.plain for line in way.details)
        if way.refusal and way.label:
            yield Content.styled(f"{way.label}: {way.refusal}", "$muted")


def _indented(lines: Sequence[Content]) -> list[Content]:
    return [line.pad_left(3) for line in lines]
