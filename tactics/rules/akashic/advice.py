"""What the AI should weigh that a forecast does not show. Worth 1.0 is a whole enemy."""

from collections.abc import Iterator, Sequence

from tactics.authoring import Action, Command, Forecast, Game, Idea, Point
from tactics.rules.akashic import auras, forecasts, statuses, turns
from tactics.rules.akashic.abilities import AbilityStat
from tactics.rules.akashic.fighter import Attack, fighter
from tactics.rules.akashic.situation import situation, uses_left

_ACTION_WORTH = 0.16
_STUN_WORTH = _ACTION_WORTH
_KNOCKOUT_WORTH = 0.5
_LAST_STAND_PRICE = 2.0
_KNOCKBACK_WORTH = 0.01
_WARD_WORTH = 0.15
_LIMITED_CAST_PRICE = 0.03
# A unit that can step out of marked cells usually does, though the step costs it an action.
_SHARE_THAT_ESCAPES = 0.35
_ALL_IN = "puts the rest of the turn into one blow"


def loss(game: Game, target: int, forecast: Forecast) -> float:
    health = game.health(target)
    return min(float(forecast.damage.mean), health.now) / health.most + _KNOCKOUT_WORTH * float(forecast.down or 0)


def reaction_price(game: Game, unit: int, foe: int, actions: int) -> float:
    # The last unit of a side cannot win by spending every coming turn on defense.
    if actions > len(game.timeline.remaining(unit)) and not game.units.friends(unit):
        return _LAST_STAND_PRICE
    own = fighter(game, unit)
    as_a_surge = own.surges * min(1.0, own.sheet.magic_modifier / game.health(foe).most)
    return actions * max(_ACTION_WORTH, as_a_surge)


def knockback_worth(attack: Attack) -> float:
    return _KNOCKBACK_WORTH * min(attack.stats.knockback, 4)


def status_worth(game: Game, unit: int, status: str, turns: int | None, amount: int) -> float:
    if status != statuses.BURNING:
        return _STUN_WORTH
    health, house = game.health(unit), fighter(game, unit).house
    return 0.8 * min((amount or house.burn_damage) * min(turns or house.burn_turns, 4), health.now) / health.most


def ideas(game: Game, unit: int, action: Action, foes: Sequence[int], friends: Sequence[int]) -> Iterator[Idea]:
    attack = fighter(game, unit).attacks.get(action.id)
    if attack is None:
        return
    stats = attack.stats
    price = _LIMITED_CAST_PRICE if stats.uses else 0.0
    why = "drives it back" if stats.knockback else ""
    most = int(action.params[0].values[-1]) if action.params else 0
    all_in = (("surge", most),)
    if attack.is_area:
        for centre in _centres(game, attack, foes):
            worth = _area_worth(game, unit, attack, centre) - price
            reason = "makes them move or be hit" if stats.delayed else why
            yield Idea(Command(unit, action.id, at=centre), worth, stats.cost, reason)
            if most and not stats.delayed:
                yield Idea(Command(unit, action.id, at=centre, options=all_in), worth, stats.cost + most, _ALL_IN)
        return
    near = (
        [foe for foe in foes if game.grid.in_range(game.at(unit), game.at(foe), action.range)]
        if attack.targets > 1
        else []
    )
    if len(near) > 1:
        yield Idea(Command(unit, action.id, tuple(near[: attack.targets])), -price, stats.cost, why)
    for foe in foes:
        # A ward turns the forecast to nothing, but using it up is progress.
        warded = _wards(game, foe) > 0
        worth = (_WARD_WORTH if warded else knockback_worth(attack)) - price
        reason = "uses up its ward" if warded else why
        yield Idea(Command(unit, action.id, (foe,)), worth, stats.cost, reason)
        if most and not warded:
            yield Idea(Command(unit, action.id, (foe,), options=all_in), worth, stats.cost + most, _ALL_IN)


def _centres(game: Game, attack: Attack, foes: Sequence[int]) -> list[Point]:
    """Each enemy, and the midpoint of the nearest two if a burst there covers both."""
    centres = [game.at(foe) for foe in foes]
    if len(centres) > 1 and game.grid.in_range(centres[0], centres[1], 2 * attack.stats.radius):
        middle = Point(*((a + b) // 2 for a, b in zip(centres[0], centres[1], strict=True)))
        if middle not in centres and not game.grid.is_solid(middle):
            centres.append(middle)
    return centres


def _area_worth(game: Game, unit: int, attack: Attack, centre: Point) -> float:
    worth, side = 0.0, game.side(unit)
    for target in game.combat.caught(centre, attack.stats.radius):
        hostile = game.side(target) != side
        worth += knockback_worth(attack) * (1 if hostile else -1)
        if hostile and attack.stats.delayed and not game.conditions.has(target, statuses.STUNNED):
            forecast = forecasts.of_all_hits(game, unit, target, situation(game, unit, attack, target))
            worth -= _SHARE_THAT_ESCAPES * loss(game, target, forecast)
    return worth


def _wards(game: Game, unit: int) -> int:
    limited = fighter(game, unit).limited.values()
    return sum([uses_left(game, unit, each) for each in limited if each.stat is AbilityStat.NULLIFY])


def assets(game: Game, unit: int) -> Iterator[tuple[str, float]]:
    yield "wards", min(_wards(game, unit), 3)
    yield "actions owed", min(turns.owed(game, unit), 4)
    yield "aura", unit in game.world.each(auras.HasAura)


def danger(game: Game, unit: int, attack: Attack, surge: int) -> float:
    """What a marked spell would cost a typical enemy of its caster."""
    foes = game.units.foes(unit)[:3]
    odds = (forecasts.of_all_hits(game, unit, foe, situation(game, unit, attack, foe, surge)) for foe in foes)
    return sum(loss(game, foe, each) for foe, each in zip(foes, odds, strict=True)) / max(1, len(foes))
