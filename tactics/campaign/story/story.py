"""A written campaign in play. Screens and the auto player change it only through this and its `Powers`."""

import secrets
from pathlib import Path
from typing import Self

from tactics.campaign.aftermath import after_battle, casualties, fought, require_the_same, result_for
from tactics.campaign.keeper import Keeper
from tactics.campaign.members import with_changed
from tactics.campaign.offers import Offer, Ware, offer_named, offer_of, ware_named, wares_for
from tactics.campaign.party import Card, PartyRules
from tactics.campaign.records import Fight, Mode, Result
from tactics.campaign.storage import battle_notes, new_fight
from tactics.campaign.story.casting import cast
from tactics.campaign.story.passages import followed, rewarded
from tactics.campaign.story.plan import Encounter, Plan
from tactics.campaign.story.powers import Powers
from tactics.campaign.story.state import StoryPhase, StorySave, StoryState, summary_of
from tactics.engine.battle import Battle
from tactics.engine.errors import InputError, Refused
from tactics.engine.forms.scenario import Scenario
from tactics.engine.forms.unit_spec import Controller
from tactics.engine.rulebook.downtime import PurchaseKind
from tactics.engine.text.names import pick
from tactics.files.saves.notes import LINKS, POST_FORM
from tactics.session.session import Session, fresh_seed

_BETWEEN_FIGHTS = (StoryPhase.AWARD, StoryPhase.CHOICE, StoryPhase.READY)
_WHY_NOT = {
    StoryPhase.AWARD: "an item waits to be handed out first",
    StoryPhase.CHOICE: "a choice comes first",
    StoryPhase.READY: "the next battle has not begun, and nothing else waits",
    StoryPhase.BATTLE: "a battle is under way",
    StoryPhase.OVER: "the campaign is over",
}


