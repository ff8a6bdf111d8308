"""Decline is an attack."""

import pytest
import tomlkit
from click.testing import CliRunner

from tactics.cli.main import main
from tests.rules.nanoha.duel import HIT, MISS, Duel, beats, mage, spell

WINS, LOSES = [3, 5], [2, 5]
"""POW + 3 against an equal POW."""


def warded(*others, **ava):
    return Duel({"spells": spell("decline"), **ava}, {"status": ["barrier", "field"]}, *others)


@pytest.mark.parametrize(("faces", "wards"), [([*HIT, *WINS], 0), ([*HIT, *LOSES], 2), (MISS, 2)])
def test_it_must_pass_the_active_defense_and_then_win_on_power(faces, wards):
    duel = warded()
    duel.cast("Bo", faces=faces)
    assert (len(duel.mage("Bo").wards), duel.health("Bo"), duel.has("Bo", "jacketless")) == (wards, 10, False)


def test_it_can_be_purged():
    duel = warded()
    duel.cast("Bo", answers=["purge field"], faces=[])
    assert duel.mage("Bo").wards == ("barrier",)


def test_a_purge_earlier_in_the_round_negates_it():
    duel = warded(mage("Cy", "blue", "D3", 30))
    duel.do("Cy", "strike", "Bo", answers=["purge jacket"])
    duel.cast("Bo", faces=[])
    assert len(duel.mage("Bo").wards) == 2 and duel.mana("Ava") == 56


@pytest.mark.parametrize("status", ["surprised", "compressed"])
def test_whoever_cannot_attack_cannot_cast_it(status):
    assert warded(status=status).refusal("Ava", "spell:spell") == status


def test_a_surprised_captive_can_only_struggle():
    duel = Duel({"spells": spell("bind")}, {"spells": "Unravel", "status": "surprised"})
    duel.cast("Bo", faces=[5, 5])
    assert "break free" not in [question.topic for question in duel.asked]


def test_the_ai_counts_the_chance_that_it_is_evaded():
    def worth(status):
        duel = Duel({"spells": spell("decline", cost=0)}, {"status": ["barrier", *status]})
        game = duel.game
        return next(iter(game.book.advice.ideas(game, 1, game.actions(1)["spell:spell"], [2], [1]))).worth

    assert worth([]) == pytest.approx(worth(["distracted"]) * beats(0))


def test_a_decline_at_an_enemy_gives_its_hidden_caster_away():
    duel = Duel({"hidden": True, "spells": spell("decline")}, {"status": "barrier"}, at="L2")
    duel.cast("Bo", faces=[10, 1])
    events = [event for step in duel.battle.steps for event in step.events]
    assert "Bo loses: barrier." in [event.text for event in events if event.audience is None]


def test_decline_dispels_a_pursuing_shot():
    duel = Duel({"spells": spell(guided=True)}, {"spells": "Unravel"})
    duel.cast("Bo", faces=MISS)
    duel.do("Bo", "spell:unravel", "Bo", faces=[])
    assert not duel.marks()


def test_its_odds_are_those_of_the_defense_and_of_the_contest():
    odds = warded().odds()
    assert (odds.hit, odds.damage.mean) == (beats(0) * beats(3), 0) and "Strips: barrier, field" in odds.lines


def test_the_odds_command_takes_it_at_an_enemy_only(tmp_path):
    path, sides = tmp_path / "duel.toml", {"Ava": "blue", "Cy": "blue", "Bo": "red"}
    units = [mage(name, side, f"C{row}", 9, spells="Unravel") for row, (name, side) in enumerate(sides.items(), 1)]
    path.write_text(tomlkit.dumps({"rules": "nanoha", "units": units}))

    def odds(target):
        return CliRunner().invoke(main, ["odds", str(path), "Ava", target, "--with", "Unravel"]).output

    assert "lands 32.4%" in odds("Bo") and "no attack on an ally" in odds("Cy")
