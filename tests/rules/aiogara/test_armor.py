from fractions import Fraction

import icepool
import pytest

from tactics.engine.errors import InputError
from tests.rules.aiogara.duel import armor, duel, move, percents, statuses, weapon


def against(worn, damage=10, **fields):
    return duel({"weapon": weapon("blade", damage), "actions": 9}, {"armor": worn, **fields})


def test_light_armor_takes_off_tenths_and_always_lets_one_through():
    assert percents(against(armor("light", 3))) == {7: 90, 0: 10}
    assert percents(against(armor("light", 9), 2, status="defending")) == {1: 90, 0: 10}


@pytest.mark.parametrize("weight", ["standard", "heavy"])
@pytest.mark.parametrize(("face", "health"), [(6, 100), (7, 90)])
def test_other_armor_stops_all_unless_a_d10_beats_its_rating(weight, face, health):
    table = against(armor(weight, 6))
    table.do("A", "attack", "B", faces=[1, face])
    assert table.health("B") == health


def test_at_rating_nine_one_hit_in_ten_does_damage():
    assert percents(against(armor("heavy", 9))) == {10: 9, 0: 91}


def test_a_rating_above_nine_is_refused():
    with pytest.raises(InputError, match="rating"):
        against(armor("heavy", 10))


def test_the_fifth_blow_stopped_cripples_armor_and_halves_its_rating():
    table = against(armor("heavy", 7), height=6)
    for faces in ([100], [1, 8], *[[1, 7]] * 4):
        table.do("A", "attack", "B", faces=faces)
    assert not statuses(table, "B")
    table.do("A", "attack", "B", faces=[1, 7])
    assert (statuses(table, "B"), move(table, "B")) == ({"crippled"}, 3)
    assert percents(table) == {10: 63, 0: 37}


def test_blows_that_light_armor_lessens_count_too():
    table = against(armor("light", 3, durability=2))
    for _ in range(3):
        table.do("A", "attack", "B", faces=[1])
    assert table.health("B") == 100 - 7 - 7 - 9


@pytest.mark.parametrize("rating", [0, 4, 9])
def test_the_odds_agree_with_icepool(rating):
    table = duel(
        {"weapon": weapon("blade", 23), "mounted": True},
        {"weapon": "lance", "armor": armor("standard", rating), "status": "defending"},
    )
    full = 23 * Fraction(11, 10) / 2

    def dealt(accuracy, gate):
        return 0 if accuracy > 65 or gate <= rating else int(full if accuracy <= 50 else full / 2)

    die = icepool.map(dealt, icepool.d100, icepool.d10)
    assert percents(table) == {amount: Fraction(100 * ways, die.denominator()) for amount, ways in die.items()}
