"""The auto player's choices between a written campaign's battles."""

from collections import Counter
from functools import partial

from tactics.campaign.choosers import Chooser, Move, purchases
from tactics.campaign.story.plan import Choice, Ending
from tactics.campaign.story.state import StoryPhase
from tactics.campaign.story.story import Story
from tactics.skirmish.chance import chance_for

_MONEY_PER_WORTH = 70
_GIVING_UP = -100


def choose(story: Story, chooser: Chooser, tries: Counter[str]) -> None:
    """Give an item, or take a branch. Branches that are as good are taken by chance, so that seeds cover them all."""
    state = story.state
    if state.phase is StoryPhase.AWARD:
        offers = story.offers()
        moves = [
            Move(taker.worth, partial(story.take, each.reward.name, taker.name))
            for each in offers
            for taker in each.takers
        ]
    else:
        moves = [Move(_worth(story, each, tries), partial(story.choose, each.label)) for each in state.choices]
    is_random = chooser is Chooser.RANDOM or (chooser is Chooser.RANDOM_REWARDS and state.phase is StoryPhase.AWARD)
    best = max((move.worth for move in moves), default=0)
    among = [move.make for move in moves if is_random or move.worth == best] or [story.skip]
    chance_for(story.saved.seed, f"story {len(state.battles)} {len(state.awards)} {state.news}").choice(among)()


def shop(story: Story) -> bool:
    """Make the best purchase. False if none is worth making."""
    moves = list(purchases(story.wares(), story.buy, lambda cost: cost / _MONEY_PER_WORTH))
    if moves:
        max(moves, key=lambda move: move.worth).make()
    return bool(moves)


def _worth(story: Story, choice: Choice, tries: Counter[str]) -> float:
    """It would rather go somewhere new than round a loop, and rather do either than lose."""
    places = map(story.plan.place, choice.destinations)
    return max((0 if each.won else _GIVING_UP) if isinstance(each, Ending) else -tries[each.name] for each in places)
