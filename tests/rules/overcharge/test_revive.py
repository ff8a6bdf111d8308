import pytest

from tactics.engine.commands.edits import SetHealth
from tests.rules.overcharge.duel import Duel, girl, pair, shadow


def fallen(**rin):
    duel = pair({"archetype": "striker", "luck": 0, "resolve": 20} | rin)
    duel.submit(SetHealth(unit="Rin", to=0))
    return duel


@pytest.mark.parametrize(
    ("faces", "resolve", "points"),
    [([4, 5, 4, 5], 2, 2), ([4, 5, 5, 5], 5, 1), ([6, 6, 4, 4], 5, 1), ([6, 6, 5, 6, 2], 8, 2)],
    ids=["failure", "success", "success by the raise's bonus", "a raise"],
)
def test_the_support_roll_decides_what_comes_back(faces, resolve, points):
    duel = fallen()
    duel.do("Rin", "revive", faces=[*faces, 2])
    assert (duel.health("Rin"), duel.points("Rin"), duel.game.units.stands(duel["Rin"])) == (resolve, points, True)


def test_at_zero_she_can_only_revive():
    duel = fallen()
    assert [each.id for each in duel.game.actions(duel["Rin"]).values() if not each.refusal] == [
        "revive",
        "pass",
        "end",
    ]


def test_each_earlier_attempt_is_minus_one():
    duel = Duel(girl("Rin", "C3", archetype="striker", luck=0), girl("Tomo", "A9"), shadow("Shade", "D3"))
    duel.submit(SetHealth(unit="Rin", to=0))
    duel.do("Rin", "revive", faces=[4, 4])
    duel.round_to("Rin")
    duel.do("Rin", "revive", faces=[4, 5])
    assert "−1 earlier attempts = 12" in duel.log and duel.health("Rin") == 0


def test_a_side_is_beaten_only_when_the_round_ends_with_all_at_zero():
    duel = fallen()
    duel.do("Rin", "revive", faces=[1, 1])
    assert duel.game.outcome is None
    duel.do("Shade", "pass")
    assert duel.game.outcome.winner == "shadows"


def test_a_unit_with_no_archetype_stays_down():
    assert fallen(archetype="none").game.outcome.winner == "shadows"


RIN = {"archetype": "striker", "luck": 0, "resolve": 3}
DOWNS_HER, RISES, FAILS = [5, 5, 5], [4, 5, 4, 5, 2], [1, 1]


def downed_after_her_turn(*others, **fields):
    duel = Duel(girl("Rin", "C3", **RIN), *others, shadow("Shade", "D3"), **fields)
    duel.skip_to("Shade")
    duel.do("Shade", "attack", "Rin", faces=DOWNS_HER)
    duel.do("Shade", "pass")
    return duel


def test_the_last_girl_who_falls_after_her_turn_gets_one_attempt():
    duel = downed_after_her_turn()
    assert (duel.active, duel.game.timeline.turn) == ("Rin", 1)
    duel.do("Rin", "revive", faces=FAILS)
    assert duel.game.outcome.winner == "shadows"


def test_that_attempt_takes_her_next_round_s_action():
    duel = downed_after_her_turn()
    duel.do("Rin", "revive", faces=RISES)
    duel.do("Rin", "pass")
    assert (duel.health("Rin"), duel.game.timeline.turn, duel.active) == (2, 2, "Rin")
    assert duel.refusal("Rin", "attack") == "a Special has taken the Normal action"


def test_passing_it_up_loses_the_battle():
    duel = downed_after_her_turn()
    duel.do("Rin", "pass")
    assert duel.game.outcome.winner == "shadows"


@pytest.mark.parametrize(("objectives", "turn"), [([], 2), ([{"type": "protect", "unit": "Rin"}], 1)])
def test_with_an_ally_standing_she_waits_for_her_turn_unless_the_battle_hangs_on_her(objectives, turn):
    duel = downed_after_her_turn(girl("Tomo", "J9"), objectives=objectives)
    assert (duel.active, duel.game.timeline.turn) == ("Rin", turn)


def test_a_girl_whose_action_went_on_a_guard_gets_it_too():
    duel = Duel(shadow("Shade", "D3"), girl("Rin", "C3", **RIN))
    duel.do("Shade", "attack", "Rin", faces=DOWNS_HER, answers=["guard"])
    duel.do("Shade", "pass")
    assert duel.active == "Rin" and not duel.refusal("Rin", "revive")


def test_so_does_one_who_rose_and_fell_again_in_the_round():
    duel = fallen(resolve=3)
    duel.do("Rin", "revive", faces=RISES)
    duel.do("Rin", "pass")
    duel.do("Shade", "attack", "Rin", faces=DOWNS_HER)
    duel.do("Shade", "pass")
    assert duel.active == "Rin" and not duel.refusal("Rin", "revive")


def test_a_fallen_survivor_comes_round_with_one_resolve_as_the_summary_says():
    game = fallen().game
    assert list(game.book.presentation.aftermath(game, 1)) == ["comes round with 1 Resolve"]
    assert game.book.gm.survivor(game, 1).injury == 19
