"""Choosing each table's columns: the words, their meanings, their ranks and those of --where.

The options come first. Where they are silent, or name what a table lacks, the file's first table
sets the precedent: the words of a later one are under the same heading, or in the same language.
"""

import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property, partial
from itertools import chain, islice

from jotto.engine import InputError
from jotto.english import listed, quote
from jotto.words.importing.columns import (
    SHOWN,
    Column,
    RankedBy,
    columns_of,
    ranking,
    word_column,
)
from jotto.words.importing.header import heading_key, stands_out
from jotto.words.importing.identification import fits
from jotto.words.importing.meanings import meaning_column
from jotto.words.importing.report import A_TITLE, LEFT_OUT, Report
from jotto.words.importing.several_lists import SAMPLE_ROWS
from jotto.words.importing.table import (
    ALL,
    NONE,
    AmbiguousError,
    FileTable,
    ReadOptions,
    Row,
    entry_in,
    row_text,
)
from jotto.words.importing.word_table import is_word_table
from jotto.words.languages import Language

BY_HEADING = " A number would apply to the other tables too, so here a heading is safer."


@dataclass(frozen=True)
class Layout:
    """A table's rows, with the part that each of its columns plays."""

    rows: Iterable[Row]
    columns: Sequence[Column]
    words: Column | None
    """There is no such column if every cell is a word."""
    language: Callable[[], Language | None]
    """As the user gave it, or else where it is plain. That takes time, and is often not needed."""
    meanings: Column | None = None
    order: RankedBy = RankedBy.FILE
    numbers: Column | None = None
    unused: Sequence[Column] = ()
    is_word_table: bool = False
    may_spill: bool = False
    """Whether a meaning may run on into the cells after its own."""


class MissingColumnError(InputError):
    """An option names a column that this table lacks. Another table of the file may have it."""


class Where:
    """The rows that --where takes, in all of a file's tables."""

    def __init__(self, options: ReadOptions, report: Report) -> None:
        self._report = report
        self._found = not options.where
        self._wanted: dict[str, list[str]] = {}
        for name, value in options.where:
            same = next((other for other in self._wanted if _plain(other) == _plain(name)), name)
            self._wanted.setdefault(same, []).append(_plain(value))
        self._held: dict[str, dict[str, None]] = {}
        """Some values of each column that was tested, for the message if no row is taken."""

    def columns(self, columns: Sequence[Column]) -> dict[Column, list[str]]:
        return {_named(columns, name, "--where"): values for name, values in self._wanted.items()}

    def taken(
        self, rows: Iterable[Row], wanted: dict[Column, list[str]], words: Column | None
    ) -> Iterator[Row]:
        """Yield the rows that match --where, and report the others as left out."""
        for column in wanted:
            held = (part for cell in column.sample for part in _parts(cell, column))
            self._held.setdefault(str(column), {}).update(dict.fromkeys(held))
        above = dict.fromkeys(wanted, "")
        grouping = [column for column in wanted if words and _heads_groups(column, words)]
        for column in grouping:
            self._report.note(f"Took each value of column {column} for the rows beneath it too.")
        for row in rows:
            above = {c: c.cell(row) or (above[c] if c in grouping else "") for c in wanted}
            if all(_matches(above[column], column, values) for column, values in wanted.items()):
                self._found = True
                yield row
            else:
                self._report.skip(LEFT_OUT, words.cell(row) if words else row_text(row))

    def check(self) -> None:
        held = (
            f"Column {name} has {listed(map(quote, list(values)[:SHOWN]))}"
            for name, values in self._held.items()
            if values
        )
        if self._held and not self._found:
            raise InputError(". ".join(["no row is as --where asks", *held]) + ".")


def _heads_groups(column: Column, words: Column) -> bool:
    """Say whether a column names each group in its first row only, as merged cells do in CSV."""
    values = column.sample
    is_sparse = 1 < len(set(values)) == len(values) <= len(words.sample) / 2
    return is_sparse and column.name.lower() != "tags"


def _parts(cell: str, column: Column) -> list[str]:
    """Split a cell into its values. A note has several tags, and may be in several decks."""
    return {"tags": cell.split(), "deck": cell.split("\n")}.get(column.name.lower(), [cell])


