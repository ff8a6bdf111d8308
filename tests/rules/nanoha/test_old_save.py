from pathlib import Path

from tactics.engine.commands.actions import Command
from tactics.engine.commands.edits import Ruling
from tactics.files.saves.reading import read_save
from tactics.rules.nanoha.mage import mage_at


def test_a_battle_that_0_1_saved_in_the_middle_of_a_tie_plays_on():
    """Bo is crippled, has a GM's modifier, and has yet to act with 3 damage held."""
    saved = read_save(Path(__file__).with_name("mid-tie-0.1.tactics"))
    battle = saved.battle()
    game, bo = battle.game, 2
    assert not saved.warning and game.timeline.active == bo
    assert mage_at(game, bo).penalties() == (("smoke", -2),) and not game.conditions.on(bo)
    battle.submit(Ruling(ruling="cure", unit="Bo"))
    battle.submit(Command(bo, "pass"))
    assert (game.timeline.turn, game.health(bo).now) == (2, 10 - 5 - 3)
    assert game.book.gm.survivor(game, bo).levels_lost == 1
