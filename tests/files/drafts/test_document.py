import re

import pytest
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
