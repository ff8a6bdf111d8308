"""The run's set pieces turn as their briefings say, and its combinations work in the rules."""

import pytest

from tactics.campaign.run.content import StopKind
from tactics.campaign.run.deployment import deployment_for
from tactics.campaign.run.loading import load_content
from tactics.campaign.run.run import Run
from tactics.engine.battle import Battle
from tactics.engine.commands.edits import SetHealth
from tactics.engine.commands.questions import take_default
from tactics.engine.rulebook.registry import book_named
from tactics.rules.magitech.sheet import Character
from tests.rules.magitech.duel import damage, duel, hits
from tests.support import unit


def content():
    return load_content(book_named("magitech"))


def holding(*names, **fields):
    return {"abilities": [each for name in names for each in content().reward(name).abilities], **fields}


@pytest.mark.parametrize(
    ("act", "boss", "struck", "health", "changed", "expected"),
    [
        (0, 0, "Grice", 5, "Grice", lambda sheet: (sheet.armor.total, sheet.skepticism) == (3, 1)),
        (
            0,
            1,
            "North Pylon",
            0,
            "Inspector Vole",
            lambda sheet: (sheet.armor.total, sheet.resistances.magic) == (0, 4),
        ),
        (
            0,
            1,
            "South Pylon",
            0,
            "Inspector Vole",
            lambda sheet: (sheet.armor.total, sheet.resistances.magic) == (4, 0),
        ),
        (1, 1, "Debit", 0, "Credit", lambda sheet: sheet.actions == 3),
        (2, 0, "Ossuvane", 5, "Ossuvane", lambda sheet: sheet.flight and sheet.armor.total == 1),
    ],
)
def test_a_boss_has_its_second_phase(act, boss, struck, health, changed, expected):
    state = Run.start(content(), 1, saved=False).state
    stop = next(each for each in state.stops if each.kind is StopKind.BOSS and each.act == act)
    stop = stop.but(encounter=stop.encounter.but(boss=boss, foes=()))
    battle = Battle(scenario := deployment_for(state, stop, stop.encounter).scenario, seed=1)
    battle.answerer = take_default
    battle.start()
    number = [each.name for each in scenario.units].index(changed) + 1
    assert not expected(battle.game.world.get(number, Character))
    battle.submit(SetHealth(unit=struck, to=health))
    assert expected(battle.game.world.get(number, Character))


@pytest.mark.parametrize(
    ("rewards", "first", "second"),
    [
        (("Red Ink", "Final Demand"), 5, 7),
        (("Kiln Oil", "Smoked Lenses"), 5, 7),
        (("Plain Envelope", "Small Print"), 10, 5),
    ],
)
def test_a_combination_shows_in_the_damage(rewards, first, second):
    table = duel(holding(*rewards), {"health": 60})
    assert (damage(table, 1), damage(table, 1)) == (first, second)


def test_an_overdraft_is_paid_back_by_the_rune_and_can_make_her_desperate():
    table = duel(holding("Overdraft", "Garnishing Rune", "Nothing to Lose", injury=6), {"health": 60})
    table.do("Ada", "ability:overdraft")
    assert (table.health("Ada"), damage(table, 1), table.health("Ada")) == (7, 9, 9)


def test_a_class_action_marks_all_three():
    table = duel(holding("Class Action", "Red Ink"), None, unit("Cy", "red", "E3"), unit("Di", "red", "E4"))
    table.do("Ada", "ability:class_action", "Bo", "Cy", "Di", faces=hits(1) * 3)
    assert [table.game.conditions.has(table[name], "marked") for name in ("Bo", "Cy", "Di")] == [True] * 3
