"""What the AI is told that a forecast does not show."""

from collections.abc import Iterator, Sequence

from tactics.authoring import Action, Command, Game, Idea, can_raise_its_fallen
from tactics.rules.magitech import turns
from tactics.rules.magitech.attack_roll import break_down, free_edge
from tactics.rules.magitech.damage import damage_to_put_out, is_disabled
from tactics.rules.magitech.forecasts import chances
from tactics.rules.magitech.house import House
from tactics.rules.magitech.powers import Attack
from tactics.rules.magitech.sheet import Character
from tactics.rules.magitech.statuses import AMBUSHED, CONTROLLED, DISABLED, EDGE, SPRINTING, WARDED
from tactics.rules.magitech.vocabulary import Perk

# On the scale of Idea.worth.
_STANDING = 0.3
_LIMITED_USE = 0.04
GAMBIT = 0.1
_PUSH = 0.02
_CONTROL_PER_ACTION = 0.3
_WARD_PER_ARMOR = 0.08
_KILL = 0.25
_IN_THE_REAR = 0.1
_STATUS_WORTH = {EDGE: 0.12, AMBUSHED: 0.2, SPRINTING: 0.0}


def status_worth(game: Game, unit: int, status: str, rounds: int | None, amount: int) -> float:
    if status == CONTROLLED:
        return _control_worth(game, unit)
    if status == WARDED:
        return _WARD_PER_ARMOR * min(amount or game.house(House).ward_armor, 5) * _likely_target(game, unit)
    if status == DISABLED:
        return _STANDING + (1 - _STANDING) * min(game.health(unit).now / game.health(unit).most, 1)
    return _STATUS_WORTH[status]


def _likely_target(game: Game, unit: int) -> float:
    """Of the friends with no ward, the one nearest to an enemy is the likeliest to be hit."""
    dangers = [game.at(foe) for foe in game.units.foes(unit)]

    def gap(friend: int) -> float:
        return min((game.grid.distance(game.at(friend), danger) for danger in dangers), default=0)

    own, bare = gap(unit), (each for each in game.units.friends(unit) if not game.conditions.has(each, WARDED))
    return 1.0 if game.conditions.has(unit, WARDED) or all(gap(friend) >= own for friend in bare) else _IN_THE_REAR


def _control_worth(game: Game, unit: int) -> float:
    # With no comrade to turn on, it only loses its turn.
    return _CONTROL_PER_ACTION * turns.actions_a_turn(game, unit) * (1 if game.units.friends(unit) else 0.3)


def ideas(game: Game, unit: int, action: Action, foes: Sequence[int], friends: Sequence[int]) -> Iterator[Idea]:
    attack = game.world.get(unit, Character).attacks_by_id[action.id]
    return _controls(game, unit, attack, foes) if attack.control else _attacks(game, unit, action, attack, foes)


def _aimed(game: Game, unit: int, attack: Attack, foe: int) -> Command:
    return Command(unit, attack.id, (foe,)) if attack.radius is None else Command(unit, attack.id, at=game.at(foe))


def _price(attack: Attack) -> float:
    return 0.0 if attack.uses is None else _LIMITED_USE


def _attacks(game: Game, unit: int, action: Action, attack: Attack, foes: Sequence[int]) -> Iterator[Idea]:
    worth = _PUSH * bool(attack.push) - _price(attack)
    for foe in foes:
        command = _aimed(game, unit, attack, foe)
        yield Idea(command, worth)
        if action.params and not free_edge(game, unit, attack, foe):
            yield Idea(command.with_options(((Perk.GAMBIT.value, 1),)), worth - GAMBIT, why="with an edge")
    if action.fallen and attack.uses is None:
        for foe in _disabled(game):
            if game.side(foe) != game.side(unit) and can_raise_its_fallen(game, game.side(foe)):
                command = Command(unit, attack.id, (foe,))
                kills = chances(break_down(game, command, foe).blow, damage_to_put_out(game, foe)).down
                yield Idea(command, _KILL * float(kills or 0), why="before it can be healed")


def _controls(game: Game, unit: int, attack: Attack, foes: Sequence[int]) -> Iterator[Idea]:
    for foe in foes:
        if game.conditions.can_lock(foe, CONTROLLED):
            command = _aimed(game, unit, attack, foe)
            hit = float(chances(break_down(game, command, foe).blow, 0).hit)
            yield Idea(command, hit * _control_worth(game, foe) - _price(attack), why="turns it on its own side")


def _disabled(game: Game) -> list[int]:
    standing, on_board = game.units.standing(), game.units.on_board()
    if len(standing) == len(on_board):
        return []
    return [unit for unit in on_board if unit not in standing and is_disabled(game, unit)]
