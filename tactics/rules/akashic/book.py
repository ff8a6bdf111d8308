"""Akashic: ten-second turns cut up by APT, flight, and combat strings."""

from pathlib import Path

from tactics.authoring import Advice, GmTools, Hooks, Play, Presentation, Previews, Rulebook, Sheets, with_abilities
from tactics.kit.upgrades import from_first_release
from tactics.rules.akashic import (
    actions,
    advice,
    attacks,
    auras,
    damage,
    downtime,
    forecasts,
    gm,
    height,
    hooks,
    movement,
    presentation,
    reactions,
    statuses,
    survivors,
    turns,
)
from tactics.rules.akashic.ability_rules import ABILITIES
from tactics.rules.akashic.house import House
from tactics.rules.akashic.posts.reading import read_post
from tactics.rules.akashic.sheet import Character, faults, flies
from tactics.shipped import RULES_PAGES

_RULES: Rulebook[Character, House] = Rulebook(
    name="akashic",
    title="Akashic",
    credit="The Akashic Records 1.3, by Rukia",
    sheet_type=Character,
    house_type=House,
    roster_file=Path(__file__).with_name("roster.toml"),
    rules_page=RULES_PAGES / "akashic.md",
    action_kinds=actions.ACTION_KINDS,
    reaction_kinds=reactions.KINDS,
    statuses=statuses.STATUSES,
    sheets=Sheets(
        faults=faults, warnings=presentation.warnings, facts=presentation.facts, flies=flies, read_post=read_post
    ),
    play=Play(
        max_health=auras.max_health,
        slots=turns.slots,
        actions=actions.actions,
        perform=attacks.perform,
        pay_for_move=movement.pay_for_move,
        is_free_move=movement.is_free,
        impact=damage.impact,
        forecast=forecasts.forecast,
    ),
    previews=Previews(
        knock_back=forecasts.knock_back,
        tempo=actions.tempo,
        hinders=actions.hinders,
        best_response=reactions.best_response,
        remarks=actions.remarks,
        defense_params=lambda game, target: forecasts.DEFENSE_PARAMS,
    ),
    hooks=Hooks(
        enlist=auras.enlist,
        begin=auras.check_names,
        ambush=statuses.ambush,
        turn_began=damage.burn,
        turn_ended=statuses.MODIFIERS.expire,
        slot_began=hooks.slot_began,
        slot_ended=hooks.slot_ended,
        settle=hooks.settle,
        intercept=hooks.intercept,
    ),
    presentation=Presentation(
        known_fields=auras.known_fields,
        stand_in=auras.stand_in,
        pace=presentation.pace,
        gauges=presentation.gauges,
        badges=presentation.badges,
        modifiers=statuses.MODIFIERS.in_words,
        marks=presentation.marks,
        move_warnings=presentation.move_warnings,
        move_gains=height.move_gains,
        altitude_labels=height.altitude_labels,
        aftermath=survivors.aftermath,
    ),
    advice=Advice(
        ideas=advice.ideas,
        assets=advice.assets,
        weights_file=Path(__file__).with_name("weights.toml"),
        vantage=height.vantage,
    ),
    gm=GmTools(
        set_health=gm.set_health,
        set_status=gm.set_status,
        sheet_changed=auras.sheet_changed,
        rulings=gm.RULINGS.offered,
        apply_ruling=gm.RULINGS.apply,
        survivor=survivors.survivor,
    ),
    downtime=downtime.DOWNTIME,
    upgrades=from_first_release("akashic"),
)

BOOK = with_abilities(_RULES, ABILITIES)
