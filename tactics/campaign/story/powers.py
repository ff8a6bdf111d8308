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
from tactics.engine.text.wording import counted, listed
from tactics.files.rosters import full_roster

_MOST_LEVELS = 100
_MARKS = {"dead": ("alive", "dead"), "absent": ("present", "absent")}


class Powers:
    """Get it from `Story.powers`. Where `names` may be left out, that means all who are present."""

    def __init__(self, keeper: Keeper[StorySave]) -> None:
        self._keeper = keeper

    @property
    def last_change(self) -> str:
        """What `undo` would take back; empty if there is nothing."""
        undo = self._keeper.state.undo
        return undo[-1].what if undo else ""

    def require_no_battle(self) -> None:
        if self._keeper.state.state.fight:
            raise Refused("a battle is under way: make the change at its table, or undo its beginning")

    def undo(self) -> None:
        """It also takes back choices, results and the beginning of a battle. No battle's save is deleted."""
        saved = self._keeper.state
        if not saved.undo:
            raise Refused("there is nothing to undo")
        last = saved.undo[-1]
        self._keeper.keep(saved.but(state=last.before, plan=last.plan or saved.plan, undo=saved.undo[:-1]))

    def rest(self, names: Collection[str] = (), percent: int = 100) -> None:
        """All that a rest restores, and so much of full health."""
        state = passages.for_each(self._state, lambda member: self._plan.party_rules.rested(member, percent), names)
        told = f"{listed([*names]) or 'The party'} {'rest' if len(names) > 1 else 'rests'}."
        self._keep(f"a rest for {_whom(names)}", state.telling(told))

    def level_up(self, names: Collection[str] = (), levels: int = 1) -> None:
        if not 1 <= levels <= _MOST_LEVELS:
            raise InputError(f"award from 1 to {_MOST_LEVELS} levels at once")
        self._keep(
            f"{counted(levels, 'level')} for {_whom(names)}",
            passages.levelled(self._plan, self._state, levels, names),
        )

    def pay(self, amount: int) -> None:
        if (state := passages.paid(self._plan, self._state, amount)).purse == self._state.purse:
            raise Refused("the purse is empty" if amount else "give a number other than 0")
        self._keep(state.news[-1].removesuffix("."), state)

    def give(self, item: str | Reward, name: str) -> None:
        """One of the plan's items, or one that she has just made up."""
        item = self._plan.item(item) if isinstance(item, str) else item
        with located(f"{name} cannot take {item.name}"):
            state = passages.rewarded(self._plan, self._state, item, name)
        self._keep(f"giving {item.name} to {name}", state)

    def grants(self) -> list[Ware]:
        """All that the book sells or teaches, for nothing."""
        return wares_for(self._plan.party_rules, self._keeper.state.state.members, list(PurchaseKind), 0, prices=0)

    def grant(self, name: str, purchase: str) -> None:
        ware = ware_named(self.grants(), name, purchase)
        what = f"{ware.purchase.name} for {ware.member}"
        self._keep_member(what, ware.after, f"{what}.")

    def edit(self, name: str, fields: dict[str, Any]) -> None:
        """Lay `fields` over her sheet."""
        self.rewrite(name, overlay(member_named(self._state.members, name).sheet, fields))

    def rewrite(self, name: str, sheet: dict[str, Any]) -> None:
        """Put `sheet` in the place of hers."""
        member = member_named(self._state.members, name)
        self._keep_member(f"editing {member.name}", member.but(sheet=self._plan.party_rules.checked(sheet)))

    def mark(self, name: str, **marks: Any) -> None:
        """Set any of her `dead`, `absent`, `everywhere`, `tags`, `levels_gained` or `rewards`. Her sheet stays."""
        member = member_named(self._state.members, name)
        words = [_MARKS[key][bool(value)] for key, value in marks.items() if key in _MARKS]
        what = f"marking {member.name} {' and '.join(words)}" if words else f"editing {member.name}"
        self._keep_member(what, Member.read(dict(member) | marks | {"name": member.name}))

    def add(self, *tables: dict[str, Any]) -> None:
        """New members, written as in the file. No scenario names them, so by default they come `everywhere`."""
        rules, state = self._plan.party_rules, self._state
        members = [read_member(overlay({"everywhere": True}, each), full_roster(rules.book), rules) for each in tables]
        for member in members:
            if any(fold(each.name) == fold(member.name) for each in state.members):
                raise InputError(f'the party already has a member named "{member.name}"')
            state = state.but(members=(*state.members, member)).telling(f"{member.name} joins the party.")
        self._keep(f"adding {', '.join(each.name for each in members)}", state)

    def go_to(self, name: str) -> None:
        """Any encounter or ending, even from a battle, whose wounds are then forgotten."""
        state = passages.arrived(self._plan, self._keeper.state.state.but(tale=(), news=()), name)
        self._keep(f"going to {self._plan.place(name).title or name}", state)

    def reload(self, path: Path | None = None) -> bool:
        """Read the campaign's file again, or from where it has moved to. False if it says nothing new.

        The party stays as it is, but for newcomers.
        """
        saved, state, plan = self._keeper.state, self._state, load_plan(path or Path(self._plan.source))
        if plan.rules != self._plan.rules:
            raise InputError(f"{plan.source}: it is for {plan.rules}, and this campaign for {self._plan.rules}")
        if not saved.but(plan=plan).can_be_at(state):
            raise InputError(f"{plan.source}: it no longer has the place that the party is at; go to another first")
        if plan.plain() == saved.plan.plain():
            return False
        self._keeper.keep(saved.after("reloading the file", _joined(plan, _retold(saved.plan, plan, state)), plan))
        return True

    @property
    def _plan(self) -> Plan:
        return self._keeper.state.plan

    @property
    def _state(self) -> StoryState:
        self.require_no_battle()
        return self._keeper.state.state

    def _keep_member(self, what: str, member: Member, *news: str) -> None:
        self._keep(what, self._state.but(members=with_changed(self._state.members, [member])).telling(*news))

    def _keep(self, what: str, state: StoryState) -> None:
        self._keeper.keep(self._keeper.state.after(what, state))


def _whom(names: Collection[str]) -> str:
    return listed([*names]) or "the party"


def _retold(old: Plan, new: Plan, state: StoryState) -> StoryState:
    """With the new text of the place that the party is at."""
    if not (name := state.at or state.ending) or (was := old.place(name).text) == new.place(name).text:
        return state
    tale, told = (tuple(each for each in paragraphs if each != was) for paragraphs in (state.tale, state.told))
    return state.but(tale=tale, told=told).telling(tale=new.place(name).text)


def _joined(plan: Plan, state: StoryState) -> StoryState:
    """With the members that the file has gained."""
    known = {fold(member.name) for member in state.members}
    return state.but(members=(*state.members, *(each for each in plan.party if fold(each.name) not in known)))
