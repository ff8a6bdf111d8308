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
_OWED_ACTION_PRICE = 0.08
_LAST_STAND_PRICE = 2.0
_KNOCKBACK_WORTH = 0.01
_WARD_WORTH = 0.15
_AURA_WORTH = 0.15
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


def side_effects(game: Game, attack: Attack, target: int) -> float:
    stats = attack.stats
    worth = _KNOCKBACK_WORTH * min(stats.knockback, 4)
    if stats.stun and game.conditions.can_lock(target, statuses.STUNNED):
        worth += _STUN_WORTH
    if stats.burn and not game.conditions.has(target, statuses.BURNING):
        health, turns = game.health(target), stats.burn_turns or fighter(game, target).house.burn_turns
        worth += 0.8 * min(stats.burn * min(turns, 4), health.now) / health.most
    return worth


def ideas(game: Game, unit: int, action: Action, foes: Sequence[int], friends: Sequence[int]) -> Iterator[Idea]:
    attack = fighter(game, unit).attacks.get(action.id)
    if attack is None:
        return
    stats = attack.stats
    price = _LIMITED_CAST_PRICE if stats.uses else 0.0
    why = "stuns it" if stats.stun else "sets it burning" if stats.burn else "drives it back" if stats.knockback else ""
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
    # Moving into sight gives up the surprise.
    hidden = game.visibility.is_hidden(unit)
    for foe in foes:
        # A ward turns the forecast to nothing, but using it up is progress.
        warded = _wards(game, foe) > 0
        worth = (_WARD_WORTH if warded else side_effects(game, attack, foe) if why else 0.0) - price
        reason = "uses up its ward" if warded else why
        yield Idea(Command(unit, action.id, (foe,)), worth, stats.cost, reason, positional=hidden)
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
        worth += side_effects(game, attack, target) * (1 if hostile else -1)
        if hostile and attack.stats.delayed and not game.conditions.has(target, statuses.STUNNED):
            forecast = forecasts.of_situation(game, situation(game, unit, attack, target), target)
            worth -= _SHARE_THAT_ESCAPES * loss(game, target, forecast)
    return worth


def _wards(game: Game, unit: int) -> int:
    limited = fighter(game, unit).limited.values()
    return sum([uses_left(game, unit, each) for each in limited if each.stat is AbilityStat.NULLIFY])


def strength(game: Game, unit: int) -> float:
    health = game.health(unit)
    share = health.now / health.most
    for condition in game.conditions.on(unit):
        if condition.name == statuses.BURNING and condition.until:
            share -= min(share, condition.amount * min(condition.until.times - 1, 4) / health.most) * 0.8
        elif condition.name == statuses.STUNNED:
            share -= _STUN_WORTH
    share += _WARD_WORTH * min(_wards(game, unit), 3) - _OWED_ACTION_PRICE * min(turns.owed(game, unit), 4)
    return max(0.01, share + _AURA_WORTH * (unit in game.world.each(auras.HasAura)))


def danger(game: Game, unit: int, attack: Attack, surge: int) -> float:
    """What a marked spell would cost a typical enemy of its caster."""
    foes = game.units.foes(unit)[:3]
    odds = (forecasts.of_situation(game, situation(game, unit, attack, foe, surge), foe) for foe in foes)
    return sum(loss(game, foe, each) for foe, each in zip(foes, odds, strict=True)) / max(1, len(foes))
