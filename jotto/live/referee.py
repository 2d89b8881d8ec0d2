"""Seats and their tokens, and the log that makes every acknowledged line outlive the host."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from jotto.engine import InputError
from jotto.english import quote
from jotto.live.hosted_game import (
    Delivery,
    HostedGame,
    RejectedError,
    Rejection,
    name_key,
    read_seat_name,
)
from jotto.live.log import RoomFile
from jotto.live.room import Room
from jotto.play.events import Phase, Warned
from jotto.store.database import StorageError, UnusableFileError

REMOVED = "The host has removed you from the room."


@dataclass
class Seat:
    token: str
    name: str
    last: int = 0
    """The id of its latest line."""


class Referee:
    def __init__(
        self, game: HostedGame, file: RoomFile | None, warn: Callable[[Warned], None]
    ) -> None:
        self.game, self._file, self._warn = game, file, warn
        self._seats: dict[str, Seat] = {}
        self._removed: set[str] = set()
        """Tokens, and the keys of names that may not come back."""
        self._unsaved: list[list[Any]] = []
        self._failed = 0
        """How many entries the last try left unsaved."""
        if file:
            self._replay(file)

    @property
    def room(self) -> Room:
        assert isinstance(self.game, Room), "only a room has a host who runs it"
        return self.game

    @property
    def seats(self) -> list[Seat]:
        return list(self._seats.values())

    def find(self, name: str) -> Seat | None:
        key = name_key(name)
        return next((seat for seat in self._seats.values() if name_key(seat.name) == key), None)

    def seat(self, token: str) -> Seat:
        if seat := self._seats.get(token):
            return seat
        if token in self._removed:
            raise RejectedError(Rejection.REMOVED, REMOVED)
        raise RejectedError(Rejection.SEAT, "That seat is not in this room. Join afresh.")

    def join(self, typed: str) -> tuple[Seat, list[Delivery]]:
        name = read_seat_name(typed)
        if name_key(name) in self._removed:
            raise RejectedError(Rejection.REMOVED, REMOVED)
        if taken := self.find(name):
            remedy = "Choose another, or go back to the window that you joined from."
            raise RejectedError(Rejection.NAME, f"{quote(taken.name)} is taken. {remedy}")
        token = secrets.token_urlsafe(18)
        deliveries = self._do("join", token, name)
        return self._seats[token], deliveries

    def play(self, seat: Seat, id_: int, line: str) -> list[Delivery]:
        if id_ <= seat.last:
            return [self.game.tell(seat.name)]
        before = self.game.progress(seat.name)
        deliveries = self._apply("line", seat.token, id_, line)
        # Of a line that changed nothing, only the id is worth keeping.
        self._log("line", seat.token, id_, "" if self.game.progress(seat.name) is before else line)
        return deliveries

    def begin_round(self) -> list[Delivery]:
        if self.room.phase is Phase.PLAYING:
            raise InputError("A round is under way. :next ends it.")
        if self.room.phase is Phase.OVER:
            raise InputError("That was the last round. :quit closes the room.")
        if not self._seats:
            raise InputError("Nobody has joined yet.")
        self.room.excuse_the_absent()
        return self._do("begin")

    def end_round(self, *, last: bool = False) -> list[Delivery]:
        return self._do("end", last)

    def remove(self, name: str) -> Seat:
        """The name of a player who is away is freed, since they may have lost their seat."""
        if not (seat := self.find(name)):
            raise InputError(f"Nobody here is called {quote(name)}.")
        self._do("remove", seat.token, seat.name in self.game.present)
        return seat

    def note_the_clock(self, seconds: float) -> None:
        self._log("clock", seconds)

    def save(self) -> None:
        """Call it before anything is sent. Lines that came together are then saved together.

        Play goes on while the disk is full, and what was missed is saved once it has room.
        """
        if not self._file or len(self._unsaved) == self._failed:
            return
        try:
            self._file.append(self._unsaved)
        except StorageError as error:
            if not self._failed:
                self._warn(Warned(f"Play goes on, but could not be resumed. {error}"))
        else:
            self._unsaved.clear()
        self._failed = len(self._unsaved)

    @property
    def saved(self) -> bool:
        return bool(self._file) and not self._unsaved

    def _do(self, *entry: Any) -> list[Delivery]:
        deliveries = self._apply(*entry)
        self._log(*entry)
        return deliveries

    def _apply(self, *entry: Any) -> list[Delivery]:
        match entry:
            case "join", str(token), str(name):
                deliveries = self.game.admit(name)
                self._seats[token] = Seat(token, name)
                return deliveries
            case "line", str(token), int(id_), str(line):
                self._seats[token].last = id_
                return self.game.play(self._seats[token].name, line)
            case ("begin",):
                return self.room.begin_round()
            case "end", bool(last):
                return self.room.end_round(last=last)
            case "remove", str(token), bool(barred):
                name = self._seats.pop(token).name
                self.room.remove(name)
                self._removed |= {token, name_key(name)} if barred else {token}
            case "clock", float(seconds):
                self.room.set_clock(seconds)
            case _:
                raise ValueError("an entry is of no known kind")
        return []

    def _log(self, *entry: Any) -> None:
        if self._file:
            self._unsaved.append(list(entry))

    def _replay(self, file: RoomFile) -> None:
        try:
            for entry in file.entries():
                self._apply(*entry)
        except (ValueError, LookupError, TypeError, AssertionError):
            raise UnusableFileError(
                f"{file.path} is damaged, so its room cannot go on. Give --fresh for a new one."
            ) from None
