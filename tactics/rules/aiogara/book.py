"""Aiogara: side phases by speed, a weapon triangle, three classes of armor, and spells cast from crystals."""

from functools import partial
from pathlib import Path

from tactics.authoring import (
    Advice,
    GmTools,
    Hooks,
    Play,
    Presentation,
    Previews,
    Rulebook,
    Sheets,
    set_health,
    with_abilities,
)
from tactics.kit.upgrades import from_first_release
from tactics.rules.aiogara import (
    actions,
    advice,
    damage,
    defensive_mode,
    forecasts,
    gm,
    inventory,
    presentation,
    trigger_distance,
    turns,
)
from tactics.rules.aiogara.ability_rules import ABILITIES
from tactics.rules.aiogara.downtime import DOWNTIME
from tactics.rules.aiogara.house import House
from tactics.rules.aiogara.sheet import Character, faults, warnings
from tactics.rules.aiogara.statuses import MODIFIERS, STATUSES
from tactics.shipped import RULES_PAGES

_RULES: Rulebook[Character, House] = Rulebook(
    name="aiogara",
    title="Aiogara",
    credit="The Aiogara tabletop battle system",
    sheet_type=Character,
    house_type=House,
    roster_file=Path(__file__).with_name("roster.toml"),
    rules_page=RULES_PAGES / "aiogara.md",
    action_kinds=actions.ACTION_KINDS,
    statuses=STATUSES,
    sheets=Sheets(faults=faults, warnings=warnings, facts=presentation.facts, flies=lambda sheet, house: sheet.flight),
    play=Play(
        max_health=lambda game, unit: game.world.get(unit, Character).health,
        slots=turns.slots,
        actions=actions.actions,
        perform=actions.perform,
        pay_for_move=actions.pay_for_move,
        impact=damage.impact,
        forecast=forecasts.forecast,
    ),
    previews=Previews(knock_back=forecasts.knock_back, suppose_given=defensive_mode.suppose_given),
    hooks=Hooks(
        enlist=turns.enlist,
        begin=turns.begin,
        ambush=turns.ambush,
        turn_ended=MODIFIERS.expire,
        slot_began=defensive_mode.slot_began,
        slot_ended=defensive_mode.slot_ended,
        went_out=defensive_mode.end,
        condition_ended=turns.condition_ended,
        stepped=trigger_distance.stepped,
    ),
    presentation=Presentation(
        pace=presentation.pace,
        gauges=presentation.gauges,
        badges=presentation.badges,
        modifiers=MODIFIERS.in_words,
        describe=presentation.describe,
        marks=trigger_distance.marks,
        move_warnings=trigger_distance.move_warnings,
        aftermath=presentation.aftermath,
        conceal=turns.conceal,
    ),
    advice=Advice(
        ideas=advice.ideas,
        idle_guard=defensive_mode.as_guard,
        assets=advice.assets,
        weights_file=Path(__file__).with_name("weights.toml"),
    ),
    gm=GmTools(
        set_health=partial(set_health, state=damage.DEFEATED),
        set_status=gm.set_status,
        sheet_changed=inventory.issue,
        rulings=gm.RULINGS.offered,
        apply_ruling=gm.RULINGS.apply,
        survivor=gm.survivor,
    ),
    downtime=DOWNTIME,
    upgrades=from_first_release("aiogara"),
)

BOOK = with_abilities(_RULES, ABILITIES)
