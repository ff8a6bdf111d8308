"""The Akashic Records, as the engine meets it."""

from collections.abc import Iterable, Sequence

from tactics.engine.commands.actions import END_TURN, PASS, Action, Command, Forecast, Idea, Param
from tactics.engine.game import Game
from tactics.engine.history.events import Impact
from tactics.engine.rulebook.book import Rulebook
from tactics.engine.rulebook.presentation import Fact, Gauge, Mark
from tactics.engine.systems.movement import Plan
from tactics.engine.systems.timeline import Slot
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


class Akashic(Rulebook[AkashicSheet, HouseRules]):
    name = "akashic"
    title = "Akashic"
    credit = "The Akashic Records 1.3, by Rukia"
    sheet_type = AkashicSheet
    house_type = HouseRules
    action_kinds = menu.KINDS
    reaction_kinds = reactions.KINDS
    statuses = soft.STATUSES
    out_of_health = harm.KNOCKED_OUT

    def faults(self, sheet: AkashicSheet, house: HouseRules) -> Iterable[str]:
        return faults(sheet, house)

    def warnings(self, sheet: AkashicSheet, house: HouseRules) -> Iterable[str]:
        return (*warnings(sheet), *reactions.warnings(fighter_from(sheet, house)))

    def facts(self, sheet: AkashicSheet, house: HouseRules) -> Iterable[Fact]:
        return display.facts(fighter_from(sheet, house))

    def flies(self, sheet: AkashicSheet) -> bool:
        return sheet.flight_level > 0

    def max_health(self, game: Game, unit: int) -> int:
        return auras.max_health(game, unit)

    def enlist(self, game: Game, unit: int) -> None:
        auras.enlist(game, unit)

    def begin(self, game: Game) -> None:
        auras.check_names(game)

    def ambush(self, game: Game, side: str) -> None:
        for unit in game.units.of_side(side):
            soft.surprise(game, unit)

    def slots(self, game: Game, unit: int) -> Sequence[Slot]:
        return apt.slots(game, unit)

    def turn_began(self, game: Game) -> None:
        harm.burn(game)

    def turn_ended(self, game: Game) -> None:
        soft.turn_ended(game)

    def slot_began(self, game: Game, unit: int) -> None:
        attacks.land_marked_spell(game, unit)
        harm.lose_action_to_stun(game, unit)

    def slot_ended(self, game: Game, unit: int) -> None:
        if flight.gait(game, unit) is flight.Gait.TAKING_OFF:
            game.timeline.reschedule(unit)

    def settle(self, game: Game) -> None:
        flight.settle(game)
        auras.settle(game)
        attacks.drop_marks_of_the_fallen(game)

    def actions(self, game: Game, unit: int) -> Iterable[Action]:
        return menu.actions(game, unit)

    def intercept(self, game: Game, command: Command) -> bool:
        if command.action in (PASS.id, END_TURN.id):
            game.world.remove(command.unit, flight.Dive)
        return False

    def perform(self, game: Game, action: Action, command: Command) -> None:
        attacks.perform(game, command)

    def pay_for_move(self, game: Game, action: Action, unit: int, plan: Plan) -> None:
        apt.pay(game, unit, plan.tier + 1)
        flight.set_out(game, unit, plan.route)

    def impact(self, game: Game, unit: int, cells: int, cause: Impact) -> None:
        harm.impact(game, unit, cells, cause)

    def forecast(self, game: Game, action: Action, command: Command, target: int) -> Forecast:
        return forecasts.of_command(game, command, target)

    def defense_params(self, game: Game, target: int) -> Sequence[Param]:
        # The AI never asks about a defense, and is quicker without the options.
        return forecasts.DEFENSE_PARAMS if game.narrating else ()

    def pace(self, game: Game, unit: int) -> tuple[int, int]:
        own = fighter(game, unit)
        return own.apt, distance.cells(own, flight.Gait.ON_FOOT)

    def gauges(self, game: Game, unit: int) -> Iterable[Gauge]:
        return display.gauges(game, unit)

    def badges(self, game: Game, unit: int) -> Iterable[str]:
        return display.badges(game, unit)

    def marks(self, game: Game) -> Iterable[Mark]:
        return display.marks(game)

    def move_warnings(self, game: Game, unit: int, plan: Plan) -> Iterable[str]:
        return display.move_warnings(game, unit, plan.route.points[-1])

    def aftermath(self, game: Game, unit: int) -> Iterable[str]:
        return display.aftermath(game, unit)

    def ideas(
        self, game: Game, unit: int, action: Action, foes: Sequence[int], friends: Sequence[int]
    ) -> Iterable[Idea]:
        return advice.ideas(game, unit, action, foes)

    def strength(self, game: Game, unit: int) -> float:
        return advice.strength(game, unit)

    def set_status(self, game: Game, unit: int, status: str, on: bool) -> None:
        soft.set_status(game, unit, status, on)

    def sheet_changed(self, game: Game, unit: int) -> None:
        auras.sheet_changed(game, unit)

    def rulings(self, game: Game, unit: int) -> Iterable[Action]:
        return rulings.rulings(game, unit)

    def apply_ruling(self, game: Game, command: Command) -> None:
        rulings.apply(game, command)

    def survivor(self, game: Game, unit: int) -> AkashicSheet:
        # The Health of an aura stays behind, so the wound must fit the sheet's own.
        sheet = super().survivor(game, unit)
        return sheet.changed({"injury": min(sheet.injury, auras.own_health(fighter(game, unit)) - 1)})
