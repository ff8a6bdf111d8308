"""A run in play. Screens and the auto player change it only through this."""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Self

from tactics.campaign.aftermath import require_the_same
from tactics.campaign.keeper import Keeper
from tactics.campaign.members import with_changed
from tactics.campaign.offers import Offer, Ware, ware_named, wares_for
from tactics.campaign.party import Card
from tactics.campaign.records import Fight, Mode
from tactics.campaign.run import camps, events, results, rewards
from tactics.campaign.run.content import SQUAD, Content, StopKind, entry_named
from tactics.campaign.run.deployment import deployment_for, placed
from tactics.campaign.run.history import History
from tactics.campaign.run.previews import Preview, preview_of
from tactics.campaign.run.route import lay_out
from tactics.campaign.run.state import Deployment, Phase, RunState, summary_of
from tactics.campaign.storage import battle_notes, new_fight
from tactics.engine.battle import Battle
from tactics.engine.errors import Refused
from tactics.engine.rulebook.downtime import PurchaseKind
from tactics.session.session import Session

_SEEDS = 10**9
"""Few enough digits to pass to a friend."""


class Run:
    """Each change is saved before it returns. One that raises InputError has changed nothing."""

    def __init__(self, keeper: Keeper[RunState]) -> None:
        self._keeper = keeper

    @classmethod
    def start(
        cls,
        content: Content,
        seed: int | None = None,
        squad: str | None = None,
        tier: str | None = None,
        mode: Mode = Mode.STRICT,
        *,
        saved: bool = True,
    ) -> Self:
        """By default, with the first open squad and the first tier. One that is not `saved` may use locked ones."""
        first = next(each for each in content.squads if not each.wins)
        picked = entry_named("squad", squad, content.squads) if squad else first
        number = content.tiers.index(entry_named("tier", tier, content.tiers)) if tier else 0
        if saved and (lock := (history := History.of(content)).squad_lock(picked) or history.tier_lock(number)):
            raise Refused(f"that is not open yet: {lock}")
        numbers = content.numbers.changed(content.tiers[number].numbers)
        state = RunState(
            content=content,
            seed=secrets.randbelow(_SEEDS) if seed is None else seed,
            mode=mode,
            tier=number,
            squad=picked.name,
            numbers=numbers,
            members=tuple(content.recruit(name).as_member() for name in picked.members),
            purse=numbers.purse,
            retreats=numbers.retreats,
        )
        opening = state.chance("opening").choice(content.opening), content.acts[0].opening
        state = rewards.with_combinations_found(state.but(stops=lay_out(state)).telling(tale=opening))
        return cls(Keeper.new(state, summary_of, saved=saved))

    @property
    def state(self) -> RunState:
        return self._keeper.state

    @property
    def path(self) -> Path | None:
        return self._keeper.storage.path

    def battle_path(self, fight: Fight) -> Path | None:
        """For a replay of one of `state.battles`. None if its save is gone."""
        return self._keeper.storage.battle_path(fight)

    def cards(self) -> list[Card]:
        return [self.state.rules.card(member) for member in self.state.members]

    def abandon(self) -> None:
        """It counts as a loss."""
        self._change([each for each in Phase if each is not Phase.OVER], lambda state: results.ended(state, won=False))

    def close(self) -> None:
        self._keeper.storage.close()

    # On the map

    def preview(self, stop: int) -> Preview | None:
        """Of any battle on the map, against the squad as it is now."""
        return preview_of(self.state, self.state.stops[stop])

    def wares(self) -> list[Ware]:
        state, kinds = self.state, (PurchaseKind.CARE, PurchaseKind.UPGRADE)
        return wares_for(state.rules, state.members, kinds, state.purse, state.numbers.prices)

    def buy(self, member: str, purchase: str) -> None:
        def bought(state: RunState) -> RunState:
            ware = ware_named(self.wares(), member, purchase)
            state = state.but(members=with_changed(state.members, [ware.after]), purse=state.purse - ware.cost)
            return rewards.with_combinations_found(state.telling(news=(f"{ware.member}: {ware.purchase.name}.",)))

        self._change([Phase.MAP], bought)

    def enter(self, stop: int) -> None:
        def entered(state: RunState) -> RunState:
            if stop not in (each.id for each in state.ahead):
                raise Refused("no way leads there from where the squad is")
            state = state.but(path=(*state.path, stop))
            if encounter := state.stop.encounter:
                return state.but(phase=Phase.DEPLOY, deployment=deployment_for(state, state.stop, encounter))
            return camps.pitched(state) if state.stop.kind is StopKind.CAMP else state.but(phase=Phase.EVENT)

        self._change([Phase.MAP], entered)

    # A battle

    def place(self, unit: str, at: str) -> None:
        self._change([Phase.DEPLOY], lambda state: state.but(deployment=placed(self._deployment(), unit, at)))

    def battle(self) -> Session:
        """Begin the battle that is deployed, or go on with the one that is begun. The caller closes the session.

        If its save is gone, a relaxed run begins it again, and a strict one raises InputError.
        """
        state = self._at(Phase.DEPLOY, Phase.BATTLE)
        if state.fight and (state.mode is Mode.STRICT or self.battle_path(state.fight)):
            return self._keeper.resume(state.fight, lambda moved: state.but(fight=moved))
        fight = new_fight(state.seed, f"stop {state.stop.id}", len(state.battles) + 1, state.stop.title)
        level, notes = state.content.tiers[state.tier].ai, battle_notes(state.content.title, state.mode)
        begun = state.but(phase=Phase.BATTLE, fight=fight)
        return self._keeper.begin(begun, fight, self._deployment().scenario, level, notes)

    def finish(self, session: Session) -> None:
        """Take in the result of the battle, which is over."""
        battle = session.battle
        self._change([Phase.BATTLE], lambda state: results.concluded(state, self._fight(battle), battle))

    def retreat_refusal(self, session: Session | None) -> str:
        """Why the squad cannot retreat now; empty if it can. With no `session`, it is from one whose save is gone."""
        state = self._at(Phase.BATTLE)
        if refusal := results.retreat_refusal(state):
            return refusal
        if session is None:
            return "open the battle, and retreat from there" if state.fight and self.battle_path(state.fight) else ""
        battle, active = session.battle, session.battle.game.timeline.active
        is_hers = battle.question is None and active is not None and battle.game.side(active) == SQUAD
        return "" if is_hers else "the squad can retreat only when one of its own is to act"

    def retreat_price(self) -> str:
        return results.retreat_price(self.state)

    def retreat(self, session: Session | None) -> None:
        """The fallen are carried out, and the squad goes on past the stop."""
        if refusal := self.retreat_refusal(session):
            raise Refused(refusal)
        if session is None:
            self._change([Phase.BATTLE], results.retreated)
        else:
            fight, battle = self._fight(session.battle), session.battle
            self._change([Phase.BATTLE], lambda state: results.concluded(state, fight, battle, retreating=True))

    # A reward

    def offers(self) -> list[Offer]:
        return rewards.offers(self._at(Phase.REWARD))

    def take(self, reward: str, member: str) -> None:
        self._change([Phase.REWARD], lambda state: rewards.taken(state, reward, member))

    def skip(self) -> None:
        """Take `numbers.skip_pay` instead."""
        self._change([Phase.REWARD], rewards.passed)

    # A camp

    def camp(self) -> camps.Camp:
        return camps.camp_of(self._at(Phase.CAMP))

    def rest(self) -> None:
        self._change([Phase.CAMP], camps.rested)

    def train(self, member: str | None = None, lesson: str | None = None) -> None:
        """With one of the camp's `lessons`, if it has any."""
        self._change([Phase.CAMP], lambda state: camps.trained(state, member, lesson))

    def recruit(self, name: str) -> None:
        self._change([Phase.CAMP], lambda state: camps.recruited(state, name))

    # An event

    def event_text(self) -> str:
        return events.event_of(self._at(Phase.EVENT)).text

    def options(self) -> list[events.Option]:
        return events.options_of(self._at(Phase.EVENT))

    def choose(self, label: str, member: str | None = None) -> None:
        self._change([Phase.EVENT], lambda state: events.chosen(state, label, member))

    def _at(self, *phases: Phase) -> RunState:
        if (phase := self.state.phase) not in phases:
            raise Refused("the run is over" if phase is Phase.OVER else f"the run is not there: it is at {phase}")
        return self.state

    def _change(self, phases: list[Phase], change: Callable[[RunState], RunState]) -> None:
        self._keeper.keep(change(self._at(*phases).but(tale=(), news=())))

    def _deployment(self) -> Deployment:
        assert self.state.deployment is not None
        return self.state.deployment

    def _fight(self, battle: Battle) -> Fight:
        assert self.state.fight is not None
        require_the_same(self.state.fight, battle)
        return self.state.fight
