"""Finding a place to attack from without flooding the map."""

import random

import pytest

from tactics.engine.battle import Battle
from tactics.engine.board.cells import Point, cell_name
from tactics.engine.board.routes import fly_reach, walk_reach
from tactics.engine.commands.actions import Command
from tactics.engine.knowledge import firing_positions as searches
from tactics.files.scenarios.reader import read_scenario


def started(rows, places, sheet, **settings):
    units = [
        {"name": f"U{index}", "side": "ab"[index % 2], "at": cell_name(cell), **sheet}
        for index, cell in enumerate(places)
    ]
    grid = "\n".join(map("".join, rows))
    battle = Battle(read_scenario({"rules": "akashic", "grid": grid, "units": units, **settings}), 1)
    battle.answerer = lambda question: question.choices[0].id
    battle.start()
    return battle


@pytest.mark.parametrize("diagonals", ["equal", "exact", "none"])
@pytest.mark.parametrize("flight", [0, 1])
def test_it_finds_the_place_that_a_flood_would(diagonals, flight):
    chance, settled = random.Random(flight), 0
    for _ in range(6):
        rows = [chance.choices(".#2T", (14, 1, 1, 2), k=16) for _ in range(16)]
        places = chance.sample([(x, y) for x in range(16) for y in range(16) if rows[y][x] == "."], 6)
        game = started(rows, places, {"apt": 3, "flight": flight}, diagonals=diagonals, ceiling=4).game
        for unit in range(1, 6):
            positions, radius = searches.firing_positions(game, unit), chance.choice([1, 1, 2, 5])
            goal = game.at(unit + 1)._replace(z=chance.choice([0, 0, 2]))
            if found := positions._nearest_directly(goal, radius, True):
                assert found == positions._nearest_by_flood(goal, radius, True)
                settled += 1
    assert settled >= 10


@pytest.mark.parametrize("flight", [0, 1])
def test_a_long_charge_at_a_moving_target_floods_nothing(flight):
    battle = started(["." * 120] * 120, [(40, 60), (70, 60)], {"apt": 100, "flight": flight})
    game = battle.game

    def floods():
        return [each.cache_info().hits + each.cache_info().misses for each in (walk_reach, fly_reach)]

    before, charger = floods(), game.timeline.active
    target = 3 - charger
    start, (x, y, _) = game.at(charger), game.at(target)
    battle.submit(Command(charger, "attack", (target,), via=Point(x, y + 1)))
    battle.submit(Command(target, "move", at=Point(x, y - 12)))
    assert game.grid.cells_apart(start, game.at(charger)) >= 10
    assert game.grid.cells_apart(game.ongoing.of(charger).command.via, game.at(target)) == 1
    assert floods() == before
