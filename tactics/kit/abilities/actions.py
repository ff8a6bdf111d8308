"""Abilities among a unit's actions, and why one cannot be used."""

from collections.abc import Iterable, Iterator
from functools import partial

from tactics.engine.commands.actions import Action, Aim, Command
from tactics.engine.game import Game
from tactics.engine.state.components import Down, Grounded
from tactics.kit.abilities import conditions, costs, lingering, requirements, summons
from tactics.kit.abilities.effects import AnyEffect, Cleanse, Dispel, Grapple, Heal, Inflict, Revive, Strike, Summoning
from tactics.kit.abilities.held import KIND, Held, behind_action, held_by, holders
from tactics.kit.abilities.language import Target, Timing
from tactics.kit.abilities.rules import health_seen, rules_of
from tactics.kit.abilities.use import Use
from tactics.kit.abilities.wording import summary

BREAK_FREE = "break free"
_AIMS = {
    Target.SELF: Aim.NOTHING,
    Target.ALLY: Aim.FRIEND,
    Target.ENEMY: Aim.FOE,
    Target.ANYONE: Aim.UNIT,
    Target.CELL: Aim.CELL,
}


def with_abilities(game: Game, unit: int, own: Iterable[Action]) -> list[Action]:
    """The book's actions as abilities have left them, and those that abilities add."""
    later = rules_of(game).later_kinds
    return sorted(_all_actions(game, unit, own), key=lambda action: action.kind in later)


def _all_actions(game: Game, unit: int, own: Iterable[Action]) -> Iterator[Action]:
    for action in own:
        if action.strides:
            yield restrained(game, unit, action)
        elif held := behind_action(game, unit, action.id):
            if not held.attack:
                continue  # The ability stands in for it, and may still attack with it.
            cost = ", ".join(filter(None, (action.cost, *costs.in_words(held))))
            yield action._replace(cost=cost, refusal=action.refusal or _unavailable(game, unit, held))
        else:
            yield action
    yield from (_action(game, unit, held) for held in held_by(game, unit, Timing.ACTION) if not held.attack)
    if (hold := lingering.named(game, unit, lingering.GRAPPLED)) and hold.escape:
        economy, help_ = rules_of(game).actions, f"A {hold.escape}% chance to end the grapple."
        yield Action(
            BREAK_FREE, "Break free", KIND, cost=economy.words(1), help=help_, refusal=economy.refusal(game, unit, 1)
        )


def restrained(game: Game, unit: int, move: Action) -> Action:
    if rooted := lingering.rooted_by(game, unit):
        return move._replace(refusal=move.refusal or f"it cannot move: {rooted}")
    if game.world.find(unit, Grounded):
        return move._replace(strides=tuple(stride._replace(fly=0) for stride in move.strides))
    return move


def _action(game: Game, unit: int, held: Held) -> Action:
    ability, left = held.ability, costs.left(game, unit, held)
    return Action(
        held.id,
        held.name,
        held.kind,
        _AIMS[held.target],
        attack=held.is_attack,
        range=0 if held.target is Target.SELF else _range(Use(game, held, unit)),
        radius=ability.radius,
        targets=ability.targets if ability.radius is None else 1,
        fallen=not held.effects or held.revives,
        cost=", ".join(costs.in_words(held))
        + (f", {left} left" if left and left != ability.uses and ability.uses else ""),
        help=game.words(partial(summary, held, game, unit)),
        refusal=_unavailable(game, unit, held),
        any_range=not held.effects and ability.range is None,
        helps=held.helps,
        scarce=bool(ability.uses or ability.cooldown or ability.spend),
    )


def _range(use: Use) -> int:
    """By default its attack's, or touch. One that is only words reaches whatever is in sight."""
    held = use.held
    weapons = (use.weapon(effect) for effect in held.effects if isinstance(effect, Strike))
    usual = next((weapon.range for weapon in weapons if weapon), 1 if held.effects else use.game.grid.span)
    return usual if held.ability.range is None else held.ability.range


def _unavailable(game: Game, unit: int, held: Held) -> str:
    if game.combat.is_down(unit):
        return "it is down"
    use, is_for_itself = Use(game, held, unit), held.target is Target.SELF and held.ability.radius is None
    return cannot_use(use) or ("it would do nothing" if is_for_itself and is_pointless(use) else "")


def cannot_use(use: Use) -> str:
    """Conditions on a target count only once there is one."""
    game, held, user = use.game, use.held, use.user
    if held.attack and not held.is_action and held.attack != use.attack.id:
        return "it goes with another attack"
    if not held.is_action and held.asks and (name := lingering.disabled_by(game, user)):
        return name
    each_in_turn = held.ability.radius is not None and (held.is_action or not use.named)
    for needed in held.needs:
        others = (
            ()
            if needed.of_other and each_in_turn
            else use.named or (() if needed.of_other and held.is_action else (0,))
        )
        if not all(requirements.holds(game, needed, user, other, use.attack) for other in others):
            return f"only if {requirements.requirement_words(needed, held.rules.label_words)}"
    if any(isinstance(effect, Summoning) for effect in held.effects) and (why := summons.refusal(game, user, held)):
        return why
    return held.rules.barred(use) or costs.refusal(game, user, held)


def refusal(game: Game, held: Held, command: Command) -> str:
    use = Use.of(game, held, command)
    if why := cannot_use(use):
        return why
    if not held.attack and command.targets and is_pointless(use):
        return f"{held.name} would do nothing for {' and '.join(map(game.name, command.targets))}{_past_healing(use)}"
    return ""


def _past_healing(use: Use) -> str:
    """Why healing does nothing for its one target."""
    if len(use.named) > 1 or not all(isinstance(effect, Heal | Revive) for effect in use.held.effects):
        return ""
    down, heals = use.game.world.find(use.named[0], Down), any(isinstance(each, Heal) for each in use.held.effects)
    return f", who is {down.state if down else 'unhurt' if heals else 'standing'}"


def can_raise_its_fallen(game: Game, side: str) -> bool:
    """Whether a unit of the side stands with an ability left that could."""
    return any(
        held.revives and held.timing is not Timing.FALLS and costs.left(game, unit, held) != 0
        for unit, abilities in holders(game).items()
        if game.side(unit) == side and game.units.stands(unit)
        for held in abilities
    )


def is_pointless(use: Use) -> bool:
    """It has effects, and none would change anything."""
    reached, effects = use.reached(), use.held.effects
    return bool(effects) and not any(
        has_a_point(use, effect, unit) for effect in effects for unit in use.recipients(effect, reached)
    )


def has_a_point(use: Use, effect: AnyEffect, unit: int) -> bool:
    game = use.game
    match effect:
        case Heal() if not game.combat.is_down(unit):
            health = health_seen(game, use.user, unit)
            return effect.over or health.now < health.most
        case Heal() | Revive():
            return use.held.rules.can_revive(game, unit)
        case Cleanse() | Dispel():
            return any(conditions.to_lift(game, effect, unit))
        case Inflict() if status := use.held.rules.statuses.named(effect.name):
            most = max(use.odds(effect.amount, unit).weights) if effect.amount else None
            return use.held.rules.takes_status(game, unit, status.name, use.user, most)
        case Grapple():
            return game.conditions.can_lock(unit, lingering.GRAPPLED)
    return True
