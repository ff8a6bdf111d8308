import pytest

from tests.rules.aiogara.duel import duel, percents, weapon
from tests.support import unit

WINS = [("blade", "blunt"), ("blunt", "lance"), ("lance", "blade")]
WOODS = "......\n......\n...T..\n......"


def matched(mine, theirs, **fields):
    return duel({"weapon": weapon(mine)}, {"weapon": weapon(theirs)}, **fields)


@pytest.mark.parametrize(("winner", "loser"), WINS)
def test_a_strong_matchup_nearly_always_hits_harder_and_a_weak_one_often_misses(winner, loser):
    assert percents(matched(winner, loser)) == {13: 99, 0: 1}
    assert percents(matched(loser, winner)) == {10: 50, 5: 15, 0: 35}


@pytest.mark.parametrize("pair", [("blade", "blade"), ("bow", "blunt"), ("lance", "bow"), ("blunt", "unarmed")])
def test_like_weapons_bows_and_the_unarmed_are_even(pair):
    assert percents(matched(*pair)) == {10: 90, 0: 10}


@pytest.mark.parametrize(("face", "health"), [(50, 90), (51, 95), (65, 95), (66, 100)])
def test_a_weak_matchup_hits_to_50_and_glances_to_65(face, health):
    table = matched("blade", "lance")
    table.do("A", "attack", "B", faces=[face])
    assert table.health("B") == health
    assert f"d100 {face}, hits to 50, glances to 65" in table.log


def test_the_forecast_names_the_matchup_and_shows_its_arithmetic():
    assert matched("blade", "blunt").forecast("A", "attack", "B").lines == (
        "Strong: blade beats blunt",
        "(blade > blunt > lance > blade)",
        "accuracy 99%",
        "damage 10 ×1.3 strong = 13",
    )
    assert matched("blade", "lance").forecast("A", "attack", "B").lines[0] == "Weak: blade loses to lance"


@pytest.mark.parametrize(("kind", "reach"), [("blade", 1), ("blunt", 1), ("Lanced", 2), ("bow", 8)])
def test_each_type_has_its_reach(kind, reach):
    table = duel({"weapon": kind})
    assert table.game.actions(table["A"])["attack"].range == reach


def test_a_rider_deals_a_tenth_more_to_the_unmounted_only():
    rider = {"weapon": weapon("blade", 100), "mounted": True}
    assert percents(duel(rider, {"weapon": "blunt"})) == {143: 99, 0: 1}
    assert percents(duel(rider, {"weapon": "blunt", "mounted": True})) == {130: 99, 0: 1}


@pytest.mark.parametrize(("theirs", "odds"), [("lance", {10: 60, 5: 15, 0: 25}), ("blunt", {13: 100})])
def test_flanking_adds_ten_points_up_to_certainty(theirs, odds):
    assert percents(duel({"weapon": weapon("blade")}, {"weapon": theirs}, unit("C", "party", "E3"))) == odds


def test_cover_takes_ten_points_from_a_shot_and_none_from_a_sword():
    assert percents(duel({"weapon": weapon("bow"), "at": "A3"}, grid=WOODS)) == {10: 80, 0: 20}
    assert percents(duel({"weapon": weapon("blade"), "at": "A3"}, grid=WOODS)) == {10: 90, 0: 10}


@pytest.mark.parametrize(("at", "accuracy"), [("B3", 80), ("C3", 90)])
def test_cover_hinders_a_lance_only_from_beyond_the_next_cell(at, accuracy):
    assert percents(duel({"weapon": weapon("lance"), "at": at}, grid=WOODS))[10] == accuracy


def test_house_rules_change_the_numbers():
    house = {"weak_accuracy": 40, "glance_chance": 30, "glance_damage": 20}
    assert percents(matched("blade", "lance", house_rules=house)) == {10: 40, 2: 30, 0: 30}
