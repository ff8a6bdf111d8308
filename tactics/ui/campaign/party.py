"""A party's members as cards, and their whole sheets."""

from collections.abc import Iterator, Sequence
from functools import partial

from rich.cells import cell_len
from textual.content import Content

from tactics.campaign.members import Members, present
from tactics.campaign.party import Card, PartyRules
from tactics.campaign.wording import Difference
from tactics.engine.rulebook.presentation import Gauge
from tactics.engine.text.wording import counted
from tactics.ui.battle.hud.cards import health_bar
from tactics.ui.campaign.telling import changes_line, changes_told, cut_to, side_by_side, wrapped
from tactics.ui.widgets.pages import Pages, TextPage, fact_lines, heading, labelled
from tactics.ui.widgets.panel import clickable, spread
from tactics.ui.widgets.wrapping_panel import FittedPanel

_BAR, _NAME = 10, 18
_CARD_WIDTHS = range(22, 41)
_CARD_HEIGHT = 5
_ROOM_FOR_CARDS = 34
_GAP = "   "


def health(card: Card, width: int = _BAR) -> Content:
    return health_bar(Gauge("", card.health, card.max_health), width) + f" {card.health}/{card.max_health}"


def _name(card: Card) -> Content:
    return Content.styled(card.name, "bold $side-0" if card.health else "$muted")


def _level(card: Card) -> Content:
    return Content.styled(f"level {card.level}", "$muted")


def _state(card: Card) -> Content:
    """Most of it is no cause for alarm: a rank, a charm, a potion."""
    return Content.styled(", ".join(card.state), "" if card.health else "$warning")


def _burdens_and_gains(card: Card, room: int | None = None) -> list[Content]:
    """Rewards whose names would not fit in the `room` are counted."""
    state, rewards = ", ".join(card.state), ", ".join(reward.name for reward in card.rewards)
    if rewards and room is not None and cell_len(" · ".join(filter(None, [state, rewards]))) > room:
        parts = [Content.styled(counted(len(card.rewards), "reward"), "$magic"), _state(card)]
    else:
        parts = [_state(card), Content.styled(rewards, "$magic")]
    return list(filter(None, parts))


def member_rows(cards: Sequence[Card], width: int | None = None) -> list[Content]:
    """A line each, in columns."""
    names = min(max((cell_len(card.name) for card in cards), default=0), _NAME)
    levels, healths = (max((part(card).cell_length for card in cards), default=0) for part in (_level, health))
    room = None if width is None else width - names - levels - healths - 3
    return [
        Content(" ").join(
            [
                _name(card).truncate(names, ellipsis=True, pad=True),
                _level(card).truncate(levels, pad=True),
                health(card).truncate(healths, pad=True),
                Content.styled(" · ", "$faint").join(_burdens_and_gains(card, room)),
            ]
        )
        for card in cards
    ]


def member_card(card: Card, width: int) -> list[Content]:
    numbers = len(f" {card.max_health}/{card.max_health}")
    top = [spread(_name(card), _level(card), width), health(card, max(width - numbers, 1))]
    return [*top, *wrapped(_burdens_and_gains(card), width)]


def party_changes(rules: PartyRules, before: Members, after: Members) -> list[Content]:
    """A line for each member who was there before, and still is."""
    return [changes_line(name, changes) for name, changes in _changes(rules, before, after)]


def party_growth(rules: PartyRules, before: Members, after: Members) -> list[Content]:
    """What the levels that each has gained brought her. The news tells the rest."""
    gained = {member.name: member.levels_gained for member in present(after)}
    grown = ((was.name, rules.growth(was, gained.get(was.name, 0) - was.levels_gained)) for was in present(before))
    return [Content.assemble((name, "bold"), (" · ", "$faint"), changes_told(told)) for name, told in grown if told]


def _changes(rules: PartyRules, before: Members, after: Members) -> Iterator[tuple[str, list[Difference]]]:
    earlier = {member.name: member for member in present(before)}
    for now in (member for member in present(after) if member.name in earlier):
        was = earlier[now.name]
        changes, old, new = rules.differences(was, now), rules.level(was), rules.level(now)
        is_unsaid = old != new and not any(each.label.startswith("Level") for each in changes)
        yield now.name, [*[Difference("Level", str(old), str(new))] * is_unsaid, *changes]


def sheet_lines(card: Card) -> Iterator[Content]:
    yield Content("  ").join([_name(card), _level(card), *[health(card)] * card.health_is_known])
    is_unsaid = card.about and all(fact.value != card.about for fact in card.facts)
    yield from [Content.styled(card.about, "italic")] * bool(is_unsaid)
    yield from [_state(card)] * bool(card.state)
    yield from [Content.styled(f"Tags: {', '.join(card.tags)}", "$muted")] * bool(card.tags)
    if card.rewards:
        yield from heading("Rewards")
        yield from (labelled(reward.name, reward.about, "$magic") for reward in card.rewards)
    yield from fact_lines(card.facts)


def sheets_dialog(title: str, cards: Sequence[Card], first: int = 0) -> Pages:
    """A page each."""
    return Pages(title, {card.name: partial(_sheet_page, card) for card in cards}, first)


def _sheet_page(card: Card) -> TextPage:
    return TextPage(sheet_lines(card))


class PartyPanel(FittedPanel):
    """Cards side by side or, in a small terminal, a line each. A click on one runs the screen's `sheet(place)`."""

    def __init__(self, cards: Sequence[Card] = (), *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._cards = cards

    def show_cards(self, cards: Sequence[Card]) -> None:
        self._cards = cards
        self.refresh(layout=True)

    def lines_at(self, width: int) -> list[Content]:
        each = min((width + len(_GAP)) // max(len(self._cards), 1) - len(_GAP), _CARD_WIDTHS[-1])
        if each not in _CARD_WIDTHS or self.app.size.height < _ROOM_FOR_CARDS:
            rows = enumerate(member_rows(self._cards, width))
            return [clickable(row.truncate(width, ellipsis=True), f"sheet({place})") for place, row in rows]
        columns = [
            [clickable(line, f"sheet({place})") for line in cut_to(member_card(card, each), _CARD_HEIGHT, each)]
            for place, card in enumerate(self._cards)
        ]
        return list(side_by_side(columns, each, _GAP))
