"""The GM's list of seats: their links, who is there, their units, and who plays for whom."""

from collections.abc import Iterator
from functools import partial

from textual.content import Content

from tactics.engine.game import Game
from tactics.host.host import Host
from tactics.host.server import Server
from tactics.session.seating import Helper, Seat
from tactics.ui.gm.links import Choices, LinksDialog, column
from tactics.ui.widgets.commands import BoundShortcut, Shortcut
from tactics.ui.widgets.dialogs import Ask, Pick, ask, choose

_SIDE, _STATE = 10, 26


class PlayersDialog(LinksDialog):
    def __init__(self, server: Server, host: Host) -> None:
        super().__init__(server)
        self._host = host

    def columns(self, seat: Seat, presence: str) -> Iterator[Content]:
        session, game = self._host.session, self._game
        if seat.substitute:
            presence += f"; {_who(seat.substitute)}"
        elif session.decider and session.seating.player(game, session.decider) is seat:
            presence += "; waited for"
        yield from (column(seat.side, _SIDE), column(presence, _STATE))
        if seat is self._host.spectators:
            yield Content("they see what " + ("the players do" if seat.side else "all sides do"))
        else:
            units = [game.name(unit) for unit in game.units.everyone() if session.seating.holder(game, unit) is seat]
            yield Content(", ".join(units) or "no units")

    def shortcuts(self) -> Iterator[BoundShortcut]:
        yield from super().shortcuts()
        if self.seat is not self._host.spectators:
            yield Shortcut("u", "units", "", self._pick_units)
            yield Shortcut("p", "play for her", "", self._choose_substitute)
            yield Shortcut("n", "rename", "", self._rename)
        yield Shortcut("a", "add a seat", "", self._add)

    def ways_to_revoke(self, seat: Seat) -> Choices:
        choices = super().ways_to_revoke(seat)
        if seat is not self._host.spectators:
            choices["Revoke it, and remove the seat"] = partial(self.attempt, self._host.remove_seat, seat)
        return choices

    @property
    def _game(self) -> Game:
        return self._host.session.battle.game

    def _pick_units(self) -> None:
        host, game, seat = self._host, self._game, self.seat
        units = [unit for unit, identity in game.units.everyone().items() if identity.side == seat.side]

        def entry(unit: int) -> str:
            holder = host.session.seating.holder(game, unit)
            player = holder.name if holder else "you" if host.session.is_persons(unit) else "the AI"
            return f"{'●' if holder is seat else '○'} {game.name(unit)} ({player})"

        def picked(place: int) -> None:
            if place == len(units):
                self.attempt(host.give_the_rest, seat.side, None if seat.has_the_rest else seat)
            elif (unit := units[place]) in game.units.everyone():
                self.attempt(host.give, unit, None if unit in seat.units else seat)

        rest = f"{'●' if seat.has_the_rest else '○'} Any of yours that no seat names, such as a summons"
        text = "Pick a unit to give it to this seat, or to take it back."
        ask(self, Pick(f"{seat.name}: units", [*map(entry, units), rest], text), picked)

    def _choose_substitute(self) -> None:
        host, seat = self._host, self.seat
        friends = (each for each in host.seats if each.side == seat.side and each is not seat)
        helpers: list[Seat | Helper] = [Helper.GM, Helper.AI, *friends]
        choices: Choices = {_who(by): partial(host.substitute, seat, by) for by in helpers}
        choices[f"{seat.name} plays again"] = partial(host.substitute, seat, None)
        choose(self, f"Who plays for {seat.name}", "She gets her units back when she next opens her link.", choices)

    def _rename(self) -> None:
        seat = self.seat
        rename = Ask("Rename", "The name in chat:", lambda typed: self._host.rename(seat, typed.strip()), seat.name)
        self.app.push_screen(rename)

    def _add(self) -> None:
        def name_it(side: str) -> None:
            def add(typed: str) -> bool:
                self._host.add_seat(typed.strip(), side)
                return True

            ask(self, Ask("Add a seat", "The player's name:", add), added)

        def added(_: bool) -> None:
            self.redraw()
            self._menu.highlighted = len(self._host.seats) - 1
            self._pick_units()

        sides = dict.fromkeys(identity.home for identity in self._game.units.everyone().values())
        choose(self, "Add a seat", "She will know all that this side does.", {s: partial(name_it, s) for s in sides})


def _who(substitute: Seat | Helper) -> str:
    if substitute is Helper.GM:
        return "you play"
    return f"{substitute.value if isinstance(substitute, Helper) else substitute.name} plays"
