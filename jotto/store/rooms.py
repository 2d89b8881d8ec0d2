"""A hosted room's file: its terms, and a log of all that happened, from which it is resumed."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from jotto.modes import Setup
from jotto.store import documents, vocabularies
from jotto.store.database import LockedError, StorageError, UnusableFileError
from jotto.store.obfuscate import obfuscate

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
    def create(cls, path: Path, terms: dict[str, Any], setup: Setup) -> Self:
        file, words = cls(path), setup.rules.vocabulary
        row = _packed(terms), json.dumps(documents.write_setup(setup))
        with file._or_closed():
            for statement in (*SETTINGS, "BEGIN IMMEDIATE", *SCHEMA):
                file._sql(statement)
            file._sql(
                "INSERT INTO room VALUES (?, ?, ?)", [*row, words and vocabularies.pack(words)]
            )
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

    def terms(self) -> Any:
        with self._explaining():
            return _unpacked(self._sql("SELECT terms FROM room").fetchone()[0])

    def replace_terms(self, terms: dict[str, Any]) -> None:
        with self._explaining():
            self._sql("UPDATE room SET terms = ?", [_packed(terms)])

    def setup(self) -> Setup:
        with self._explaining():
            document, words = self._sql("SELECT setup, words FROM room").fetchone()
            return documents.read_setup(json.loads(document), lambda _: vocabularies.unpack(words))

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
    return obfuscate(json.dumps(value, separators=(",", ":")).encode(), b"room")


def _unpacked(data: bytes) -> Any:
    return json.loads(obfuscate(data, b"room"))
