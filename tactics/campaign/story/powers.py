"""What a GM can do to her campaign between fights. Each can be undone."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from tactics.campaign.keeper import Keeper
from tactics.campaign.members import Member, Reward, member_named, with_changed
from tactics.campaign.offers import Ware, ware_named, wares_for
from tactics.campaign.story import passages
from tactics.campaign.story.plan import Plan
from tactics.campaign.story.reading import load_plan, read_member
from tactics.campaign.story.state import StorySave, StoryState
from tactics.engine.errors import InputError, Refused, located
from tactics.engine.forms.form import overlay
from tactics.engine.rulebook.downtime import PurchaseKind
from tactics.engine.text.names import fold
from tactics.engine.text.wording import counted
from tactics.files.rosters import full_roster

_MOST_LEVELS = 100


class Powers:
    """Get it from `Story.powers`. Where `names` may be left out, that means all who are present."""

    def __init__(self, keeper: Keeper[StorySave]) -> None:
        self._keeper = keeper

    @property
    def last_change(self) -> str:
        """What `undo` would take back; empty if there is nothing."""
        undo = self._keeper.state.undo
        return undo[-1].what if undo else ""

    def undo(self) -> None:
        """It also takes back choices, results and the beginning of a battle. No battle's save is deleted."""
        saved = self._keeper.state
        if not saved.undo:
            raise Refused("there is nothing to undo")
        self._keeper.keep(saved.but(state=saved.undo[-1].before, undo=saved.undo[:-1]))

    def rest(self, names: Collection[str] = (), percent: int = 100) -> None:
        """All that a rest restores, and so much of full health."""
        state = passages.for_each(self._state, lambda member: self._plan.party_rules.rested(member, percent), names)
        self._keep("a rest", state.telling(f"{', '.join(names) or 'The party'}: a rest."))

    def level_up(self, names: Collection[str] = (), levels: int = 1) -> None:
        if not 1 <= levels <= _MOST_LEVELS:
            raise InputError(f"award from 1 to {_MOST_LEVELS} levels at once")
        self._keep(f"awarding {counted(levels, 'level')}", passages.levelled(self._plan, self._state, levels, names))

    def pay(self, amount: int) -> None:
        self._keep("changing the purse", passages.paid(self._plan, self._state, amount))

    def give(self, item: str | Reward, name: str) -> None:
        """One of the plan's items, or one that she has just made up."""
        item = self._plan.item(item) if isinstance(item, str) else item
        with located(f"{name} cannot take {item.name}"):
            state = passages.rewarded(self._plan, self._state, item, name)
        self._keep(f"giving {item.name}", state)

    def grants(self) -> list[Ware]:
        """All that the book sells or teaches, for nothing."""
        return wares_for(self._plan.party_rules, self._keeper.state.state.members, list(PurchaseKind), 0, prices=0)

    def grant(self, name: str, purchase: str) -> None:
        ware = ware_named(self.grants(), name, purchase)
        self._keep_member(f"{ware.member}: {ware.purchase.name}", ware.after)

    def edit(self, name: str, fields: dict[str, Any]) -> None:
        """Lay `fields` over her sheet."""
        member = member_named(self._state.members, name)
        sheet = self._plan.party_rules.checked(overlay(member.sheet, fields))
        self._keep_member(f"editing {member.name}", member.but(sheet=sheet))

    def mark(self, name: str, **marks: Any) -> None:
        """Set any of her `dead`, `absent`, `everywhere`, `tags`, `levels_gained` or `rewards`. Her sheet stays."""
        member = member_named(self._state.members, name)
        self._keep_member(f"editing {member.name}", Member.read(dict(member) | marks | {"name": member.name}))

    def add(self, table: dict[str, Any]) -> None:
        """A new member, written as in the file. No scenario names her, so by default she comes `everywhere`."""
        rules, state = self._plan.party_rules, self._state
        member = read_member(overlay({"everywhere": True}, table), full_roster(rules.book), rules)
        if any(fold(each.name) == fold(member.name) for each in state.members):
            raise InputError(f'the party already has a member named "{member.name}"')
        state = state.but(members=(*state.members, member)).telling(f"{member.name} joins the party.")
        self._keep(f"adding {member.name}", state)

    def go_to(self, name: str) -> None:
        """Any encounter or ending, even from a battle, whose wounds are then forgotten."""
        state = passages.arrived(self._plan, self._keeper.state.state.but(tale=(), news=()), name)
        self._keep(f"going to {state.at or state.ending}", state)

    def reload(self, path: Path | None = None) -> None:
        """Read the campaign's file again, or from where it has moved to. The party stays as it is, but for newcomers.

        It is the one change that is not undone: reload the earlier file instead.
        """
        state, plan = self._state, load_plan(path or Path(self._plan.source))
        if plan.rules != self._plan.rules:
            raise InputError(f"{plan.source}: it is for {plan.rules}, and this campaign for {self._plan.rules}")
        saved = self._keeper.state.but(plan=plan)
        if not saved.can_be_at(state):
            raise InputError(f"{plan.source}: it no longer has the place that the party is at; go to another first")
        undo = tuple(each.but(before=_joined(plan, each.before)) for each in saved.undo if saved.can_be_at(each.before))
        self._keeper.keep(saved.but(state=_joined(plan, state), undo=undo))

    @property
    def _plan(self) -> Plan:
        return self._keeper.state.plan

    @property
    def _state(self) -> StoryState:
        state = self._keeper.state.state
        if state.fight:
            raise Refused("a battle is under way: make the change at its table, or undo its beginning")
        return state

    def _keep_member(self, what: str, member: Member) -> None:
        self._keep(what, self._state.but(members=with_changed(self._state.members, [member])))

    def _keep(self, what: str, state: StoryState) -> None:
        self._keeper.keep(self._keeper.state.after(what, state))


def _joined(plan: Plan, state: StoryState) -> StoryState:
    """With the members that the file has gained."""
    known = {fold(member.name) for member in state.members}
    return state.but(members=(*state.members, *(each for each in plan.party if fold(each.name) not in known)))
