"""What the AI is told about abilities: where each could be aimed, and what that is worth."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations

from tactics.engine.board.cells import COMPASS, Point
from tactics.engine.board.sight import sees
from tactics.engine.commands.actions import Action, Command, Idea
from tactics.engine.commands.legality import reach_refusal, with_defaults
from tactics.engine.game import Game
from tactics.kit.abilities import channelling, costs, lingering, worth
from tactics.kit.abilities import effects as fx
from tactics.kit.abilities.actions import cannot_use, has_a_point
from tactics.kit.abilities.forecasts import riders, traits_in, use_forecast
from tactics.kit.abilities.held import Held
from tactics.kit.abilities.language import Target, Timing
from tactics.kit.abilities.rules import AttackTraits
from tactics.kit.abilities.shields import SHIELDED
from tactics.kit.abilities.use import Use
from tactics.kit.abilities.wording import effect_words

_ACTION = 0.16
_KNOCKOUT = 0.3
_MOST_AIMS = 4
_LEAST_GAIN = 0.02
"""Less than this is not worth an action, however idle the unit."""


def effects_worth(use: Use) -> float:
    """To the user's side, with none of the damage that a forecast shows."""
    game, total, reached = use.game, 0.0, use.reached()
    for effect in use.held.effects:
        for unit in use.recipients(effect, reached):
            if has_a_point(use, effect, unit):
                sign = 1 if game.side(unit) == game.side(use.user) else -1
                total += effect.chance / 100 * _of_effect(use, effect, unit, sign)
    return total


def _of_effect(use: Use, effect: fx.AnyEffect, unit: int, sign: int) -> float:
    game = use.game
    if isinstance(effect, fx.Teleport):
        return _teleport_worth(use)
    if not isinstance(effect, fx.Hit):
        return sign * worth.to_recipient(use, effect, unit)
    if unit == use.user and isinstance(effect, fx.Damage):
        return -float(use.mean(effect.amount, unit)) * effect.times / max(1, game.health(unit).now)
    taken = use_forecast(use, unit).damage.map(partial(min, game.health(unit).now)).mean if effect.drain else 0
    drained = float(taken) * effect.drain / 100
    return worth.healing(game, use.user, drained)


def _teleport_worth(use: Use) -> float:
    """For getting in range of an enemy, or away from one when it hurts to be near."""
    game, user = use.game, use.user
    foes = [game.at(foe) for foe in game.units.foes(user)]
    if not foes:
        return 0.0
    goal, reach, health = use.at or use.centre, worth.longest_reach(game, user), game.health(user)
    before, after = (min(game.grid.cells_apart(at, foe) for foe in foes) for at in (game.at(user), goal))
    walk = game.book.presentation.pace(game, user)[1]
    if before > reach and before - after > walk:
        return _ACTION * min(2.0, (before - max(after, reach)) / max(1, walk))
    wants_room = reach > 2 or 4 * health.now <= health.most or lingering.rooted_by(game, user)
    return 1.5 * _ACTION if wants_room and before <= 2 and max(walk, before) < after <= max(reach, walk + 2) else 0.0


def on_hit_worth(game: Game, unit: int, target: int, attack: AttackTraits, damage: int) -> float:
    """Of the abilities that come with a hit for so much damage."""
    uses = (rider._replace(damage=damage) for rider in riders(game, unit, target, attack))
    return sum(effects_worth(use) for use in uses if not cannot_use(use))


def with_riders(game: Game, action: Action, idea: Idea, held: Held | None) -> Idea:
    """`held` is the ability that the action is, if it is not one of the book's."""
    command, attack = idea.command, traits_in(game, action, idea.command, held)
    for target in game.combat.affected(action, command):
        if uses := riders(game, command.unit, target, attack):
            odds = game.book.play.forecast(
                game, action, command.with_options(with_defaults(command.options, action.params)), target
            )
            lands = float(odds.hit if attack.harmless else odds.damage.chance())
            gain = lands and lands * on_hit_worth(game, command.unit, target, attack, int(odds.damage.mean / lands))
            idea.worth += gain
            idea.why = idea.why or (_why(uses[0]) if gain > 0 else "")
    return idea


def with_cost(game: Game, idea: Idea, held: Held) -> Idea:
    unit = idea.command.unit
    idea.worth -= costs.price(game, unit, held)
    idea.actions += channelling.slots_for(game, unit, held.ability.channel)
    return idea


