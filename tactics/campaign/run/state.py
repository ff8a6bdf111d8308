"""All that a run is at one moment. Its save holds this, content and all, so later content cannot break it."""

from typing import Self

from pydantic import model_validator

from tactics.campaign.members import Members, present
from tactics.campaign.party import PartyRules
from tactics.campaign.records import Fight, Fought, Mode, Record
from tactics.campaign.run.content import Act, Boss, Content, Place, StopKind, entry_named
from tactics.campaign.run.numbers import Numbers
from tactics.engine.dice.chance import Chance
from tactics.engine.forms.form import Count, Zone
from tactics.engine.forms.scenario import Goal, Scenario
from tactics.engine.text.names import Named
from tactics.files.campaigns.saves import Summary
from tactics.skirmish.chance import chance_for


class Phase(Named):
    """What the run waits for."""

    MAP = "map"
    DEPLOY = "deploy"
    BATTLE = "battle"
    REWARD = "reward"
    CAMP = "camp"
    EVENT = "event"
    OVER = "over"


class Foe(Record):
    name: str
    """As a unit."""
    enemy: str
    """As in the content."""
    leads: bool = False
    trait: str = ""
    arrives: Count = 0
    """The turn in which it comes on, if it is not there from the start."""


class BonusKind(Named):
    SWIFT = "swift"
    UNBROKEN = "unbroken"
    BOUNTY = "bounty"
    CACHE = "cache"


class Bonus(Record):
    """An optional goal."""

    kind: BonusKind
    turn: Count = 0
    unit: str = ""


class Encounter(Record):
    """A battle as the map shows it. Its ground is drawn when the squad gets there."""

    objective: Goal
    place: Place
    fog: bool = False
    foes: tuple[Foe, ...] = ()
    ward: str = ""
    boss: Count | None = None
    """Which of its act's."""
    bonus: Bonus | None = None
    reward: str = ""
    """One of the three that a win offers."""


class Stop(Record):
    """A place on the map. The ways are between one row and the next."""

    id: Count
    """Its place among the run's stops."""
    act: Count
    row: Count
    """Counted from 0 through the whole run, as `act` and `lane` are."""
    lane: Count
    kind: StopKind
    title: str
    """For an event, its name in the content."""
    leads_to: tuple[Count, ...] = ()
    encounter: Encounter | None = None


class Deployment(Record):
    scenario: Scenario
    """With everyone where she now stands."""
    zone: Zone
    units: tuple[str, ...]
    """Those that the player places."""


class RunState(Record):
    content: Content
    seed: int
    mode: Mode
    tier: Count
    squad: str
    numbers: Numbers
    """With the tier's changes."""
    stops: tuple[Stop, ...] = ()
    path: tuple[Count, ...] = ()
    """The stops that have been entered."""
    phase: Phase = Phase.MAP

    members: Members
    purse: Count
    retreats: Count

    deployment: Deployment | None = None
    fight: Fight | None = None
    offered: tuple[str, ...] = ()
    """The rewards to pick from or, at a camp, the recruits."""
    offers_due: Count = 0
    """Those that follow the present one."""

    battles: tuple[Fought, ...] = ()
    taken: tuple[str, ...] = ()
    """The rewards, in order. None comes twice."""
    combinations: tuple[str, ...] = ()
    won: bool | None = None

    tale: tuple[str, ...] = ()
    """The paragraphs of story that the last choice brought."""
    news: tuple[str, ...] = ()
    """What it changed, a line each."""

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        ways = (*self.path, *(each for stop in self.stops for each in stop.leads_to))
        if any(each >= len(self.stops) for each in ways) or any(s.act >= len(self.content.acts) for s in self.stops):
            raise ValueError("its map leads nowhere")
        is_whole = {Phase.DEPLOY: self.deployment, Phase.BATTLE: self.deployment and self.fight}.get(self.phase, True)
        if not is_whole or self.tier >= len(self.content.tiers):
            raise ValueError("a part of it is missing")
        return self

    @property
    def rules(self) -> PartyRules:
        return self.content.party_rules

    @property
    def stop(self) -> Stop:
        """The last that was entered."""
        return self.stops[self.path[-1]]

    @property
    def ahead(self) -> list[Stop]:
        """Those that can be entered next."""
        if not self.path:
            return [stop for stop in self.stops if stop.row == 0]
        return [self.stops[each] for each in self.stop.leads_to]

    @property
    def act(self) -> int:
        """The one that the squad is in or, on the map, about to enter."""
        return self.ahead[0].act if not self.path or (self.phase is Phase.MAP and self.ahead) else self.stop.act

    @property
    def extra_members(self) -> int:
        """How many more the squad has than it began with. Deaths can make it less than 0."""
        return len(present(self.members)) - len(entry_named("squad", self.squad, self.content.squads).members)

    def act_of(self, stop: Stop) -> Act:
        return self.content.acts[stop.act]

    def boss_of(self, stop: Stop) -> Boss | None:
        boss = stop.encounter.boss if stop.encounter else None
        return None if boss is None else self.act_of(stop).bosses[boss]

    def chance(self, topic: str) -> Chance:
        return chance_for(self.seed, f"run {topic}")

    def telling(self, *, tale: tuple[str, ...] = (), news: tuple[str, ...] = ()) -> Self:
        """With these after what it already has to tell."""
        return self.but(tale=(*self.tale, *filter(None, tale)), news=(*self.news, *news))


def summary_of(state: RunState) -> Summary:
    act = f"act {state.act + 1}"
    ending = "won" if state.won else f"lost in {act}" + (f", at {state.stop.title}" if state.path else "")
    return Summary(
        kind="run",
        title=state.content.title,
        rules=state.content.rules,
        mode=state.mode,
        seed=state.seed,
        progress=f"{state.squad}: {act if state.won is None else ending}",
        won=state.won,
        battles=len(state.battles),
        party=tuple(member.name for member in present(state.members)),
        tier=state.tier,
        combinations=state.combinations,
    )
