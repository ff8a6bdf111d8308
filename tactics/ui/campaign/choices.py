"""Things to choose between, as plain values that a `Hand` shows."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from textual.content import Content

from tactics.campaign.offers import Offer, Taker
from tactics.campaign.wording import in_brief, said_once
from tactics.ui.campaign.telling import change_line, changes_line


class Way(NamedTuple):
    """One way to take a choice, such as giving it to one member."""

    label: str
    """Empty if the choice has no other."""
    deed: str
    """What Enter would do: "give the lamp to Ada"."""
    do: Callable[[], object]
    details: Sequence[Content] = ()
    note: str = ""
    """A word beside its label."""
    refusal: str = ""


class Choice(NamedTuple):
    title: str
    lines: Sequence[Content]
    ways: Sequence[Way]
    badge: str = ""


class Counsel(NamedTuple):
    """What a reward's tags mean, in names that a player knows."""

    suited: Sequence[str] = ()
    """The members who would get the most out of it."""
    partners: Sequence[str] = ()
    """The rewards that it combines with."""


_NO_COUNSEL = Counsel()
_PARTNERS = 2


def reward_choice(offer: Offer, take: Callable[[str, str], object], counsel: Counsel = _NO_COUNSEL) -> Choice:
    """`take` is given the names of the reward and its taker."""
    reward, takers = offer.reward, offer.takers
    briefs = [in_brief(taker.changes) for taker in takers]
    shared = [each for each in briefs[0] if all(each in other for other in briefs)] if takers else []
    effects = [change_line(each, about=reward.name) for each in shared]
    if takers and takers[0].changes and not shared:
        effects = [Content.styled(f"For {takers[0].name}:", "$muted"), *map(change_line, said_once(takers[0].changes))]

    completed = dict.fromkeys(each.name for taker in takers for each in taker.completes)
    partners = " or ".join(counsel.partners[:_PARTNERS])
    lines = [
        *(Content.styled(f"★ Completes {name}.", "bold $magic") for name in completed),
        *[Content(reward.about), Content()] * bool(reward.about),
        *effects,
        *[Content(), Content.styled(f"Combines with {partners}.", "$muted")] * bool(partners and not completed),
    ]
    ways = [
        Way(
            taker.name,
            f"give {reward.name} to {taker.name}",
            partial(take, reward.name, taker.name),
            list(_taker_lines(taker, is_told=bool(shared) and shared == brief)),
            "★" if taker.completes else "good fit" * (taker.name in counsel.suited),
        )
        for taker, brief in zip(takers, briefs, strict=True)
    ]
    ways += (Way(name, "", lambda: None, refusal=why) for name, why in offer.refusals.items())
    return Choice(reward.name, lines, ways, "rare" * reward.rare)


def _taker_lines(taker: Taker, *, is_told: bool) -> Iterator[Content]:
    """If her changes are told already, as the reward's own effects, they are not repeated."""
    if not is_told:
        yield changes_line(taker.name, taker.changes)
    for each in taker.completes:
        yield Content.assemble((f"★ {each.name}:", "bold $magic"), f" {each.about}")
