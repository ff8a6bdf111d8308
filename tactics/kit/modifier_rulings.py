"""The rulings by which a GM attaches a named modifier, and lifts one."""

from tactics.engine.commands.actions import Command, Param
from tactics.engine.errors import InputError, Refused
from tactics.engine.forms.form import Form, Name, Number
from tactics.engine.game import Game
from tactics.kit.modifiers import Modifier, Modifiers
from tactics.kit.rulings import GmAction, one_of

_TURNS = Param("turns", "Turns, this one included (0 until it is lifted)", range(100))


class _Typed(Form):
    name: Name
    amount: Number


def modifier_rulings(
    modifiers: Modifiers, help: str, amount: Param, *, stat_option: str = "stat", unnamed: str = ""
) -> tuple[GmAction, GmAction]:
    """The rulings `modifier` and `lift modifier`. The first also lifts one, if it is given an amount of 0.

    An `amount` with no values is typed freely, and may be a decimal. `unnamed` is the name of a modifier that is given
    none; without it a name is required.
    """
    stats = list(modifiers.stats)

    def attach(game: Game, command: Command) -> None:
        modifier = _read(game, command, command.word(stat_option) or stats[0], amount.name, unnamed)
        if modifier.amount:
            modifiers.attach(game, command.unit, modifier)
        else:
            modifiers.lift(game, command.unit, modifier)

    def held(game: Game, unit: int) -> dict[str, Modifier]:
        return {f"{each.name} ({each.stat})": each for each in modifiers.named(game, unit)}

    which_stat = [one_of(stat_option, "Stat", stats)] * (len(stats) > 1)
    return (
        GmAction("modifier", "Named modifier", help, attach, (Param("name", "Name"), *which_stat, amount, _TURNS)),
        GmAction(
            "lift modifier",
            "Lift a modifier",
            "End one of the unit's named modifiers.",
            lambda game, command: modifiers.lift(game, command.unit, held(game, command.unit)[command.word("which")]),
            lambda game, unit: [one_of("which", "Which", held(game, unit))],
            refusal=lambda game, unit: "" if held(game, unit) else "it has no named modifier",
        ),
    )


def _read(game: Game, command: Command, stat: str, amount_option: str, unnamed: str) -> Modifier:
    name, turns = " ".join(command.word("name").split()) or unnamed, command.number("turns")
    try:
        typed = _Typed.read({"name": name, "amount": command.word(amount_option).replace("−", "-").rstrip("% ")})
    except InputError as error:
        raise Refused(str(error)) from None
    amount = int(typed.amount) if typed.amount == int(typed.amount) else typed.amount
    return Modifier(typed.name, stat, amount, turns and max(1, game.timeline.turn) + turns - 1)
