"""All that a book's runs are made of. It is read from `campaign.toml`, and needs no file afterwards."""

from collections.abc import Iterable
from typing import Annotated, Any, Protocol, Self, TypeVar

from pydantic import AfterValidator, Field, model_validator

from tactics.ai.levels import Level
from tactics.campaign.changes import Change
from tactics.campaign.members import Member, Reward
from tactics.campaign.offers import Combination
from tactics.campaign.party import PartyRules
from tactics.campaign.records import Record, Tags
from tactics.campaign.run.numbers import Levels, Numbers, Share
from tactics.engine.forms.form import Count, Integer, Many, Name, Positive, Text, Zone
from tactics.engine.forms.scenario import Goal, Scenario
from tactics.engine.rulebook.registry import book_named
from tactics.engine.text.names import Named, pick
from tactics.skirmish.battlefield import LANDSCAPES

SQUAD, ENEMY = "squad", "enemy"
"""The sides."""
INDOORS = "indoors"
GROUNDS = {each.name.removeprefix("the ").lower(): each for each in LANDSCAPES}


class _HasName(Protocol):
    @property
    def name(self) -> str: ...


Entry = TypeVar("Entry", bound=_HasName)


def entry_named(what: str, name: str, entries: Iterable[Entry]) -> Entry:
    by_name = {each.name: each for each in entries}
    return by_name[pick(what, name, by_name)]


class StopKind(Named):
    BATTLE = "battle"
    ELITE = "elite"
    BOSS = "boss"
    CAMP = "camp"
    EVENT = "event"


class Fighter(Record):
    """A recruit, an enemy or a ward."""

    name: Name
    sheet: dict[str, Any]
    tags: Tags = ()
    cost: Positive = Field(10, description="How strong it is. An ordinary recruit is 10.")

    def as_member(self) -> Member:
        return Member(name=self.name, sheet=self.sheet, first_sheet=self.sheet, tags=self.tags, cost=self.cost)


class Squad(Record):
    name: Name
    about: Text = ""
    members: Many[Name] = Field(min_length=1, description="Recruits.")
    wins: Count = Field(0, description="Runs of this book that must be won first.")


class Trait(Change):
    """What makes an elite. Its name goes before the enemy's."""

    name: Name
    about: Text = ""
    cost: Count = 4


class Place(Record):
    name: Name = Field(description='As it reads after "in": "the Slag Fields".')
    ground: Annotated[str, AfterValidator(lambda name: pick("ground", name, [*GROUNDS, INDOORS]))]


class Boss(Record):
    """The battle that ends an act: a `scenario` of its own, or a `leader` to defeat on generated ground."""

    name: Name
    text: Text = Field("", description="Its briefing.")
    after: Text = Field("", description="What is told when it is won.")
    leader: Name | None = Field(None, description="An enemy.")
    scenario: Scenario | None = None
    deploy: Zone | None = Field(None, description="With a scenario: where the squad starts.")
    cost: Count = Field(0, description="With a scenario: how strong its own enemies are together, for the danger.")
    escort: Count = Field(0, description="A budget for more enemies, from the act's.")
    escort_at: Zone | None = Field(None, description="With a scenario: where they start.")

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if (self.leader is None) == (self.scenario is None):
            raise ValueError('give either "leader" or "scenario"')
        if self.scenario and not (self.deploy and self.cost):
            raise ValueError('with a scenario it needs "deploy" and "cost"')
        if self.scenario and self.escort and not self.escort_at:
            raise ValueError('with a scenario, an escort needs "escort_at"')
        return self


Row = Annotated[Many[StopKind], Field(min_length=1, max_length=4)]


