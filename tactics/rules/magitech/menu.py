"""What a unit can do, as actions for the screen and the AI."""

from collections.abc import Iterator
from functools import lru_cache

from tactics.engine.board.grid import STEP
from tactics.engine.commands.actions import Action, Aim, Param, Stride
from tactics.engine.game import Game
from tactics.engine.text.wording import counted
from tactics.rules.magitech import turns
from tactics.rules.magitech.blows import reach_of
from tactics.rules.magitech.house import House
from tactics.rules.magitech.pools import Pool
from tactics.rules.magitech.powers import Aid, Attack, Effect, Power
from tactics.rules.magitech.sheet import Character
from tactics.rules.magitech.terms import Perk

MOVE = "move"
SPRINT = "sprint"

_ONE_ACTION = "1 action"


def actions(game: Game, unit: int) -> Iterator[Action]:
    sheet, house, left = game.world.get(unit, Character), game.house(House), turns.actions_left(game, unit)
    yield _move(sheet.agility * house.move_per_agility, sheet.flight, max(1, left))
    yield _sprint(
        sheet.agility * house.sprint_per_agility,
        sheet.flight,
        turns.sprint_price(game, unit),
        left,
        (house.sprint_brace, house.sprint_dodge),
    )
    gambit = gambits_left(game, unit) > 0
    for attack in sheet.attacks:
        action = _attack(attack, sheet.pool(attack, house), reach_of(attack, house), gambit)
        yield _limited(game, unit, attack, action)
    for aid in sheet.aid:
        yield _limited(game, unit, aid, _aid(aid, sheet.pool(aid, house)))


def gambits_left(game: Game, unit: int) -> int:
    if Perk.GAMBIT not in game.world.get(unit, Character).perks:
        return 0
    return game.house(House).gambits - game.uses.count(unit, Perk.GAMBIT)


def uses_left(game: Game, unit: int, power: Power) -> int | None:
    return None if power.uses is None else max(0, power.uses - game.uses.count(unit, power.id))


def summary(power: Attack | Aid, pool: Pool) -> str:
    """A power in one line, for its action and for the sheet."""
    reach = "touch" if power.range == 1 else f"range {power.range}"
    if isinstance(power, Aid):
        does = f"heals {power.amount} + {pool}" if power.effect is Effect.HEAL else f"+{power.amount} armor"
        return f"{does}, {reach}"
    words = [
        f"{pool} against {' or '.join(defense.title() for defense in power.defenses)}",
        "controls a mind" if power.control else f"{power.damage} {power.damage_type}",
        f"{power.aspect} spell" if power.aspect else "",
        reach,
        "" if power.radius is None else f"burst {power.radius}",
        f"pushes {power.push}" if power.push else "",
        "edge" if power.edge else "",
    ]
    return ", ".join(filter(None, words))


@lru_cache(maxsize=512)
def _move(cells: int, flies: bool, left: int) -> Action:
    strides = tuple(
        Stride(moves * cells * STEP, moves * cells * STEP * flies, counted(moves, "action"), then_act=moves < left)
        for moves in range(1, left + 1)
    )
    return Action(
        MOVE,
        "Move",
        MOVE,
        Aim.DESTINATION,
        strides=strides,
        cost=_ONE_ACTION,
        help=f"Up to {cells} cells for each action.",
        refusal="" if cells else "it cannot move",
    )


@lru_cache(maxsize=512)
def _sprint(cells: int, flies: bool, price: int, left: int, exposure: tuple[int, int]) -> Action:
    return Action(
        SPRINT,
        "Sprint",
        SPRINT,
        Aim.DESTINATION,
        strides=(Stride(cells * STEP, cells * STEP * flies, counted(price, "action"), then_act=price < left),),
        cost=counted(price, "action"),
        help=f"Up to {cells} cells, with Brace {exposure[0]} and Dodge +{exposure[1]} until its next turn.",
        refusal="it cannot sprint" if not cells else f"it takes {counted(price, 'action')}" if left < price else "",
    )


@lru_cache(maxsize=1024)
def _attack(attack: Attack, pool: Pool, reach: int, gambit: bool) -> Action:
    return Action(
        attack.id,
        attack.name,
        "control" if attack.control else "spell" if attack.aspect else "weapon",
        Aim.FOE if attack.radius is None else Aim.CELL,
        attack=True,
        range=reach,
        best_range=attack.range if reach > attack.range else 0,
        radius=attack.radius,
        fallen=attack.radius is None and not attack.control,
        params=(Param(Perk.GAMBIT.value, "Gambit (an edge)", range(2)),) if gambit else (),
        cost=_ONE_ACTION,
        help=f"{summary(attack, pool)}.",
    )


@lru_cache(maxsize=256)
def _aid(aid: Aid, pool: Pool) -> Action:
    text = summary(aid, pool)
    return Action(
        aid.id,
        aid.name,
        aid.effect.value,
        Aim.FRIEND,
        range=aid.range,
        fallen=aid.effect is Effect.HEAL,
        cost=_ONE_ACTION,
        help=f"{text[0].upper()}{text[1:]}.",
    )


def _limited(game: Game, unit: int, power: Power, action: Action) -> Action:
    left = uses_left(game, unit, power)
    if left is None:
        return action
    return action._replace(cost=f"{action.cost}, {left} left", refusal="" if left else "no uses left")
