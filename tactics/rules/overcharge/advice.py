"""The commands that the AI should weigh, and what they are worth beyond their forecasts."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import sub

from tactics.authoring import Action, Command, Game, Idea, Options, Point, afflictions, direction, walled_off
from tactics.rules.overcharge import (
    attacks,
    holding,
    movement,
    reading,
    recovery,
    secrets,
    sorcery,
    stealth,
    strikes,
    turns,
    worth,
)
from tactics.rules.overcharge.bonuses import insight_of
from tactics.rules.overcharge.challenges import contest_chance, opponents
from tactics.rules.overcharge.checks import check_of
from tactics.rules.overcharge.clash import CLASH
from tactics.rules.overcharge.house import House
from tactics.rules.overcharge.offers import best_push
from tactics.rules.overcharge.pools import chance_pushed
from tactics.rules.overcharge.resources import SIGNATURE, sheet_of
from tactics.rules.overcharge.sheet import Attribute, Effect, Signature
from tactics.rules.overcharge.statuses import BOUND, DAZZLED, stealth_of
from tactics.rules.overcharge.wording import ACTION_KINDS

_MOST_TARGETS = 3
_FREE = (secrets.SCAN, Effect.ARCANE_ANALYSIS)


@dataclass(slots=True)
class AdviceRequest:
    game: Game
    unit: int
    action: Action
    foes: Sequence[int]
    friends: Sequence[int]

    def idea(
        self,
        gain: float,
        why: str,
        *targets: int,
        dice: int = 0,
        more: Options = (),
        at: Point | None = None,
    ) -> Idea:
        options = (("overcharge", dice), *more) if dice else more
        free = self.action.id in _FREE
        return Idea(Command(self.unit, self.action.id, targets, at, options), gain, 0 if free else 1, why)

    def support(self, tn: int, stake: float) -> tuple[float, int]:
        """A Support roll's worth, and the dice to push it with."""
        check = check_of(self.game, self.unit, "", Attribute.SUPPORT)
        gain, dice = best_push(self.game, self.unit, check.pool, check.need(tn), stake)
        # Even with nothing better to do, a long shot may bring involuntary Overcharge.
        return gain - worth.charge(self.game, self.unit, 1) / 2, dice


def ideas(game: Game, unit: int, action: Action, foes: Sequence[int], friends: Sequence[int]) -> Iterable[Idea]:
    if action.kind not in ACTION_KINDS:
        return ()
    return _ADVISERS.get(action.id, _attack)(AdviceRequest(game, unit, action, foes, friends))


def assets(game: Game, unit: int) -> Iterator[tuple[str, float]]:
    yield "actions owed", turns.round_of(game, unit).owed
    yield "clash spent", game.uses.count(unit, CLASH)
    yield "chance to rise", _chance_to_rise(game, unit)


def status_worth(game: Game, unit: int, status: str, rounds: int | None, amount: int) -> float:
    if status in (BOUND, DAZZLED):
        share = 1.5 if status == BOUND and _is_stranded(game, unit, game.units.foes(unit)) else 0.5
        return share * worth.normal(game, unit) * sheet_of(game, unit).normals
    return worth.CONDITION / 2


def _is_stranded(game: Game, unit: int, foes: Sequence[int]) -> bool:
    """If bound, it could attack none of them."""
    return sheet_of(game, unit).range == 1 and not any(movement.in_range(game, unit, foe) for foe in foes)


def _chance_to_rise(game: Game, unit: int) -> float:
    if not sheet_of(game, unit).revives:
        return 0.0
    # She has more than one try, and Luck and friends to help.
    return 1 - (1 - recovery.rise_check(game, unit, unit).chance(recovery.RISE_TN)) ** 3


