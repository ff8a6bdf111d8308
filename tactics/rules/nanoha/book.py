"""The book's table of contents: each hook of the engine, and the file that answers it."""

from collections.abc import Iterable, Sequence

from tactics.engine.commands.actions import Action, Command, Forecast, Idea, Param
from tactics.engine.game import Game
from tactics.engine.history.events import Impact
from tactics.engine.rulebook.book import Rulebook
from tactics.engine.rulebook.presentation import Fact, Gauge, Mark
from tactics.engine.systems.conditions import Condition
from tactics.engine.systems.movement import Plan
from tactics.engine.systems.timeline import Slot
from tactics.engine.systems.uses import Per
from tactics.rules.nanoha import (
    advice,
    captures,
    companions,
    deeds,
    facts,
    faults,
    forecasts,
    menu,
    rounds,
    rulings,
    showing,
    state,
    ties,
    upkeep_advice,
)
from tactics.rules.nanoha.boxes import Boxes
from tactics.rules.nanoha.build import Build, build_of
from tactics.rules.nanoha.house import House
from tactics.rules.nanoha.mage import build_at, mage_at
from tactics.rules.nanoha.sheet import NanohaSheet


class Nanoha(Rulebook[NanohaSheet, House]):
    name = "nanoha"
    title = "Nanoha"
    credit = "Magical Girl Lyrical Nanoha RPG, by Koveras Alvane"
    sheet_type = NanohaSheet
    house_type = House
    action_kinds = menu.ACTION_KINDS
    reaction_kinds = {
        "evade": "Dodge with REF. A guided shot pursues.",
        "deflect": "Parry with REF. A guided shot pursues.",
        "block": "Block with REF or STR, and risk the Device.",
        "shield": "Cast a Shield with REF or PRO, which POW may breach.",
        "purge": "Give up a ward or the Jacket to negate the round's attacks.",
        "decline": "Spend mana on a better try to break a Bind or Cage.",
    }
    statuses = state.STATUSES
    zone_kinds = state.ZONE_KINDS

    def faults(self, sheet: NanohaSheet, house: House) -> Iterable[str]:
        return faults.faults(Build(sheet, house), self.roster)

    def warnings(self, sheet: NanohaSheet, house: House) -> Iterable[str]:
        build = build_of(sheet, house)
        over = build.points_spent > build.budget
        return [f"spends {build.points_spent} CP, over the budget of {build.budget}"] * over

    def facts(self, sheet: NanohaSheet, house: House) -> Iterable[Fact]:
        return facts.facts(facts.fresh(build_of(sheet, house)))

    def flies(self, sheet: NanohaSheet) -> bool:
        return bool(build_of(sheet, House.shared({})).flight)

    def can_fly(self, game: Game, unit: int) -> bool:
        return bool(build_at(game, unit).flight)

    def max_health(self, game: Game, unit: int) -> int:
        return game.world.get(unit, Boxes).total

    def enlist(self, game: Game, unit: int) -> None:
        rounds.enlist(game, unit)

    def begin(self, game: Game) -> None:
        rounds.begin(game)

    def ambush(self, game: Game, side: str) -> None:
        rounds.ambush(game, side)

    def slots(self, game: Game, unit: int) -> Sequence[Slot]:
        score, actions = game.world.get(unit, state.Initiative).score, game.world.get(unit, NanohaSheet).actions
        return [Slot((index, -score), f"initiative {score}") for index in range(actions or 1)]

    def turn_ended(self, game: Game) -> None:
        rounds.turn_ended(game)

    def slot_began(self, game: Game, unit: int) -> None:
        rounds.slot_began(game, unit)

    def slot_ended(self, game: Game, unit: int) -> None:
        ties.release(game)

    def condition_ended(self, game: Game, unit: int, condition: Condition) -> None:
        if condition.name == state.UNISON:
            companions.unison_ended(game, unit, condition.source)
        captures.ended(game, unit, condition)

    def settle(self, game: Game) -> None:
        companions.settle(game)

    def actions(self, game: Game, unit: int) -> Iterable[Action]:
        return menu.actions(game, unit)

    def refusal(self, game: Game, action: Action, command: Command) -> str:
        return deeds.refusal(game, action, command)

    def perform(self, game: Game, action: Action, command: Command) -> None:
        deeds.perform(game, action, command)

    def pay_for_move(self, game: Game, action: Action, unit: int, plan: Plan) -> None:
        game.uses.spend(unit, menu.MOVED, Per.SLOT)

    def impact(self, game: Game, unit: int, cells: int, cause: Impact) -> None:
        ties.impact(game, unit, cells, cause)

    def forecast(self, game: Game, action: Action, command: Command, target: int) -> Forecast:
        return forecasts.forecast(game, command, target)

    def defense_params(self, game: Game, target: int) -> Sequence[Param]:
        return forecasts.DEFENSE_PARAMS

    def pace(self, game: Game, unit: int) -> tuple[int, int]:
        mage = mage_at(game, unit)
        return mage.sheet.actions or 1, mage.moves[0]

    def gauges(self, game: Game, unit: int) -> Iterable[Gauge]:
        return showing.gauges(game, unit)

    def badges(self, game: Game, unit: int) -> Iterable[str]:
        return showing.badges(game, unit)

    def describe(self, game: Game, unit: int) -> Iterable[Fact]:
        return showing.describe(game, unit)

    def marks(self, game: Game) -> Iterable[Mark]:
        return showing.marks(game)

    def aftermath(self, game: Game, unit: int) -> Iterable[str]:
        return showing.aftermath(game, unit)

    def ideas(
        self, game: Game, unit: int, action: Action, foes: Sequence[int], friends: Sequence[int]
    ) -> Iterable[Idea]:
        mage = mage_at(game, unit)
        advise = advice.spell_ideas if action.id in mage.arts else upkeep_advice.ideas
        return advise(game, unit, mage, action, foes, friends)

    def strength(self, game: Game, unit: int) -> float:
        return advice.strength(game, unit)

    def damage_due(self, game: Game, unit: int) -> int:
        return advice.damage_due(game, unit)

    def set_health(self, game: Game, unit: int, health: int) -> None:
        rulings.set_health(game, unit, health)

    def set_status(self, game: Game, unit: int, status: str, on: bool) -> None:
        rulings.set_status(game, unit, status, on)

    def sheet_changed(self, game: Game, unit: int) -> None:
        rulings.sheet_changed(game, unit)

    def rulings(self, game: Game, unit: int) -> Iterable[Action]:
        return rulings.RULINGS

    def apply_ruling(self, game: Game, command: Command) -> None:
        rulings.apply_ruling(game, command)

    def survivor(self, game: Game, unit: int) -> NanohaSheet:
        return rulings.survivor(game, unit)
