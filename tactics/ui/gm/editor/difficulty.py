"""How hard an encounter is, from battles that the AI plays out in other processes."""

import asyncio
import json
import os
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from textual.content import Content
from textual.worker import Worker

from tactics.ai.sim.summary import interval
from tactics.child import output_of
from tactics.engine.errors import InputError
from tactics.engine.state.components import PLAYER
from tactics.engine.text.wording import counted
from tactics.files.drafts.draft import Draft
from tactics.files.drafts.draft_file import DraftFile
from tactics.files.scenarios.warnings import invulnerable_units
from tactics.files.text import write_text
from tactics.ui.gm.editor.workspace import Workspace
from tactics.ui.widgets.charts import bar
from tactics.ui.widgets.commands import press
from tactics.ui.widgets.panel import key_hint

BATCHES = (5, 10, 15, 20, 25, 25)
"""The first are small, so that there is soon something to show."""

_MOST_PROCESSES = 4
_MOST_WARNINGS = 3
_WORDS = ((0.95, "Trivial"), (0.8, "Easy"), (0.6, "Fair"), (0.4, "Even"), (0.15, "Hard"), (0.0, "Deadly"))


@dataclass
class Estimate:
    side: str
    """The side that it is hard or easy for."""
    battles: int = 0
    wins: int = 0
    draws: int = 0
    fallen: float = 0
    lengths: Counter[int] = field(default_factory=Counter)

    def add(self, summary: dict[str, Any]) -> None:
        """`summary` is what `tactics sim --json` prints."""
        self.battles += summary["battles"]
        self.wins += summary["wins"][self.side]
        self.draws += summary["draws"]
        own = (unit for unit in summary["units"] if unit["side"] == self.side)
        self.fallen += summary["battles"] * sum(1 - unit["survival"] for unit in own)
        self.lengths += {int(turns): count for turns, count in summary["lengths"].items()}

    def lines(self, width: int) -> list[Content]:
        if not self.battles:
            return []
        rate, (low, high) = self.wins / self.battles, interval(self.wins, self.battles)
        word = "A stalemate" if 2 * self.draws > self.battles else next(word for least, word in _WORDS if rate >= least)
        style = "$good" if rate >= 0.6 else "$warning" if rate >= 0.4 else "$bad"
        verdict = Content.assemble((word, f"bold {style}"), f" for {self.side} ")
        turns = sorted(self.lengths.elements())[self.battles // 2]
        draws = f" {self.draws} drawn." if self.draws else ""
        return [
            verdict + bar(self.wins, self.battles, max(width - verdict.cell_length, 2), style),
            Content(f"Won {self.wins} of {self.battles} battles: a chance of {low:.0%} to {high:.0%}.{draws}"),
            Content.styled(
                f"About {counted(turns, 'turn')}; they lose {self.fallen / self.battles:.1f} units.",
                "$muted",
            ),
        ]


async def estimate(file: DraftFile, level: str, show: Callable[[Estimate], object]) -> None:
    scenario = file.draft.scenario()
    side = next((side for side in scenario.sides if scenario.controller(side) == PLAYER), scenario.sides[0])
    with tempfile.TemporaryDirectory(prefix="tactics-") as folder:
        path = Path(folder) / "encounter.toml"
        write_text(path, file.text_for(path.parent))
        await simulate([str(path)], side, level, show)


async def simulate(what: list[str], side: str, level: str, show: Callable[[Estimate], object]) -> None:
    """`what` is for `tactics sim`. Calls `show` as the figures firm up, and raises InputError.

    Cancelling it ends the processes.
    """
    result = Estimate(side)
    room = asyncio.Semaphore(min(max((os.cpu_count() or 1) - 1, 1), _MOST_PROCESSES))

    async def play(batch: int) -> None:
        options = ["-n", str(BATCHES[batch]), "--seed", str(sum(BATCHES[:batch])), "--ai", level]
        async with room:
            result.add(json.loads(await output_of("sim", *what, *options, "--jobs", "1", "--json")))
        show(result)

    try:
        async with asyncio.TaskGroup() as group:
            for batch in range(len(BATCHES)):
                group.create_task(play(batch))
    except* InputError as errors:
        raise InputError(f"the simulation failed: {errors.exceptions[0]}") from None


class DifficultyMeter:
    """Runs an estimate while the GM works on, and holds its findings until the draft changes."""

    def __init__(self, work: Workspace) -> None:
        self._work = work
        self._worker: Worker[None] | None = None
        self._draft: Draft | None = None
        self._result: Estimate | None = None
        self._warnings: list[str] = []

    def toggle(self) -> None:
        if self._worker:
            self.stop()
        else:
            self._draft, self._result, self._warnings = self._work.draft, None, []
            self._worker = self._work.app.run_worker(self._run, group="difficulty")
        self._work.redraw()

    def stop(self) -> None:
        if self._worker:
            self._worker.cancel()
        self._worker = None

    async def _run(self) -> None:
        work = self._work

        def show(result: Estimate) -> None:
            self._result = result
            work.redraw()

        try:
            if (game := work.draft.game) and len(work.draft.sides) > 1:
                self._warnings = invulnerable_units(game)[:_MOST_WARNINGS]
            await estimate(work.file, work.app.settings.ai, show)
        except InputError as error:
            work.say(f"There is no estimate: {str(error).removeprefix('units: ')}")
        self._worker = None
        work.redraw()

    def lines(self, width: int) -> list[Content]:
        if self._draft is not self._work.draft:
            self.stop()
            return []
        working = Content(f"Playing {sum(BATCHES)} battles… ") + key_hint("d", "stops", press("d"))
        return [
            *(self._result.lines(width) if self._result else ()),
            *[working] * bool(self._worker),
            *(Content.styled(f"! {each}", "$warning") for each in self._warnings),
        ]
