import pytest

from tactics.engine.errors import Refused
from tests.rules.magitech.duel import duel

BO = {"brace": 1, "dodge": 3, "skepticism": 2}


def used(attack, ada=None, bo=None, **options):
    table = duel({"attacks": [{"name": "It", **attack}], **(ada or {})}, {**BO, **(bo or {})})
    return table.forecast("Ada", "use it", "Bo", **options).lines[1].removeprefix("against ")


@pytest.mark.parametrize(
    ("attack", "defense"),
    [
        ({}, "Brace 1"),
        ({"range": 2}, "Dodge 3"),
        ({"against": ["brace", "dodge"]}, "Dodge 3"),
        ({"aspect": "void", "range": 5}, "Skepticism 2"),
        ({"aspect": "earth", "against": "Brace"}, "Skepticism 2"),
        ({"aspect": "fire", "against": ["dodge"]}, "Dodge 3"),
    ],
)
def test_the_highest_defense_that_applies_is_used_and_skepticism_applies_to_every_spell(attack, defense):
    assert used(attack) == defense


def test_footwork_lets_dodge_answer_a_blow():
    assert used({}, bo={"perks": ["footwork"]}) == "Dodge 3"


def test_weak_spot_forces_the_lowest_defense():
    assert used({"aspect": "fire", "against": ["dodge"]}, {"perks": ["Weak-Spot"]}) == "Skepticism 2"


def test_a_forecast_can_name_any_defense_that_applies():
    assert used({"against": ["brace", "dodge"]}, defense="brace") == "Brace 1"
    with pytest.raises(Refused, match="Skepticism does not apply"):
        used({}, defense="skepticism")
