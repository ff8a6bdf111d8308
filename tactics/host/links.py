"""Each seat's secret token, and the private file by which a battle's links outlast its host.

A token is never stored. It is made from the file's key and the seat's serial, and a new serial revokes it.
"""

import hashlib
import hmac
import secrets
from base64 import urlsafe_b64encode
from collections.abc import Iterable
from pathlib import Path
from typing import Self

from pydantic import BaseModel, Field, ValidationError

from tactics.engine.battle import Battle
from tactics.engine.errors import InputError
from tactics.engine.text.names import fold
from tactics.files.home import home
from tactics.files.saves.journal import Journal
from tactics.files.saves.notes import CAMPAIGN, LINKS
from tactics.files.text import read_text_if_any, write_text
from tactics.session.seating import Seat

_TOKEN_BYTES = 18


def _serial() -> str:
    return secrets.token_hex(8)


class _KeptSeat(BaseModel):
    name: str
    side: str
    units: list[int]
    has_the_rest: bool
    serial: str
    names: list[str] = []
    """Those of its units, by which it finds them again in a campaign's next battle."""


class _Kept(BaseModel):
    key: str = Field(default_factory=lambda: secrets.token_hex(32), min_length=64, repr=False)
    port: int = Field(default=0, ge=0, le=65535)
    spectators: str = Field(default_factory=_serial)
    seats: list[_KeptSeat] = []
    reach: tuple[str, str] | None = None


class Links:
    def __init__(self, note: str, spectators: Seat, battle: Battle | None = None, *, by_name: bool = True) -> None:
        """Those that a save with this `note` had when it was last hosted. Between two battles there is no `battle`.

        A campaign's battles share their links, and there a seat finds its units `by_name`.
        """
        # A save may come from anyone, so its note is never taken for a path.
        self.path: Path = home() / "links" / f"{hashlib.sha256(note.encode()).hexdigest()[:16]}.json"
        kept = _read(self.path)
        self.port = kept.port
        """The one that was last listened on, or 0."""
        self.reach = kept.reach
        """For a campaign that is open to its players: the address that is listened on, and any public URL."""
        self.seats = [Seat(each.name, each.side, set(each.units), each.has_the_rest) for each in kept.seats]
        self.away: dict[Seat, list[str]] = {}
        """The names of a seat's units that are not in this battle."""
        self._battle = battle
        if by_name:
            for seat, each in zip(self.seats, kept.seats, strict=True):
                self._find_again(seat, each.names)
        self._key, self.spectators = kept.key, spectators
        self._serials = {seat: each.serial for seat, each in zip(self.seats, kept.seats, strict=True)}
        self._serials[spectators] = kept.spectators

    @classmethod
    def of(cls, journal: Journal, spectators: Seat) -> Self:
        journal.note(**{LINKS: journal.notes.get(LINKS) or _serial()})
        return cls(journal.notes[LINKS], spectators, journal.battle, by_name=CAMPAIGN in journal.notes)

    def _find_again(self, seat: Seat, names: list[str]) -> None:
        """Each battle numbers its units, and names its sides, in its own way."""
        if self._battle is None:
            seat.units, self.away[seat] = set(), names
            return
        game = self._battle.game
        everyone = game.units.everyone()
        units = {fold(identity.name): unit for unit, identity in everyone.items()}
        players = game.scenario.audience or game.scenario.sides[0]
        found = [units[fold(name)] for name in names if fold(name) in units]
        self.away[seat] = [name for name in names if fold(name) not in units]
        if found:
            seat.side = everyone[found[0]].home
        elif seat.side not in game.scenario.sides:
            seat.side = players
        seat.units = {unit for unit in found if everyone[unit].home == seat.side}

    def _names(self, seat: Seat) -> list[str]:
        everyone = self._battle.game.units.everyone() if self._battle else {}
        return [*(everyone[unit].name for unit in sorted(seat.units) if unit in everyone), *self.away.get(seat, ())]

    def token(self, seat: Seat) -> str:
        serial = self._serials.setdefault(seat, _serial())
        return urlsafe_b64encode(hmac.digest(self._key.encode(), serial.encode(), "sha256")[:_TOKEN_BYTES]).decode()

    def seat_for(self, token: str) -> Seat | None:
        return next((seat for seat in self.all if hmac.compare_digest(self.token(seat).encode(), token.encode())), None)

    @property
    def all(self) -> Iterable[Seat]:
        return (*self.seats, self.spectators)

    def renew(self, seat: Seat) -> None:
        self._serials[seat] = _serial()

    def keep(self) -> None:
        """Raises InputError if the file cannot be written."""
        serials = {seat: self._serials.setdefault(seat, _serial()) for seat in self.all}
        seats = [
            _KeptSeat(
                name=seat.name,
                side=seat.side,
                units=sorted(seat.units),
                has_the_rest=seat.has_the_rest,
                serial=serials[seat],
                names=self._names(seat),
            )
            for seat in self.seats
        ]
        kept = _Kept(key=self._key, port=self.port, spectators=serials[self.spectators], seats=seats, reach=self.reach)
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.touch(mode=0o600)
        except OSError as error:
            raise InputError(f"{self.path}: cannot keep the links: {error.strerror}") from None
        write_text(self.path, kept.model_dump_json(indent=2), overwrite=True)


def _read(path: Path) -> _Kept:
    try:
        return _Kept.model_validate_json(read_text_if_any(path, "file of links") or "{}")
    except ValidationError:
        raise InputError(f"{path}: this file of links is damaged; delete it, and every seat gets a new link") from None
