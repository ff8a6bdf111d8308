"""What only the GM invokes: modifiers, checks and damage from the scenery."""

from tactics.engine.commands.actions import Action, Command, Param
from tactics.engine.errors import Refused
from tactics.engine.forms.limits import MAX_POOL
from tactics.engine.game import Game
from tactics.engine.systems.conditions import Moment, Until
from tactics.rules.magitech.house import House
from tactics.rules.magitech.modifiers import Part, Stat, adjustments, modifiers, modify, total
from tactics.rules.magitech.pools import Pool, roll_pool
from tactics.rules.magitech.sheet import Character
from tactics.rules.magitech.terms import DEAD, EDGE, Aspect, Attribute, DamageType
from tactics.rules.magitech.wounds import is_dead, suffer

_NONE = "none"

RULINGS = (
    Action(
        "modifier",
        "Modifier",
        "ruling",
        help="A named bonus or penalty.",
        params=(
            Param("name", "Name"),
            Param("to", "To", [stat.value for stat in Stat]),
            Param("amount", "Amount", (*range(1, 21), *range(-20, 0))),
            Param("turns", "Rounds (0: until removed)", range(21)),
        ),
    ),
    Action(
        "check",
        "Check",
        "ruling",
        help="Attribute + skill in d6s, against a number of successes.",
        params=(
            Param("attribute", "Attribute", [*(attribute.value for attribute in Attribute), _NONE]),
            Param("skill", "Skill", range(MAX_POOL + 1)),
            Param("mastery", "Mastery", ("no", "yes")),
            Param("difficulty", "Successes needed", range(1, MAX_POOL + 1)),
        ),
    ),
    Action(
        "damage",
        "Damage",
        "ruling",
        help="Damage that needs no roll to hit. Armor or resistance applies.",
        params=(
            Param("amount", "Amount", range(1, 1001)),
            Param("type", "Type", [kind.value for kind in DamageType]),
            Param("aspect", "Aspect", [_NONE, *(aspect.value for aspect in Aspect)]),
        ),
    ),
)


def apply(game: Game, command: Command) -> None:
    {"modifier": _modifier, "check": _check, "damage": _damage}[command.action](game, command)


def _modifier(game: Game, command: Command) -> None:
    unit, name = command.unit, " ".join(command.word("name").split()) or "ruling"
    stat, amount, turns = Stat(command.word("to")), command.number("amount"), command.number("turns")
    modify(game, unit, name, stat, amount, Until(Moment.TURN_END, times=turns) if turns else None)
    game.log(f"{game.name(unit)} has{adjustments([Part(amount, stat)])} from {name}.", unit)


def _check(game: Game, command: Command) -> None:
    unit, house, attribute = command.unit, game.house(House), command.word("attribute")
    dice = command.number("skill") + (0 if attribute == _NONE else getattr(game.world.get(unit, Character), attribute))
    if dice > MAX_POOL:
        raise Refused(f"a pool of {dice:,} dice is over the limit of {MAX_POOL}")
    bonuses = modifiers(game.conditions.on(unit), Stat.SUCCESSES)
    if game.conditions.has(unit, EDGE):
        game.conditions.remove(unit, EDGE)
        bonuses.append(Part(house.edge, EDGE))
    game.log(f"{game.name(unit)} makes a check{'' if attribute == _NONE else f' of {attribute.title()}'}.", unit)
    rolled = roll_pool(game, unit, "check", Pool.of(dice, command.word("mastery") == "yes", house))
    needed = command.number("difficulty")
    verdict = "passes" if rolled + total(bonuses) >= needed else "fails"
    game.log(f"{game.name(unit)} {verdict}: {rolled}{adjustments(bonuses)} against {needed}.", unit)


def _damage(game: Game, command: Command) -> None:
    unit, aspect = command.unit, command.word("aspect")
    if unit not in game.units.on_board() or is_dead(game, unit):
        raise Refused(f"{game.name(unit)} is {DEAD if is_dead(game, unit) else 'not on the board'}")
    kind = DamageType(command.word("type"))
    suffer(game, unit, command.number("amount"), kind, "a hazard", None if aspect == _NONE else Aspect(aspect))
