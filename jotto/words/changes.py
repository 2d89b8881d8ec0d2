"""The changes that a person has made to a dictionary with commands, and where they are stored.

A change adds a word, bans one or corrects a meaning. Changes are kept apart from the dictionaries,
so that they outlive a rebuild and an upgrade. They are kept in SQLite, so that neither a crash nor
two commands at once can lose one.
"""

import math
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from jotto.engine import JottoError
from jotto.engine.alphabet import Speller
from jotto.english import printable
from jotto.files import WORD_CHANGES
from jotto.words.corrections import Correction

if TYPE_CHECKING:
    import sqlite3

KINDS = ("added", "secrets", "banned")


@dataclass(frozen=True)
class Changes:
    """All that one person has changed in one dictionary."""

    added: frozenset[str] = frozenset()
    """Words that are legal guesses."""
    secrets: frozenset[str] = frozenset()
    """Those of the added words that are entries of the list too."""
    banned: frozenset[str] = frozenset()
    corrections: tuple[Correction, ...] = ()
    """The oldest comes first."""

    def __bool__(self) -> bool:
        return bool(self.added or self.banned or self.corrections)

    def words_by_kind(self) -> dict[str, frozenset[str]]:
        """Return the added, secret and banned words, under the names that are stored."""
        return {"added": self.added, "secrets": self.secrets, "banned": self.banned}

    def of_length(self, length: int) -> "Changes":
        """Return the changes to the words that have this many letters."""

        def fitting(words: frozenset[str]) -> frozenset[str]:
            return frozenset(word for word in words if len(word) == length)

        corrections = tuple(each for each in self.corrections if len(each.word) == length)
        return Changes(
            fitting(self.added), fitting(self.secrets), fitting(self.banned), corrections
        )

    def respelled(self, spell: Speller, letters: str) -> "Changes":
        """Return the changes in a dictionary's present spelling, which a rebuild may alter."""

        def playable(words: frozenset[str]) -> frozenset[str]:
            return frozenset(word for word in map(spell, words) if not word.strip(letters))

        corrections = tuple(each._replace(word=spell(each.word)) for each in self.corrections)
        return Changes(
            playable(self.added), playable(self.secrets), playable(self.banned), corrections
        )


NO_CHANGES = Changes()


class Filing(NamedTuple):
    """What a dictionary's changes are filed under."""

    name: str
    path: str | None = None
    """The full path of a dictionary that is played from a file or a folder."""

    @property
    def keys(self) -> dict[str, str]:
        """The values of :own and :name in the statements below."""
        return {"own": printable(self.path or self.name), "name": printable(self.name)}


FORMAT = 3
# Each list of statements brings the file from one format to the next. A row from before format 3
# does not say when it was made, and so counts as older than anything else.
UPGRADES = (
    [
        """CREATE TABLE IF NOT EXISTS changes (
            dictionary TEXT NOT NULL,
            word TEXT NOT NULL,
            change TEXT NOT NULL CHECK (change IN ('added', 'secrets', 'banned')),
            PRIMARY KEY (dictionary, word, change)
        )"""
    ],
    [
        """CREATE TABLE IF NOT EXISTS meanings (
            dictionary TEXT NOT NULL,
            word TEXT NOT NULL,
            entry TEXT NOT NULL,
            meaning TEXT NOT NULL,
            PRIMARY KEY (dictionary, word, entry)
        )"""
    ],
    [
        "ALTER TABLE changes ADD COLUMN made REAL NOT NULL DEFAULT 0",
        "ALTER TABLE meanings ADD COLUMN made REAL NOT NULL DEFAULT 0",
        "ALTER TABLE meanings ADD COLUMN replaces TEXT",
    ],
)
# Release 1.0 filed a word file's changes under the last part of its path. Those rows still apply.
OWN_CHANGES = "(dictionary = :own OR (dictionary = :name AND made = 0))"


