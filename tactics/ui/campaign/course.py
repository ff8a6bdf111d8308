"""What the screen needs of a campaign, whether it is a book's run or a written one."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from textual.content import Content

from tactics.campaign.offers import Offer
from tactics.campaign.party import Card, PartyRules
from tactics.campaign.records import Fought, Result
from tactics.campaign.run.run import Run
from tactics.campaign.story.story import Story
from tactics.engine.game import Game
from tactics.engine.text.wording import counted
from tactics.session.session import Session
from tactics.ui.campaign.choices import Counsel, reward_choice
from tactics.ui.campaign.party import member_rows
from tactics.ui.campaign.scene import Choosing, Scene, Stage
from tactics.ui.campaign.telling import news_lines, tale_lines
from tactics.ui.widgets.commands import Shortcut
from tactics.ui.widgets.pages import heading, labelled

_RESULTS = {Result.WIN: ("Victory", "$good"), Result.LOSS: ("Defeat", "$bad"), Result.DRAW: ("Draw", "$warning")}


class Course(ABC):
    WITHDRAW: str
    """The word for leaving a battle unwon."""

    def __init__(self, campaign: Run | Story, title: str, rules: PartyRules) -> None:
        self.campaign, self.title, self.rules = campaign, title, rules

    @property
    def purse(self) -> int:
        return self.campaign.state.purse

    @property
    def is_over(self) -> bool:
        return self.campaign.state.won is not None and not self.is_fighting

    @property
    def is_fighting(self) -> bool:
        return self.campaign.state.fight is not None

    def cards(self) -> list[Card]:
        """One who is absent may be yet to come, and is not given away."""
        members = self.campaign.state.members
        return [self.rules.card(member) for member in members if not member.absent]

    @property
    @abstractmethod
    def side(self) -> str:
        """The party's, in the battle that it is at."""

    @property
    @abstractmethod
    def can_shop(self) -> bool: ...

    @abstractmethod
    def standing(self) -> list[str]:
        """For the top line, beside the title."""

    @abstractmethod
    def terms(self) -> str:
        """What it was begun with."""

    @abstractmethod
    def scene(self, stage: Stage) -> Scene:
        """For whatever it waits for, unless it is over."""

    @abstractmethod
    def abandon(self) -> None: ...

    def telling(self, changes: Sequence[Content] = ()) -> list[Content]:
        """What the last change brought. `changes` are those to the party's sheets."""
        state = self.campaign.state
        return spaced(news_lines(state.news), changes, tale_lines(state.tale))

    def ending(self) -> list[Content]:
        won = self.campaign.state.won
        word, style = ("VICTORY", "$good") if won else ("THE END", "$bad")
        return spaced([Content.styled(f" {' '.join(word)} ", f"bold reverse {style}")], self.telling())

    def record(self) -> Iterator[Content]:
        """All that has happened."""
        cards = self.cards()
        yield Content.styled(self.terms(), "$muted")
        yield from heading("Party")
        yield from member_rows([card._replace(rewards=()) for card in cards])
        if path := list(self._path()):
            yield from (*heading("Path"), *path)
        if held := [(card.name, reward) for card in cards for reward in card.rewards]:
            yield from heading("Rewards")
            yield from (labelled(each.name, f"{name}. {each.about}", "$magic") for name, each in held)

    def _path(self) -> Iterable[Content]:
        return map(battle_line, self.campaign.state.battles)

    def enemies_ahead(self) -> list[Card]:
        """Those that the party may meet next, as far as it knows."""
        return []

    # In a battle

    def goal(self, game: Game) -> Content:
        """The optional goal and how it stands, if there is one."""
        return Content()

    def what_follows(self, is_won: bool) -> str:
        """For the battle's summary."""
        return "the story"

    @property
    def can_withdraw(self) -> bool:
        """At some moment of this battle, if not just now."""
        return True

    @abstractmethod
    def withdrawal_refusal(self, session: Session | None) -> str:
        """With no `session`, it is from a battle whose save is gone."""

    @abstractmethod
    def withdrawal_price(self) -> str: ...

    @abstractmethod
    def withdraw(self, session: Session | None) -> None: ...

    def _rewards(self, stage: Stage, offers: Sequence[Offer], instead: str) -> Scene:
        def take(reward: str, member: str) -> None:
            stage.change(partial(self.campaign.take, reward, member))

        ask = partial(
            stage.confirm, "Take no reward?", "These are not offered here again.", instead, self.campaign.skip
        )
        skip = Shortcut("x", instead, "Take no reward", ask)
        intro = Content.assemble(("Reward", "bold $magic"), "  Pick one, and who gets it.")
        return Choosing(
            [intro], [reward_choice(each, take, self._counsel(each)) for each in offers], [skip], wordy=True
        )

    def _counsel(self, offer: Offer) -> Counsel:
        suits = set(offer.reward.suits)
        return Counsel(suited=[each.name for each in offer.takers if suits & set(self.rules.tags(each.after))])


def battle_line(battle: Fought) -> Content:
    word, style = ("Retreat", "$warning") if battle.retreated else _RESULTS[battle.result]
    turns = f" · {counted(battle.turns, 'turn')}"
    return Content.assemble((word, f"bold {style}"), (" · ", "$muted"), battle.title, (turns, "$muted"))


def spaced(*blocks: Sequence[Content]) -> list[Content]:
    """With a blank line between those that are not empty."""
    return [line for block in blocks if block for line in (Content(), *block)][1:]
