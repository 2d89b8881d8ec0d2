"""A session whose referee is a host on another machine, and the file that keeps its seat."""

import hashlib
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import IO, NamedTuple

from jotto import formats
from jotto.engine import InputError, JottoError, Reason, RefusedError
from jotto.formats import NewerFormatError, Value
from jotto.live.link import Closed, Dropped, Link, LinkNews, Seated, Viewed
from jotto.live.network import Address
from jotto.live.protocol import GuestRound, Token
from jotto.live.trust import HostPrompt, Told
from jotto.lobby import Lobby
from jotto.play import events as e
from jotto.play.events import MAX_LINE, split_command
from jotto.records import GameRecord, Origin, id_from, read_name
from jotto.scene.values import Ink, Refusal, Scene, prose
from jotto.ui.json_lines import event_json

VERSION = 1
KEPT_SECONDS = 30 * 24 * 3600


class StoredSeat(Value, frozen=True):
    version: int
    seat: Token


class SeatFile:
    """The file that keeps a seat's token. Each room and name has one, so windows never share a
    file.

    It is locked while it is in use. A second window with the same name is then told that the name
    is taken, and does not push the first out of its seat.
    """

    def __init__(self, folder: Path, address: Address, name: str) -> None:
        key = hashlib.sha256(ascii((str(address), name.casefold())).encode()).hexdigest()[:20]
        self._path = folder / f"{key}.json"
        self._file: IO[bytes] | None = None
        self._token: str | None = None

    def open(self) -> str | None:
        """Lock the file, and return the token in it if there is one.

        Without a usable file, the seat lasts as long as the process.
        """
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
        """Store a token, and say whether it is now on the disk."""
        known = token == self._token
        self._token = token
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
    """Delete the seat files that have not been used for a month."""
    for path in folder.glob("*.json"):
        with suppress(OSError):
            if path.stat().st_mtime < time.time() - KEPT_SECONDS:
                path.unlink()


def _lock(file: IO[bytes]) -> None:
    """Lock a file or raise OSError. The system lets go however the process ends."""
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
DROPPED = "The link to the host is down, or the game has ended. Trying again."
RETURNED = "The link is back."
CLOSED = "The host has closed the game."
UNKEPT = "Your seat cannot be noted on this machine, so keep this window open."


TWICE = "Type it once more"
NOT_THE_SAME = "The two did not match. Start again."


class Heard(NamedTuple):
    """What has happened since a view last asked."""

    events: list[Told]
    warnings: list[str]


