"""Each effect's numbers. The book is Akashic, whose attacks need no dice: Ada and Foe hit each other for 50."""

from fractions import Fraction

import pytest

from tactics.engine.board.cells import parse_point
from tactics.engine.commands.edits import SetHealth, SetStatus
from tactics.engine.history.events import EventKind
from tactics.ui.battle.planning.forecasts import range_words
from tests.rules.akashic.duel import damage, dark, light, place, refusal, table

IT = "ability:it"


def it(*effects, **fields):
    return {"name": "It", "effects": list(effects), **fields}


def having(*abilities, ada=(), foe=(), others=(), **fields):
    return table(light(abilities=list(abilities), **dict(ada)), dark(**dict(foe)), *others, **fields)


def conditions(battle, name):
    return [each.name for each in battle.game.conditions.on(battle[name])]


def next_turn(battle):
    turn = battle.game.timeline.turn
    while battle.game.timeline.turn == turn:
        battle.do(battle.active, "end")


def test_healing_rolls_its_dice_and_stops_at_full_health():
    battle = having(
        it({"do": "heal", "amount": "2d6 + 1% * max health"}, range=3), others=[light("Bo", "A3", injury=30)]
    )
    battle.do("Ada", IT, "Bo", faces=[3, 4])
    assert battle.health("Bo") == 987
    assert "It: 2d6 [3 4] + 1% × max health 1000 = 17." in battle.log
    next_turn(battle)
    battle.do("Ada", IT, "Bo", faces=[6, 6])
    assert battle.health("Bo") == 1000
    next_turn(battle)
    assert refusal(battle, "Ada", IT, "Bo") == "It would do nothing for Bo, who is unhurt"


def test_overhealing_goes_past_full_and_is_lost_first():
    battle = having(it({"do": "heal", "amount": 120, "over": True}))
    battle.do("Ada", IT)
    battle.do("Foe", "attack", "Ada")
    assert battle.game.health(battle["Ada"]).most == 1000
    assert battle.health("Ada") == 1070
    assert battle.game.book.gm.survivor(battle.game, battle["Ada"]).injury == 0


def test_regeneration_heals_as_each_of_its_turns_starts():
    battle = having(it({"do": "condition", "name": "mending", "heals": 15, "turns": 2}), ada={"injury": 100})
    battle.do("Ada", IT)
    healths = [next_turn(battle) or battle.health("Ada") for _ in range(3)]
    assert healths == [915, 930, 930]


def test_draining_heals_by_a_share_of_the_damage():
    battle = having(it({"do": "attack", "drain": 50}), ada={"injury": 100})
    battle.do("Ada", IT, "Foe")
    assert (battle.health("Ada"), battle.health("Foe")) == (925, 950)


def test_cleansing_ends_only_what_harms():
    boon = {"name": "Boon", "actions": 0, "effects": [{"do": "modify", "stat": "damage", "amount": 10}]}
    battle = having(it({"do": "cleanse"}), boon, ada={"status": ["tired", "burning"]})
    battle.do("Ada", "ability:boon")
    battle.do("Ada", IT)
    assert conditions(battle, "Ada") == ["Boon"]


def test_dispelling_ends_shields_and_boons_but_no_harm():
    ward = it({"do": "shield", "amount": 40}, {"do": "modify", "stat": "damage", "amount": 10}, when="battle start")
    battle = having(it({"do": "dispel"}), foe={"abilities": [ward], "status": ["tired"]})
    assert conditions(battle, "Foe") == ["tired", "shielded", "It"]
    battle.do("Ada", IT, "Foe")
    assert conditions(battle, "Foe") == ["tired"]


def test_reviving_raises_only_the_fallen():
    battle = having(it({"do": "revive", "amount": "25% * target max health"}, range=3), others=[light("Bo", "A3")])
    assert "nothing" in refusal(battle, "Ada", IT, "Bo")
    battle.submit(SetHealth(unit="Bo", to=0))
    battle.do("Ada", IT, "Bo")
    assert battle.health("Bo") == 250 and battle.game.units.stands(battle["Bo"])


