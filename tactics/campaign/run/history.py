"""The runs that a player has finished, and what they have opened. It is read off their saves, so none counts twice."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from tactics.campaign.run.content import Content, Squad
from tactics.engine.text.wording import counted
from tactics.files.campaigns.catalog import list_campaigns
from tactics.files.campaigns.saves import Summary


class History(NamedTuple):
    content: Content
    runs: tuple[Summary, ...]
    """All of one book's, the last played first. Some may be unfinished."""

    @classmethod
    def of(cls, content: Content, summaries: Iterable[Summary | None] | None = None) -> Self:
        """By default, from the user's folder."""
        summaries = (each.summary for each in list_campaigns()) if summaries is None else summaries
        return cls(
            content, tuple(each for each in summaries if each and (each.kind, each.rules) == ("run", content.rules))
        )

    @property
    def wins(self) -> int:
        return sum(bool(run.won) for run in self.runs)

    @property
    def combinations(self) -> set[str]:
        """The names of those that she has ever found."""
        return {name for run in self.runs for name in run.combinations}

    def squad_lock(self, squad: Squad) -> str:
        """What would open it; empty if it is open."""
        return f"win {counted(squad.wins - self.wins, 'more run')}" if squad.wins > self.wins else ""

    def tier_lock(self, tier: int) -> str:
        """The same for a tier, counted from 0."""
        is_open = not tier or any(run.won and run.tier >= tier - 1 for run in self.runs)
        return "" if is_open else f"win a run on {self.content.tiers[tier - 1].name}"

    def opened_since(self, earlier: "History") -> list[str]:
        """The names of the squads and tiers that were locked then, and are not now."""
        squads = [each.name for each in self.content.squads if earlier.squad_lock(each) and not self.squad_lock(each)]
        tiers = enumerate(self.content.tiers)
        return squads + [each.name for tier, each in tiers if earlier.tier_lock(tier) and not self.tier_lock(tier)]
