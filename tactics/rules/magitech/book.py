"""The Magitech rulebook: where the engine finds each rule."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from tactics.engine.commands.actions import FLEE, Action, Command, Forecast, Param
from tactics.engine.game import Game
from tactics.engine.rulebook.advice import Advice
from tactics.engine.rulebook.book import Rulebook
from tactics.engine.rulebook.gm import GmTools
from tactics.engine.rulebook.hooks import Hooks
from tactics.engine.rulebook.play import Play
from tactics.engine.rulebook.presentation import Presentation
from tactics.engine.rulebook.sheets import Sheets
from tactics.engine.systems.conditions import Condition
from tactics.engine.systems.movement import Plan
from tactics.engine.systems.timeline import Slot
from tactics.rules.magitech import advice, aiding, attacking, blows, menu, rulings, showing, statuses, turns, wounds
from tactics.rules.magitech.defenses import HIGHEST, defense_scores
from tactics.rules.magitech.house import House
from tactics.rules.magitech.sheet import Character, faults, warnings
from tactics.rules.magitech.terms import AMBUSHED, CONTROLLED, EDGE, Defense
from tactics.shipped import RULES_PAGES

_WHAT_IFS = (
    Param("defense", "Defense", (HIGHEST, *(defense.value for defense in Defense))),
    Param(EDGE, "The GM grants an edge", (*blows.NO, *blows.YES)),
)


def _flies(sheet: Character, house: House) -> bool:
    return sheet.flight


def _max_health(game: Game, unit: int) -> int:
    return game.world.get(unit, Character).hit_points(game.house(House))


def _ambush(game: Game, side: str) -> None:
    for unit in game.units.of_side(side):
        statuses.give(game, unit, AMBUSHED)


def _slots(game: Game, unit: int) -> Sequence[Slot]:
    return (turns.slot(game, unit),)


def _condition_ended(game: Game, unit: int, condition: Condition) -> None:
    if condition.name == CONTROLLED:
        game.units.sway(unit, None)


def _refusal(game: Game, action: Action, command: Command) -> str:
    if action.id == FLEE.id and game.conditions.has(command.unit, CONTROLLED):
        return "a controlled unit cannot be made to flee"
    if action.attack:
        return attacking.refusal(game, action, command)
    return aiding.refusal(game, command) if command.targets else ""


def _perform(game: Game, action: Action, command: Command) -> None:
    unit, sheet = command.unit, game.world.get(command.unit, Character)
    turns.spend(game, unit)
    if (sheet.attacks_by_id.get(action.id) or sheet.aid_by_id[action.id]).uses is not None:
        game.uses.spend(unit, action.id)
    if action.attack:
        attacking.perform(game, action, command)
    else:
        aiding.perform(game, command)


def _pay_for_move(game: Game, action: Action, unit: int, plan: Plan) -> None:
    if action.id != menu.SPRINT:
        turns.spend(game, unit, plan.tier + 1)
        return
    turns.spend(game, unit, turns.sprint_price(game, unit))
    turns.start_sprinting(game, unit)
    scores = defense_scores(game, unit)
    game.log(f"{game.name(unit)} sprints: Brace {scores[Defense.BRACE]}, Dodge {scores[Defense.DODGE]}.", unit)


def _forecast(game: Game, action: Action, command: Command, target: int) -> Forecast:
    return blows.forecast(game, blows.match_up(game, command, target), target)


def _defense_params(game: Game, target: int) -> Sequence[Param]:
    return _WHAT_IFS


def _pace(game: Game, unit: int) -> tuple[int, int]:
    cells = game.world.get(unit, Character).agility * game.house(House).move_per_agility
    return turns.actions_a_turn(game, unit), cells


def _set_status(game: Game, unit: int, status: str, on: bool) -> None:
    if on:
        statuses.give(game, unit, status)
    else:
        statuses.lift(game, unit, status)


def _sheet_changed(game: Game, unit: int) -> None:
    turns.finish_if_spent(game, unit)
    wounds.succumb(game, unit)


def _rulings(game: Game, unit: int) -> Iterable[Action]:
    return rulings.RULINGS


BOOK: Rulebook[Character, House] = Rulebook(
    name="magitech",
    title="Magitech",
    credit="The Magitech Chronicles",
    sheet_type=Character,
    house_type=House,
    roster_file=Path(__file__).with_name("roster.toml"),
    rules_page=RULES_PAGES / "magitech.md",
    action_kinds={
        menu.MOVE: "Go Agility × 2 cells for an action.",
        menu.SPRINT: "Go Agility × 5 cells for both actions, with Brace 0 and Dodge +1.",
        "weapon": "Roll successes against Brace or Dodge. Armor softens a hit.",
        "spell": "An attack with an aspect. Skepticism and resistance apply.",
        "control": "A spell that turns an enemy for one turn.",
        "heal": "Restore hit points, even to the disabled.",
        "ward": "Give a friend more armor.",
    },
    statuses=statuses.STATUSES,
    sheets=Sheets(faults=faults, warnings=warnings, facts=showing.facts, flies=_flies),
    play=Play(
        max_health=_max_health,
        slots=_slots,
        actions=menu.actions,
        refusal=_refusal,
        perform=_perform,
        pay_for_move=_pay_for_move,
        impact=wounds.impact,
        forecast=_forecast,
        defense_params=_defense_params,
    ),
    hooks=Hooks(enlist=turns.roll_initiative, ambush=_ambush, condition_ended=_condition_ended),
    presentation=Presentation(pace=_pace, gauges=showing.gauges, badges=showing.badges, aftermath=showing.aftermath),
    advice=Advice(ideas=advice.ideas, strength=advice.strength),
    gm=GmTools(
        set_health=wounds.set_health,
        set_status=_set_status,
        sheet_changed=_sheet_changed,
        rulings=_rulings,
        apply_ruling=rulings.apply,
    ),
)
