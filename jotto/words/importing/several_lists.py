"""Parting the lists that share a file or a sheet, so that each is a table with its own headings.

A list begins after a gap, if it has headings or its columns hold other things than before. It also
begins at a row that names the columns again. Lists stand side by side where the headings repeat:

    German  English  German  English      two tables
    Hund    dog      Katze   cat

    Garden                                a title
    English  German                       a third table
    flower   Blume
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, groupby, islice
from operator import itemgetter

from jotto.english import listed, quote
from jotto.words.importing.columns import SHOWN, Column, columns_of
from jotto.words.importing.header import (
    FORM_LABELS,
    HEADINGS,
    are_headings,
    heading_key,
    names_language,
    split_top,
    stands_out,
)
from jotto.words.importing.report import A_TITLE, Report
from jotto.words.importing.table import ALL, NONE, FileTable, ReadOptions, Row, row_text, width

SAMPLE_ROWS = 300
FIRST_ROWS = 30
"""So many rows show what a list is like."""


def separate_lists(table: FileTable, options: ReadOptions, report: Report) -> Iterator[FileTable]:
    """Yield each list in a table as a table of its own, with its headings and without gaps."""
    if table.header is not None:
        yield replace(table, rows=filter(any, table.rows))
        return
    names = {name.strip().lower() for name in options.columns if not name.strip().isdigit()}
    names -= {ALL, NONE}
    header: Row = []
    for _, numbered in groupby(Cutter(report).numbered(table.rows), itemgetter(0)):
        rows = map(itemgetter(1), numbered)
        sample = list(islice(rows, SAMPLE_ROWS))
        is_headed_alike = any(header) and _keys(sample[0]) == _keys(header)
        top, header = (1, sample[0]) if is_headed_alike else split_top(sample, names)
        if header and len(sample) > top + 1 and _is_subheading(sample[top], header):
            top += 1
        for row in sample[:top]:
            report.skip(A_TITLE, row_text(row))
        yield from _side_by_side(replace(table, header=header), sample[top:], rows, report)


def _keys(row: Row) -> set[str]:
    return {heading_key(cell) for cell in row[:FIRST_ROWS] if cell}


def _is_subheading(row: Row, header: Row) -> bool:
    """Say whether a row is a second row of headings, beneath one that has merged cells."""
    same = [cell for cell, above in zip(row, header, strict=False) if cell and cell == above]
    return bool(same) and len(set(header)) < len(header)


class Cutter:
    """Numbers each row by its list, and takes out the titles between the lists."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._number = 0
        self._first: list[Row] = []
        """The first rows of this list."""
        self._names: set[str] = set()
        """The cells of its first wide row, in small letters."""
        self._doubtful: list[str] = []

    def numbered(self, rows: Iterable[Row]) -> Iterator[tuple[int, Row]]:
        """Yield each row with the number of the list that it belongs to."""
        alone: list[Row] = []  # Lines that stand between gaps. What follows shows what they are.
        for block in (group for is_filled, group in groupby(rows, any) if is_filled):
            start = list(islice(block, FIRST_ROWS))
            if len(start) == width(start[0]) == 1 and len(alone) < FIRST_ROWS:
                alone += start
                continue
            start = self._without_titles(alone, start)
            alone = []
            if self._begins_list(start):
                self._next_list()
            yield from self._rows_of(chain(start, block))
        yield from self._rows_of(alone)
        if self._doubtful:
            self._report.note(
                f"Took {listed(map(quote, self._doubtful[:SHOWN]))} for words. "
                "To make a title of a line, begin it with #."
            )

    def _rows_of(self, block: Iterable[Row]) -> Iterator[tuple[int, Row]]:
        """Yield a block's rows with their list's number.

        Each row waits for the next, since a title is known by the headings beneath it.
        """
        held: Row = []
        for row in block:
            if len(row) > 1 and self._names_columns_again(row):
                if width(held) == 1:
                    self._report.skip(A_TITLE, row_text(held))
                elif held:
                    yield self._number, held
                held = []
                self._next_list()
            if held:
                yield self._number, held
            held = row
            if len(self._first) < FIRST_ROWS:
                self._remember(row)
        if held:
            yield self._number, held

    def _remember(self, row: Row) -> None:
        self._first.append(row)
        if not self._names and _is_data(row):
            self._names = {cell.lower() for cell in row[:FIRST_ROWS] if cell}

    def _next_list(self) -> None:
        self._number += 1
        self._first = []
        self._names = set()

    @property
    def _data(self) -> list[Row]:
        """The wide rows so far, unless they are so few that they may only be a preamble."""
        rows = list(filter(_is_data, self._first))
        return rows if len(rows) > 1 else []

    def _names_columns_again(self, row: Row) -> bool:
        first = (row[0] or row[1]).lower()
        if not (first in HEADINGS or first in self._names) or not (data := self._data):
            return False
        # "svenska, Swedish" names one language twice, and is an entry.
        languages = {heading_key(cell) for cell in row[:FIRST_ROWS] if names_language([cell])}
        if len(languages) > 1 and are_headings(row, data[-1]):
            return True
        if self._has_headings:
            return len(_keys(row) & _keys(data[0])) > 1
        return False

    @property
    def _has_headings(self) -> bool:
        return bool(split_top(self._first, set())[1])

    def _without_titles(self, alone: list[Row], start: list[Row]) -> list[Row]:
        """Return the lines that stood alone and the rows that follow them, but for any titles."""
        if any(width(row) > 1 for row in start):
            above = next(place for place, row in enumerate(start) if width(row) > 1)
            # At the very top, the search for the headings deals with titles.
            titled = self._data and not any(row_text(row)[0].islower() for row in start[:above])
            titles, start = (alone + start[:above], start[above:]) if titled else (alone, start)
        else:
            titles = [row for row in alone[-1:] if self._is_title(row_text(row), start)]
            start = alone[: len(alone) - len(titles)] + start
        for row in titles:
            self._report.skip(A_TITLE, row_text(row))
        return start

    def _is_title(self, line: str, words: list[Row]) -> bool:
        """Say whether a line above a plain list is its title, by its colon or its capital."""
        if len(words) == 1:
            return False
        has_capital = line[0].isupper() and not line.isupper()
        if line.endswith(":") or (has_capital and all(row_text(row).islower() for row in words)):
            return True
        self._doubtful.append(line)
        return False

    def _begins_list(self, start: list[Row]) -> bool:
        wide = [row for row in start if width(row) > 1]
        data = self._data
        if not data:
            is_list = len(self._first) > 2 and not self._names
            return is_list and len(wide) > len(start) / 2 and are_headings(start[0], start[-1])
        if not wide:
            return len(start) > 1
        if len(start) > 1 and (are_headings(start[0], start[1]) or stands_out(start)):
            return True
        return _are_unlike(columns_of([], data[1:]), columns_of([], start))


