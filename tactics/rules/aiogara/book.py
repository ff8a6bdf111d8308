"""Aiogara: side phases by speed, a weapon triangle, three classes of armor, and spells cast from crystals."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from tactics.engine.commands.actions import Action, Command, Forecast
from tactics.engine.game import Game
from tactics.engine.rulebook.advice import Advice
from tactics.engine.rulebook.book import Rulebook
from tactics.engine.rulebook.gm import GmTools, wounded_sheet
from tactics.engine.rulebook.hooks import Hooks
from tactics.engine.rulebook.play import Play
from tactics.engine.rulebook.presentation import Presentation
from tactics.engine.rulebook.sheets import Sheets
from tactics.engine.systems.conditions import Condition
from tactics.engine.systems.movement import Plan
from tactics.engine.systems.timeline import Slot
from tactics.rules.aiogara import advice, attacks, display, gm, kit, menu, movement, phases, trigger_distance, turn
from tactics.rules.aiogara.house import House
from tactics.rules.aiogara.sheet import Character, faults, warnings
from tactics.rules.aiogara.statuses import HASTED, SLOWED, STATUSES
from tactics.shipped import RULES_PAGES


def _faults(sheet: Character, house: House) -> Iterable[str]:
    return faults(sheet)


def _warnings(sheet: Character, house: House) -> Iterable[str]:
    return warnings(sheet)


def _flies(sheet: Character, house: House) -> bool:
    return sheet.flight


def _max_health(game: Game, unit: int) -> int:
    return game.world.get(unit, Character).health


def _enlist(game: Game, unit: int) -> None:
    phases.admit(game, game.side(unit))
    kit.issue(game, unit)


def _ambush(game: Game, side: str) -> None:
    phases.send_last(game, side)
    turn.drop_guard(game, side)
    game.log(f"Caught off guard, {side} will go last, and no longer defend.")


def _slots(game: Game, unit: int) -> Sequence[Slot]:
    return (phases.slot(game, unit),)


def _condition_ended(game: Game, unit: int, condition: Condition) -> None:
    if condition.name in (HASTED, SLOWED):
        game.timeline.reschedule(unit)


def _pay_for_move(game: Game, action: Action, unit: int, plan: Plan) -> None:
    menu.pay_for_move(game, unit)


def _forecast(game: Game, action: Action, command: Command, target: int) -> Forecast:
    return attacks.forecast(game, command.unit, menu.means_of(game, command.unit, action), target)


def _pace(game: Game, unit: int) -> tuple[int, int]:
    return turn.attacks_a_turn(game.world.get(unit, Character)), movement.cells(game, unit)


def _set_health(game: Game, unit: int, health: int) -> None:
    game.combat.set_health(unit, health)
    if health:
        game.combat.raise_up(unit)
    else:
        attacks.defeat(game, unit)


def _rulings(game: Game, unit: int) -> Iterable[Action]:
    return gm.RULINGS


def _survivor(game: Game, unit: int) -> Character:
    return kit.carried_away(game, unit, wounded_sheet(game, unit))


BOOK: Rulebook[Character, House] = Rulebook(
    name="aiogara",
    title="Aiogara",
    credit="The Aiogara tabletop battle system",
    sheet_type=Character,
    house_type=House,
    roster_file=Path(__file__).with_name("roster.toml"),
    rules_page=RULES_PAGES / "aiogara.md",
    action_kinds=menu.ACTION_KINDS,
    statuses=STATUSES,
    sheets=Sheets(faults=_faults, warnings=_warnings, facts=display.facts, flies=_flies),
    play=Play(
        max_health=_max_health,
        slots=_slots,
        actions=menu.actions,
        refusal=menu.refusal,
        perform=menu.perform,
        pay_for_move=_pay_for_move,
        impact=attacks.impact,
        forecast=_forecast,
    ),
    hooks=Hooks(
        enlist=_enlist,
        begin=phases.flip_coin,
        ambush=_ambush,
        slot_began=turn.began,
        slot_ended=turn.ended,
        condition_ended=_condition_ended,
        stepped=trigger_distance.stepped,
    ),
    presentation=Presentation(
        pace=_pace,
        gauges=display.gauges,
        badges=display.badges,
        describe=display.describe,
        marks=trigger_distance.marks,
        move_warnings=trigger_distance.move_warnings,
        aftermath=display.aftermath,
    ),
    advice=Advice(ideas=advice.ideas, strength=advice.strength),
    gm=GmTools(
        set_health=_set_health,
        set_status=gm.set_status,
        sheet_changed=kit.issue,
        rulings=_rulings,
        apply_ruling=gm.apply_ruling,
        survivor=_survivor,
    ),
)
