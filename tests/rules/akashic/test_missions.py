import pytest

from tactics.ai.seats import Seats, play_out
from tactics.engine.battle import Battle, as_written
from tactics.files.saves.journal import Journal
from tactics.files.saves.reading import read_save
from tactics.files.scenarios.catalog import list_scenarios
from tactics.files.scenarios.reader import load_scenario
from tactics.files.scenarios.warnings import scenario_warnings

MISSIONS = ("skyline-duel", "cantors-ford", "shattered-span", "black-noon")


def test_the_missions_come_in_order():
    assert tuple(each.name for each in list_scenarios() if each.rules == "akashic" and each.mission) == MISSIONS


@pytest.mark.parametrize("name", MISSIONS)
def test_each_side_can_hurt_every_enemy(name):
    assert scenario_warnings(as_written(load_scenario(name))) == []


def test_the_first_battle_opens_with_a_players_flyer():
    battle = Battle(load_scenario("skyline-duel"), 1)
    battle.start()
    game = battle.game
    assert (game.grid.width, game.grid.height) == (36, 36)
    assert game.units.controller(game.timeline.active) == "player"
    assert game.flight.aloft(game.timeline.active)


@pytest.mark.parametrize("name", MISSIONS)
def test_a_mission_plays_to_its_end_and_loads_as_it_was_saved(name, tmp_path):
    battle = Battle(load_scenario(name), 1)
    with Journal.create(battle, tmp_path / "battle") as journal:
        play_out(battle, Seats())
    assert battle.game.outcome
    assert list(read_save(journal.path).battle().game.world.contents()) == list(battle.game.world.contents())


def test_the_ai_uses_every_kind_of_action_and_reaction():
    log = ""
    for name in MISSIONS:
        for seed in range(3):
            battle = Battle(load_scenario(name), seed)
            play_out(battle, Seats())
            log += "\n".join(event.text for step in battle.steps for event in step.events)
    signs = (
        "flies to",
        "with Star Lance",
        " marks ",
        "uses Skilled",
        "uses Skilful Dodge",
        "uses Magic Surge",
        "to Magic Surge",
    )
    assert [sign for sign in signs if sign not in log] == []
