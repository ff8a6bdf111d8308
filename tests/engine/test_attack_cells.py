"""Which place a move-and-attack starts on, and what else it offers."""

import random
from dataclasses import replace

import pytest

from tactics.conformance.random_play import positions, started
from tactics.engine.board.cells import parse_cell, point_name
from tactics.engine.commands.execution import refusal
from tactics.engine.knowledge.attack_cells import attack_cells, from_best_cell, needs_a_move
from tactics.engine.knowledge.closing_in import MoveEnds
from tactics.engine.knowledge.forecasts import aimed_at
from tactics.engine.knowledge.previews import attacks, firing_position
from tactics.engine.knowledge.views import known_game
from tactics.engine.rulebook.presentation import Mark
from tests.support import Table, unit
from tests.test_forecasts import BOOKS, BRUTE, PIKE, Case, at, set_up

FIELD = "\n".join(["." * 14] * 7)


def duel(*others, **ash):
    ours = unit("Ash", "blue", "B4", speed=5, **ash)
    return Table("toy", ours, unit("Grunt", "red", "F4"), *others, grid=FIELD)


def with_comet(monkeypatch, game, *cells):
    comet = Mark("Comet", tuple(map(parse_cell, cells)), danger=0.5)
    monkeypatch.setattr(game.book, "presentation", replace(game.book.presentation, marks=lambda game: [comet]))


def best(game, command):
    return point_name(from_best_cell(game, command._replace(via=None)).via)


def test_with_nothing_else_to_choose_by_the_nearest_place_is_best():
    table = duel()
    assert best(table.game, table.command("Ash", "strike", "Grunt")) == "E4"


def test_a_marked_danger_comes_after_every_safe_place_that_costs_the_same(monkeypatch):
    table = duel()
    with_comet(monkeypatch, table.game, "E4", "E3")
    cells = attack_cells(table.game, table.command("Ash", "strike", "Grunt"))
    assert point_name(cells[0].point) == "E5"
    assert [point_name(each.point) for each in cells if each.dangers] == ["E4", "E3"]
    assert [each.dangers for each in cells[-2:]] == [("Comet",)] * 2


def test_the_place_from_which_a_push_ends_at_a_wall_is_best():
    game, command = set_up(Case("aiogara", at("B1", weapon=PIKE | {"range": 1}), [at("D2", health=30)]))
    assert point_name(firing_position(game, 1, game.actions(1)[command.action], game.at(2))) != "C2"
    first, *others = attack_cells(game, command)
    assert point_name(first.point) in ("C1", "C2", "C3") and first.damage > min(each.damage for each in others)


def test_better_odds_do_not_buy_a_walk_into_danger(monkeypatch):
    game, command = set_up(Case("aiogara", at("A2", weapon=PIKE), [at("D2", health=30)]))
    into_wall = [point_name(each.point) for each in attack_cells(game, command)][:3]
    with_comet(monkeypatch, game, *into_wall)
    assert best(game, command) not in into_wall


def test_of_places_with_equal_odds_the_one_that_fewer_enemies_reach_is_best():
    table = duel(unit("Guard", "red", "E2", move=0))
    cells = {point_name(each.point): each for each in attack_cells(table.game, table.command("Ash", "strike", "Grunt"))}
    assert cells["E3"].harm > cells["E5"].harm
    assert list(cells).index("E3") > list(cells).index("E5")


def test_a_unit_in_range_stays_where_it_is_and_is_offered_the_rest():
    table = duel(range=6)
    command = table.command("Ash", "strike", "Grunt")
    first, *others = attack_cells(table.game, command)
    assert from_best_cell(table.game, command) == command and first.via is None
    assert others and all(each.via for each in others)


def test_a_flyer_is_offered_altitudes_and_a_long_move_ends_at_the_one_chosen():
    ada, foe = unit("Ada", "blue", "A4^3", flight=2, **BRUTE), unit("Foe", "red", "N4^3", flight=1, apt=1)

    def table():
        battle = Table("akashic", ada, foe, grid="\n".join(["." * 30] * 7))
        battle.skip_to("Ada")
        return battle, aimed_at(battle.game, 1, attacks(battle.game, 1)[0], 2)

    battle, command = table()
    cells = attack_cells(battle.game, command)
    assert {each.point.z for each in cells} == {2, 3, 4} and cells[0].price
    for cell in (cells[0], cells[-1]):
        battle, command = table()
        battle.submit(command.with_via(cell.via))
        while battle.game.ongoing.of(1):
            battle.do(battle.active, "pass")
        assert battle.game.at(1) == cell.point and battle.game.combat.tally(1).dealt


@pytest.mark.parametrize("book", BOOKS)
def test_in_random_battles_every_place_offered_is_legal(book):
    battle, tried = started(book, 3), 0
    for true in positions(battle, random.Random(3)):
        if battle.question or not (mover := true.timeline.active):
            continue
        game = known_game(true, true.side(mover))
        ready = [each for each in attacks(game, mover) if not each.refusal]
        for action, foe in zip(ready, game.units.foes(mover)[::-1], strict=False):
            command = aimed_at(game, mover, action, foe)
            cells = attack_cells(game, command)
            assert not any(refusal(game, command.with_via(each.via)) for each in cells)
            nearest = firing_position(game, mover, action, game.at(foe))
            if nearest and needs_a_move(game, command) and not refusal(game, command.with_via(nearest)):
                assert nearest in [each.via for each in cells]
            tried += len(cells) > 1
        if tried >= 5:
            break
    assert tried >= 5


def test_a_move_that_only_closes_in_keeps_out_of_a_marked_danger(monkeypatch):
    game = duel().game
    strike, move = game.actions(1)["strike"], game.movement.move_action(1)
    assert point_name(MoveEnds(game, 1, move, 0).closing_in(strike, game.at(2))) == "E4"
    with_comet(monkeypatch, game, "E4", "E3")
    assert point_name(MoveEnds(game, 1, move, 0).closing_in(strike, game.at(2))) == "E5"


def test_a_push_into_an_ally_comes_after_the_places_that_spare_her():
    pike = unit("Pike", "blue", "B4", weapon=PIKE | {"range": 1})
    units = pike, unit("Grunt", "red", "E4", health=30), unit("Friend", "blue", "F4")
    table = Table("aiogara", *units, grid=FIELD)
    cells = attack_cells(table.game, aimed_at(table.game, 1, attacks(table.game, 1)[0], 2))
    assert [point_name(each.point) for each in cells if each.hurts_ally] == ["D4"] == [point_name(cells[-1].point)]


def test_a_unit_attacks_from_inside_the_zone_that_it_holds_if_it_can():
    hold = [{"type": "hold", "side": "blue", "zone": "B4, E5", "turns": 3}]
    table = Table("toy", unit("Ash", "blue", "B4", speed=5), unit("Grunt", "red", "F4"), grid=FIELD, objectives=hold)
    assert best(table.game, table.command("Ash", "strike", "Grunt")) == "E5"


def test_a_gun_that_cannot_get_to_its_best_range_is_offered_the_next_best():
    pistol = {"name": "Pistol", "dice": 9, "damage": 5, "range": 4}
    units = unit("Ash", "blue", "A1", attacks=[pistol]), unit("Grunt", "red", "N1")
    table = Table("magitech", *units, grid="." * 14)
    (gun,) = [action for action in attacks(table.game, table["Ash"]) if action.best_range]
    assert best(table.game, table.command("Ash", gun.id, "Grunt")) == "F1"
