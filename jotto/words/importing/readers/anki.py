"""Anki's notes, as it exports them in plain text and in .apkg and .colpkg packages."""

import html
import json
import re
import sqlite3
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import IO, NamedTuple, cast
from zipfile import ZipFile

from jotto.engine import InputError
from jotto.extras import require
from jotto.words.glosses import MEDIA
from jotto.words.importing import source
from jotto.words.importing.header import ColumnKind, column_kind
from jotto.words.importing.readers.text import OnComment, delimited
from jotto.words.importing.source import MAX_LINE, damage_reported
from jotto.words.importing.table import FileTable, Row, is_number

LONGEST_FIELD = 2000
# In the order in which Anki tries them on the first note, where a file names none.
SEPARATORS = {"tab": "\t", "pipe": "|", "semicolon": ";", "colon": ":", "comma": ",", "space": " "}
SETTING = re.compile(r"#(separator|html|columns|tags|deck|notetype|\w+ column):(.*)", re.I)
HTML = re.compile(r"</(?:b|i|u|div|span)>|<br>|&nbsp;|\[sound:|\{\{c\d+::")
UNSEEN = re.compile(
    r"<(style|script|rt|rp)\b.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)|\[sound:[^\[\]]*\]"
    r"|\[/?anki:[^\[\]]*\]",
    re.IGNORECASE | re.DOTALL,
)
SOUND = re.compile(r"\[sound:[^\[\]]*\]")
LINE_BREAK = re.compile(r"<(?:br|div|p|li)\b[^<>]*>", re.I)
TAG = re.compile(r"<[^<>]*>")
CLOZE = re.compile(r"\{\{c([\d,]+)::((?:(?!::)[^{}])*)(?:::([^{}]*))?\}\}")
MAX_NESTING = 3


class Note(NamedTuple):
    note_type: str
    row: Row


def is_export(start: list[str]) -> bool:
    """Say whether some first lines are from Anki's text export.

    Older exports have no settings: only tabs, HTML, and a note on the first line.
    """
    if any(key in ("separator", "html") or key.endswith(" column") for key in _settings(start)):
        return True
    if not any("\t" in line and HTML.search(line) for line in start):
        return False
    first_row = start[0].split("\t")
    has_headings = any(column_kind(cell) not in (None, ColumnKind.OTHER) for cell in first_row)
    return not has_headings and not any(map(is_number, first_row))


def export_tables(
    lines: Iterable[str], start: list[str], on_comment: OnComment
) -> Iterator[FileTable]:
    """Read Anki's text export, whose first lines say what its separator and columns are."""
    settings = _settings(start)
    separator = _separator(settings, start)
    # Such as "#deck column:2", which is no field of the note.
    filing = {
        int(place) - 1: key.split()[0]
        for key, place in settings.items()
        if key.endswith(" column") and place.isdecimal() and 0 < int(place[:3]) < 100
    }
    named = settings["columns"].split(separator) if "columns" in settings else []
    header = [*named, *[""] * (max(filing, default=-1) + 1 - len(named))]
    header = [filing.get(place, name) for place, name in enumerate(header)]
    front = min({*range(len(filing) + 1)} - {*filing})
    shape = FileTable((), header, front=front, filing=frozenset(filing))
    kind = slice(0)  # The cell that names the note's type, if there is one.
    if "notetype" in header:
        kind = slice(header.index("notetype"), header.index("notetype") + 1)
    rows = delimited(separator, lines, lambda line: SETTING.match(line) or on_comment(line))
    text_of = _without_sounds if settings.get("html", "").lower() == "false" else without_markup
    notes = (Note("".join(row[kind]), list(map(text_of, row))) for row in rows if any(row))
    return _tables(notes, lambda _: shape)


