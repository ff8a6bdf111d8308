import pytest

from tactics.ai.decisions import decide
from tactics.ai.levels import Level
from tactics.conformance.random_play import melee
from tactics.engine.battle import Battle
from tactics.engine.commands.questions import GAME_ROLLS, take_default
from tactics.engine.dice.table_dice import TableDice
from tactics.engine.rulebook.registry import book_names
from tactics.files.saves.reading import SavedBattle
from tactics.files.saves.verify import first_mismatch
from tests.support import scenario, unit


def rolls(scene):
    battle = Battle(scene, 5)
    battle.answerer = lambda question: None
    battle.start()
    while battle.question or (len(battle.steps) < 30 and not battle.game.outcome):
        if battle.question:
            battle.answer(take_default(battle.question) or GAME_ROLLS)
        else:
            battle.submit(decide(battle.game, Level.EASY, len(battle.steps)).command)
    return [roll for step in battle.steps for roll in step.rolls]


@pytest.mark.parametrize("book", book_names())
def test_dice_left_to_the_game_are_the_very_dice_that_it_would_have_rolled(book):
    scene = melee(book, 2)
    assert rolls(scene.model_copy(update={"table_dice": True})) == rolls(scene) != []


def test_a_question_counts_only_the_dice_that_are_sure_to_follow():
    def stage(dice):
        for _ in range(3):
            while dice.roll(6, "attack") == 6:
                pass
        dice.roll(6, "damage")

    asked, answers = [], iter(["6", "2", GAME_ROLLS, "4"])
    dice = TableDice(1, "Ash", stage, lambda question: asked.append(question.dice) or next(answers), lambda *_: 1)
    stage(dice)
    assert (asked, [roll.face for roll in dice.rolls]) == ([3, 3, 2, 1], [6, 2, 1, 1, 4])


def test_a_pause_that_was_saved_without_its_count_of_dice_verifies_and_goes_on():
    scene = scenario("overcharge", unit("Ann", "a", "A1"), unit("Bea", "b", "B1"))
    scene = scene.model_copy(update={"table_dice": True})
    paused = Battle(scene, 1).start()
    assert paused.question.dice == 2
    saved = SavedBattle(None, scene, 1, pending=paused._replace(question=paused.question._replace(dice=1)))
    assert first_mismatch(saved) is None
    battle = saved.battle()
    battle.answer("3")
    while battle.question:
        battle.answer(GAME_ROLLS)
    assert battle.steps[0].rolls[0].face == 3
