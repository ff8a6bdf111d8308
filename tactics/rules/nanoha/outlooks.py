"""What an attack may do to a body, from its contests and what it carries."""

from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import NamedTuple

from tactics.engine.commands.actions import Forecast
from tactics.engine.dice.odds import Odds, odds
from tactics.rules.nanoha.injuries import Body, chance_to_fall
from tactics.rules.nanoha.layers import Clash, Passage, Payload, passage, through_jacket
from tactics.rules.nanoha.state import Harm

_UNHARMED, _NEVER = Harm(), Fraction(0)


class Outlook(NamedTuple):
    forecast: Forecast
    mean: float
    hit: float
    down: float
    breaks: float
    """Its chance to shatter the blocking Device, or to breach the Shield."""


class Blow:
    """The part of an outlook that is the same for every body. It hashes by identity, which makes it a quick key."""

    def __init__(self, clash: Clash, payload: Payload) -> None:
        passages, hit, breaks = _passages(clash)
        self._harms = passages.map(lambda way: _UNHARMED if way.stopped_by else through_jacket(payload, way.extra).harm)
        damage = self._harms.map(lambda harm: harm.boxes)
        self._most = max(damage.weights)
        self._if_none_falls = Outlook(Forecast(damage, _NEVER, hit), float(damage.mean), float(hit), 0.0, breaks)

    def on(self, body: Body) -> Outlook:
        return self._if_none_falls if self._most < body.unchecked else self._with_falls(body)

    @lru_cache(maxsize=8192)  # noqa: B019 (a Blow is itself cached, and small)
    def _with_falls(self, body: Body) -> Outlook:
        harms, ((damage, _, lands, *_), mean, hit, _, breaks) = self._harms, self._if_none_falls
        falls = [
            (ways, chance_to_fall(body, harm)) for harm, ways in harms.weights.items() if harm.boxes >= body.unchecked
        ]
        common = lcm(*[chance.denominator for _, chance in falls])
        down = sum([ways * chance.numerator * (common // chance.denominator) for ways, chance in falls])
        out_of = common * harms.total
        return Outlook(Forecast(damage, Fraction(down, out_of), lands), mean, hit, down / out_of, breaks)


blow_of = lru_cache(maxsize=8192)(Blow)


@lru_cache(maxsize=2048)
def _passages(clash: Clash) -> tuple[Odds[Passage], Fraction, float]:
    """How the attack may fare, its chance to reach the Jacket, and its chance to break what meets it."""
    passages = odds(passage, clash)
    return passages, passages.chance(lambda way: not way.stopped_by), float(passages.chance(lambda way: way.broke))