def _separator(settings: dict[str, str], start: list[str]) -> str:
    name = settings.get("separator")
    if not name:
        first = next((line for line in start if not line.startswith("#")), "")
        first = re.sub(r"&#?\w+;|<[^<>]*>|\[sound:|::", "", first)
        return next((mark for mark in "\t|;:," if mark in first), "\t")
    separator = SEPARATORS.get(name.lower(), name)
    if separator not in SEPARATORS.values():
        raise InputError("its #separator line is not one of Anki's. Export it again.")
    return separator


def _tables(notes: Iterable[Note], shape_of: Callable[[str], FileTable]) -> Iterator[FileTable]:
    """Yield a table for each note type, and another for each that hides words in sentences."""
    groups: dict[tuple[str, bool], list[Row]] = defaultdict(list)
    for note_type, row in notes:
        hidden = _hidden_words(row, shape_of(note_type))
        groups[note_type, bool(hidden)] += hidden or [list(map(_revealed, row))]
    for (note_type, is_cloze), rows in groups.items():
        table = replace(shape_of(note_type), rows=rows, title=note_type.partition(ID_MARK)[0])
        yield _as_cloze(table) if is_cloze else table


def _hidden_words(row: Row, shape: FileTable) -> list[Row]:
    """Return a row for each deletion of a cloze note: its word, sentence and filing.

    As on Anki's card, the sentence hides all deletions of one number and shows the others.
    """
    fields = [cell for place, cell in enumerate(row) if place not in shape.filing and cell]
    text = next((cell for cell in fields if "{{c" in cell), "")
    filed = ["".join(row[place : place + 1]) for place in sorted(shape.filing)]
    if "::image-occlusion:" in text:
        return [[MEDIA, "", *filed]]  # What it hides is a part of a picture.
    if not text or CLOZE.fullmatch(text):
        return []
    # A field with no letters is a count or a rank, and says nothing of the word.
    others = (cell for cell in fields if cell not in (text, MEDIA))
    extra = "; ".join(cell for cell in others if any(map(str.isalpha, cell)))
    return [
        [word.strip(), _revealed(text, hiding=number) + (f" ({extra})" if extra else ""), *filed]
        for number, word, _ in CLOZE.findall(text)
    ]


def _revealed(text: str, hiding: str = "") -> str:
    def shown(cloze: re.Match[str]) -> str:
        if cloze[1] != hiding:
            return cloze[2]
        return f"___ ({cloze[3]})" if cloze[3] else "___"

    for _ in range(MAX_NESTING if "{{c" in text else 0):
        text = CLOZE.sub(shown, text)
    return text


def _as_cloze(table: FileTable) -> FileTable:
    names = [name for place, name in enumerate(table.header or ()) if place in table.filing]
    filing = frozenset(range(2, 2 + len(names)))
    return replace(table, header=["Cloze", "Sentence", *names], column="1", front=0, filing=filing)


def without_markup(field: str) -> str:
    """Take the HTML out of a field.

    One with only a picture or a sound becomes MEDIA, to be counted.
    """
    if not ("<" in field or "&" in field or "[" in field):
        return field[:LONGEST_FIELD].strip()
    lines = (TAG.sub("", line) for line in LINE_BREAK.split(UNSEEN.sub("", field)))
    text = "; ".join(filter(None, (html.unescape(line).strip() for line in lines)))
    return text[:LONGEST_FIELD] or (MEDIA if re.search(r"<img|\[sound:", field) else "")


def _without_sounds(field: str) -> str:
    """Tidy a field of an export that has no HTML, where < and & are only themselves."""
    text = SOUND.sub("", field).strip()
    return text[:LONGEST_FIELD] or (MEDIA if SOUND.search(field) else "")


def _settings(start: list[str]) -> dict[str, str]:
    return {
        found[1].lower(): found[2].strip().strip('"')
        for found in map(SETTING.match, start)
        if found
    }


# Newest first. Beside a newer one, the oldest holds a single note that asks for an upgrade.
COLLECTIONS = ("collection.anki21b", "collection.anki21", "collection.anki2")
FIELD_SEPARATOR = "\x1f"
ID_MARK = "\0"  # Two note types can have one name, so each has its id after this.
TABLES = ("notes", "cards", "col", "fields", "decks", "notetypes")


