"""The Overcharge rulebook: a table of contents."""

from collections.abc import Iterable, Sequence

from tactics.engine.commands.actions import Action, Command, Forecast, Idea, Param
from tactics.engine.commands.legality import action_of
from tactics.engine.game import Game
from tactics.engine.history.events import Impact
from tactics.engine.rulebook.book import Rulebook
from tactics.engine.rulebook.presentation import Fact, Gauge, Mark
from tactics.engine.state.world import BATTLE
from tactics.engine.systems.movement import Plan
from tactics.engine.systems.timeline import Slot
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

_DEFENSES = (Param("defense", "Defense", ("passive", strikes.GUARD)),)


class Overcharge(Rulebook[OverchargeSheet, House]):
    name = "overcharge"
    title = "Overcharge"
    credit = "Magical-girl combat rules by an anonymous author, 2015"
    sheet_type = OverchargeSheet
    house_type = House
    action_kinds = kinds.ACTIONS
    reaction_kinds = kinds.REACTIONS
    statuses = statuses.STATUSES

    def facts(self, sheet: OverchargeSheet, house: House) -> Iterable[Fact]:
        return list(showing.facts(sheet, house))

    def flies(self, sheet: OverchargeSheet) -> bool:
        return sheet.flight

    def max_health(self, game: Game, unit: int) -> int:
        return sheet_of(game, unit).most_resolve

    def enlist(self, game: Game, unit: int) -> None:
        initiative.roll_initiative(game, unit)

    def ambush(self, game: Game, side: str) -> None:
        stealth.ambush(game, side)

    def slots(self, game: Game, unit: int) -> Sequence[Slot]:
        return initiative.slots(game, unit)

    def turn_began(self, game: Game) -> None:
        economy.begin_round(game)
        game.world.remove(BATTLE, lulls.LastTurn)

    def turn_ended(self, game: Game) -> None:
        for unit in game.world.each(economy.Holding):
            holding.lose_turn(game, unit)
        sorcery.fade_walls(game)

    def between_slots(self, game: Game) -> None:
        lulls.between_turns(game)

    def slot_began(self, game: Game, unit: int) -> None:
        harm.regenerate(game, unit)
        economy.begin_slot(game, unit)

    def slot_resumed(self, game: Game, unit: int) -> None:
        interrupts.resume(game, unit)

    def slot_ended(self, game: Game, unit: int) -> None:
        game.world.set(BATTLE, lulls.LastTurn(unit))
        interrupts.slot_ended(game, unit)

    def actions(self, game: Game, unit: int) -> Iterable[Action]:
        return allowed.actions(game, unit)

    def action(self, game: Game, unit: int, id_: str) -> Action | None:
        return allowed.action(game, unit, id_) or super().action(game, unit, id_)

    def refusal(self, game: Game, action: Action, command: Command) -> str:
        return allowed.command_refusal(game, command)

    def intercept(self, game: Game, command: Command) -> bool:
        if not game.world.each(economy.Holding):
            return False
        normal = catalog.is_normal(action_of(game, command))
        return normal and interrupts.intercept(game, command)

    def perform(self, game: Game, action: Action, command: Command) -> None:
        performing.perform(game, action, command)

    def pay_for_move(self, game: Game, action: Action, unit: int, plan: Plan) -> None:
        economy.spend_move(game, unit)
        economy.finish_if_spent(game, unit)

    def impact(self, game: Game, unit: int, cells: int, cause: Impact) -> None:
        harm.impact(game, unit, cells, cause)

    def forecast(self, game: Game, action: Action, command: Command, target: int) -> Forecast:
        return strikes.forecast_command(game, command, target)

    def defense_params(self, game: Game, target: int) -> Sequence[Param]:
        return _DEFENSES

    def pace(self, game: Game, unit: int) -> tuple[int, int]:
        sheet = sheet_of(game, unit)
        return sheet.normals, sheet.move(game.house(House))

    # These are lists, since a generator could be read after `known_by` has ended, and would then tell secrets.

    def gauges(self, game: Game, unit: int) -> Iterable[Gauge]:
        return list(showing.gauges(game, unit))

    def badges(self, game: Game, unit: int) -> Iterable[str]:
        return list(showing.badges(game, unit))

    def describe(self, game: Game, unit: int) -> Iterable[Fact]:
        return list(showing.describe(game, unit))

    def marks(self, game: Game) -> Iterable[Mark]:
        return list(showing.marks(game))

    def aftermath(self, game: Game, unit: int) -> Iterable[str]:
        return list(showing.aftermath(game, unit))

    def conceal(self, game: Game, side: str) -> None:
        secrets.conceal(game, side)

    def ideas(
        self, game: Game, unit: int, action: Action, foes: Sequence[int], friends: Sequence[int]
    ) -> Iterable[Idea]:
        return advice.ideas(game, unit, action, foes, friends) if action.kind in self.action_kinds else ()

    def strength(self, game: Game, unit: int) -> float:
        return advice.strength(game, unit)

    def comeback(self, game: Game, unit: int) -> float:
        return advice.comeback(game, unit)

    def set_health(self, game: Game, unit: int, health: int) -> None:
        harm.set_resolve(game, unit, health)

    def set_status(self, game: Game, unit: int, status: str, on: bool) -> None:
        statuses.overrule(game, unit, status, on)

    def sheet_changed(self, game: Game, unit: int) -> None:
        harm.sheet_changed(game, unit)

    def survivor(self, game: Game, unit: int) -> OverchargeSheet:
        return super().survivor(game, unit).changed({"overcharge": points(game, unit)})

    def rulings(self, game: Game, unit: int) -> Iterable[Action]:
        return rulings.rulings(game, unit)

    def apply_ruling(self, game: Game, command: Command) -> None:
        rulings.apply(game, command)
