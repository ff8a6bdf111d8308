"""The lines of `PartyRules.differences`, cut down to what a player needs."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

_CLAUSES = re.compile(r"(?:[,;]| ·| ) (?![^(]*\))")
_HEALTH = re.compile(r"Health: -?\d+/(\d+) → -?\d+/(\d+)")
_ASIDE = re.compile(r" \([^)]*\)")
_DICE = re.compile(r"(\d+)(d\d+\S*)")
_LINKS = frozenset({"against", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "to", "with"})
"""Words that would be left hanging at the end of a figure."""
_SHORT_CLAUSE = 4
"""In words."""
_MOST_TOLD = 5


class Gist(NamedTuple):
    label: str
    """With its colon."""
    before: str
    """With its arrow, or what stands for one."""
    after: str

    def __str__(self) -> str:
        return "".join(self)


def gist(change: str) -> Gist:
    """Without the clauses that stay the same, or the words that do in a long one."""
    label, colon, value = change.partition(": ")
    before, arrow, after = value.rpartition(" → ")
    old, new = _CLAUSES.split(before), _CLAUSES.split(after)
    lost, gained = [each for each in old if each not in new], [each for each in new if each not in old]
    # Bare numbers mean something only by their places in a list.
    if not (arrow and gained) or any(each.isdecimal() for each in new[1:]):
        return Gist(label + colon, before + arrow, after)
    if len(lost) == len(gained):
        pairs = list(map(_differing, lost, gained))
        lost, gained = [was for was, _ in pairs], [now for _, now in pairs]
    return Gist(label + colon, ", ".join(lost) + arrow if lost else "now also ", ", ".join(gained))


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


def said_once(changes: Sequence[str]) -> list[str]:
    """A sheet has a line of its own for health, under its book's name for it, which would repeat the party's."""
    health = next(filter(None, map(_HEALTH.fullmatch, changes)), None)
    if health is None:
        return list(changes)
    full, others = f": {health[1]} → {health[2]}", (each for each in changes if each != health[0])
    again = next((each for each in others if each.endswith(full) or each.startswith("Health: ")), None)
    return [each for each in changes if each != again]


def in_brief(changes: Sequence[str]) -> list[str]:
    return [str(gist(each)) for each in said_once(changes)]


def as_growth(changes: Sequence[str]) -> list[str]:
    """The first few that a level made, without their asides. The level itself and present health are left out."""
    kept = []
    for each in said_once(changes):
        health = _HEALTH.fullmatch(each)
        line = f"Full health: {health[1]} → {health[2]}" if health else _ASIDE.sub("", each)
        before, _, after = line.partition(": ")[2].partition(" → ")
        if before != after and not line.startswith("Level"):
            kept.append(str(gist(line)))
    return kept[:_MOST_TOLD]
