"""The book's table of contents: each hook of the engine, and the file that answers it."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from tactics.engine.commands.actions import Action, Command, Forecast, Idea, Param
from tactics.engine.game import Game
from tactics.engine.rulebook.advice import Advice
from tactics.engine.rulebook.book import Rulebook
from tactics.engine.rulebook.gm import GmTools
from tactics.engine.rulebook.hooks import Hooks
from tactics.engine.rulebook.play import Play
from tactics.engine.rulebook.presentation import Fact, Presentation
from tactics.engine.rulebook.sheets import Sheets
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
from tactics.rules.nanoha.mage import mage_at
from tactics.rules.nanoha.sheet import NanohaSheet
from tactics.shipped import RULES_PAGES


def _faults(sheet: NanohaSheet, house: House) -> Iterable[str]:
    return faults.faults(Build(sheet, house), BOOK.roster)


def _warnings(sheet: NanohaSheet, house: House) -> Iterable[str]:
    build = build_of(sheet, house)
    over = build.points_spent > build.budget
    return [f"spends {build.points_spent} CP, over the budget of {build.budget}"] * over


def _facts(sheet: NanohaSheet, house: House) -> Iterable[Fact]:
    return facts.facts(facts.fresh(build_of(sheet, house)))


def _flies(sheet: NanohaSheet, house: House) -> bool:
    return bool(build_of(sheet, house).flight)


def _max_health(game: Game, unit: int) -> int:
    return game.world.get(unit, Boxes).total


def _slots(game: Game, unit: int) -> Sequence[Slot]:
    score, actions = game.world.get(unit, state.Initiative).score, game.world.get(unit, NanohaSheet).actions
    return [Slot((index, -score), f"initiative {score}") for index in range(actions or 1)]


def _slot_ended(game: Game, unit: int) -> None:
    ties.release(game)


def _condition_ended(game: Game, unit: int, condition: Condition) -> None:
    if condition.name == state.UNISON:
        companions.unison_ended(game, unit, condition.source)
    captures.ended(game, unit, condition)


def _pay_for_move(game: Game, action: Action, unit: int, plan: Plan) -> None:
    game.uses.spend(unit, menu.MOVED, Per.SLOT)


def _forecast(game: Game, action: Action, command: Command, target: int) -> Forecast:
    return forecasts.forecast(game, command, target)


def _defense_params(game: Game, target: int) -> Sequence[Param]:
    return forecasts.DEFENSE_PARAMS


def _pace(game: Game, unit: int) -> tuple[int, int]:
    mage = mage_at(game, unit)
    return mage.sheet.actions or 1, mage.moves[0]


def _ideas(game: Game, unit: int, action: Action, foes: Sequence[int], friends: Sequence[int]) -> Iterable[Idea]:
    mage = mage_at(game, unit)
    advise = advice.spell_ideas if action.id in mage.arts else upkeep_advice.ideas
    return advise(game, unit, mage, action, foes, friends)


def _rulings(game: Game, unit: int) -> Iterable[Action]:
    return rulings.RULINGS


BOOK: Rulebook[NanohaSheet, House] = Rulebook(
    name="nanoha",
    title="Nanoha",
    credit="Magical Girl Lyrical Nanoha RPG, by Koveras Alvane",
    sheet_type=NanohaSheet,
    house_type=House,
    roster_file=Path(__file__).with_name("roster.toml"),
    rules_page=RULES_PAGES / "nanoha.md",
    action_kinds=menu.ACTION_KINDS,
    reaction_kinds={
        "evade": "Dodge with REF. A guided shot pursues.",
        "deflect": "Parry with REF. A guided shot pursues.",
        "block": "Block with REF or STR, and risk the Device.",
        "shield": "Cast a Shield with REF or PRO, which POW may breach.",
        "purge": "Give up a ward or the Jacket to negate the round's attacks.",
        "decline": "Spend mana on a better try to break a Bind or Cage.",
    },
    statuses=state.STATUSES,
    zone_kinds=state.ZONE_KINDS,
    sheets=Sheets(faults=_faults, warnings=_warnings, facts=_facts, flies=_flies),
    play=Play(
        max_health=_max_health,
        slots=_slots,
        actions=menu.actions,
        refusal=deeds.refusal,
        perform=deeds.perform,
        pay_for_move=_pay_for_move,
        impact=ties.impact,
        forecast=_forecast,
        defense_params=_defense_params,
    ),
    hooks=Hooks(
        enlist=rounds.enlist,
        begin=rounds.begin,
        ambush=rounds.ambush,
        turn_ended=rounds.turn_ended,
        slot_began=rounds.slot_began,
        slot_ended=_slot_ended,
        condition_ended=_condition_ended,
        settle=companions.settle,
    ),
    presentation=Presentation(
        pace=_pace,
        gauges=showing.gauges,
        badges=showing.badges,
        describe=showing.describe,
        marks=showing.marks,
        aftermath=showing.aftermath,
    ),
    advice=Advice(ideas=_ideas, strength=advice.strength, damage_due=advice.damage_due),
    gm=GmTools(
        set_health=rulings.set_health,
        set_status=rulings.set_status,
        sheet_changed=rulings.sheet_changed,
        rulings=_rulings,
        apply_ruling=rulings.apply_ruling,
        survivor=rulings.survivor,
    ),
)