def ideas(game: Game, unit: int, action: Action, held: Held, foes: Sequence[int], friends: Sequence[int]) -> list[Idea]:
    """One that is only words is left to people."""
    found = []
    for command in _aims(game, unit, action, held, foes, friends) if held.effects else ():
        use = Use.of(game, held, command)
        gain = effects_worth(use)
        if not cannot_use(use) and (action.attack or gain >= _LEAST_GAIN):
            found.append(Idea(command, gain, held.actions, _why(use)))
    return found


def _why(use: Use) -> str:
    return effect_words(use.held, use.held.effects[-1]) if use.held.effects else ""


def _aims(
    game: Game, unit: int, action: Action, held: Held, foes: Sequence[int], friends: Sequence[int]
) -> Iterator[Command]:
    command, everyone = Command(unit, action.id), game.units.on_board()
    fallen = [
        each for each in everyone if action.fallen and game.side(each) == game.side(unit) and game.combat.is_down(each)
    ]
    if held.target is Target.SELF:
        yield command
    elif held.target is Target.CELL:
        cells = _cells(
            game,
            unit,
            action,
            held,
            [everyone[each] for each in foes[:_MOST_AIMS]],
            [everyone[each] for each in (*friends, *fallen)],
        )
        yield from (command._replace(at=cell) for cell in dict.fromkeys(cells) if not game.grid.is_solid(cell))
    else:
        units = [*foes] * (held.target is not Target.ALLY) + [*friends, *fallen] * (held.target is not Target.ENEMY)
        yield from (command._replace(targets=(each,)) for each in units)
        near = [each for each in units if not reach_refusal(game, action, everyone[unit], everyone[each])]
        useful = [each for each in near if action.attack or effects_worth(Use(game, held, unit, (each,))) > 0]
        if len(several := useful[: action.targets]) > 1:
            yield command._replace(targets=tuple(several))


def _cells(
    game: Game, unit: int, action: Action, held: Held, foes: list[Point], friends: list[Point]
) -> Iterator[Point]:
    here = game.at(unit)
    if action.radius is not None:
        yield from (*foes, *friends)
        pairs = combinations((*foes[:2], *friends[:2]), 2)
        yield from (_toward(a, b, 1, 2) for a, b in pairs if game.grid.in_range(a, b, 2 * action.radius))
        return
    toward = [
        _toward(here, foe, min(action.range, apart - 1), apart)
        for foe in foes
        if (apart := game.grid.cells_apart(here, foe))
    ]
    if any(isinstance(effect, fx.Teleport) for effect in held.effects):
        lengths = {min(action.range, cells) for cells in (worth.longest_reach(game, unit), game.grid.width // 3)}
        toward += [
            Point(here.x + dx * cells, here.y + dy * cells, here.z) for cells in sorted(lengths) for dx, dy in COMPASS
        ]
    else:
        toward.append(here)
    for cell in toward:
        if not game.grid.is_solid(cell) and sees(game.grid, here, cell):
            yield cell


def _toward(start: Point, goal: Point, part: int, whole: int) -> Point:
    return Point(*(a + int((b - a) * part / whole) for a, b in zip(start, goal, strict=True)))


def break_free_ideas(game: Game, unit: int, action: Action) -> list[Idea]:
    hold = lingering.named(game, unit, lingering.GRAPPLED)
    gain = -worth.of_condition(game, unit, lingering.GRAPPLED) * hold.escape / 100 if hold else 0.0
    return [Idea(Command(unit, action.id), gain, why="breaks the hold")]


def reaction_worth(use: Use) -> float:
    game, held = use.game, use.held
    total = effects_worth(use) * (1.5 if held.timing is Timing.TARGETED else 1)
    for unit in use.reached():
        if game.units.stands(unit) and unit != use.user:
            odds, health = use_forecast(use, unit), game.health(unit)
            loss = min(float(odds.damage.mean), health.now) / health.most + _KNOCKOUT * float(odds.down or 0)
            total += loss if game.side(unit) != game.side(use.user) else -loss
    return total - costs.price(game, use.user, held) - _ACTION * held.actions


def boons(game: Game, unit: int) -> float:
    """What abilities have added to a unit's worth, or taken from it."""
    names = {SHIELDED, *(effect.name for effect in lingering.effects_on(game, unit))}
    return sum(worth.of_condition(game, unit, name) for name in sorted(names))
