"""Putting back the comments that an edit to TOML has dropped."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher

_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|"(?:\\.|[^\\"])*"''' r"""|'''.*?'{3,5}|'[^']*'|#[^\n]*""", re.DOTALL
)


def with_comments_of(old: str, new: str) -> str:
    """`new`, with each comment that only `old` has on a line of its own, where its key or item was."""
    comments = list(_comments(old))
    missing = Counter(text for _, text in comments) - Counter(text for _, text in _comments(new))
    if not missing:
        return new
    lines, starts = new.split("\n"), _starts(new)
    above: list[list[str]] = [[] for _ in lines]
    changes = SequenceMatcher(None, old.split("\n"), lines, autojunk=False).get_opcodes()
    # Of two comments that read the same, the one that is missing is the one whose line has changed.
    for kind, start, stop, place, _ in sorted(changes, key=lambda change: change[0] == "equal"):
        for line, text in comments:
            if start <= line < stop and missing[text]:
                missing[text] -= 1
                above[starts[min(place + (line - start) * (kind == "equal"), len(lines) - 1)]].append(text)
    return "\n".join(
        each for comments_above, line in zip(above, lines, strict=True) for each in (*comments_above, line)
    )


def _comments(text: str) -> Iterator[tuple[int, str]]:
    """Each, with the number of its line."""
    for token in _STRING_OR_COMMENT.finditer(text):
        if token[0].startswith("#"):
            yield text.count("\n", 0, token.start()), token[0].rstrip()


def _starts(text: str) -> list[int]:
    """For each line, itself or, if it is inside a string, the line on which that starts."""
    starts = list(range(text.count("\n") + 1))
    for token in _STRING_OR_COMMENT.finditer(text):
        if breaks := token[0].count("\n"):
            first = text.count("\n", 0, token.start())
            starts[first + 1 : first + 1 + breaks] = [starts[first]] * breaks
    return starts
