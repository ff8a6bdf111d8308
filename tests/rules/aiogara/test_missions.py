import pytest

from tactics.engine.battle import Battle, as_written
from tactics.engine.board.cells import parse_point
from tactics.engine.commands.actions import Command
from tactics.files.scenarios.reader import load_scenario
from tactics.files.scenarios.warnings import scenario_warnings

MISSIONS = ["millers-ford", "thornwood-road", "gallows-bridge", "margraves-court"]


@pytest.mark.parametrize("name", MISSIONS)
def test_each_mission_loads_in_its_place_with_no_warning(name):
    scenario = load_scenario(name)
    assert (scenario.mission, scenario_warnings(as_written(scenario))) == (MISSIONS.index(name) + 1, [])


def test_the_road_ambush_fells_a_tree_reveals_the_brigands_and_upsets_the_order():
    battle = Battle(load_scenario("thornwood-road"), 1)
    battle.start()
    game, road = battle.game, parse_point("R8").cell
    wren, edda = (game.units.named(name)[0] for name in ("Wren", "Edda"))
    battle.submit(Command(wren, "defend"))
    assert not game.units.foes(edda) and game.grid.terrain(road).walkable
    battle.submit(Command(edda, "move", at=parse_point("K7")))
    assert len(game.units.foes(edda)) == 4 and not game.grid.terrain(road).walkable
    assert not game.conditions.has(wren, "defending")
    order = [game.name(each) for each, _ in game.timeline.upcoming()]
    assert order == ["Edda", "Snare", "Rook", "Hemlock", "Pell", "Garrow", "Ansa", "Feller"]
