"""What has changed on a sheet, cut down to what a player needs."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

_CLAUSES = re.compile(r"(?:[,;]| ·| ) (?![^(]*\))")
_ASIDE = re.compile(r" \([^)]*\)")
_DICE = re.compile(r"(\d+)(d\d+\S*)")
_LINKS = frozenset({"against", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "to", "with"})
"""Words that would be left hanging at the end of a figure."""
_SHORT_CLAUSE = 4
"""In words."""
_MOST_TOLD = 5


class Difference(NamedTuple):
    """One line of a sheet that has changed."""

    label: str
    before: str
    """Empty if the line is new."""
    after: str
    is_added: bool = False
    """`after` is only what the line has gained."""
    full_health: tuple[int, int] | None = None
    """Before and after, on the party's own line for health."""

    @property
    def lead(self) -> str:
        """What is said between the label and `after`."""
        return "now also " if self.is_added else self.before and f"{self.before} → "

    def __str__(self) -> str:
        return f"{self.label}: {self.lead}{self.after}"


def gist(change: Difference) -> Difference:
    """Without the clauses that stay the same, or the words that do in a long one."""
    old, new = _CLAUSES.split(change.before), _CLAUSES.split(change.after)
    lost, gained = [each for each in old if each not in new], [each for each in new if each not in old]
    # Bare numbers mean something only by their places in a list.
    if not (change.before and gained) or any(each.isdecimal() for each in new[1:]):
        return change
    if len(lost) == len(gained):
        pairs = list(map(_differing, lost, gained))
        lost, gained = [was for was, _ in pairs], [now for _, now in pairs]
    return change._replace(before=", ".join(lost), after=", ".join(gained), is_added=not lost)


def _differing(before: str, after: str) -> tuple[str, str]:
    old, new = before.split(), after.split()
    if len(old) != len(new) or len(old) <= _SHORT_CLAUSE or old == new:
        return before, after
    alike = [was == now for was, now in zip(old, new, strict=True)]
    start, end = alike.index(False), len(alike) - len(list(takewhile(bool, reversed(alike))))
    was, now = (_DICE.fullmatch(" ".join(words[start:end])) for words in (old, new))
    if was and now and was[2] == now[2]:
        return _dice(was[1]), _dice(now[1])
    # A word on either side says what a figure is of.
    start -= start > 0 and old[start - 1].isalpha()
    end += end < len(old) and old[end].isalpha() and old[end] not in _LINKS
    return " ".join(old[start:end]).rstrip("."), " ".join(new[start:end]).rstrip(".")


def _dice(count: str) -> str:
    return "1 die" if count == "1" else f"{count} dice"


def said_once(changes: Sequence[Difference]) -> list[Difference]:
    """A sheet has a line of its own for health, under its book's name for it, which would repeat the party's."""
    for health in changes:
        if health.full_health:
            full, others = tuple(map(str, health.full_health)), (each for each in changes if each != health)
            repeats = (each for each in others if (each.before, each.after) == full or each.label == health.label)
            again = next(repeats, None)
            return [each for each in changes if each != again]
    return list(changes)


def in_brief(changes: Sequence[Difference]) -> list[Difference]:
    return [gist(each) for each in said_once(changes)]


def as_growth(changes: Sequence[Difference]) -> list[Difference]:
    """The first few that a level made, without their asides. The level itself and present health are left out."""
    lines = map(_plainly, said_once(changes))
    grown = [gist(each) for each in lines if each.before != each.after and not each.label.startswith("Level")]
    return grown[:_MOST_TOLD]


def _plainly(change: Difference) -> Difference:
    if change.full_health:
        was, now = change.full_health
        return Difference("Full health", str(was), str(now))
    label, before, after = (_ASIDE.sub("", part) for part in (change.label, change.before, change.after))
    return Difference(label, before, after)
