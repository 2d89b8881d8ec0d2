"""Anki's notes, as it exports them in plain text and in .apkg and .colpkg packages."""

import html
import json
import re
import sqlite3
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import IO, cast
from zipfile import ZipFile

from jotto.engine import InputError
from jotto.extras import require
from jotto.words.importing import source
from jotto.words.importing.header import Heading, heading
from jotto.words.importing.source import MAX_LINE, damage_reported
from jotto.words.importing.table import Row, Table, is_number
from jotto.words.importing.text import OnComment, delimited

LONGEST_FIELD = 2000
SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "pipe": "|", "colon": ":", "space": " "}
SETTING = re.compile(r"#(separator|html|columns|tags|deck|notetype|\w+ column):(.*)", re.I)
MARKUP = re.compile(r"\[sound:[^\[\]]*\]|\{\{c\d+::|(?:::[^{}:]*)?\}\}|<[^<>]*>")
LINE_BREAK = re.compile(r"<(?:br|div|p|li)\b[^<>]*>", re.I)
HTML = re.compile(r"</(?:b|i|u|div|span)>|<br>|&nbsp;|\[sound:")


def is_export(start: list[str]) -> bool:
    """Older exports have no settings: only tabs, HTML, and a note on the first line."""
    if {"separator", "html"} & {*_settings(start)}:
        return True
    return any("\t" in line and HTML.search(line) for line in start) and not any(
        is_number(cell) or heading(cell) not in (None, Heading.OTHER)
        for cell in start[0].split("\t")
    )


def export_table(lines: Iterable[str], start: list[str], on_comment: OnComment) -> Table:
    settings = _settings(start)
    name = settings.get("separator") or "tab"
    separator = SEPARATORS.get(name.lower(), name)
    if separator not in SEPARATORS.values():
        raise InputError("its #separator line is not one of Anki's. Export it again.")
    # Such as "#deck column:2", which is no field of the note.
    extras = {
        int(place) - 1: key.split()[0]
        for key, place in settings.items()
        if key.endswith(" column") and place.isdecimal() and len(place) < 3
    }
    header = [extras.get(place, "") for place in range(max(extras, default=-1) + 1)]
    notes = delimited(separator, lines, lambda line: SETTING.match(line) or on_comment(line))
    return Table(
        (list(map(without_markup, note)) for note in notes),
        header=settings["columns"].split(separator) if "columns" in settings else header,
        front=min({*range(len(extras) + 1)} - {*extras}),
    )


def without_markup(field: str) -> str:
    """A field of nothing but a picture or a sound stays, so that its note is counted."""
    lines = (
        html.unescape(MARKUP.sub("", s)).strip() for s in LINE_BREAK.split(field[:LONGEST_FIELD])
    )
    return "; ".join(filter(None, lines)) or (
        "[media]" if re.search(r"<img|\[sound:", field) else ""
    )


def _settings(start: list[str]) -> dict[str, str]:
    return {
        found[1].lower(): found[2].strip().strip('"')
        for found in map(SETTING.match, start)
        if found
    }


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
