from collections import Counter
from fractions import Fraction

import icepool
import pytest

from tactics.engine.dice.odds import Odds, odds
from tactics.engine.dice.rolls import Die, scramble, seeded_face


def chances(die):
    return {outcome: Fraction(weight, die.denominator()) for outcome, weight in die.items()}


def exploding(dice, depth):
    face = dice.roll(6, "die")
    return face + dice.stage(exploding, depth - 1) if face == 6 and depth else face


def count_success(dice, successes, least):
    return successes + (dice.roll(6, "die") >= least)


def pool(dice, size):
    return dice.fold(count_success, 0, size, 5)


def summed(dice, *terms):
    return dice.total(*terms)


def test_a_stage_whose_dice_depend_on_earlier_faces_is_exact():
    assert odds(exploding, 3).chances() == chances(icepool.d6.explode(depth=3))


def test_a_pool_of_a_hundred_dice_is_exact():
    assert odds(pool, 100).chances() == chances(100 @ icepool.d6.map(lambda face: int(face >= 5)))


@pytest.mark.parametrize("factors", [(1, 1), (1, -1), (12, -1), (6, -4), (1000, -7), (0, 3)])
def test_a_weighted_sum_of_dice_is_exact(factors):
    first, second = factors
    terms = Die(40, "a", first), Die(25, "b", second), Die(0, "not rolled")
    assert odds(summed, *terms).chances() == chances(icepool.d(40) * first + icepool.d(25) * second)


def test_two_of_the_largest_dice_are_exact():
    difference = odds(summed, Die(100_000, "a"), Die(100_000, "b", -1))
    assert difference.chance(lambda total: total == 0) == Fraction(1, 100_000)
    assert difference.mean == 0


def test_coarse_odds_cut_only_huge_dice_and_keep_their_mean():
    assert len(odds(summed, Die(100, "a"), coarse=True).weights) == 100
    cut = odds(summed, Die(100_000, "a"), coarse=True)
    assert len(cut.weights) == 12 and abs(cut.mean - 50_000) < 2


def test_odds_lead_on_to_further_odds():
    coin = Odds({"heads": 1, "tails": 1})
    after = coin.then(lambda side: Odds({1: 1, 2: 2}) if side == "heads" else Odds.certain(1))
    assert after.chances() == {1: Fraction(2, 3), 2: Fraction(1, 3)}


def test_the_dice_stream_never_changes():
    assert [seeded_face(1, counter, 100) for counter in range(8)] == [37, 95, 5, 78, 22, 78, 63, 25]
    assert scramble(-5, 0) != scramble(5, 0)


def test_seeded_faces_are_even():
    counts = Counter(seeded_face(seed, counter, 6) for seed in range(60) for counter in range(100))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(abs(count - 1000) < 100 for count in counts.values())
