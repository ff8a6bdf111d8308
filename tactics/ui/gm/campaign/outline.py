"""The campaign as a list: what it waits for, the party, the encounters with their links, and the battles so far."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from textual.content import Content

from tactics.campaign.members import Member
from tactics.campaign.records import Fought, Result
from tactics.campaign.story.plan import Choice, Encounter, Ending, Passage, Plan
from tactics.campaign.story.state import StoryPhase
from tactics.campaign.story.story import Story
from tactics.engine.text.wording import listed
from tactics.ui.campaign.party import health
from tactics.ui.widgets.panel import spread

Subject: TypeAlias = Member | Encounter | Ending | Choice | Fought | None
"""None is the step that the campaign waits for."""

RESULT_STYLES = {Result.WIN: "$good", Result.LOSS: "$bad", Result.DRAW: "$warning"}

_MARKS = {Result.WIN: "✓", Result.LOSS: "✕", Result.DRAW: "="}
_ROOMY = 40


class Row(NamedTuple):
    label: Content
    key: str = ""
    """It stays the same from one change to the next. A heading has none."""
    subject: Subject = None


def outline(story: Story, width: int) -> list[Row]:
    return [*_now(story), *_party(story, width), *_places(story, width), *_battles(story, width)]


def title_of(place: Encounter | Ending) -> str:
    return place.title or place.name


def destinations(plan: Plan, passage: Passage) -> str:
    return " / ".join(dict.fromkeys(title_of(plan.place(name)) for name in passage.destinations))


def _heading(text: str) -> Row:
    return Row(Content.styled(text, "bold $accent"))


def _now(story: Story) -> Iterator[Row]:
    state = story.state
    yield _heading("Now")
    match state.phase:
        case StoryPhase.CHOICE:
            yield from (Row(Content(f"◆ {each.label}"), f"now {at}", each) for at, each in enumerate(state.choices))
            return
        case StoryPhase.AWARD:
            label = f"Hand out {listed([item.name for item in state.awards[0]], 'or')}"
        case StoryPhase.READY:
            label = f"Run {story.encounter.title}"
        case StoryPhase.BATTLE:
            label = f"Go on with {story.encounter.title}"
        case StoryPhase.OVER:
            label = f"The campaign is {'won' if state.won else 'lost'}"
    yield Row(Content.styled(f"▶ {label}", "bold"), "now 0")


def _party(story: Story, width: int) -> Iterator[Row]:
    yield _heading("Party")
    cards = story.cards()
    bars = [health(card, 8 if width >= _ROOMY else 4) for card in cards]
    widest = max(each.cell_length for each in bars)
    for member, card, bar in zip(story.state.members, cards, bars, strict=True):
        fights = story.rules.can_fight(member)
        name = Content.assemble((card.name, "bold" if fights else "dim"), (f" L{card.level}", "dim"))
        state = Content.styled(", ".join(card.state), "$bad" if member.dead else "$warning")
        if fights:
            label = spread(name + " " + state, bar.truncate(widest, pad=True), width)
        else:
            label = spread(name, state.truncate(width // 2, ellipsis=True), width)
        yield Row(label, f"member {member.name}", member)


def _places(story: Story, width: int) -> Iterator[Row]:
    plan, state = story.plan, story.state
    results = {each.encounter: each.result for each in state.battles}
    yield _heading("Encounters")
    for encounter in plan.encounters:
        if encounter.name == state.at:
            mark = Content.styled("▶", "bold $accent")
        elif result := results.get(encounter.name):
            mark = Content.styled(_MARKS[result], RESULT_STYLES[result])
        else:
            mark = Content.styled("·", "dim")
        lines = [Content.assemble(mark, " ", (encounter.title, "bold" * (encounter.name == state.at)))]
        for each in Result:
            if passage := getattr(encounter, each):
                lines.append(Content.styled(f"   {each} → {destinations(plan, passage)}", "dim"))
        label = Content("\n").join(line.truncate(width, ellipsis=True) for line in lines)
        yield Row(label, f"place {encounter.name}", encounter)
    for ending in plan.endings:
        name = Content(f"{'▶' if ending.name == state.ending else '■'} {title_of(ending)}")
        note = Content.styled(f"end, {'won' if ending.won else 'lost'}", "dim")
        yield Row(spread(name, note, width), f"place {ending.name}", ending)


def _battles(story: Story, width: int) -> Iterator[Row]:
    if story.state.battles:
        yield _heading("Battles")
    for number, each in enumerate(story.state.battles, 1):
        result = Content.styled(each.result, RESULT_STYLES[each.result])
        yield Row(spread(Content(f"{number} {each.title}"), result, width), f"battle {number}", each)
