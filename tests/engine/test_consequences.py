"""What a command is shown to lead to, against what then happens."""

import math
import random
from collections import Counter
from fractions import Fraction

import pytest

from tactics.conformance.random_play import offered, positions, started
from tactics.engine.board.cells import parse_point, point_name
from tactics.engine.commands import execution
from tactics.engine.knowledge.consequences import Gain, foresee
from tactics.engine.knowledge.forecasts import command_odds
from tactics.engine.knowledge.trials import trials
from tactics.engine.knowledge.views import known_game
from tactics.engine.stepwise import finished
from tests.support import Table, unit
from tests.test_forecasts import BOOKS, BRUTE, CASES, PIKE, YARD, Case, at, set_up

SAMPLES = 60
PUSHES = [name for name in CASES if "into" in name or "roof" in name]


def foreseen(game, command, viewer="blue"):
    return finished(foresee(known_game(game, viewer), command))


def named(game, unit):
    return {*(each.name for each in game.conditions.on(unit)), *game.book.presentation.modifiers(game, unit)}


def played(game, command):
    """How often each thing happens on the battle's own dice."""
    seen, units = Counter(), game.units.on_board()
    before = {each: (game.health(each).now, game.combat.is_down(each), named(game, each)) for each in units}
    for seed in range(SAMPLES):
        with game.supposing():
            game.seed = 9000 + seed
            execution.execute(game, command)
            game.settle()
            for each, place in game.units.on_board().items():
                if each not in before:
                    seen["arrives", game.name(each), place] += 1
                    continue
                health, was_down, conditions = before[each]
                gained = named(game, each) - conditions
                seen["hurt", each] += game.health(each).now < health
                seen["healed", each] += game.health(each).now > health
                seen["falls", each] += game.combat.is_down(each) > was_down
                seen["ends at", each, place] += place != units[each]
                seen.update(("gains", each, name) for name in gained if not game.combat.is_down(each))
    return seen


def assert_matches_play(game, command, viewer=None):
    found = foreseen(game, command, viewer)
    shown = Counter({("arrives", *arrival): chance for arrival, chance in found.arrivals.items()})
    for each, fate in found.fates.items():
        shown["hurt", each] = fate.change.chance(lambda change: change < 0)
        shown["healed", each] = fate.change.chance(lambda change: change > 0)
        shown["falls", each] = fate.down
        for move, chance in fate.displacements:
            shown["ends at", each, move.end] += chance * (move.end != game.at(each))
        had = named(game, each)
        shown.update({("gains", each, gain.name): gain.chance for gain in fate.gains if gain.name not in had})
    seen = played(game, command)
    for what in shown.keys() | seen.keys():
        chance = float(shown[what])
        allowed = 4 * math.sqrt(chance * (1 - chance) / SAMPLES) + (0.02 * (0 < chance < 1) if found.exact else 0.1)
        assert abs(seen[what] / SAMPLES - chance) <= allowed, (what, chance, seen[what] / SAMPLES)
    return found


@pytest.mark.parametrize("name", PUSHES)
def test_a_pushed_unit_ends_where_it_is_shown(name):
    found = assert_matches_play(*set_up(CASES[name]), "blue")
    assert any(move.into or move.fall for move, _ in found.fates[2].displacements)


def test_a_push_names_what_it_runs_into_and_the_unit_struck_is_hurt():
    game, command = set_up(Case("aiogara", at("B1", weapon=PIKE), [at("C1", health=30), at("E1", health=30)]))
    fates = foreseen(game, command).fates
    ((move, chance),) = fates[2].displacements
    assert (list(map(point_name, move.path)), point_name(move.into), move.struck) == (["C1", "D1"], "E1", 3)
    assert chance == command_odds(game, command, [2])[0].default.hit == fates[3].change.chance()


@pytest.mark.parametrize("book", BOOKS)
def test_what_is_shown_happens_in_random_battles(book):
    battle, chance, tried = started(book, 5), random.Random(5), set()
    for game in positions(battle, chance):
        for command in [] if battle.question else offered(game, chance):
            action = game.actions(command.unit)[command.action]
            is_new = action.name not in tried and not (action.strides or command.via) and len(tried) < 6
            if is_new and command.targets and not execution.refusal(game, command) and any(played_now(game, command)):
                tried.add(action.name)
                assert_matches_play(game, command)
        if len(tried) >= 6:
            break
    assert len(tried) >= 4


def played_now(game, command):
    with game.supposing():
        execution.execute(game, command)
        return [event.expected or event.amount for event in game.events]


