"""A hosted room's file: its plan, and a log of all that happened, from which it is resumed."""

import secrets
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import starmap
from pathlib import Path
from typing import Any, NamedTuple, Self

import msgspec

from jotto import formats
from jotto.engine import InputError
from jotto.formats import Value
from jotto.live.rounds import Rounds, Terms
from jotto.modes import Setup
from jotto.records import ID_SYMBOLS
from jotto.store import documents
from jotto.store.challenge_codes import obfuscate
from jotto.store.database import LockedError, StorageError, UnusableFileError
from jotto.store.documents import write_setup
from jotto.store.vocabularies import pack_words, unpack_words

FORMAT = 3
APPLICATION_ID = int.from_bytes(b"jotr")
# A commit survives a killed process without waiting for the disk. The lock is held until the file
# is closed, which is how a room that is being hosted is told from one that was left.
SETTINGS = (
    "PRAGMA locking_mode = EXCLUSIVE",
    "PRAGMA page_size = 1024",
    "PRAGMA journal_mode = WAL",
    "PRAGMA synchronous = NORMAL",
    "PRAGMA wal_autocheckpoint = 20000",
)
SCHEMA = (
    "CREATE TABLE room (terms BLOB NOT NULL, setup TEXT NOT NULL, words BLOB)",
    "CREATE TABLE log (entry BLOB NOT NULL)",
    f"PRAGMA application_id = {APPLICATION_ID}",
)
STAMP = f"PRAGMA user_version = {FORMAT}"
CODE_LENGTH = 6
RESUMED_FOR = 3600  # Seconds. After that, the same command is more likely meant for a new class.
KEPT_FOR = 30 * 24 * 3600


class RoomPlan(Value, frozen=True, kw_only=True):
    """All that is settled as a room opens, apart from the rules."""

    terms: Terms
    secrets: tuple[str, ...] = ()
    id: str
    code: str
    bind: str
    port: int
    results: str | None = None
    report: str | None = None


class RoomFile:
    """The SQLite file of one room. It is locked for as long as the room is hosted."""

    def __init__(self, path: Path) -> None:
        """Connect to the file. Use `create` or `open`, which raise LockedError if it is in use."""
        self.path = path
        with self._explaining():
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(0o600)
            self._connection = sqlite3.connect(
                path, timeout=0, isolation_level=None, check_same_thread=False
            )
        self._sql = self._connection.execute

    @classmethod
    def create(cls, folder: Path, plan: RoomPlan, setups: Iterable[Setup]) -> Self:
        """Make the file for a new room, with its plan and its rules."""
        file = cls(folder / f"{plan.code}.sqlite")
        with file._or_closed():
            for statement in (*SETTINGS, "BEGIN IMMEDIATE", *SCHEMA, STAMP):
                file._sql(statement)
            for setup in setups:
                words = setup.rules.vocabulary and pack_words(setup.rules.vocabulary)
                row = _packed(plan), formats.dump(documents.write_setup(setup)), words
                file._sql("INSERT INTO room VALUES (?, ?, ?)", row)
            file._sql("COMMIT")
        return file

    @classmethod
    def open(cls, path: Path) -> Self:
        """Open and lock a room's file, after checking that this release can read it."""
        file = cls(path)
        with file._or_closed():
            file._sql(SETTINGS[0])
            (application,) = file._sql("PRAGMA application_id").fetchone()
            (version,) = file._sql("PRAGMA user_version").fetchone()
            if application != APPLICATION_ID:
                raise ValueError("it is not a room")
            if version > FORMAT:
                raise UnusableFileError(f"{path} is from a newer jotto. Upgrade to resume it.")
            for statement in (*SETTINGS[1:], "BEGIN IMMEDIATE", "COMMIT"):
                file._sql(statement)
        return file

    def plan(self) -> RoomPlan:
        with self._explaining():
            return formats.read(
                RoomPlan, _unpacked(self._sql("SELECT terms FROM room").fetchone()[0])
            )

    def replace_plan(self, plan: RoomPlan) -> None:
        with self._explaining():
            self._sql(STAMP)
            self._sql("UPDATE room SET terms = ?", [_packed(plan)])

    def setups(self) -> dict[int, Setup]:
        def read(document: str, words: bytes) -> Setup:
            stored = formats.load(documents.StoredSetup, document)
            return documents.read_setup(stored, lambda _: unpack_words(words))

        with self._explaining():
            setups = starmap(read, self._sql("SELECT setup, words FROM room"))
            return {setup.rules.length: setup for setup in setups}

    def entries(self) -> list[Any]:
        with self._explaining():
            return [_unpacked(row[0]) for row in self._sql("SELECT entry FROM log ORDER BY rowid")]

    def append(self, entries: list[list[Any]]) -> None:
        """Add entries to the log, either all of them or none."""
        with self._explaining(), self._connection:
            self._sql("BEGIN")
            rows = ([_packed(entry)] for entry in entries)
            self._connection.executemany("INSERT INTO log VALUES (?)", rows)

    def close(self) -> None:
        with suppress(sqlite3.Error):
            self._connection.close()

    def delete(self) -> None:
        self.close()
        for path in (self.path, self.path.with_name(f"{self.path.name}-wal")):
            with suppress(OSError):
                path.unlink()

    @contextmanager
    def _or_closed(self) -> Iterator[None]:
        try:
            with self._explaining():
                yield
        except StorageError:
            self.close()
            raise

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        """Turn the errors of SQLite and of the system into jotto's own."""
        try:
            yield
        except (OSError, sqlite3.OperationalError) as error:
            if getattr(error, "sqlite_errorcode", 0) % 256 == sqlite3.SQLITE_BUSY:
                raise LockedError(f"Another jotto is hosting the room {self.path.stem}.") from None
            cause = getattr(error, "strerror", None) or error
            raise StorageError(f"Cannot use {self.path}: {cause}.") from None
        except (sqlite3.DatabaseError, ValueError, TypeError) as error:
            raise UnusableFileError(f"{self.path} is damaged ({error}).") from None


