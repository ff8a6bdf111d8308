"""How a battle went, from its record alone: strength, knockouts, swings and luck."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from typing import Any, NamedTuple, Self

from tactics.engine.board.cells import Point
from tactics.engine.game import Game
from tactics.engine.history.events import Event, EventKind, Expected
from tactics.engine.history.steps import Step
from tactics.engine.state.components import Down, Health, Identity

ONLOOKER = ""
"""A viewer who knows only what every side knows."""

_SWINGS = 3
# A unit hits as hard with one point of health as with all, so part of its worth is in standing at all.
_FOR_STANDING = 0.25
_COUNTED = frozenset({Health, Down, Point, Identity})


class Secrets(NamedTuple):
    """What a viewer does not know at some position. The default is the GM's view."""

    viewer: str | None = None
    hidden: frozenset[int] = frozenset()
    veiled: frozenset[int] = frozenset()
    """Units with stats that the viewer must guess. The true odds of their fights would give those away."""
    unmeasured: frozenset[int] = frozenset()
    """Units whose health the viewer does not know."""

    @classmethod
    def of(cls, game: Game, viewer: str | None) -> Self:
        truth = {change[:2]: change.new for change in game.world.contents()}
        hidden = frozenset(game.visibility.unknown_to(viewer))
        with game.known_by(viewer):
            guesses = (each for each in game.world.contents() if truth.get(each[:2]) != each.new)
            veiled = frozenset(each.entity for each in guesses if each.entity and each.kind is not Health)
            unmeasured = frozenset(unit for unit, health in game.world.each(Health).items() if not health.known)
        return cls(viewer, hidden, veiled, unmeasured)

    def odds(self, attack: Event) -> Expected | None:
        return None if attack.unit in self.veiled or attack.target in self.veiled else attack.expected


class Moment(NamedTuple):
    position: int
    """How many steps have been played once it has happened."""
    turn: int
    side: str
    """Who lost the unit, or gained by the swing."""
    text: str
    size: float = 0.0
    """For a swing: the ground gained, as a share of a side's full strength."""


class Luck(NamedTuple):
    attacks: int = 0
    rolled: int = 0
    expected: float = 0.0
    altered: int = 0
    """Attacks left out, as something other than dice took them outside their odds."""

    def after(self, odds: Expected, damage: int) -> Self:
        if not odds.least <= damage <= odds.most:
            return self._replace(altered=self.altered + 1)
        return self._replace(attacks=self.attacks + 1, rolled=self.rolled + damage, expected=self.expected + odds.mean)

    @property
    def excess(self) -> float:
        """How far the damage rolled was above what was expected, as a share of that."""
        return self.rolled / self.expected - 1 if self.expected > 0 else 0.0


class Review(NamedTuple):
    strength: dict[str, list[float]]
    """For each side, after each step: its standing units, each weighed by its share of health. 1 is its peak."""
    knockouts: list[Moment]
    swings: list[Moment]
    """The largest first."""
    luck: dict[str, Luck]


def review(steps: Sequence[Step], secrets: Secrets) -> Review:
    strength, knockouts, homes = _follow(steps, secrets)
    luck = dict.fromkeys(strength, Luck())
    for step in steps:
        for attack, damage in blows(step, secrets.viewer):
            if (odds := secrets.odds(attack)) and damage and (side := homes.get(attack.unit)) in luck and side:
                luck[side] = luck[side].after(odds, by_dice(damage))
    return Review(strength, knockouts, _swings(steps, strength, secrets.viewer), luck)


def blows(step: Step, viewer: str | None) -> Iterator[tuple[Event, Event | None]]:
    """Each attack of a step that the viewer saw, with the damage that came of it."""
    events, claimed = step.events, set()
    for place, attack in enumerate(events):
        if attack.kind is EventKind.ATTACK and attack.shown_to(viewer):
            later = (each for each in range(place + 1, len(events)) if each not in claimed)
            found = next((each for each in later if _hurts(events[each], attack.target)), None)
            claimed.add(found)
            yield attack, events[found] if found is not None and events[found].shown_to(viewer) else None