def test_the_last_unit_can_get_up_again_before_its_side_is_routed():
    battle = having(foe={"health": 40, "abilities": [it({"do": "revive", "amount": 7}, when="falls", uses=1)]})
    battle.do("Ada", "attack", "Foe")
    assert (battle.health("Foe"), battle.game.outcome) == (7, None)
    next_turn(battle)
    battle.do("Ada", "attack", "Foe")
    assert battle.game.outcome.winner == "light"


def test_a_shield_soaks_until_it_breaks_and_the_odds_know():
    battle = having(it({"do": "shield", "amount": 70}))
    battle.do("Ada", IT)
    assert damage(battle, "Foe", "Ada") == 0
    battle.do("Foe", "attack", "Ada")
    assert damage(battle, "Foe", "Ada") == 30
    battle.do("Ada", "pass")
    battle.do("Foe", "attack", "Ada")
    assert (battle.health("Ada"), conditions(battle, "Ada")) == (970, [])


def test_one_area_heals_allies_and_hurts_enemies():
    dawn = it({"do": "heal", "amount": 20}, {"do": "damage", "amount": 35}, radius=2)
    battle = having(dawn, ada={"injury": 50}, others=[light("Bo", "A3", injury=50), dark("Far", "F3")])
    assert (damage(battle, action=IT), damage(battle, target="Bo", action=IT)) == (35, 0)
    battle.do("Ada", IT)
    assert [battle.health(name) for name in ("Ada", "Bo", "Foe", "Far")] == [970, 970, 965, 1000]


def test_a_buff_lasts_for_this_turn_and_its_own_and_does_not_stack():
    battle = having(it({"do": "modify", "stat": "damage", "amount": 30, "turns": 1}), ada={"apt": 2}, foe={"apt": 2})
    battle.do("Ada", IT)
    battle.skip_to("Ada")
    battle.do("Ada", IT)
    assert [next_turn(battle) or damage(battle) for _ in range(2)] == [80, 50]


def test_a_debuff_goes_to_the_enemy():
    battle = having(it({"do": "modify", "stat": "resilience", "amount": -40, "turns": 2}))
    battle.do("Ada", IT, "Foe")
    assert damage(battle) == 70


def test_a_stance_ends_the_other():
    def stance(name, stat):
        return {
            "name": name,
            "actions": 0,
            "effects": {"do": "condition", "name": name, "stance": True, "modifies": {stat: 20}},
        }

    battle = having(stance("fury", "damage"), stance("guard", "resilience"))
    battle.do("Ada", "ability:fury")
    assert (damage(battle), damage(battle, "Foe", "Ada")) == (70, 50)
    battle.do("Ada", "ability:guard")
    assert (damage(battle), damage(battle, "Foe", "Ada")) == (50, 40)
    assert refusal(battle, "Ada", "ability:fury") == "fury: no uses left in this turn"


def test_a_condition_of_the_gms_own_can_be_asked_for_by_another_ability():
    hunter = {"name": "Hunter", "stat": "damage", "percent": 25, "condition": "target has Marked"}
    battle = having(it({"do": "condition", "name": "marked"}, range=4), hunter)
    assert damage(battle) == 50
    battle.do("Ada", IT, "Foe")
    assert damage(battle) == 75
    battle.submit(SetStatus(unit="Foe", status="marked", on=False))
    assert damage(battle) == 50


