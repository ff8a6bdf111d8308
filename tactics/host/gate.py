"""Who is let in by a link, in a battle or between two."""

from collections import defaultdict
from collections.abc import Callable

from tactics.host import limits
from tactics.host.guest import Goodbye
from tactics.host.limits import Allowance
from tactics.host.links import Links
from tactics.session.seating import Seat


class Gate:
    def __init__(
        self, links: Links, pages_open: Callable[[Seat], int], dismiss: Callable[[Seat, Goodbye], object]
    ) -> None:
        """Its host counts a seat's pages, and closes them."""
        self._links, self._pages_open, self._dismiss = links, pages_open, dismiss
        self._openings: dict[Seat, Allowance] = defaultdict(lambda: Allowance(limits.OPENINGS))

    def admit(self, token: str) -> Seat | Goodbye:
        """A player's newer page takes the place of her older one."""
        if (seat := self._links.seat_for(token)) is None:
            return Goodbye.UNKNOWN_LINK
        if self._pages_open(seat) >= limits.MAX_SPECTATORS or not self._openings[seat].take():
            return Goodbye.BUSY
        if seat is not self._links.spectators:
            self._dismiss(seat, Goodbye.OPENED_ELSEWHERE)
        return seat

    def revoke(self, seat: Seat) -> None:
        """Its link stops working, and it gets a new one. Raises InputError if that cannot be kept for a restart."""
        self._links.renew(seat)
        self._openings.pop(seat, None)
        self._dismiss(seat, Goodbye.REVOKED)
        self._links.keep()
