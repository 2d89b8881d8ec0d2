"""A session whose referee is a host on another machine, and the file that keeps its seat."""

import hashlib
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import IO

from jotto import formats
from jotto.engine import InputError, JottoError, Reason, RefusedError
from jotto.formats import NewerFormatError, Value
from jotto.live.link import Closed, Dropped, Heard, Link, LinkNews, Seated
from jotto.live.network import Address
from jotto.live.protocol import Token
from jotto.lobby import Lobby
from jotto.play import events as e
from jotto.play.board import Board
from jotto.play.events import MAX_LINE, Message, Update, split_command
from jotto.records import id_from, read_name

VERSION = 1
KEPT_SECONDS = 30 * 24 * 3600


class StoredSeat(Value, frozen=True):
    version: int
    seat: Token


class SeatFile:
    """One for each room and name, so that windows never write to the same file.

    It is locked while it is in use. A second window with the same name is then told that the name
    is taken, and does not push the first out of its seat.
    """

    def __init__(self, folder: Path, address: Address, name: str) -> None:
        key = hashlib.sha256(ascii((str(address), name.casefold())).encode()).hexdigest()[:20]
        self._path = folder / f"{key}.json"
        self._file: IO[bytes] | None = None
        self._token: str | None = None

    def open(self) -> str | None:
        """Gives any token. Without a usable file, the seat lasts as long as the process."""
        try:
            self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
            _forget_old(self._path.parent)
            self._file = self._path.open("a+b", buffering=0)
            _lock(self._file)
            self._file.seek(0)
            self._read(self._file.read(1000))
        except OSError:
            self._let_go()
        return self._token

    def keep(self, token: str) -> bool:
        """Whether it is on the disk."""
        known, self._token = token == self._token, token
        if not self._file or known:
            return known
        try:
            self._file.truncate(0)
            self._file.write(formats.dump(StoredSeat(VERSION, token)).encode())
        except OSError:
            return False
        return True

    def close(self) -> None:
        unused = self._file and not self._token
        self._let_go()
        if unused:
            with suppress(OSError):
                self._path.unlink()

    def _read(self, data: bytes) -> None:
        try:
            self._token = formats.read_versioned(StoredSeat, formats.parse(data), VERSION).seat
        except NewerFormatError:
            self._let_go()
        except ValueError:
            self._token = None

    def _let_go(self) -> None:
        if self._file:
            self._file.close()
        self._file = None


def _forget_old(folder: Path) -> None:
    for path in folder.glob("*.json"):
        with suppress(OSError):
            if path.stat().st_mtime < time.time() - KEPT_SECONDS:
                path.unlink()


def _lock(file: IO[bytes]) -> None:
    """The system lets go of it when the process ends, however that happens."""
    if sys.platform == "win32":
        import msvcrt

        file.seek(0)
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


SLOW_ANSWER = 2.0
"""Seconds after which a view gets its turn back, and the answer comes as news."""
GOODBYE = 0.25
DROPPED = "The link to the host is down. Trying again; your rows are safe."
RETURNED = "The link is back."
CLOSED = "The host has closed the game."
UNKEPT = "Your seat cannot be noted on this machine, so keep this window open."


