"""All that a written campaign is at one moment, and what its save holds besides."""

from typing import Self

from pydantic import model_validator

from tactics.campaign.members import Members, Reward, present
from tactics.campaign.records import Fight, Fought, Mode, Record
from tactics.campaign.story.plan import Choice, Plan
from tactics.engine.forms.form import Count
from tactics.engine.text.names import Named, fold
from tactics.files.campaigns.saves import Summary

_MOST_UNDONE = 100


class StoryPhase(Named):
    """What the campaign waits for."""

    AWARD = "award"
    CHOICE = "choice"
    READY = "ready"
    BATTLE = "battle"
    OVER = "over"


class StoryState(Record):
    """What the GM's undo puts back."""

    members: Members
    purse: Count
    at: str = ""
    """The encounter that is next or being fought, unless there are `choices` or it is over."""
    awards: tuple[tuple[Reward, ...], ...] = ()
    """Items that wait to be given: one out of each."""
    choices: tuple[Choice, ...] = ()
    fight: Fight | None = None
    battles: tuple[Fought, ...] = ()
    ending: str = ""
    won: bool | None = None

    tale: tuple[str, ...] = ()
    """The paragraphs of story since the last battle or choice."""
    news: tuple[str, ...] = ()
    """What has changed since then, a line each."""
    told: tuple[str, ...] = ()
    """The whole story so far. A paragraph that came twice, as on another try, is there once."""

    @property
    def phase(self) -> StoryPhase:
        if self.fight:
            return StoryPhase.BATTLE
        if self.won is not None:
            return StoryPhase.OVER
        return StoryPhase.AWARD if self.awards else StoryPhase.CHOICE if self.choices else StoryPhase.READY

    def telling(self, *news: str, tale: str = "") -> Self:
        state = self.but(news=(*self.news, *news))
        return state.but(tale=(*self.tale, tale), told=tuple(dict.fromkeys((*self.told, tale)))) if tale else state


class Undo(Record):
    what: str
    before: StoryState
    plan: Plan | None = None
    """As it was, if the change was to read its file again."""


class StorySave(Record):
    plan: Plan
    seed: int
    mode: Mode
    links: str
    """What every battle's save has as its note on players' links, so that those last."""
    post_form: str = ""
    """The note on the form of the last post, which goes from each battle to the next."""
    begun: Count = 0
    """Battles ever begun. Undo leaves it, so that no battle's save is written over, and no dice come twice."""
    state: StoryState
    undo: tuple[Undo, ...] = ()

    @model_validator(mode="after")
    def _is_somewhere(self) -> Self:
        if not self.can_be_at(self.state):
            raise ValueError("it is at an encounter that it does not have")
        return self

    def can_be_at(self, state: StoryState) -> bool:
        wanted = [state.ending, *(name for choice in state.choices for name in choice.destinations)]
        encounters = {fold(each.name) for each in self.plan.encounters}
        places = encounters | {fold(each.name) for each in self.plan.endings}
        return (not state.at or fold(state.at) in encounters) and all(fold(name) in places for name in wanted if name)

    def after(self, what: str, state: StoryState, plan: Plan | None = None) -> Self:
        """Only a GM has undo."""
        last = Undo(what=what, before=self.state, plan=plan and self.plan)
        undo = (*self.undo, last)[-_MOST_UNDONE:] if self.mode is Mode.GM else ()
        return self.but(state=state, plan=plan or self.plan, undo=undo)


def summary_of(saved: StorySave) -> Summary:
    state, plan = saved.state, saved.plan
    if state.won is not None:
        progress = (plan.place(state.ending).title or state.ending) if state.ending else "given up"
    else:
        progress = str(plan.place(state.at).title) if state.at else "a choice to make"
    return Summary(
        kind="story",
        title=plan.title,
        rules=plan.rules,
        mode=saved.mode,
        seed=saved.seed,
        progress=progress,
        won=state.won,
        battles=len(state.battles),
        party=tuple(member.name for member in present(state.members)),
    )
