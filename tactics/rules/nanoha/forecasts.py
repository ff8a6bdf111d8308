"""The exact odds of an attack, and the lines that explain them."""

import re
from collections.abc import Iterator
from functools import lru_cache

from tactics.authoring import (
    SHIELDED,
    Action,
    Command,
    Forecast,
    Game,
    Options,
    Param,
    Response,
    Tempo,
    cached_briefly,
    wrapped,
)
from tactics.rules.nanoha import defense_choice, defenses, statuses
from tactics.rules.nanoha.attack_odds import AttackOdds
from tactics.rules.nanoha.checks import written
from tactics.rules.nanoha.components import ChosenDefense, Extras, extras_of
from tactics.rules.nanoha.damage import Body, body_at
from tactics.rules.nanoha.mage import Mage, mage_at
from tactics.rules.nanoha.matchup import Footing, Matchup, edge_of, footing, matchup_for
from tactics.rules.nanoha.spell_actions import cast_time
from tactics.rules.nanoha.techniques import Technique
from tactics.rules.nanoha.vocabulary import Defense, SpellType

_USUAL = "usual"
_DEFENSE_PARAMS = (Param("defense", "Defense", (_USUAL, *map(str, Defense))),)
_BRIEF = (statuses.SURPRISED, statuses.DISTRACTED, statuses.SLOWED, statuses.PARALYZED)
_BETWEEN_TERMS = re.compile(" (?=[+−])")


class Duel:
    """One mage's attacks on one target. It holds no game, so the same two in the same state share one."""

    def __init__(self, mage: Mage, unseen: bool, footing: Footing, readiness: defenses.Readiness, body: Body) -> None:
        self.mage, self.unseen, self.footing, self.readiness, self.body = mage, unseen, footing, readiness, body
        self._odds: dict[tuple[str, Extras, Defense | None], AttackOdds] = {}

    def meeting(self, technique_id: str, extras: Extras, told: Defense | None) -> tuple[Matchup, defenses.Attempt]:
        """The attack, and the defense that the target is `told` to use or else its usual one."""
        technique = self.mage.techniques[technique_id]
        # Beginning a long cast gives its caster away.
        unseen = self.unseen and technique.actions == 1
        matchup = matchup_for(self.mage, technique, extras, unseen, self.footing)
        return matchup, defenses.tried(self.readiness, technique, unseen, told)

    def odds(self, technique_id: str, extras: Extras, told: Defense | None = None) -> AttackOdds:
        key = technique_id, extras, told
        if (found := self._odds.get(key)) is None:
            matchup, attempt = self.meeting(technique_id, extras, told)
            found = self._odds[key] = matchup.injury_odds(attempt.used).on(self.body)
        return found


_shared_duel = lru_cache(maxsize=8192)(Duel)


def duel(game: Game, unit: int, target: int, technique_id: str) -> Duel:
    """As the two will be when the technique goes off."""
    now = _duel_now(game, unit, target)
    technique = now.mage.techniques[technique_id]
    later = technique.actions > 1 and _goes_off_in_a_later_round(game, unit, technique)
    found = _duel_next_round(game, unit, target) if later else now
    if now.mage.modifiers.possible or now.footing.defender.modifiers.possible:
        placed = found.footing._replace(edge=edge_of(game, unit, target, technique))
        return _shared_duel(found.mage, found.unseen, placed, found.readiness, found.body)
    return found


@cached_briefly
def _duel_now(game: Game, unit: int, target: int) -> Duel:
    placed, readiness = footing(game, target, unit), defenses.readiness_of(game, target)
    unseen = game.visibility.is_hidden(unit)
    return _shared_duel(mage_at(game, unit).likeness, unseen, placed, readiness, body_at(game, target))


@cached_briefly
def _duel_next_round(game: Game, unit: int, target: int) -> Duel:
    now = _duel_now(game, unit, target)
    if now.readiness.chosen is None and now.footing.defender.has.keys().isdisjoint(_BRIEF):
        return now
    with game.supposing():
        _end_round_for(game, target)
        readiness = defenses.readiness_of(game, target)
    return _shared_duel(now.mage, now.unseen, now.footing._replace(defender=readiness.mage), readiness, now.body)


@lru_cache(maxsize=256)
def _chosen(options: Options) -> tuple[Extras, Defense | None]:
    named = str(dict(options).get("defense") or _USUAL)
    return extras_of(options), None if named == _USUAL else Defense(named)


def _goes_off_in_a_later_round(game: Game, unit: int, technique: Technique) -> bool:
    slots = len(game.timeline.remaining(unit)) + game.timeline.has_open_slot(unit)
    return cast_time(mage_at(game, unit), technique) > slots