def _is_data(row: Row) -> bool:
    """Say whether it has several cells, and is no line of a form such as "Class: 4B"."""
    if width(row) < 2:
        return False
    label = next(filter(None, row)).lower()
    return not label.endswith(":") and label not in FORM_LABELS


def _are_unlike(before: list[Column], after: list[Column]) -> bool:
    """Say whether the text has moved to other columns, or two languages have changed places."""
    pairs = list(zip(before, after, strict=False))
    texts = [(old, new) for old, new in pairs if old.is_text and new.is_text]
    if not texts or any(old.numbers and new.is_text for old, new in pairs):
        return True
    if any(old.is_text and new.numbers for old, new in pairs):
        return True
    if len(texts) < 2:
        return False
    (first, first_now), (second, second_now) = texts[:2]
    return _has_moved(first, first_now, second_now) or _has_moved(second, second_now, first_now)


def _has_moved(before: Column, here: Column, there: Column) -> bool:
    language = before.language
    return bool(language and there.fits.suggest(language) and here.fits.rule_out(language))


def _side_by_side(
    table: FileTable, sample: list[Row], rest: Iterable[Row], report: Report
) -> Iterator[FileTable]:
    """Yield the tables that stand beside each other in one, or else that table as it is."""
    header = table.header or []
    parts = _repeating(columns_of(header, sample))
    if not parts:
        yield replace(table, rows=chain(sample, rest))
        return
    report.note(f"Read {len(parts)} tables that stand side by side.")
    rows = [*sample, *rest]
    for shared, own in parts:
        columns = shared + own
        names = [column.name for column in columns] if header else []
        filled = (row for row in rows if any(column.cell(row) for column in own))
        cells = [[column.cell(row) for column in columns] for row in filled]
        yield replace(table, rows=cells, header=names)


MOST_SHARED = 2


def _repeating(columns: list[Column]) -> list[tuple[list[Column], list[Column]]]:
    """Find tables that stand side by side. For each, return the shared leading columns and its own.

    The list is empty if there is only one table.
    """
    columns = [column for column in columns if column.name or column.sample]
    if len(columns) < 4:
        return []
    keys = list(map(_kind_of, columns))
    for shared in range(MOST_SHARED + 1):
        for size in range(2, (len(columns) - shared) // 2 + 1):
            starts = range(shared, len(columns), size)
            kinds = {tuple(sorted(keys[start : start + size])) for start in starts}
            if len(kinds) == 1 and len(set(*kinds) - {""}) == size:
                return [(columns[:shared], columns[start : start + size]) for start in starts]
    return []


def _kind_of(column: Column) -> str:
    """Return a column's heading without any number, or else the language of its words."""
    if column.name:
        return column.name.lower().rstrip("0123456789. ") or "#"
    if column.numbers:
        return "#"
    return column.language.code if column.word_share >= 0.5 and column.language else ""
