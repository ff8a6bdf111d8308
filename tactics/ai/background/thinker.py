"""Deciding in another process, so that the screen stays responsive."""

import asyncio
import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress

from tactics.ai.background.worker import Request
from tactics.ai.decisions import Decision
from tactics.ai.levels import Level
from tactics.engine.battle import Battle
from tactics.engine.rulebook.registry import source_of

_SERVE = "from tactics.ai.background.worker import serve; serve()"


class Thinker:
    """One worker, started when it is first needed.

    It is a plain child process on two pipes: `multiprocessing` cannot start one while a screen has redirected the
    standard streams, and a worker whose pipe closes ends by itself, however the game ended.
    """

    def __init__(self) -> None:
        self._worker: subprocess.Popen[bytes] | None = None
        self._one_at_a_time = threading.Lock()
        self._closed = False

    def warm(self) -> None:
        """Start the worker if none is running, without waiting for it."""
        if self._closed or (self._worker is not None and self._worker.poll() is None):
            return
        self._stop()
        with suppress(OSError):
            self._worker = subprocess.Popen(
                [sys.executable, "-P", "-c", _SERVE],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                start_new_session=True,
            )

    async def decide(self, battle: Battle, level: Level, *, explain: bool = False) -> Decision:
        """What `decisions.decide` gives for the battle as it stands when this starts. It is safe to cancel."""
        request = Request(source_of(battle.game.book), battle.snapshot(), level, len(battle.steps), explain)
        self.warm()
        worker = self._worker
        decision = await asyncio.to_thread(self._exchange, worker, pickle.dumps(request)) if worker else None
        # With the worker dead, this one decision is made here, where an error in it can also be seen.
        return decision or request.decide()

    async def hint(self, battle: Battle) -> Decision:
        """What `hard` would do in the active unit's place, and why."""
        return await self.decide(battle, Level.HARD, explain=True)

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _exchange(self, worker: "subprocess.Popen[bytes]", request: bytes) -> Decision | None:
        assert worker.stdin and worker.stdout
        with self._one_at_a_time:
            try:
                worker.stdin.write(request)
                worker.stdin.flush()
                decision: Decision = pickle.load(worker.stdout)
            except (OSError, EOFError, ValueError, pickle.UnpicklingError):
                worker.kill()
                return None
            return decision

    def _stop(self) -> None:
        worker, self._worker = self._worker, None
        if worker is not None:
            worker.kill()
            # Leaving the block closes the pipes and reaps the process.
            with suppress(OSError), worker:
                pass