def _end_round_for(game: Game, target: int) -> None:
    """Inside `Game.supposing`: end what the target has only for this round."""
    game.world.remove(target, ChosenDefense)
    for condition in game.conditions.on(target):
        if condition.name in _BRIEF:
            game.conditions.remove(target, condition.name)


def tempo(game: Game, unit: int, action: Action) -> Tempo:
    mage = mage_at(game, unit)
    actions = cast_time(mage, mage.techniques[action.id])
    return Tempo(actions, actions - 1)


def hinders(game: Game, unit: int, action: Action) -> bool:
    technique = mage_at(game, unit).techniques.get(action.id)
    return technique is not None and technique.harmless


def defense_params(game: Game, target: int) -> tuple[Param, ...]:
    return _DEFENSE_PARAMS


def forecast(game: Game, action: Action, command: Command, target: int) -> Forecast:
    found = duel(game, command.unit, target, command.action).odds(command.action, *_chosen(command.options))
    return game.combat.explained(found.forecast, lambda: _lines(game, command, target))


def _lines(game: Game, command: Command, target: int) -> Iterator[str]:
    matchup, defense, obstacle = meeting(game, command, target)
    lines = [*_active_lines(matchup, defense, obstacle), *_passive_lines(matchup), *_notes(matchup)]
    if matchup.technique.actions > 1 and "cough of death" in mage_at(game, command.unit).perks:
        lines.append("If the Cough of Death lets it begin")
    for line in lines:
        yield from wrapped(_BETWEEN_TERMS.split(line))


def meeting(game: Game, command: Command, target: int) -> tuple[Matchup, Defense, str]:
    """The attack, the defense that the target tries, and why it cannot use it, if it cannot."""
    pair = duel(game, command.unit, target, command.action)
    matchup, attempt = pair.meeting(command.action, *_chosen(command.options))
    return matchup, attempt.defense, attempt.obstacle


def best_response(game: Game, action: Action, command: Command, target: int) -> Response | None:
    matchup = meeting(game, command, target)[0]
    with game.supposing():
        if _goes_off_in_a_later_round(game, command.unit, matchup.technique):
            _end_round_for(game, target)
        choices = defense_choice.choices(game, target, matchup)
    if len(choices) < 2:
        return None
    best = max(choices, key=lambda choice: choice.worth)
    if best is choices[0]:
        return None
    options = (("defense", best.kind),)
    answered = game.book.play.forecast(game, action, command.with_options(command.options + options), target)
    return Response(best.id, best.label, answered, options)


def _active_lines(matchup: Matchup, defense: Defense, obstacle: str) -> Iterator[str]:
    if matchup.caged:
        yield "No magic passes the Cage"
    elif obstacle:
        yield f"No {defense.title()}: {obstacle}"
    elif defense is Defense.NONE:
        yield "No active defense"
    elif defense is Defense.PURGE:
        yield "Purge: nothing lands this round"
    else:
        yield f"Attack d10 {written(matchup.to_hit)}"
        yield f"{defense.title()} d10 {written(matchup.guard(defense))}"
        if defense is Defense.SHIELD:
            yield f"Breach {written(matchup.force)} against {written(matchup.shield)}"
        elif defense is Defense.BLOCK and matchup.durability is not None:
            yield f"Device holds on {matchup.durability} or less"


def _passive_lines(matchup: Matchup) -> Iterator[str]:
    payload, jacket = matchup.payload, matchup.defender.jacket
    if matchup.technique.type is SpellType.DECLINE:
        yield f"Decline {written(matchup.decline)} against {written(matchup.shield)}"
    elif statuses.BARRIER in matchup.defender.has:
        yield f"Barrier {written(matchup.barrier)} against {written(matchup.force)}"
    if not payload.harmless:
        kind = "Lethal" if payload.lethal or payload.machine else "Damage"
        yield f"{kind} {written(matchup.damage).removeprefix('+')} +1 per {matchup.house.margin_step} of margin"
    if matchup.element:
        notes = " after the Field" if matchup.fielded else ", lethal" if payload.element_lethal else ""
        yield f"+{payload.element} {matchup.element}{notes}"
    if jacket and (payload.element or not payload.harmless):
        yield f"Jacket soaks {jacket.nonlethal}" + (f", and {jacket.lethal} lethal" if payload.lethal else "")
    if shield := matchup.defender.has.get(SHIELDED):
        yield f"Its shield soaks {shield}"


def _notes(matchup: Matchup) -> Iterator[str]:
    technique = matchup.technique
    if technique.capture:
        yield f"Holds for {matchup.house.capture_rounds} rounds, unless broken"
    if technique.type is SpellType.DECLINE:
        yield f"Strips: {', '.join(matchup.defender.enchantments) or 'nothing'}"
    if technique.actions > 1:
        yield "A long cast: damage may break it"
