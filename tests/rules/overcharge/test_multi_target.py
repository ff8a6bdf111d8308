from tests.rules.overcharge.duel import Duel, girl, pair, shadow


def crowd(**rin):
    return Duel(girl("Rin", "C3", **rin), shadow("A", "D2"), shadow("B", "D3", passive_defense=13), shadow("C", "D4"))


def test_one_roll_serves_all_at_minus_two_to_hit_and_one_damage_for_each_further_target():
    duel = crowd(attack=8)
    duel.do("Rin", "multi target", "A", "B", "C", faces=[4, 4, 1, 5])
    assert [duel.health(name) for name in "ABC"] == [12 - 3, 12, 12 - 7]


def test_she_has_two_less_defense_until_her_next_turn():
    duel = crowd()
    duel.do("Rin", "multi target", "A", "B", faces=[1, 1])
    assert duel.hit_chance("A", "Rin") == pair({"passive_defense": 10}).hit_chance("Shade", "Rin")
    duel.round_to("Rin")
    assert not duel.has("Rin", "exposed")


def test_whoever_clashes_it_has_two_more():
    duel = crowd(attack=6)
    duel.do("Rin", "multi target", "A", "B", faces=[4, 4, 3, 4, 1], answers=["clash"])
    assert "A wins the Clash, 13 against 12." in duel.log
