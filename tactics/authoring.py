"""All that a rulebook imports. The modules behind these names may move from one release to the next; the names stay."""

from tactics.engine.board.areas import burst, cells_around, in_burst
from tactics.engine.board.cells import COMPASS, Cell, Point, cell_name, point_name, touching
from tactics.engine.board.grid import STEP, Grid
from tactics.engine.board.routes.straight import Route
from tactics.engine.board.sight import direction, in_cover, line_beyond, reaches, sees, walled_off
from tactics.engine.board.terrain import OPEN, OPEN_DOOR, ROUGH
from tactics.engine.board.view_cones import StoppedBy
from tactics.engine.commands.actions import (
    END_TURN,
    FLEE,
    PASS,
    Action,
    Aim,
    Command,
    Forecast,
    Idea,
    Options,
    Param,
    Response,
    Stride,
)
from tactics.engine.commands.door_actions import DOOR_KIND
from tactics.engine.commands.editing import apply_edit
from tactics.engine.commands.edits import ChangeSheet
from tactics.engine.commands.execution import carry_out, refusal
from tactics.engine.commands.legality import action_of, aim_refusal
from tactics.engine.commands.questions import Choice
from tactics.engine.dice.odds import Odds, odds
from tactics.engine.dice.rolls import Dice, Die, Roll, faces
from tactics.engine.errors import InputError, Refused
from tactics.engine.forms.form import (
    ActionCount,
    Count,
    DieSides,
    Form,
    Integer,
    Many,
    Name,
    Number,
    Place,
    PoolSize,
    Positive,
    Text,
    Zone,
    folded,
    overlay,
)
from tactics.engine.forms.limits import MAX_ACTIONS, MAX_DIE_SIDES, MAX_NUMBER, MAX_POOL, MAX_UNITS
from tactics.engine.forms.scenario import Goal
from tactics.engine.forms.sheet import Sheet
from tactics.engine.forms.suggestions import ABSENT, Catalog, RefersTo, UnitName
from tactics.engine.forms.unit_spec import UnitSpec
from tactics.engine.game import Game
from tactics.engine.history.events import EventKind, Impact
from tactics.engine.knowledge.secrets import ONLOOKER, UNSEEN
from tactics.engine.rulebook.advice import Advice, IdleGuard, Vantage, attack_ideas
from tactics.engine.rulebook.book import Rulebook
from tactics.engine.rulebook.downtime import (
    Downtime,
    Purchase,
    PurchaseKind,
    Veteran,
    come_round,
    injury_treatment,
    mend_injury,
)
from tactics.engine.rulebook.gm import GmTools, set_health, set_status, wounded_sheet
from tactics.engine.rulebook.hooks import Hooks
from tactics.engine.rulebook.play import Play
from tactics.engine.rulebook.presentation import (
    BlowToCome,
    Fact,
    Gauge,
    Mark,
    Presentation,
    altitudes_within,
    health_gauge,
    sheet_facts,
)
from tactics.engine.rulebook.previews import Impacts, Previews, Tempo
from tactics.engine.rulebook.registry import book_named
from tactics.engine.rulebook.sheets import AsText, Posted, Sheets
from tactics.engine.state.caches import by_sheet, cached, cached_briefly
from tactics.engine.state.components import PLAYER, Down, Health, Hidden, Identity
from tactics.engine.state.tags import UnitId, component
from tactics.engine.state.world import BATTLE
from tactics.engine.systems.combat import Tally
from tactics.engine.systems.conditions import Afflicted, Condition, Moment, Until
from tactics.engine.systems.movement import Plan
from tactics.engine.systems.timeline import Agenda, Slot
from tactics.engine.systems.uses import Per
from tactics.engine.text.markup import PostLine
from tactics.engine.text.names import Named, fold, pick, title_of, unknown
from tactics.engine.text.wording import Words, counted, number, percent, signed, wrapped
from tactics.kit.abilities.actions import can_raise_its_fallen
from tactics.kit.abilities.advice import on_hit_worth
from tactics.kit.abilities.channelling import occupied
from tactics.kit.abilities.cues import after_attack, after_damage, after_felling, incoming
from tactics.kit.abilities.effects import MOST_HITS, AnyEffect, Grant, Rule, Strike
from tactics.kit.abilities.forecasts import Blow, in_a_row, on_hit_words, with_riders
from tactics.kit.abilities.held import granted, intent, parts_of
from tactics.kit.abilities.language import MOST_TARGETS, Ability, Period, Target, Timing
from tactics.kit.abilities.lingering import afflictions, disabled_by, rooted_by, summons_of
from tactics.kit.abilities.passives import any_in_force
from tactics.kit.abilities.postponing import postponed_names
from tactics.kit.abilities.reactions import before_attack
from tactics.kit.abilities.requirements import (
    NO_ATTACK,
    Requirement,
    fits_attack,
    holds,
    is_from_hiding,
    is_of_an_attack,
    requirement,
    requirement_words,
)
from tactics.kit.abilities.resolving import land_postponed
from tactics.kit.abilities.rules import (
    AbilityRules,
    ActionEconomy,
    AttackTraits,
    ImpactOdds,
    Listed,
    Resource,
    Wear,
    give_status,
    heal_health,
    sheet_numbers,
)
from tactics.kit.abilities.shields import SHIELDED, behind_shield, raise_shield, shield_of, soak
from tactics.kit.abilities.use import Use
from tactics.kit.abilities.wiring import with_abilities
from tactics.kit.charms import Charm, Charms
from tactics.kit.initiative import Initiative, initiative_slots
from tactics.kit.modifier_rulings import modifier_rulings
from tactics.kit.modifiers import Modifier, Modifiers, Stat
from tactics.kit.objectives import is_vital
from tactics.kit.rulings import GmAction, Rulings, between, one_of
from tactics.kit.statuses import Amount, Status, Statuses, whole_slots
from tactics.kit.terms import Term, Terms, appended, spelled, total
from tactics.kit.training import stat_training
from tactics.kit.uses import NO_USES_LEFT, change_uses, lack_of, refresh, spend_in_slot, spent_in_slot, uses_left

