"""A party's members, and the rewards that they hold."""

from collections.abc import Iterable
from typing import Any, Self

from pydantic import Field, model_validator

from tactics.campaign.changes import Change
from tactics.campaign.records import Record, Tags
from tactics.engine.forms.form import Count, Name, Positive, Text, folded
from tactics.engine.text.names import pick


class Reward(Change):
    """A run's reward, or a GM's item."""

    name: Name
    about: Text = ""
    tags: Tags = Field((), description="What its holder then counts as, for other rewards and for combinations.")
    needs: Tags = Field((), description="Tags that she must have, all of them.")
    not_for: Tags = Field((), description="Tags that she must not have.")
    suits: Tags = Field((), description="Tags of those who get the most out of it.")
    worth: float = Field(1.0, ge=0, le=100, description="To the auto player and the danger. An ordinary one is 1.")
    rare: bool = Field(False, description="It comes of elites and bosses.")
    from_act: Positive = Field(1, description="The first act in which it is dealt.")
    dealt: bool = Field(True, description="If not, only an event gives it.")

    @model_validator(mode="after")
    def _name_its_abilities(self) -> Self:
        """One with no name of its own has the reward's."""
        for ability in self.abilities:
            if isinstance(ability, dict) and "name" not in folded(ability):
                ability["name"] = self.name
        return self


class Member(Record):
    name: Name
    sheet: dict[str, Any]
    """Every field, as she now stands."""
    first_sheet: dict[str, Any]
    tags: Tags = ()
    """Those that she was written with."""
    cost: Count = 0
    """How strong she was as she joined, on the scale of a run's budgets."""
    levels_gained: Count = 0
    wins: Count = 0
    rewards: tuple[Reward, ...] = ()
    bought: tuple[str, ...] = ()
    dead: bool = False
    absent: bool = False
    everywhere: bool = False
    """She comes along even to an encounter whose scenario does not name her."""

    @property
    def is_present(self) -> bool:
        return not (self.dead or self.absent)


Members = tuple[Member, ...]


def present(members: Iterable[Member]) -> list[Member]:
    return [member for member in members if member.is_present]


def member_named(members: Members, name: str) -> Member:
    by_name = {member.name: member for member in members}
    return by_name[pick("member", name, by_name)]


def with_changed(members: Members, changed: Iterable[Member]) -> Members:
    """Each of `changed` in the place of the member of her name."""
    by_name = {member.name: member for member in changed}
    return tuple(by_name.get(member.name, member) for member in members)
