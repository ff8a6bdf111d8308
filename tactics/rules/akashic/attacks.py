"""Carrying out an attack: on one unit, on an area, or on cells marked an action earlier."""

from collections.abc import Callable, Iterable
from functools import partial

from tactics.authoring import (
    Action,
    Command,
    EventKind,
    Game,
    Per,
    Point,
    component,
    counted,
    line_beyond,
    number,
    point_name,
)
from tactics.rules.akashic import auras, closing, damage, forecasts, turns, walls
from tactics.rules.akashic.abilities import AbilityStat, StringStage
from tactics.rules.akashic.combat_string import CombatStrings, strings
from tactics.rules.akashic.damage_roll import DEFENDER_DICE, DICE, MOST_DAMAGE
from tactics.rules.akashic.fighter import Attack, fighter
from tactics.rules.akashic.flight import Momentum
from tactics.rules.akashic.library import AbilityEffect
from tactics.rules.akashic.reactions import react
from tactics.rules.akashic.sheet import UNNAMED_WEAPON
from tactics.rules.akashic.situation import EVADE, NEGATE, Reaction, Situation, met_with, situation, use_name

_Against = Callable[[int], Situation]
"""The attack that is under way, as it meets a given unit."""


@component("akashic.casting")
class MarkedSpell:
    """A delayed spell, which lands as its caster's next action begins."""

    attack: str
    centre: Point
    surge: int = 0


def perform(game: Game, action: Action, command: Command) -> None:
    unit, surge = command.unit, command.number("surge")
    own = fighter(game, unit)
    attack = own.attacks[command.action]
    against = partial(situation, game, unit, attack, surge=surge, hidden=game.visibility.is_hidden(unit))
    if way := closing.before(game, command, own):
        game.movement.move(unit, closing.move(own), way)
        if game.at(unit) != way.route.points[-1]:
            return
    game.visibility.reveal(unit)
    _pay(game, unit, attack, surge)
    if command.at is None:
        _strike(game, unit, attack, command.targets[0], against)
    elif attack.stats.delayed:
        game.world.set(unit, MarkedSpell(attack.id, command.at, surge))
        text = f"{game.name(unit)} marks {point_name(command.at)}: {attack.name} lands at its caster's next action."
        game.log(text, unit)
    else:
        _blast(game, unit, attack, command.at, against)
    game.world.remove(unit, Momentum)


def land_marked_spell(game: Game, unit: int) -> None:
    if marked := game.world.find(unit, MarkedSpell):
        game.world.remove(unit, MarkedSpell)
        if attack := fighter(game, unit).attacks.get(marked.attack):
            game.visibility.reveal(unit)
            _blast(game, unit, attack, marked.centre, partial(situation, game, unit, attack, surge=marked.surge))


def drop_marks_of_the_fallen(game: Game) -> None:
    for unit in game.world.each(MarkedSpell):
        if not game.units.stands(unit):
            game.world.remove(unit, MarkedSpell)
            game.log(f"{game.name(unit)}'s marked spell fades.", unit)


def _pay(game: Game, unit: int, attack: Attack, surge: int) -> None:
    turns.pay(game, unit, attack.stats.cost + surge)
    if attack.is_spell:
        game.uses.spend(unit, turns.SPELLS_CAST, Per.TURN)
    if attack.stats.uses:
        game.uses.spend(unit, attack.id)
    if attack.melee and game.flight.aloft(unit):
        game.uses.spend(unit, turns.AIRBORNE_MELEE, Per.TURN)
    if surge:
        game.log(f"{game.name(unit)} gives {counted(surge, 'action')} to Magic Surge.", unit)


def _strike(game: Game, unit: int, attack: Attack, target: int, against: _Against) -> None:
    """An attack on one unit. If dodged, it goes on along its line for as far again as it reaches."""
    origin, aim = game.at(unit), game.at(target)
    dodged = _meet(game, unit, target, against(target), "attacks")
    for point in line_beyond(game.grid, origin, aim) if dodged else ():
        if dodged is None or not game.grid.in_range(aim, point, attack.stats.range):
            return
        other = game.units.in_column(point.cell)
        if game.grid.is_solid(point):
            _hit_wall(game, unit, dodged, point)
            return
        if other is not None and game.at(other) == point:
            dodged = _meet(game, unit, other, against(other), "goes on to hit")


def _meet(game: Game, unit: int, target: int, now: Situation, verb: str) -> Situation | None:
    """Announce, let the target react, and resolve. Returns the attack if it was dodged."""
    _announce(game, unit, target, now, verb)
    reaction = react(game, unit, target, now)
    hits: dict[int, int] = {}
    _spend_uses(game, unit, _resolve(game, unit, target, now, reaction, hits))
    damage.knock_back(game, unit, now.attack, hits, game.at(target))
    return now if reaction.kind == EVADE and strings(met_with(now, reaction)).stopped else None


