"""The Overcharge rulebook: a table of contents."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from tactics.engine.commands.actions import Action, Command, Forecast, Idea, Param
from tactics.engine.commands.legality import action_of
from tactics.engine.game import Game
from tactics.engine.rulebook.advice import Advice
from tactics.engine.rulebook.book import Rulebook
from tactics.engine.rulebook.gm import GmTools, wounded_sheet
from tactics.engine.rulebook.hooks import Hooks
from tactics.engine.rulebook.play import Play
from tactics.engine.rulebook.presentation import Fact, Gauge, Mark, Presentation
from tactics.engine.rulebook.sheets import Sheets
from tactics.engine.state.world import BATTLE
from tactics.engine.systems.movement import Plan
from tactics.rules.overcharge import (
    advice,
    allowed,
    catalog,
    economy,
    harm,
    holding,
    initiative,
    interrupts,
    kinds,
    lulls,
    performing,
    rulings,
    secrets,
    showing,
    sorcery,
    statuses,
    stealth,
    strikes,
)
from tactics.rules.overcharge.house import House
from tactics.rules.overcharge.resources import points, sheet_of
from tactics.rules.overcharge.sheet import OverchargeSheet
from tactics.shipped import RULES_PAGES

_DEFENSES = (Param("defense", "Defense", ("passive", strikes.GUARD)),)


def _facts(sheet: OverchargeSheet, house: House) -> Iterable[Fact]:
    return list(showing.facts(sheet, house))


def _flies(sheet: OverchargeSheet, house: House) -> bool:
    return sheet.flight


def _max_health(game: Game, unit: int) -> int:
    return sheet_of(game, unit).most_resolve


def _turn_began(game: Game) -> None:
    economy.begin_round(game)
    game.world.remove(BATTLE, lulls.LastTurn)


def _turn_ended(game: Game) -> None:
    for unit in game.world.each(economy.Holding):
        holding.lose_turn(game, unit)
    sorcery.fade_walls(game)


def _slot_began(game: Game, unit: int) -> None:
    harm.regenerate(game, unit)
    economy.begin_slot(game, unit)


def _slot_ended(game: Game, unit: int) -> None:
    game.world.set(BATTLE, lulls.LastTurn(unit))
    interrupts.slot_ended(game, unit)


def _action(game: Game, unit: int, id_: str) -> Action | None:
    return allowed.action(game, unit, id_) or game.actions(unit).get(id_)


def _refusal(game: Game, action: Action, command: Command) -> str:
    return allowed.command_refusal(game, command)


def _intercept(game: Game, command: Command) -> bool:
    if not game.world.each(economy.Holding):
        return False
    normal = catalog.is_normal(action_of(game, command))
    return normal and interrupts.intercept(game, command)


def _pay_for_move(game: Game, action: Action, unit: int, plan: Plan) -> None:
    economy.spend_move(game, unit)
    economy.finish_if_spent(game, unit)


def _forecast(game: Game, action: Action, command: Command, target: int) -> Forecast:
    return strikes.forecast_command(game, command, target)


def _defense_params(game: Game, target: int) -> Sequence[Param]:
    return _DEFENSES


def _pace(game: Game, unit: int) -> tuple[int, int]:
    sheet = sheet_of(game, unit)
    return sheet.normals, sheet.move(game.house(House))


def _gauges(game: Game, unit: int) -> Iterable[Gauge]:
    return list(showing.gauges(game, unit))


def _badges(game: Game, unit: int) -> Iterable[str]:
    return list(showing.badges(game, unit))


def _describe(game: Game, unit: int) -> Iterable[Fact]:
    return list(showing.describe(game, unit))


def _marks(game: Game) -> Iterable[Mark]:
    return list(showing.marks(game))


def _aftermath(game: Game, unit: int) -> Iterable[str]:
    return list(showing.aftermath(game, unit))


def _ideas(game: Game, unit: int, action: Action, foes: Sequence[int], friends: Sequence[int]) -> Iterable[Idea]:
    return advice.ideas(game, unit, action, foes, friends) if action.kind in kinds.ACTIONS else ()


def _survivor(game: Game, unit: int) -> OverchargeSheet:
    sheet: OverchargeSheet = wounded_sheet(game, unit)
    return sheet.changed({"overcharge": points(game, unit)})


BOOK: Rulebook[OverchargeSheet, House] = Rulebook(
    name="overcharge",
    title="Overcharge",
    credit="Magical-girl combat rules by an anonymous author, 2015",
    sheet_type=OverchargeSheet,
    house_type=House,
    roster_file=Path(__file__).with_name("roster.toml"),
    rules_page=RULES_PAGES / "overcharge.md",
    action_kinds=kinds.ACTIONS,
    reaction_kinds=kinds.REACTIONS,
    statuses=statuses.STATUSES,
    sheets=Sheets(facts=_facts, flies=_flies),
    play=Play(
        max_health=_max_health,
        slots=initiative.slots,
        actions=allowed.actions,
        action=_action,
        refusal=_refusal,
        perform=performing.perform,
        pay_for_move=_pay_for_move,
        impact=harm.impact,
        forecast=_forecast,
        defense_params=_defense_params,
    ),
    hooks=Hooks(
        enlist=initiative.roll_initiative,
        ambush=stealth.ambush,
        turn_began=_turn_began,
        turn_ended=_turn_ended,
        between_slots=lulls.between_turns,
        slot_began=_slot_began,
        slot_resumed=interrupts.resume,
        slot_ended=_slot_ended,
        intercept=_intercept,
    ),
    presentation=Presentation(
        pace=_pace,
        gauges=_gauges,
        badges=_badges,
        describe=_describe,
        marks=_marks,
        aftermath=_aftermath,
        conceal=secrets.conceal,
    ),
    advice=Advice(ideas=_ideas, strength=advice.strength, comeback=advice.comeback),
    gm=GmTools(
        set_health=harm.set_resolve,
        set_status=statuses.overrule,
        sheet_changed=harm.sheet_changed,
        survivor=_survivor,
        rulings=rulings.rulings,
        apply_ruling=rulings.apply,
    ),
)
