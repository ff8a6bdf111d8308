"""Units of equal initiative act at once: damage among them is held until the last has acted."""

from tactics.engine.game import Game
from tactics.kit.initiative import Initiative
from tactics.rules.nanoha import damage
from tactics.rules.nanoha.components import HeldHarm, Injury


def deal(game: Game, target: int, harm: Injury, source: int) -> None:
    world = game.world
    tied = target != source and world.get(target, Initiative) == world.get(source, Initiative)
    if harm.boxes and tied and (world.each(HeldHarm) or _others_still_to_act(game)):
        hold(game, target, harm, source)
    else:
        damage.hurt(game, target, harm, source)


def hold(game: Game, target: int, harm: Injury, source: int) -> None:
    damage.report(game, target, harm, source, ", once all at this initiative have acted")
    held = game.world.find(target, HeldHarm) or HeldHarm(())
    game.world.set(target, HeldHarm((*held.blows, (harm, source))))


def release(game: Game) -> None:
    """Between slots: let held damage take effect, if its moment is over."""
    if not game.world.each(HeldHarm) or _others_still_to_act(game):
        return
    for unit, held in game.world.each(HeldHarm).items():
        game.world.remove(unit, HeldHarm)
        for harm, source in held.blows if unit in game.units.on_board() else ():
            game.log(f"{game.name(unit)} now feels the {damage.described(harm)}.", unit)
            damage.suffer(game, unit, harm, source)


def held_boxes(game: Game, unit: int) -> int:
    held = game.world.each(HeldHarm).get(unit)
    return sum(harm.boxes for harm, _ in held.blows) if held else 0


def _others_still_to_act(game: Game) -> bool:
    return any(still_to_act(game, unit) for unit in game.units.standing())


def still_to_act(game: Game, unit: int) -> bool:
    now = game.timeline.clock.reached
    return any(slot.order == now for slot in game.timeline.remaining(unit))
