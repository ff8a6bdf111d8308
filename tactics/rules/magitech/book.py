"""Magitech: successes against three defenses, and then armor or resistance."""

from pathlib import Path

from tactics.authoring import Advice, GmTools, Hooks, Play, Presentation, Previews, Rulebook, Sheets, with_abilities
from tactics.kit.upgrades import from_first_release
from tactics.rules.magitech import (
    actions,
    advice,
    attacks,
    damage,
    forecasts,
    gm,
    mind_control,
    movement,
    presentation,
    turns,
)
from tactics.rules.magitech.ability_rules import ABILITIES
from tactics.rules.magitech.downtime import DOWNTIME
from tactics.rules.magitech.house import House
from tactics.rules.magitech.sheet import Character, faults, warnings
from tactics.rules.magitech.statuses import MODIFIERS, STATUSES
from tactics.shipped import RULES_PAGES

_RULES: Rulebook[Character, House] = Rulebook(
    name="magitech",
    title="Magitech",
    credit="The Magitech Chronicles",
    sheet_type=Character,
    house_type=House,
    roster_file=Path(__file__).with_name("roster.toml"),
    rules_page=RULES_PAGES / "magitech.md",
    action_kinds=actions.ACTION_KINDS,
    statuses=STATUSES,
    sheets=Sheets(faults=faults, warnings=warnings, facts=presentation.facts, flies=lambda sheet, house: sheet.flight),
    play=Play(
        max_health=damage.max_health,
        slots=turns.slots,
        actions=actions.actions,
        refusal=actions.refusal,
        perform=actions.perform,
        pay_for_move=movement.pay_for_move,
        impact=damage.impact,
        forecast=forecasts.forecast,
    ),
    previews=Previews(knock_back=attacks.knock_back, defense_params=lambda game, target: forecasts.WHAT_IFS),
    hooks=Hooks(
        enlist=turns.enlist,
        went_out=mind_control.break_bonds,
        ambush=turns.ambush,
        slot_ended=turns.slot_ended,
        turn_ended=MODIFIERS.expire,
        condition_ended=mind_control.condition_ended,
    ),
    presentation=Presentation(
        pace=presentation.pace,
        gauges=presentation.gauges,
        badges=presentation.badges,
        modifiers=MODIFIERS.in_words,
        aftermath=presentation.aftermath,
    ),
    advice=Advice(
        ideas=advice.ideas,
        weights_file=Path(__file__).with_name("weights.toml"),
    ),
    gm=GmTools(
        set_health=damage.set_health,
        set_status=gm.set_status,
        sheet_changed=gm.sheet_changed,
        rulings=gm.RULINGS.offered,
        apply_ruling=gm.RULINGS.apply,
        survivor=gm.survivor,
    ),
    downtime=DOWNTIME,
    upgrades=from_first_release("magitech", r"(?P<name>.+): (?P<stat>successes|defense|damage|armor)"),
)

BOOK = with_abilities(_RULES, ABILITIES)
