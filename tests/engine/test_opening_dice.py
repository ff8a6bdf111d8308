import pytest

from tactics.engine.battle import Battle
from tactics.engine.commands.edits import Add
from tests.support import scenario, unit


@pytest.mark.parametrize("book", ["magitech", "nanoha", "overcharge"])
def test_every_unit_is_whole_while_initiative_is_rolled_at_the_table(book):
    duel = scenario(book, unit("Ann", "blue", "A1"), unit("Bo", "red", "H8"))
    battle = Battle(duel.model_copy(update={"table_dice": True}), 1)
    game = battle.game

    def roll_all(units):
        assert battle.question.sides
        while battle.question:
            assert [
                bool(game.health(each) and game.book.play.slots(game, each)) for each in game.units.everyone()
            ] == units
            battle.answer("2")
        assert {roll.face for roll in battle.steps[-1].rolls} == {2}

    battle.start()
    roll_all([True] * 2)
    battle.submit(Add.read({"spec": {"name": "Cy", "side": "red", "at": "H1"}}))
    roll_all([True] * 3)
