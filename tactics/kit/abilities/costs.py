"""Paying for an ability: actions, resources, uses and cooldowns."""

from collections.abc import Iterator

from tactics.engine.game import Game
from tactics.engine.state.tags import component
from tactics.engine.systems.uses import Per
from tactics.engine.text.names import pick
from tactics.engine.text.wording import counted
from tactics.kit.abilities.held import KIND, Held, holders
from tactics.kit.abilities.language import Period
from tactics.kit.abilities.rules import AbilityRules, ActionEconomy, Resource
from tactics.kit.abilities.use import Use
from tactics.kit.uses import NO_USES_LEFT, uses_left

HEALTH = "health"
_USE_PRICE = 0.03
_COOLDOWN_PRICE = 0.005


@component("cooldowns")
class Cooldowns:
    ready: dict[str, int]
    """By an ability's id: the first turn in which it can be used again."""


def resource_named(rules: AbilityRules, name: str) -> tuple[str, Resource | None]:
    """Its spelling, and the resource unless it is health."""
    name = pick("resource", name, (HEALTH, *rules.resources))
    return name, rules.resources.get(name)


def _economy(held: Held) -> ActionEconomy | None:
    """The book charges for its own action, to which an ability only adds."""
    if held.is_action:
        return None if held.attack else held.rules.actions
    return held.rules.reactions if held.actions else None


def _prices(game: Game, unit: int, held: Held) -> Iterator[tuple[str, Resource | None, int]]:
    for written, formula in held.ability.spend.items():
        name, resource = resource_named(held.rules, written)
        amount = max(0, int(Use(game, held, unit).mean(formula, unit) / held.scale))
        yield name, resource, resource.price(game, unit, amount) if resource else amount


def _limit(held: Held) -> tuple[int, Per]:
    """An action that costs nothing at all could be taken for ever, so it is limited to once a turn."""
    ability = held.ability
    if ability.uses:
        return ability.uses, Per.TURN if ability.per is Period.TURN else Per.BATTLE
    return int(held.is_action and not held.attack and not held.actions), Per.TURN


def _counter(held: Held) -> str:
    """One that stands in for a book's action keeps that action's count, as saves have it."""
    return f"uses of {held.id}" if held.kind == KIND else held.id


def left(game: Game, unit: int, held: Held) -> int | None:
    """Its uses, if they are limited."""
    most = _limit(held)[0]
    return uses_left(game, unit, _counter(held), most) if most else None


def resting_until(game: Game, unit: int, held: Held) -> int:
    """The turn in which it is ready again; 0 if it is ready now."""
    cooldowns = game.world.find(unit, Cooldowns) if held.ability.cooldown is not None else None
    ready = cooldowns.ready.get(held.id, 0) if cooldowns else 0
    return ready if ready > game.timeline.turn else 0


def refusal(game: Game, unit: int, held: Held) -> str:
    is_spent = left(game, unit, held) == 0
    if is_spent and _limit(held)[1] is Per.BATTLE:
        return NO_USES_LEFT
    if ready := resting_until(game, unit, held):
        return f"cooling down until turn {ready}"
    if is_spent:
        return "no uses left in this turn"
    for name, resource, amount in _prices(game, unit, held):
        # The last point of health cannot be spent.
        if amount > ((resource.spendable or resource.left)(game, unit) if resource else game.health(unit).now - 1):
            return (resource.lacking or f"needs {amount} {name}") if resource else f"needs more than {amount} health"
    economy = _economy(held)
    return economy.refusal(game, unit, held.actions) if economy else ""


def pay(game: Game, unit: int, held: Held) -> None:
    held.rules.used(game, unit, held.name)
    most, per = _limit(held)
    if most:
        game.uses.spend(unit, _counter(held), per)
    if held.ability.cooldown is not None:
        ready = (game.world.find(unit, Cooldowns) or Cooldowns({})).ready
        game.world.set(unit, Cooldowns({**ready, held.id: game.timeline.turn + held.ability.cooldown + 1}))
    for _, resource, amount in list(_prices(game, unit, held)):
        if resource:
            resource.change(game, unit, amount if resource.burden else -amount)
        elif amount:
            game.log(f"{game.name(unit)} pays {amount} health for {held.name}.", unit)
            game.book.gm.set_health(game, unit, game.health(unit).now - amount)
    if economy := _economy(held):
        economy.pay(game, unit, held.actions)


def copy_spent(game: Game, unit: int, copy: int) -> None:
    """So that a clone does not bring back the uses and cooldowns that its original has spent."""
    for counter, per in {_counter(held): _limit(held)[1] for held in holders(game).get(unit, ())}.items():
        if spent := game.uses.count(unit, counter):
            game.uses.spend(copy, counter, per, spent)
    if cooldowns := game.world.find(unit, Cooldowns):
        game.world.set(copy, cooldowns)


def in_words(held: Held) -> Iterator[str]:
    ability, (most, per) = held.ability, _limit(held)
    if economy := _economy(held):
        yield economy.words(held.actions) if held.actions else "free"
    for name, amount in ability.spend.items():
        resource = held.rules.resources.get(name)
        yield f"{amount} {resource.singular if resource and resource.singular and amount == '1' else name}"
    # A cooldown rules out a second use in the turn anyway.
    if most and (per is not Per.TURN or ability.cooldown is None):
        yield f"{'once' if most == 1 else f'{most} times'} a {per}"
    if ability.cooldown is not None:
        yield f"{ability.cooldown}-turn cooldown" if ability.cooldown else "once a turn"
    if ability.channel:
        yield f"channelled for {counted(ability.channel, 'turn')}"


def price(game: Game, unit: int, held: Held) -> float:
    """What the AI reckons that it gives up, apart from actions."""
    total = _USE_PRICE * (_limit(held)[1] is Per.BATTLE) + _COOLDOWN_PRICE * min(held.ability.cooldown or 0, 4)
    for _, resource, amount in _prices(game, unit, held):
        total += amount * abs(resource.worth) if resource else 0.7 * amount / game.health(unit).now
    return total
