"""The GM's hand: statuses, named modifiers and plain rolls."""

from tactics.engine.commands.actions import Action, Command, Param
from tactics.engine.game import Game
from tactics.engine.systems.conditions import Condition
from tactics.engine.text.names import fold
from tactics.rules.aiogara import kit, support
from tactics.rules.aiogara.display import modifier_text
from tactics.rules.aiogara.magic import Enchantment
from tactics.rules.aiogara.statuses import CRIPPLED, Modified, Modifier, Stat

RULINGS = (
    Action(
        "modifier",
        "Named modifier",
        "ruling",
        params=(
            Param("name", "What it is called"),
            Param("stat", "What it changes", [stat.value for stat in Stat]),
            Param("amount", "Points, or percent of damage or movement; 0 lifts it", (*range(101), *range(-100, 0))),
        ),
        help="Change the unit's accuracy, damage, speed or movement until the modifier is lifted.",
    ),
    Action(
        "roll",
        "Plain roll",
        "ruling",
        params=(Param("die", "Die", ("d100", "d10", "d2")), Param("reason", "What it is for")),
        help="Roll one of the book's dice in the open.",
    ),
)


def set_status(game: Game, unit: int, status: str, on: bool) -> None:
    if status == CRIPPLED:
        kit.set_crippled(game, unit, on)
    elif not on:
        game.conditions.remove(unit, status)
    elif status in support.EFFECT_OF:
        support.enchant(game, support.EFFECT_OF[status], Enchantment(), unit)
    else:
        game.conditions.attach(unit, Condition(status))


def apply_ruling(game: Game, command: Command) -> None:
    if command.action == "modifier":
        name = command.word("name") or "GM's ruling"
        _modify(game, command.unit, Modifier(name, Stat(command.word("stat")), command.number("amount")))
        return
    die, reason = command.word("die"), command.word("reason")
    face = game.roll_die(command.unit, int(die.removeprefix("d")), "plain roll")
    game.log(f"{game.name(command.unit)} rolls {die}{reason and f' for {reason}'}: {face}.", command.unit)


def _modify(game: Game, unit: int, new: Modifier) -> None:
    earlier = (game.world.find(unit, Modified) or Modified()).modifiers
    others = tuple(each for each in earlier if (fold(each.name), each.stat) != (fold(new.name), new.stat))
    game.world.set(unit, Modified((*others, new) if new.amount else others))
    game.timeline.reschedule(unit)
    change = modifier_text(new.stat, new.amount) if new.amount else f"no change to {new.stat}"
    game.log(f"{game.name(unit)}, {new.name}: {change}.", unit)
