"""What only a GM can invoke, such as a check. Each ruling brings its own form and its effect."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from tactics.engine.commands.actions import Action, Aim, Command, Param
from tactics.engine.errors import Refused
from tactics.engine.game import Game


@dataclass(frozen=True)
class GmAction:
    id: str
    """As a trigger's `ruling` gives it."""
    name: str
    help: str
    effect: Callable[[Game, Command], None]
    """The command's options hold a value for each of `params`. It may raise Refused."""
    params: Sequence[Param] | Callable[[Game, int], Sequence[Param]] = ()
    """Or a function of `(game, unit)`, if they depend on the unit."""
    opposed: bool = False
    """It names a second unit, as the command's target."""
    refusal: Callable[[Game, int], str] = lambda game, unit: ""
    """Why it cannot be used on the unit now."""

    def action(self, game: Game, unit: int) -> Action:
        params = tuple(self.params(game, unit) if callable(self.params) else self.params)
        aim = Aim.UNIT if self.opposed else Aim.NOTHING
        return Action(
            self.id, self.name, "ruling", aim, params=params, help=self.help, refusal=self.refusal(game, unit)
        )


class Rulings:
    """A book's rulings. `offered` and `apply` are its `GmTools.rulings` and `GmTools.apply_ruling`."""

    def __init__(self, *rulings: GmAction) -> None:
        self._by_id = {ruling.id: ruling for ruling in rulings}

    def offered(self, game: Game, unit: int) -> list[Action]:
        return [ruling.action(game, unit) for ruling in self._by_id.values()]

    def apply(self, game: Game, command: Command) -> None:
        ruling = self._by_id[command.action]
        if ruling.opposed and (command.targets[0] == command.unit or command.targets[0] not in game.units.on_board()):
            raise Refused(f"{ruling.name} needs another unit on the board to oppose it")
        ruling.effect(game, command)


def one_of(name: str, label: str, choices: Iterable[str]) -> Param:
    """The first choice is the default. They may be the members of an enumeration."""
    return Param(name, label, tuple(map(str, choices)))


def between(name: str, label: str, least: int, most: int, default: int) -> Param:
    return Param(name, label, (*range(default, most + 1), *range(least, default)))
