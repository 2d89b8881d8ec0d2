"""Turns a teacher's file, pack or link into the rows of a draft."""

from collections.abc import Iterable, Iterator
from contextlib import chdir
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from jotto.engine import InputError
from jotto.modes import ENGLISH, Options
from jotto.play.library import Library
from jotto.site.homework.draft import MOST_ROWS, Draft, Row
from jotto.words.changes import Filing
from jotto.words.dictionary import PlayableDictionary
from jotto.words.identity import NO_ID
from jotto.words.importing.entries import Listing
from jotto.words.importing.file_kinds import read_file
from jotto.words.importing.hunspell.dic import DicFile
from jotto.words.importing.identification import fits
from jotto.words.importing.report import Report
from jotto.words.importing.table import NONE, ReadOptions
from jotto.words.importing.word_table import WordTable
from jotto.words.pack import Pack


class Reading(NamedTuple):
    rows: list[Row]
    language: str
    """The one that the words seem to be in, if any."""
    report: Report
    is_whole: bool
    """Whether these are all of the file's rows, and not only as many as a list may have."""


@dataclass(frozen=True)
class Upload:
    """A file, and how it is to be read. It is held only while its columns are being chosen."""

    name: str
    data: bytes
    options: ReadOptions

    def with_option(self, name: str, value: object) -> "Upload":
        options = self.options
        if name == "sheet":  # Another sheet has other columns.
            options = ReadOptions(encoding=options.encoding)
        return replace(self, options=replace(options, **{name: value}))  # type: ignore[arg-type]

    def read(self, library: Library) -> Reading:
        """Read the file into rows, or raise InputError if it has no list in it."""
        report = Report()
        languages: list[str] = []
        with TemporaryDirectory() as folder:
            path = Path(folder, self.name)
            path.write_bytes(self.data)
            with chdir(folder), read_file(Path(self.name), self.options, report) as tables:
                if isinstance(tables, DicFile):
                    raise InputError("it is a whole language's spelling dictionary, and no list.")
                rows = list(islice(_rows(tables, languages), MOST_ROWS + 1))
        if not rows:
            raise InputError(f"{self.name} has no words in it.")
        language = languages[0] if languages else _language_of(rows)
        if language == ENGLISH and self.options.meanings != NONE and not any(x for _, x in rows):
            rows = _with_english_meanings(rows, library)
        return Reading(rows[:MOST_ROWS], language, report, len(rows) <= MOST_ROWS)


def _rows(tables: Iterable[Listing | WordTable], languages: list[str]) -> Iterator[Row]:
    """Yield each row of each table, and add the tables' languages to `languages`."""
    for table in tables:
        if isinstance(table, WordTable):
            yield from ((row.entry or row.word, row.meaning) for row in table.rows)
            continue
        if language := table.language():
            languages.append(language.code)
        yield from ((entry, meaning) for entry, _, meaning in table.entries if entry or meaning)


def _language_of(rows: list[Row]) -> str:
    language = fits([entry for entry, _ in rows]).plain
    return language.code if language else ""


def _with_english_meanings(rows: list[Row], library: Library) -> list[Row]:
    """Give a bare spelling list the meanings that jotto has, since the meaning is the prompt."""
    english = library.open(Options())
    glosses = {n: english.glosses(n) for n in {len(entry) for entry, _ in rows}}
    found = (glosses[len(entry)].get(entry.lower()) for entry, _ in rows)
    return [
        (row[0], gloss.meaning if gloss else "") for row, gloss in zip(rows, found, strict=True)
    ]


def draft_of(pack: Pack) -> Draft:
    """Return a list that was handed out before, so that it can be corrected or reported on."""
    dictionary = PlayableDictionary.in_memory(Filing(pack.name), pack.contents)
    entries = list(islice(dictionary.entries(), 2 * MOST_ROWS))
    rows = list(dict.fromkeys((entry.text, entry.meaning) for entry in entries))
    if len(rows) > MOST_ROWS:
        raise InputError(
            f"That list has over {MOST_ROWS} entries, which is more than can be edited."
        )
    language = pack.contents.manifest.language or _language_of(rows)
    draft = Draft.new(pack.title or pack.name, language, rows)
    return draft if pack.identity.id == NO_ID else draft.replace(identity=pack.identity)
