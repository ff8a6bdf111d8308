"""A scenario to start from, made from a book's own fields and roster."""

import textwrap
from collections.abc import Iterator

import tomlkit

from tactics.engine.forms.form import Form
from tactics.engine.rulebook.book import AnyBook
from tactics.files.drafts.write_back import in_brief, spelled_out
from tactics.files.toml_writing import inline

_TEMPLATE = """\
title = "My Encounter"
rules = "{rules}"
briefing = "Drive them from the ruin."

# . open   , rough   T forest   ~ water   _ chasm   + door   # wall   1-9 a wall of that height
# In place of a grid, map = "name" reads name.map from beside this file.
grid = '''
..................
..TT........,,....
.TTT...22.22.,....
..T....2...2......
...........+....T.
.......2...2...TT.
..,,...22.22....T.
...,~~............
....~~~...........
'''

# A rout always wins. Other types: defeat, survive, reach, protect.
[[objectives]]
type = "hold"
side = "heroes"
zone = "I4:K6"
turns = 4

[[triggers]]
when = {{ enters = "I4:K6", unit = "heroes" }}
then = [{{ do = "narrate", text = "Dust sifts from the old walls." }}]

# The first side is the player's. This unit's sheet is written out in full.
[[units]]
name = "Hero"
side = "heroes"
at = "B5"
{sheet}

# A unit can start from a roster sheet, and override any of its fields.
{roster}
[[units]]
name = "Friend"
side = "heroes"
at = "B7"
sheet = {friend}

[[units]]
name = "Rival"
side = "rivals"
at = "Q3"
sheet = {rival}
count = 2

# Each table fills the gaps in the rules in its own way. These are the defaults.
[house_rules]
{house}
"""


def starter_scenario(book: AnyBook) -> str:
    names = list(book.roster)
    first, friend, rival = (names[index % len(names)] for index in range(3))
    written = book.sheet_type.read(book.roster[first])
    return _TEMPLATE.format(
        rules=book.name,
        sheet="\n".join(_field_lines(written)),
        roster=_comment(f"Sheets: {', '.join(names)}"),
        friend=tomlkit.item(friend).as_string(),
        rival=tomlkit.item(rival).as_string(),
        house="\n".join(_field_lines(book.house_type.read({}))),
    )


def _field_lines(form: Form) -> Iterator[str]:
    """Each field under its help; one that was left at its default is commented out."""
    values = spelled_out(form) | in_brief(form)
    for name, field in type(form).model_fields.items():
        key = field.alias or name
        if key not in values:
            yield _comment(f"({key}) {field.description or ''}")
            continue
        if field.description:
            yield _comment(field.description)
        line = f"{key} = {inline(values[key]).as_string()}"
        yield line if name in form.model_fields_set else textwrap.indent(line, "# ")


def _comment(text: str) -> str:
    return textwrap.fill(text.strip(), 110, initial_indent="# ", subsequent_indent="# ", break_on_hyphens=False)
