from tactics.engine.battle import as_written
from tactics.engine.board.cells import Point
from tactics.engine.forms.sheet import Sheet
from tactics.engine.rulebook.registry import book_names
from tactics.engine.state.caches import by_sheet, until_unit_changes, until_world_changes
from tactics.engine.state.components import Health
from tactics.engine.state.world import BATTLE
from tests.conformance.random_play import melee


@until_world_changes
def place_of(game, unit):
    return [game.at(unit)]


@until_unit_changes(Health)
def health_of(game, unit):
    return [game.health(unit)]


def a_game():
    return as_written(melee(book_names()[0], 0))


def test_a_result_is_shared_until_a_write_and_does_not_outlive_a_rollback():
    game = a_game()
    start = game.at(1)
    assert place_of(game, 1) is place_of(game, 1)
    assert place_of(game, 2) == [game.at(2)]
    with game.supposing():
        game.world.set(1, Point(99, 99))
        assert place_of(game, 1) == [Point(99, 99)]
    assert place_of(game, 1) == [start]


def test_a_result_for_a_unit_lasts_until_that_unit_or_the_battle_changes_in_a_kind_that_it_reads():
    game = a_game()
    first, second = health_of(game, 1), health_of(game, 2)
    with game.supposing():
        game.world.set(2, Point(99, 99))
        game.world.set(1, Health(1, 99))
        assert health_of(game, 1) == [Health(1, 99)] and health_of(game, 2) is second
    assert health_of(game, 1) == first
    game.world.set(BATTLE, Health(1, 1))
    assert health_of(game, 2) is not second


def test_two_games_remember_apart():
    one, other = a_game(), a_game()
    assert place_of(one, 1) is not place_of(other, 1)


def test_equal_sheets_share_a_result_only_under_equal_house_rules():
    derived = by_sheet(lambda sheet, house: [sheet.injury, house])
    sheet = Sheet(injury=1)
    assert derived(sheet, "usual") is derived(Sheet(injury=1), "usual")
    assert derived(sheet, "harsh") == [1, "harsh"]
    assert derived(Sheet(injury=2), "usual") == [2, "usual"]
