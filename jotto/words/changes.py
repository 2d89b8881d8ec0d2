"""The words that a player has added or banned.

They are kept apart from the dictionaries, so that they outlive a rebuild and an upgrade, and in
SQLite, so that neither a crash nor two commands at once can lose one.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from jotto.engine import JottoError, repeats_a_symbol
from jotto.engine.phrases import printable

if TYPE_CHECKING:
    import sqlite3

FORMAT = 1
FILE = "word-changes.sqlite3"
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS changes (
    dictionary TEXT NOT NULL,
    word TEXT NOT NULL,
    change TEXT NOT NULL CHECK (change IN ('added', 'secrets', 'banned')),
    PRIMARY KEY (dictionary, word, change)
);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
INSERT = "INSERT OR IGNORE INTO changes VALUES (?, ?, ?)"
DELETE = "DELETE FROM changes WHERE dictionary = ? AND word = ? AND change = ?"

Edits = Mapping[str, Iterable[str]]
"""The words for each kind of change, named as in `Changes`."""


class Changes(NamedTuple):
    added: frozenset[str] = frozenset()
    """Legal guesses."""
    secrets: frozenset[str] = frozenset()
    """Those of the added words that can be the secret too."""
    banned: frozenset[str] = frozenset()

    def of_length(self, length: int) -> "Changes":
        added, secrets, banned = (
            frozenset(word for word in words if len(word) == length) for words in self
        )
        # Folding the accents of a rebuilt dictionary can make a letter repeat.
        return Changes(
            added, frozenset(word for word in secrets if not repeats_a_symbol(word)), banned
        )


def load_changes(name: str, home: Path) -> Changes:
    if not (home / FILE).exists():
        return Changes()
    with _database(home) as database:
        query = "SELECT word, change FROM changes WHERE dictionary = ?"
        rows = database.execute(query, (name,)).fetchall()
    return Changes(
        *(frozenset(str(word) for word, to in rows if to == change) for change in Changes._fields)
    )


def added_words(name: str, home: Path) -> frozenset[str]:
    """What the player has added to a dictionary, even one that is gone."""
    return load_changes(name, home).added


def banned_words(name: str, home: Path) -> frozenset[str]:
    """What the player has banned from a dictionary, even one that is gone."""
    return load_changes(name, home).banned


def record(name: str, home: Path, make: Edits, undo: Edits | None = None) -> None:
    """Make and undo changes, all of them or none."""
    home.mkdir(parents=True, exist_ok=True)
    with _database(home) as database, database:
        for statement, edits in (DELETE, undo or {}), (INSERT, make):
            rows = [(name, word, change) for change, words in edits.items() for word in words]
            database.executemany(statement, rows)


@contextmanager
def _database(home: Path) -> Iterator["sqlite3.Connection"]:
    import sqlite3

    where = printable(str(home / FILE))
    try:
        with closing(sqlite3.connect(home / FILE, timeout=10)) as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise JottoError(f"A newer jotto wrote {where}. Upgrade jotto to use it.")
            if not version:
                database.executescript(SCHEMA)
            yield database
    except sqlite3.Error as error:
        raise JottoError(
            f"Your added and banned words in {where} cannot be used: {printable(str(error))}. "
            "Check that the file can be written, or move it away to start afresh."
        ) from None
