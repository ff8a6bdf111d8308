"""What only a GM can invoke."""

from decimal import Decimal

from tactics.engine.commands.actions import Action, Command, Param
from tactics.engine.commands.editing import apply_edit
from tactics.engine.commands.edits import ChangeSheet
from tactics.engine.errors import InputError, Refused
from tactics.engine.game import Game
from tactics.engine.text.names import fold
from tactics.engine.text.wording import counted
from tactics.rules.akashic import soft
from tactics.rules.akashic.abilities import Stat
from tactics.rules.akashic.blow import DICE
from tactics.rules.akashic.fighter import fighter
from tactics.rules.akashic.growth import levelled
from tactics.rules.akashic.sheet import Modifier
from tactics.rules.akashic.wording import signed

_MODIFIER = Action(
    "modifier",
    "Named modifier",
    "ruling",
    params=(
        Param("name", "Name"),
        Param("stat", "Stat", (Stat.DAMAGE.value, Stat.RESILIENCE.value)),
        Param("percent", "Percent, such as -15 (0 takes it off)"),
        Param("turns", "Turns, this one included (0 until taken off)", range(100)),
    ),
    help="Turn a part of the story into a percentage of Base Damage or Base Resilience.",
)
_SURPRISE = Action(
    "surprise",
    "Surprise",
    "ruling",
    params=(Param("percent", "Percent of Base Resilience lost", range(50, 501)),),
    help="Surprise the unit, as deeply as you like, until this turn ends.",
)
_ROLL = Action("roll", "Roll Dice", "ruling", help="Roll one die with the unit's Magic Modifier for its sides.")
_LEVEL_UP = Action(
    "level up",
    "Level up",
    "ruling",
    params=(Param("levels", "Levels", range(1, 101)),),
    help="Raise the weapon's level, and grow the stats by the unit's Growth Affinity.",
)


def rulings(game: Game, unit: int) -> list[Action]:
    roll = _ROLL if fighter(game, unit).sheet.magic_modifier else _ROLL._replace(refusal="its Magic Modifier is 0")
    return [_MODIFIER, _SURPRISE, roll, _LEVEL_UP]


def apply(game: Game, command: Command) -> None:
    unit, name, own = command.unit, game.name(command.unit), fighter(game, command.unit)
    if command.action == _MODIFIER.id:
        _attach(game, command)
    elif command.action == _SURPRISE.id:
        soft.surprise(game, unit, command.number("percent"))
        game.log(f"{name} is surprised: −{command.number('percent')}% Base Resilience until the turn ends.", unit)
    elif command.action == _ROLL.id:
        face = game.roll_die(unit, own.sheet.magic_modifier, DICE)
        game.log(f"{name} rolls d{own.sheet.magic_modifier}: {face}.", unit)
    else:
        fields = levelled(own.sheet, own.house, command.number("levels"))
        stats = f"Health {fields['health']}, damage {fields['base_damage']}, resilience {fields['base_resilience']}"
        game.log(f"{name} gains {counted(command.number('levels'), 'level')}: {stats}.", unit)
        apply_edit(game, ChangeSheet(unit=name, fields=fields))


def _attach(game: Game, command: Command) -> None:
    unit, turns = command.unit, command.number("turns")
    percent = command.word("percent").replace("−", "-").rstrip("% ")
    try:
        given = Modifier.read({"name": command.word("name"), "stat": command.word("stat"), "percent": percent})
    except InputError as error:
        raise Refused(str(error)) from None
    held = soft.attached(game, unit)
    others = tuple(each for each in held if (fold(each.name), each.stat) != (fold(given.name), given.stat))
    if given.percent != Decimal(0):
        last_turn = turns and max(1, game.timeline.turn) + turns - 1
        soft.keep(game, unit, (*others, soft.Attached(given.name, given.stat, given.percent, last_turn)))
        until = f" until turn {last_turn} ends" if turns else ""
        game.log(f"{game.name(unit)}: {given.name}, {signed(given.percent)}% Base {given.stat.title()}{until}.", unit)
    elif others == held:
        raise Refused(f'{game.name(unit)} has no {given.stat} modifier named "{given.name}" to take off')
    else:
        soft.keep(game, unit, others)
        game.log(f"{game.name(unit)}: {given.name} ends.", unit)
