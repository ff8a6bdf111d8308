"""The Nanoha rulebook's table of contents: each thing that the engine asks, and the file that answers it."""

from pathlib import Path

from tactics.authoring import Advice, GmTools, Hooks, Play, Presentation, Previews, Rulebook, Sheets, with_abilities
from tactics.kit.upgrades import from_first_release
from tactics.rules.nanoha import (
    actions,
    advice,
    amf,
    attacks,
    companions,
    damage,
    forecasts,
    gm,
    movement,
    presentation,
    remarks,
    statuses,
    survivors,
    ties,
    turns,
    validation,
    wording,
)
from tactics.rules.nanoha.ability_rules import ABILITIES
from tactics.rules.nanoha.downtime import DOWNTIME
from tactics.rules.nanoha.house import House
from tactics.rules.nanoha.sheet import NanohaSheet
from tactics.shipped import RULES_PAGES

_RULES: Rulebook[NanohaSheet, House] = Rulebook(
    name="nanoha",
    title="Nanoha",
    credit="Magical Girl Lyrical Nanoha RPG, by Koveras Alvane",
    sheet_type=NanohaSheet,
    house_type=House,
    roster_file=Path(__file__).with_name("roster.toml"),
    rules_page=RULES_PAGES / "nanoha.md",
    action_kinds=wording.ACTION_KINDS,
    reaction_kinds=wording.REACTION_KINDS,
    statuses=statuses.STATUSES,
    zone_kinds=statuses.ZONE_KINDS,
    upgrades=from_first_release("nanoha", "modifier: (?P<name>.*)", statuses.ROLLS),
    sheets=Sheets(
        faults=validation.faults, warnings=validation.warnings, facts=presentation.facts, flies=movement.flies
    ),
    play=Play(
        max_health=damage.max_health,
        slots=turns.slots,
        actions=actions.actions,
        refusal=actions.refusal,
        perform=actions.perform,
        pay_for_move=movement.pay_for_move,
        impact=movement.impact,
        forecast=forecasts.forecast,
    ),
    previews=Previews(
        tempo=forecasts.tempo,
        hinders=forecasts.hinders,
        harm_waits=ties.waits,
        best_response=forecasts.best_response,
        remarks=remarks.remarks,
        knock_back=attacks.knock_back,
        defense_params=forecasts.defense_params,
    ),
    hooks=Hooks(
        enlist=turns.enlist,
        begin=turns.begin,
        ambush=turns.ambush,
        turn_ended=turns.turn_ended,
        battle_ended=ties.battle_ended,
        slot_began=turns.slot_began,
        between_slots=ties.release,
        condition_ended=turns.condition_ended,
        settle=companions.settle,
    ),
    presentation=Presentation(
        pace=movement.pace,
        gauges=presentation.gauges,
        badges=presentation.badges,
        modifiers=presentation.modifiers,
        describe=presentation.describe,
        marks=presentation.marks,
        ties_act_at_once=True,
        doom=damage.doom,
        plain_to_see=(amf.Jammer,),
        aftermath=survivors.aftermath,
        known_fields=presentation.known_fields,
    ),
    advice=Advice(
        ideas=advice.ideas,
        assets=advice.assets,
        weights_file=Path(__file__).with_name("weights.toml"),
        damage_due=ties.held_boxes,
    ),
    downtime=DOWNTIME,
    gm=GmTools(
        set_health=gm.set_health,
        set_status=gm.set_status,
        sheet_changed=gm.sheet_changed,
        rulings=gm.RULINGS.offered,
        apply_ruling=gm.RULINGS.apply,
        survivor=survivors.survivor,
    ),
)

BOOK = with_abilities(_RULES, ABILITIES)
