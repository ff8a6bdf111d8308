"""The smallest book that uses most of the protocol: the engine's test subject."""

from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from tactics.authoring import (
    STEP,
    Action,
    Advice,
    Aim,
    Choice,
    Command,
    Condition,
    Count,
    DieSides,
    EventKind,
    Fact,
    Forecast,
    Form,
    Hooks,
    Idea,
    Integer,
    Moment,
    Param,
    Per,
    Play,
    Positive,
    Presentation,
    Rulebook,
    Sheet,
    Sheets,
    Slot,
    Stride,
    Until,
    attack_ideas,
    faces,
)

DAZED = "dazed"


class ToySheet(Sheet):
    health: Positive = 10
    speed: Integer = 1
    move: Count = 4
    range: Positive = 1
    die: DieSides = 6
    armor: Count = 0
    parries: Count = 1
    bombs: Count = 0
    flight: bool = False


class ToyHouse(Form):
    cover: Count = 1
    fall_damage: Count = 1


class Blow(NamedTuple):
    die: int
    bonus: int
    armor: int


def strike(dice, blow):
    return max(0, dice.roll(blow.die, "damage") + blow.bonus - blow.armor)


def facts(sheet, house):
    return [Fact("Speed", str(sheet.speed)), Fact("Damage", f"d{sheet.die}"), Fact("Armor", str(sheet.armor))]


def flies(sheet, house):
    return sheet.flight


def max_health(game, unit):
    return game.world.get(unit, ToySheet).health


def pace(game, unit):
    sheet = game.world.get(unit, ToySheet)
    return sheet.actions or 1, sheet.move


def slots(game, unit):
    sheet = game.world.get(unit, ToySheet)
    return [Slot((index, -sheet.speed)) for index in range(sheet.actions or 1)]


def ambush(game, side):
    for unit in game.units.of_side(side):
        game.conditions.attach(unit, Condition(DAZED, lock=True))


def slot_began(game, unit):
    if game.conditions.has(unit, DAZED):
        game.conditions.remove(unit, DAZED)
        game.log(f"{game.name(unit)} is dazed and loses the slot.", unit)
        game.timeline.finish(unit)


def actions(game, unit):
    sheet = game.world.get(unit, ToySheet)
    moved = game.timeline.has_open_slot(unit) and game.uses.count(unit, "move")
    stride = Stride(sheet.move * STEP, sheet.move * STEP * sheet.flight)
    yield Action("move", "Move", "move", Aim.DESTINATION, strides=(stride,), refusal="already moved" if moved else "")
    effort = Param("effort", "Effort (1 health a point)", range(min(3, game.health(unit).now or 1)))
    yield Action("strike", "Strike", "strike", Aim.FOE, attack=True, range=sheet.range, params=(effort,))
    yield Action("shove", "Shove", "shove", Aim.FOE, range=1)
    if sheet.bombs:
        refusal = "" if game.uses.count(unit, "bomb") < sheet.bombs else "none left"
        yield Action("bomb", "Bomb", "bomb", Aim.CELL, attack=True, range=5, radius=1, refusal=refusal)


def pay_for_move(game, action, unit, plan):
    game.uses.spend(unit, "move", Per.SLOT)


def perform(game, action, command):
    unit = command.unit
    game.timeline.finish(unit)
    if action.id == "shove":
        target = command.targets[0]
        game.movement.push(target, game.at(unit), 2)
        game.conditions.attach(target, Condition(DAZED, until=Until(Moment.SLOT_END, target), lock=True))
        return
    if action.id == "bomb":
        game.uses.spend(unit, "bomb")
    for target in game.combat.affected(action, command):
        _attack(game, action, command, target)
    if effort := command.number("effort"):
        _wound(game, unit, effort)


def _blow(game, command, target):
    cover = game.house(ToyHouse).cover * game.combat.in_cover(target, command.unit)
    bonus = command.number("effort") + game.combat.flanked(target)
    return Blow(game.world.get(command.unit, ToySheet).die, bonus, game.world.get(target, ToySheet).armor + cover)


def forecast(game, action, command, target):
    blow = _blow(game, command, target)
    damage, health = game.odds(strike, blow), game.health(target).now
    lines = (f"d{blow.die} + {blow.bonus}", f"against {blow.armor} armor")
    return Forecast(damage, damage.chance(lambda amount: amount >= health), Fraction(1), lines)


def _attack(game, action, command, target):
    unit = command.unit
    text = f"{game.name(unit)}: {action.name} at {game.name(target)}."
    game.combat.announce(unit, target, text, lambda: forecast(game, action, command, target))
    damage, rolls = game.roll(unit, strike, _blow(game, command, target))
    game.log(f"The die shows {faces(rolls)[0]}.", unit, target, kind=EventKind.DETAIL)
    _wound(game, target, 0 if _parries(game, target, damage) else damage, unit)


def _parries(game, unit, damage):
    choices, health = [Choice("take", "Take it", f"{damage} damage")], game.health(unit)
    if damage and game.uses.count(unit, "parry") < game.world.get(unit, ToySheet).parries:
        worth = damage / health.most - 0.3
        choices.append(Choice("parry", "Parry", "no damage", "parry", worth, saves=damage >= health.now))
    if game.choose(unit, "parry", f"{game.name(unit)} is struck for {damage}.", choices).id == "take":
        return False
    game.uses.spend(unit, "parry")
    return True


def _wound(game, unit, damage, source=0):
    game.combat.hurt(unit, damage, f"{game.name(unit)} takes {damage}.", source)
    if not game.health(unit).now:
        game.combat.put_down(unit, "knocked out", source)


def impact(game, unit, cells, cause):
    _wound(game, unit, cells * game.house(ToyHouse).fall_damage)


def ideas(game, unit, action, foes, friends):
    if action.id == "shove":
        dazeable = [foe for foe in foes if game.conditions.can_lock(foe, DAZED)]
        return [Idea(Command(unit, action.id, (foe,)), 0.15, why="dazes it") for foe in dazeable]
    return attack_ideas(game, unit, action, foes, friends)


TOY = Rulebook(
    name="toy",
    title="Toy",
    credit="A toy for the tests",
    sheet_type=ToySheet,
    house_type=ToyHouse,
    roster_file=Path(__file__).with_name("roster.toml"),
    rules_page=Path(__file__).with_name("rules.md"),
    action_kinds={"move": "Move.", "strike": "Attack.", "shove": "Push and daze.", "bomb": "Attack an area."},
    reaction_kinds={"parry": "Stop a blow, after its die is seen."},
    statuses={DAZED: "Loses its next slot."},
    sheets=Sheets(facts=facts, flies=flies),
    play=Play(
        max_health=max_health,
        slots=slots,
        actions=actions,
        pay_for_move=pay_for_move,
        perform=perform,
        forecast=forecast,
        impact=impact,
    ),
    hooks=Hooks(ambush=ambush, slot_began=slot_began),
    presentation=Presentation(pace=pace),
    advice=Advice(ideas=ideas),
)
