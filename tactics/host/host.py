"""A session that is open to distant players: its seats, their links, and who is there."""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from contextvars import copy_context
from typing import TypeVarTuple

from tactics.engine.commands.edits import HandOver
from tactics.engine.errors import InputError, Refused
from tactics.engine.forms.unit_spec import Controller
from tactics.engine.history.events import ONLOOKER
from tactics.engine.state.components import PLAYER
from tactics.engine.text.control_characters import is_legible
from tactics.engine.text.names import fold
from tactics.files.settings import Settings
from tactics.host import limits
from tactics.host.company import GM, Said
from tactics.host.gate import Gate
from tactics.host.guest import Goodbye, Guest
from tactics.host.hints import Hints
from tactics.host.limits import Allowance
from tactics.host.links import Links
from tactics.host.pacing import Pacing
from tactics.session.seating import Helper, Seat, Seating
from tactics.session.session import Session

Arguments = TypeVarTuple("Arguments")

SPECTATORS = "spectators"


def check_seats(seats: Sequence[Seat]) -> None:
    """Raises InputError if they are too many, or a name will not do."""
    if len(seats) > limits.MAX_SEATS:
        raise InputError(f"a battle has at most {limits.MAX_SEATS} seats")
    for place, seat in enumerate(seats):
        _check_name(seat.name, seats[:place])


def _check_name(name: str, others: Sequence[Seat]) -> None:
    if not name.strip() or len(name) > limits.MAX_NAME or not is_legible(name):
        raise InputError(f"a seat's name is one line, of 1 to {limits.MAX_NAME} characters")
    if fold(name) in map(fold, (GM, SPECTATORS, *(each.name for each in others))):
        raise InputError(f'the name "{name}" is taken; give the seat another')


class Host:
    """A change to the seats takes effect, and raises InputError if it cannot also be kept for a restart."""

    def __init__(self, session: Session, *, has_gm: bool) -> None:
        self.session = session
        self.spectators = Seat(SPECTATORS, ONLOOKER)
        self.links = Links.of(session.journal, self.spectators)
        self.seats = self.links.seats
        self.gate = Gate(self.links, self.pages_open, self._dismiss)
        self.hints, self.pacing = Hints(session), Pacing()
        self.chat: deque[Said] = deque(maxlen=limits.CHAT_KEPT)
        self.settings: dict[Seat, Settings] = {}
        self.on_change: Callable[[], object] = lambda: None
        """Called when the seats, the guests or the chat have changed."""
        self.on_notice: Callable[[str], object] = lambda text: None
        """Told of each guest who comes, goes or crashes."""
        self._guests: dict[Guest, Seat] = {}
        self._talk: dict[Seat, Allowance] = defaultdict(lambda: Allowance(limits.CHAT))
        self._context = copy_context()
        session.seating = Seating(self.seats, is_attended=has_gm)
        self.spectators.side = self._spectators_side()

    def as_host(self, change: Callable[[*Arguments], object], *arguments: *Arguments) -> None:
        """Change the battle for a guest.

        Textual finds its app in a context variable. In the guest's context, what the GM's screen did about the
        change would be drawn on the guest's page.
        """
        self._context.copy().run(change, *arguments)

    def close(self, why: Goodbye = Goodbye.HOST_STOPPED) -> None:
        self.on_change, self.on_notice = lambda: None, lambda text: None
        self.dismiss_all(why)
        self.hints.close()

    # Guests

    def welcome(self, seat: Seat) -> Guest:
        """One whom the gate has admitted. She takes her units back from a substitute."""
        if seat is not self.spectators:
            self.on_notice(f"{seat.name} is here.")
        self._guests[guest := Guest(self, seat)] = seat
        if seat.substitute is not None:
            self.substitute(seat, None)
        self.changed()
        return guest

    def release(self, guest: Guest) -> None:
        seat = self._guests.pop(guest)
        self.pacing.forget(guest)
        if seat is not self.spectators and guest.goodbye.result() is not Goodbye.OPENED_ELSEWHERE:
            self.on_notice(f"{seat.name} has left.")
        self.changed()

    def pages_open(self, seat: Seat) -> int:
        return sum(each is seat for each in self._guests.values())

    def hear(self, said: Said) -> None:
        if said.speaker is not None and not self._talk[said.speaker].take():
            raise Refused("that is too much at once; wait a second")
        self.chat.append(said)
        self.changed()

    def changed(self) -> None:
        self.on_change()
        for guest in self._guests:
            guest.on_change()

    def dismiss_all(self, why: Goodbye) -> None:
        for guest in list(self._guests):
            guest.dismiss(why)

    def _dismiss(self, seat: Seat, why: Goodbye) -> None:
        for guest in [guest for guest, at in self._guests.items() if at is seat]:
            guest.dismiss(why)

    # Seats

    def arrange(self, wanted: Sequence[Seat]) -> None:
        """Have just these seats. One that was there before, with the same name and side, keeps its link."""
        check_seats(wanted)
        before, seats = {(seat.name, seat.side): seat for seat in self.seats}, []
        for seat in wanted:
            kept = before.pop((seat.name, seat.side), seat)
            kept.units, kept.has_the_rest = seat.units, seat.has_the_rest
            seats.append(kept)
        self.seats[:] = seats
        for gone in before.values():
            self._dismiss(gone, Goodbye.REVOKED)
        for seat in seats:
            seat.substitute = None if seat.substitute in before.values() else seat.substitute
        self._seats_changed()

    def add_seat(self, name: str, side: str) -> None:
        self.arrange([*self.seats, Seat(name, side)])

    def remove_seat(self, seat: Seat) -> None:
        self.arrange([each for each in self.seats if each is not seat])

    def rename(self, seat: Seat, name: str) -> None:
        _check_name(name, [each for each in self.seats if each is not seat])
        seat.name = name
        self._dismiss(seat, Goodbye.NEW_VIEW)
        self._seats_changed()

    def give(self, unit: int, to: Seat | None) -> None:
        if to is not None:
            self.take_from_ai(unit)
        self.session.seating.give(unit, to)
        self._seats_changed()

    def take_from_ai(self, unit: int) -> None:
        game = self.session.battle.game
        if game.units.controller(unit) != PLAYER:
            self.session.edit(HandOver(unit=game.name(unit), to=Controller.PLAYER))

    def give_the_rest(self, side: str, to: Seat | None) -> None:
        for seat in self.seats:
            seat.has_the_rest = seat is to if seat.side == side else seat.has_the_rest
        self._seats_changed()

    def substitute(self, seat: Seat, by: Seat | Helper | None) -> None:
        seat.substitute = by
        self.session.announce()
        self.changed()

    def _seats_changed(self) -> None:
        if (side := self._spectators_side()) != self.spectators.side:
            self.spectators.side = side
            self._dismiss(self.spectators, Goodbye.NEW_VIEW)
        self.session.announce()
        self.changed()
        self.links.keep()

    def _spectators_side(self) -> str:
        """They see what the players do. If players are rivals, any of them could open that link: so no side's view."""
        sides, watched_as = {seat.side for seat in self.seats}, self.session.battle.game.scenario.watched_as
        return sides.pop() if len(sides) == 1 and watched_as in (None, *sides) else ONLOOKER
