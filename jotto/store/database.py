"""The SQLite file of games: its format, what can go wrong with it, and saving and finding games."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from functools import cache
from pathlib import Path
from typing import NamedTuple

from jotto import formats
from jotto.engine import InputError, JottoError, Vocabulary
from jotto.english import printable, quote
from jotto.modes import Setup
from jotto.records import GameRecord, Lap, MatchRecord, Origin, Record, Summary, now
from jotto.store import documents
from jotto.store.vocabularies import has_digest, pack_words, unpack_words, words_digest

FORMAT = 3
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
    3: (
        "ALTER TABLE records ADD COLUMN difficulty INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE records ADD COLUMN missed TEXT",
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
    """Open the database for one transaction, and turn its failures into a StorageError.

    Reading creates no file: where there is none, there are no games.
    """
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
    """Connect and begin a transaction. A reader with no file gets an empty database in memory."""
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
    """Say whether the file holds games already. Raise an error if it holds anything else."""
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
    """Check a small file for damage before it is written to.

    A larger one would delay the game, so its damage is found only when it is met.
    """
    small = path.stat().st_size <= CHECKED_BYTES
    if small and connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise damaged(path, "it fails SQLite's check")
    return connection


def format_of(connection: sqlite3.Connection) -> int:
    """Return the number of a database's format."""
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


COLUMNS = ", ".join(Summary._fields)
# Reading leaves an older file as it is, and sees it with the columns that it lacks.
SINCE_3 = "0 AS difficulty, NULL AS missed"
SINCE_2 = f"0 AS lap, 0 AS seconds, NULL AS accuracy, 0 AS set_aside, {SINCE_3}"
RECORDS = {
    1: f"(SELECT rowid, *, {SINCE_2} FROM records)",
    2: f"(SELECT rowid, *, {SINCE_3} FROM records)",
    FORMAT: "records",
}
OWN = f"origin != '{Origin.FRIEND}'"
FIRST_WAIT = 2.0
LATER_WAITS = 0.05
TICK = timedelta(microseconds=1)
UNREADABLE = (ValueError, TypeError, OverflowError, RecursionError)


class Saved(NamedTuple):
    record: Record
    revision: int
    """Counts the saves, so that a process can tell when another has moved first."""


class StaleError(Exception):
    """Another process saved the record since this one read it."""

    def __init__(self, latest: Saved) -> None:
        self.latest = latest


