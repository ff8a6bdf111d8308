"""Applying the edits of a GM or a trigger to a battle."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tactics.engine.board.cells import Point, cell_name, parse_point, point_name
from tactics.engine.commands import edits
from tactics.engine.commands.actions import Aim, Command
from tactics.engine.commands.given_conditions import give_condition, lift_condition
from tactics.engine.commands.gm_results import apply_result, roll_dice
from tactics.engine.commands.legality import with_defaults
from tactics.engine.commands.map_edits import change_map
from tactics.engine.errors import Refused
from tactics.engine.forms.form import overlay
from tactics.engine.forms.validation import checked_sheet, placement_fault
from tactics.engine.history.events import GM_ONLY, EventKind
from tactics.engine.state.components import Control
from tactics.engine.systems.units import Origin, Reserve
from tactics.engine.text.names import fold, pick

if TYPE_CHECKING:
    from tactics.engine.game import Game


def apply_edit(game: Game, edit: edits.AnyEdit) -> None:
    """Raises an InputError if the edit makes no sense now; the caller rolls back what it had done."""
    match edit:
        case edits.Narrate(text=text, secret=secret):
            game.log(text, kind=EventKind.NARRATION, audience=GM_ONLY if secret else None)
        case edits.PointAt(at=at):
            game.log(f"Look at {at}.", kind=EventKind.POINTER, points=(_on_map(game, at),))
        case edits.UseTableDice(on=on):
            game.use_table_dice(on)
            game.log("The dice are now rolled at the table." if on else "The game now rolls the dice.")
        case edits.RollDice():
            roll_dice(game, edit)
        case edits.ApplyResult():
            apply_result(game, edit)
        case edits.Add():
            _add(game, edit)
        case edits.ChangeTerrain() | edits.ChangeWall() | edits.SetDoor() | edits.RevealArea() | edits.HideArea():
            change_map(game, edit)
        case edits.Reorder():
            _reorder(game, edit)
        case edits.Ambush(side=side):
            ambush(game, pick("side", side, game.units.sides()))
        case edits.Fire():
            _fire(game, edit)
        case _:
            _edit_units(game, edit, game.units.named(edit.unit))


def _edit_units(game: Game, edit: edits.AnyEdit, units: list[int]) -> None:
    if isinstance(edit, edits.Move) and len(units) > 1:
        _gather(game, units, edit)
    else:
        for unit in units:
            _UNIT_EDITS[type(edit)](game, unit, edit)


def ambush(game: Game, side: str) -> None:
    game.log(f"An ambush is sprung on {side}!")
    game.book.hooks.ambush(game, side)


def _on_map(game: Game, place: str) -> Point:
    point = parse_point(place)
    if not game.grid.contains(point.cell):
        raise Refused(f"{place} is off the map")
    return point


def _require_on_board(game: Game, unit: int) -> None:
    if unit not in game.units.on_board():
        raise Refused(f"{game.name(unit)} is not on the board")


def _require_room(game: Game, name: str, point: Point, flies: bool, unit: int | None = None) -> None:
    if fault := placement_fault(game.grid, point, flies):
        raise Refused(f"{name}: {fault}")
    other = game.units.in_column(point.cell)
    if other is not None and other != unit:
        raise Refused(f"{game.name(other)} is already at {cell_name(point.cell)}")


def _add(game: Game, edit: edits.Add) -> None:
    spec, book = edit.spec, game.book
    sheet = checked_sheet(book, spec.sheet, game.house(book.house_type))
    _require_room(game, spec.name, parse_point(spec.at), book.sheets.flies(sheet, game.house(book.house_type)))
    side = next((side for side in game.units.sides() if fold(side) == fold(spec.side)), spec.side)
    status = [pick("status", name, book.statuses) for name in spec.status]
    unit = game.units.enlist(spec.changed({"side": side, "status": status}))
    game.log(f"{game.name(unit)} joins the battle at {spec.at}.", unit, points=(parse_point(spec.at),))


def _reorder(game: Game, edit: edits.Reorder) -> None:
    units = [unit for name in edit.units for unit in game.units.named(name)]
    if spent := [unit for unit in units if not game.timeline.remaining(unit)]:
        raise Refused(f"{game.name(spent[0])} has no slot to come in this turn")
    for unit in reversed(units):
        game.timeline.shift(unit, first=True)
    side = game.side(units[0]) if units else ""
    if len(units) > 1 and {fold(name) for name in edit.units} == {fold(side)}:
        game.log(f"Everyone in {side} moves up the order.", units[0])
        return
    for unit in units:
        game.log(f"{game.name(unit)} moves up the order.", unit)


def _fire(game: Game, edit: edits.Fire) -> None:
    names = [trigger.name or f"trigger {number}" for number, trigger in enumerate(game.scenario.triggers, 1)]
    index = names.index(pick("trigger", edit.trigger, names))
    if index in game.triggers.fired():
        raise Refused(f'"{names[index]}" has already fired')
    game.triggers.fire(index)


def _reveal(game: Game, unit: int, edit: edits.Reveal) -> None:
    game.visibility.reveal(unit)


def _hide(game: Game, unit: int, edit: edits.Hide) -> None:
    _require_on_board(game, unit)
    if game.visibility.seen(unit, game.scenario.spot_distance):
        raise Refused(f"{game.name(unit)} is too near an enemy to hide")
    game.visibility.hide(unit)
    game.log(f"{game.name(unit)} is hidden.", unit)


def _conceal(game: Game, unit: int, edit: edits.Conceal) -> None:
    game.concealment.set(unit, edit.on)
    game.log(f"{game.name(unit)}'s stats are {'concealed' if edit.on else 'revealed'}.", unit)


def _rouse(game: Game, unit: int, edit: edits.Rouse) -> None:
    game.sleep.rouse(unit)


def _put_to_sleep(game: Game, unit: int, edit: edits.PutToSleep) -> None:
    if not game.units.stands(unit):
        return
    if game.sleep.sees_an_enemy(unit):
        raise Refused(f"{game.name(unit)} has an enemy in sight, and would wake at once")
    game.sleep.put_to_sleep(unit)
    game.fog.give_up_move(unit)
    game.timeline.finish(unit)
    game.log(f"{game.name(unit)} falls asleep.", unit)


def _spawn(game: Game, unit: int, edit: edits.Spawn) -> None:
    if game.world.find(unit, Reserve) is not None:
        game.units.bring_on(unit, _on_map(game, edit.at) if edit.at else game.world.get(unit, Origin).at)
    elif len(game.units.named(edit.unit)) == 1:
        raise Refused(f"{game.name(unit)} is not in reserve")


def _remove(game: Game, unit: int, edit: edits.Remove) -> None:
    game.log(f"{game.name(unit)} leaves the battle.", unit)
    game.world.remove(unit, Reserve)
    game.units.take_off_board(unit, "removed")


def _move(game: Game, unit: int, edit: edits.Move) -> None:
    _require_on_board(game, unit)
    _require_room(game, game.name(unit), goal := parse_point(edit.at), game.flight.can_fly(unit), unit)
    _put(game, unit, goal)


def _gather(game: Game, named: list[int], edit: edits.Move) -> None:
    """Several cannot share a cell, so each takes the nearest place that has room for it."""
    units, goal = [unit for unit in named if unit in game.units.on_board()], parse_point(edit.at)
    if not units:
        raise Refused(f"none of {edit.unit} is on the board")
    if fault := placement_fault(game.grid, goal, flies=True):
        raise Refused(f"{edit.unit}: {fault}")
    for unit in units:
        if (place := game.movement.free_place_near(unit, goal)) is None:
            raise Refused(f"there is no room on the map for {game.name(unit)}")
        _put(game, unit, place)


def _put(game: Game, unit: int, goal: Point) -> None:
    start = game.at(unit)
    game.movement.place(unit, goal)
    game.log(f"{game.name(unit)} is moved to {point_name(goal)}.", unit, kind=EventKind.MOVE, points=(start, goal))


def _set_health(game: Game, unit: int, edit: edits.SetHealth) -> None:
    _require_on_board(game, unit)
    if edit.to > (most := max(game.health(unit).most, game.health(unit).now)):
        raise Refused(f"{game.name(unit)} has at most {most} health; change the sheet for more")
    game.log(f"{game.name(unit)}'s health is set to {edit.to}.", unit, audience=(game.side(unit),))
    game.book.gm.set_health(game, unit, edit.to)


def _change_sheet(game: Game, unit: int, edit: edits.ChangeSheet) -> None:
    book = game.book
    fields = overlay(game.world.get(unit, book.sheet_type).plain(), edit.fields)
    game.world.set(unit, checked_sheet(book, fields, game.house(book.house_type)))
    book.gm.sheet_changed(game, unit)
    game.combat.refit(unit)
    game.timeline.reschedule(unit)
    game.log(f"{game.name(unit)}'s sheet changes: {', '.join(edit.fields)}.", unit, audience=(game.side(unit),))


def _set_status(game: Game, unit: int, edit: edits.SetStatus) -> None:
    held = [] if edit.on else [condition.name for condition in game.conditions.on(unit)]
    status = pick("status", edit.status, [*game.book.statuses, *held])
    _set_condition(game, unit, edits.SetCondition(unit=edit.unit, condition=status, on=edit.on))


def _set_condition(game: Game, unit: int, edit: edits.SetCondition) -> None:
    if edit.on:
        give_condition(game, unit, edit.condition, edit.lasts)
    else:
        lift_condition(game, unit, edit.condition)


def _delay(game: Game, unit: int, edit: edits.Delay) -> None:
    if game.timeline.remaining(unit) and game.units.stands(unit):
        game.timeline.shift(unit, first=False)
        game.log(f"{game.name(unit)} is delayed to the end of the turn.", unit)


def _hand_over(game: Game, unit: int, edit: edits.HandOver) -> None:
    game.world.set(unit, Control(str(edit.to)))
    game.log(f"{game.name(unit)} is now played by: {edit.to}.", unit, audience=GM_ONLY)


def _rule(game: Game, unit: int, edit: edits.Ruling) -> None:
    rulings = {ruling.id: ruling for ruling in game.book.gm.rulings(game, unit)}
    ruling = rulings[pick("ruling", edit.ruling, rulings)]
    targets = tuple(game.units.named(edit.target)[:1]) if edit.target else ()
    if ruling.refusal or (ruling.aim is not Aim.NOTHING and not targets):
        raise Refused(f"{ruling.name}: {ruling.refusal or 'needs a target'}")
    options = with_defaults(tuple(edit.options.items()), ruling.params)
    game.book.gm.apply_ruling(game, Command(unit, ruling.id, targets, options=options))


_UNIT_EDITS: dict[type, Callable[..., None]] = {
    edits.Reveal: _reveal,
    edits.Hide: _hide,
    edits.Conceal: _conceal,
    edits.Rouse: _rouse,
    edits.PutToSleep: _put_to_sleep,
    edits.Spawn: _spawn,
    edits.Remove: _remove,
    edits.Move: _move,
    edits.SetHealth: _set_health,
    edits.ChangeSheet: _change_sheet,
    edits.SetStatus: _set_status,
    edits.SetCondition: _set_condition,
    edits.Delay: _delay,
    edits.HandOver: _hand_over,
    edits.Ruling: _rule,
}
