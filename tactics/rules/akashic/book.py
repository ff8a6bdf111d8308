"""The Akashic Records, as the engine meets it."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from tactics.engine.commands.actions import END_TURN, PASS, Action, Command, Forecast, Idea, Param
from tactics.engine.game import Game
from tactics.engine.rulebook.advice import Advice
from tactics.engine.rulebook.book import Rulebook
from tactics.engine.rulebook.gm import GmTools, set_health, wounded_sheet
from tactics.engine.rulebook.hooks import Hooks
from tactics.engine.rulebook.play import Play
from tactics.engine.rulebook.presentation import Fact, Presentation
from tactics.engine.rulebook.sheets import Sheets
from tactics.engine.systems.movement import Plan
from tactics.rules.akashic import (
    advice,
    apt,
    attacks,
    auras,
    display,
    distance,
    flight,
    forecasts,
    harm,
    menu,
    reactions,
    rulings,
    soft,
)
from tactics.rules.akashic.fighter import fighter, fighter_from
from tactics.rules.akashic.house import HouseRules
from tactics.rules.akashic.sheet import AkashicSheet, faults, warnings
from tactics.shipped import RULES_PAGES


def _warnings(sheet: AkashicSheet, house: HouseRules) -> Iterable[str]:
    return (*warnings(sheet), *reactions.warnings(fighter_from(sheet, house)))


def _facts(sheet: AkashicSheet, house: HouseRules) -> Iterable[Fact]:
    return display.facts(fighter_from(sheet, house))


def _flies(sheet: AkashicSheet, house: HouseRules) -> bool:
    return sheet.flight_level > 0


def _ambush(game: Game, side: str) -> None:
    for unit in game.units.of_side(side):
        soft.surprise(game, unit)


def _slot_began(game: Game, unit: int) -> None:
    attacks.land_marked_spell(game, unit)
    harm.lose_action_to_stun(game, unit)


def _slot_ended(game: Game, unit: int) -> None:
    if flight.gait(game, unit) is flight.Gait.TAKING_OFF:
        game.timeline.reschedule(unit)


def _settle(game: Game) -> None:
    flight.settle(game)
    auras.settle(game)
    attacks.drop_marks_of_the_fallen(game)


def _intercept(game: Game, command: Command) -> bool:
    if command.action in (PASS.id, END_TURN.id):
        game.world.remove(command.unit, flight.Dive)
    return False


def _perform(game: Game, action: Action, command: Command) -> None:
    attacks.perform(game, command)


def _pay_for_move(game: Game, action: Action, unit: int, plan: Plan) -> None:
    apt.pay(game, unit, plan.tier + 1)
    flight.set_out(game, unit, plan.route)


def _forecast(game: Game, action: Action, command: Command, target: int) -> Forecast:
    return forecasts.of_command(game, command, target)


def _defense_params(game: Game, target: int) -> Sequence[Param]:
    # The AI never asks about a defense, and is quicker without the options.
    return forecasts.DEFENSE_PARAMS if game.narrating else ()


def _pace(game: Game, unit: int) -> tuple[int, int]:
    own = fighter(game, unit)
    return own.apt, distance.cells(own, flight.Gait.ON_FOOT)


def _move_warnings(game: Game, unit: int, plan: Plan) -> Iterable[str]:
    return display.move_warnings(game, unit, plan.route.points[-1])


def _ideas(game: Game, unit: int, action: Action, foes: Sequence[int], friends: Sequence[int]) -> Iterable[Idea]:
    return advice.ideas(game, unit, action, foes)


def _survivor(game: Game, unit: int) -> AkashicSheet:
    # The Health of an aura stays behind, so the wound must fit the sheet's own.
    sheet: AkashicSheet = wounded_sheet(game, unit)
    return sheet.changed({"injury": min(sheet.injury, auras.own_health(fighter(game, unit)) - 1)})


BOOK: Rulebook[AkashicSheet, HouseRules] = Rulebook(
    name="akashic",
    title="Akashic",
    credit="The Akashic Records 1.3, by Rukia",
    sheet_type=AkashicSheet,
    house_type=HouseRules,
    roster_file=Path(__file__).with_name("roster.toml"),
    rules_page=RULES_PAGES / "akashic.md",
    action_kinds=menu.KINDS,
    reaction_kinds=reactions.KINDS,
    statuses=soft.STATUSES,
    sheets=Sheets(faults=faults, warnings=_warnings, facts=_facts, flies=_flies),
    play=Play(
        max_health=auras.max_health,
        slots=apt.slots,
        actions=menu.actions,
        perform=_perform,
        pay_for_move=_pay_for_move,
        impact=harm.impact,
        forecast=_forecast,
        defense_params=_defense_params,
    ),
    hooks=Hooks(
        enlist=auras.enlist,
        begin=auras.check_names,
        ambush=_ambush,
        turn_began=harm.burn,
        turn_ended=soft.turn_ended,
        slot_began=_slot_began,
        slot_ended=_slot_ended,
        settle=_settle,
        intercept=_intercept,
    ),
    presentation=Presentation(
        known_fields=auras.known_fields,
        pace=_pace,
        gauges=display.gauges,
        badges=display.badges,
        marks=display.marks,
        move_warnings=_move_warnings,
        aftermath=display.aftermath,
    ),
    advice=Advice(ideas=_ideas, strength=advice.strength),
    gm=GmTools(
        set_health=partial(set_health, state=harm.KNOCKED_OUT),
        set_status=soft.set_status,
        sheet_changed=auras.sheet_changed,
        rulings=rulings.rulings,
        apply_ruling=rulings.apply,
        survivor=_survivor,
    ),
)
