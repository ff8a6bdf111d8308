"""Units of equal initiative act at once: damage among them is held until the last has acted."""

from tactics.engine.game import Game
from tactics.engine.history.events import Impact
from tactics.rules.nanoha import injuries
from tactics.rules.nanoha.state import Harm, HeldHarm, Initiative


def deal(game: Game, target: int, harm: Harm, source: int) -> None:
    world = game.world
    tied = target != source and world.get(target, Initiative) == world.get(source, Initiative)
    if harm.boxes and tied and (world.each(HeldHarm) or _others_still_to_act(game)):
        _hold(game, target, harm, source)
    else:
        injuries.hurt(game, target, harm, source)


def impact(game: Game, unit: int, cells: int, cause: Impact) -> None:
    """A collision cannot take away the action of a unit that acts at this very moment."""
    harm = injuries.impact_harm(game, unit, cells, cause)
    if harm is None:
        return
    if harm.boxes and cause is Impact.COLLISION and _still_to_act(game, unit):
        _hold(game, unit, harm, 0)
    else:
        injuries.hurt(game, unit, harm)


def _hold(game: Game, target: int, harm: Harm, source: int) -> None:
    injuries.report(game, target, harm, source, ", once all at this initiative have acted")
    held = game.world.find(target, HeldHarm) or HeldHarm(())
    game.world.set(target, HeldHarm((*held.blows, (harm, source))))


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
    return any(_still_to_act(game, unit) for unit in game.units.standing())


def _still_to_act(game: Game, unit: int) -> bool:
    now = game.timeline.clock.reached
    return any(slot.order == now for slot in game.timeline.remaining(unit))
