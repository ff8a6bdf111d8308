import pytest

from tactics.engine.commands import edits
from tests.rules.aiogara.duel import EMBER, duel, statuses, weapon
from tests.support import unit

SWORD = {"weapon": weapon("blade", 11)}


@pytest.mark.parametrize("ending", ["defend", "pass", "end"])
def test_a_turn_with_no_attack_halves_damage_through_the_enemy_phase(ending):
    table = duel({}, SWORD)
    table.do("A", "move", at="C4")
    table.do("A", ending)
    table.do("B", "attack", "A", faces=[1])
    assert table.health("A") == 95


@pytest.mark.parametrize(("action", "target"), [("attack", "B"), ("cast ember", "B"), ("cast ward", "A")])
def test_an_attack_or_any_spell_forfeits_it(action, target):
    table = duel(SWORD | {"crystals": [2], "spells": [EMBER, "ward"]})
    table.do("A", action, target)
    table.do("A", "pass")
    assert "defending" not in statuses(table, "A")


def test_it_ends_for_a_whole_side_as_that_sides_phase_opens():
    table = duel({}, {}, unit("C", "party", "A1", speed=0))
    table.next_turn()
    assert table.active == "A"
    assert (statuses(table, "C"), statuses(table, "B")) == (set(), {"defending"})
    table.skip_to("B")
    assert (statuses(table, "C"), statuses(table, "B")) == ({"defending"}, set())


def test_an_ambushed_side_loses_it():
    assert not statuses(duel({}, {"status": "defending"}, ambushed="raiders"), "B")
    table = duel()
    table.do("A", "defend")
    table.submit(edits.Ambush(side="party"))
    assert not statuses(table, "A")


def test_a_raider_moved_to_the_front_leaves_the_others_defending_through_the_players_phase():
    table = duel(SWORD, {}, unit("C", "raiders", "H8"))
    table.next_turn()
    table.submit(edits.Reorder(units=["C"]))
    table.do("A", "pass")
    assert (table.active, statuses(table, "C"), statuses(table, "B")) == ("C", set(), {"defending"})
    table.do("C", "pass")
    assert (table.active, statuses(table, "C"), statuses(table, "B")) == ("B", {"defending"}, set())


def test_it_does_not_halve_friendly_fire_in_its_own_phase():
    caster = unit("C", "party", "A1", speed=0, crystals=[2], spells=[EMBER | {"radius": 1}])
    table = duel({}, {"status": "defending"}, caster)
    table.do("A", "defend")
    assert [set(table.forecast("C", "cast ember", name, at="C3").damage.weights) for name in "AB"] == [{9}, {4}]
    table.do("C", "cast ember", at="C3")
    assert (table.health("A"), table.health("B")) == (91, 96)


def test_it_halves_a_collision_in_the_enemy_phase():
    table = duel({"at": "B1"}, {"at": "C1", "weapon": weapon("blunt", 10, push=3)}, grid="#...")
    table.do("A", "defend")
    table.do("B", "attack", "A", faces=[1])
    assert table.health("A") == 100 - 5 - 3
    assert "A takes 3 from the collision (3 cells × 2 ×0.5 defending)." in table.log


def test_an_enemys_push_is_forecast_as_it_will_be_in_the_enemy_phase():
    mauler = {"at": "C1", "weapon": weapon("blunt", 10, push=3)}
    table = duel({"at": "B1"}, mauler, unit("C", "party", "D1", speed=0), grid="#...")
    table.do("A", "defend")
    assert table.active == "C"
    assert set(table.forecast("B", "attack", "A").damage.weights) == {0, 5 + 3}
    assert table.active == "C"


@pytest.mark.parametrize(("acting", "taken"), [("C", 8), ("B", 4)])
def test_it_halves_a_fall_only_in_the_enemy_phase(acting, taken):
    table = duel({"flight": True, "at": "C4^4"}, {}, unit("C", "party", "A1", speed=0))
    table.skip_to(acting)
    table.submit(edits.ChangeSheet(unit="A", fields={"flight": False}))
    assert table.health("A") == 100 - taken


def test_it_does_not_halve_a_free_attack_on_a_unit_that_is_moving():
    table = duel({"at": "A3"}, SWORD | {"trigger_distance": 1})
    table.submit(edits.SetStatus(unit="A", status="defending"))
    table.do("A", "move", at="C3", faces=[1])
    assert table.health("A") == 89
