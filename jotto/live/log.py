"""A hosted room's file: its plan, and a log of all that happened, from which it is resumed."""

import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

from jotto import formats
from jotto.engine import InputError, Match, Pool
from jotto.formats import Value
from jotto.live.duel import Duel
from jotto.live.hosted_game import HostedGame
from jotto.live.room import Room
from jotto.modes import Setup
from jotto.play.library import Library
from jotto.records import ID_SYMBOLS, chosen_pool
from jotto.store import documents
from jotto.store.challenge_codes import obfuscate
from jotto.store.database import LockedError, StorageError, UnusableFileError
from jotto.store.documents import pack_words, unpack_words, write_setup

FORMAT = 1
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
    f"PRAGMA user_version = {FORMAT}",
)
CODE_LENGTH = 6
RESUMED_FOR = 3600  # Seconds. After that, the same command is more likely meant for a new class.
KEPT_FOR = 30 * 24 * 3600


class Terms(Value, frozen=True, kw_only=True):
    """What the command asked for, apart from the rules."""

    rounds: int
    chosen: tuple[str, ...] = ()
    seconds: float | None = None
    host: str = ""
    """The host's name as a player. Only a match has one."""
    manual: bool = False
    race: bool = False

    def match(self, players: tuple[str, ...]) -> Match:
        return Match(players, self.rounds, manual=self.manual, race=self.race)


class RoomPlan(Value, frozen=True, kw_only=True):
    """All that is settled as a room opens, apart from the rules."""

    terms: Terms
    secrets: tuple[str, ...] = ()
    id: str
    code: str
    bind: str
    port: int
    results: str | None = None

    def game(self, setup: Setup, library: Library) -> HostedGame:
        terms = self.terms
        if terms.host:
            return Duel(setup, library, self.id, terms.match)
        pool = chosen_pool(setup.rules) if terms.chosen else Pool.LISTED
        return Room(setup, library, self.secrets, pool=pool, seconds=terms.seconds)


class RoomFile:
    def __init__(self, path: Path) -> None:
        """Raises LockedError if another host has it."""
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
    def create(cls, folder: Path, plan: RoomPlan, setup: Setup) -> Self:
        file, words = cls(folder / f"{plan.code}.sqlite"), setup.rules.vocabulary
        row = _packed(plan), formats.dump(documents.write_setup(setup))
        with file._or_closed():
            for statement in (*SETTINGS, "BEGIN IMMEDIATE", *SCHEMA):
                file._sql(statement)
            file._sql("INSERT INTO room VALUES (?, ?, ?)", [*row, words and pack_words(words)])
            file._sql("COMMIT")
        return file

    @classmethod
    def open(cls, path: Path) -> Self:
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
            self._sql("UPDATE room SET terms = ?", [_packed(plan)])

    def setup(self) -> Setup:
        with self._explaining():
            document, words = self._sql("SELECT setup, words FROM room").fetchone()
            return documents.read_setup(
                formats.load(documents.StoredSetup, document), lambda _: unpack_words(words)
            )

    def entries(self) -> list[Any]:
        with self._explaining():
            return [_unpacked(row[0]) for row in self._sql("SELECT entry FROM log ORDER BY rowid")]

    def append(self, entries: list[list[Any]]) -> None:
        """All of them or none."""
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
    """Each room's file after the time of its last change, the latest first."""
    found = []
    for path in folder.glob("*.sqlite"):
        with suppress(OSError, ValueError):  # Its host may be deleting it.
            changed = max(each.stat().st_mtime for each in folder.glob(f"{path.name}*"))
            found.append((changed, path))
    return sorted(found, reverse=True)


def _packed(value: object) -> bytes:
    return obfuscate(formats.dump(value).encode(), b"room")


def _unpacked(data: bytes) -> Any:
    return formats.parse(obfuscate(data, b"room"))


class LeftRoom(NamedTuple):
    plan: RoomPlan
    setup: Setup
    file: RoomFile


def new_code() -> str:
    return "".join(secrets.choice(ID_SYMBOLS) for _ in range(CODE_LENGTH)).upper()


def same_room(folder: Path, setup: Setup, terms: Terms, results: Path | None) -> LeftRoom | None:
    """One that this very command left unfinished a short while ago.

    Another file of results means another class.
    """
    for changed, path in left_rooms(folder):
        age = time.time() - changed
        with suppress(StorageError):
            if age > KEPT_FOR:
                RoomFile.open(path).delete()
            elif age < RESUMED_FOR:
                plan, rules, file = left = _open(path)
                same_game = plan.terms == terms and write_setup(rules) == write_setup(setup)
                same_class = not (results and plan.results) or plan.results == str(results)
                if same_game and same_class:
                    return left
                file.close()
    return None


def latest_room(folder: Path, *, match: bool) -> LeftRoom:
    troubles = []
    for _, path in left_rooms(folder):
        try:
            plan, _, file = left = _open(path)
        except StorageError as error:
            troubles.append(str(error))
            continue
        if bool(plan.terms.host) == match:
            return left
        file.close()
    what = "hosted match" if match else "room"
    raise InputError(" ".join([f"There is no {what} to resume.", *troubles[:1]]))


def _open(path: Path) -> LeftRoom:
    file = RoomFile.open(path)
    try:
        return LeftRoom(file.plan(), file.setup(), file)
    except StorageError:
        file.close()
        raise
