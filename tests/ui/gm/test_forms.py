"""A form sets what was typed, offers the whole book, and keeps names in step."""

import pytest
from textual import events

from tactics.engine.forms.form import Integer, Text
from tactics.engine.forms.scenario import Trigger
from tactics.engine.rulebook.registry import book_named, book_names
from tactics.files.drafts.units import unit_form
from tactics.rules.akashic.library import POWERS, library
from tactics.rules.nanoha.sheet import spell_library
from tactics.ui.gm.form.shapes import Kind, shape_of
from tactics.ui.gm.form.state import FormState
from tactics.ui.gm.form.suggestions import Suggestions
from tactics.ui.gm.sheets import sheet_facts
from tests.ui.gm.chair import chaired

ALARM = """\
rules = "{}"
[[triggers]]
name = "Bell"
then = []
[[triggers]]
when = {{ turn = 2 }}
then = [{{ do = "fire", trigger = "Bell" }}]  # on time
[[units]]
name = "Ash"
side = "redcoats"
at = "A1"
"""


@pytest.fixture
def alarm(tmp_path):
    def write(book="toy"):
        (tmp_path / "alarm.toml").write_text(ALARM.format(book))
        return str(tmp_path / "alarm.toml")

    return write


def rows(gm):
    return {row.path: row.value for row in gm.app.screen.rows}


def offered(name, key):
    book = book_named(name)
    row = next(row for row in FormState(book.sheet_type, {}).rows() if row.key == key)
    return {each.entry.name: each.entry.note for each in Suggestions(book).items_for(row)}


async def test_a_switch_takes_the_word_that_is_typed(alarm):
    async with chaired(alarm()) as gm:
        await gm.press("e")
        await gm.fill("hidden", "yes")
        assert rows(gm)["hidden",] is True
        for word, meant in (("Y", True), ("no", False), ("n", False), ("on", True), ("False", False), ("1", True)):
            await gm.burst("up", *word, "enter")
            assert rows(gm)["hidden",] is meant, word
        await gm.burst("up", *"nah", "enter")
        assert (rows(gm)["hidden",], "hidden: should be" in gm.text) == (True, True)


@pytest.mark.parametrize(
    ("book", "field", "typed", "written"),
    [
        ("toy", "side", "red", "red"),
        ("aiogara", "weapon", "lance", {"type": "lance"}),
        ("nanoha", "jacket", "no", False),
        ("overcharge", "text abilities", "a", ["a"]),
    ],
)
async def test_a_field_is_set_to_all_that_was_typed(alarm, book, field, typed, written):
    async with chaired(alarm(book)) as gm:
        await gm.press("e")
        await gm.fill(field, typed)
        await gm.press("ctrl+s")
        assert gm.draft.tables("units")[0][field.replace(" ", "_")] == written


async def test_a_new_records_name_keeps_its_first_letter_and_a_paste_starts_a_value(alarm):
    async with chaired(alarm()) as gm:
        await gm.press("E")
        await gm.enter("Gong")
        assert rows(gm)["triggers", 2, "name"] == "Gong"
        await gm.press("up")
        gm.app.post_message(events.Paste("Tocsin"))
        await gm.press("enter")
        assert rows(gm)["triggers", 2, "name"] == "Tocsin"


@pytest.mark.parametrize(("typed", "meant"), [("5", 5), ("no", "no"), ("2 # of us", "2 # of us"), ("0x10", "0x10")])
def test_a_value_that_may_be_a_number_or_text_is_not_read_as_toml(typed, meant):
    assert shape_of(Integer | Text).meaning_of(typed) == meant


def test_lists_offer_the_whole_book():
    perks = offered("nanoha", "perks")
    assert (len(perks), perks["aerial ace"][:4], perks["blindness"][:5]) == (47, "5 pt", "−5 pt")
    assert offered("nanoha", "spells").keys() >= spell_library().keys()
    assert offered("akashic", "abilities").keys() >= {*library(), *POWERS}
    assert offered("aiogara", "spare_weapons").keys() >= {"blade", "blunt", "lance", "bow"}
    assert offered("aiogara", "potions").keys() >= {"heal", "haste", "ward"}
    assert len(offered("overcharge", "hidden_abilities")) == 10


@pytest.mark.parametrize("name", book_names())
def test_all_that_a_list_offers_can_be_put_in_it(name):
    book = book_named(name)
    for row in FormState(unit_form(book), {}).rows():
        for offer in Suggestions(book).items_for(row) if row.shape.kind is Kind.LIST else ():
            if offer.value != {}:
                assert len(row.shape.read([offer.value])) == 1


async def test_a_fire_follows_its_triggers_new_name_and_goes_with_it(alarm):
    async with chaired(alarm()) as gm:
        await gm.press("E", "down", "enter", "down")
        await gm.enter("Siren")
        await gm.press("ctrl+s")
        assert gm.draft.document.text == ALARM.format("toy").replace("Bell", "Siren")
        await gm.press("E", "down", "delete", "ctrl+s")
        assert gm.draft.tables("triggers") == [{"when": {"turn": 2}, "then": []}]
        assert "# on time" in gm.draft.document.text