def package_tables(archive: ZipFile) -> list[FileTable]:
    """Return a row for each note: its fields, its decks with a line for each, and its tags."""
    with damage_reported("Anki package", "Export it again."), tempfile.TemporaryDirectory() as home:
        path = Path(home, "collection")
        with _collection(archive) as packed, path.open("wb") as copy:
            source.copied(packed, copy)
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as database:
            return _collection_tables(database)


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


def _collection_tables(database: sqlite3.Connection) -> list[FileTable]:
    """Read the notes in Anki's database, each with its decks and its tags."""
    database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_LINE)
    database.create_collation("unicase", _compare)  # Anki's tables name a collation of its own.
    kinds = dict(database.execute("SELECT lower(name), type FROM sqlite_master"))
    if "view" in map(kinds.get, TABLES):  # A view can be endless.
        raise InputError("it holds no Anki collection. Export it again.")
    is_new = "fields" in kinds
    decks = _decks_of_notes(database, is_new=is_new)
    note_types = _note_types(database, is_new=is_new)
    notes = []
    shapes = {}
    size = 0
    for note, type_id, tags, text in database.execute("SELECT id, mid, tags, flds FROM notes"):
        size += len(tags) + len(text)
        source.check_size(size)
        name, names = note_types[type_id]
        fields = list(map(without_markup, text.split(FIELD_SEPARATOR)))
        row = [*(fields + [""] * len(names))[: len(names)], "\n".join(decks[note]), tags.strip()]
        key = f"{name}{ID_MARK}{type_id}"
        notes.append(Note(key, row))
        if key not in shapes:
            filing = frozenset([len(names), len(names) + 1])
            shapes[key] = FileTable((), [*names, "Deck", "Tags"], front=0, filing=filing)
    if not notes:
        raise InputError(
            "it has no cards. In Anki, choose the deck that has them, and export again."
        )
    return list(_tables(notes, shapes.__getitem__))


def _compare(one: str, other: str) -> int:
    if one == other:
        return 0
    return 1 if one > other else -1


def _decks_of_notes(database: sqlite3.Connection, *, is_new: bool) -> dict[int, dict[str, None]]:
    """Return the decks of each note. A card that is lent to a filtered deck still has its own."""
    names = _decks(database, is_new=is_new)
    cards = database.execute("SELECT * FROM cards")
    columns = [column[0] for column in cards.description]
    decks: dict[int, dict[str, None]] = defaultdict(dict)
    for card in (dict(zip(columns, values, strict=True)) for values in cards):
        own = (card["did"], card.get("odid"))
        decks[card["nid"]].update((names[deck], None) for deck in own if deck in names)
    return decks


def _decks(database: sqlite3.Connection, *, is_new: bool) -> dict[int, str]:
    if is_new:
        found = database.execute("SELECT id, name FROM decks")
        return {deck: name.replace(FIELD_SEPARATOR, "::") for deck, name in found}
    (decks,) = database.execute("SELECT decks FROM col").fetchone()
    return {int(key): str(deck["name"]) for key, deck in json.loads(decks).items()}


def _note_types(database: sqlite3.Connection, *, is_new: bool) -> dict[int, tuple[str, list[str]]]:
    """Return the name of each, and the names of its fields."""
    if not is_new:
        (models,) = database.execute("SELECT models FROM col").fetchone()
        return {
            int(key): (str(model["name"]), [str(field["name"]) for field in model["flds"]])
            for key, model in json.loads(models).items()
        }
    found = database.execute("SELECT id, name FROM notetypes")
    note_types = {key: (str(name), list[str]()) for key, name in found}
    for key, name in database.execute("SELECT ntid, name FROM fields ORDER BY ord"):
        if key in note_types:
            note_types[key][1].append(str(name))
    return note_types
