"""What lasts from one round of posts to the next. It is kept in the save's notes."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar
from zlib import crc32

from pydantic import TypeAdapter, ValidationError

from tactics.engine.errors import InputError
from tactics.files.saves.journal import Journal
from tactics.files.saves.notes import POST_FORM
from tactics.orders.forms import PostForm
from tactics.orders.model import Entry, Order, Position, Reply, When, Withdrawal
from tactics.orders.words import key

Playable = TypeVar("Playable", Order, Reply)

_NOTE = "post."


class Notice(NamedTuple):
    """Something that a side must be told of its orders."""

    side: str
    text: str


class Bookmark(NamedTuple):
    """How much a post told its side."""

    events: int = 0
    checksum: int = 0
    """Of those events. If the GM has since taken any back, it no longer fits."""
    paused: tuple[str, ...] = ()
    """The lines of a step that was at a question, which that step will tell again."""
    notices: int = 0


@dataclass
class Ledger:
    orders: list[Order] = field(default_factory=list)
    replies: list[Reply] = field(default_factory=list)
    settled: Position = (0, -1)
    """Where play last stopped or orders came in. The players know of anything that cut an order short up to there."""
    foes: dict[int, list[int]] = field(default_factory=dict)
    """For each unit with a move under way, the enemies that it knew of when orders last came in."""
    notices: list[Notice] = field(default_factory=list)
    heard: list[int] = field(default_factory=list)
    """A checksum for each order ever taken or offered, by which a quotation of it is known."""
    last_paste: int = 0
    labels: dict[str, list[str]] = field(default_factory=dict)
    """By side, the choices that it has been offered, which a standing answer may therefore name."""
    bookmarks: dict[str, list[Bookmark]] = field(default_factory=dict)
    form: PostForm = PostForm.FORUM
    """That of the last post."""

    @staticmethod
    def of(notes: Mapping[str, str]) -> "Ledger":
        parts = (f'"{name.removeprefix(_NOTE)}":{text}' for name, text in notes.items() if name.startswith(_NOTE))
        try:
            return _LEDGER.validate_json("{" + ",".join(parts) + "}")
        except ValidationError:
            raise InputError("the orders that are kept in this save are damaged") from None

    def save_in(self, journal: Journal) -> None:
        """Each field is a note, so that only what has changed is written."""
        fields = _LEDGER.dump_python(self, mode="json").items()
        notes = {_NOTE + name: json.dumps(value, separators=(",", ":")) for name, value in fields}
        journal.note(**{name: text for name, text in notes.items() if journal.notes.get(name) != text})

    def waiting(self, now: Position, unit: int | None = None) -> list[Order]:
        orders = (each for each in _unplayed(self.orders, now) if not (each.resumed and each.played))
        return [each for each in orders if unit in (None, each.unit)]

    def standing(self, now: Position) -> list[Reply]:
        """An answer to one question lapses with the step that asked it."""
        lasting = (each for each in self.replies if each.when is not When.NOW or now[0] == self.settled[0])
        return _unplayed(lasting, now)

    def mark(self, entry: Order | Reply, played: Position) -> None:
        """Call it before the battle changes: an entry counts as played only once the battle is past `played`."""
        self.orders = [each._replace(played=played) if each is entry else each for each in self.orders]
        self.replies = [each._replace(played=played) if each is entry else each for each in self.replies]

    def take_up(self, now: Position) -> None:
        """Unmark what the GM has undone, or play would pass its old position and count it as played."""
        self.drop(each for each in _unplayed(self.orders, now) if each.resumed and each.played)
        self.orders, self.replies = _taken_up(self.orders, now), _taken_up(self.replies, now)

    def drop(self, orders: Iterable[Order]) -> None:
        gone = set(map(id, orders))
        self.orders = [each for each in self.orders if id(each) not in gone]

    def displaced_by(self, entries: Iterable[Entry], adding: set[int], now: Position) -> list[Order | Reply]:
        """What new entries take the place of: a unit's waiting orders, and its standing answer to the same thing."""
        entries = list(entries)
        reordered = {each.unit for each in entries if isinstance(each, Order)} - adding
        answered = {_matter(each) for each in entries if isinstance(each, Reply)}
        withdrawn = {(each.unit, each.of_replies) for each in entries if isinstance(each, Withdrawal)}
        return [
            *(each for each in self.waiting(now) if each.unit in reordered or (each.unit, False) in withdrawn),
            *(each for each in self.standing(now) if _matter(each) in answered or (each.unit, True) in withdrawn),
        ]

    def take(self, entries: Iterable[Entry], adding: set[int], now: Position) -> None:
        entries = list(entries)
        gone = set(map(id, self.displaced_by(entries, adding, now)))
        orders = [each for each in self.waiting(now) if id(each) not in gone]
        replies = [each for each in self.standing(now) if id(each) not in gone and each.when is not When.NOW]
        for entry in entries:
            if isinstance(entry, Order):
                orders.append(entry._replace())
            elif isinstance(entry, Reply):
                replies.append(entry)
            elif entry.of_replies:
                replies = [each for each in replies if each.unit != entry.unit]
            else:
                orders = [each for each in orders if each.unit != entry.unit]
        self.orders = [each._replace(played=None) for each in orders]
        self.replies = [each._replace(played=None) for each in replies]
        self.settled = now
        self.hear((each.unit, each.text) for each in entries)

    def hear(self, orders: Iterable[tuple[int, str]]) -> None:
        self.heard = list(dict.fromkeys((*self.heard, *(_checksum(*each) for each in orders))))

    def has_heard(self, entry: Entry) -> bool:
        return _checksum(entry.unit, entry.text) in self.heard

    def note_labels(self, side: str, labels: Iterable[str]) -> None:
        self.labels[side] = list(dict.fromkeys((*self.labels.get(side, ()), *labels)))


_LEDGER = TypeAdapter(Ledger)


def _unplayed(entries: Iterable[Playable], now: Position) -> list[Playable]:
    return [each for each in entries if each.played is None or each.played >= now]


def _taken_up(entries: Iterable[Playable], now: Position) -> list[Playable]:
    return [each._replace(played=None) if each.played and each.played >= now else each for each in entries]


def _matter(reply: Reply) -> object:
    """Two answers on the same matter cannot both stand, as with `always Guard` and `never Guard`."""
    if reply.when in (When.OFFERED, When.NEVER):
        return reply.unit, reply.once, key(reply.wishes[0])[:1]
    return reply.unit, reply.once, reply.when, reply.attacker


def _checksum(unit: int, text: str) -> int:
    return crc32(repr((unit, key(text))).encode())


def last_form(note: str) -> PostForm:
    """From the note that a campaign carries from each battle to the next, which is empty before the first post."""
    return Ledger.of({POST_FORM: note} if note else {}).form
