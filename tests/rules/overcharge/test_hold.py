from fractions import Fraction

import pytest

from tactics.engine.commands.execution import execute
from tactics.engine.errors import Refused
from tests.rules.overcharge.duel import Duel, girl, pair, shadow


def line(**fields):
    units = girl("Rin", "C3"), shadow("Shade", "J3"), shadow("Imp", "Z9"), girl("Tomo", "C4"), shadow("Ogre", "Z12")
    return Duel(*units, **fields)


def test_a_held_turn_becomes_her_new_place():
    duel = line()
    duel.do("Rin", "hold", ask="after every turn")
    duel.do("Shade", "pass")
    duel.do("Imp", "pass", answers=["act 1"])
    assert duel.active == "Rin"
    assert duel.refusal("Rin", "hold") == "already held in this round"
    duel.next_turn()
    assert duel.order() == ["Shade", "Imp", "Rin", "Tomo", "Ogre"]


def test_by_default_she_is_asked_only_when_an_enemy_is_within_reach_and_at_the_last_call():
    duel = line()
    duel.do("Rin", "hold")
    for name, topics in [("Shade", ["between turns"]), ("Imp", []), ("Tomo", []), ("Ogre", ["last call"])]:
        duel.do(name, "pass")
        assert duel.topics() == topics
    assert (duel.active, duel.game.timeline.turn) == ("Rin", 1)


def test_an_unused_turn_is_lost_and_her_place_is_kept():
    duel = line()
    duel.do("Rin", "hold")
    duel.skip_to("Ogre")
    duel.do("Ogre", "pass", answers=["lapse"])
    assert (duel.game.timeline.turn, duel.order()) == (2, ["Rin", "Shade", "Imp", "Tomo", "Ogre"])
    assert "Rin's held turn is lost." in duel.log


def test_holding_gives_no_second_move_and_no_second_regeneration():
    duel = pair({"effects": "regeneration", "injury": 5})
    duel.do("Rin", "move", at="C4")
    duel.do("Rin", "hold")
    duel.do("Shade", "pass")
    assert (duel.active, duel.refusal("Rin", "move"), duel.health("Rin")) == ("Rin", "already moved", 8)


def team():
    return Duel(girl("Rin", "C3"), girl("Tomo", "C4"), shadow("Shade", "D3", resolve=30), shadow("Imp", "B5"))


def test_a_team_attack_gives_both_two_to_hit_and_damage_once_a_battle():
    duel = team()
    assert duel.refusal("Rin", "team attack") == "no ally is holding a turn"
    duel.do("Rin", "hold")
    duel.do("Tomo", "team attack", "Shade", faces=[3, 3, 1, 2, 2, 2, 2], answers=["push 1"])
    assert duel.health("Shade") == 30 - 5 - 7
    duel.next_turn()
    assert duel.order()[:2] == ["Tomo", "Rin"]
    assert duel.refusal("Tomo", "team attack") == duel.refusal("Rin", "team attack") == "used in this battle"


def test_the_partner_must_reach_the_target():
    duel = team()
    duel.do("Rin", "hold")
    with pytest.raises(Refused, match="no ally who is holding can reach Imp"):
        duel.do("Tomo", "team attack", "Imp")


def test_holding_does_not_shorten_a_condition():
    duel = Duel(shadow("Shade", "D3", support=6), girl("Rin", "C3"), shadow("Ogre", "Z12"))
    duel.do("Shade", "sorcery condition", "Rin", condition="bound", faces=[5, 5])
    duel.skip_to("Rin")
    duel.do("Rin", "hold")
    duel.round_to("Rin")
    assert duel.has("Rin", "bound")
    duel.do("Rin", "pass")
    assert not duel.has("Rin", "bound")


def test_no_question_gives_away_a_hidden_enemys_turn():
    duel = Duel(girl("Rin", "C3"), shadow("Imp", "Z9", hidden=True), shadow("Ogre", "Z12"))
    duel.do("Rin", "hold", ask="after every turn")
    duel.do("Imp", "pass")
    assert duel.topics() == []


def test_the_odds_of_a_team_attack_count_the_partner_s_blow():
    duel = Duel(girl("Rin", "C3", attack=2), girl("Tomo", "C4"), shadow("Shade", "D3", resolve=11))
    duel.do("Rin", "hold")
    odds, game, falls = duel.forecast("Tomo", "team attack", "Shade"), duel.game, 0
    # Tomo misses on 5 or less, and Rin on 7 or less with no 6, which would add a die.
    assert odds.hit == 1 - Fraction(10, 36) * Fraction(19, 36)
    for seed in range(400):
        with game.supposing():
            game.seed = seed
            execute(game, duel.command("Tomo", "team attack", "Shade"))
            falls += game.combat.is_down(duel["Shade"])
    assert falls / 400 == pytest.approx(odds.down, abs=0.08)