def _matches(cell: str, column: Column, values: list[str]) -> bool:
    """Say whether a cell has one of the values of --where.

    As in Anki's search, a deck or a tag takes in those beneath it, and * is any text.
    """
    if column.name.lower() not in ("tags", "deck"):
        return _plain(cell) in values
    patterns = [value.replace("[", "[[]") + below for value in values for below in ("", "::*")]
    parts = (*_parts(cell, column), cell)
    return any(fnmatchcase(_plain(part), pattern) for part in parts for pattern in patterns)


def _plain(text: str) -> str:
    """Normalise a value for comparing. Case does not matter, and 02 is 2."""
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    return text.lstrip("0") or "0" if text.isdigit() else text


def _find(columns: Sequence[Column], choice: str) -> Column | None:
    """Find a column by its heading, or else by its number.

    A merged heading stands over both the articles and the words, and then means the words.
    """
    choice = choice.strip().lower()
    named = [column for column in columns if column.name.lower() == choice]
    named = named or [column for column in columns if str(column.index + 1) == choice]
    return min(named, key=lambda column: len(named) > 1 and column.is_label, default=None)


def _named(columns: Sequence[Column], choice: str, option: str) -> Column:
    if column := _find(columns, choice):
        return column
    raise MissingColumnError(
        f"it has no column {quote(choice)}. Give {option} {listed(columns[:SHOWN], 'or')}."
    )