def test_an_ability_can_be_granted_for_a_while():
    bolt = {"name": "Bolt", "dormant": True, "effects": [{"do": "damage", "amount": 9}], "range": 5}
    gift = it(
        {"do": "grant", "ability": "Bolt", "turns": 0}, {"do": "grant", "ability": "Juggernaut", "turns": 0}, range=3
    )
    battle = having(gift, bolt, others=[light("Bo", "A3")])
    assert "ability:bolt" not in battle.game.actions(battle["Ada"])
    battle.do("Ada", IT, "Bo")
    assert (damage(battle, "Bo", action="ability:bolt"), damage(battle, "Bo")) == (9, 87)
    next_turn(battle)
    assert "ability:bolt" not in battle.game.actions(battle["Bo"]) and damage(battle, "Bo") == 50


def test_what_is_granted_while_unseen_counts_for_the_blow_from_hiding_alone():
    sting = {"name": "Sting", "dormant": True, "when": "hits", "effects": [{"do": "damage", "amount": 7}]}
    lurk = it({"do": "grant", "ability": "Sting"}, when="always", condition="unseen")
    battle = having(lurk, sting, ada={"hidden": True, "range": 9}, foe={"at": "J3"})
    assert damage(battle) == 75 + 7
    battle.do("Ada", "attack", "Foe")
    assert (battle.health("Foe"), damage(battle)) == (918, 50)


def test_several_hits_each_meet_armor_and_stop_when_the_target_falls():
    battle = having(it({"do": "attack", "times": 3}), ada={"magic_modifier": 2}, foe={"health": 102})
    odds = battle.forecast("Ada", IT, "Foe")
    assert (odds.damage.chances(), odds.down) == ({102: Fraction(1, 4), 103: Fraction(1, 2), 104: Fraction(1, 4)}, 1)
    battle.do("Ada", IT, "Foe", faces=[1, 2])
    assert battle.game.combat.tally(battle["Ada"]).dealt == 103


def test_a_counterattack_needs_reach_and_can_be_declined_and_paid_for():
    riposte = it({"do": "attack"}, when="attacked", reaction=True, actions=1)
    battle = having(
        ada={"apt": 2, "range": 4}, foe={"apt": 2, "abilities": [riposte]}, others=[light("Bo", "G3", range=5, apt=2)]
    )
    battle.do("Ada", "attack", "Foe", answers=[IT])
    assert battle.health("Ada") == 950
    assert battle.order().count("Foe") == 1
    battle.skip_to("Bo")
    battle.do("Bo", "attack", "Foe")
    assert len(battle.asked) == 1


def test_two_counterattackers_each_answer_once():
    riposte = it({"do": "attack"}, when="attacked")
    battle = having(riposte, foe={"abilities": [riposte]})
    battle.do("Ada", "attack", "Foe")
    assert (battle.health("Ada"), battle.health("Foe")) == (950, 900)


def test_a_reaction_before_the_dice_changes_that_attack():
    battle = having(
        foe={"abilities": [it({"do": "modify", "stat": "resilience", "amount": 60, "turns": 0}, when="targeted")]}
    )
    assert damage(battle) == 50
    battle.do("Ada", "attack", "Foe", answers=[IT])
    assert battle.health("Foe") == 980


@pytest.mark.parametrize(("face", "health"), [(30, 930), (31, 950)])
def test_a_chance_is_rolled_and_is_in_the_odds(face, health):
    battle = having(it({"do": "damage", "amount": 20, "chance": 30}, when="hits"))
    assert battle.forecast("Ada", "attack", "Foe").damage.chances() == {70: Fraction(3, 10), 50: Fraction(7, 10)}
    battle.do("Ada", "attack", "Foe", faces=[face])
    assert battle.health("Foe") == health


def test_harm_that_follows_an_attack_needs_it_to_hurt():
    battle = having(it({"do": "attack"}, {"do": "condition", "name": "stunned"}), foe={"base_resilience": 100})
    battle.do("Ada", IT, "Foe")
    assert "stunned" not in battle.log


