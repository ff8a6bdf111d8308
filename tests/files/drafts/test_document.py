import re

import pytest
import tomlkit
from hypothesis import given
from hypothesis import strategies as st

from tactics import shipped
from tactics.files.drafts.document import Document

HAND_WRITTEN = """\
# Session three
Title = "Ford"  # working title
rules = "toy"

# Our side
[[Units]]
name = "Ash"   # the captain
side = "blue"
tags = [
  "a",  # first
  "b",  # second
]

  [Units.gear]
  # sharp
  sword = 2

# A surprise
[[triggers]]
then = [{ do = "narrate", text = \"\"\"
[not a header]
# nor a comment\"\"\" }]

# Their side
[[Units]]
name = "Grunt"
side = "red"

# The boss
[[Units]]
name = "Chief"
side = "red"
# hidden = true
"""


def edited(change, text=HAND_WRITTEN):
    fields = Document(text).fields
    change(fields)
    after = Document(text).with_fields(fields)
    assert after.fields == fields
    return after.text


def comments(text):
    return re.findall(r"#.*", text)


def test_a_changed_value_alters_nothing_but_itself():
    text = edited(lambda fields: fields["Units"][0].update(name="Elm"))
    assert text == HAND_WRITTEN.replace('"Ash"', '"Elm"')


def test_a_new_key_goes_in_its_own_table_and_not_under_the_next_comment():
    text = edited(lambda fields: fields["Units"][1].update(hidden=True))
    assert text == HAND_WRITTEN.replace('"red"\n\n# The boss', '"red"\nhidden = true\n\n# The boss')


@pytest.mark.parametrize("place", [1, 2])
def test_removing_a_unit_keeps_the_comments_around_it(place):
    assert comments(edited(lambda fields: fields["Units"].pop(place))) == comments(HAND_WRITTEN)


def test_a_new_unit_follows_the_last_in_the_files_own_spelling():
    text = edited(lambda fields: fields["Units"].append({"name": "New"}))
    assert text == HAND_WRITTEN + '\n[[Units]]\nname = "New"\n'


def test_comments_inside_lists_and_subtables_survive_changes_to_them():
    def change(fields):
        fields["Units"][0]["tags"].append("c")
        fields["Units"][0]["gear"]["sword"] = 3

    assert comments(edited(change)) == comments(HAND_WRITTEN)


@pytest.mark.parametrize("text", ['units = [{name = "A"}]', '[units]\nname = "A"', "units = []", 'units = {name="A"}'])
def test_a_list_of_tables_can_grow_however_it_was_written(text):
    edited(lambda fields: fields.update(units=[{"name": "A"}, {"name": "B"}]), text)


_KEYS = st.sampled_from(["a", "b c", "名", "name"])
_VALUES = st.recursive(
    st.integers(-9, 9) | st.booleans() | st.text("a'\"\\\n#[ ", max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_KEYS, inner, max_size=3),
    max_leaves=8,
)
_TABLES = st.dictionaries(_KEYS, _VALUES | st.lists(st.dictionaries(_KEYS, _VALUES, max_size=2), max_size=3))


@given(st.lists(_TABLES, max_size=3))
def test_a_document_can_be_made_to_say_anything(versions):
    document = Document(HAND_WRITTEN)
    for fields in versions:
        document = document.with_fields(fields)
        assert document.fields == fields


def test_every_shipped_scenario_is_unchanged_by_saying_what_it_says():
    for path in shipped.MAPS.rglob("*.toml"):
        document = Document(path.read_text(encoding="utf-8"))
        assert document.with_fields(document.fields).text == document.text


OPEN_BRACES = """\
control = [  # who plays
  "blue",  # us
]
[[triggers]]
when = {  # late
  turn = 3,  # or so
  # the boss
  falls = "Chief"  # at last
}  # both
then = {
  do = "narrate",  # softly
  text = '''
# no comment''',
}
spec = { gear.sword = 1,  # dotted
  gear.axe = [1,  # nested
  2] }
hidden = true  # for now
"""
DOTTED = """\
house.a = 1  # one
title = "x"  # between
house.b = 2  # two
[[units]]
gear.sword = 1  # sharp
name = "Ash"
gear.axe = 2  # blunt
[[units.spells]]  # first
name = "Zap"  # quick
[[units.spells]]
name = "Pow"  # slow
[control]  # who
red = "ai"  # them
"""


def test_a_key_added_to_braces_that_span_lines_gets_a_line_among_their_comments():
    text = edited(lambda fields: fields["triggers"][0]["when"].update(acts="Ash"), OPEN_BRACES)
    assert text == OPEN_BRACES.replace('"Chief"  # at last\n', '"Chief",  # at last\n  acts = "Ash",\n')


def test_the_comment_on_a_key_that_is_taken_out_stays_in_its_place():
    text = edited(lambda fields: fields["triggers"][0].pop("hidden"), OPEN_BRACES)
    assert text == OPEN_BRACES.replace("hidden = true  #", "#")


def holders(value):
    if isinstance(value, dict | list):
        yield value
        for part in value.values() if isinstance(value, dict) else value:
            yield from holders(part)


def changes(holder):
    """Every way to add to a table or list, and to drop, replace or wrap one of its parts."""
    yield (lambda it: it.update(new=1, more={"a": [2]})) if isinstance(holder, dict) else (lambda it: it.append(it[0]))
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield lambda it, key=key: it.pop(key)
        for new in (7, "two\nlines\n", {"a": 1}, [holder[key], {"b": 2}]):
            yield lambda it, key=key, new=new: it.__setitem__(key, new)


@pytest.mark.parametrize("text", [OPEN_BRACES, DOTTED, HAND_WRITTEN], ids=["braces", "dotted", "tables"])
def test_no_edit_short_of_removing_a_whole_table_loses_a_comment(text):
    original = Document(text).fields
    wanted = {each for each in comments(text) if "no" not in each.split() and "nor" not in each.split()}
    tops = [original, *(value for value in original.values() if isinstance(value, list) and isinstance(value[0], dict))]
    for place, holder in enumerate(holders(original)):
        for change in () if any(holder is top for top in tops) else changes(holder):
            after = edited(lambda fields, place=place, change=change: change(list(holders(fields))[place]), text)
            assert wanted <= set(comments(after)), after


def test_a_list_that_becomes_a_table_keeps_its_comments():
    after = edited(lambda fields: fields.update(control={"blue": "ai"}), OPEN_BRACES)
    assert comments(after) == comments(OPEN_BRACES)


def test_both_toml_libraries_read_and_write_back_all_of_toml_1_1():
    text = OPEN_BRACES + 'a = "\\e\\x41"\nb = 07:32\nc = 1979-05-27T07:32\nd = { e = 1, }\n'
    parsed = tomlkit.parse(text)
    assert (parsed.unwrap(), parsed.as_string()) == (Document(text).fields, text)
