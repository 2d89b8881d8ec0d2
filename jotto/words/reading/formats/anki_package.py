"""Anki's .apkg and .colpkg files: a zip file around an SQLite database."""

import json
import sqlite3
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import IO, cast
from zipfile import ZipFile

from jotto.engine import InputError
from jotto.extras import require
from jotto.words.reading import source
from jotto.words.reading.cells import Row
from jotto.words.reading.encoding import MAX_LINE
from jotto.words.reading.formats.anki import without_markup
from jotto.words.reading.formats.archive import damage_reported
from jotto.words.reading.table import Table

# Newest first. Beside a newer one, the oldest holds a single note that asks for an upgrade.
COLLECTIONS = ("collection.anki21b", "collection.anki21", "collection.anki2")
FIELD_SEPARATOR = "\x1f"
TABLES = ("notes", "cards", "col", "fields", "decks")


def package_table(archive: ZipFile) -> Table:
    """A row for each note: its deck, its tags and its fields."""
    with damage_reported("Anki package", "Export it again."), tempfile.TemporaryDirectory() as home:
        path = Path(home, "collection")
        with _collection(archive) as packed, path.open("wb") as copy:
            source.copied(packed, copy)
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as database:
            return _table(database)


def _collection(archive: ZipFile) -> IO[bytes]:
    name = next(name for name in COLLECTIONS if name in archive.namelist())
    if name != COLLECTIONS[0]:
        return archive.open(name)
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        for module in ("backports", "backports.zstd"):
            require(module, "Reading an Anki package")
        from backports import zstd
    return cast(IO[bytes], zstd.open(archive.open(name)))


def _table(database: sqlite3.Connection) -> Table:
    database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_LINE)
    database.create_collation("unicase", lambda a, b: (a > b) - (a < b))  # Anki's own.
    kinds = dict(database.execute("SELECT lower(name), type FROM sqlite_master"))
    if "view" in map(kinds.get, TABLES):  # A view can be endless.
        raise InputError("it holds no Anki collection. Export it again.")
    decks = _decks(database, is_new="decks" in kinds)
    deck_of = dict(database.execute("SELECT nid, did FROM cards"))
    rows: list[Row] = []
    note_types: Counter[int] = Counter()
    size = 0
    for note, note_type, tags, fields in database.execute("SELECT id, mid, tags, flds FROM notes"):
        row = [decks.get(deck_of.get(note, 0), ""), tags.strip()]
        rows.append(row + list(map(without_markup, fields.split(FIELD_SEPARATOR))))
        note_types[note_type] += 1
        source.check_size(size := size + len(tags) + len(fields))
    commonest = max(note_types, key=note_types.__getitem__, default=0)
    names = _field_names(database, commonest, is_new="fields" in kinds) if rows else []
    return Table(rows, header=["Deck", "Tags", *names], front=2)


def _decks(database: sqlite3.Connection, *, is_new: bool) -> dict[int, str]:
    if is_new:
        found = database.execute("SELECT id, name FROM decks")
        return {deck: name.replace(FIELD_SEPARATOR, "::") for deck, name in found}
    (decks,) = database.execute("SELECT decks FROM col").fetchone()
    return {int(key): str(deck["name"]) for key, deck in json.loads(decks).items()}


def _field_names(database: sqlite3.Connection, note_type: int, *, is_new: bool) -> list[str]:
    if is_new:
        query = "SELECT name FROM fields WHERE ntid = ? ORDER BY ord"
        return [str(name) for (name,) in database.execute(query, [note_type])]
    (models,) = database.execute("SELECT models FROM col").fetchone()
    return [str(field["name"]) for field in json.loads(models)[str(note_type)]["flds"]]
