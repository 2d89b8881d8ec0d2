"""Reading a word file of any kind. Its contents decide the kind, and its name only helps."""

import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path
from typing import IO

from jotto.engine import InputError
from jotto.engine.phrases import printable, quote
from jotto.words.reading import cells, encoding, source
from jotto.words.reading.columns import Column, Order, columns_of, ranking, word_column
from jotto.words.reading.header import split_top, stands_out
from jotto.words.reading.structured import NotJsonError, json_table
from jotto.words.reading.table import ALL, ReadOptions, Table
from jotto.words.reading.text import text_table
from jotto.words.reading.workbook import workbook_table

SAMPLE_ROWS = 300
TOTALS = ("total", "totals", "sum", "summe", "gesamt", "totale", "totaal")
ZIP = b"PK\x03\x04"
UNREADABLE = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
    b"<?xml": "XML",
    b"\xfd7zXZ": "packed with xz",
    b"BZh9": "packed with bzip2",
    source.GZIP: "packed twice",
}


@dataclass
class Listing:
    entries: Iterator[tuple[str, float | None]] = field(default_factory=lambda: iter(()))
    """Each entry as it is written, with its count or rank."""
    order: Order = Order.FILE
    titles: list[str] = field(default_factory=list)
    """Titles, headings and totals that were passed over. Complete once the entries are read."""


def label(path: Path) -> str:
    return "standard input" if path == source.STANDARD_INPUT else printable(path.name or str(path))


@contextmanager
def read_file(path: Path, options: ReadOptions, notes: list[str]) -> Iterator[Listing]:
    """Whatever had to be guessed is added to `notes`. Errors, the caller's too, name the file."""
    try:
        with source.opened(path) as file:
            yield _listing(_table(file, path, options, notes), options, notes)
    except InputError as error:
        raise InputError(f"Cannot use {label(path)}: {error}") from None
    except MemoryError:
        raise InputError(f"{label(path)} does not fit in memory. Use a shorter list.") from None


def _table(file: IO[bytes], path: Path, options: ReadOptions, notes: list[str]) -> Table:
    start = source.peek(file, 8)
    if start.startswith(ZIP):
        return workbook_table(file, options, notes)
    for magic, kind in UNREADABLE.items():
        if start.startswith(magic):
            raise InputError(f"it is {kind}. Save the words as text, CSV or xlsx.")
    unpacked = Path(path.name.lower().removesuffix(".gz"))
    hunspell = unpacked.suffix == ".dic"
    codec = (
        (options.encoding and encoding.checked(options.encoding))
        or (hunspell and encoding.of_affix_file(path.with_name(path.name.removesuffix(".gz"))))
        or encoding.detect(file, options.language, notes)
    )
    first = next(filter(str.strip, encoding.lines(file, codec)), "").lstrip()
    named_json = unpacked.suffix in (".json", ".jsonl", ".ndjson")
    if first and (named_json or first[0] in "[{"):
        try:
            return json_table(encoding.lines(file, codec), options)
        except NotJsonError:
            if named_json or '"' in first or first.strip() in ("[", "{"):
                raise
    return text_table(encoding.lines(file, codec), options, hunspell=hunspell)


def _listing(table: Table, options: ReadOptions, notes: list[str]) -> Listing:
    if table.column is not None:
        options = replace(options, column=table.column)
    rows = filter(any, table.rows)
    sample = list(islice(rows, SAMPLE_ROWS))
    if not sample:
        return Listing()
    top, header = 0, table.header
    if header is None:
        named = {
            name.strip().lower() for name in (options.column, options.counts, options.ranks) if name
        }
        top, header = split_top(sample, {n for n in named if n != ALL and not n.isdigit()})
    titles = [" ".join(filter(None, row)) for row in sample[:top]]
    sample = sample[top:]
    columns = columns_of(header, sample)
    if not sample:
        return Listing()
    named_column = (options.column or "").strip().lower()
    if len(columns) == 1 and named_column not in ("", "1", ALL, columns[0].name.lower()):
        # It may be meant for another of the files, and here there is nothing to choose.
        notes.append(f"Found no column {quote(named_column)}, and took the only one.")
        options = replace(options, column=None)
    words = word_column(columns, sample, options.column)
    data = filter(header.__ne__, chain(sample, rows))
    if words is None:
        notes.append("Took every cell for a word. To take one column, use --column.")
        return Listing(((cell, None) for row in data for cell in row if cell), titles=titles)
    if not options.column and sum(bool(c.sample and not c.numbers) for c in columns) > 1:
        notes.append(f"Took the words from column {words}. For another, use --column.")
    if table.header is None and not header and stands_out([[cell] for cell in words.sample]):
        first = quote(words.sample[0])
        notes.append(f"Took {first} for a word. If it is a heading, use --column {first}.")
    order, numbers = ranking(columns, words, options, notes)
    return Listing(_entries(data, words, numbers, titles), order, titles)


def _entries(
    rows: Iterator[cells.Row], words: Column, numbers: Column | None, titles: list[str]
) -> Iterator[tuple[str, float | None]]:
    total = 0.0
    word_at = words.index
    number_at, mark = (numbers.index, numbers.mark) if numbers else (sys.maxsize, "")
    for row in rows:
        width = len(row)
        text = row[word_at] if word_at < width else ""
        value = cells.number(row[number_at], mark) if number_at < width else None
        if value and text.lower() in TOTALS and math.isclose(value, total):
            titles.append(text)
        else:
            total += value or 0
            yield text, value