def using(*effects, on=None, at=None, ally=(), foe=(), **keys):
    ability = {"name": "Trick", "effects": list(effects), **keys}
    units = (
        unit("Ada", "blue", "A1", abilities=[ability], **BRUTE),
        unit("Bo", "blue", "A2", **{"health": 200, **dict(ally)}),
        unit("Foe", "red", "F1", **{"health": 200, **dict(foe)}),
    )
    table = Table("akashic", *units, grid=YARD)
    table.skip_to("Ada")
    action = next(each for each in table.game.actions(1).values() if each.name == "Trick")
    return table.game, table.command("Ada", action.id, *filter(None, [on]), at=at)


def test_healing_stops_at_full_health():
    game, command = using({"do": "heal", "amount": "2d6"}, on="Bo", range=3, ally={"injury": 9})
    change = assert_matches_play(game, command, "blue").fates[2].change
    assert (min(change.weights), max(change.weights), change.chances()[9]) == (2, 9, Fraction(10, 36))


def test_a_shield_shows_its_strength():
    game, command = using({"do": "shield", "amount": "10 + d6"}, on="Bo", range=3)
    assert assert_matches_play(game, command, "blue").fates[2].gains == (Gain("shielded", 1, 11, 16),)


@pytest.mark.parametrize(("damage", "exact"), [("d4", True), ("d1000 / 10 + 1", False)])
def test_a_condition_shows_its_chance_even_where_play_is_sampled(damage, exact):
    poison = {"do": "condition", "name": "poisoned", "hurts": 2, "turns": 3, "chance": 35}
    found = assert_matches_play(*using({"do": "damage", "amount": damage}, poison, on="Foe", range=6), "blue")
    assert found.exact == exact
    assert found.fates[3].gains[0][:2] == ("poisoned", Fraction(35, 100))


@pytest.mark.parametrize(("effect", "mover", "end"), [("teleport", 1, "G1"), ("pull", 3, "B1")])
def test_a_teleport_and_a_pull_show_where_they_end(effect, mover, end):
    found = assert_matches_play(*using({"do": effect}, on="Foe", range=6, target="enemy"), "blue")
    assert [(point_name(move.end), chance) for move, chance in found.fates[mover].displacements] == [(end, 1)]


def test_a_summons_shows_where_it_appears():
    game, command = using({"do": "summon", "name": "Wolf", "sheet": {"health": 5}}, at="C3", range=4)
    assert assert_matches_play(game, command, "blue").arrivals == {("Wolf", parse_point("C3")): 1}


def test_a_channelled_ability_is_followed_until_it_lands():
    game, command = using({"do": "damage", "amount": 7}, {"do": "push", "cells": 2}, on="Foe", range=6, channel=1)
    fate = foreseen(game, command).fates[3]
    assert list(fate.change.weights) == [-7] and fate.displacements[0][0].end == parse_point("H1")


def test_nothing_is_shown_that_hangs_on_concealed_stats():
    game, command = using({"do": "damage", "amount": 7, "drain": 50}, on="Foe", range=6, foe={"concealed": True})
    assert not foreseen(game, command).fates and foreseen(game, command, None).fates


def test_a_hidden_unit_in_the_way_of_a_push_is_not_given_away():
    def shown(*others):
        return foreseen(*set_up(Case("aiogara", at("D1", weapon=PIKE), [at("E1", health=30), *others]))).fates

    lurker = at("G1", hidden=True)
    assert list(shown(lurker)) == [2] and shown(lurker)[2].displacements == shown()[2].displacements


def test_health_that_is_secret_gives_no_chance_to_fall():
    assert foreseen(*set_up(CASES["overcharge: a guard"])).fates[2].down is None


def test_a_stage_with_millions_of_paths_is_sampled_and_not_gone_through():
    calls = Counter()

    def twelve_dice(dice):
        calls["stage"] += 1
        return tuple(dice.roll(20, "part") for _ in range(12))

    game = set_up(CASES["akashic: into a wall"])[0]
    assert sum(1 for _ in trials(game, lambda: game.roll(1, twelve_dice)[0])) == 100
    assert calls["stage"] < 2000


@pytest.mark.parametrize("book", BOOKS)
def test_the_health_that_is_foreseen_is_the_one_on_a_units_bar(book):
    for _, game in zip(range(40), positions(started(book, 2), random.Random(2)), strict=False):
        for each in game.units.standing():
            assert next(iter(game.book.presentation.gauges(game, each))).now == game.health(each).now
