"""A campaign's story and news, and what a choice would change, as lines."""

import re
from collections.abc import Iterable, Iterator, Sequence

from textual.content import Content

from tactics.ui.battle.dialogs.help import paragraphs
from tactics.ui.widgets.commands import press
from tactics.ui.widgets.panel import clickable, hang

_CLAUSES = re.compile(r"(?:[,;]| ·| ) (?![^(]*\))")
_HEALTH = re.compile(r"Health: -?\d+/(\d+) → -?\d+/(\d+)")


def tale_lines(tale: Iterable[str]) -> list[Content]:
    """With a blank line between paragraphs."""
    return [line for text in tale for paragraph in paragraphs(text) for line in (Content(), paragraph)][1:]


def news_lines(news: Iterable[str]) -> list[Content]:
    return [Content.assemble(("• ", "$accent"), line) for line in news]


def change_line(change: str, about: str = "") -> Content:
    """One of `PartyRules.differences`, with the new value picked out.

    Clauses that stay the same are left out, and so is a label that only repeats what it is `about`.
    """
    label, colon, value = change.partition(": ")
    before, arrow, after = value.rpartition(" → ")
    old, new = _CLAUSES.split(before), _CLAUSES.split(after)
    lost, gained = [each for each in old if each not in new], [each for each in new if each not in old]
    if arrow and gained:
        before, after = ", ".join(lost), ", ".join(gained)
        arrow = arrow if lost else "now also "
    return Content.assemble(((label + colon) * (label != about), "$muted"), before + arrow, (after, "$good"))


def said_once(changes: Sequence[str]) -> list[str]:
    """A sheet has a line of its own for health, under its book's name for it, which would repeat the party's."""
    health = next(filter(None, map(_HEALTH.fullmatch, changes)), None)
    if health is None:
        return list(changes)
    full, others = f": {health[1]} → {health[2]}", (each for each in changes if each != health[0])
    again = next((each for each in others if each.endswith(full) or each.startswith("Health: ")), None)
    return [each for each in changes if each != again]


def without_health(changes: Sequence[str]) -> list[str]:
    """Wounds and healing are left out, but not a change in full health."""
    kept = []
    for each in said_once(changes):
        if (health := _HEALTH.fullmatch(each)) is None:
            kept.append(each)
        elif health[1] != health[2]:
            kept.append(f"Full health: {health[1]} → {health[2]}")
    return kept


def changes_told(changes: Sequence[str]) -> Content:
    return Content.styled(" · ", "$faint").join(map(change_line, said_once(changes)))


def changes_line(name: str, changes: Sequence[str]) -> Content:
    return Content.assemble((name, "bold"), "  ", changes_told(changes) or Content.styled("no change", "$muted"))


def enter_button(deed: str) -> Content:
    return clickable(Content.assemble((" Enter ", "bold reverse $good"), (f" {deed}", "bold")), press("enter"))


def wrapped(lines: Iterable[Content], width: int, indent: int = 0) -> list[Content]:
    return [part for line in lines for part in hang(line, width, indent)]


def cut_to(lines: list[Content], height: int, width: int, more: str = "…") -> list[Content]:
    """If some are left out, the last ends in `more`."""
    if len(lines) <= height or height < 1:
        return lines[: max(height, 0)]
    last = lines[height - 1].truncate(max(width - len(more) - 1, 0))
    return [*lines[: height - 1], Content.assemble(last, " ", (more, "$accent"))]


def side_by_side(columns: list[list[Content]], width: int, gap: str = " ") -> Iterator[Content]:
    """Each column is `width` wide."""
    for row in range(max(map(len, columns), default=0)):
        cells = (column[row] if row < len(column) else Content() for column in columns)
        yield Content(gap).join(cell.truncate(width, ellipsis=True, pad=True) for cell in cells)