def _blast(game: Game, unit: int, attack: Attack, centre: Point, against: _Against) -> None:
    caught = game.combat.caught(centre, attack.stats.radius)
    ending = "." if caught else ", and catches nobody."
    game.log(f"{game.name(unit)}'s {attack.name} bursts at {point_name(centre)}{ending}", unit)
    met: dict[int, tuple[Situation, Reaction]] = {}
    for target in caught:
        game.visibility.reveal(target)
        now = against(target)
        met[target] = now, react(game, unit, target, now)
        if met[target][1].kind == NEGATE and (both := strings(met_with(*met[target]))).stopped:
            _spend_uses(game, unit, _overruled(game, unit, target, both))
            game.log(f"{attack.name} is negated, and harms nobody.", target)
            return
    used, hits = list[AbilityEffect](), dict[int, int]()
    for target, (now, reaction) in met.items():
        if game.units.stands(target):
            _announce(game, unit, target, now, "catches")
            used += _resolve(game, unit, target, now, reaction, hits)
    damage.knock_back(game, unit, attack, hits, centre)
    _spend_uses(game, unit, used)


def _announce(game: Game, unit: int, target: int, now: Situation, verb: str) -> None:
    weapon = f" with {now.attack.name}" if now.attack.is_spell or now.attack.name != UNNAMED_WEAPON else ""
    text = f"{game.name(unit)} {verb} {game.name(target)}{weapon}."
    game.combat.announce(unit, target, text, lambda: forecasts.of_situation(game, now, target))


def _resolve(
    game: Game, unit: int, target: int, now: Situation, reaction: Reaction, hits: dict[int, int]
) -> list[AbilityEffect]:
    """Roll and apply an announced attack, and add it to `hits`. Returns the attacker's abilities that took part."""
    both = strings(met_with(now, reaction))
    if both.stopped:
        used = _overruled(game, unit, target, both)
        verb = "negates" if reaction.kind == NEGATE else "dodges"
        game.combat.stop_unrolled(target, f"{game.name(target)} {verb} it.", unit)
        return used
    face = game.roll_die(unit, both.damage.sides, DICE)
    defender_face = game.roll_die(target, both.reduction.sides, DEFENDER_DICE)
    audience = auras.audience(game, (*both.offense, *both.defense), unit, target)
    game.explain(lambda: both.log_lines(face, defender_face), unit, target, audience)
    margin, conflict = both.blow.margin(face, defender_face), both.conflict
    earned, dealt = min(MOST_DAMAGE, both.blow.after_final(margin)), both.blow.dealt(margin)
    decider = (conflict.guarantee or conflict.nullify) if dealt != earned else None
    cause = f" ({decider.name} {'guarantees' if dealt else 'nullifies'} it)" if decider and audience is None else ""
    unguarded = strings(now).blow
    rolled = unguarded.dealt(unguarded.margin(face, defender_face)) if reaction.actions else None
    damage.wound(game, target, dealt, cause, unit, rolled)
    hits[target] = dealt
    if dealt or now.attack.is_harmless:
        damage.side_effects(game, unit, now.attack.stats, target)
    _spend_uses(game, target, _took_part(both.defense, both, decider, margin))
    return _took_part(both.offense, both, decider, margin)


def _overruled(game: Game, unit: int, target: int, both: CombatStrings) -> list[AbilityEffect]:
    """Log the conflict that a negation has won, if there was one. Returns the guarantee, if it has uses to spend."""
    if both.conflict.reason:
        audience = auras.audience(game, both.conflict.clashed, unit, target)
        game.log(f"{both.conflict.reason}.", unit, target, kind=EventKind.DETAIL, audience=audience)
    return [effect for effect in both.conflict.clashed if effect.uses]


def _took_part(
    effects: list[AbilityEffect], both: CombatStrings, decider: AbilityEffect | None, margin: int
) -> list[AbilityEffect]:
    def counts(effect: AbilityEffect) -> bool:
        if effect.stat in (AbilityStat.GUARANTEE, AbilityStat.NULLIFY):
            return effect is decider or effect in both.conflict.clashed
        return effect.stage is not StringStage.FINAL or margin > 0

    return [effect for effect in effects if effect.uses and counts(effect)]


def _spend_uses(game: Game, unit: int, effects: Iterable[AbilityEffect]) -> None:
    for name, per in {use_name(effect): effect.per for effect in effects}.items():
        game.uses.spend(unit, name, per)


def _hit_wall(game: Game, unit: int, now: Situation, point: Point) -> None:
    string = strings(now).damage
    total = max(0, int(string.total(game.roll_die(unit, string.sides, DICE))))
    game.log(f"It hits the wall at {point_name(point)} for {number(total)}.", unit)
    walls.shatter(game, [point.cell], point.z, total)
