import pickle

import pytest

from tactics.engine.battle import Battle
from tactics.engine.commands.actions import Command
from tactics.engine.commands.edits import UseTableDice
from tactics.engine.commands.questions import Answer, Choice, Order, Question, follow_orders
from tactics.engine.errors import Refused
from tactics.engine.history.playback import Playback
from tactics.engine.history.steps import Rewind
from tests.support import Table, scenario, unit

ASH, ROOK = 1, 2
STRIKE = Command(ASH, "strike", (ROOK,))


def duel(**fields):
    return Table("toy", unit("Ash", "blue", "B2", speed=2, health=50), unit("Rook", "red", "C2", health=50), **fields)


def hot_seat():
    units = unit("Ash", "blue", "B2", speed=2), unit("Rook", "red", "C2", health=50)
    battle = Battle(scenario("toy", *units, control=["blue", "red"]), seed=3)
    battle.start()
    return battle


def state(battle):
    return list(battle.game.world.contents())


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (("Rook", "pass"), "not that unit's turn"),
        (("Ash", "strik", "Rook"), 'did you mean "strike"'),
        (("Ash", "strike"), "needs a target"),
        (("Ash", "strike", "Ash"), "not an enemy"),
        (("Ash", "flee"), "only from the edge"),
    ],
)
def test_a_refused_command_says_why_and_changes_nothing(command, cause):
    table = duel()
    before = state(table.battle)
    with pytest.raises(Refused, match=cause):
        table.do(*command)
    assert state(table.battle) == before and len(table.battle.steps) == 1


def test_an_option_outside_its_values_is_refused():
    with pytest.raises(Refused, match="effort must be a whole number from 0 to 2, not 3"):
        duel().do("Ash", "strike", "Rook", effort=3)


def test_a_question_for_a_person_pauses_with_the_roll_shown_and_resumes_on_the_same_dice():
    battle = hot_seat()
    paused = battle.submit(STRIKE)
    assert paused.question.unit == ROOK and len(battle.steps) == 1
    with pytest.raises(Refused, match="must be answered first"):
        battle.submit(STRIKE)
    with pytest.raises(Refused, match="not on offer"):
        battle.answer("dance")
    done = battle.answer("take")
    assert done.rolls == paused.rolls and done.events[: len(paused.events)] == paused.events
    assert battle.game.health(ROOK).now == 50 - paused.rolls[0].face


def test_a_battle_restored_at_a_pause_goes_on_as_the_original_does():
    battle = hot_seat()
    battle.submit(STRIKE)
    twin = Battle.restored(battle.game.scenario, 3, battle.steps, battle.pending)
    assert state(twin) == state(battle)
    assert twin.answer("parry") == battle.answer("parry")


def test_an_answer_to_another_question_is_dropped_with_a_notice():
    step = hot_seat().submit(STRIKE, [Answer(ROOK, "something else", "yes")])
    assert step.question.topic == "parry"
    assert any("same dice" in event.text for event in step.events)


def test_a_move_tells_nothing_but_dice_do():
    table = duel()
    table.do("Ash", "move", at="B3")
    assert table.battle.steps[1].by_person and not table.battle.steps[1].tells
    table.do("Ash", "strike", "Rook")
    table.do("Rook", "pass")
    assert [(step.by_person, step.tells) for step in table.battle.steps[2:]] == [(True, True), (False, False)]


def test_a_move_that_finds_something_hidden_tells():
    table = Table("toy", unit("Ash", "blue", "A1", speed=2), unit("Rook", "red", "F1", hidden=True))
    table.do("Ash", "move", at="E1")
    assert table.battle.steps[-1].tells


def test_a_rewind_is_published_and_repeats_the_dice():
    table, records = duel(), []
    table.battle.listeners.append(records.append)
    first = table.do("Ash", "strike", "Rook")
    table.battle.rewind(1)
    assert table.do("Ash", "strike", "Rook") == first
    assert records == [first, Rewind(1), first]


def test_table_dice_are_asked_for_and_must_be_possible():
    battle = hot_seat()
    battle.submit(UseTableDice())
    assert battle.submit(STRIKE).question.sides == 6
    for impossible in ("7", "0", "-1", "two", "²"):
        with pytest.raises(Refused, match="a d6 cannot show"):
            battle.answer(impossible)
    battle.answer("5")
    battle.answer("take")
    assert battle.game.health(ROOK).now == 45


def test_what_a_side_supposes_is_rolled_on_other_dice_and_put_back():
    table = duel()
    before, game = state(table.battle), table.game

    def huge_roll(dice):
        return dice.roll(100_000, "peek")

    with game.known_by("blue"):
        peeked, _ = game.roll(ASH, huge_roll)
    assert state(table.battle) == before
    assert game.roll(ASH, huge_roll)[0] != peeked


def test_playback_shows_every_position_in_either_direction():
    table, states = duel(), []
    for attacker, target in [("Ash", "Rook"), ("Rook", "Ash")] * 3:
        states.append(state(table.battle))
        table.do(attacker, "strike", target)
    playback = Playback(table.game.scenario, 1, table.battle.steps)
    for position in (6, 1, 4, 3, 5, 2):
        playback.seek(position)
        assert state(playback) == states[position - 1]


def test_a_snapshot_can_be_sent_to_another_process():
    battle = duel().battle
    assert list(pickle.loads(pickle.dumps(battle.snapshot())).game().world.contents()) == state(battle)


@pytest.mark.parametrize(
    ("order", "saves", "answer"),
    [
        (Order.ASK, False, None),
        (Order.ALWAYS, False, "parry"),
        (Order.NEVER, True, "take"),
        (Order.TO_SAVE, False, "take"),
        (Order.TO_SAVE, True, None),
    ],
)
def test_standing_orders_answer_unless_they_leave_a_choice(order, saves, answer):
    choices = Choice("take", "Take it"), Choice("parry", "Parry", kind="parry", saves=saves)
    assert follow_orders(Question(1, "parry", "", choices), {"parry": order}) == answer
