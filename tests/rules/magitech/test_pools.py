from fractions import Fraction

import icepool
import pytest

from tests.rules.magitech.duel import GUN, damage, duel


@pytest.mark.parametrize(("mastery", "dealt"), [(False, 6), (True, 7)])
def test_fives_and_sixes_succeed_and_fours_too_with_a_mastery(mastery, dealt):
    table = duel({"attacks": [{**GUN, "mastery": mastery}]})
    table.do("Ada", "use gun", "Bo", faces=[3, 4, 5, 6])
    assert table.health("Bo") == 15 - dealt


@pytest.mark.parametrize(
    ("attack", "dice"), [({}, 3), ({"range": 3}, 5), ({"aspect": "air"}, 6), ({"attribute": "Will"}, 6)]
)
def test_the_pool_is_attribute_and_skill(attack, dice):
    table = duel({"fortitude": 2, "agility": 4, "will": 5, "attacks": [{"skill": 1, **attack}]})
    assert table.forecast("Ada", "use strike", "Bo").lines[0] == f"{dice}d6 at 5+"


@pytest.mark.parametrize(("successes", "dealt"), [(1, 0), (2, 5), (3, 6), (4, 7)])
def test_meeting_the_defense_hits_and_each_spare_success_adds_one(successes, dealt):
    assert damage(duel(bo={"dodge": 2}), successes) == dealt


def test_the_log_gives_the_dice_and_the_arithmetic():
    table = duel({"status": ["edge"]}, {"dodge": 2, "armor": 3, "at": "H3"})
    damage(table, 3)
    assert "4d6 at 5+: 6 6 6 1 → 3 successes." in table.log
    assert "3 +2 edge against Dodge 2 +2 long range: a hit." in table.log
    assert "5 kinetic +1 spare −3 armor = 3.\nBo takes 3 damage: 12/15." in table.log


@pytest.mark.parametrize("dice", [0, 1, 7, 100])
@pytest.mark.parametrize(("mastery", "edge", "at", "penalty"), [(False, False, "D3", 0), (True, True, "L3", 4)])
def test_odds_agree_with_icepool(dice, mastery, edge, at, penalty):
    attack = {**GUN, "dice": dice, "mastery": mastery, "edge": edge}
    forecast = duel({"attacks": [attack]}, {"dodge": 2, "armor": 6, "at": at}).forecast("Ada", "use gun", "Bo")
    spare = dice @ icepool.d6.map(lambda face: int(face >= 5 - mastery)) + 2 * edge - 2 - penalty
    dealt = spare.map(lambda over: max(0, 5 + over - 6) if over >= 0 else 0)
    assert forecast.damage.chances() == {amount: Fraction(ways, dealt.denominator()) for amount, ways in dealt.items()}
    assert (forecast.hit, forecast.down) == (spare.probability(">=", 0), dealt.probability(">=", 15))
