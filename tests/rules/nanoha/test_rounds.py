from tactics.engine.commands.edits import ChangeSheet
from tests.rules.nanoha.duel import HIT, MISS, Duel, mage, spell
from tests.support import Table, unit


def test_initiative_is_rolled_once_with_reflex():
    table = Table("nanoha", unit("Slow", "a", "A1", reflex=2), unit("Fast", "b", "C1", reflex=8), faces=[9, 4])
    table.next_turn()
    assert table.order() == ["Fast", "Slow"] and "d10 4 +8 REF = 12" in table.log


def test_a_hidden_healer_leaves_no_line_in_the_enemys_log():
    duel = Duel({"hidden": True, "spells": spell("healing")}, None, mage("Cy", "blue", "B2", 1, injury=4), at="Z2")
    assert {event.audience for event in duel.cast("Cy").events} == {("blue",)}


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
