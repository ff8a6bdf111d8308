from tactics.engine.commands.edits import ChangeSheet
from tests.rules.nanoha.duel import HIT, JACKET_HOLDS, MISS, Duel, mage, spell
from tests.support import Table, unit


def test_initiative_is_rolled_once_with_reflex():
    table = Table("nanoha", unit("Slow", "a", "A1", reflex=2), unit("Fast", "b", "C1", reflex=8), faces=[9, 4])
    table.next_turn()
    assert table.order() == ["Fast", "Slow"] and "d10 4 +8 REF = 12" in table.log


def test_tied_units_both_act_and_both_can_fall():
    killer = {"initiative": 15, "spells": spell(damage=30, lethal=True)}
    duel = Duel(killer, killer)
    duel.cast("Bo", faces=[*HIT, *JACKET_HOLDS])
    assert duel.health("Bo") == 10 and [mark.glyph for mark in duel.marks()] == ["="]
    duel.do("Bo", "spell:spell", "Ava", faces=[*HIT, *JACKET_HOLDS])
    assert duel.game.outcome.winner is None and duel.health("Ava") == duel.health("Bo") == 0


def test_a_tied_unit_that_is_thrown_into_a_wall_still_acts():
    duel = Duel({"spells": spell(push=30)}, {"initiative": 20}, grid=".....\n....#\n.....")
    duel.cast("Bo", faces=[*HIT, *JACKET_HOLDS])
    assert (duel.active, duel.health("Bo")) == ("Bo", 10)
    duel.do("Bo", "pass")
    assert duel.boxes("Bo").dead


def test_a_hidden_healer_leaves_no_line_in_the_enemys_log():
    duel = Duel({"hidden": True, "spells": spell("healing")}, None, mage("Cy", "blue", "B2", 1, injury=4), at="Z2")
    assert {event.audience for event in duel.cast("Cy").events} == {("blue",)}


def test_a_decline_at_an_enemy_gives_its_hidden_caster_away():
    duel = Duel({"hidden": True, "spells": spell("decline")}, {"status": "barrier"}, at="L2")
    duel.cast("Bo", faces=[10, 1])
    events = [event for step in duel.battle.steps for event in step.events]
    assert "Bo loses: barrier." in [event.text for event in events if event.audience is None]


def test_a_tie_does_not_delay_damage_to_anyone_else():
    duel = Duel(None, None, mage("Cy", "red", "H8", 20))
    duel.cast("Bo", faces=[*HIT, *JACKET_HOLDS])
    assert duel.health("Bo") == 7


def test_the_ambushed_neither_attack_nor_defend_in_round_one_without_a_reflex_check():
    duel = Duel(None, None, mage("Cy", "red", "H8", 1), ambushed="red", faces=[6, 5])
    assert duel.odds().hit == 1 and duel.refusal("Bo", "strike") == "surprised"
    assert not duel.refusal("Bo", "move") and not duel.refusal("Cy", "strike")
    duel.next_turn()
    assert not duel.refusal("Bo", "strike")


def test_a_boss_acts_as_often_as_its_sheet_says_and_keeps_its_damage_through_a_change():
    duel = Duel({"injury": 4})
    duel.submit(ChangeSheet(unit="Ava", fields={"actions": 2, "boxes": 30}))
    duel.next_turn()
    assert duel.order() == ["Ava", "Bo", "Ava"] and duel.health("Ava") == 26


def test_a_guided_shot_pursues_for_three_rounds():
    duel = Duel({"spells": spell(guided=True)})
    duel.cast("Bo", faces=MISS)
    for _ in range(3):
        assert [mark.glyph for mark in duel.marks()] == ["*"]
        duel.skip_to("Bo")
        duel.do("Bo", "pass", answers=["deflect"], faces=MISS)
    assert not duel.marks() and duel.mana("Ava") == 60


def test_a_block_a_shield_or_a_barrier_that_it_reaches_ends_a_guided_shot():
    for defense, faces in (("block", [*MISS, 1]), ("shield", [*MISS, 5, 5]), ("evade", [*HIT, 5, 5])):
        duel = Duel({"spells": spell(guided=True)}, {"status": "barrier"})
        duel.cast("Bo", answers=[defense], faces=faces)
        assert not duel.marks() and duel.health("Bo") == 10


def test_decline_dispels_a_pursuing_shot():
    duel = Duel({"spells": spell(guided=True)}, {"spells": "Unravel"})
    duel.cast("Bo", faces=MISS)
    duel.do("Bo", "spell:unravel", "Bo", faces=[])
    assert not duel.marks()