class Storage:
    """A file of games, opened for one transaction at a time.

    It waits for another program's lock only once. After that it tries briefly and gives up.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._wait = FIRST_WAIT

    @contextmanager
    def open(self, *, write: bool = False) -> Iterator["Archive"]:
        """Give access to the games for the length of one transaction."""
        try:
            with transaction(self.path, write=write, wait=self._wait) as connection:
                yield Archive(connection)
        except LockedError:
            self._wait = LATER_WAITS
            raise
        if write:
            self._wait = FIRST_WAIT


class Archive:
    """The saved games, as one transaction reads and writes them.

    Each save gives its row the highest rowid, so that "the latest" does not rest on a clock.
    """

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection.execute
        self._is_old = format_of(connection) == 1
        self._records = RECORDS[format_of(connection)]
        self._setup = cache(self._read_setup)
        self._words = cache(self._read_words)
        self.complaints: list[str] = []
        """A sentence for each record that could not be read, and was passed over."""

    def save(self, record: Record, revision: int, seconds: int = 0) -> int:
        """Store a record with `seconds` more of play, and return its new revision.

        `revision` is the one that was last seen, or 0 for a new record. If another process has
        saved it since, this raises StaleError.
        """
        query = "SELECT revision, updated, seconds FROM records WHERE id = ?"
        stored = self._sql(query, [record.id]).fetchone()
        changed = now()
        if stored:
            stored_revision, updated, earlier_seconds = stored
            if stored_revision != revision and (latest := self.load(record.id)):
                raise StaleError(latest)
            with self._skipping_damage(
                record.id
            ):  # A later change is later, whatever the clock says.
                changed = max(changed, datetime.fromisoformat(updated) + TICK)
            seconds += earlier_seconds
        record = replace(record, seconds=seconds)
        self._put(record, revision + 1, changed, "max(rowid) + 1", is_new=not stored)
        return revision + 1

    def adopt(self, record: Record, revision: int) -> None:
        """Store a record from elsewhere, as played before all that are here."""
        self._put(record, revision + 1, record.changed or record.started, "min(rowid) - 1")

    def rate(self, id_: str, accuracy: int, missed: str | None) -> None:
        query = "UPDATE records SET accuracy = ?, missed = ? WHERE id = ?"
        self._sql(query, [accuracy, missed, id_])

    def set_aside(self, aside: bool) -> None:
        self._sql("UPDATE records SET set_aside = ? WHERE outcome != 'paused'", [aside])

    def set_aside_ids(self) -> set[str]:
        return {id_ for (id_,) in self._sql(f"SELECT id FROM {self._records} WHERE set_aside")}

    def complete_lesson(self, name: str) -> None:
        self._sql("INSERT OR IGNORE INTO lessons VALUES (?)", [name])

    def lessons_done(self) -> set[str]:
        return (
            set() if self._is_old else {name for (name,) in self._sql("SELECT name FROM lessons")}
        )

    def note_sent(self, challenge: str) -> None:
        self._sql("INSERT OR IGNORE INTO sent VALUES (?)", [challenge])

    def sent(self) -> set[str]:
        """Return the ids of the challenges that were set here."""
        return set() if self._is_old else {id_ for (id_,) in self._sql("SELECT * FROM sent")}

    def load(self, id_: str) -> Saved | None:
        return next(self._select("id = ?", id_, words=True), None)

    def find(self, start: str) -> Saved:
        """Return the record whose id begins with `start`."""
        prefix = start.strip().lower()
        query = "SELECT id FROM records WHERE substr(id, 1, ?) = ? LIMIT 2"
        ids = self._sql(query, [len(prefix), prefix]).fetchall() if prefix.isalnum() else []
        if len(ids) > 1:
            raise InputError(f"Several ids begin with {quote(start)}. Type more of it.")
        if not ids:
            raise InputError(f"No game has the id {quote(start)}. jotto history lists them.")
        saved = self.load(ids[0][0])
        if not saved:
            raise StorageError(self.complaints[-1])
        return saved

    def latest_unfinished(self) -> Saved | None:
        """Return the game to resume.

        One with a guess comes first, since a game that was opened and left at once is seldom the
        one meant.
        """
        clause = f"outcome = 'paused' AND {OWN} ORDER BY guesses > 0 DESC, rowid DESC"
        return next(self._select(clause, words=True), None)

    def latest_finished(self) -> Saved | None:
        clause = f"outcome != 'paused' AND {OWN} ORDER BY rowid DESC"
        return next(self._select(clause, words=True), None)

    def unfinished(self) -> list[str]:
        """Return the ids of the unfinished games that have a guess, the latest played first."""
        query = f"SELECT rowid, id FROM records WHERE outcome = 'paused' AND guesses > 0 AND {OWN}"
        return [id_ for _, id_ in sorted(self._sql(query), reverse=True)]

    def has_finished_games(self) -> bool:
        return bool(self._sql("SELECT 1 FROM records WHERE outcome != 'paused'").fetchone())

    def latest_lap(self, belongs: Callable[[Setup], bool]) -> Lap:
        """Return the latest time round a word list in ordinary games, with the secrets drawn.

        `belongs` says whether a setup, which comes without its words, is on that list.
        """
        among = f"FROM {self._records} WHERE lap > 0 AND origin = '{Origin.RANDOM}'"
        laps: dict[int, int] = {}
        for setup, lap in self._sql(f"SELECT setup, max(lap) {among} GROUP BY setup"):
            with self._skipping_damage("of one set of rules"):
                if belongs(self._setup(setup, False)):
                    laps[setup] = int(lap)
        number = max(laps.values(), default=1)

        query = f"SELECT rowid, id, document {among} AND setup = ? AND lap = ?"
        rows = [row for setup in laps for row in self._sql(query, [setup, number])]
        drawn = []
        for _, id_, document in sorted(rows):
            with self._skipping_damage(id_):
                drawn.append(formats.load(documents.StoredGame, document).read_secret() or "")
        return Lap(number, tuple(drawn))

    def studied(self) -> list[GameRecord]:
        """Return every game of study, in the order of their saving and without their word lists."""
        found = self._select("origin = ? ORDER BY rowid", Origin.STUDY, words=False)
        return [game for saved in found for game in saved.record.games]

    def everything(self) -> list[Record]:
        return [saved.record for saved in self._select("1 ORDER BY started", words=True)]

    def matches(self) -> list[MatchRecord]:
        """Return every match, without its word lists."""
        found = self._select("origin = ?", Origin.MATCH, words=False)
        return [record for record, _ in found if isinstance(record, MatchRecord)]

    def challenges(self, id_: str = "") -> list[GameRecord]:
        """Return anyone's games of one challenge or of all, oldest first, without their words."""
        # Only a hint to spare reading every document: what is found is checked below.
        clause = """instr(document, '"challenge"') AND instr(document, ?)"""
        clause += " ORDER BY started, rowid DESC"  # Of two replies, the one that came first.
        games = (
            game for saved in self._select(clause, id_, words=False) for game in saved[0].games
        )
        return [game for game in games if game.challenge and id_ in ("", game.challenge.id)]

    def summaries(self, only: str | None = None) -> list[Summary]:
        """Summarise every record, oldest first, or only one. Their setups come without words."""
        clause, values = ("WHERE id = ?", [only]) if only else ("ORDER BY started", [])
        summaries = []
        own_challenges = self.sent()
        for row in self._sql(f"SELECT {COLUMNS} FROM {self._records} {clause}", values):
            id_, setup, started, origin, day, outcome, guesses, hinted, *figures = row
            try:  # A context manager would be slow for ten thousand games.
                rules = self._setup(setup, False)
                began = datetime.fromisoformat(started)
                day = date.fromisoformat(day) if day else None
                played = int(guesses), bool(hinted)
                if origin == Origin.CHALLENGE and id_ in own_challenges:
                    origin = Origin.CHOSEN  # Its secret was known.
                summaries.append(
                    Summary(id_, rules, began, origin, day, outcome, *played, *figures)
                )
            except UNREADABLE as error:
                self._complain(id_, error)
        return summaries

    def _select(self, clause: str, *values: str, words: bool) -> Iterator[Saved]:
        query = f"SELECT id, setup, revision, updated, seconds, document FROM {self._records}"
        for id_, setup, revision, updated, seconds, document in self._sql(
            f"{query} WHERE {clause}", values
        ):
            with self._skipping_damage(id_):
                record = documents.read_record(
                    documents.stored_record(formats.parse(document)), self._setup(setup, words)
                )
                changed = datetime.fromisoformat(updated)
                yield Saved(replace(record, changed=changed, seconds=seconds), revision)

    @contextmanager
    def _skipping_damage(self, id_: str) -> Iterator[None]:
        """Turn a failure to read one record into a complaint, so that the rest can be read."""
        try:
            yield
        except UNREADABLE as error:
            self._complain(id_, error)

    def _complain(self, id_: str, error: Exception) -> None:
        cause = str(error)[:200].rstrip(".")
        self.complaints.append(printable(f"The game {id_} is damaged ({cause}), and is left out."))

    def _read_setup(self, id_: int, words: bool) -> Setup:
        (document,) = self._sql("SELECT document FROM setups WHERE id = ?", [id_]).fetchone()
        return documents.read_setup(
            formats.load(documents.StoredSetup, document), self._words if words else lambda _: None
        )

    def _read_words(self, digest: str) -> Vocabulary:
        (words,) = self._sql("SELECT words FROM vocabularies WHERE digest = ?", [digest]).fetchone()
        return unpack_words(words)

    def _put(
        self, record: Record, revision: int, changed: datetime, rowid: str, *, is_new: bool = False
    ) -> None:
        """Write a record's row. `rowid` is the SQL that places it first or last."""
        summary = Summary.of(record)
        row = summary._asdict() | {
            "started": _sortable(summary.started),
            "day": summary.day and summary.day.isoformat(),
            "setup": self._setup_id(record.setup, verify=is_new),
            "updated": _sortable(changed),
            "revision": revision,
            "lap": record.lap if isinstance(record, GameRecord) else 0,
            "document": formats.dump(documents.write_record(record)),
        }
        values = ", ".join([f"(SELECT {rowid} FROM records)", *(f":{column}" for column in row)])
        self._sql(
            f"INSERT OR REPLACE INTO records (rowid, {', '.join(row)}) VALUES ({values})", row
        )

    def _setup_id(self, setup: Setup, *, verify: bool) -> int:
        document = formats.dump(documents.write_setup(setup))
        known = self._sql("SELECT id FROM setups WHERE document = ?", [document]).fetchone()
        words = setup.rules.vocabulary
        if words and (verify or not known):
            self._keep_words(words)
        if known:
            return int(known[0])
        return self._sql("INSERT INTO setups (document) VALUES (?)", [document]).lastrowid or 0

    def _keep_words(self, words: Vocabulary) -> None:
        """Store a word list, unless it is there already.

        A stored copy that is damaged is replaced, which mends the games that share it.
        """
        digest = words_digest(words)
        stored = self._sql("SELECT words FROM vocabularies WHERE digest = ?", [digest]).fetchone()
        if not (stored and has_digest(stored[0], digest)):
            row = [digest, pack_words(words)]
            self._sql("INSERT OR REPLACE INTO vocabularies VALUES (?, ?)", row)


def _sortable(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="microseconds")
