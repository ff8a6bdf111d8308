"""The actions that a unit is offered."""

from collections.abc import Iterator
from functools import lru_cache

from tactics.authoring import NO_USES_LEFT, Action, Aim, Command, Game, Param, Tempo, counted
from tactics.rules.akashic import closing, movement, turns
from tactics.rules.akashic.fighter import Attack, Fighter, fighter
from tactics.rules.akashic.flight import Gait, gait
from tactics.rules.akashic.wording import attack_summary

ACTION_KINDS = {
    "move": "Walk or fly. Distance takes time, and time takes actions.",
    "attack": "The weapon's basic attack.",
    "spell": "An attack with its own damage, Dice and side effects; one a turn.",
}


def actions(game: Game, unit: int) -> tuple[Action, ...]:
    own, count, moving = fighter(game, unit), game.uses.count, gait(game, unit)
    uses = tuple((key, each.stats.uses - count(unit, key)) for key, each in own.attacks.items() if each.stats.uses)
    reach = closing.reach(game, unit, own) if own.closing_cells else 1
    flies = moving is not Gait.ON_FOOT
    if turns.is_done(game, unit):
        moving = Gait.FULL_FLIGHT if moving is Gait.TAKING_OFF else moving
        attacks = _attacks(own, turns.next_turn(game, unit), 0, flies, False, uses, reach)
    else:
        swooped = flies and count(unit, turns.AIRBORNE_MELEE) > 0
        attacks = _attacks(own, turns.left(game, unit), count(unit, turns.SPELLS_CAST), flies, swooped, uses, reach)
    return (movement.move(game, unit, own, moving), *attacks)


def tempo(game: Game, unit: int, action: Action) -> Tempo:
    """An attack of several actions takes the turn's latest, so it holds back no attack that is near."""
    own = fighter(game, unit)
    attack = own.attacks[action.id]
    swoops = attack.melee and game.flight.aloft(unit)
    return Tempo(1, int(attack.stats.delayed), 1 if swoops else own.spells_per_turn * attack.is_counted)


def hinders(game: Game, unit: int, action: Action) -> bool:
    attack = fighter(game, unit).attacks.get(action.id)
    return attack is not None and attack.is_harmless


@lru_cache(maxsize=4096)
def _attacks(
    own: Fighter, left: int, cast: int, flies: bool, swooped: bool, uses: tuple[tuple[str, int], ...], reach: int
) -> tuple[Action, ...]:
    uses_left = dict(uses)

    def refusal(attack: Attack) -> str:
        if uses_left.get(attack.id, 1) <= 0:
            return NO_USES_LEFT
        if attack.is_counted and cast >= own.spells_per_turn:
            return f"only {counted(own.spells_per_turn, 'spell')} a turn"
        if attack.melee and swooped:
            return "only one melee attack a turn while flying"
        return f"needs {counted(attack.stats.cost, 'action')}" if attack.stats.cost > left else ""

    def limit(attack: Attack) -> str:
        most = 1 if attack.melee and flies else own.spells_per_turn if attack.is_counted else 0
        a_turn = "once a turn" if most == 1 else f"{most} a turn" if most else ""
        in_all = f"{max(uses_left[attack.id], 0)} left" if attack.id in uses_left else ""
        return ", ".join(filter(None, (a_turn, in_all)))

    return tuple(_action(own, each, left, cast, reach, refusal(each), limit(each)) for each in own.attacks.values())


def _action(own: Fighter, attack: Attack, left: int, cast: int, reach: int, refusal: str, limit: str) -> Action:
    stats = attack.stats
    cost = stats.cost - (attack.is_counted and cast < own.free_spells)
    label = f"Magic Surge (+{own.sheet.magic_modifier} an action)"
    return Action(
        attack.id,
        attack.name,
        "spell" if attack.is_spell else "attack",
        Aim.CELL if attack.is_area else Aim.FOE,
        attack=True,
        range=reach if attack.closes else stats.range,
        radius=stats.radius if attack.is_area else None,
        targets=1 if attack.is_area else attack.targets,
        params=(Param("surge", label, range(max(0, left - stats.cost) + 1)),) if own.surges or attack.charges else (),
        cost=counted(cost, "action") if cost else "free",
        help=attack_summary(attack, own.house),
        refusal=refusal,
        limit=limit,
        scarce=attack.is_area or stats.cost > 1 or stats.uses is not None,
    )


def remarks(game: Game, action: Action, command: Command) -> Iterator[str]:
    """What an attack rules out for the rest of the turn."""
    unit, own = command.unit, fighter(game, command.unit)
    if action.refusal or (attack := own.attacks.get(action.id)) is None:
        return
    if attack.is_counted and game.uses.count(unit, turns.SPELLS_CAST) + 1 >= own.spells_per_turn:
        yield "Then no more spells this turn"
    if attack.melee and game.grid.is_aloft(command.via or game.at(unit)):
        yield "Then no more melee aloft this turn"
