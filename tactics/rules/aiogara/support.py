"""What support spells and potions do: heal, haste, slow and ward."""

from tactics.engine.game import Game
from tactics.engine.systems.conditions import Condition, Moment, Until
from tactics.engine.text.wording import counted
from tactics.rules.aiogara import movement, phases
from tactics.rules.aiogara.house import House
from tactics.rules.aiogara.magic import Effect, Enchantment
from tactics.rules.aiogara.statuses import HASTED, SLOWED, WARDED

STATUS_OF = {Effect.HASTE: HASTED, Effect.SLOW: SLOWED, Effect.WARD: WARDED}
EFFECT_OF = {status: effect for effect, status in STATUS_OF.items()}


def summary(effect: Effect, source: Enchantment, house: House) -> str:
    amount, turns = source.strength(effect, house), counted(source.lasts(house), "turn")
    match effect:
        case Effect.HEAL:
            return f"heals {amount}"
        case Effect.HASTE:
            return f"+{amount} speed, +{house.haste_movement}% movement for {turns}"
        case Effect.SLOW:
            return f"−{amount} speed, −{house.slow_movement}% movement for {turns}"
        case Effect.WARD:
            return f"−{amount}% spell damage for {turns}"


def refusal(game: Game, effect: Effect, target: int) -> str:
    health = game.health(target)
    return f"{game.name(target)} is unhurt" if effect is Effect.HEAL and health.now == health.most else ""


def apply(game: Game, effect: Effect, source: Enchantment, unit: int, target: int) -> None:
    name, house = game.name(target), game.house(House)
    if effect is Effect.HEAL:
        health = game.health(target)
        healed = min(source.strength(effect, house), health.most - health.now)
        game.combat.heal(target, healed, f"{name} heals {healed}: {health.now + healed}/{health.most}.", unit)
        return
    speed, cells = phases.speed(game, target), movement.cells(game, target)
    enchant(game, effect, source, target)
    if effect is Effect.WARD:
        game.log(f"{name} is warded: {summary(effect, source, house)}.", target)
    else:
        changes = f"speed {speed} → {phases.speed(game, target)}, move {cells} → {movement.cells(game, target)}"
        game.log(f"{name} is {STATUS_OF[effect]}: {changes}.", target)


def enchant(game: Game, effect: Effect, source: Enchantment, target: int) -> None:
    """Put a lasting effect on, and reorder at once. A turn that is under way does not count against it."""
    house = game.house(House)
    until = Until(Moment.SLOT_END, target, source.lasts(house) + game.timeline.under_way(target))
    game.conditions.attach(target, Condition(STATUS_OF[effect], source.strength(effect, house), until=until))
    game.timeline.reschedule(target)