@dataclass(frozen=True)
class Chooser:
    """Chooses the layout of one table."""

    table: FileTable
    number: int
    """Its place among the file's tables, from 1."""
    sample: list[Row]
    rest: Iterable[Row]
    options: ReadOptions
    report: Report
    first: Column | None = field(default=None, repr=False)
    """The words of the file's first table."""

    @classmethod
    def of(cls, table: FileTable, number: int, options: ReadOptions, report: Report) -> "Chooser":
        rows = iter(table.rows)
        return cls(table, number, list(islice(rows, SAMPLE_ROWS)), rows, options, report)

    @property
    def title(self) -> str:
        """What messages call the table."""
        if self.table.title:
            return quote(self.table.title)
        opening = row_text(self.table.header or []) or row_text(self.sample[0])
        return f"table {self.number} (from {quote(opening)})"

    @property
    def name(self) -> str:
        """The table's title for a message.

        It is empty for a file's first table, which needs none.
        """
        return self.title if self.number > 1 else ""

    @property
    def is_held(self) -> bool:
        """Whether all of its rows are in memory."""
        return isinstance(self.table.rows, list)

    @property
    def height(self) -> int:
        """How many rows it has. A table that is not held is taller than any that is."""
        return len(self.table.rows) if isinstance(self.table.rows, list) else sys.maxsize

    @cached_property
    def columns(self) -> list[Column]:
        return columns_of(self.table.header or [], self.sample)

    @property
    def _expected_language(self) -> Language | None:
        return self.options.known_language or (self.first.language if self.first else None)

    def layout(self, where: Where) -> Layout:
        self.report.table = self.name
        try:
            return self._layout(where)
        except AmbiguousError as doubt:
            raise doubt.within(f"in {self.name}, ", BY_HEADING) if self.name else doubt from None
        except InputError as error:
            raise type(error)(f"in {self.name}, {error}" if self.name else str(error)) from None

    def _layout(self, where: Where) -> Layout:
        """Choose the columns of the words, their ranks and their meanings, in that order."""
        wanted = where.columns(self.columns)
        if is_word_table(self.columns):
            rows = where.taken(self.rows(), wanted, self.columns[0]) if wanted else self.rows()
            return Layout(rows, self.columns, None, lambda: None, is_word_table=True)
        meanings = self._optional(self.options.meanings, "--meanings")
        filing = (column for column in self.columns if column.index in self.table.filing)
        claimed = {*wanted, *filing, meanings if self._meanings_bind else None}
        free = [column for column in self.columns if column not in claimed] or self.columns
        words = self._words(free)
        rows = where.taken(self.rows(), wanted, words) if wanted else self.rows()
        if words is None:
            self.report.note("Took every cell for a word. To take one column, use --column.")
            return Layout(
                rows,
                self.columns,
                None,
                self._language_of_cells,
                unused=[c for c in self.columns if c not in free],
            )
        order, numbers = self._ranking(free, words)
        explaining = self._meanings(free, words, meanings)
        self._note_possible_heading(words)
        used = {words, numbers, explaining, *wanted}
        unused = [column for column in self.columns if column not in used]
        language = partial(self._language_of, words)
        return Layout(
            rows,
            self.columns,
            words,
            language,
            explaining,
            order,
            numbers,
            unused,
            may_spill=self.table.may_spill,
        )

    def rows(self) -> Iterable[Row]:
        rows = chain(self.sample, self.rest)
        return self._without_headings(rows) if self.table.header else rows

    def _without_headings(self, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            if row == self.table.header:
                self.report.skip(A_TITLE, row_text(row))
            else:
                yield row

    @property
    def _meanings_bind(self) -> bool:
        """Whether --meanings holds for this table.

        A number is only about the first table of a file.
        """
        return not (self.first and (self.options.meanings or "").strip().isdigit())

    def _optional(self, choice: str | None, option: str) -> Column | None:
        """Return the column that an option names, which only the first table must have."""
        if not choice or choice.strip().lower() == NONE:
            return None
        return _find(self.columns, choice) if self.first else _named(self.columns, choice, option)

    def _words(self, free: list[Column]) -> Column | None:
        settled = self.table.column
        choice = ((self.options.column if settled is None else settled) or "").strip()
        if choice.lower() == ALL:
            return None
        if not choice:
            return self._likeliest(free)
        is_open = settled is None and (choice.isdigit() or not _find(self.columns, choice))
        return (is_open and self._as_in_the_first(free)) or _named(self.columns, choice, "--column")

    def _likeliest(self, free: list[Column]) -> Column | None:
        """Return the column that seems to have the words, or None if every cell is a word."""
        if len(self.columns) == 1:
            return self.columns[0]
        language = self._expected_language
        try:
            words = word_column(free, self.sample, language, self.table.front)
        except AmbiguousError:
            words = self._as_in_the_first(free)
            if not words:
                raise
        if words and sum(column.is_text for column in free) > 1:
            self.report.note(f"Took the words from column {words}. For another, use --column.")
        return words

    def _as_in_the_first(self, free: list[Column]) -> Column | None:
        first = self.first
        if not first:
            return None
        language = self._expected_language
        texts = [column for column in free if column.is_text]
        spoken = [c for c in texts if language and c.is_in(language)]
        headed = [c for c in texts if c.name and heading_key(c.name) == heading_key(first.name)]
        return next((found[0] for found in (spoken, headed) if len(found) == 1), None)

    def _ranking(self, free: list[Column], words: Column) -> tuple[RankedBy, Column | None]:
        if counts := self._optional(self.options.counts, "--counts"):
            return RankedBy.COUNT, counts
        if ranks := self._optional(self.options.ranks, "--ranks"):
            return RankedBy.RANK, ranks
        return ranking(free, words, self.report)

    def _meanings(self, free: list[Column], words: Column, named: Column | None) -> Column | None:
        if named is words and not self.first:
            raise InputError(f"column {words} cannot be both the words and their --meanings.")
        if (self.options.meanings or "").strip().lower() == NONE:
            return None
        if named and named is not words:
            return named
        if found := meaning_column(free, words, self.sample, self.table.front):
            self.report.note(
                f"Took the meanings from column {found}. For another or none, use --meanings."
            )
        return found

    def _note_possible_heading(self, words: Column) -> None:
        has_no_headings = not self.table.header and self.table.front is None
        if has_no_headings and stands_out([[cell] for cell in words.sample]):
            first = quote(words.sample[0])
            self.report.note(f"Took {first} for a word. If it is a heading, use --column {first}.")

    def _language_of(self, words: Column) -> Language | None:
        return self.options.known_language or words.language or self._expected_language

    def _language_of_cells(self) -> Language | None:
        cells = (entry_in(cell) for row in self.sample for cell in row if cell)
        return self.options.known_language or fits(list(islice(cells, SAMPLE_ROWS))).plain
