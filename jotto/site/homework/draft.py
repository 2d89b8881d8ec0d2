"""A teacher's list as they wrote it, kept in the browser, and the pack that it builds."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from jotto.api.dictionaries import Dictionary, build_requested
from jotto.engine.alphabet import speller
from jotto.formats import Value
from jotto.modes import ENGLISH
from jotto.stored_values import load_value, store_value
from jotto.words import registry
from jotto.words.building.from_files import ALL_LENGTHS, GivenRows
from jotto.words.identity import Identity
from jotto.words.importing.columns import RankedBy
from jotto.words.importing.entries import EntryReader, Listing
from jotto.words.importing.report import Report
from jotto.words.importing.table import ReadOptions
from jotto.words.languages import LANGUAGES, UNKNOWN
from jotto.words.pack import Pack, make_pack
from jotto.words.rebuilding import BuildRequest

VERSION = 1
FOLDER = "teaching"
MOST_ROWS = 500

Row = tuple[str, str]
"""An entry and its meaning."""


class RowCheck(Value, frozen=True):
    """What a row comes to."""

    words: tuple[str, ...] = ()
    """What a pupil would type for it, as that is written."""
    problem: str = ""
    """Why it is left out, if it is."""


class Draft(Value, frozen=True):
    version: int
    identity: Identity
    title: str
    language: str
    """Its code. It is empty for one that jotto does not know."""
    rows: tuple[Row, ...]
    codes: tuple[str, ...] = ()
    """The latest that each pupil has handed in."""

    @classmethod
    def new(cls, title: str, language: str, rows: Iterable[Row]) -> "Draft":
        return cls(VERSION, Identity().revised(), title, language, tuple(rows))

    def corrected(self, **changes: object) -> "Draft":
        """Return the list's next revision, unless the changes make no difference."""
        changed = self.replace(**changes)
        return self if changed == self else changed.replace(identity=self.identity.revised())

    def as_stored(self, home: Path) -> "Draft":
        """Return the list as another page may have changed it since."""
        return load_value(self._path(home), Draft, VERSION) or self

    def save(self, home: Path) -> None:
        store_value(self._path(home), self)

    def delete(self, home: Path) -> None:
        self._path(home).unlink(missing_ok=True)

    def _path(self, home: Path) -> Path:
        return home / FOLDER / f"{self.identity.id}.json"

    def build(self) -> Dictionary:
        """Build it, or raise InputError if no row has a word."""
        rows = GivenRows([row for row in self.rows if row[0].strip()])
        return build_requested(BuildRequest(lang=self.language), rows=[rows], by_frequency=False)

    def pack(self) -> Pack:
        pack = make_pack(self.build().playable, registry.name_from(self.title), base=None)
        return pack._replace(identity=self.identity, title=self.title)

    def checks(self) -> list[RowCheck]:
        """Read each row as a build does."""
        language = LANGUAGES.get(self.language)
        spelling = (language or UNKNOWN).spelling()
        spell = speller(spelling, (language or UNKNOWN).letters)
        report = Report()
        listing = Listing((), RankedBy.FILE, lambda: language)
        reader = EntryReader(
            listing, ReadOptions(language=language), spell, ALL_LENGTHS, report, True
        )
        checks = []
        for entry, _ in self.rows:
            report.skipped.clear()
            reading = reader.read(entry.strip())
            words = tuple(reading.words.values()) if reading else ()
            checks.append(RowCheck(words, "" if words else next(iter(report.skipped), "")))
        return checks


@lru_cache(maxsize=1)
def english_typos(words: tuple[str, ...]) -> dict[str, str]:
    """Return each word that is not English, with the nearest one that is, if any.

    The libraries that know how other languages are spelt are too large for a browser.
    """
    from jotto.words.typos import find_typos

    return find_typos(words, LANGUAGES[ENGLISH], base=None)


def load_drafts(home: Path) -> list[Draft]:
    """Return the teacher's lists, with the one that was corrected last first."""
    found = (load_value(path, Draft, VERSION) for path in (home / FOLDER).glob("*.json"))
    return sorted(filter(None, found), key=lambda draft: draft.identity.revision, reverse=True)
