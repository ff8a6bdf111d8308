import pytest

from tactics.campaign import storage
from tactics.campaign.opening import open_campaign
from tactics.campaign.records import Mode
from tactics.campaign.run.run import Run
from tactics.campaign.run.state import Phase
from tactics.engine.commands.edits import RollDice
from tactics.engine.errors import InputError
from tactics.files.campaigns.saves import MAGIC
from tactics.files.records import Win, keep_win, load_records
from tactics.files.saves.journal import Journal
from tactics.files.saves.reading import read_save
from tactics.files.saves.takeover import take_over
from tactics.session.session import Session
from tactics.ui.missions.results import win_words
from tests.campaign.support import content, step, until


class Killed(BaseException):
    pass


@pytest.mark.parametrize("is_written", [False, True])
def test_a_run_that_is_killed_at_every_write_ends_as_one_that_is_not(monkeypatch, is_written):
    whole, run = until(Run.start(content(), 2), Phase.OVER), Run.start(content(), 2)
    write, cuts = storage.write_campaign, []

    def cut_once(path, summary, state):
        is_new = state not in cuts[-1:]
        if is_written or not is_new:
            write(path, summary, state)
        if is_new:
            cuts.append(state)
            raise Killed

    monkeypatch.setattr(storage, "write_campaign", cut_once)
    while run.state.phase is not Phase.OVER:
        try:
            step(run)
        except Killed:
            run.close()
            run = open_campaign(run.path)
    assert len(cuts) > 20 and run.state.plain() == whole.state.plain()
    assert [read_save(run.battle_path(each)).battle().game.outcome.winner for each in run.state.battles] == [
        "squad"
    ] * len(run.state.battles)


def test_a_save_in_use_damaged_or_too_new_says_so():
    run = Run.start(content(), 1)
    with pytest.raises(InputError, match="in use"):
        open_campaign(run.path)
    run.close()
    good = run.path.read_bytes()
    newer = MAGIC + b"\0\2" + good[len(MAGIC) + 2 :]
    for bad, cause in ((good[:-9], "damaged"), (b"", "empty"), (newer, "newer version"), (b"a = 1", "not the save")):
        run.path.write_bytes(bad)
        with pytest.raises(InputError, match=cause):
            open_campaign(run.path)
        assert run.path.read_bytes() == bad


def rolled(mode):
    run = until(Run.start(content(), 1, mode=mode), Phase.DEPLOY)
    session = run.battle()
    session.battle.submit(RollDice(dice="d6"))
    session.close()
    return run, run.battle_path(run.state.fight)


def test_a_strict_roll_stands_however_its_save_is_opened(tmp_path):
    run, path = rolled(Mode.STRICT)
    session = Session.resumed(Journal.resume(path))
    for way_round in (
        lambda: session.rewind(1),
        lambda: session.edit(RollDice(dice="d6")),
        lambda: session.journal.save_as(tmp_path / "copy.tactics"),
        lambda: take_over(read_save(path), 1, "squad"),
    ):
        with pytest.raises(InputError, match=r"strict|its one save"):
            way_round()
    session.close()
    path.unlink()
    with pytest.raises(InputError, match="missing"):
        run.battle()
    run.retreat(None)
    assert run.state.retreats == 1


def test_a_relaxed_roll_can_be_taken_back_and_the_save_says_so():
    run, _ = rolled(Mode.RELAXED)
    session = run.battle()
    session.rewind(1)
    session.close()
    assert "rewound" in read_save(session.journal.path).notes


def test_a_missions_win_with_no_rewind_replaces_its_equal():
    keep_win("ford", "easy", Win(3, 0, rewound=True))
    assert win_words(load_records()["ford"]["easy"]) == "3 turns, no losses, dice rewound"
    keep_win("ford", "easy", Win(3, 0))
    assert load_records()["ford"]["easy"] == Win(3, 0, rewound=False)
