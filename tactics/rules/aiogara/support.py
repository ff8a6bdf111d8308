"""What support spells and potions do: heal, haste, slow and ward."""

from tactics.authoring import Game, counted, whole_slots
from tactics.rules.aiogara import movement, turns
from tactics.rules.aiogara.house import House
from tactics.rules.aiogara.magic import Enchantment, SupportEffect
from tactics.rules.aiogara.statuses import HASTED, SLOWED, STATUSES, WARDED

STATUS_OF = {SupportEffect.HASTE: HASTED, SupportEffect.SLOW: SLOWED, SupportEffect.WARD: WARDED}
EFFECT_OF = {status: effect for effect, status in STATUS_OF.items()}


def summary(effect: SupportEffect, source: Enchantment, house: House) -> str:
    amount, turns = source.strength(effect, house), counted(source.lasts(house), "turn")
    match effect:
        case SupportEffect.HEAL:
            return f"heals {amount}"
        case SupportEffect.HASTE:
            return f"+{amount} speed, +{house.haste_movement}% movement for {turns}"
        case SupportEffect.SLOW:
            return f"−{amount} speed, −{house.slow_movement}% movement for {turns}"
        case SupportEffect.WARD:
            return f"−{amount}% spell damage for {turns}"


def refusal(game: Game, effect: SupportEffect, target: int) -> str:
    health = game.health(target)
    return f"{game.name(target)} is unhurt" if effect is SupportEffect.HEAL and health.now == health.most else ""


def apply(game: Game, effect: SupportEffect, source: Enchantment, unit: int, target: int) -> None:
    name, house = game.name(target), game.house(House)
    if effect is SupportEffect.HEAL:
        health = game.health(target)
        healed = min(source.strength(effect, house), health.most - health.now)
        game.combat.heal(target, healed, f"{name} heals {healed}: {health.now + healed}/{health.most}.", unit)
        return
    speed, cells = turns.speed(game, target), movement.cells(game, target)
    enchant(game, effect, source, target)
    if effect is SupportEffect.WARD:
        game.log(f"{name} is warded: {summary(effect, source, house)}.", target)
    else:
        changes = f"speed {speed} → {turns.speed(game, target)}, move {cells} → {movement.cells(game, target)}"
        game.log(f"{name} is {STATUS_OF[effect]}: {changes}.", target)


def enchant(game: Game, effect: SupportEffect, source: Enchantment, target: int) -> None:
    """Put a lasting effect on, and reorder at once. A turn that is under way does not count against it."""
    house = game.house(House)
    times = whole_slots(game, target, source.lasts(house))
    STATUSES.put_on(game, target, STATUS_OF[effect], source.strength(effect, house), times=times)
    game.timeline.reschedule(target)
