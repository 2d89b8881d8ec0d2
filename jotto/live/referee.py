"""Seats and their tokens, and the log that makes every acknowledged line outlive the host."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from jotto.engine import InputError, Reason, Spelling
from jotto.english import quote
from jotto.live.hosted_game import Delivery, HostedGame, RejectedError, Rejection
from jotto.live.log import RoomFile
from jotto.live.names import NameLook, read_seat_name
from jotto.live.room import Room
from jotto.play.events import MAX_LINE, Phase, Refused, Warned
from jotto.store.database import StorageError, UnusableFileError

REMOVED = "The host has removed you from the room. They can let you back, with your points."
MOVED = "Your seat has moved to another device. Play there, or give your name to ask for it back."
LOCKED = "The host has locked the room. Ask them to unlock it, and then join again."
TOO_LATE = "came too late for its round"
OVERTAKEN = "came after this seat was used in another window"


@dataclass
class Seat:
    """A player's place in a game. Whoever has its token plays from it."""

    token: str
    name: str
    lines: dict[int, str] = field(default_factory=dict)
    """Those that changed something, by their ids. Any other can safely be played again."""
    released: bool = False
    """Whether the next to join by its name takes it."""
    removed: bool = False
    barred: bool = False
    """Whether nobody may have its name, now that it is removed."""
    merged: bool = False
    """Whether its rounds have gone to a later seat of the same name."""

    @property
    def last(self) -> int:
        """The id of the last line that changed something."""
        return next(reversed(self.lines), 0)


class TakenError(RejectedError):
    """A seat was wanted that only the host can give."""

    def __init__(self, seat: Seat, reason: Rejection, message: str) -> None:
        super().__init__(reason, message)
        self.seat = seat


