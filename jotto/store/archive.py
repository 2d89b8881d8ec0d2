"""Saving, finding and listing games and matches."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

from jotto.engine import InputError, Vocabulary
from jotto.engine.phrases import quote
from jotto.modes import Setup
from jotto.store import database, documents, vocabularies
from jotto.store.folders import data_folder
from jotto.store.records import Draw, GameRecord, Lap, MatchRecord, Origin, Record, Summary, now

COLUMNS = ", ".join(Summary._fields)


class Saved(NamedTuple):
    record: Record
    revision: int
    """Counts the saves, so that a process can tell when another has moved first."""


class StaleError(Exception):
    """Another process saved the record since this one read it."""

    def __init__(self, latest: Saved) -> None:
        self.latest = latest


def archive_file() -> Path:
    return data_folder() / "games.sqlite"


@contextmanager
def open_archive(*, write: bool = False) -> Iterator["Archive"]:
    """The player's games, for the length of one transaction."""
    path = archive_file()
    with database.transaction(path, write=write) as connection:
        yield Archive(connection, path)


class Archive:
    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self._connection, self._sql = connection, connection.execute
        self._path = path
        self._setup = cache(self._read_setup)
        self._words = cache(self._read_words)

    def save(self, record: Record, revision: int) -> int:
        """Store a record last seen at `revision` (0 if new), and give its new revision."""
        stored = self._sql("SELECT revision FROM records WHERE id = ?", [record.id]).fetchone()
        if stored and stored[0] != revision and (latest := self.load(record.id)):
            raise StaleError(latest)
        self._put(record, revision + 1, now())
        return revision + 1

    def adopt(self, record: Record, revision: int) -> None:
        """Store a record from elsewhere, without making it the latest one played."""
        self._put(record, revision + 1, record.started)

    def load(self, id_: str) -> Saved | None:
        return next(self._select("id = ?", id_, words=True), None)

    def find(self, start: str) -> Saved:
        """The record whose id begins with `start`."""
        prefix = start.strip().lower()
        query = "SELECT id FROM records WHERE substr(id, 1, ?) = ? LIMIT 2"
        ids = self._sql(query, [len(prefix), prefix]).fetchall() if prefix.isalnum() else []
        if len(ids) > 1:
            raise InputError(f"Several ids begin with {quote(start)}. Type more of it.")
        if not ids or not (saved := self.load(ids[0][0])):
            raise InputError(f"No game has the id {quote(start)}. jotto history lists them.")
        return saved

    def latest_unfinished(self) -> Saved | None:
        """One with a guess comes first: a game opened and left at once is seldom the one meant."""
        clause = "outcome = 'paused' ORDER BY guesses > 0 DESC, updated DESC LIMIT 1"
        return next(self._select(clause, words=True), None)

    def latest_finished(self) -> Saved | None:
        clause = "outcome != 'paused' ORDER BY updated DESC LIMIT 1"
        return next(self._select(clause, words=True), None)

    def unfinished(self) -> list[str]:
        """The ids of those with a guess, the latest played first."""
        query = "SELECT id FROM records WHERE outcome = 'paused' AND guesses > 0 ORDER BY updated"
        return [id_ for (id_,) in self._sql(query + " DESC")]

    def latest_lap(self, origin: Origin, belongs: Callable[[Setup], bool]) -> Lap:
        """Of the games whose setup, which comes without its word list, `belongs`."""
        if database.format_of(self._connection) < 2:
            return Lap()
        among = "FROM records WHERE lap > 0 AND origin = ?"
        query = f"SELECT setup, max(lap) {among} GROUP BY setup"
        with self._reading():
            latest = self._sql(query, [origin]).fetchall()
            laps = {setup: lap for setup, lap in latest if belongs(self._setup(setup, False))}
            number = max(laps.values(), default=1)
            query = f"SELECT rowid, id, document, outcome {among} AND setup = ? AND lap = ?"
            rows = sorted(
                row for setup in laps for row in self._sql(query, [origin, setup, number])
            )
            draws = (
                Draw(id_, documents.read_secret(json.loads(document)) or "", outcome)
                for _, id_, document, outcome in rows
            )
            return Lap(number, tuple(draws))

    def everything(self) -> list[Record]:
        return [saved.record for saved in self._select("1 ORDER BY started", words=True)]

    def matches(self) -> list[MatchRecord]:
        """Every match, without its word lists."""
        found = self._select("origin = ?", Origin.MATCH, words=False)
        return [record for record, _ in found if isinstance(record, MatchRecord)]

    def summaries(self) -> list[Summary]:
        """Oldest first. Their setups come without word lists."""
        rows = self._sql(f"SELECT {COLUMNS} FROM records ORDER BY started")
        with self._reading():
            return [
                Summary(
                    id_,
                    self._setup(setup, False),
                    datetime.fromisoformat(started),
                    origin,
                    date.fromisoformat(day) if day else None,
                    outcome,
                    int(guesses),
                    bool(hinted),
                )
                for id_, setup, started, origin, day, outcome, guesses, hinted in rows
            ]

    def _select(self, clause: str, *values: str, words: bool) -> Iterator[Saved]:
        query = f"SELECT setup, revision, document FROM records WHERE {clause}"
        for setup, revision, document in self._sql(query, values).fetchall():
            with self._reading():
                record = documents.read_record(json.loads(document), self._setup(setup, words))
            yield Saved(record, revision)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, TypeError) as error:
            raise database.damaged(self._path, f"a game cannot be read: {error}") from None

    def _read_setup(self, id_: int, words: bool) -> Setup:
        (document,) = self._sql("SELECT document FROM setups WHERE id = ?", [id_]).fetchone()
        return documents.read_setup(json.loads(document), self._words if words else lambda _: None)

    def _read_words(self, digest: str) -> Vocabulary:
        (words,) = self._sql("SELECT words FROM vocabularies WHERE digest = ?", [digest]).fetchone()
        return vocabularies.unpack(words)

    def _put(self, record: Record, revision: int, updated: datetime) -> None:
        summary = Summary.of(record)
        row = summary._asdict() | {
            "started": _sortable(summary.started),
            "day": summary.day and summary.day.isoformat(),
            "setup": self._setup_id(record.setup),
            "updated": _sortable(updated),
            "revision": revision,
            "lap": record.lap if isinstance(record, GameRecord) else 0,
            "document": json.dumps(documents.write_record(record), separators=(",", ":")),
        }
        values = ", ".join(f":{column}" for column in row)
        self._sql(f"INSERT OR REPLACE INTO records ({', '.join(row)}) VALUES ({values})", row)

    def _setup_id(self, setup: Setup) -> int:
        document = json.dumps(documents.write_setup(setup), separators=(",", ":"))
        if known := self._sql("SELECT id FROM setups WHERE document = ?", [document]).fetchone():
            return int(known[0])
        if words := setup.rules.vocabulary:
            row = [vocabularies.digest(words), vocabularies.pack(words)]
            self._sql("INSERT OR IGNORE INTO vocabularies VALUES (?, ?)", row)
        return self._sql("INSERT INTO setups (document) VALUES (?)", [document]).lastrowid or 0


def _sortable(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="microseconds")