def load_changes(filing: Filing, home: Path, made_before: float = math.inf) -> Changes:
    """Read a dictionary's changes, or only those that were made before a Unix time."""
    if not (home / WORD_CHANGES).exists():
        return NO_CHANGES
    values = {**filing.keys, "before": made_before}
    with _database(home, write=False) as database:
        words = database.execute(
            f"SELECT word, change FROM changes WHERE {OWN_CHANGES} AND made < :before", values
        ).fetchall()
        meanings = database.execute(
            "SELECT word, entry, meaning, replaces FROM meanings "
            "WHERE dictionary = :own AND made < :before ORDER BY rowid",
            values,
        ).fetchall()

    def of_kind(wanted: str) -> frozenset[str]:
        return frozenset(str(word) for word, kind in words if kind == wanted)

    corrections = tuple(
        Correction(str(word), printable(str(text)), printable(str(meaning)), replaces)
        for word, text, meaning, replaces in meanings
    )
    return Changes(of_kind("added"), of_kind("secrets"), of_kind("banned"), corrections)


def store_changes(
    filing: Filing, home: Path, before: Changes, after: Changes, spell: Speller
) -> None:
    """Store what differs between two sets of changes, either all of it or none.

    Only the difference is written, so that another command's change is not lost. `spell` gives the
    dictionary's present spelling of a stored word.
    """
    if before == after:
        return
    home.mkdir(parents=True, exist_ok=True)
    with _database(home, write=True) as database:
        database.create_function("spell", 1, lambda word: spell(str(word)))
        for kind in KINDS:
            old = before.words_by_kind()[kind]
            new = after.words_by_kind()[kind]
            _store_words(database, filing, kind, dropped=old - new, made=new - old)
        dropped = [each for each in before.corrections if each not in after.corrections]
        made = [each for each in after.corrections if each not in before.corrections]
        _store_corrections(database, filing, dropped, made)


def _store_words(
    database: "sqlite3.Connection",
    filing: Filing,
    kind: str,
    dropped: Iterable[str],
    made: Iterable[str],
) -> None:
    values = {**filing.keys, "kind": kind, "now": time.time()}
    database.executemany(
        f"DELETE FROM changes WHERE {OWN_CHANGES} AND change = :kind AND spell(word) = :word",
        [{**values, "word": word} for word in dropped],
    )
    database.executemany(
        "INSERT OR REPLACE INTO changes VALUES (:own, :word, :kind, :now)",
        [{**values, "word": word} for word in made],
    )


def _store_corrections(
    database: "sqlite3.Connection",
    filing: Filing,
    dropped: Iterable[Correction],
    made: Iterable[Correction],
) -> None:
    values = {**filing.keys, "now": time.time()}
    database.executemany(
        "DELETE FROM meanings WHERE dictionary = :own AND spell(word) = :word AND entry = :text",
        [values | correction._asdict() for correction in dropped],
    )
    database.executemany(
        "INSERT OR REPLACE INTO meanings VALUES (:own, :word, :text, :meaning, :now, :replaces)",
        [values | correction._asdict() for correction in made],
    )


def forget_changes(filing: Filing, home: Path) -> Changes:
    """Delete all of a dictionary's changes, and return what they were."""
    changes = load_changes(filing, home)
    store_changes(filing, home, changes, NO_CHANGES, spell=str)
    return changes


@contextmanager
def _database(home: Path, *, write: bool) -> Iterator["sqlite3.Connection"]:
    """Open the file in the newest format, inside one transaction.

    A reader of an earlier format upgrades a copy in memory. So the file stays readable by the
    release that wrote it until there is something to store.
    """
    import sqlite3

    where = printable(str(home / WORD_CHANGES))
    try:
        with (
            closing(sqlite3.connect(home / WORD_CHANGES, timeout=10)) as file,
            closing(sqlite3.connect(":memory:")) as copy,
        ):
            file.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            (version,) = file.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise JottoError(f"A newer jotto wrote {where}. Upgrade jotto to use it.")
            database = file
            if version < FORMAT and not write:
                file.backup(copy)
                database = copy
            _upgrade(database, version)
            yield database
            database.commit()
    except sqlite3.Error as error:
        raise JottoError(
            f"Your added and banned words in {where} cannot be used: {printable(str(error))}. "
            "Check that the file can be written, or move it away to start afresh."
        ) from None


def _upgrade(database: "sqlite3.Connection", version: int) -> None:
    for statements in UPGRADES[version:]:
        for statement in statements:
            database.execute(statement)
    if version < FORMAT:
        database.execute(f"PRAGMA user_version = {FORMAT}")
