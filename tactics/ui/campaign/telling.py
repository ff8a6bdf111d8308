"""A campaign's story and news, and what a choice would change, as lines."""

from collections.abc import Iterable, Iterator, Sequence

from textual.content import Content

from tactics.campaign.wording import Difference, gist, said_once
from tactics.ui.battle.dialogs.help import paragraphs
from tactics.ui.widgets.commands import press
from tactics.ui.widgets.panel import clickable, hang


def tale_lines(tale: Iterable[str]) -> list[Content]:
    """With a blank line between paragraphs."""
    return [line for text in tale for paragraph in paragraphs(text) for line in (Content(), paragraph)][1:]


def news_lines(news: Iterable[str]) -> list[Content]:
    return [Content.assemble(("• ", "$accent"), line) for line in news]


def change_line(change: Difference, about: str = "") -> Content:
    """With the new value picked out.

    Clauses that stay the same are left out, and so is a label that only repeats what it is `about`.
    """
    change = gist(change)
    return Content.assemble(
        (f"{change.label}: " * (change.label != about), "$muted"), change.lead, (change.after, "$good")
    )


def changes_told(changes: Sequence[Difference]) -> Content:
    return Content.styled(" · ", "$faint").join(map(change_line, said_once(changes)))


def changes_line(name: str, changes: Sequence[Difference]) -> Content:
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