def test_a_triggers_change_to_a_sheet_is_typed_and_offered_as_on_the_sheet():
    book, effect = book_named("nanoha"), {"do": "sheet", "unit": "Ash", "fields": {"perks": "healer"}}
    state = FormState(Trigger, {"then": [effect]}, sheet=book.sheet_type)
    state.opened.add(("then", 0))
    row = next(row for row in state.rows() if row.key == "perks")
    assert (row.value, len(Suggestions(book).items_for(row))) == (["healer"], 47)


@pytest.mark.parametrize("opening", ["W", "a", "S"], ids=["a question", "a list", "a form"])
async def test_a_line_longer_than_its_box_still_shows_what_is_being_typed(opening):
    async with chaired("toy", size=(80, 24)) as gm:
        await gm.press(opening)
        await gm.burst(*"x" * 80, *"yzzy")
        assert "xyzzy" in gm.text


def ability_rows(name, **ability):
    book = book_named(name)
    state, suggestions = FormState(book.sheet_type, {"abilities": [{"name": "Trick", **ability}]}), Suggestions(book)
    state.aids, state.opened = suggestions.aids, {("abilities", 0), ("abilities", 0, "effects", 0)}
    rows = (row for row in state.rows() if row.path[:2] == ("abilities", 0))
    return {row.path[2:]: [each.name for each in suggestions.following(state).names_for(row)] for row in rows}


def effect_keys(**effect):
    return [path[2] for path in ability_rows("nanoha", effects=[effect]) if len(path) == 3]


def test_an_ability_is_offered_its_books_own_words():
    offers = ability_rows("nanoha", effects=[{"do": "condition", "name": "marked"}])
    assert offers["spend",] == ["health", "mana", "cartridges"]
    assert {"wounded", "melee", "target bound", "not target has marked"} <= set(offers["condition",])
    assert {"bound", "marked"} <= set(offers["effects", 0, "name"])
    assert offers["effects", 0, "modifies"] == ["rolls", "attack", "defense", "damage", "armor", "speed"]
    assert ability_rows("nanoha", effects=[{"do": "attack"}])["effects", 0, "using"] == ["Strike"]
    grants = ability_rows("akashic", effects=[{"do": "grant", "ability": "Trick"}])["effects", 0, "ability"]
    assert {"Trick", "Regeneration"} <= set(grants)


def test_only_keys_that_apply_or_hold_something_are_asked_for():
    assert effect_keys(do="heal", amount=1) == ["amount", "over", "chance", "on"]
    assert effect_keys(do="condition", name="bound") == ["name", "amount", "turns", "chance", "on"]
    assert "hurts" in effect_keys(do="condition", name="marked")
    assert "hurts" in effect_keys(do="condition", name="bound", hurts=1)
    assert ("cooldown",) not in ability_rows("nanoha", when="always")
    assert ("reaction",) in ability_rows("nanoha", when="hurt").keys() - ability_rows("nanoha").keys()


@pytest.mark.parametrize(("book", "stat"), [("nanoha", "armor"), ("akashic", "damage")])
async def test_an_ability_is_written_by_picking_and_is_told_in_words(alarm, book, stat):
    async with chaired(alarm(book)) as gm:
        await gm.press("e", "/")
        for typed in ("abilities", "", "Zap", "hits"):
            await gm.enter(typed)
        await gm.press("down")
        for typed in ("", "condition", "frail", "", stat, "-2"):
            await gm.enter(typed)
        assert "Zap. On a hit: frail (−2" in gm.text
        await gm.press("ctrl+s")
        effect = {"do": "condition", "name": "frail", "modifies": {stat: -2}}
        assert gm.draft.tables("units")[0]["abilities"] == [{"name": "Zap", "when": "hits", "effects": [effect]}]


def test_a_faulty_ability_is_named_beside_the_rest_of_its_sheet():
    book = book_named("nanoha")
    sheet = book.sheet_type.read({"abilities": [{"name": "Mend", "effects": [{"do": "heal", "amount": "pow"}]}]})
    fault, *rest = sheet_facts(book, sheet, book.house_type())
    assert fault.plain.startswith('✕ ability "Mend": unknown name "pow"') and rest


def test_help_with_no_range_is_said_to_be_for_its_user():
    book = book_named("nanoha")
    mend = {"name": "Mend", "effects": [{"do": "heal", "amount": 2}]}
    alone, aimed = book.sheet_type.read({"abilities": [mend, mend | {"range": 3}]}).abilities
    assert [fact.value for each in (alone, aimed) for fact in book.sheets.aids.explain(each)] == [
        "Heals 2 (1 action). With no range, it is for its user.",
        "An ally within 3: heals 2 (1 action).",
    ]