class Referee:
    """Gives out seats, and logs every change to a hosted game so that it can be replayed."""

    def __init__(
        self,
        game: HostedGame,
        file: RoomFile | None,
        warn: Callable[[Warned], None],
        is_rude: Callable[[str], bool] | None = None,
    ) -> None:
        self.game = game
        self._file = file
        self._warn = warn
        self._is_rude = is_rude
        self._seats: list[Seat] = []
        self._tokens: dict[str, Seat] = {}
        """Every one that was ever given out, so that each can be told what became of its seat."""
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
        return [seat for seat in self._seats if not seat.removed]

    @property
    def every_seat(self) -> list[Seat]:
        """All the seats that there have been."""
        return list(self._seats)

    @property
    def removed(self) -> list[Seat]:
        """The seats whose rounds the host could still give back."""
        return [seat for seat in self._seats if seat.removed and not (seat.merged or seat.released)]

    def find(self, name: str) -> Seat | None:
        """Return the latest seat whose name looks like this one, even if it has been removed."""
        look = NameLook.of(name)
        names = ((seat, each) for seat in self._seats for each in self._names_of(seat))
        alike = [seat for seat, each in names if NameLook.of(each).is_like(look)]
        return max(reversed(alike), key=lambda x: (not x.removed, x.name == name), default=None)

    def named(self, typed: str, among: list[Seat] | None = None) -> Seat:
        """Return the seat that the host means. Accents may be left out, if there is no doubt."""
        among = self._seats if among is None else among
        seat = self.find(typed)
        if seat and seat in among:
            return seat
        bare = Spelling(fold_accents=True).normalise
        near = [seat for seat in among if bare(seat.name) == bare(typed)]
        if len(near) != 1:
            raise InputError(f"Nobody here is called {quote(typed)}.")
        return near[0]

    def _names_of(self, seat: Seat) -> set[str]:
        return {seat.name, self.game.shown(seat.name)}

    def seat(self, token: str) -> Seat:
        """Return a token's seat. One that was removed and then released comes back at once."""
        seat = self._tokens.get(token)
        if not seat:
            raise RejectedError(Rejection.SEAT, "That seat is not in this room. Join afresh.")
        if seat.token != token:
            raise RejectedError(Rejection.MOVED, MOVED)
        if seat.merged:
            raise RejectedError(Rejection.MOVED, MOVED)
        if seat.removed and not seat.released:
            raise TakenError(seat, Rejection.REMOVED, REMOVED)
        if seat.removed:
            self._do("move", token, token)
        return seat

    def knows(self, token: str) -> bool:
        return token in self._tokens

    def join(self, typed: str, token: str | None = None) -> tuple[Seat, list[Delivery]]:
        """Seat a player by name, or raise RejectedError."""
        name = read_seat_name(typed)
        token = token or secrets.token_urlsafe(18)
        seat = self.find(name)
        if seat and seat.released:
            return seat, self._do("move", seat.token, token)
        if seat and not seat.removed:
            raise TakenError(seat, Rejection.NAME, f"{quote(name)} is taken.")
        if seat and seat.barred:
            raise TakenError(seat, Rejection.NAME, f"{quote(name)} was removed.")
        if isinstance(self.game, Room) and self.game.locked:
            if seat:
                raise TakenError(seat, Rejection.LOCKED, LOCKED)
            raise RejectedError(Rejection.LOCKED, LOCKED)
        if self._is_rude and self._is_rude(name):
            raise RejectedError(
                Rejection.NAME, "That name is not allowed here. Choose another name."
            )
        deliveries = self._do("join", token, name)
        return self._tokens[token], deliveries

    def play(self, seat: Seat, id_: int, line: str, stage: int | None = None) -> list[Delivery]:
        """Play a line once, and only at the stage for which it was typed."""
        if not line.strip() or seat.lines.get(id_) == line:
            return [self.game.tell(seat.name)]
        if id_ <= seat.last or stage not in (None, self.game.stage):
            why = OVERTAKEN if id_ <= seat.last else TOO_LATE
            # A line of a match may be a secret, which is never repeated.
            said = line[:MAX_LINE] if isinstance(self.game, Room) else ""
            cause = f"{quote(said) if said else 'Your last line'} {why}, so it was not played."
            return [self.game.tell(seat.name, Refused(said, Reason.LATE, cause))]
        before = self.game.progress(seat.name)
        deliveries = self.game.play(seat.name, line)
        if self.game.progress(seat.name) is not before:
            seat.lines[id_] = line
            self._log("line", seat.token, id_, line)
        return deliveries

    def begin_round(self) -> list[Delivery]:
        if self.room.paused:
            raise InputError("The round is paused. :pause goes on with it, and :next ends it.")
        if self.room.phase is Phase.PLAYING:
            raise InputError("A round is under way. :next ends it.")
        if self.room.phase is Phase.OVER:
            raise InputError("That was the last round. :quit closes the room.")
        if not self.seats:
            raise InputError("Nobody has joined yet.")
        return self._do("begin")

    def end_round(self, *, last: bool = False) -> None:
        self.note_the_clock()
        self._do("end", last)

    def pause(self) -> None:
        """Pause the round, or go on with it if it is paused."""
        if self.room.phase is not Phase.PLAYING:
            raise InputError("No round is under way, so there is nothing to pause.")
        self._do("pause", not self.room.paused)
        self.note_the_clock()

    def lock(self) -> None:
        """Lock the room to new players, or unlock it if it is locked."""
        self._do("lock", not self.room.locked)

    def remove(self, name: str) -> Seat:
        """Remove a player.

        The name of one who is away is freed, since they may have lost their seat.
        """
        seat = self.named(name, self.seats)
        self._do("remove", seat.token, seat.name in self.game.present)
        return seat

    def release(self, name: str) -> Seat:
        """Let the next to join by this name take its seat. This also takes back a removal."""
        seat = self.named(name)
        if seat is self._seats[0] and not isinstance(self.game, Room):
            raise InputError("That is your own seat. Give your rival's name.")
        self._do("release", seat.token)
        return seat

    def give_back_rounds(self, seat: Seat) -> bool:
        """Give a seat the rounds of removed seats with its name, and say if there were any."""
        if seat.removed:
            return False
        look = NameLook.of(seat.name)
        earlier = [each for each in self.removed if NameLook.of(each.name).is_like(look)]
        for each in earlier:
            self._do("merge", each.token, seat.name)
        return bool(earlier)

    def note_the_clock(self) -> None:
        seconds = self.room.seconds_left
        if seconds is not None:
            self._log("clock", seconds)

    def save(self) -> None:
        """Write the log's new entries. Call it before anything is sent, so that lines which came
        together are saved together.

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
        """Apply an entry to the game, and add it to the log."""
        deliveries = self._apply(*entry)
        self._log(*entry)
        return deliveries

    def _apply(self, *entry: Any) -> list[Delivery]:
        """Carry out one entry of the log, whether it is new or is being replayed."""
        match entry:
            case "join", str(token), str(name):
                deliveries = self.game.admit(name)
                self._seats.append(self._tokens.setdefault(token, Seat(token, name)))
                return deliveries
            case "line", str(token), int(id_), str(line):
                self._tokens[token].lines[id_] = line
                self.game.replay(self._tokens[token].name, line)
            case ("begin",):
                return self.room.begin_round()
            case "end", bool(last):
                self.room.end_round(last=last)
            case "clock", float(seconds):
                self.room.set_clock(seconds)
            case "pause", bool(paused):
                self.room.pause(paused)
            case "lock", bool(locked):
                self.room.locked = locked
            case _:
                self._apply_to_a_seat(*entry)
        return []

    def _apply_to_a_seat(self, kind: str, token: str, *details: Any) -> None:
        """Carry out an entry of the log that changes one seat."""
        seat = self._tokens[token]
        match kind, *details:
            case "remove", bool(barred):
                self.room.remove(seat.name)
                seat.removed = True
                seat.barred = barred
                seat.released = False
            case ("release",):
                seat.released = True
            case "merge", str(name):
                self.room.merge(name, seat.name)
                seat.merged = True
                seat.barred = False
            case "move", str(new_token):
                if seat.removed:
                    self.room.restore(seat.name)
                seat.token, self._tokens[new_token] = new_token, seat
                seat.removed = seat.barred = seat.released = False
            case _:
                raise ValueError("an entry is of no known kind")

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
