import weakref

from tactics.ai.levels import Level
from tactics.ai.seats import Seats, play_out
from tactics.engine.battle import Battle
from tactics.engine.commands.edits import UseTableDice
from tactics.engine.commands.questions import TYPED_ROLL, Choice, Question
from tests.ai.duels import foe, friend, own, table
from tests.support import scenario, unit

PARRY = (Choice("take", "Take it"), Choice("parry", "Parry", worth=1))


def test_a_side_outranks_a_unit_which_outranks_the_default():
    t = table(own("A1"), foe("Grunt", "T1"), foe("Chief", "T2") | {"control": "hard"})
    units = [t[name] for name in ("Ash", "Grunt", "Chief")]
    assert [Seats(Level.EASY).level(t.game, unit) for unit in units] == ["easy", "easy", "hard"]
    assert [Seats(Level.EASY, {"red": Level.RANDOM}).level(t.game, unit) for unit in units] == ["easy", *["random"] * 2]


def test_the_answerer_leaves_a_persons_questions_and_typed_rolls():
    t = table(own("A1"), foe("Grunt", "T1"))
    questions = [Question(t[name], "parry", "", PARRY) for name in ("Ash", "Grunt")]
    questions.append(Question(t["Grunt"], TYPED_ROLL, "", sides=6))
    assert list(map(Seats().answerer(t.battle), questions)) == [None, "parry", None]


def test_a_move_and_attack_counts_as_two_decisions_and_a_pass_as_none():
    t = table(own("A1"), friend("Bea", "T11"), foe("Grunt", "I1", health=1, move=0, die=1))
    t.do("Ash", "move", at="E1")
    t.do("Ash", "pass")
    assert play_out(t.battle, Seats(Level.EASY)) == 3
    assert [step.cause.action for step in t.battle.steps[3:]] == ["move", "pass", "pass", "strike"]


def test_playing_out_goes_on_from_a_typed_roll():
    t = table(own("A1"), foe("Grunt", "B1"))
    battle = Battle(t.game.scenario, 1)
    battle.start()
    battle.submit(UseTableDice())
    assert battle.submit(t.command("Ash", "strike", "Grunt")).question.sides
    play_out(battle, Seats(Level.EASY))
    assert battle.game.outcome.winner


def test_a_trigger_that_calls_for_table_dice_does_not_stop_a_battle_with_nobody_at_the_table():
    trigger = {"when": {"turn": 1}, "then": {"do": "table dice"}}
    battle = Battle(scenario("toy", own("A1"), foe("Grunt", "B1"), triggers=[trigger]), 1)
    play_out(battle, Seats(Level.EASY))
    assert battle.game.outcome.winner


def test_battles_played_in_a_row_are_freed():
    scene, games = scenario("toy", unit("Ash", "blue", "A1"), unit("Elm", "red", "B1")), []
    for seed in range(101):
        battle = Battle(scene, seed, narrating=False)
        play_out(battle, Seats(Level.EASY))
        games.append(weakref.ref(battle.game))
    assert games[0]() is None