class RemoteSession:
    """A seat at another machine's game. It is for one thread at a time."""

    def __init__(
        self,
        address: Address,
        name: str,
        seats: Path | None,
        *,
        confirm: bool = False,
        history: Lobby | None = None,
    ) -> None:
        """Prepare to join. `seats` is the folder for tokens, and `history` gets the rounds."""
        self.name = read_name(name)
        if not self.name:
            raise InputError("A player needs a name. Give one, such as Ann.")
        self.failure: JottoError | None = None
        """Why the game ended, if that was before its time."""
        self.left_early = False
        self._address = address
        self._seat = seats and SeatFile(seats, address, self.name)
        self._confirm = confirm
        self._history = history
        self._link: Link | None = None
        self._scene: Scene | None = None
        self._asked: HostPrompt | None = HostPrompt(e.Wanted.NOTHING)
        self._stage = 0
        self._moves = 0
        """Stands for the scene's serial, which begins again with each connection."""
        self._unconfirmed = ""
        self._refusal: Refusal | None = None
        self._heard = Heard([], [])
        self._unanswered = 0
        self._is_down = False
        self._is_over = False

    @property
    def prompt(self) -> e.Prompt | None:
        """What is wanted. Nothing is, while it is unknown what the host makes of the last line."""
        if self._is_over or not self._asked:
            return None
        if self._is_down or self._unanswered:
            return e.Prompt(e.Wanted.NOTHING)
        wanted = e.Wanted.SECRET_AGAIN if self._unconfirmed else self._asked.wanted
        return e.Prompt(wanted, self._asked.row)

    @property
    def label(self) -> str:
        """The prompt in words."""
        if self._is_down or self._unanswered or not self._asked:
            return "Waiting"
        return TWICE if self._unconfirmed else self._asked.label

    @property
    def scene(self) -> Scene:
        """The host's latest scene, less whatever cannot be done just now."""
        assert self._scene, "it is open"
        scene = self._scene.replace(serial=self._moves, refusal=self._refusal)
        if self._is_over or self._is_down:
            return scene.replace(
                entry=None, actions=(), way_on=None, talk=(), is_over=self._is_over
            )
        if self._unanswered:
            return scene.replace(entry=None)
        if self._unconfirmed:
            return scene.replace(talk=tuple(prose(f"{TWICE}.", ink=Ink.STRONG)))
        return scene

    def open(self) -> Heard:
        """Take a seat. Raises JottoError if there is none to be had."""
        self._link = Link(self._address, self.name, self._seat.open() if self._seat else None)
        while not (self._scene or self._is_over):
            self._hear(SLOW_ANSWER)
        if self.failure or not self._scene:
            raise self.failure or JottoError(CLOSED)
        return self._tell()

    def listen(self, wake: Callable[[], object]) -> None:
        """Have `wake` called, on any thread, whenever there may be news."""
        assert self._link, "it is open"
        self._link.wake = wake
        wake()

    def news(self) -> Heard:
        """Return what has happened, without waiting."""
        for _ in range(self._link.reports.qsize() if self._link else 0):
            self._hear(0)
        return self._tell()

    def send(self, line: str) -> Heard:
        prompt = self.prompt
        is_command = line.lstrip().startswith(":")
        if is_command and split_command(line)[0] == ":quit":
            return self.pause()
        if prompt and (line.strip() or len(line) > MAX_LINE):
            if self._confirm and prompt.hidden and not is_command:
                self._take_secret(line)
            else:
                self._play(line)
        return self._tell()

    def pause(self) -> Heard:
        """Leave. The host keeps the seat."""
        if self._link and self._scene and self.prompt:
            self.left_early = True
            self._play(":quit", GOODBYE)  # So that nobody is kept waiting for this player.
            own = [side for side in self._scene.sides if side.name in ("", self.name)]
            guesses = sum(bool(row.counts) for side in own for row in side.rows)
            self._add(e.Paused("", guesses, None))
        self._stop()
        return self._tell()

    def _add(self, event: e.Event, *sentences: str) -> None:
        """Tell of something that happened on this machine."""
        assert self._scene, "it is open"
        printed = event_json(event, self._scene.look.setup) or {}
        self._heard.events.append(Told(str(printed["event"]), sentences, printed=printed))

    def _play(self, line: str, seconds: float = SLOW_ANSWER) -> None:
        """Send a line, and wait up to so many seconds for the host's answer."""
        assert self._link, "it is open"
        self._link.send(line[: MAX_LINE + 1], self._stage)
        self._unanswered += 1
        deadline = time.monotonic() + seconds
        while self._unanswered and not (self._is_down or self._is_over):
            left = deadline - time.monotonic()
            if left <= 0:
                return
            self._hear(left)

    def _take_secret(self, line: str) -> None:
        """Have a secret typed twice, and send it once. One that is illegal goes for its refusal."""
        first = self._unconfirmed
        secret = self._read_secret(line)
        self._unconfirmed = ""
        self._refusal = None
        self._moves += 1
        if first and secret != first:
            self._refusal = Refusal(NOT_THE_SAME)
            self._add(e.Refused("", Reason.SYMBOL, NOT_THE_SAME), NOT_THE_SAME)
        elif secret and not first:
            self._unconfirmed = secret
        else:
            self._play(line)

    def _read_secret(self, line: str) -> str:
        rules = self.scene.look.setup.rules
        alphabet = rules.alphabet
        with suppress(RefusedError):
            # Only the host's dictionary can tell that "fussball" has seven letters.
            return alphabet.read(line) if "ß" in alphabet.symbols else rules.read_secret(line)
        return ""

    def _hear(self, seconds: float) -> None:
        """Take in the link's next report, if one comes within so many seconds."""
        assert self._link, "it is open"
        if not self._is_over:
            with suppress(Empty):
                self._take(self._link.reports.get(timeout=seconds))

    def _take(self, report: LinkNews) -> None:
        """Act on one report from the link."""
        warnings = self._heard.warnings
        match report:
            case Seated(token, name, afresh):
                self.name = name
                if afresh:
                    self._unanswered = 0
                if self._seat and not self._seat.keep(token) and afresh:
                    warnings.append(UNKEPT)
            case Viewed():
                self._take_view(report)
            case Dropped():
                self._is_down = True
                warnings.append(DROPPED)
            case Closed():
                warnings.append(CLOSED)
                self._stop()
            case JottoError():
                self.failure = report
                self._stop()
            case Exception():
                self._stop()
                raise report

    def _take_view(self, report: Viewed) -> None:
        """Take in the host's latest scene and events, and keep any round that has ended."""
        view = report.view
        if report.is_reset or not self._scene or view.scene.serial != self._scene.serial:
            self._moves += 1
            self._refusal = view.scene.refusal
        if view.prompt != self._asked:
            self._unconfirmed = ""
        self._scene = view.scene
        self._asked = view.prompt
        self._stage = report.stage
        if report.answers:
            self._unanswered = max(0, self._unanswered - 1)
        self._heard.events.extend(view.events)
        for told in view.events:
            if told.kept and told.breaker in ("", self.name):
                self._keep(told.kept)
        if self._is_down:
            self._heard.warnings.append(RETURNED)
        self._is_down = False
        if not view.prompt:
            self._stop()

    def _keep(self, kept: GuestRound) -> None:
        """Put a round in the history. One that is told of again has its id, and is kept once."""
        record = GameRecord(
            id=id_from(self._address.room, self.name, kept.id),
            setup=kept.setup,
            secret=kept.secret,
            gave_up=kept.gave_up,
            origin=Origin.GUEST,
            clued=kept.had_a_clue,
        )
        if self._history:
            for warned in self._history.keep_as_a_guest(record, kept.guesses):
                self._heard.warnings.append(warned.message)

    def _stop(self) -> None:
        self._is_over = True
        if self._link:
            self._link.close()
        if self._seat:
            self._seat.close()

    def _tell(self) -> Heard:
        """Return what has been heard since the last call."""
        heard = self._heard
        self._heard = Heard([], [])
        return heard
