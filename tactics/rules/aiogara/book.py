"""Aiogara: side phases by speed, a weapon triangle, three classes of armor, and spells cast from crystals."""

from collections.abc import Iterable, Sequence

from tactics.engine.board.cells import Point
from tactics.engine.commands.actions import Action, Command, Forecast, Idea
from tactics.engine.game import Game
from tactics.engine.history.events import Impact
from tactics.engine.rulebook.book import Rulebook
from tactics.engine.rulebook.presentation import Fact, Gauge, Mark
from tactics.engine.systems.conditions import Condition
from tactics.engine.systems.movement import Plan
from tactics.engine.systems.timeline import Slot
from tactics.rules.aiogara import advice, attacks, display, gm, kit, menu, movement, phases, trigger_distance, turn
from tactics.rules.aiogara.house import House
from tactics.rules.aiogara.sheet import Character, faults, warnings
from tactics.rules.aiogara.statuses import HASTED, SLOWED, STATUSES


class Aiogara(Rulebook[Character, House]):
    name = "aiogara"
    title = "Aiogara"
    credit = "The Aiogara tabletop battle system"
    sheet_type = Character
    house_type = House
    action_kinds = menu.ACTION_KINDS
    statuses = STATUSES

    # Sheets

    def faults(self, sheet: Character, house: House) -> Iterable[str]:
        return faults(sheet)

    def warnings(self, sheet: Character, house: House) -> Iterable[str]:
        return warnings(sheet)

    def facts(self, sheet: Character, house: House) -> Iterable[Fact]:
        return display.facts(sheet, house)

    def flies(self, sheet: Character) -> bool:
        return sheet.flight

    # Setting up

    def max_health(self, game: Game, unit: int) -> int:
        return game.world.get(unit, Character).health

    def enlist(self, game: Game, unit: int) -> None:
        phases.admit(game, game.side(unit))
        kit.issue(game, unit)

    def begin(self, game: Game) -> None:
        phases.flip_coin(game)

    def ambush(self, game: Game, side: str) -> None:
        phases.send_last(game, side)
        turn.drop_guard(game, side)
        game.log(f"Caught off guard, {side} will go last, and no longer defend.")

    # Time

    def slots(self, game: Game, unit: int) -> Sequence[Slot]:
        return (phases.slot(game, unit),)

    def slot_began(self, game: Game, unit: int) -> None:
        turn.began(game, unit)

    def slot_ended(self, game: Game, unit: int) -> None:
        turn.ended(game, unit)

    def condition_ended(self, game: Game, unit: int, condition: Condition) -> None:
        if condition.name in (HASTED, SLOWED):
            game.timeline.reschedule(unit)

    # Acting

    def actions(self, game: Game, unit: int) -> Iterable[Action]:
        return menu.actions(game, unit)

    def refusal(self, game: Game, action: Action, command: Command) -> str:
        return menu.refusal(game, action, command)

    def perform(self, game: Game, action: Action, command: Command) -> None:
        menu.perform(game, action, command)

    def pay_for_move(self, game: Game, action: Action, unit: int, plan: Plan) -> None:
        menu.pay_for_move(game, unit)

    def stepped(self, game: Game, unit: int, origin: Point) -> bool:
        return trigger_distance.stepped(game, unit)

    def impact(self, game: Game, unit: int, cells: int, cause: Impact) -> None:
        attacks.impact(game, unit, cells, cause)

    def forecast(self, game: Game, action: Action, command: Command, target: int) -> Forecast:
        return attacks.forecast(game, command.unit, menu.means_of(game, command.unit, action), target)

    # Showing

    def pace(self, game: Game, unit: int) -> tuple[int, int]:
        return turn.attacks_a_turn(game.world.get(unit, Character)), movement.cells(game, unit)

    def gauges(self, game: Game, unit: int) -> Iterable[Gauge]:
        return display.gauges(game, unit)

    def badges(self, game: Game, unit: int) -> Iterable[str]:
        return display.badges(game, unit)

    def describe(self, game: Game, unit: int) -> Iterable[Fact]:
        return display.describe(game, unit)

    def marks(self, game: Game) -> Iterable[Mark]:
        return trigger_distance.marks(game)

    def move_warnings(self, game: Game, unit: int, plan: Plan) -> Iterable[str]:
        return trigger_distance.move_warnings(game, unit, plan)

    def aftermath(self, game: Game, unit: int) -> Iterable[str]:
        return display.aftermath(game, unit)

    # Advising the AI

    weigh_attacks_in_place = True

    def ideas(
        self, game: Game, unit: int, action: Action, foes: Sequence[int], friends: Sequence[int]
    ) -> Iterable[Idea]:
        return advice.ideas(game, unit, action, foes, friends)

    def strength(self, game: Game, unit: int) -> float:
        return advice.strength(game, unit)

    # The GM's hand

    def set_health(self, game: Game, unit: int, health: int) -> None:
        game.combat.set_health(unit, health)
        if health:
            game.combat.raise_up(unit)
        else:
            attacks.defeat(game, unit)

    def set_status(self, game: Game, unit: int, status: str, on: bool) -> None:
        gm.set_status(game, unit, status, on)

    def sheet_changed(self, game: Game, unit: int) -> None:
        kit.issue(game, unit)

    def rulings(self, game: Game, unit: int) -> Iterable[Action]:
        return gm.RULINGS

    def apply_ruling(self, game: Game, command: Command) -> None:
        gm.apply_ruling(game, command)

    def survivor(self, game: Game, unit: int) -> Character:
        return kit.carried_away(game, unit, super().survivor(game, unit))
