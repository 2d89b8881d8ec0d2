"""The words that a player has added or banned.

They are kept apart from the dictionaries, so that they outlive a rebuild and an upgrade, and in
SQLite, so that neither a crash nor two commands at once can lose one.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from jotto.engine import Alphabet, JottoError
from jotto.engine.phrases import printable
from jotto.files import WORD_CHANGES
from jotto.words.speller import speller

if TYPE_CHECKING:
    import sqlite3

FORMAT = 1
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


class Filing(NamedTuple):
    """What a dictionary's changes are filed under."""

    name: str
    path: str | None = None
    """The full path of one that is played from a file or a folder."""

    @property
    def keys(self) -> tuple[str, str]:
        """Its own first. Release 1.0 filed a path under its last part, and those still apply."""
        return self.path or self.name, self.name


class Changes(NamedTuple):
    added: frozenset[str] = frozenset()
    """Legal guesses."""
    secrets: frozenset[str] = frozenset()
    """Those of the added words that can be the secret too."""
    banned: frozenset[str] = frozenset()

    def of_length(self, length: int) -> "Changes":
        return Changes(*(frozenset(w for w in words if len(w) == length) for words in self))

    def spelled_in(self, alphabet: Alphabet) -> "Changes":
        """A rebuild may have altered the alphabet since they were made."""
        spell, letters = speller(alphabet.spelling, alphabet.symbols), alphabet.symbols
        return Changes(
            *(frozenset(w for w in map(spell, words) if not w.strip(letters)) for words in self)
        )


def load_changes(filing: Filing, home: Path) -> Changes:
    """They outlive the dictionary itself."""
    if not (home / WORD_CHANGES).exists():
        return Changes()
    with _database(home) as database:
        query = "SELECT word, change FROM changes WHERE dictionary IN (?, ?)"
        rows = database.execute(query, tuple(map(printable, filing.keys))).fetchall()
    return Changes(
        *(frozenset(str(word) for word, to in rows if to == change) for change in Changes._fields)
    )


def record(filing: Filing, home: Path, make: Edits, undo: Edits | None = None) -> None:
    """Make and undo changes, all of them or none."""
    home.mkdir(parents=True, exist_ok=True)
    with _database(home) as database, database:
        own, shared = map(printable, filing.keys)
        for statement, key, edits in (
            (DELETE, own, undo),
            (DELETE, shared, undo),
            (INSERT, own, make),
        ):
            rows = [(key, w, change) for change, words in (edits or {}).items() for w in words]
            database.executemany(statement, rows)


@contextmanager
def _database(home: Path) -> Iterator["sqlite3.Connection"]:
    import sqlite3

    where = printable(str(home / WORD_CHANGES))
    try:
        with closing(sqlite3.connect(home / WORD_CHANGES, timeout=10)) as database:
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
