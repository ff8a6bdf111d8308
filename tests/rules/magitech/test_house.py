import pytest

from tests.rules.magitech.duel import duel


@pytest.mark.parametrize(
    ("house", "at", "dealt"),
    [
        ({}, "D3", 7),
        ({"surplus damage": 3}, "D3", 11),
        ({"success_face": 6}, "D3", 5),
        ({"long_range_penalty": 1}, "H3", 6),
        ({"extreme_range": 4, "extreme_range_penalty": 0}, "S3", 7),
    ],
)
def test_house_rules_change_an_attack(house, at, dealt):
    table = duel(bo={"at": at}, house=house)
    table.do("Ada", "use gun", "Bo", faces=[5, 5, 6, 1])
    assert table.health("Bo") == 15 - dealt


def test_house_rules_change_pace_and_health():
    table = duel(house={"actions": 3, "move_per_agility": 1, "health_per_fortitude": 10})
    assert (table.game.book.presentation.pace(table.game, table["Ada"]), table.health("Ada")) == ((3, 3), 30)
