"""Saves that Tactics 0.1 wrote in mid-battle, with modifiers in force and a trigger that adds one in turn 5.

Each `.json` holds what 0.1 showed: the log, and then the order and Ash's odds against Bo as everyone passed.
"""

import json
import shutil

import pytest

from tactics.engine.commands.actions import Command
from tactics.engine.commands.edits import Ruling, SetStatus
from tactics.engine.commands.questions import take_default
from tactics.engine.knowledge import previews
from tactics.files.saves.frames import PREAMBLE
from tactics.files.saves.journal import Journal
from tactics.files.saves.reading import read_save
from tactics.files.status import unit_status
from tactics.kit.modifiers import Modified
from tests.files.frozen.record import FROZEN

ASH, BO = 1, 2


@pytest.fixture(params=["aiogara", "akashic", "magitech", "nanoha", "overcharge"])
def save(request, tmp_path):
    shutil.copytree(FROZEN / "mid-battle-0.1", tmp_path / "saves")
    return tmp_path / "saves" / f"{request.param}.tactics"


def released(save):
    return json.loads(save.with_suffix(".json").read_text(encoding="utf-8"))


def seen(game):
    odds = previews.forecast(game, Command(ASH, previews.attacks(game, ASH)[0].id, (BO,)), BO)
    order = [f"{game.name(unit)}, {slot.label}" for unit, slot in game.timeline.upcoming()]
    return {"turn": game.timeline.turn, "order": order, "hit": str(odds.hit), "mean": str(odds.damage.mean)}


def resume(save):
    journal = Journal.resume(save)
    journal.battle.answerer = take_default
    return journal


def test_it_replays_as_it_was_played(save):
    saved = read_save(save)
    assert not saved.warning
    assert [event.text for step in saved.steps for event in step.events] == released(save)["log"]
    playback = saved.playback()
    playback.seek(len(saved.steps))
    assert seen(playback.game) == released(save)["turns"][0]
    playback.seek(1)
    assert not playback.game.world.each(Modified)


def test_it_plays_on_with_the_same_modifiers_and_initiative_however_often_it_is_reopened(save):
    with resume(save) as journal:
        journal.battle.submit(SetStatus(unit="Ash", status=released(save)["status"], on=False))
    for expected in released(save)["turns"][1:]:
        with resume(save) as journal:
            battle = journal.battle
            while battle.game.timeline.turn < expected["turn"]:
                battle.submit(Command(battle.game.timeline.active, "pass"))
        assert seen(battle.game) == seen(read_save(save).battle().game) == expected


def test_its_modifiers_are_in_the_status_that_scripts_read(save):
    game = read_save(save).battle().game
    status = " ".join(unit_status(game, ASH)["status"])
    assert all(each.name in status for each in game.world.get(ASH, Modified).modifiers)


def test_playing_on_converts_it_under_its_own_name_and_keeps_the_original(save):
    original, before = save.read_bytes(), read_save(save)
    earlier = save.with_name(f"{save.name}.1.bak")
    earlier.write_text("another file")
    with resume(save) as journal:
        assert journal.path == save and f"{save.name}.2.bak" in journal.notice
    assert save.read_bytes().startswith(PREAMBLE) and not original.startswith(PREAMBLE)
    assert read_save(save) == before
    with resume(save) as journal:
        assert not journal.notice
    assert [each.read_bytes() for each in sorted(save.parent.glob("*.bak"))] == [b"another file", original]


def test_it_goes_on_in_a_copy_if_the_original_cannot_be_kept(save, monkeypatch):
    def refuse(_):
        raise PermissionError

    monkeypatch.setattr("tactics.files.saves.save_file.SaveFile.back_up", refuse)
    original = save.read_bytes()
    with resume(save) as journal:
        assert journal.path != save and "in a copy" in journal.notice
    assert save.read_bytes() == original and read_save(journal.path).steps == read_save(save).steps


def test_an_old_modifier_can_be_lifted_and_the_lifting_undone(save):
    with resume(save) as journal:
        battle = journal.battle
        before, steps = battle.game.world.get(ASH, Modified), len(battle.steps)
        for _ in before.modifiers:
            battle.submit(Ruling(ruling="lift modifier", unit="Ash"))
    assert read_save(save).battle().game.world.find(ASH, Modified) is None
    with resume(save) as journal:
        journal.battle.rewind(steps)
    assert read_save(save).battle().game.world.get(ASH, Modified) == before
