"""What is told of a campaign before it is begun."""

from collections.abc import Iterator

from rich.cells import cell_len
from textual.content import Content

from tactics.campaign.members import present
from tactics.campaign.party import Card
from tactics.campaign.run import content as runs
from tactics.campaign.run.history import History
from tactics.campaign.story.plan import Plan
from tactics.engine.text.wording import counted
from tactics.ui.campaign.telling import tale_lines
from tactics.ui.widgets.pages import heading
from tactics.ui.widgets.panel import clickable


def first_cards(what: runs.Content | Plan, squad: int) -> list[Card]:
    if isinstance(what, Plan):
        return [what.party_rules.card(member) for member in present(what.party)]
    return [what.party_rules.card(what.recruit(name).as_member()) for name in what.squads[squad].members]


def plan_lines(plan: Plan) -> Iterator[Content]:
    size = f"{counted(len(plan.encounters), 'encounter')}, {counted(len(plan.endings), 'ending')}"
    yield Content.assemble((plan.title, "bold $accent"), (f" · {plan.party_rules.book.title} · {size}", "$muted"))
    yield from tale_lines([plan.about])
    yield from heading("Party")
    yield from _members(first_cards(plan, 0))


def run_lines(history: History, squad: int, tier: int, *, premise: bool) -> Iterator[Content]:
    """In a short terminal the `premise` would push the tiers out of sight."""
    content = history.content
    yield Content.assemble(
        (content.title, "bold $accent"), (f" · a run in {counted(len(content.acts), 'act')}", "$muted")
    )
    found = sum(each.name in history.combinations for each in content.combinations)
    tally = f"{counted(len(history.runs), 'run')}, {history.wins} won"
    yield Content.styled(f"{tally} · {found} of {len(content.combinations)} combinations found", "$muted")
    yield from [Content(), *tale_lines(content.opening[:1])] * premise
    yield from heading("Squad")
    for place, each in enumerate(content.squads):
        yield _entry(each.name, history.squad_lock(each), place == squad, f"pick('Squad', {place})")
        if place == squad:
            yield from tale_lines([each.about])
            yield from _members(first_cards(content, squad))
            yield from [Content()] * (place + 1 < len(content.squads))
    yield from heading("Tier")
    for place, level in enumerate(content.tiers):
        about = Content.styled(f" {level.about}" * (place == tier), "$muted")
        yield _entry(level.name, history.tier_lock(place), place == tier, f"pick('Tier', {place})") + about


def _entry(name: str, lock: str, is_picked: bool, action: str) -> Content:
    label = Content.styled(f"{'▸' if is_picked else '·'} {name}", "bold $accent" if is_picked else "$foreground")
    return clickable(
        label + Content.styled(f" (locked: {lock})" * bool(lock), "$warning" * is_picked or "$muted"), action
    )


def _members(cards: list[Card]) -> Iterator[Content]:
    width = max((cell_len(card.name) for card in cards), default=0)
    for place, card in enumerate(cards):
        name = Content.styled(card.name, "bold $side-0").truncate(width, pad=True)
        told = " · ".join(filter(None, [f"{card.max_health} health", ", ".join(card.tags)]))
        line = Content.assemble("  ", name, " ", (told, "$muted"))
        yield clickable(line, f"sheet({place})")