def _strike(asked: AdviceRequest, targets: Sequence[int], gain: float = 0.0, why: str = "") -> Idea:
    """An attack, with the number of Overcharge dice that pays best against its first target."""
    game, unit = asked.game, asked.unit
    style = strikes.style_of(game, unit, asked.action.id, len(targets))
    strike = strikes.strike_at(game, unit, targets[0], style)
    pool, needed, prices = strike.pool, strike.need, worth.charges(game, unit)
    stakes = worth.harms(game, unit, strike.target, strike.damage_with(0))
    landed = [chance_pushed(pool, needed, taken) * stakes[taken] * len(targets) for taken in range(len(prices))]
    profits = list(map(sub, landed, prices))[style.cost :]
    taken = style.cost + profits.index(max(profits))
    signature = asked.action.kind == SIGNATURE
    gain -= prices[taken] + 2 * worth.ONE_USE * signature
    return asked.idea(gain, why, *targets, dice=taken - style.cost)


def _attack(asked: AdviceRequest) -> Iterator[Idea]:
    disrupts = asked.action.id == Signature.DISRUPTING_ASSAULT
    for foe in asked.foes:
        yield _strike(asked, (foe,), worth.CONDITION / 2 * disrupts, "disrupts it" if disrupts else "")


def _volley(asked: AdviceRequest) -> Iterator[Idea]:
    near = [foe for foe in asked.foes if movement.in_range(asked.game, asked.unit, foe)]
    if asked.action.id == Signature.GRAND_BARRAGE:
        yield from _attack(asked)
        if len(near) > 1:
            yield _strike(asked, near)
    else:
        for count in range(2, min(len(near), _MOST_TARGETS) + 1):
            yield _strike(asked, near[:count], -0.08)


def _team(asked: AdviceRequest) -> Iterator[Idea]:
    partners = holding.partners(asked.game, asked.unit)
    for foe in asked.foes:
        if any(movement.in_range(asked.game, partner, foe) for partner in partners):
            yield _strike(asked, (foe,), 0.2, "and her partner attacks too")


def _hold(asked: AdviceRequest) -> Iterator[Idea]:
    game, unit = asked.game, asked.unit
    if sheet_of(game, unit).normals > 1:
        return
    if holding.waits_for_partner(game, unit):
        aimed = (strikes.strike_at(game, unit, foe, strikes.STYLES[strikes.TEAM]) for foe in asked.foes)
        stakes = (attacks.stake(game, each, 2) for each in aimed if movement.in_range(game, unit, each.target))
        # Her own blow, and what the partner's gains besides.
        yield asked.idea(1.5 * max(stakes, default=0), "sets up a Team Attack")
    elif not any(movement.within_a_move(game, unit, foe) for foe in asked.foes):
        reach = movement.reach(game, unit)
        coming = (foe for foe in asked.foes if game.timeline.remaining(foe))
        if any(
            game.grid.in_range(game.at(unit), game.at(foe), reach + game.book.presentation.pace(game, foe)[1])
            for foe in coming
        ):
            yield asked.idea(0.6 * worth.normal(game, unit), "lets them come to her")


def _read(asked: AdviceRequest) -> Iterator[Idea]:
    known = insight_of(asked.game, asked.unit).offense
    unread = [foe for foe in asked.foes if foe not in known]
    if unread and asked.action.id == Effect.ARCANE_ANALYSIS:
        gain, dice = asked.support(reading.TN, reading.BONUS_WORTH * len(unread) / 2)
        yield asked.idea(gain + reading.BONUS_WORTH, "reads every enemy", dice=dice)
    elif unread:
        gain, dice = asked.support(reading.TN, reading.BONUS_WORTH)
        yield asked.idea(gain, "gains an edge on it", unread[0], dice=dice)


def _revive(asked: AdviceRequest) -> Iterator[Idea]:
    yield asked.idea(worth.RISING, "gets her up")


def _protect(asked: AdviceRequest) -> Iterator[Idea]:
    game, unit = asked.game, asked.unit
    for other in game.units.on_board():
        if game.combat.is_down(other) and game.side(other) == game.side(unit) and sheet_of(game, other).revives:
            rises = recovery.rise_check(game, unit, other).chance(recovery.RISE_TN)
            yield asked.idea((rises + 0.2) * worth.RISING, "gets her up", other)


