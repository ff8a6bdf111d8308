"""What the players are told between battles, on their pages or in a post. It holds nothing of what is to come."""

from collections.abc import Iterable

from tactics.campaign.offers import offer_of
from tactics.campaign.party import Card
from tactics.campaign.records import Record
from tactics.campaign.story.state import StoryPhase, StorySave
from tactics.engine.text.wording import counted, listed
from tactics.files.exports.document import Block, Entries, Entry, Heading, Paragraph, Table


class Described(Record):
    """An item, or a way on."""

    name: str
    about: str = ""
    takers: str = ""
    """Who can have it, in words."""


class MemberNews(Record):
    name: str
    level: int
    health: int
    max_health: int
    state: tuple[str, ...]
    items: tuple[Described, ...]

    def row(self) -> tuple[str, ...]:
        notes = *self.state, *(item.name for item in self.items)
        return self.name, str(self.level), f"{self.health}/{self.max_health}", ", ".join(notes)


class Bulletin(Record):
    title: str
    waiting: str
    party: tuple[MemberNews, ...] = ()
    purse: str = ""
    last_battle: str = ""
    earlier: tuple[str, ...] = ()
    """The paragraphs of the story before `tale`."""
    tale: tuple[str, ...] = ()
    news: tuple[str, ...] = ()
    choices: tuple[Described, ...] = ()

    def blocks(self) -> list[Block]:
        choices = [" – ".join(filter(None, (each.name, each.about, each.takers))) for each in self.choices]
        return [
            Heading(self.title, 1),
            *map(Paragraph, filter(None, (self.last_battle, *self.tale))),
            *_section("News", self.news),
            Heading("The party"),
            Table([("name", "level", "health", "notes"), *(each.row() for each in self.party)]),
            *map(Paragraph, filter(None, [self.purse])),
            *_section("The choice", choices),
            Paragraph(self.waiting),
        ]


def bulletin_of(saved: StorySave) -> Bulletin:
    """An absent member is left out, as the players may not have met her."""
    state, rules = saved.state, saved.plan.party_rules
    last = state.battles[-1] if state.battles else None
    return Bulletin(
        title=saved.plan.title,
        waiting=_waiting(saved),
        party=tuple(_news_of(rules.card(member)) for member in state.members if not member.absent),
        purse=f"The purse holds {rules.money(state.purse)}." if state.purse else "",
        last_battle=f"Last battle: {last.title}, a {last.result} in {counted(last.turns, 'turn')}." if last else "",
        earlier=_paragraphs(each for each in state.told if each not in state.tale),
        tale=_paragraphs(state.tale),
        news=state.news,
        choices=_choices(saved),
    )


def bulletin_for(saved: StorySave, sides: set[str]) -> Bulletin:
    """One who may be playing against the party is told nothing of it."""
    if sides <= {each.side for each in saved.plan.encounters}:
        return bulletin_of(saved)
    return Bulletin(title=saved.plan.title, waiting="Between battles")


def _news_of(card: Card) -> MemberNews:
    items = tuple(Described(name=each.name, about=each.about) for each in card.rewards)
    return MemberNews(
        name=card.name, level=card.level, health=card.health, max_health=card.max_health, state=card.state, items=items
    )


def _choices(saved: StorySave) -> tuple[Described, ...]:
    state = saved.state
    if state.phase is StoryPhase.CHOICE:
        return tuple(Described(name=each.label, about=each.about) for each in state.choices)
    items = state.awards[0] if state.phase is StoryPhase.AWARD else ()
    offers = (offer_of(saved.plan.party_rules, state.members, item) for item in items)
    return tuple(
        Described(name=item.name, about=item.about, takers=f"For {listed([x.name for x in takers], 'or') or 'nobody'}.")
        for item, takers, _ in offers
    )


def _waiting(saved: StorySave) -> str:
    state = saved.state
    title = saved.plan.place(name).title if (name := state.at or state.ending) else None
    return {
        StoryPhase.AWARD: "Pick one, and who takes it. Tell the GM.",
        StoryPhase.CHOICE: "Which way? Tell the GM.",
        StoryPhase.READY: f"Next: {title}",
        StoryPhase.BATTLE: f"{title}: waiting for the GM",
        StoryPhase.OVER: f"The end: {title}" if title else "The end",
    }[state.phase]


def _paragraphs(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(part for text in texts for part in text.split("\n\n") if part.strip())


def _section(heading: str, lines: Iterable[str]) -> list[Block]:
    entries = [Entry(line, []) for line in lines]
    return [Heading(heading), Entries(entries)] if entries else []
