import icepool
import pytest
from icepool import d6

from tests.rules.overcharge.duel import pair

STRIKERS_DIE = d6.reroll([1], depth=1)


def reference(attack, defense, chosen, striker, plain_dice=2, damage_dice=1, bonus=0):
    """The damage of an attack, worked out apart from the book's stages."""
    pushed = STRIKERS_DIE if striker else d6

    def counted(die):
        return die.map(lambda face: icepool.Vector((face, int(face == 6))))

    def involuntary(total, sixes, rolled=0):
        if rolled == min(3, sixes):
            return icepool.Die([(total, rolled)])
        return pushed.map(lambda face: involuntary(total + face, sixes + (face == 6), rolled + 1))

    def damage(total, rolled):
        return damage_dice @ d6 + attack // 2 + striker + chosen + rolled + bonus if total + attack >= defense else 0

    first = plain_dice @ counted(d6) + (chosen @ counted(pushed) if chosen else icepool.Vector((0, 0)))
    return first.map(lambda both: involuntary(*both), star=False).map(damage, star=True).clip(0, None)


def same(forecast, die):
    return forecast.damage.chances() == {amount: die.probability(amount) for amount in die.outcomes()}


@pytest.mark.parametrize(
    ("chosen", "striker", "defense"), [(0, False, 13), (1, True, 16), (3, False, 22), (3, True, 20)]
)
def test_a_basic_attack_agrees_with_icepool(chosen, striker, defense):
    duel = pair({"attack": 5, "archetype": "striker" if striker else "none"}, {"passive_defense": defense})
    assert same(duel.forecast("Rin", "attack", "Shade", overcharge=chosen), reference(5, defense, chosen, striker))


@pytest.mark.parametrize(
    ("signature", "differences"),
    [
        ("master strike", {"defense": 15, "damage_dice": 2}),
        ("disrupting assault", {"defense": 18, "plain_dice": 3}),
        ("grand barrage", {"defense": 18, "bonus": 4}),
    ],
)
def test_signatures_agree_with_icepool(signature, differences):
    duel = pair({"archetype": "striker", "signatures": signature}, {"passive_defense": 18})
    forecast = duel.forecast("Rin", signature, "Shade", overcharge=1)
    assert same(forecast, reference(4, chosen=2, striker=True, **differences))


def test_guard_and_resilience_never_take_damage_below_zero():
    duel = pair({"attack": 1}, {"effects": "resilience", "passive_defense": 5})
    assert same(duel.forecast("Rin", "attack", "Shade", defense="guard"), reference(1, 7, 0, False, bonus=-3))


def test_huge_numbers_are_exact():
    forecast = pair({"attack": 10**12}, {"resolve": 10**11}).forecast("Rin", "attack", "Shade")
    assert (min(forecast.damage.weights), forecast.hit, forecast.down) == (5 * 10**11 + 1, 1, 1)


def test_forecast_lines_are_short_and_name_each_number():
    duel = pair({"archetype": "striker", "signatures": "master strike"}, {"overcharge": 4, "effects": "resilience"})
    lines = duel.forecast("Rin", "master strike", "Shade", overcharge=2).lines
    assert max(map(len, lines)) <= 40
    assert lines[:2] == ("hit: 5d6 +4 Attack +3 Master Strike", "against 10: 12 −2 Overcharge")
