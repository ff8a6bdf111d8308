import pytest

from tactics.engine.rulebook.registry import book_named
from tactics.rules.magitech.defenses import armor_of
from tactics.rules.magitech.sheet import Armor
from tactics.rules.magitech.vocabulary import Aspect
from tests.rules.magitech.duel import FLAME, WARD, damage, duel


@pytest.mark.parametrize(
    ("kind", "aspect", "bo", "dealt"),
    [
        ("kinetic", None, {"armor": 3}, 5),
        ("energy", None, {"armor": 3}, 5),
        ("energy", None, {"resistances": {"magic": 4, "fire": 4}}, 8),
        ("energy", "fire", {"armor": 3, "resistances": {"fire": 5, "magic": 1}}, 3),
        ("kinetic", "earth", {"armor": 3, "resistances": {"fire": 5, "magic": 1}}, 5),
        ("magic", "void", {"armor": 3, "resistances": {"fire": 5, "magic": 1}}, 7),
        ("magic", "fire", {"resistances": {"fire": 2, "magic": 4}}, 4),
        ("magic", "dream", {"armor": 7}, 8),
        ("kinetic", None, {"armor": 10**12}, 0),
    ],
)
def test_only_the_best_armor_or_resistance_counts_even_on_a_bare_hit(kind, aspect, bo, dealt):
    table = duel({"attacks": [{**FLAME, "type": kind, "aspect": aspect}]}, bo)
    assert damage(table, 1, "flame") == dealt


def test_sources_of_armor_add_up():
    armor = {"race": 1, "equipment": 1, "magic": 1, "catalyzation": 2}
    assert damage(duel(bo={"armor": armor, "status": ["warded"]}), 1, "flame") == 8 - 5 - 2


def test_the_roster_has_every_source_of_armor_and_a_spell_of_every_aspect():
    roster = book_named("magitech").roster.values()
    assert {source for sheet in roster for source in sheet.get("armor", ())} == set(Armor.model_fields) - {"other"}
    assert {attack.get("aspect") for sheet in roster for attack in sheet["attacks"]} == {None, *Aspect}


def test_a_ward_does_not_stack_and_lasts_three_rounds():
    table = duel({"aid": [WARD], "armor": 1})
    table.do("Ada", "use ward", "Ada")
    table.do("Ada", "use ward", "Ada")
    armor = []
    for _ in range(4):
        armor.append(armor_of(table.game, table["Ada"]))
        table.next_turn()
    assert armor == [4, 4, 4, 1]


def test_magic_with_no_aspect_meets_skepticism_and_blanket_resistance():
    bolt = {"name": "Bolt", "type": "magic", "dice": 4, "damage": 6}
    bo = {"skepticism": 3, "armor": 9, "resistances": {"magic": 4, "fire": 9}}
    assert [damage(duel({"attacks": [bolt]}, bo), successes, "bolt") for successes in (2, 3, 4)] == [0, 2, 3]
    table = duel({"attacks": [bolt]}, bo)
    assert set(table.forecast("Ada", "use bolt", "Bo").damage.weights) == {0, 2, 3}
    assert table.game.actions(table["Ada"])["use bolt"].kind == "spell"