def test_a_grapple_holds_until_it_is_broken_or_its_holder_leaves():
    battle = having(it({"do": "grapple", "escape": 25}))
    battle.do("Ada", IT, "Foe")
    assert "cannot move" in refusal(battle, "Foe", "move", at="F3")
    battle.do("Foe", "break free", faces=[26])
    battle.do("Ada", "pass")
    with battle.game.supposing():
        battle.game.world.set(battle["Ada"], parse_point("A3"))
        battle.game.settle()
        assert conditions(battle, "Foe") == []
    battle.do("Foe", "break free", faces=[25])
    assert conditions(battle, "Foe") == []


def test_sealed_flight_drops_a_flyer_and_the_odds_count_the_fall():
    battle = having(it({"do": "seal flight", "turns": 0}, range=5), foe={"flight": 3, "at": "E3^3"})
    battle.skip_to("Ada")
    assert damage(battle, action=IT) == 60
    battle.do("Ada", IT, "Foe")
    assert (place(battle, "Foe").z, battle.health("Foe")) == (0, 940)


@pytest.mark.parametrize("flight", [0, 3])
def test_only_a_flyer_is_said_to_have_its_flight_sealed(flight):
    battle = having(it({"do": "seal flight"}, range=5), foe={"flight": flight})
    battle.do("Ada", IT, "Foe")
    assert any("flight is sealed" in each.text for each in battle.battle.steps[-1].events) == bool(flight)


def test_flight_comes_back_when_its_seal_ends():
    battle = having(it({"do": "seal flight", "turns": 0}), foe={"flight": 3})
    battle.do("Ada", IT, "Foe")
    assert refusal(battle, "Foe", "move", at="E3^1") == "Foe cannot fly"
    next_turn(battle)
    assert refusal(battle, "Foe", "move", at="E3^1") == ""


@pytest.mark.parametrize(("cells", "start", "end"), [(None, "H5", "D3"), (2, "H3", "F3"), (9, "D3", "D3")])
def test_a_pull_stops_beside_its_user(cells, start, end):
    battle = having(it({"do": "pull", "cells": cells}, range=9), foe={"at": start})
    battle.do("Ada", IT, "Foe")
    assert (place(battle, "Foe"), battle.health("Foe"), battle.health("Ada")) == (parse_point(end), 1000, 1000)


def test_a_teleport_goes_to_its_cell_or_behind_its_target():
    step = {"name": "Step", "range": 8, "effects": [{"do": "teleport"}, {"do": "attack"}]}
    battle = having(it({"do": "teleport"}, range=4, actions=0), step, foe={"at": "H5"})
    battle.do("Ada", IT, at="C5")
    assert place(battle, "Ada") == parse_point("C5")
    battle.do("Ada", "ability:step", "Foe")
    assert (place(battle, "Ada"), battle.health("Foe")) == (parse_point("I5"), 950)


def test_a_summons_fights_for_its_summoner_and_goes_with_her():
    call = it({"do": "summon", "name": "Wisp", "sheet": {"health": 30, "base_damage": 60}}, range=3)
    battle = having(call, others=[light("Bo", "A1")])
    battle.do("Ada", IT, at="D2")
    assert (place(battle, "Wisp"), battle.health("Wisp"), damage(battle, "Wisp")) == (parse_point("D2"), 30, 10)
    next_turn(battle)
    assert "still here" in refusal(battle, "Ada", IT, at="E4")
    battle.submit(SetHealth(unit="Ada", to=0))
    assert battle["Wisp"] not in battle.game.units.on_board()
    assert battle.game.book.gm.survivor(battle.game, battle["Wisp"]) is None


def test_clones_have_a_share_of_her_health_cannot_clone_and_last_their_turns():
    battle = having(it({"do": "clone", "count": 2, "health": 10, "turns": 1}), ada={"injury": 200})
    battle.do("Ada", IT)
    assert (battle.health("Ada 2"), battle.health("Ada 3"), damage(battle, "Ada 2")) == (80, 80, 50)
    assert "cannot summon" in refusal(battle, "Ada 2", IT)
    next_turn(battle), next_turn(battle)
    assert list(battle.game.units.standing()) == [battle["Ada"], battle["Foe"]]