def by_dice(damage: Event) -> int:
    """What the dice gave, before any choice that changed it."""
    return damage.amount if damage.rolled is None else damage.rolled


def odds_in_words(odds: Expected) -> str:
    span = f" ({odds.least}–{odds.most})" if odds.least != odds.most else ""
    hit = f"{min(max(odds.hit, 0.01), 0.99) if odds.hit > 0 else 0:.0%} to hit, " if odds.hit < 1 else ""
    return f"{hit}{odds.mean:.1f} expected{span}"


def _hurts(event: Event, target: int) -> bool:
    return event.kind is EventKind.DAMAGE and event.target == target


def _follow(steps: Sequence[Step], secrets: Secrets) -> tuple[dict[str, list[float]], list[Moment], dict[int, str]]:
    parts: dict[int, dict[type, Any]] = {}
    worth: dict[str, dict[int, float]] = {}
    totals: dict[str, list[float]] = {}
    knockouts = []
    for position, step in enumerate(steps, 1):
        changes = [each for each in step.changes if each.kind in _COUNTED and each.entity not in secrets.hidden]
        for unit, kind, _, new in changes:
            parts.setdefault(unit, {})[kind] = new
        for unit, _, old, new in changes:
            identity = parts[unit][Identity]
            worth.setdefault(identity.home, {})[unit] = _worth(parts[unit], unit not in secrets.unmeasured)
            if isinstance(new, Down) and old is None and position > 1:
                knockouts.append(Moment(position, step.turn, identity.home, f"{identity.name}: {new.state}"))
        for side, units in worth.items():
            if side not in totals:
                totals[side] = [0.0] * (position - 1)
            totals[side].append(sum(units.values()))
    peaks = {side: max(series) or 1.0 for side, series in totals.items()}
    strength = {side: [total / peaks[side] for total in series] for side, series in totals.items()}
    return strength, knockouts, {unit: own[Identity].home for unit, own in parts.items()}


def _worth(parts: dict[type, Any], measured: bool) -> float:
    if parts.get(Down) is not None or parts.get(Point) is None:
        return 0.0
    health: Health = parts[Health]
    return _FOR_STANDING + (1 - _FOR_STANDING) * health.now / health.most if measured else 1.0


def _swings(steps: Sequence[Step], strength: dict[str, list[float]], viewer: str | None) -> list[Moment]:
    sides, swings = list(strength), []
    positions = list(zip(*strength.values(), strict=True))
    for index in range(1, len(positions)):
        if positions[index] != positions[index - 1]:
            gains = [now - before for now, before in zip(positions[index], positions[index - 1], strict=True)]
            swings.append((max(gains) - min(gains), index, sides[gains.index(max(gains))]))
    largest = nlargest(_SWINGS, (swing for swing in swings if swing[0]), key=lambda swing: swing[0])
    return [
        Moment(index + 1, steps[index].turn, side, _headline(steps[index], viewer), size)
        for size, index, side in largest
    ]


def _headline(step: Step, viewer: str | None) -> str:
    """The line or two that best say what a step did."""
    seen = [event for event in step.events if event.text and event.shown_to(viewer)]
    harms = (event for event in seen if event.kind is EventKind.DAMAGE and event.amount)
    harm = max(harms, key=lambda event: event.amount, default=None)
    before = reversed(seen[: seen.index(harm)]) if harm else ()
    cause = next(
        (each for each in before if harm and each.kind is EventKind.ATTACK and each.target == harm.target), harm
    )
    result = next((event for event in seen if event.kind is EventKind.DOWN), harm)
    telling = [each for each in seen if each.kind in (EventKind.HEAL, EventKind.REVEAL)] or seen
    lines = [event.text for event in (cause, result) if event] or [event.text for event in telling[:1]]
    return " ".join(" ".join(dict.fromkeys(lines)).split()) or "Something unseen."
