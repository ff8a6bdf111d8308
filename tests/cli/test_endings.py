"""However a process ends, it says why, exits with the right code and leaves nothing behind."""

import json
import multiprocessing
import os
import select
import signal
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest
from click.testing import CliRunner

from tactics.ai.seats import Seats
from tactics.ai.sim import batch
from tactics.cli.main import main
from tactics.files.saves.reading import read_save
from tactics.files.scenarios.reader import load_scenario

ROOT = Path(__file__).parents[2]
DUEL = """
rules = "aiogara"
grid = "......"
units = [{ name = "Hero", side = "a", at = "A1" }, { name = "Foe", side = "b", at = "F1" }]
"""
# A signal that is ignored here, as under nohup, would be ignored by the program too.
HEEDING_SIGNALS = """
import signal
for each in (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
    signal.signal(each, signal.SIG_DFL)
"""
# Each worker leaves a file named after itself once it is playing, by when the batch has been set up.
WORKERS_SIGN_IN = """
import multiprocessing, os, pathlib
from tactics.ai.sim import batch
multiprocessing.set_start_method("fork")
def play_one(*arguments, play=batch.play_one):
    pathlib.Path({folder!r}, str(os.getpid()) + ".worker").touch()
    return play(*arguments)
batch.play_one = play_one
"""
# The system then sends SIGHUP as the window closes. A busy machine must not pass for a frozen screen.
OWNING_THE_TERMINAL = """
import fcntl, termios
from tactics.cli import screens
fcntl.ioctl(0, termios.TIOCSCTTY, 0)
screens._SECONDS_TO_CLOSE = 3600
"""
PATIENCE = 300
"""Seconds. It runs out only when something hangs."""

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it uses /proc, /dev/full and pseudo-terminals")


@pytest.fixture
def duel(tmp_path):
    (tmp_path / "duel.toml").write_text(DUEL)
    return str(tmp_path / "duel.toml")


@contextmanager
def started(*arguments, first="", **options):
    """The real program, in a session of its own. `first` is Python to run before it."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    command = [sys.executable, "-c", f"{first}\nfrom tactics.cli.main import main\nmain()", *arguments]
    with subprocess.Popen(command, cwd=ROOT, text=True, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def children(process):
    return [
        int(each) for path in Path(f"/proc/{process.pid}/task").glob("*/children") for each in path.read_text().split()
    ]


def is_running(pid):
    with suppress(OSError):
        return ") Z " not in Path(f"/proc/{pid}/stat").read_text()
    return False


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_workers_agree_and_a_dead_one_is_reported_however_the_system_starts_them(duel, method, monkeypatch):
    monkeypatch.setattr(batch, "multiprocessing", multiprocessing.get_context(method))
    scenario, others = load_scenario(duel), set(multiprocessing.active_children())
    with closing(batch.play_many(scenario, Seats(), range(10**6), 2)) as results:
        first = next(results)
        assert first == batch.play_one(scenario, Seats(), first.seed)
        (set(multiprocessing.active_children()) - others).pop().kill()
        with pytest.raises(batch.WorkerDied, match=r"playing seed \d+ died"):
            list(results)
    assert set(multiprocessing.active_children()) <= others


@on_linux
@pytest.mark.parametrize(
    ("victim", "by", "code", "message"),
    [
        ("worker", "SIGKILL", 1, "died"),
        ("parent", "SIGTERM", 143, "Stopped by SIGTERM."),
        ("group", "SIGHUP", 129, "Stopped by SIGHUP."),
        ("parent", "SIGKILL", -9, ""),
    ],
)
def test_a_stopped_sim_leaves_no_worker(duel, tmp_path, victim, by, code, message):
    first = HEEDING_SIGNALS + WORKERS_SIGN_IN.format(folder=str(tmp_path))
    with started("sim", duel, "-n", "1000000", "--jobs", "2", "--json", first=first) as process:
        until(lambda: len(list(tmp_path.glob("*.worker"))) == 2)
        workers = [int(each.stem) for each in tmp_path.glob("*.worker")]
        os.kill({"worker": workers[0], "parent": process.pid, "group": -process.pid}[victim], signal.Signals[by])
        output, errors = process.communicate(timeout=PATIENCE)
    assert process.returncode == code and message in errors and "Traceback" not in errors
    assert code < 0 or json.loads(output)["interrupted"]
    until(lambda: not any(map(is_running, workers)))


@on_linux
@pytest.mark.parametrize(("ending", "code"), [("SIGTERM", 143), ("SIGQUIT", 131), ("the window closes", 129)])
def test_a_stopped_screen_restores_the_terminal_and_keeps_its_save(duel, tactics_home, ending, code):
    import termios

    window, terminal = os.openpty()
    before, drawn = termios.tcgetattr(terminal), bytearray()

    def has_drawn(text):
        while select.select([window], [], [], 0)[0]:
            drawn.extend(os.read(window, 1 << 16))
        return text in drawn

    first = HEEDING_SIGNALS + OWNING_THE_TERMINAL
    with started("play", duel, first=first, stdin=terminal, stdout=terminal, stderr=terminal) as process:
        until(lambda: has_drawn(b"Hero"))
        helpers = children(process)
        if ending != "the window closes":
            process.send_signal(signal.Signals[ending])
            until(lambda: has_drawn(f"Stopped by {ending}.".encode()))
            assert termios.tcgetattr(terminal) == before and b"\x1b[?1049l" in drawn
            process.wait(PATIENCE)
        os.close(window)
        assert process.wait(PATIENCE) == code
    os.close(terminal)
    [save] = (tactics_home / "saves").iterdir()
    assert read_save(save).steps and not read_save(save).warning
    until(lambda: not any(map(is_running, helpers)))


@on_linux
@pytest.mark.parametrize("command", ["--help", "new aiogara", "show {}", "run {} --json"])
def test_a_full_output_is_reported(duel, command):
    with Path("/dev/full").open("w") as full, started(*command.format(duel).split(), stdout=full) as process:
        assert process.stderr.read() == "Error: cannot write the output: No space left on device\n"
        assert process.wait() == 1


@on_linux
def test_a_closed_output_is_reported_and_a_reader_that_left_is_not():
    with started("list", preexec_fn=lambda: os.close(1)) as process:
        assert (process.stderr.read(), process.wait()) == ("Error: cannot write the output: Bad file descriptor\n", 1)
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe, started("list", stdout=pipe) as process:
        assert (process.stderr.read(), process.wait()) == ("", 1)


def test_output_is_utf_8_under_the_code_page_of_windows(duel):
    Path(duel).write_text(DUEL.replace("Hero", "星"), encoding="utf-8")
    with started("show", duel, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, encoding="utf-8") as process:
        assert "星" in process.communicate()[0]


def test_a_command_leaves_the_signal_handlers_as_it_found_them():
    before = signal.getsignal(signal.SIGTERM)
    CliRunner().invoke(main, ["--version"])
    assert signal.getsignal(signal.SIGTERM) == before