class RemoteSession:
    """For one thread at a time. `seats` is the folder for tokens, and `history` gets the rounds."""

    def __init__(
        self,
        address: Address,
        name: str,
        seats: Path | None,
        *,
        confirm: bool = False,
        history: Lobby | None = None,
    ) -> None:
        self.name = read_name(name)
        if not self.name:
            raise InputError("A player needs a name. Give one, such as Ann.")
        self.failure: JottoError | None = None
        self.left_early = False
        self._address, self._seat = address, seats and SeatFile(seats, address, self.name)
        self._confirm, self._unconfirmed = confirm, ""
        self._link: Link | None = None
        self._board, self._stage, self._history = Board(), 0, history
        self._asked: e.Prompt | None = e.Prompt(e.Wanted.NOTHING)
        self._commands: Mapping[str, str] = {}
        self._untold: list[e.Event] = []
        self._unanswered = 0
        self._down = self._over = False

    @property
    def prompt(self) -> e.Prompt | None:
        """Nothing is wanted while it is unknown what the host makes of the last line."""
        if self._over or not self._asked:
            return None
        if self._down or self._unanswered:
            return e.Prompt(e.Wanted.NOTHING)
        if self._unconfirmed:
            return self._asked.replace(wanted=e.Wanted.SECRET_AGAIN)
        return self._asked

    def open(self) -> Update:
        """Raises JottoError if there is no seat to be had."""
        self._link = Link(self._address, self.name, self._seat.open() if self._seat else None)
        while not (self._board.briefing or self._over):
            self._hear(SLOW_ANSWER)
        if self.failure:
            raise self.failure
        return self._update()

    def listen(self, wake: Callable[[], object]) -> None:
        assert self._link, "it is open"
        self._link.wake = wake
        wake()

    def news(self) -> Update | None:
        heard = [self._hear(0) for _ in range(self._link.reports.qsize() if self._link else 0)]
        return self._update() if any(heard) else None

    def send(self, line: str) -> Update:
        prompt, command = self.prompt, line.lstrip().startswith(":")
        if command and split_command(line)[0] == ":quit":
            return self.pause()
        if prompt and (line.strip() or len(line) > MAX_LINE):
            if self._confirm and prompt.hidden and not command:
                self._take_secret(line)
            else:
                self._play(line)
        return self._update()

    def pause(self) -> Update:
        """Leave. The host keeps the seat."""
        if self._link and self.prompt:
            self.left_early = True
            self._play(":quit", GOODBYE)  # So that nobody is kept waiting for this player.
            own = self._board.sides.get(self.name) or self._board.sides.get("")
            self._untold.append(e.Paused("", len(own.turns) if own else 0, None))
        self._stop()
        return self._update()

    def preview(self, text: str) -> e.Tried | None:
        """The assist would need the host at every key."""
        return None

    def _play(self, line: str, seconds: float = SLOW_ANSWER) -> None:
        assert self._link, "it is open"
        self._link.send(line[: MAX_LINE + 1], self._stage)
        self._unanswered += 1
        deadline = time.monotonic() + seconds
        while self._unanswered and not (self._down or self._over):
            if (left := deadline - time.monotonic()) <= 0:
                return
            self._hear(left)

    def _take_secret(self, line: str) -> None:
        """It is typed twice here and sent once. One that cannot be right goes for its refusal."""
        first, self._unconfirmed, secret = self._unconfirmed, "", self._read_secret(line)
        if first and secret != first:
            self._untold.append(e.Refused("", Reason.SYMBOL, "The two did not match. Start again."))
        elif secret and not first:
            self._unconfirmed = secret
        else:
            self._play(line)

    def _read_secret(self, line: str) -> str:
        rules = self._board.rules
        alphabet = rules.alphabet
        with suppress(RefusedError):
            # Only the host's dictionary can tell that "fussball" has seven letters.
            return alphabet.read(line) if "ß" in alphabet.symbols else rules.read_secret(line)
        return ""

    def _hear(self, seconds: float) -> bool:
        assert self._link, "it is open"
        if self._over:
            return False
        try:
            self._take(self._link.reports.get(timeout=seconds))
        except Empty:
            return False
        return True

    def _take(self, report: LinkNews) -> None:
        match report:
            case Seated(token, name, afresh):
                self.name = name
                if afresh:
                    self._unanswered = 0
                if self._seat and not self._seat.keep(token) and afresh:
                    self._untold.append(e.Warned(UNKEPT))
            case Heard(update, board, stage, answers):
                self._keep_rounds(update)
                self._board, self._stage = board, stage
                self._unanswered = max(0, self._unanswered - answers)
                self._take_update(update)
            case Dropped():
                self._down = True
                self._untold.append(e.Warned(DROPPED))
            case Closed():
                self._untold.append(e.Warned(CLOSED))
                self._stop()
            case JottoError():
                self.failure = report
                self._stop()
            case Exception():
                self._stop()
                raise report

    def _keep_rounds(self, update: Update) -> None:
        """The player's own. One that is told of again has the same id, and so is kept once."""
        board = self._board
        for event in update.events if self._history else ():
            board = board.apply(event)
            if isinstance(event, e.Ended) and event.breaker in ("", self.name) and self._history:
                id_ = id_from(self._address.room, self.name, event.id)
                self._untold += self._history.keep_as_a_guest(id_, board, event)

    def _take_update(self, update: Update) -> None:
        if update.prompt != self._asked:
            self._unconfirmed = ""
        self._asked, self._commands = update.prompt, update.commands
        for event in update.events:
            self._untold.append(
                e.Warned(f"The host says: {event.message}")
                if isinstance(event, e.Warned)
                else event
            )
        if self._down:
            self._untold.append(e.Warned(RETURNED))
        self._down = False
        if not update.prompt:
            self._stop()

    def _stop(self) -> None:
        self._over = True
        if self._link:
            self._link.close()
        if self._seat:
            self._seat.close()

    def _update(self) -> Update:
        messages, self._untold = tuple(map(Message, self._untold)), []
        return Update(messages, self.prompt, self._commands, saved=False)