__all__ = [  # noqa: RUF022 - grouped by purpose
    # The book and its parts
    "Advice", "Fact", "Gauge", "GmTools", "Hooks", "Impacts", "Mark", "Play", "Presentation", "Previews", "Rulebook",
    "IdleGuard", "Sheets", "Vantage", "altitudes_within", "attack_ideas", "book_named", "health_gauge",
    "set_health", "set_status", "sheet_facts", "wounded_sheet", "BlowToCome", "Tempo",
    # Sheets and house rules
    "ActionCount", "Catalog", "Count", "DieSides", "Form", "Goal", "InputError", "Integer", "MAX_ACTIONS",
    "MAX_DIE_SIDES", "MAX_NUMBER", "MAX_POOL", "MAX_UNITS", "Many", "Name", "Number", "Place", "PoolSize", "Positive",
    "RefersTo", "Refused", "Sheet", "Text", "UnitName", "UnitSpec", "Zone", "folded", "overlay",
    # Between battles
    "ABSENT", "Downtime", "Purchase", "PurchaseKind", "Veteran", "come_round", "injury_treatment", "mend_injury",
    "Charm", "Charms", "stat_training",
    # Sheets posted on a forum
    "AsText", "PostLine", "Posted",
    # State and time
    "Afflicted", "Agenda", "BATTLE", "Condition", "Down", "Game", "Health", "Hidden", "Identity", "Moment", "ONLOOKER",
    "PLAYER", "Per", "Plan", "Slot", "Tally", "UNSEEN", "UnitId", "Until", "by_sheet", "cached", "cached_briefly",
    "component",
    # Commands, dice and the log
    "Action", "Aim", "ChangeSheet", "Choice", "Command", "DOOR_KIND", "Dice", "Die", "END_TURN", "EventKind", "FLEE",
    "Forecast", "Idea", "Impact", "Named", "Odds", "Options", "PASS", "Param", "Response", "Roll", "Stride", "Words",
    "action_of", "aim_refusal", "apply_edit", "carry_out", "counted", "faces", "fold", "number", "odds", "percent",
    "pick", "refusal", "signed", "title_of", "unknown", "wrapped",
    # The board
    "COMPASS", "Cell", "Grid", "OPEN", "OPEN_DOOR", "Point", "ROUGH", "Route", "STEP", "StoppedBy", "burst",
    "cell_name", "cells_around", "direction", "in_burst", "in_cover", "line_beyond", "point_name", "reaches", "sees",
    "touching", "walled_off",
    # The kit
    "Amount", "GmAction", "Initiative", "Modifier", "Modifiers", "NO_USES_LEFT", "Rulings", "Stat", "Status",
    "Statuses", "Term", "Terms", "appended", "between", "initiative_slots", "is_vital", "modifier_rulings", "one_of",
    "refresh", "spelled", "spend_in_slot", "spent_in_slot", "total", "uses_left", "whole_slots",
    "change_uses", "lack_of",
    # Abilities
    "Ability", "AbilityRules", "ActionEconomy", "AnyEffect", "AttackTraits", "Blow", "Grant", "ImpactOdds", "Listed",
    "MOST_HITS", "MOST_TARGETS", "NO_ATTACK", "Period", "Requirement", "Resource", "Rule", "SHIELDED", "Strike",
    "Target", "Timing", "Use", "Wear", "afflictions", "after_attack", "after_damage", "after_felling", "any_in_force",
    "before_attack", "behind_shield", "can_raise_its_fallen", "disabled_by", "fits_attack", "give_status", "granted",
    "heal_health", "holds", "in_a_row", "incoming", "intent", "is_from_hiding", "is_of_an_attack", "land_postponed",
    "occupied", "on_hit_words", "on_hit_worth", "parts_of", "postponed_names", "raise_shield", "requirement",
    "requirement_words", "rooted_by", "sheet_numbers", "shield_of", "soak", "summons_of", "with_abilities",
    "with_riders",
]  # fmt: skip