def _resist(asked: AdviceRequest) -> Iterator[Idea]:
    game, unit = asked.game, asked.unit
    frees = recovery.resist_check(game, unit).chance(game.house(House).resist_tn)
    for status in (BOUND, DAZZLED, *afflictions(game, unit)):
        if game.conditions.has(unit, status):
            yield asked.idea(frees * 1.5 * worth.CONDITION, "throws it off", more=(("condition", status),))


def _sneak(asked: AdviceRequest) -> Iterator[Idea]:
    if asked.foes and any(movement.within_a_move(asked.game, foe, asked.unit) for foe in asked.foes):
        checks = opponents(asked.game, asked.unit, asked.foes[0], "", Attribute.FINESSE)
        yield asked.idea(0.15 * contest_chance(*checks), "earns an Ambush")


def _look(asked: AdviceRequest) -> Iterator[Idea]:
    if not asked.foes or any(stealth_of(asked.game, foe) for foe in asked.foes):
        yield asked.idea(0.05, "spots what lurks")


def _hex(asked: AdviceRequest) -> Iterator[Idea]:
    game = asked.game
    for foe in asked.foes[:2]:
        sheet = sheet_of(game, foe)
        status = BOUND if _is_stranded(game, foe, asked.friends) else DAZZLED
        if game.conditions.can_lock(foe, status):
            stake = worth.normal(game, foe) * sheet.normals * (1.5 if status == BOUND else 0.7)
            gain, dice = asked.support(sorcery.tn_for(game.house(House).hex_raises), stake)
            yield asked.idea(gain, f"leaves it {status}", foe, dice=dice, more=(("condition", status),))


def _push(asked: AdviceRequest) -> Iterator[Idea]:
    game, here = asked.game, asked.game.at(asked.unit)
    for foe in asked.foes[:2]:
        there = game.at(foe)
        dx, dy = direction(here, there)
        behind = Point(there.x + dx, there.y + dy, there.z)
        if game.grid.contains(behind.cell) and (game.grid.is_solid(behind) or walled_off(game.grid, there, behind)):
            house = game.house(House)
            stake = worth.resolve(game, house.push_cells * house.collision_damage + 1)
            gain, dice = asked.support(sorcery.tn_for(house.push_raises), stake)
            yield asked.idea(gain, "drives it into a wall", foe, dice=dice)


def _wall(asked: AdviceRequest) -> Iterator[Idea]:
    """A badly hurt unit shuts out the nearest enemy that shoots at her."""
    game, health, here = asked.game, asked.game.health(asked.unit), asked.game.at(asked.unit)
    if health.now * 3 > health.most:
        return
    shooters = (foe for foe in asked.foes if not game.grid.in_range(here, game.at(foe), 2))
    in_range = (foe for foe in shooters if movement.in_range(game, foe, asked.unit))
    if foe := next(in_range, 0):
        dx, dy = direction(here, game.at(foe))
        gain, dice = asked.support(sorcery.tn_for(game.house(House).wall_raises), 0.6 * worth.normal(game, foe))
        yield asked.idea(gain, "shuts out its fire", dice=dice, at=Point(here.x + dx, here.y + dy))


_ADVISERS: dict[str, Callable[[AdviceRequest], Iterator[Idea]]] = {
    strikes.MULTI: _volley,
    Signature.GRAND_BARRAGE: _volley,
    strikes.TEAM: _team,
    holding.HOLD: _hold,
    secrets.SCAN: lambda asked: iter([asked.idea(0.1, "learns their Resolve")]),
    reading.READ: _read,
    Effect.ARCANE_ANALYSIS: _read,
    recovery.REVIVE: _revive,
    Signature.WILL_OF_THE_PROTECTOR: _protect,
    recovery.RESIST: _resist,
    stealth.SNEAK: _sneak,
    stealth.LOOK: _look,
    sorcery.HEX: _hex,
    sorcery.PUSH: _push,
    sorcery.WALL: _wall,
}
