"""The SQLite file: opening it, its format, and what can go wrong with it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from jotto.engine import JottoError

FORMAT = 2
APPLICATION_ID = int.from_bytes(b"jott")
CHECKED_BYTES = 2_000_000

# The columns before `document` repeat what it holds, so that listings need not read it.
SCHEMA = (
    "CREATE TABLE vocabularies (digest TEXT PRIMARY KEY, words BLOB NOT NULL)",
    "CREATE TABLE setups (id INTEGER PRIMARY KEY, document TEXT NOT NULL UNIQUE)",
    """CREATE TABLE records (
        id TEXT PRIMARY KEY,
        setup INTEGER NOT NULL REFERENCES setups,
        started TEXT NOT NULL,
        origin TEXT NOT NULL,
        day TEXT,
        outcome TEXT NOT NULL,
        guesses INTEGER NOT NULL,
        hinted INTEGER NOT NULL,
        updated TEXT NOT NULL,
        revision INTEGER NOT NULL,
        document TEXT NOT NULL
    )""",
    "CREATE INDEX unfinished ON records (guesses, updated, id) WHERE outcome = 'paused'",
    f"PRAGMA application_id = {APPLICATION_ID}",
)
# What each format adds to the one before. A new file starts as format 1 too.
UPGRADES = {
    2: (
        "ALTER TABLE records ADD COLUMN lap INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE records ADD COLUMN seconds INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE records ADD COLUMN accuracy INTEGER",
        "ALTER TABLE records ADD COLUMN set_aside INTEGER NOT NULL DEFAULT 0",
        "CREATE TABLE lessons (name TEXT PRIMARY KEY)",
        "CREATE TABLE sent (challenge TEXT PRIMARY KEY)",
        "CREATE INDEX laps ON records (origin, setup, lap) WHERE lap > 0",
    ),
}


class StorageError(JottoError):
    """The saved games cannot be reached just now."""


class LockedError(StorageError):
    """Another program has the file."""


class UnusableFileError(StorageError):
    """The file is damaged or too new, and must not be written to."""


def damaged(path: Path, cause: object) -> UnusableFileError:
    return UnusableFileError(
        f"{path} is damaged ({cause}) and has been left as it is. "
        "Restore it from a backup, or move it away to start afresh."
    )


@contextmanager
def transaction(path: Path, *, write: bool, wait: float) -> Iterator[sqlite3.Connection]:
    """All or nothing. Reading creates no file: where there is none, there are no games."""
    try:
        with closing(_connect(path, write, wait)) as connection:
            yield connection
            connection.execute("COMMIT")
    except (OSError, sqlite3.OperationalError) as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)
        if isinstance(error, sqlite3.Error) and code == sqlite3.SQLITE_ERROR:
            raise damaged(path, error) from None  # A table is missing, or text is not text.
        if code % 256 in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise LockedError(
                f"Another program has {path} locked. jotto can use it again once that lets go."
            ) from None
        cause = getattr(error, "strerror", None) or error
        raise StorageError(
            f"Cannot {'write' if write else 'read'} {path}: {cause}. "
            "Check the disk, or set JOTTO_HOME to another folder."
        ) from None
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        raise damaged(path, error) from None


def _connect(path: Path, write: bool, wait: float) -> sqlite3.Connection:
    if write:
        path.parent.mkdir(parents=True, exist_ok=True)
    if write or path.exists():
        connection = sqlite3.connect(path, timeout=wait, isolation_level=None)
        try:
            # A writer takes the lock first: two that both began by reading would deadlock.
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            if _has_tables(connection, path):
                return _upgraded(_checked(connection, path)) if write else connection
            if write:
                return _create_tables(connection)
        except BaseException:
            connection.close()
            raise
        connection.close()
    connection = sqlite3.connect(":memory:", isolation_level=None)
    connection.execute("BEGIN")
    return _create_tables(connection)


def _has_tables(connection: sqlite3.Connection, path: Path) -> bool:
    version = format_of(connection)
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    if application == APPLICATION_ID and 1 <= version <= FORMAT:
        return True
    if application == APPLICATION_ID and version > FORMAT:
        raise UnusableFileError(
            f"{path} is from a newer jotto (format {version}; this one reads {FORMAT}) "
            "and has been left as it is. Upgrade jotto to use it."
        )
    # SQLite takes a file of one byte for an empty one.
    empty = not connection.execute("SELECT 1 FROM sqlite_master").fetchone()
    if version or application or not empty or path.stat().st_size == 1:
        raise damaged(path, "it is not a jotto database")
    return False


def _checked(connection: sqlite3.Connection, path: Path) -> sqlite3.Connection:
    """A larger file would delay the game, so its damage is found only when it is met."""
    small = path.stat().st_size <= CHECKED_BYTES
    if small and connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise damaged(path, "it fails SQLite's check")
    return connection


def format_of(connection: sqlite3.Connection) -> int:
    """Reading leaves an older file as it is."""
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _create_tables(connection: sqlite3.Connection) -> sqlite3.Connection:
    for statement in (*SCHEMA, "PRAGMA user_version = 1"):
        connection.execute(statement)
    return _upgraded(connection)


def _upgraded(connection: sqlite3.Connection) -> sqlite3.Connection:
    for version in range(format_of(connection) + 1, FORMAT + 1):
        for statement in (*UPGRADES[version], f"PRAGMA user_version = {version}"):
            connection.execute(statement)
    return connection
