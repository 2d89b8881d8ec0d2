"""From a table to its entries, each with its number and its meaning."""

import math
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice

from jotto.engine.phrases import quote
from jotto.words.languages import Language
from jotto.words.reading import cells, reasons
from jotto.words.reading.cells import Row
from jotto.words.reading.columns import Column, columns_of
from jotto.words.reading.conditions import matching
from jotto.words.reading.header import split_top, stands_out
from jotto.words.reading.layout import Layout
from jotto.words.reading.ranking import Order
from jotto.words.reading.table import ALL, NONE, ReadOptions, Table
from jotto.words.reading.vocabulary.identification import fits
from jotto.words.report import Report

SAMPLE_ROWS = 300
TOTALS = frozenset(
    spelling
    for word in ("total", "totals", "sum", "summe", "gesamt", "totale", "totaal")
    for spelling in (word, word.title(), word.upper())
)

Entry = tuple[str, float | None, str]
"""The cell as it is written, its count or rank, and its meaning. A plain tuple, for speed."""


@dataclass(frozen=True)
class Listing:
    entries: Iterable[Entry] = ()
    order: Order = Order.FILE
    language: Callable[[], Language | None] = lambda: None
    """As the user gave it, or else where it is plain. That takes time, and is often not needed."""


def listing(table: Table, options: ReadOptions, report: Report) -> Listing:
    rows = filter(any, table.rows)
    header, sample = _header_and_sample(table, list(islice(rows, SAMPLE_ROWS)), options, report)
    if not sample:
        return Listing()
    layout = Layout(columns_of(header, sample), sample, table, options, report)
    words = layout.words()
    data: Iterable[Row] = chain(sample, rows)
    if any(header):
        data = _without_headers(data, header, report)
    if layout.wanted:
        data = matching(data, layout.wanted, words, report)
    if words is None:
        return _every_cell(data, sample, options, report)
    if table.header is None and not header and stands_out([[cell] for cell in words.sample]):
        first = quote(words.sample[0])
        report.note(f"Took {first} for a word. If it is a heading, use --column {first}.")
    order, numbers = layout.ranking(words)
    entries = _entries(data, words, numbers, layout.meanings(words), report)
    if given := options.known_language:
        _check_language(words, given, report)
    return Listing(entries, order, lambda: given or words.language)


def _header_and_sample(
    table: Table, sample: list[Row], options: ReadOptions, report: Report
) -> tuple[Row, list[Row]]:
    if table.header is not None or not sample:
        return table.header or [], sample
    names = {name.strip().lower() for name in options.columns}
    top, header = split_top(sample, {name for name in names if not name.isdigit()} - {ALL, NONE})
    for row in sample[:top]:
        report.skip(reasons.TITLE, _text(row))
    return header, sample[top:]


def _without_headers(rows: Iterable[Row], header: Row, report: Report) -> Iterator[Row]:
    for row in rows:
        if row == header:
            report.skip(reasons.TITLE, _text(row))
        else:
            yield row


def _check_language(words: Column, given: Language, report: Report) -> None:
    is_sure = words.named_language or (len(words.sample) >= 10 and words.fits.rule_out(given))
    if is_sure and words.language and words.language.primary != given.primary:
        report.note(f"The words look {words.language.name}, not {given.name}. Check --lang.")


def _every_cell(
    rows: Iterable[Row], sample: list[Row], options: ReadOptions, report: Report
) -> Listing:
    report.note("Took every cell for a word. To take one column, use --column.")
    first = list(islice((cells.entry(cell) for row in sample for cell in row if cell), SAMPLE_ROWS))
    entries = ((cell, None, "") for row in rows for cell in row if cell)
    return Listing(entries, language=cache(lambda: options.known_language or fits(first).plain))


def _entries(
    rows: Iterable[Row],
    words: Column,
    numbers: Column | None,
    meanings: list[Column],
    report: Report,
) -> Iterator[Entry]:
    total = 0.0
    word_at = words.index
    number_at, mark = (numbers.index, numbers.mark) if numbers else (sys.maxsize, "")
    start, end = (meanings[0].index, meanings[-1].index + 1) if meanings else (0, 0)
    for row in rows:
        width = len(row)
        text = row[word_at] if word_at < width else ""
        digits = row[number_at] if number_at < width else ""
        is_whole = digits.isdecimal() and len(digits) < 30  # Most are, and a call costs time.
        value = int(digits) if is_whole else cells.number(digits, mark) if digits else None
        meaning = ", ".join(filter(None, row[start:end])) if end else ""
        if not text:
            report.skip(reasons.EMPTY, _text(row))
        elif text in TOTALS and (math.isclose(value, total) if value else end and _only_sums(row)):
            report.skip(reasons.TITLE, text)
        else:
            total += value or 0
            yield text, value, meaning


def _only_sums(row: Row) -> bool:
    """Whether it has numbers beside its label, and no meaning."""
    _, *rest = filter(None, row)
    return bool(rest) and all(map(cells.is_number, rest))


def _text(row: Row) -> str:
    return " ".join(filter(None, row))
