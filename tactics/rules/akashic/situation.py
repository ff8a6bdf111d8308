"""All that the board and the battle so far bring to one attack, as a small value to cache by."""

from typing import NamedTuple

from tactics.engine.game import Game
from tactics.engine.state.components import Health
from tactics.engine.systems.conditions import Afflicted
from tactics.rules.akashic import auras, flight, soft
from tactics.rules.akashic.fighter import Attack, Fighter, fighter
from tactics.rules.akashic.library import Effect


class Stance(NamedTuple):
    """One of the two units in an attack."""

    fighter: Fighter
    statuses: tuple[tuple[str, int], ...]
    modifiers: tuple[soft.Attached, ...]
    auras: tuple[Effect, ...]
    used_up: tuple[str, ...]
    aloft: bool
    wounded: bool
    surge: int


class Situation(NamedTuple):
    attack: Attack
    attacker: Stance
    defender: Stance
    untracked: int
    """The levels of High Speed Combat that the defender lacks."""
    diving: bool
    flanked: bool
    in_cover: bool
    exposed: bool


def use_name(effect: Effect) -> str:
    return f"ability:{effect.name}"


def uses_left(game: Game, unit: int, effect: Effect) -> int:
    return max(0, effect.uses - game.uses.count(unit, use_name(effect)))


def situation(game: Game, unit: int, attack: Attack, target: int, surge: int = 0, guard: int = 0) -> Situation:
    """`surge` and `guard` are the actions that each side gives to Magic Surge."""
    attacker, defender = _stance(game, unit, surge), _stance(game, target, guard)
    needed = flight.level_to_track(game, unit, attacker.fighter) if attacker.aloft else 0
    return Situation(
        attack,
        attacker,
        defender,
        max(0, needed - defender.fighter.tracking),
        attack.melee and flight.is_diving(game, unit),
        game.combat.flanked(target),
        not attack.melee and game.combat.in_cover(target, unit),
        game.at(target).z >= defender.fighter.house.exposed_altitude,
    )


def _stance(game: Game, unit: int, surge: int) -> Stance:
    own, gifts = fighter(game, unit), auras.received(game, unit)
    afflicted, health = game.world.each(Afflicted).get(unit), game.world.get(unit, Health)
    limited = (*own.limited.values(), *(gift for gift in gifts if gift.uses)) if own.limited or gifts else ()
    return Stance(
        own,
        tuple((each.name, each.amount) for each in afflicted.conditions) if afflicted else (),
        soft.attached(game, unit),
        gifts,
        tuple(effect.name for effect in limited if not uses_left(game, unit, effect)) if limited else (),
        game.flight.aloft(unit),
        2 * health.now <= health.most,
        surge,
    )
