"""What the players are told between battles, on their pages or in a post. It holds nothing of what is to come."""

from tactics.campaign.records import Record
from tactics.campaign.story.state import StoryPhase, StorySave
from tactics.files.exports.document import Block, Entries, Entry, Heading, Paragraph, Table


class MemberNews(Record):
    name: str
    level: int
    health: int
    max_health: int
    state: tuple[str, ...]
    items: tuple[str, ...]


class Bulletin(Record):
    title: str
    waiting: str
    party: tuple[MemberNews, ...] = ()
    purse: str = ""
    earlier: tuple[str, ...] = ()
    """The story before `tale`."""
    tale: tuple[str, ...] = ()
    news: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()

    def blocks(self) -> list[Block]:
        blocks: list[Block] = [Heading(self.title, 1)]
        blocks += [Paragraph(part) for text in self.tale for part in text.split("\n\n") if part.strip()]
        rows = [
            (each.name, str(each.level), f"{each.health}/{each.max_health}", ", ".join((*each.state, *each.items)))
            for each in self.party
        ]
        blocks += [
            *_listed("News", self.news),
            Heading("The party"),
            Table([("name", "level", "health", "notes"), *rows]),
        ]
        blocks += [Paragraph(self.purse)] * bool(self.purse)
        return [*blocks, *_listed("The choice", self.choices), Paragraph(self.waiting)]


def bulletin_of(saved: StorySave) -> Bulletin:
    """An absent member is left out, as the players may not have met her."""
    state, rules = saved.state, saved.plan.party_rules
    cards = (rules.card(member) for member in state.members if not member.absent)
    party = [
        MemberNews(
            name=card.name,
            level=card.level,
            health=card.health,
            max_health=card.max_health,
            state=card.state,
            items=tuple(each.name for each in card.rewards),
        )
        for card in cards
    ]
    options = [(each.name, each.about) for each in state.awards[0]] if state.phase is StoryPhase.AWARD else []
    options += [(each.label, each.about) for each in state.choices if state.phase is StoryPhase.CHOICE]
    return Bulletin(
        title=saved.plan.title,
        waiting=_waiting(saved),
        party=tuple(party),
        purse=f"The purse holds {rules.money(state.purse)}." if state.purse else "",
        earlier=tuple(each for each in state.told if each not in state.tale),
        tale=state.tale,
        news=state.news,
        choices=tuple(" – ".join(filter(None, each)) for each in options),
    )


def bulletin_for(saved: StorySave, sides: set[str]) -> Bulletin:
    """One who may be playing against the party is told nothing of it."""
    if sides <= {each.side for each in saved.plan.encounters}:
        return bulletin_of(saved)
    return Bulletin(title=saved.plan.title, waiting="Between battles")


def _waiting(saved: StorySave) -> str:
    state = saved.state
    title = saved.plan.place(name).title if (name := state.at or state.ending) else None
    return {
        StoryPhase.AWARD: "Who takes what? Tell the GM.",
        StoryPhase.CHOICE: "Which way? Tell the GM.",
        StoryPhase.READY: f"Next: {title}",
        StoryPhase.BATTLE: f"{title}: waiting for the GM",
        StoryPhase.OVER: f"The end: {title}" if title else "The end",
    }[state.phase]


def _listed(heading: str, lines: tuple[str, ...]) -> list[Block]:
    return [Heading(heading), Entries([Entry(line, []) for line in lines])] if lines else []
