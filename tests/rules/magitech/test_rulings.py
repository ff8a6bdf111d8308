import pytest

from tactics.engine.commands.edits import Ruling
from tactics.files.drafts.write_back import in_brief
from tests.rules.magitech.duel import damage, duel
from tests.support import unit


def rule(table, ruling, name, faces=None, /, **options):
    table.submit(Ruling(ruling=ruling, unit=name, options=options), faces=faces)


@pytest.mark.parametrize(
    ("name", "stat", "amount", "dealt"),
    [("Ada", "successes", -2, 0), ("Ada", "damage", 3, 9), ("Bo", "defense", 1, 5), ("Bo", "armor", 4, 2)],
)
def test_a_named_modifier_counts_until_its_rounds_are_up(name, stat, amount, dealt):
    table = duel()
    rule(table, "modifier", name, name="smoke", to=stat, amount=amount, turns=1)
    assert damage(table, 2) == dealt
    table.next_turn()
    assert damage(table, 2) == 6


def test_a_check_rolls_attribute_and_skill_and_uses_up_an_edge():
    table = duel({"will": 2, "status": ["edge"]})
    for _ in range(2):
        rule(table, "check", "Ada", [4, 3, 6], attribute="will", skill=1, mastery="yes", difficulty=4)
    assert "Ada passes: 2 +2 edge against 4." in table.log
    assert "Ada fails: 2 against 4." in table.log


def test_a_hazard_meets_armor_or_resistance():
    table = duel(bo={"armor": 1, "resistances": {"fire": 4}})
    rule(table, "damage", "Bo", amount=9, type="energy", aspect="fire")
    assert table.health("Bo") == 10


def test_a_magic_hazard_with_no_aspect_meets_blanket_resistance():
    table = duel(bo={"armor": 9, "resistances": {"magic": 4}})
    rule(table, "damage", "Bo", amount=9, type="magic")
    assert table.health("Bo") == 10


def after_a_hazard(amount):
    table = duel(None, None, unit("Cy", "red", "H8"))
    rule(table, "damage", "Bo", amount=amount)
    return table


def summary(table):
    return list(table.game.book.presentation.aftermath(table.game, table["Bo"]))


@pytest.mark.parametrize(
    ("amount", "told"),
    [
        (4, "4 hit points to recover"),
        (15, "disabled but alive: needs 1 healing to rise"),
        (18, "disabled but alive: needs 4 healing to rise"),
    ],
)
def test_a_survivor_starts_the_next_battle_as_the_summary_left_it(amount, told):
    table = after_a_hazard(amount)
    later = duel(None, in_brief(table.game.book.gm.survivor(table.game, table["Bo"])), unit("Cy", "red", "H8"))
    assert summary(table) == summary(later) == [told]


def test_the_dead_leave_no_sheet():
    table = after_a_hazard(19)
    assert (summary(table), table.game.book.gm.survivor(table.game, table["Bo"])) == (["dead, 4 damage past 0"], None)
