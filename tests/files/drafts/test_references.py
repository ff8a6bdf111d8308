import pytest

from tactics.files.drafts import units
from tactics.files.drafts.document import Document
from tactics.files.drafts.draft import Draft
from tactics.files.drafts.references import TriggerRenamer


def drafted(book, *cast, **fields):
    tables = [{"at": f"{'ADGJ'[place]}3", **each} for place, each in enumerate(cast)]
    draft = Draft(Document("")).changed(rules=book, **fields, units=tables)
    assert draft.faults == []
    return draft


def unit(name, side, **more):
    return {"name": name, "side": side, **more}


def on_fall(who, **more):
    return {"when": {"falls": who}, "then": [], **more}


def fire(name):
    return {"do": "fire", "trigger": name}


def watched(draft):
    assert draft.faults == []
    return [each["when"]["falls"] for each in draft.tables("triggers")]


def test_a_removed_units_trigger_is_no_longer_fired():
    hello = {"do": "narrate", "text": "Alarm"}
    triggers = [on_fall("Orc", name="Alarm"), {"name": "Noon", "then": [fire("alarm"), hello]}]
    draft = drafted("toy", unit("Ash", "blue"), unit("Orc", "red"), triggers=triggers)
    assert units.removed(draft, draft.pieces[1]).tables("triggers") == [{"name": "Noon", "then": [hello]}]


@pytest.mark.parametrize(
    ("change", "left"),
    [
        ({"name": "Imp"}, ["Imp", "Imp 1", "Imp 3"]),
        ({"count": 2}, ["Orc", "Orc 1"]),
        ({"count": 1}, ["Orc", "Orc"]),
        ({"count": 4, "name": "Imp"}, ["Imp", "Imp 1", "Imp 3"]),
    ],
)
def test_copies_are_followed_through_a_new_name_or_count(change, left):
    draft = drafted("toy", unit("Orc", "red", count=3), triggers=[*map(on_fall, ("Orc", "Orc 1", "Orc 3"))])
    assert watched(units.amended(draft, draft.pieces[1], **change)) == left


def test_copies_that_go_by_their_sheets_name_are_followed():
    draft = drafted("magitech", {"sheet": "marine", "side": "red", "count": 2}, triggers=[on_fall("Marine")])
    assert watched(units.amended(draft, draft.pieces[0], name="Guard")) == ["Guard"]


def test_a_unit_and_a_side_of_one_name_are_renamed_apart():
    draft = drafted("toy", unit("Wolf", "wolf"), ambushed="wolf", triggers=[on_fall("Wolf")])
    named = units.amended(draft, draft.pieces[0], name="Fang")
    assert (named.sides, named.get("ambushed"), watched(named)) == (["wolf"], "wolf", ["Fang"])
    sided = units.amended(draft, draft.pieces[0], side="pack")
    assert (sided.pieces[0].name, sided.get("ambushed"), watched(sided)) == ("Wolf", "pack", ["Wolf"])


def test_a_unit_that_joins_a_side_does_not_change_who_plays_it():
    draft = drafted("toy", unit("Ash", "blue"), unit("Orc", "red"), control={"blue": "player", "red": "hard"})
    assert units.amended(draft, draft.pieces[1], side="blue").get("control") == {"blue": "player"}
    assert units.amended(draft, draft.pieces[1], side="gold").get("control") == {"blue": "player", "gold": "hard"}


def test_a_books_own_fields_follow_and_its_other_words_do_not():
    aura = {"name": "Knights Aria", "allies": ["Bo", "Cy"]}
    cast = [unit("Al", "blue", abilities=[aura], faction="Bo", protects="Bo"), unit("Bo", "blue"), unit("Cy", "blue")]
    draft = drafted("akashic", *cast)
    renamed = units.amended(draft, draft.pieces[1], name="Di").tables("units")[0]
    assert (renamed["abilities"][0]["allies"], renamed["protects"], renamed["faction"]) == (["Di", "Cy"], "Di", "Bo")
    bereft = units.removed(draft, draft.pieces[1]).tables("units")[0]
    assert (bereft["abilities"][0]["allies"], "protects" in bereft) == (["Cy"], False)


def test_a_fire_keeps_to_its_trigger_as_names_are_cleared_swapped_and_removed():
    fields = {"triggers": [{"name": "A", "then": []}, {"name": "B", "then": []}, {"then": [fire("a"), fire("B")]}]}
    follow = TriggerRenamer(fields)
    for place, name in ((0, None), (0, "C"), (1, "A"), (0, "B")):
        fields["triggers"][place]["name"] = name
        fields = follow(fields, ("triggers", place, "name"))
    assert fields["triggers"][2]["then"] == [fire("B"), fire("A")]
    del fields["triggers"][0]
    assert follow(fields, ("triggers", 0))["triggers"][1]["then"] == [fire("A")]
