"""The AI uses an ability when it helps, with no advice written for it, and otherwise gets on with the fight."""

import pytest

from tactics.ai.decisions import answer, decide
from tactics.ai.levels import Level
from tactics.engine.commands.edits import SetHealth
from tests.rules.akashic.duel import dark, light, table

IT = "ability:it"
LEVELS = pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL, Level.HARD])
HEAL = {"do": "heal", "amount": 400}
# Each has an ability's effect and reach, the changes to Bo and Foe that call for it, and those that make it useless.
CASES = {
    "heal": (HEAL, {"range": 5}, {"Bo": {"injury": 600}}, {}),
    "cleanse": ({"do": "cleanse"}, {"range": 5}, {"Bo": {"status": ["stunned", "burning"], "health": 20}}, {}),
    "shield": ({"do": "shield", "amount": 500}, {"range": 5}, {}, {"Foe": {"at": "AJ33"}}),
    "buff": ({"do": "modify", "stat": "damage", "amount": 150, "turns": 1}, {}, {}, {"Foe": {"at": "AJ33"}}),
    "summon": (
        {"do": "summon", "name": "Wisp", "use": "dread-hound", "turns": 2},
        {"range": 2},
        {},
        {"Foe": {"at": "AJ33"}},
    ),
    "seal flight": ({"do": "seal flight"}, {"range": 8}, {"Foe": {"flight": 1, "at": "E3^3"}}, {}),
    "pull": ({"do": "pull"}, {"range": 20}, {"Foe": {"at": "T3", "range": 20}}, {}),
    "teleport": ({"do": "teleport"}, {"range": 40}, {"Foe": {"at": "AJ3"}}, {}),
    "grapple": ({"do": "grapple"}, {}, {}, {"Foe": {"at": "AJ33"}}),
}


def position(effects, fields, changes):
    ada = light(abilities=[{"name": "It", "effects": effects, **fields}])
    return table(ada, light("Bo", "B3", **changes.get("Bo", {})), dark(**changes.get("Foe", {})))


@LEVELS
@pytest.mark.parametrize("case", CASES)
def test_an_ability_is_used_when_it_is_called_for(case, level):
    effect, fields, called_for, useless = CASES[case]
    assert decide(position([effect], fields, called_for).game, level, 0).command.action == IT
    assert decide(position([effect], fields, useless).game, level, 0).command.action != IT


@LEVELS
def test_the_fallen_are_revived(level):
    battle = position([{"do": "revive", "amount": 500}], {"range": 3}, {})
    battle.submit(SetHealth(unit="Bo", to=0))
    assert decide(battle.game, level, 0).command == battle.command("Ada", IT, "Bo")


@LEVELS
def test_a_buff_is_not_cast_again_while_it_lasts(level):
    battle = position([CASES["buff"][0]], {}, {})
    battle.do("Ada", IT)
    battle.skip_to("Ada")
    assert decide(battle.game, level, 0).command.action == "attack"


def test_a_free_counterattack_is_taken():
    riposte = {"name": "It", "when": "attacked", "reaction": True, "effects": [{"do": "attack"}]}
    battle = table(light(), dark(abilities=[riposte]))
    battle.do("Ada", "attack", "Foe")
    assert answer(battle.asked[0], battle.game.book, Level.NORMAL) == IT