def left_rooms(folder: Path) -> list[tuple[float, Path]]:
    """Return the time of the last change and the path of each room's file, the latest first."""
    found = []
    for path in folder.glob("*.sqlite"):
        with suppress(OSError, ValueError):  # Its host may be deleting it.
            changed = max(each.stat().st_mtime for each in folder.glob(f"{path.name}*"))
            found.append((changed, path))
    return sorted(found, reverse=True)


def _packed(value: object) -> bytes:
    """Encode a plan or a log entry, so that a secret cannot be read at a glance.

    A plan's paths may hold what only Python's own JSON can write. An entry never does.
    """
    text = msgspec.json.encode(value) if isinstance(value, list) else formats.dump(value).encode()
    return obfuscate(text, b"room")


def _unpacked(data: bytes) -> Any:
    return formats.parse(obfuscate(data, b"room"))


class LeftRoom(NamedTuple):
    """A room that was left unfinished, with its file open."""

    plan: RoomPlan
    rounds: Rounds
    file: RoomFile
    age: float
    """The seconds since anything happened in it."""


def new_code() -> str:
    return "".join(secrets.choice(ID_SYMBOLS) for _ in range(CODE_LENGTH)).upper()


def same_rooms(folder: Path, rounds: Rounds, files: Sequence[str | None]) -> Iterator[LeftRoom]:
    """Yield the rooms that this very command left a short while ago, and delete very old ones.

    Other result files mean another class.
    """

    def asked(rounds: Rounds) -> object:
        return rounds.terms, {n: write_setup(setup) for n, setup in rounds.setups.items()}

    for changed, path in left_rooms(folder):
        age = time.time() - changed
        with suppress(StorageError):
            if age > KEPT_FOR:
                RoomFile.open(path).delete()
            elif age < RESUMED_FOR:
                left = _open(path, changed)
                is_same_class = [left.plan.results, left.plan.report] == [*files]
                if is_same_class and asked(left.rounds) == asked(rounds):
                    yield left
                else:
                    left.file.close()


def latest_room(folder: Path, *, match: bool) -> LeftRoom:
    """Return the room or match that was left most recently, or raise InputError."""
    troubles = []
    for changed, path in left_rooms(folder):
        try:
            plan, _, file, _ = left = _open(path, changed)
        except StorageError as error:
            troubles.append(str(error))
            continue
        if bool(plan.terms.host) == match:
            return left
        file.close()
    what = "hosted match" if match else "room"
    raise InputError(" ".join([f"There is no {what} to resume.", *troubles[:1]]))


def _open(path: Path, changed: float) -> LeftRoom:
    file = RoomFile.open(path)
    try:
        plan = file.plan()
        setups = file.setups()
        if not setups.keys() >= set(map(len, plan.secrets)):
            raise UnusableFileError(f"{path} is damaged (a secret has no rules).")
        return LeftRoom(plan, Rounds(plan.terms, setups, plan.secrets), file, time.time() - changed)
    except StorageError:
        file.close()
        raise
