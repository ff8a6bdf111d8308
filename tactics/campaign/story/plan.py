"""A campaign as its GM wrote it, with every scenario read in. It needs no file afterwards."""

from collections.abc import Iterator
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from tactics.ai.levels import Level
from tactics.campaign.members import Members, Reward
from tactics.campaign.party import PartyRules
from tactics.campaign.records import Record, Result
from tactics.engine.forms.form import Count, Integer, Many, Name, Text
from tactics.engine.forms.scenario import Scenario
from tactics.engine.rulebook.registry import book_named
from tactics.engine.text.names import fold, pick


def _short_for(key: str) -> BeforeValidator:
    return BeforeValidator(lambda written: {key: written} if isinstance(written, str) else written)


class Gift(Record):
    item: Name
    to: Name | None = Field(None, description="A member. By default, the players pick one.")


class Passage(Record):
    """What follows a result or a choice: some story, some awards, and then `next` or more `choices`."""

    text: Text = ""
    restore: bool = Field(False, description="The party is as it was before the battle, the dead included.")
    joins: Many[Name] = Field((), description="Absent members who come.")
    leaves: Many[Name] = Field((), description="Members who become absent.")
    levels: Count = Field(0, le=100, description="For each member who is present.")
    rest: bool = Field(False, description="Full health, and all that a rest restores.")
    health: Integer = Field(0, ge=-100, le=100, description="Percent of full health. It puts nobody down.")
    pay: Integer = 0
    items: Many[Annotated[Gift, _short_for("item")]] = Field((), description="All of these are given.")
    pick: Many[Name] = Field((), description="One of these items is given.")
    next: Name | None = Field(None, description="An encounter or an ending.")
    choices: Many["Choice"] = ()

    @model_validator(mode="after")
    def _leads_on(self) -> Self:
        if (self.next is None) == (not self.choices):
            raise ValueError('give either "next" or "choices"')
        if len({fold(choice.label) for choice in self.choices}) < len(self.choices):
            raise ValueError("two choices have the same label")
        return self

    def with_its_choices(self) -> Iterator["Passage"]:
        yield self
        for choice in self.choices:
            yield from choice.with_its_choices()

    @property
    def destinations(self) -> list[str]:
        return [each.next for each in self.with_its_choices() if each.next]


class Choice(Passage):
    label: Name
    about: Text = Field("", description="What is said of it before it is chosen.")


Link = Annotated[Passage, _short_for("next")]


class EncounterOptions(Record):
    """The part of an encounter that reads the same in its file."""

    name: Name = Field(description="What links call it.")
    text: Text = Field("", description="The story that leads into it.")
    notes: Text = Field("", description="For the GM alone.")
    party: Many[Name] = Field((), description="The members who fight in it; by default, all that its scenario names.")
    optional: bool = Field(False, description="Nothing need lead to it: the GM goes there herself.")
    win: Link
    loss: Link | None = Field(None, description="By default it is tried again, with the party as it was.")
    draw: Link | None = Field(None, description="By default, as a loss.")

    def passage(self, result: Result) -> Passage:
        loss = self.loss or Passage.read({"next": self.name, "restore": True})
        return {Result.WIN: self.win, Result.LOSS: loss, Result.DRAW: self.draw or loss}[result]


class Encounter(EncounterOptions):
    scenario: Scenario
    side: str
    """The party's."""
    source: str = ""
    """The path of its scenario's file, when it was read."""

    @property
    def title(self) -> str:
        return self.scenario.title


class Ending(Record):
    name: Name
    title: Name | None = None
    text: Text = ""
    won: bool = Field(description="Whether it counts as winning the campaign.")


class PlanOptions(Record):
    title: Name
    rules: Name
    about: Text = Field("", description="A line for the menu.")
    ai: Level = Field(Level.NORMAL, description="How well the enemy plays.")
    breather: Count = Field(0, le=100, description="Percent of full health restored after each battle.")
    purse: Count = 0
    house_rules: dict[str, Any] = Field(default_factory=dict, description="A scenario's own go over these.")


class Plan(PlanOptions):
    source: str
    """The path of its file, when it was read."""
    start: Passage
    party: Members
    items: tuple[Reward, ...]
    encounters: tuple[Encounter, ...]
    endings: tuple[Ending, ...]

    @property
    def party_rules(self) -> PartyRules:
        return PartyRules(book_named(self.rules), self.house_rules)

    def place(self, name: str) -> Encounter | Ending:
        places: dict[str, Encounter | Ending] = {each.name: each for each in self.encounters}
        places |= {each.name: each for each in self.endings}
        return places[pick("encounter or ending", name, places)]

    def encounter(self, name: str) -> Encounter:
        encounters = {each.name: each for each in self.encounters}
        return encounters[pick("encounter", name, encounters)]

    def item(self, name: str) -> Reward:
        items = {each.name: each for each in self.items}
        return items[pick("item", name, items)]
