"""A TOML file that can be made to say something else, with its comments, spelling and order kept."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import tomli
import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT

from tactics.engine.errors import InputError
from tactics.files.drafts.comments import with_comments_of
from tactics.files.drafts.fields import Fields, is_tables, listed
from tactics.files.drafts.merging import aligned, merge
from tactics.files.text import in_the_style_of, read_text_if_any, write_text
from tactics.files.toml import parse_toml

_CLOSING = re.compile(r"([ \t]*#.*\n)+(?=[ \t]*\n)")
_HEADER = re.compile(r"\[+([^]]*)]+")
# str.splitlines also breaks at characters that TOML allows within a line.
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


class _Block(NamedTuple):
    """A top-level table with its subtables or, with no `key`, what comes before the first.

    tomlkit hangs the comments above a table on the table before it, and gathers scattered `[[tables]]` together.
    Giving it one block at a time keeps both where their author put them.
    """

    key: str | None
    above: str
    text: str
    below: str = ""
    """Comments that close it, such as keys that are switched off. No new table comes between."""


@dataclass(frozen=True)
class Document:
    text: str

    @cached_property
    def fields(self) -> Fields:
        return parse_toml(self.text)

    def with_fields(self, fields: Fields) -> "Document":
        """The least changed document whose tables are `fields`."""
        blocks, end = _split(self.text)
        head = tomli.loads(blocks[0].text)
        try:
            for key in dict.fromkeys([*self.fields, *fields]):
                old, new = self.fields.get(key), fields.get(key)
                if old == new:
                    continue
                had_blocks = any(block.key == key for block in blocks)
                if not (key in head and old) and (had_blocks or is_tables(new)):
                    head.pop(key, None)
                    blocks = _with_tables(blocks, key, old, new if is_tables(new) or new == {} else [])
                if not any(block.key == key for block in blocks):
                    head = {name: value for name, value in {**head, key: new}.items() if value is not None}
            top = tomlkit.parse(blocks[0].text)
            merge(top, head)
        except TOMLKitError as error:
            raise InputError(f"the file cannot be edited as it is written: {error}") from None
        blocks[0] = blocks[0]._replace(text=with_comments_of(blocks[0].text, top.as_string()))
        return Document("".join(block.above + _ended(block.text) + block.below for block in blocks).lstrip("\n") + end)

    def renamed(self, key: str, name: str) -> "Document":
        """With a new name for a key at the top of the file, which keeps its place and its comment."""
        line = re.compile(rf"""^([ \t]*)["']?{re.escape(key)}["']?(?=[ \t]*=)""", re.MULTILINE)
        return Document(line.sub(rf"\1{name}", self.text, count=1))


def update_file(path: Path, what: str, fields: Fields) -> None:
    """Make a TOML file say `fields`, with its comments and line ends kept."""
    text = Document(read_text_if_any(path, what)).with_fields(fields).text
    write_text(path, in_the_style_of(path, text), overwrite=True)


def _ended(text: str) -> str:
    return text if not text or text.endswith("\n") else text + "\n"


def _split(text: str) -> tuple[list[_Block], str]:
    """The blocks, and the comments after the last."""
    blocks: list[_Block] = []
    above, sections = "", list(_sections(text))
    for number, section in enumerate(sections, 1):
        lines = _LINE.findall(section)
        size = len(lines)
        while size and lines[size - 1].strip()[:1] in ("", "#") and _parses("".join(lines[: size - 1])):
            size -= 1
        body = _ended("".join(lines[:size]))
        key, inner = next(iter(tomli.loads(lines[0]).items())) if blocks else (None, [])
        owners = [place for place, block in enumerate(blocks) if block.key == key]
        above, before = "".join(lines[size:]), above
        closing = _CLOSING.match(_ended(above) + "\n" * (number == len(sections)))
        below = closing[0] if closing else ""
        above = above[len(below) :]
        if owners and isinstance(inner, dict):
            owner = blocks[owners[-1]]
            blocks[owners[-1]] = owner._replace(text=owner.text + owner.below + before + body, below=below)
        else:
            blocks.append(_Block(key, before, body, below))
    return blocks, above


def _sections(text: str) -> Iterator[str]:
    """The text cut before each header. A bracket in a string or a list leaves what is above it unfinished."""
    section = ""
    for line in _LINE.findall(text):
        if line.lstrip().startswith("[") and _parses(section):
            yield section
            section = ""
        section += line
    yield section


def _parses(text: str) -> bool:
    try:
        tomli.loads(text)
    except tomli.TOMLDecodeError:
        return False
    return True


def _with_tables(blocks: list[_Block], key: str, old: Any, new: Any) -> list[_Block]:
    places = [place for place, block in enumerate(blocks) if block.key == key]
    was, now, many = listed(old)[: len(places)], listed(new), isinstance(new, list)
    rewritten = [[block] for block in blocks]
    last = places[0] - 1 if places else len(blocks) - 1
    for before, after in aligned(was, now):
        if before is None:
            rewritten[last].append(_Block(key, "\n", _table_text(key, now[after or 0], many)))
            continue
        last, block = places[before], blocks[places[before]]
        if after is None:
            # The comments above it may head a whole part of the file.
            rewritten[last] = [_Block(None, block.above if block.above.strip() else "", "", block.below)]
        elif was[before] != now[after] or many != isinstance(old, list):
            text = block.text
            if many != isinstance(old, list):
                text = _HEADER.sub(r"[[\1]]" if many else r"[\1]", text, count=1)
            parsed = tomlkit.parse(text)
            table: Any = parsed[key]
            merge(table[0] if isinstance(table, AoT) else table, now[after])
            rewritten[last] = [block._replace(text=with_comments_of(text, parsed.as_string()))]
    return [block for group in rewritten for block in group]


def _table_text(key: str, fields: Fields, many: bool) -> str:
    table, name = tomlkit.document(), tomlkit.key(key).as_string()
    merge(table, fields)
    return (f"[[{name}]]\n" if many else f"[{name}]\n") + table.as_string()
