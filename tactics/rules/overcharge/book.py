"""The Overcharge rulebook's table of contents: each thing that the engine asks, and the file that answers it."""

from pathlib import Path

from tactics.authoring import Advice, GmTools, Hooks, Play, Presentation, Previews, Rulebook, Sheets, with_abilities
from tactics.kit.upgrades import from_first_release
from tactics.rules.overcharge import (
    actions,
    advice,
    between_turns,
    chances,
    damage,
    exposure,
    forecasts,
    gm,
    holding,
    interrupts,
    movement,
    offers,
    presentation,
    responses,
    secrets,
    statuses,
    stealth,
    turns,
    wording,
)
from tactics.rules.overcharge.ability_rules import ABILITIES
from tactics.rules.overcharge.downtime import DOWNTIME
from tactics.rules.overcharge.house import House
from tactics.rules.overcharge.sheet import OverchargeSheet
from tactics.shipped import RULES_PAGES

_RULES: Rulebook[OverchargeSheet, House] = Rulebook(
    name="overcharge",
    title="Overcharge",
    credit="Magical-girl combat rules by an anonymous author, 2015",
    sheet_type=OverchargeSheet,
    house_type=House,
    roster_file=Path(__file__).with_name("roster.toml"),
    rules_page=RULES_PAGES / "overcharge.md",
    action_kinds=wording.ACTION_KINDS,
    reaction_kinds=wording.REACTION_KINDS,
    statuses=statuses.STATUSES,
    upgrades=from_first_release("overcharge"),
    sheets=Sheets(facts=presentation.facts, flies=lambda sheet, house: sheet.flight),
    play=Play(
        max_health=damage.max_health,
        slots=turns.slots,
        actions=actions.actions,
        action=actions.action,
        move=actions.move,
        refusal=actions.refusal,
        perform=actions.perform,
        pay_for_move=movement.pay_for_move,
        impact=movement.impact,
        forecast=forecasts.forecast,
    ),
    previews=Previews(
        suppose_given=exposure.suppose_given,
        hinders=exposure.hinders,
        give_up_held_turn=exposure.give_up_held_turn,
        best_response=responses.best_response,
        with_partners=holding.with_partner,
        chances=chances.chances,
        remarks=chances.remarks,
        second_steps=(offers.PUSH,),
        defense_params=forecasts.defense_params,
    ),
    hooks=Hooks(
        enlist=turns.roll_initiative,
        ambush=stealth.ambush,
        turn_began=between_turns.round_began,
        turn_ended=between_turns.round_ended,
        between_slots=between_turns.offer,
        slot_began=between_turns.slot_began,
        slot_resumed=interrupts.resume,
        slot_ended=between_turns.slot_ended,
        intercept=actions.intercept,
    ),
    presentation=Presentation(
        pace=movement.pace,
        gauges=presentation.gauges,
        badges=presentation.badges,
        modifiers=statuses.MODIFIERS.in_words,
        describe=presentation.describe,
        marks=presentation.marks,
        holders=holding.holders,
        aftermath=gm.aftermath,
        conceal=secrets.conceal,
        known_fields=secrets.known_fields,
        plain_to_see=(secrets.Learned, turns.Round, turns.Holding),
    ),
    advice=Advice(
        ideas=advice.ideas,
        assets=advice.assets,
        weights_file=Path(__file__).with_name("weights.toml"),
    ),
    downtime=DOWNTIME,
    gm=GmTools(
        set_health=gm.set_health,
        set_status=statuses.overrule,
        sheet_changed=gm.sheet_changed,
        survivor=gm.survivor,
        rulings=gm.RULINGS.offered,
        apply_ruling=gm.RULINGS.apply,
    ),
)

BOOK = with_abilities(_RULES, ABILITIES)