class Act(Record):
    name: Name
    opening: Text = ""
    rows: Many[Row] = Field(min_length=1, description="The stops before its boss. The player takes one of each row.")
    budget: Positive = Field(description="What the enemies of one battle cost together.")
    enemies: Many[Name] = Field(min_length=1, description="A name that is repeated comes more often.")
    enemy_levels: Levels = 0
    boost: Many[Change] = Field((), description="Each is made to every enemy whose sheet it fits.")
    objectives: Many[Goal] = Field(tuple(Goal), min_length=1)
    places: Many[Place] = Field(
        default_factory=lambda: (
            *(Place(name=landscape.name, ground=ground) for ground, landscape in GROUNDS.items()),
            *(Place(name=name, ground=INDOORS) for name in ("the Keep", "the Undercroft")),
        ),
        min_length=1,
    )
    fog: Share = Field(25, description="Percent of its generated battles that have fog.")
    bosses: Many[Boss] = Field(min_length=1, description="A run has one of them.")


class Effects(Record):
    text: Text = Field("", description="What is told afterwards.")
    pay: Integer = Field(0, description="Gained or, below 0, lost as far as the purse goes.")
    health: Integer = Field(0, ge=-100, le=100, description="Percent of full health. It puts nobody down.")
    rest: bool = Field(False, description="All that a rest restores, but for health.")
    levels: Levels = 0
    change: Change | None = None
    retreats: Integer = 0
    recruit: Name | None = Field(None, description="Who joins.")
    reward: Name | None = Field(None, description="A reward to give to a member.")
    offer: Annotated[str, AfterValidator(lambda name: pick("offer", name, ("common", "rare")))] | None = Field(
        None, description="One of three rewards to pick: common or rare."
    )


class EventChoice(Effects):
    label: Name
    price: Count = 0
    needs: Tags = Field((), description="One member must have them all.")
    one: bool = Field(False, description="Health, rest, levels and the change are for one member, whom she picks.")
    chance: Share = Field(100, description="Percent that it goes as written.")
    otherwise: Effects = Field(default_factory=lambda: Effects.read({}), description="What happens if it does not.")

    @property
    def is_always_open(self) -> bool:
        return not (self.price or self.needs or self.change or self.recruit or self.reward)


class Event(Record):
    name: Name
    text: Text
    acts: Many[Positive] = Field((), description="The acts that it can come in; by default, any.")
    choices: Many[EventChoice] = Field(min_length=2)

    @model_validator(mode="after")
    def _has_a_way_out(self) -> Self:
        if not any(choice.is_always_open for choice in self.choices):
            raise ValueError("needs one choice with no price, needs, change, recruit or reward")
        return self


class Tier(Record):
    """A difficulty. Each is opened by a win on the one before, and says all that it changes."""

    name: Name
    about: Text = ""
    ai: Level = Field(Level.NORMAL, description="How well the enemy plays.")
    numbers: dict[str, Any] = Field(default_factory=dict)
    boost: Many[Change] = Field((), description="Each is made to every enemy whose sheet it fits.")


class Content(Record):
    rules: Name
    title: Name
    opening: Many[Text] = Field(min_length=1, description="A run has one of each of these three.")
    victory: Many[Text] = Field(min_length=1)
    defeat: Many[Text] = Field(min_length=1)
    house_rules: dict[str, Any] = Field(default_factory=dict)
    numbers: Numbers = Field(default_factory=lambda: Numbers.read({}))
    tiers: Many[Tier] = Field(min_length=1)
    recruits: Many[Fighter] = Field(min_length=1)
    squads: Many[Squad] = Field(min_length=1)
    enemies: Many[Fighter] = Field(min_length=1)
    wards: Many[Fighter] = Field(min_length=1, description="Those whom the squad protects, or sees to the way out.")
    traits: Many[Trait] = ()
    acts: Many[Act] = Field(min_length=1)
    rewards: Many[Reward] = ()
    combinations: Many[Combination] = ()
    events: Many[Event] = ()

    @property
    def party_rules(self) -> PartyRules:
        return PartyRules(book_named(self.rules), self.house_rules)

    def enemy(self, name: str) -> Fighter:
        return entry_named("enemy", name, self.enemies)

    def recruit(self, name: str) -> Fighter:
        return entry_named("recruit", name, self.recruits)

    def reward(self, name: str) -> Reward:
        return entry_named("reward", name, self.rewards)

    def events_of(self, act: int) -> list[Event]:
        """`act` counts from 0."""
        return [event for event in self.events if not event.acts or act + 1 in event.acts]
