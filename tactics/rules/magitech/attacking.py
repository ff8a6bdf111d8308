"""Carrying out an attack."""

from tactics.engine.commands.actions import Action, Command
from tactics.engine.game import Game
from tactics.engine.history.events import EventKind
from tactics.rules.magitech import mind
from tactics.rules.magitech.blows import Matchup, forecast, free_edge, match_up
from tactics.rules.magitech.modifiers import Part, adjustments, total
from tactics.rules.magitech.pools import roll_pool
from tactics.rules.magitech.powers import Attack
from tactics.rules.magitech.sheet import Character
from tactics.rules.magitech.terms import CONTROLLED, DEAD, EDGE, Perk
from tactics.rules.magitech.wounds import is_dead, wound


def refusal(game: Game, action: Action, command: Command) -> str:
    attack = game.world.get(command.unit, Character).attacks_by_id[action.id]
    for target in command.targets:
        if is_dead(game, target):
            return f"{game.name(target)} is {DEAD}"
        if attack.control and not game.conditions.can_lock(target, CONTROLLED):
            return f"{game.name(target)}'s mind cannot be taken again until it has acted freely"
    return ""


def perform(game: Game, action: Action, command: Command) -> None:
    unit = command.unit
    attack = game.world.get(unit, Character).attacks_by_id[action.id]
    # Everything is weighed first, so that one victim's fall does not change the odds against the next.
    matchups = {target: match_up(game, command, target) for target in _victims(game, attack, action, command)}
    if command.number(Perk.GAMBIT) and not all(free_edge(game, unit, attack, target) for target in matchups):
        game.uses.spend(unit, Perk.GAMBIT)
        game.log(f"{game.name(unit)} plays a gambit, for an edge.", unit)
    game.conditions.remove(unit, EDGE)
    game.visibility.reveal(unit)
    if not matchups:
        game.log(f"{game.name(unit)}'s {action.name} catches nobody.", unit)
    hit = [target for target, matchup in matchups.items() if _strike(game, unit, target, matchup)]
    game.movement.scatter(hit, game.at(unit), game.combat.centre(command), attack.push)


def _victims(game: Game, attack: Attack, action: Action, command: Command) -> list[int]:
    """A burst of control passes over those who already fight for its caster."""
    caught = game.combat.affected(action, command)
    return [each for each in caught if game.side(each) != game.side(command.unit)] if attack.control else caught


def _strike(game: Game, unit: int, target: int, matchup: Matchup) -> bool:
    """Roll against one target. Returns whether it was hit."""
    attack, blow, name = matchup.attack, matchup.blow, game.name(target)
    opening = f"casts {attack.name} at {name}" if attack.magical else f"attacks {name} with {attack.name}"
    game.combat.announce(unit, target, f"{game.name(unit)} {opening}.", lambda: forecast(game, matchup, target))
    rolled = roll_pool(game, unit, "attack", blow.pool, target)
    if game.narrating:
        game.log(_working(matchup, rolled), unit, target, kind=EventKind.DETAIL)
    if not blow.hits(rolled):
        game.combat.hurt(target, 0, f"It misses {name}.", unit)
    elif attack.control:
        game.combat.hurt(target, 0, f"It reaches {name}'s mind.", unit)
        mind.take_over(game, target, game.side(unit), unit)
    else:
        wound(game, target, blow.damage(rolled), _damage_sum(matchup, rolled) if game.narrating else "", unit)
    return blow.hits(rolled)


def _working(matchup: Matchup, rolled: int) -> str:
    verdict = "a hit" if matchup.blow.hits(rolled) else "a miss"
    return f"{rolled}{adjustments(matchup.bonuses)} against {matchup.defense_text}: {verdict}."


def _damage_sum(matchup: Matchup, rolled: int) -> str:
    spare = rolled + total(matchup.bonuses) - matchup.to_meet
    stopped = Part(-matchup.protection.amount, matchup.protection.label)
    parts = (*matchup.extra_damage, Part(spare * matchup.blow.per_surplus, "spare"), stopped)
    return f"{matchup.attack.damage} {matchup.attack.damage_type}{adjustments(parts)}"
