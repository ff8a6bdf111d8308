import random
from math import exp

import pytest
from click.testing import CliRunner

from tactics.ai.players.reactions import fitted_choice
from tactics.ai.weights import GENERAL_FILE, Weights, read_weights, weights_for
from tactics.engine.commands.questions import Choice, Question
from tactics.engine.rulebook.registry import book_named, book_names
from tactics.training import __main__ as command
from tactics.training.fitting import error_of, fit, fit_general
from tactics.training.gauntlet import FOR_FITTING
from tactics.training.matches import Score
from tactics.training.self_play import Experiment, Position, Record, self_play
from tactics.training.style import NUDGES, Bout, restyled
from tests.toy.book import TOY

PRIOR = Weights({"standing": 1.0, "health": 0.5, "root of health": 0.5}, {"harm": 1.0, "danger": -0.1}, {}, {}, {})


def invented(seed, of_a_position, of_a_play, battles=4000):
    """One-step battles, whose odds follow from the given true weights."""
    chance, records = random.Random(seed), []
    for _ in range(battles):
        features = {name: chance.uniform(-1, 1) for name in of_a_position}
        difference = {name: chance.choice((-0.2, 0.2)) for name in of_a_play}
        log_odds = sum(of_a_position[name] * features[name] for name in features)
        log_odds += 2 * sum(of_a_play[name] * difference[name] for name in difference)
        won = chance.random() < 1 / (1 + exp(-log_odds))
        records.append(Record([Position(features, 1.0)], [0.0], [Experiment(0, difference)], result=float(won)))
    return records


def test_it_finds_what_a_position_is_worth():
    truth = {"standing": 1.0, "aloft": -0.8}
    fitted = fit(invented(1, truth, {}), PRIOR)
    assert fitted.position["aloft"] == pytest.approx(-0.8, abs=0.2)
    fresh = invented(2, truth, {}, 500)
    assert error_of(fitted, fresh) < error_of(PRIOR, fresh)


def test_a_play_that_wins_gains_weight_and_one_that_does_nothing_gains_none():
    fitted = fit(invented(1, {"standing": 1.0}, {"room": 1.0, "friends near": 0.0}), PRIOR).play
    assert fitted["room"] > 0.2 > 3 * abs(fitted["friends near"])
    assert fitted["harm"] == 1.0


def test_no_record_makes_it_seek_danger():
    assert fit(invented(1, {"standing": 1.0}, {"danger": 2.0}), PRIOR).play["danger"] == 0


def test_the_general_weights_leave_out_what_only_one_book_has():
    records = {name: invented(1, {"aloft": 1.0, f"is {name}": 1.0}, {}, 50) for name in ("a", "b", "c")}
    assert fit_general(records, PRIOR).position.keys() == {*PRIOR.position, "aloft"}


def test_self_play_is_repeatable_and_has_luck_and_experiments_in_its_steps():
    record = self_play("toy", weights_for(TOY), FOR_FITTING[0])
    assert record == self_play("toy", weights_for(TOY), FOR_FITTING[0])
    assert len(record.luck) == len(record.positions) and any(record.luck)
    assert record.plays and all(each.step < len(record.positions) for each in record.plays)


def test_a_book_with_no_weights_of_its_own_gets_the_general_ones():
    assert weights_for(TOY) == read_weights(GENERAL_FILE)


@pytest.mark.parametrize("name", [name for name in book_names() if name != "toy"])
def test_a_shipped_book_has_weights_of_its_own(name):
    assert weights_for(book_named(name)).position != read_weights(GENERAL_FILE).position


def test_a_reactions_kind_has_a_weight():
    question = Question(1, "defense", "", (Choice("take", "Take"), Choice("duck", "Duck", kind="duck", worth=-0.1)))
    plain, keen = (PRIOR._replace(reaction={"worth": 1.0, "duck": bias}) for bias in (0.0, 0.2))
    assert [fitted_choice(question, each) for each in (plain, keen)] == ["take", "duck"]


@pytest.mark.parametrize(("share", "kept"), [(0.6, True), (0.5, False)])
def test_new_weights_for_plays_are_kept_only_if_they_win(share, kept):
    new = PRIOR._replace(play={"harm": 2.0})
    better = command.better("toy", new, PRIOR, Score(share, 0.05, 400), invented(1, {"standing": 1.0}, {}, 20))
    assert better.play == (new if kept else PRIOR).play


def test_the_command_says_what_a_book_lacks():
    result = CliRunner().invoke(command.main, ["toy"])
    assert result.exit_code == 2 and "weights_file" in result.output


def test_a_style_moves_toward_the_nudge_that_wins_and_keeps_what_is_not_nudged():
    chance = random.Random(1)
    nudged = [{name: chance.choice((-1, 1)) for name in NUDGES} for _ in range(200)]
    bouts = [Bout(each, 0.2 * each["room"] + chance.uniform(-0.3, 0.3)) for each in nudged]
    style = restyled(PRIOR._replace(style={"room": 0.5, "harm of area": -0.3}), bouts, bouts).style
    assert style["room"] == 0.5 + NUDGES["room"] and style["harm of area"] == -0.3
