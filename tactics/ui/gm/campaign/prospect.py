"""An encounter at a glance: its map, and how hard it is for the party as it stands."""

import asyncio
from dataclasses import dataclass, field
from functools import partial

from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget
from textual.worker import Worker

from tactics.campaign.story.plan import Encounter
from tactics.campaign.story.story import Story
from tactics.engine.battle import as_written
from tactics.engine.errors import InputError
from tactics.engine.forms.scenario import Scenario
from tactics.files.scenarios.warnings import invulnerable_units
from tactics.ui.battle.view import View
from tactics.ui.board.overview import Overview
from tactics.ui.gm.editor.difficulty import BATCHES, Estimate, simulate
from tactics.ui.look.palette import side_label
from tactics.ui.widgets.commands import press
from tactics.ui.widgets.panel import Panel, key_hint

_SECONDS_OF_CALM = 1.0
"""An estimate waits so long, so that none is begun for an encounter that she only passes over."""


@dataclass
class _Findings:
    scenario: Scenario
    level: str
    view: View
    estimate: Estimate | None = None
    warnings: list[str] = field(default_factory=list)
    is_final: bool = False


class Prospect(Widget):
    """Each encounter's findings are kept until it, or the party, changes."""

    def __init__(self, story: Story) -> None:
        super().__init__(classes="box")
        self.is_wanted = True
        """The GM has not switched estimates off."""
        self._story = story
        self._overview, self._verdict = Overview(), Panel()
        self._found: dict[str, _Findings] = {}
        self._shown: _Findings | None = None
        self._working: tuple[_Findings, Worker[None]] | None = None

    def compose(self) -> ComposeResult:
        yield from (self._overview, self._verdict)

    def on_resize(self) -> None:
        self._draw()

    def show(self, encounter: Encounter | None) -> None:
        """With None it is hidden, and any estimate goes on."""
        self.display, self._shown = encounter is not None, None
        if encounter is None:
            return
        try:
            self._shown = findings = self._findings(encounter)
        except InputError as error:
            self.stop()
            self.border_title = Content(encounter.title)
            self._overview.show(None)
            self._verdict.show([Content.styled(f"✕ {error}", "$bad")])
            return
        if not (self._working and self._working[0] is findings):
            self.stop()
            if self.is_wanted and not findings.is_final:
                self._working = (
                    findings,
                    self.run_worker(partial(self._estimate, encounter, findings), group="difficulty"),
                )
        self._overview.show(findings.view.picture)
        self._draw()

    def stop(self) -> None:
        if self._working:
            self._working[1].cancel()
        self._working = None

    def _findings(self, encounter: Encounter) -> _Findings:
        scenario, level = self._story.scenario(encounter.name), self._story.plan.ai
        known = self._found.get(encounter.name)
        if known is None or (known.scenario, known.level) != (scenario, level):
            known = self._found[encounter.name] = _Findings(scenario, level, View(as_written(scenario), None))
        return known

    async def _estimate(self, encounter: Encounter, findings: _Findings) -> None:
        def firmed(estimate: Estimate) -> None:
            findings.estimate = estimate
            self._draw()

        await asyncio.sleep(_SECONDS_OF_CALM)
        findings.warnings = invulnerable_units(as_written(findings.scenario))[:1]
        try:
            await simulate(
                [str(self._story.path), f"--encounter={encounter.name}"], encounter.side, findings.level, firmed
            )
        except InputError as error:
            findings.warnings = [f"There is no estimate: {error}"]
        findings.is_final, self._working = True, None
        self._draw()

    def _draw(self) -> None:
        if (findings := self._shown) is None:
            return
        view, estimate = findings.view, findings.estimate
        counts = ((side, len(view.game.units.of_side(side))) for side in view.sides)
        self.border_title = Content(" against ").join(side_label(view.sides, side) + f" {n}" for side, n in counts if n)
        lines = estimate.lines(self.size.width) if estimate else []
        if self._working:
            state = Content(f"Playing {sum(BATCHES)} battles… ") + key_hint("d", "stops", press("d"))
        else:
            state = Content() if findings.is_final else key_hint("d", "estimates the difficulty", press("d"))
        warnings = (Content.styled(f"! {each}", "$warning") for each in findings.warnings)
        self._verdict.show([*lines, *filter(None, [state]), *warnings])
