"""The run's set pieces turn as their briefings say, and its combinations work in the rules."""

from importlib.resources import files

import pytest
import tomli

from tactics.campaign.run.content import StopKind
from tactics.campaign.run.deployment import deployment_for
from tactics.campaign.run.loading import load_content
from tactics.campaign.run.run import Run
from tactics.engine.battle import Battle
from tactics.engine.commands.edits import SetHealth
from tactics.engine.commands.questions import take_default
from tactics.engine.rulebook.registry import book_named
from tactics.rules.magitech.sheet import Character
from tactics.rules.magitech.vocabulary import Aspect
from tests.rules.magitech.duel import FLAME, conditions, damage, duel, hits
from tests.support import unit


def content():
    return load_content(book_named("magitech"))


def holding(*names, **fields):
    return {"abilities": [each for name in names for each in content().reward(name).abilities], **fields}


def set_piece(name):
    return tomli.loads((files("tactics.rules.magitech") / "set_pieces" / f"{name}.toml").read_text("utf-8"))


def grice_in_his_frame(*others):
    """As Bo, with the fields that his trigger gives him."""
    (trigger,) = set_piece("harbormaster")["triggers"]
    return duel({"health": 90}, {"health": 60, **trigger["then"][1]["fields"]}, *others)


def ossuvane_asleep():
    return duel(None, {"health": 60, "abilities": set_piece("sleeper")["units"][0]["abilities"]})


@pytest.mark.parametrize(
    ("act", "boss", "struck", "health", "changed", "expected"),
    [
        (0, 0, "Grice", 5, "Grice", lambda sheet: (sheet.armor.total, sheet.skepticism) == (3, 1)),
        (
            0,
            1,
            "North Pylon",
            0,
            "Vole",
            lambda sheet: (sheet.armor.total, sheet.resistances.magic) == (0, 4),
        ),
        (
            0,
            1,
            "South Pylon",
            0,
            "Vole",
            lambda sheet: (sheet.armor.total, sheet.resistances.magic) == (4, 0),
        ),
        (1, 1, "Mallet", 0, "Hush", lambda sheet: sheet.actions == 3),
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
        (("Tracer Dye", "Finisher"), 5, 8),
        (("Kiln Oil", "Smoked Lenses"), 5, 7),
        (("Shade Cloak", "No Witnesses"), 12, 5),
    ],
)
def test_a_combination_shows_in_the_damage(rewards, first, second):
    table = duel(holding(*rewards), {"health": 60})
    assert (damage(table, 1), damage(table, 1)) == (first, second)


def test_a_redline_is_healed_by_the_rune_and_can_make_her_desperate():
    table = duel(holding("Redline", "Leech Rune", "Back to the Wall", injury=6), {"health": 60})
    table.do("Ada", "ability:redline")
    assert (table.health("Ada"), damage(table, 1), table.health("Ada")) == (7, 11, 10)


def test_a_sweep_marks_all_three():
    table = duel(holding("Sweep the Room", "Tracer Dye"), None, unit("Cy", "red", "E3"), unit("Di", "red", "E4"))
    table.do("Ada", "ability:sweep_the_room", "Bo", "Cy", "Di", faces=hits(1) * 3)
    assert [table.game.conditions.has(table[name], "marked") for name in ("Bo", "Cy", "Di")] == [True] * 3


def enemy_attacks():
    sheets = [each.sheet for each in content().enemies]
    for path in (files("tactics.rules.magitech") / "set_pieces").iterdir():
        piece = set_piece(path.name.removesuffix(".toml"))
        sheets += piece["units"]
        sheets += [each.get("fields", {}) for trigger in piece["triggers"] for each in trigger["then"]]
    return [attack for sheet in sheets for attack in sheet.get("attacks", ())]


def test_no_enemy_pushes_with_every_blow():
    assert [attack["name"] for attack in enemy_attacks() if attack.get("push")] == []


def test_every_charm_has_an_enemy_to_stop():
    assert {attack.get("aspect") for attack in enemy_attacks()} >= set(Aspect)


def test_a_boss_pushes_in_one_round_of_three():
    table, pushed = grice_in_his_frame(), []
    for _ in range(4):
        table.skip_to("Ada")
        if pushed and pushed[-1]:
            table.do("Ada", "move", at="C3")
        table.skip_to("Bo")
        before = table.game.at(table["Ada"])
        table.do("Bo", "use forks", "Ada", faces=hits(1, 6))
        pushed.append(table.game.at(table["Ada"]) != before)
    assert pushed == [True, False, False, True]


def test_the_cargo_frame_has_no_armor_while_it_is_flanked():
    assert damage(grice_in_his_frame(), 1) == 3
    assert damage(grice_in_his_frame(unit("Cy", "blue", "E3")), 0) == 5


def test_ossuvane_sleeps_until_turn_3():
    table, asleep = ossuvane_asleep(), []
    for _ in range(3):
        asleep.append("asleep" in conditions(table, "Bo"))
        table.next_turn()
    assert asleep == [True, True, False]


def test_a_wound_wakes_ossuvane_and_a_miss_does_not():
    table = ossuvane_asleep()
    damage(table, 0)
    assert "asleep" in conditions(table, "Bo")
    damage(table, 1)
    assert "asleep" not in conditions(table, "Bo")


def test_a_mirror_shard_turns_a_spell_and_cuts_the_caster():
    table = duel({"attacks": [FLAME]}, holding("Mirror Shard"))
    assert (damage(table, 1, "flame"), table.health("Ada")) == (0, 13)


def test_a_blink_leaves_both_actions_for_the_blind_side():
    table = duel(holding("Blind Side"), {"health": 60}, unit("Cy", "blue", "D2"))
    table.do("Ada", "ability:blink", at="D4")
    assert (damage(table, 0, "club"), damage(table, 0, "club")) == (10, 10)


def test_a_smoke_pot_covers_a_friend():
    table = duel(holding("Smoke Pot"), None, unit("Cy", "blue", "C4"))
    table.do("Ada", "ability:smoke_pot")
    table.skip_to("Bo")
    table.do("Bo", "use gun", "Cy", faces=hits(2))
    assert table.health("Cy") == 15
