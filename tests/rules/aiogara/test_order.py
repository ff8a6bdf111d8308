import pytest

from tactics.engine.battle import Battle
from tactics.engine.commands import edits
from tactics.ui.gm.editor.launch import launch_form, launched
from tests.support import Table, scenario, unit

HASTE = {"crystals": [3], "spells": [{"effect": "haste"}, {"effect": "slow"}]}


def squads(**fields):
    return Table(
        "aiogara",
        unit("Slow", "party", "A1", speed=2),
        unit("Wolf", "raiders", "C1", speed=20),
        unit("Quick", "party", "A2", speed=9, **HASTE),
        unit("Mid", "party", "A3", speed=5),
        unit("Twin", "party", "A4", speed=5),
        unit("Boar", "raiders", "C2", speed=17),
        **fields,
    )


def test_sides_go_in_phases_fastest_first_with_ties_in_file_order():
    assert squads().order() == ["Quick", "Mid", "Twin", "Slow", "Wolf", "Boar"]


def test_an_ambushed_party_goes_last_in_every_turn():
    table = squads(ambushed="party")
    assert table.order() == ["Wolf", "Boar", "Quick", "Mid", "Twin", "Slow"]
    table.next_turn()
    assert table.active == "Wolf"


def test_an_ambush_in_mid_phase_lets_the_enemy_cut_in_and_nobody_acts_twice():
    table = squads()
    table.do("Quick", "pass")
    table.submit(edits.Ambush(side="party"))
    assert table.order() == ["Mid", "Wolf", "Boar", "Twin", "Slow"]


@pytest.mark.parametrize(("face", "first"), [(1, "Quick"), (2, "Wolf")])
def test_the_coin_flip_house_rule_decides_who_starts(face, first):
    assert squads(house_rules={"coin flip": True}, faces=[face]).active == first


def test_no_coin_is_flipped_after_an_ambush():
    assert squads(house_rules={"coin_flip": True}, ambushed="raiders", faces=[]).active == "Quick"


def test_haste_reorders_at_once_those_who_have_not_acted():
    table = squads()
    table.do("Quick", "cast haste", "Slow")
    assert table.order() == ["Quick", "Slow", "Mid", "Twin", "Wolf", "Boar"]


def test_slow_reorders_the_enemy_phase():
    table = squads()
    table.do("Quick", "cast slow", "Wolf")
    assert table.order()[-2:] == ["Boar", "Wolf"]


def test_haste_gives_no_second_turn_to_one_who_has_acted():
    table = squads()
    table.do("Quick", "cast haste", "Quick")
    table.do("Quick", "pass")
    assert table.order() == ["Mid", "Twin", "Slow", "Wolf", "Boar"]


def test_an_event_delays_a_unit_for_one_turn():
    table = squads()
    table.submit(edits.Delay(unit="Mid"))
    assert table.order()[-1] == "Mid"
    table.next_turn()
    assert table.order()[1] == "Mid"


def test_a_side_that_joins_goes_last():
    table = squads()
    table.submit(edits.Add(spec={"name": "Bear", "side": "beasts", "at": "H8", "sheet": {"speed": 99}}))
    assert table.order()[-1] == "Bear"


def monsters_first(hero=(), **fields):
    return Table("aiogara", unit("Wolf", "wolves", "A1", speed=9), unit("Hero", "party", "H1", **dict(hero)), **fields)


@pytest.mark.parametrize(("hero", "control"), [({}, {"party": "player"}), ({"control": "player"}, {"wolves": "ai"})])
def test_the_players_go_first_wherever_the_file_lists_them(hero, control):
    assert monsters_first(hero, control=control).order() == ["Hero", "Wolf"]


@pytest.mark.parametrize(("face", "told"), [(1, "heads: party will go first"), (2, "tails: party will go last")])
def test_the_coin_is_flipped_for_the_players_wherever_the_file_lists_them(face, told):
    table = monsters_first(control={"party": "player"}, house_rules={"coin_flip": True}, faces=[face])
    assert told in table.log and table.active == ("Hero" if face == 1 else "Wolf")


def test_with_no_players_the_first_side_that_is_not_given_to_the_ai_goes_first():
    assert monsters_first(control={"wolves": "ai"}).order() == ["Hero", "Wolf"]
    assert monsters_first(control={"wolves": "ai", "party": "hard"}).order() == ["Wolf", "Hero"]


def test_a_monster_that_is_played_by_hand_does_not_put_its_side_first():
    wolf = unit("Wolf", "wolves", "A1", control="player")
    assert Table("aiogara", wolf, unit("Hero", "party", "H1"), control="party").order() == ["Hero", "Wolf"]


def test_the_players_still_go_first_when_the_gm_takes_the_monsters_over():
    written = scenario("aiogara", unit("Wolf", "wolves", "A1"), unit("Hero", "party", "H1"), control="party")
    battle = Battle(launched(written, launch_form(written).read({"wolves side": "player"})), 1)
    battle.start()
    assert battle.game.name(battle.game.timeline.active) == "Hero"
