"""Objectives, temperaments and hiding."""

import pytest

from tactics.ai.levels import Level
from tactics.engine.board.cells import parse_zone
from tactics.engine.state.components import Down
from tests.ai.duels import THINKING, apart, choice, foe, fought, friend, own, play_slot, play_turns, table

every_level = pytest.mark.parametrize("level", THINKING)
shrewd_levels = pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])


@shrewd_levels
@pytest.mark.parametrize("at, flight", [("A1", False), ("A1^5", True)])
def test_it_reaches_a_zone_and_lands_there(level, at, flight):
    t = table(own(at, flight=flight), foe("Grunt", "T11"), objectives=[{"type": "reach", "zone": "A10:B11"}])
    play_turns(t, level, 4)
    assert t.game.outcome.reason == "by reaching A10:B11"


@shrewd_levels
def test_it_stays_in_a_zone_until_it_is_held(level):
    t = table(own("A1"), foe("Grunt", "T11"), objectives=[{"type": "hold", "zone": "D1:E2", "turns": 3}])
    play_turns(t, level, 3)
    assert t.game.outcome.reason == "by holding D1:E2"


@shrewd_levels
def test_it_denies_a_zone_that_the_enemy_holds(level):
    hold = {"type": "hold", "side": "red", "zone": "H5:K8", "turns": 3}
    t = table(own("A6", range=9, die=2), foe("Grunt", "K8", health=99, move=0), objectives=[hold])
    play_turns(t, level, 4)
    assert t.game.outcome is None
    assert t.game.at(t["Ash"]).cell in parse_zone("H5:K8")


@shrewd_levels
@pytest.mark.parametrize(
    "objective",
    [
        {"type": "defeat", "unit": "Chief"},
        {"type": "protect", "side": "red", "unit": "Chief"},
        {"type": "reach", "side": "red", "unit": "Chief", "zone": "A1"},
    ],
)
def test_it_goes_for_the_unit_that_decides_the_battle(level, objective):
    # Neither can move, or `hard` would rightly keep clear of a daze first.
    enemies = foe("Grunt", "L6", health=20, move=0), foe("Chief", "N6", health=24, move=0)
    plain, t = (table(own("J6", range=6, die=12), *enemies, objectives=each) for each in ([], [objective]))
    assert choice(plain, level).targets == (plain["Grunt"],)
    assert choice(t, level).targets == (t["Chief"],)


@shrewd_levels
def test_with_only_time_to_win_it_does_not_seek_a_fight(level):
    t = table(own("A6"), foe("Grunt", "M6"), objectives=[{"type": "survive", "turns": 5}])
    play_turns(t, level, 3)
    assert apart(t, "Ash", "Grunt") >= 12


@every_level
def test_a_charger_walks_into_danger(level):
    t = table(own("A6", temperament="charge"), foe("Grunt", "I6", die=20))
    play_slot(t, level)
    assert apart(t, "Ash", "Grunt") == 4


@every_level
def test_a_guard_goes_to_its_post_and_fights_only_there(level):
    t = table(own("A1", temperament="guard", post="A9"), foe("Grunt", "M1"))
    play_turns(t, level, 4)
    assert t.game.at(t["Ash"]).cell == (0, 8)
    near = table(own("A1", temperament="guard"), foe("Grunt", "D1", die=1))
    assert choice(near, level).targets == (near["Grunt"],)


@every_level
def test_a_protector_stays_by_its_ward(level):
    t = table(own("J1", temperament="protect", protects="Bea"), friend("Bea", "A9"), foe("Grunt", "T1"))
    play_turns(t, level, 4)
    assert apart(t, "Ash", "Bea") <= 2


@every_level
def test_a_protector_strikes_from_beside_its_ward_and_does_not_chase(level):
    def choice_against(at):
        guardian = own("B6", temperament="protect", protects="Bea")
        return choice(table(guardian, friend("Bea", "A6"), foe("Grunt", at, die=1, move=0)), level)

    assert choice_against("D6").targets and not choice_against("G6").targets


@every_level
def test_one_that_keeps_away_stays_out_of_reach(level):
    t = table(own("J6", temperament="keep away", range=7), foe("Grunt", "N6", health=30))
    play_slot(t, level)
    assert apart(t, "Ash", "Grunt") > 5
    assert t.health("Grunt") < 30


@every_level
def test_a_timid_unit_fights_until_it_is_badly_hurt_and_then_flees(level):
    def after_three_turns(injury):
        t = table(
            own("J6", temperament="flee", injury=injury), friend("Bea", "A1"), foe("Grunt", "K6", health=99, die=1)
        )
        play_turns(t, level, 3)
        return t.game.world.find(t["Ash"], Down)

    assert (after_three_turns(0), after_three_turns(8)) == (None, Down("fled"))


@every_level
def test_a_hidden_unit_waits_until_it_can_strike(level):
    far = table(own("A1") | {"hidden": True}, foe("Grunt", "K1"))
    near = table(own("A1") | {"hidden": True}, foe("Grunt", "E1"))
    assert choice(far, level).action == "pass"
    assert choice(near, level).targets == (near["Grunt"],)


@every_level
@pytest.mark.parametrize("waiting", [{"hidden": True}, {"temperament": "guard"}])
def test_sides_that_both_wait_do_not_stall(level, waiting):
    assert fought(level, own("A1") | waiting, foe("Grunt", "T11") | waiting).outcome.winner


@every_level
def test_a_side_that_sees_no_enemy_searches(level):
    t = table(own("A1"), foe("Grunt", "S10", health=99) | {"hidden": True})
    play_turns(t, level, 6)
    assert not t.game.visibility.is_hidden(t["Grunt"])
