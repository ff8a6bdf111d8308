"""What a campaign asks of a book about the time between battles. Each function is pure, and has a working default."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from tactics.engine.rulebook.defaults import none_listed
from tactics.engine.rulebook.sheets import H, S
from tactics.engine.text.names import Named

_TREATMENT_COST = 20
_LEVELS_TO_DOUBLE_HEALTH = 10


@dataclass(frozen=True)
class Veteran(Generic[S, H]):
    """A member of a party, or an enemy that is being levelled, between battles."""

    sheet: S
    house: H
    first_sheet: S
    """As she joined, for what her sheet forgets, such as how full her gear was."""
    health: int
    """What she would start a battle with."""
    max_health: int
    levels_gained: int = 0
    bought: tuple[str, ...] = ()
    """The name of each `Purchase` made for her, in order."""


class PurchaseKind(Named):
    TRAINING = "training"
    """In a run, one is had for nothing at a camp that is spent on training, and in no other way."""
    CARE = "care"
    """It undoes what battles did: treatment, repairs, recharging."""
    UPGRADE = "upgrade"
    """Anything else that can be bought between battles, such as a potion, or a Merit for her own points."""


class Purchase(NamedTuple):
    name: str
    """Unique among those that one member is offered."""
    about: str
    kind: PurchaseKind
    fields: Mapping[str, Any]
    """What is laid over her sheet. A purchase that would make an illegal sheet is not offered."""
    cost: int = 0
    """In the party's `Downtime.currency`."""
    own_cost: str = ""
    """What she pays herself, in words, such as "2 CP". The book offers only what she can pay for."""
    worth: float = 1.0
    """To the auto player. 1 is an ordinary reward, or all of one member's health."""


def mend_injury(veteran: Veteran[S, Any], amount: int) -> S:
    """For a book that keeps lost health in `injury`."""
    injury = min(veteran.sheet.injury, veteran.max_health - 1)
    return veteran.sheet.changed({"injury": max(0, injury - max(amount, 1 - max(veteran.health, 1)))})


def come_round(veteran: Veteran[S, Any]) -> S:
    """One who fell gets up, with 1 health."""
    return mend_injury(veteran, 0)


def injury_treatment(veteran: Veteran[Any, Any], cost: int = _TREATMENT_COST) -> Iterator[Purchase]:
    """Half of her full health, if she is hurt."""
    if veteran.sheet.injury:
        injury = mend_injury(veteran, -(-veteran.max_health // 2)).injury
        share = (veteran.sheet.injury - injury) / veteran.max_health
        yield Purchase(
            "Treatment", "Restores half of full health.", PurchaseKind.CARE, {"injury": injury}, cost, worth=share
        )


def _more_health(veteran: Veteran[S, Any]) -> S:
    """A tenth of her first `health`, where sheets have such a number."""
    first, now = (getattr(sheet, "health", None) for sheet in (veteran.first_sheet, veteran.sheet))
    if not (isinstance(first, int) and isinstance(now, int)):
        return veteran.sheet
    before, after = (first * (veteran.levels_gained + more) // _LEVELS_TO_DOUBLE_HEALTH for more in (0, 1))
    return veteran.sheet.changed({"health": now + after - before})


@dataclass(kw_only=True)
class Downtime(Generic[S, H]):
    """Who dies in a battle, and what the others carry out of it, is `GmTools.survivor`."""

    currency: str = "supplies"
    """What the party pays with, as it reads after a number."""

    level: Callable[[Veteran[S, H]], int] = lambda veteran: 1 + veteran.levels_gained
    level_up: Callable[[Veteran[S, H]], S] = _more_health
    """Her sheet one level on, with all that needs no choice. `levels_gained` does not count that level yet."""
    level_sections: tuple[str, ...] = ()
    """Those of her sheet that tell what a level brought, if the rest only follow from them. By default, all."""
    purchases: Callable[[Veteran[S, H]], Iterable[Purchase]] = injury_treatment
    """All that she could have now, whatever is in the party's purse."""

    mend: Callable[[Veteran[S, H], int], S] = mend_injury
    """Her sheet with so much health restored or, below 0, lost. She is left with at least 1."""
    breather: Callable[[Veteran[S, H]], S] = come_round
    """What passes by itself after every battle. The campaign then calls `mend`, by its own numbers."""
    rest: Callable[[Veteran[S, H]], S] = lambda veteran: veteran.sheet
    """What a night's rest restores. The campaign then calls `mend`, by its own numbers."""

    is_dead: Callable[[Veteran[S, H]], bool] = lambda veteran: False
    """Whether what she carried out of a battle is past saving. It is asked before the breather."""
    state: Callable[[Veteran[S, H]], Iterable[str]] = none_listed
    """A few words each on how she is, besides her level and health: "rank A+", "armor crippled"."""
    tags: Callable[[Veteran[S, H]], Iterable[str]] = none_listed
    """Words that her sheet earns, and that a reward can ask for, such as "caster". One who flies has "flyer" anyway."""
