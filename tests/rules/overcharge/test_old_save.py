from pathlib import Path

from tactics.engine.commands.actions import Command
from tactics.files.saves.reading import read_save


def test_a_battle_that_0_1_saved_with_its_last_girl_just_down_gives_her_the_attempt():
    saved = read_save(Path(__file__).with_name("mid-round-0.1.tactics"))
    battle = saved.battle()
    game, rin, shade = battle.game, 1, 2
    assert not saved.warning and "Rage +2 to damage" in game.conditions.in_words(shade)
    battle.submit(Command(shade, "pass"))
    assert game.timeline.active == rin and not game.actions(rin)["revive"].refusal
