import pytest

from tactics.ai.decisions import answer, decide
from tactics.ai.levels import Level
from tactics.engine.board.cells import parse_point, parse_zone
from tactics.engine.board.grid import STEP
from tactics.engine.commands.actions import Action, Aim, Command, Idea, Stride
from tactics.engine.commands.questions import Choice, Question
from tactics.engine.rulebook.presentation import Mark
from tests.ai.duels import THINKING, apart, choice, foe, fought, friend, own, play_slot, play_turns, table
from tests.toy.book import TOY

every_level = pytest.mark.parametrize("level", THINKING)
shrewd_levels = pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])

MAZE = """
..........
.########.
.#......#.
.#.####.#.
.#....#.#.
.######.#.
........#.
"""


@every_level
@pytest.mark.parametrize("diagonals", ["equal", "exact", "none"])
@pytest.mark.parametrize("flight", [False, True])
def test_it_finds_the_way_round_walls(level, diagonals, flight):
    t = table(own("J7", flight=flight), foe("Grunt", "F5", health=99, move=0), grid=MAZE, diagonals=diagonals)
    play_turns(t, level, 14)
    assert t.health("Grunt") < 99


@every_level
def test_it_moves_and_attacks_in_one_command(level):
    t = table(own("A1"), foe("Grunt", "E1", die=1))
    command = choice(t, level)
    assert (command.targets, command.via is not None) == ((t["Grunt"],), True)


@every_level
def test_a_shooter_steps_back_from_a_brawler(level):
    t = table(own("J6", range=6, die=12), foe("Grunt", "K6", health=30, move=2))
    play_slot(t, level)
    assert t.health("Grunt") < 30
    assert apart(t, "Ash", "Grunt") > 3


@every_level
def test_a_flyer_takes_off_to_reach_a_flyer(level):
    t = table(own("A1", flight=True, die=20), foe("Kite", "H1^5", flight=True, health=30, die=1))
    play_turns(t, level, 4)
    assert t.game.at(t["Ash"]).z >= 4
    assert t.health("Kite") < 30


@every_level
def test_a_flyer_comes_down_to_strike(level):
    t = table(own("A1^6", flight=True), foe("Grunt", "C1", health=30, die=1))
    play_turns(t, level, 3)
    assert t.health("Grunt") < 30


@every_level
def test_a_walker_leaves_a_high_flyer_for_an_enemy_it_can_reach(level):
    t = table(own("A1"), foe("Kite", "B1^6", flight=True), foe("Grunt", "M1", health=30, die=1))
    play_turns(t, level, 6)
    assert t.health("Grunt") < 30


@every_level
def test_it_leaves_marked_cells(level, monkeypatch):
    blast = parse_zone("I5:K7")
    monkeypatch.setattr(TOY.presentation, "marks", lambda game: [Mark("Blast", blast, danger=0.6)])
    t = table(own("J6", range=6, die=12), foe("Grunt", "O6", health=30, move=0))
    play_slot(t, level)
    assert t.game.at(t["Ash"]).cell not in blast
    assert t.health("Grunt") < 30


@every_level
def test_a_bomb_goes_where_it_catches_most_and_spares_friends(level):
    pair = foe("Grunt", "E9"), foe("Goon", "F9")
    t = table(own("D6", bombs=1, move=0), friend("Bea", "F4"), foe("Loner", "E4"), *pair)
    assert choice(t, level).at in (parse_point("E9"), parse_point("F9"))


@every_level
def test_it_takes_a_second_move_that_goes_farther(level, monkeypatch):
    dash, usual = (
        Action("dash", "Dash", "move", Aim.DESTINATION, strides=(Stride(9 * STEP, then_act=False),)),
        TOY.play.actions,
    )
    monkeypatch.setattr(TOY.play, "actions", lambda game, unit: [*usual(game, unit), dash])
    assert choice(table(own("A1"), foe("Grunt", "T1", move=0)), level).action == "dash"


@shrewd_levels
def test_it_focuses_on_the_wounded(level):
    t = table(own("J6", range=6, die=20), foe("Fresh", "L6", health=40), foe("Hurt", "M6", health=40, injury=30))
    assert choice(t, level).targets == (t["Hurt"],)


@shrewd_levels
def test_it_shoots_the_dangerous_enemy_first(level):
    # Rooted, since one that could walk up and daze Ash would be dangerous whatever its die.
    rooted = {"health": 20, "range": 9, "move": 0}
    t = table(own("J6", range=6, health=40), foe("Meek", "L6", die=1, **rooted), foe("Fierce", "M6", die=8, **rooted))
    assert choice(t, level).targets == (t["Fierce"],)


@shrewd_levels
def test_it_does_not_walk_into_a_first_strike_as_easy_does(level):
    def gap_after_a_slot(level):
        t = table(own("A6"), foe("Grunt", "I6"))
        play_slot(t, level)
        return apart(t, "Ash", "Grunt")

    assert gap_after_a_slot(Level.EASY) <= 5 < gap_after_a_slot(level)


def test_hard_sees_what_only_the_rules_know():
    """No idea says that a flank is worth more."""
    t = table(own("J3", health=60), friend("Bea", "J7", health=60), foe("Grunt", "J6", health=4, die=1, armor=4))
    assert choice(t, Level.HARD).via == parse_point("J5")


@every_level
def test_two_careful_sides_still_come_to_blows(level):
    game = fought(level, own("A6"), foe("Grunt", "T6"))
    assert game.outcome.winner


@every_level
def test_units_that_cannot_hurt_each_other_draw(level):
    game = fought(level, own("A6", armor=50), foe("Grunt", "F6", armor=50), stall_limit=4)
    assert game.outcome.winner is None


@every_level
def test_a_free_action_that_never_runs_out_is_left_alone(level, monkeypatch):
    actions, perform, ideas = TOY.play.actions, TOY.play.perform, TOY.advice.ideas
    monkeypatch.setattr(TOY.play, "actions", lambda *given: [*actions(*given), Action("preen", "Preen", "preen")])
    monkeypatch.setattr(TOY.play, "perform", lambda *given: given[1].id == "preen" or perform(*given))
    monkeypatch.setattr(
        TOY.advice,
        "ideas",
        lambda *given: [Idea(Command(given[1], "preen"), 1.0, 0)] if given[2].id == "preen" else ideas(*given),
    )
    assert choice(table(own("A1"), foe("Grunt", "B1", die=1)), level).action != "preen"


def test_a_reaction_is_taken_when_it_is_worth_its_price():
    def asked(worth):
        return Question(1, "parry", "", (Choice("take", "Take it"), Choice("parry", "Parry", worth=worth)))

    assert [answer(asked(worth), TOY, Level.EASY) for worth in (-0.1, 0, 0.1)] == ["take", "take", "parry"]
    assert {answer(asked(-1), TOY, Level.RANDOM, step=step) for step in range(20)} == {"take", "parry"}


def test_a_hint_names_the_units_and_the_odds():
    t = table(own("A1", move=0, range=3), foe("Grunt", "C1", health=4))
    why = decide(t.game, Level.HARD, 1, explain=True).why
    assert why == "Ash should use Strike on Grunt: 3.5 damage on average, 50% to put Grunt down."


def test_a_hint_says_why_to_move():
    why = decide(table(own("A1"), foe("Grunt", "T1")).game, Level.HARD, 1, explain=True).why
    assert why.startswith("Ash should move to E") and why.endswith(" to close on Grunt.")
