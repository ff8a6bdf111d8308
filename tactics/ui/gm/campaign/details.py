"""What is said of the highlighted row."""

from collections.abc import Iterator
from itertools import dropwhile

from textual.content import Content

from tactics.campaign.members import Member
from tactics.campaign.records import Fought, Result
from tactics.campaign.story.plan import Choice, Encounter, Ending, Passage, Plan
from tactics.campaign.story.state import StoryPhase
from tactics.campaign.story.story import Story
from tactics.engine.text.wording import counted, listed, signed
from tactics.ui.campaign.party import sheet_lines
from tactics.ui.campaign.telling import news_lines, tale_lines
from tactics.ui.gm.campaign.outline import RESULT_STYLES, Subject, title_of
from tactics.ui.gm.form.wording import printable
from tactics.ui.widgets.pages import heading


def details(story: Story, subject: Subject) -> tuple[str, list[Content]]:
    """A title, and lines."""
    match subject:
        case Member():
            title, lines = subject.name, sheet_lines(story.rules.card(subject))
        case Encounter():
            title, lines = subject.title, iter([*tale_lines([subject.text]), *_for_the_gm(story.plan, subject)])
        case Ending():
            won = Content.styled(f"The campaign ends here, {'won' if subject.won else 'lost'}.", "$muted")
            title, lines = title_of(subject), iter([*tale_lines([subject.text]), Content(), won])
        case Fought():
            title, lines = subject.title, _fought(story, subject)
        case _:
            title, lines = "To read out", _now(story, subject)
    return title, list(dropwhile(lambda line: not line, lines))


def passage_lines(plan: Plan, passage: Passage, label: Content) -> Iterator[Content]:
    """What it gives and where it leads, and then the same for each of its choices."""
    gives = ", ".join(_gives(plan, passage))
    leads = f"→ {title_of(plan.place(passage.next))}" if passage.next else "→ a choice"
    yield Content.assemble(label, " ", leads, (f" · {gives}" if gives else "", "$muted"))
    for choice in passage.choices:
        yield from passage_lines(plan, choice, Content(f"◆ {choice.label}"))


def _gives(plan: Plan, passage: Passage) -> Iterator[str]:
    yield from ["the party as it was"] * passage.restore
    yield from (f"{name} joins" for name in passage.joins)
    yield from (f"{name} leaves" for name in passage.leaves)
    yield from [counted(passage.levels, "level")] * bool(passage.levels)
    yield from ["a rest"] * passage.rest
    yield from [f"{signed(passage.health)}% health"] * bool(passage.health)
    yield from [f"{signed(passage.pay)} {plan.party_rules.book.downtime.currency}"] * bool(passage.pay)
    yield from (gift.item + (f" for {gift.to}" if gift.to else "") for gift in passage.items)
    yield from [listed(passage.pick, "or")] * bool(passage.pick)


def _now(story: Story, choice: Choice | None) -> Iterator[Content]:
    state = story.state
    yield from tale_lines(state.tale) or [Content.styled("The file has no story here.", "$muted")]
    if choice:
        yield from heading(choice.label)
        yield from tale_lines([choice.about])
        yield from passage_lines(story.plan, choice, Content.styled("Leads", "$muted"))
    if state.phase is StoryPhase.AWARD:
        yield from heading("To hand out")
        yield from (Content.assemble((item.name, "$magic"), " ", item.about) for item in state.awards[0])
    if state.news:
        yield from (*heading("News"), *news_lines(state.news))
    if state.phase in (StoryPhase.READY, StoryPhase.BATTLE):
        yield from _for_the_gm(story.plan, story.encounter)


def _for_the_gm(plan: Plan, encounter: Encounter) -> Iterator[Content]:
    yield from heading("For you alone")
    yield from (line.stylize("italic") for line in tale_lines([encounter.notes]))
    for result in Result:
        if result is not Result.DRAW or encounter.draw:
            label = Content.styled(result.capitalize(), RESULT_STYLES[result])
            yield from passage_lines(plan, encounter.passage(result), label)


def _fought(story: Story, battle: Fought) -> Iterator[Content]:
    yield Content.assemble("A ", (battle.result, RESULT_STYLES[battle.result]), f", in turn {battle.turns}.")
    path = story.battle_path(battle)
    yield Content.styled(f"Its save is {printable(str(path))}" if path else "Its save is gone.", "$muted")
