"""All that a unit can do in its turn, and which rule carries out each action."""

from collections.abc import Iterator
from functools import lru_cache

from tactics.authoring import FLEE, NO_USES_LEFT, Action, Aim, Command, Game, Param, uses_left
from tactics.rules.magitech import attacks, mind_control, movement, turns
from tactics.rules.magitech.attack_roll import reach_of
from tactics.rules.magitech.damage import is_dead
from tactics.rules.magitech.house import House
from tactics.rules.magitech.pools import Pool
from tactics.rules.magitech.powers import Attack
from tactics.rules.magitech.sheet import Character
from tactics.rules.magitech.statuses import CONTROLLED, DEAD
from tactics.rules.magitech.vocabulary import Perk
from tactics.rules.magitech.wording import summary

ACTION_KINDS = {
    movement.MOVE: "Go Agility × 2 cells for an action.",
    movement.SPRINT: "Go Agility × 5 cells for both actions, with Brace 0 and Dodge +1.",
    "weapon": "Roll successes against Brace or Dodge. Armor softens a hit.",
    "spell": "A magical attack. Skepticism and resistance apply.",
    "control": "A spell that turns an enemy for one turn.",
    "heal": "Restore hit points, even to the disabled.",
    "ward": "Give a friend more armor.",
}


def actions(game: Game, unit: int) -> Iterator[Action]:
    sheet, house = game.world.get(unit, Character), game.house(House)
    yield from movement.actions(game, unit, sheet, house)
    gambit = gambits_left(game, unit) > 0
    for attack in sheet.attacks:
        action = _attack(attack, sheet.pool(attack, house), reach_of(attack, house), gambit)
        yield _limited(game, unit, attack, action)


def refusal(game: Game, action: Action, command: Command) -> str:
    if action.id == FLEE.id and game.conditions.has(command.unit, CONTROLLED):
        return "a controlled unit cannot be made to flee"
    if not command.targets:
        return ""
    target = command.targets[0]
    if is_dead(game, target):
        return f"{game.name(target)} is {DEAD}"
    if action.kind == "control" and not game.conditions.can_lock(target, CONTROLLED):
        return mind_control.immunity(game, target)
    return ""


def perform(game: Game, action: Action, command: Command) -> None:
    unit, sheet = command.unit, game.world.get(command.unit, Character)
    turns.spend(game, unit)
    if sheet.attacks_by_id[action.id].uses is not None:
        game.uses.spend(unit, action.id)
    attacks.perform(game, action, command)


def gambits_left(game: Game, unit: int) -> int:
    if Perk.GAMBIT not in game.world.get(unit, Character).perks:
        return 0
    return uses_left(game, unit, Perk.GAMBIT, game.house(House).gambits)


@lru_cache(maxsize=1024)
def _attack(attack: Attack, pool: Pool, reach: int, gambit: bool) -> Action:
    return Action(
        attack.id,
        attack.name,
        "control" if attack.control else "spell" if attack.magical else "weapon",
        Aim.FOE if attack.radius is None else Aim.CELL,
        attack=True,
        range=reach,
        best_range=attack.range if reach > attack.range else 0,
        radius=attack.radius,
        fallen=attack.radius is None and not attack.control,
        params=(Param(Perk.GAMBIT.value, "Gambit (an edge)", range(2)),) if gambit else (),
        cost=turns.ONE_ACTION,
        help=f"{summary(attack, pool)}.",
    )


def _limited(game: Game, unit: int, attack: Attack, action: Action) -> Action:
    if attack.uses is None:
        return action
    left = uses_left(game, unit, attack.id, attack.uses)
    return action._replace(cost=f"{action.cost}, {left} left", refusal="" if left else NO_USES_LEFT, scarce=True)