class Story:
    """Each change is saved before it returns. One that raises InputError has changed nothing."""

    def __init__(self, keeper: Keeper[StorySave]) -> None:
        self._keeper = keeper

    @classmethod
    def start(cls, plan: Plan, seed: int | None = None, mode: Mode = Mode.STRICT, *, saved: bool = True) -> Self:
        state = followed(plan, StoryState(members=plan.party, purse=plan.purse), plan.start)
        seed = fresh_seed() if seed is None else seed
        save = StorySave(plan=plan, seed=seed, mode=mode, links=secrets.token_hex(8), state=state)
        return cls(Keeper.new(save, summary_of, saved=saved))

    @property
    def saved(self) -> StorySave:
        return self._keeper.state

    @property
    def state(self) -> StoryState:
        return self.saved.state

    @property
    def plan(self) -> Plan:
        return self.saved.plan

    @property
    def rules(self) -> PartyRules:
        return self.plan.party_rules

    @property
    def powers(self) -> Powers:
        if self.saved.mode is not Mode.GM:
            raise Refused("this campaign is being played with no GM")
        return Powers(self._keeper)

    @property
    def path(self) -> Path | None:
        return self._keeper.storage.path

    def battle_path(self, fight: Fight) -> Path | None:
        """For a replay, or for `tactics host`, `orders` and `post`. None if its save is gone."""
        return self._keeper.storage.battle_path(fight)

    def cards(self) -> list[Card]:
        return [self.rules.card(member) for member in self.state.members]

    def give_up(self) -> None:
        self._keep("giving up", self._at(*_BETWEEN_FIGHTS, StoryPhase.BATTLE).but(fight=None, won=False))

    def close(self) -> None:
        self._keeper.storage.close()

    # Between fights

    def offers(self) -> list[Offer]:
        """The items of which one is to be given now."""
        return [offer_of(self.rules, self.state.members, item) for item in self._at(StoryPhase.AWARD).awards[0]]

    def take(self, item: str, member: str) -> None:
        offer = offer_named(self.offers(), item)
        state = rewarded(self.plan, self.state, offer.reward, taker := offer.taker(member).name)
        self._keep(f"giving {offer.reward.name} to {taker}", state.but(awards=state.awards[1:]))

    def skip(self) -> None:
        self._keep("passing up an item", self._at(StoryPhase.AWARD).but(awards=self.state.awards[1:]))

    def choose(self, label: str) -> None:
        """One of `state.choices`."""
        choices = {each.label: each for each in self._at(StoryPhase.CHOICE).choices}
        choice = choices[pick("choice", label, choices)]
        self._keep(f'the choice "{choice.label}"', followed(self.plan, self.state.but(tale=(), news=()), choice))

    def wares(self) -> list[Ware]:
        """Training is for a GM to award, and she can waive any price: see `Powers.grant`."""
        return wares_for(self.rules, self.state.members, (PurchaseKind.CARE, PurchaseKind.UPGRADE), self.state.purse)

    def buy(self, member: str, purchase: str) -> None:
        state, ware = self._at(*_BETWEEN_FIGHTS), ware_named(self.wares(), member, purchase)
        state = state.but(members=with_changed(state.members, [ware.after]), purse=state.purse - ware.cost)
        what = f"{ware.member}: {ware.purchase.name}"
        self._keep(what, state.telling(f"{what}."))

    # A battle

    @property
    def encounter(self) -> Encounter:
        """The one that is next, or being fought."""
        if not self.state.at:
            raise Refused(_WHY_NOT[self.state.phase])
        return self.plan.encounter(self.state.at)

    def scenario(self, encounter: str | None = None) -> Scenario:
        """Any encounter, by default the next, with the party as it is. Raises InputError if none of them can fight."""
        chosen = self.plan.encounter(encounter) if encounter else self.encounter
        scenario = cast(self.rules, chosen, self.state.members)
        if self.saved.mode is Mode.GM:
            return scenario
        # One who plays alone plays the party, against a level that no setting changes.
        control = {side: Controller(scenario.controller(side)) for side in scenario.sides}
        fixed = {
            side: Controller(self.plan.ai) for side, by in control.items() if by in (Controller.PLAYER, Controller.AI)
        }
        return scenario.model_copy(update={"control": control | fixed | {chosen.side: Controller.PLAYER}})

    def refusal(self) -> str:
        """Why the next battle cannot begin; empty if it can."""
        try:
            self.scenario()
        except InputError as error:
            return str(error)
        return ""

    def battle(self, scenario: Scenario | None = None) -> Session:
        """Begin the next battle, or go on with the one that is begun. The caller closes the session.

        A GM may give the `scenario`, as when she starts it with real dice. If a battle's save is gone it is begun
        again, unless the campaign is strict: that raises InputError.
        """
        saved, state = self.saved, self._at(StoryPhase.READY, StoryPhase.BATTLE)
        if state.fight and (saved.mode is Mode.STRICT or self.battle_path(state.fight)):
            return self._keeper.resume(state.fight, lambda moved: saved.but(state=state.but(fight=moved)))
        scenario, number = scenario or self.scenario(), saved.begun + 1
        fight = new_fight(saved.seed, f"battle {number}", number, scenario.title)
        notes = battle_notes(self.plan.title, saved.mode) | {LINKS: saved.links}
        notes |= {POST_FORM: saved.post_form} if saved.post_form else {}
        begun = saved.after(f"beginning {scenario.title}", state.but(fight=fight)).but(begun=number)
        return self._keeper.begin(begun, fight, scenario, self.plan.ai, notes)

    def finish(self, session: Session, result: Result | None = None) -> None:
        """Take in the battle's result. A GM may call any `result` at any time; a player may only concede, with LOSS."""
        after = self.state_after(session.battle, result)
        record, form = after.battles[-1], session.journal.notes.get(POST_FORM, "") if self.path else ""
        self._keeper.keep(self.saved.after(f"the {record.result} at {record.title}", after).but(post_form=form))

    def state_after(self, battle: Battle, result: Result | None = None) -> StoryState:
        """What `finish` would come to."""
        state, encounter = self._at(StoryPhase.BATTLE), self.encounter
        assert state.fight is not None
        require_the_same(state.fight, battle)
        if not battle.record:
            raise Refused("the battle has not started")
        if result is not None and self.saved.mode is not Mode.GM:
            _require_a_concession(battle, result)
        result = result or result_for(battle.game, encounter.side)
        passage = encounter.passage(result)
        members = state.members
        if not passage.restore:
            members = after_battle(self.rules, members, battle.game, encounter.side, self.plan.breather)
        record = fought(state.fight, battle, result).but(encounter=encounter.name)
        after = state.but(members=members, fight=None, battles=(*state.battles, record), tale=())
        return followed(self.plan, after.but(news=tuple(casualties(state.members, members))), passage)

    def _at(self, *phases: StoryPhase) -> StoryState:
        if (phase := self.state.phase) not in phases:
            raise Refused(_WHY_NOT[phase])
        return self.state

    def _keep(self, what: str, state: StoryState) -> None:
        self._keeper.keep(self.saved.after(what, state))


def _require_a_concession(battle: Battle, result: Result) -> None:
    if result is not Result.LOSS:
        raise Refused("only a GM can call a result")
    if battle.question:
        raise Refused("a question must be answered first")
