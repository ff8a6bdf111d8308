"""Units of equal initiative act at once: damage among them is held until the last has acted."""

from tactics.engine.game import Game
from tactics.rules.nanoha import injuries
from tactics.rules.nanoha.state import Harm, HeldHarm, Initiative


def deal(game: Game, target: int, harm: Harm, source: int) -> None:
    world = game.world
    tied = target != source and world.get(target, Initiative) == world.get(source, Initiative)
    if not (harm.boxes and tied and (world.each(HeldHarm) or _others_still_to_act(game))):
        injuries.hurt(game, target, harm, source)
        return
    injuries.report(game, target, harm, source, ", once all at this initiative have acted")
    held = world.find(target, HeldHarm) or HeldHarm(())
    world.set(target, HeldHarm((*held.blows, (harm, source))))


def release(game: Game) -> None:
    """Between slots: let held damage take effect, if its moment is over."""
    if not game.world.each(HeldHarm) or _others_still_to_act(game):
        return
    for unit, held in game.world.each(HeldHarm).items():
        game.world.remove(unit, HeldHarm)
        for harm, source in held.blows if unit in game.units.on_board() else ():
            game.log(f"{game.name(unit)} now feels the {injuries.described(harm)}.", unit)
            injuries.suffer(game, unit, harm, source)


def held_boxes(game: Game, unit: int) -> int:
    held = game.world.each(HeldHarm).get(unit)
    return sum(harm.boxes for harm, _ in held.blows) if held else 0


def _others_still_to_act(game: Game) -> bool:
    timeline = game.timeline
    now = timeline.clock.reached
    return any(slot.order == now for unit in game.units.standing() for slot in timeline.remaining(unit))
