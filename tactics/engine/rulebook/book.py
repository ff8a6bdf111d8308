"""A rule system, as the engine meets it: its names, its forms, and its functions grouped by who calls them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Generic

import tomli

from tactics.engine.rulebook.advice import Advice
from tactics.engine.rulebook.downtime import Downtime
from tactics.engine.rulebook.gm import GmTools
from tactics.engine.rulebook.hooks import Hooks
from tactics.engine.rulebook.play import Play
from tactics.engine.rulebook.presentation import Presentation
from tactics.engine.rulebook.previews import Previews
from tactics.engine.rulebook.sheets import H, S, Sheets
from tactics.engine.state.tags import register

Upgrade = Callable[[Any, int], Mapping[str, Any]]
"""`(fields, turn)`: what a stored component is today, as fields by tag. Fields are None where it is removed."""


@dataclass(kw_only=True, eq=False)
class Rulebook(Generic[S, H]):
    """It holds no state: a unit's sheet and the house rules are components like any other."""

    name: str
    """As a scenario's `rules` gives it."""
    title: str
    credit: str
    sheet_type: type[S]
    house_type: type[H]
    roster_file: Path
    """TOML with a table for each ready-made sheet. The content of its runs is `campaign.toml`, beside this."""
    rules_page: Path
    """The rules as played, in Markdown."""

    # Each of these four maps a name to a line of help.
    action_kinds: Mapping[str, str]
    reaction_kinds: Mapping[str, str] = field(default_factory=dict)
    statuses: Mapping[str, str] = field(default_factory=dict)
    """The conditions that a scenario or the GM can put on a unit."""
    zone_kinds: Mapping[str, str] = field(default_factory=dict)

    sheets: Sheets[S, H]
    play: Play
    previews: Previews = field(default_factory=Previews)
    hooks: Hooks = field(default_factory=Hooks)
    presentation: Presentation
    advice: Advice = field(default_factory=Advice)
    gm: GmTools = field(default_factory=GmTools)
    downtime: Downtime[S, H] = field(default_factory=Downtime)
    upgrades: Mapping[str, Upgrade] = field(default_factory=dict)
    """By tag, for components that Tactics 0.1 saved in another shape."""

    def __post_init__(self) -> None:
        register(f"{self.name}.sheet", self.sheet_type)
        register(f"{self.name}.house", self.house_type)

    @cached_property
    def roster(self) -> Mapping[str, dict[str, Any]]:
        return tomli.loads(self.roster_file.read_text(encoding="utf-8"))

    def manual(self) -> str:
        return self.rules_page.read_text(encoding="utf-8")


AnyBook = Rulebook[Any, Any]
