"""The Magitech rulebook: where the engine finds each rule."""

from collections.abc import Iterable, Sequence

from tactics.engine.commands.actions import FLEE, Action, Command, Forecast, Idea, Param
from tactics.engine.game import Game
from tactics.engine.history.events import Impact
from tactics.engine.rulebook.book import Rulebook
from tactics.engine.rulebook.presentation import Fact, Gauge
from tactics.engine.systems.conditions import Condition
from tactics.engine.systems.movement import Plan
from tactics.engine.systems.timeline import Slot
from tactics.rules.magitech import advice, aiding, attacking, blows, menu, rulings, showing, statuses, turns, wounds
from tactics.rules.magitech.defenses import HIGHEST, defense_scores
from tactics.rules.magitech.house import House
from tactics.rules.magitech.sheet import Character, faults, warnings
from tactics.rules.magitech.terms import AMBUSHED, CONTROLLED, EDGE, Defense

_WHAT_IFS = (
    Param("defense", "Defense", (HIGHEST, *(defense.value for defense in Defense))),
    Param(EDGE, "The GM grants an edge", (*blows.NO, *blows.YES)),
)


class Magitech(Rulebook[Character, House]):
    name = "magitech"
    title = "Magitech"
    credit = "The Magitech Chronicles"
    sheet_type = Character
    house_type = House
    action_kinds = {
        menu.MOVE: "Go Agility × 2 cells for an action.",
        menu.SPRINT: "Go Agility × 5 cells for both actions, with Brace 0 and Dodge +1.",
        "weapon": "Roll successes against Brace or Dodge. Armor softens a hit.",
        "spell": "An attack with an aspect. Skepticism and resistance apply.",
        "control": "A spell that turns an enemy for one turn.",
        "heal": "Restore hit points, even to the disabled.",
        "ward": "Give a friend more armor.",
    }
    statuses = statuses.STATUSES

    def faults(self, sheet: Character, house: House) -> Iterable[str]:
        return faults(sheet, house)

    def warnings(self, sheet: Character, house: House) -> Iterable[str]:
        return warnings(sheet, house)

    def facts(self, sheet: Character, house: House) -> Iterable[Fact]:
        return showing.facts(sheet, house)

    def flies(self, sheet: Character) -> bool:
        return sheet.flight

    def max_health(self, game: Game, unit: int) -> int:
        return game.world.get(unit, Character).hit_points(game.house(House))

    def enlist(self, game: Game, unit: int) -> None:
        turns.roll_initiative(game, unit)

    def ambush(self, game: Game, side: str) -> None:
        for unit in game.units.of_side(side):
            statuses.give(game, unit, AMBUSHED)

    def slots(self, game: Game, unit: int) -> Sequence[Slot]:
        return (turns.slot(game, unit),)

    def condition_ended(self, game: Game, unit: int, condition: Condition) -> None:
        if condition.name == CONTROLLED:
            game.units.sway(unit, None)

    def actions(self, game: Game, unit: int) -> Iterable[Action]:
        return menu.actions(game, unit)

    def refusal(self, game: Game, action: Action, command: Command) -> str:
        if action.id == FLEE.id and game.conditions.has(command.unit, CONTROLLED):
            return "a controlled unit cannot be made to flee"
        if action.attack:
            return attacking.refusal(game, action, command)
        return aiding.refusal(game, command) if command.targets else ""

    def perform(self, game: Game, action: Action, command: Command) -> None:
        unit, sheet = command.unit, game.world.get(command.unit, Character)
        turns.spend(game, unit)
        if (sheet.attacks_by_id.get(action.id) or sheet.aid_by_id[action.id]).uses is not None:
            game.uses.spend(unit, action.id)
        if action.attack:
            attacking.perform(game, action, command)
        else:
            aiding.perform(game, command)

    def pay_for_move(self, game: Game, action: Action, unit: int, plan: Plan) -> None:
        if action.id != menu.SPRINT:
            turns.spend(game, unit, plan.tier + 1)
            return
        turns.spend(game, unit, turns.sprint_price(game, unit))
        turns.start_sprinting(game, unit)
        scores = defense_scores(game, unit)
        game.log(f"{game.name(unit)} sprints: Brace {scores[Defense.BRACE]}, Dodge {scores[Defense.DODGE]}.", unit)

    def impact(self, game: Game, unit: int, cells: int, cause: Impact) -> None:
        wounds.impact(game, unit, cells, cause)

    def forecast(self, game: Game, action: Action, command: Command, target: int) -> Forecast:
        return blows.forecast(game, blows.match_up(game, command, target), target)

    def defense_params(self, game: Game, target: int) -> Sequence[Param]:
        return _WHAT_IFS

    def pace(self, game: Game, unit: int) -> tuple[int, int]:
        cells = game.world.get(unit, Character).agility * game.house(House).move_per_agility
        return turns.actions_a_turn(game, unit), cells

    def gauges(self, game: Game, unit: int) -> Iterable[Gauge]:
        return showing.gauges(game, unit)

    def badges(self, game: Game, unit: int) -> Iterable[str]:
        return showing.badges(game, unit)

    def aftermath(self, game: Game, unit: int) -> Iterable[str]:
        return showing.aftermath(game, unit)

    def ideas(
        self, game: Game, unit: int, action: Action, foes: Sequence[int], friends: Sequence[int]
    ) -> Iterable[Idea]:
        return advice.ideas(game, unit, action, foes, friends)

    def strength(self, game: Game, unit: int) -> float:
        return advice.strength(game, unit)

    def set_health(self, game: Game, unit: int, health: int) -> None:
        wounds.set_health(game, unit, health)

    def set_status(self, game: Game, unit: int, status: str, on: bool) -> None:
        if on:
            statuses.give(game, unit, status)
        else:
            statuses.lift(game, unit, status)

    def sheet_changed(self, game: Game, unit: int) -> None:
        turns.finish_if_spent(game, unit)
        wounds.succumb(game, unit)

    def rulings(self, game: Game, unit: int) -> Iterable[Action]:
        return rulings.RULINGS

    def apply_ruling(self, game: Game, command: Command) -> None:
        rulings.apply(game, command)
