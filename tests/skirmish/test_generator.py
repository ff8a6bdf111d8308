import pytest
import tomli

from tactics.ai.seats import Seats
from tactics.ai.sim.batch import play_one
from tactics.engine.battle import as_written
from tactics.engine.errors import InputError
from tactics.engine.rulebook.registry import book_names
from tactics.files.home import rosters_folder
from tactics.files.scenarios.reader import read_scenario
from tactics.skirmish.background import generated
from tactics.skirmish.generator import skirmish
from tactics.skirmish.spec import MAX_SIZE, SkirmishSpec


def scenario_of(order):
    return read_scenario(tomli.loads(skirmish(order)))


def own_roster(book, text):
    rosters_folder().mkdir(parents=True)
    (rosters_folder() / f"{book}.toml").write_text(text)


def test_picking_a_unit_keeps_the_map_and_draws_the_rest():
    drawn, picked = SkirmishSpec("toy", 5), SkirmishSpec("toy", 5, picked=("Archer",))
    assert picked.field == drawn.field
    assert (picked.squad[0], len(picked.squad)) == ("archer", 4)


def test_more_picks_than_places_are_refused():
    with pytest.raises(InputError, match="2 sheets are picked for a side of 1"):
        SkirmishSpec("toy", 5, 1, ("archer", "archer"))


def test_a_champion_whom_no_recruit_can_match_still_gets_an_even_fight():
    own_roster("toy", "[champion]\nhealth = 40\nrange = 6\n")
    scenario = scenario_of(SkirmishSpec("toy", 1, 1, ("champion",)))
    assert 10 <= [play_one(scenario, Seats(), 100 + seed).winner for seed in range(40)].count("west") <= 30


def test_a_handicap_adds_to_the_wounds_that_a_sheet_has():
    own_roster("toy", "[veteran]\nhealth = 30\ninjury = 5\n")
    tables = SkirmishSpec("toy", 1, 1, ("veteran",)).tables(["veteran"], (0, 4))
    game = as_written(read_scenario(tables))
    assert [game.health(unit).now for unit in (1, 2)] == [25, 21]
    assert "The east has the edge" in tables["briefing"]


@pytest.mark.parametrize("book", book_names())
def test_the_largest_skirmish_of_each_book_can_be_read(book):
    assert len(scenario_of(SkirmishSpec(book, 2, MAX_SIZE)).units) == 2 * MAX_SIZE


async def test_another_process_makes_the_same_skirmish_or_says_why_not():
    order = SkirmishSpec("akashic", -3, 13, ("night ace",), hot_seat=True)
    assert await generated(order) == scenario_of(order)
    with pytest.raises(InputError, match='unknown sheet "nobody"'):
        await generated(SkirmishSpec("akashic", 1, 1, ("nobody",)))