def test_an_invisible_unit_moves_unseen_until_it_attacks_or_its_time_is_up():
    battle = having(it({"do": "invisible", "turns": 2}, actions=0))
    battle.do("Ada", IT)
    battle.do("Ada", "move", at="E3")
    assert refusal(battle, "Foe", "attack", "Ada") == "there is no such target"
    battle.do("Foe", "pass")
    with battle.game.supposing():
        assert damage(battle) == 75
    battle.do("Ada", "attack", "Foe")
    assert not battle.game.visibility.is_hidden(battle["Ada"]) and conditions(battle, "Ada") == []
    next_turn(battle)
    battle.do("Ada", IT)
    next_turn(battle), next_turn(battle), next_turn(battle)
    assert "Ada reappears" in battle.log


def test_a_cooldown_covers_this_turn_and_its_own():
    battle = having(it({"do": "damage", "amount": 1}, cooldown=2))
    battle.do("Ada", IT, "Foe")
    refusals = [next_turn(battle) or refusal(battle, "Ada", IT, "Foe") for _ in range(3)]
    assert refusals == ["It: cooling down until turn 4"] * 2 + [""]


def test_health_can_be_spent_but_never_the_last_point():
    battle = having(it({"do": "damage", "amount": 1}, spend={"health": "50% * max health"}))
    battle.do("Ada", IT, "Foe")
    next_turn(battle)
    assert (battle.health("Ada"), refusal(battle, "Ada", IT, "Foe")) == (500, "It: needs more than 500 health")


@pytest.mark.parametrize(("answer", "health"), [(("pass",), 700), (("attack", "Ada"), 1000)])
def test_channelling_takes_a_turn_and_damage_breaks_it(answer, health):
    battle = having(it({"do": "damage", "amount": 300}, channel=1))
    battle.do("Ada", IT, "Foe")
    assert battle.health("Foe") == 1000
    battle.do("Foe", *answer)
    assert (battle.health("Foe"), battle.active) == (health, "Foe" if health < 1000 else "Ada")


def test_an_aura_reaches_near_allies_while_its_owner_stands():
    banner = it({"do": "modify", "stat": "damage", "amount": 5}, when="always", radius=2, level=4, per_level=True)
    battle = having(banner, others=[light("Bo", "A3"), light("Cy", "H3")])
    assert [damage(battle, name) for name in ("Ada", "Bo", "Cy")] + [damage(battle, "Foe", "Ada")] == [70, 70, 50, 50]
    battle.submit(SetHealth(unit="Ada", to=0))
    assert damage(battle, "Bo") == 50


def test_an_ability_in_words_spends_its_cost_and_asks_the_gm():
    battle = having({"name": "It", "about": "Its shadow walks off.", "uses": 1})
    [event] = [each for each in battle.do("Ada", IT, "Foe").events if each.kind is EventKind.RULING]
    assert (event.text, event.points) == ("Ada uses It on Foe: Its shadow walks off.", (place(battle, "Foe"),))
    assert battle.active == "Foe" and "no uses left" in refusal(battle, "Ada", IT, "Foe")


@pytest.mark.parametrize(("written", "shown"), [({}, ""), ({"range": 4}, "range 4")])
def test_an_ability_in_words_shows_a_range_only_if_it_has_one(written, shown):
    game = having({"name": "It", "about": "Its shadow walks off.", **written}).game
    assert range_words(game.actions(game.units.named("Ada")[0])[IT]) == shown


def test_draining_takes_no_more_than_the_target_had():
    battle = having(it({"do": "attack", "drain": 50}), ada={"injury": 100}, foe={"injury": 990})
    battle.do("Ada", IT, "Foe")
    assert battle.health("Ada") == 905
