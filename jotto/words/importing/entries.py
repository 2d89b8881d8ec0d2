"""From a table or running text to entries, and from an entry to words that can be played."""

import math
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from jotto.engine.alphabet import Speller
from jotto.english import quote
from jotto.words.importing.columns import Column, ColumnRoles, Order, columns_of, matching
from jotto.words.importing.grammars import Trim, grammar_of
from jotto.words.importing.header import split_top, stands_out
from jotto.words.importing.identification import fits, language_of
from jotto.words.importing.report import A_TITLE, EMPTY, REPEATED, Report, why_unplayable
from jotto.words.importing.source import check_words
from jotto.words.importing.table import (
    ALL,
    INVISIBLE,
    NONE,
    ReadOptions,
    Row,
    Table,
    entry_in,
    is_number,
    number_in,
)
from jotto.words.importing.trimming import is_bare, trimmed
from jotto.words.languages import Language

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
    layout = ColumnRoles(columns_of(header, sample), sample, table, options, report)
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
    entries = _table_entries(data, words, numbers, layout.meanings(words), report)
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
        report.skip(A_TITLE, _text(row))
    return header, sample[top:]


def _without_headers(rows: Iterable[Row], header: Row, report: Report) -> Iterator[Row]:
    for row in rows:
        if row == header:
            report.skip(A_TITLE, _text(row))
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
    first = list(islice((entry_in(cell) for row in sample for cell in row if cell), SAMPLE_ROWS))
    entries = ((cell, None, "") for row in rows for cell in row if cell)
    return Listing(entries, language=cache(lambda: options.known_language or fits(first).plain))


def _table_entries(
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
        value = int(digits) if is_whole else number_in(digits, mark) if digits else None
        meaning = ", ".join(filter(None, row[start:end])) if end else ""
        if not text:
            report.skip(EMPTY, _text(row))
        elif text in TOTALS and (math.isclose(value, total) if value else end and _only_sums(row)):
            report.skip(A_TITLE, text)
        else:
            total += value or 0
            yield text, value, meaning


def _only_sums(row: Row) -> bool:
    """Whether it has numbers beside its label, and no meaning."""
    _, *rest = filter(None, row)
    return bool(rest) and all(map(is_number, rest))


def _text(row: Row) -> str:
    return " ".join(filter(None, row))


LETTERS = r"(?:[^\W_]|[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u0900-\u0dff])+"
TOKEN = re.compile(rf"{LETTERS}(?:['’-]{LETTERS})*|[.!?:…\"“„«]")
# What stands before the apostrophe in l'arbre and dell'acqua. No English word begins so.
ELIDED = re.compile(r"^(?:[cdjlmnst]|\w*qu|un|(?:a|da|de|ne|su|que)ll)['’](?=\w\w)", re.IGNORECASE)


def prose_listing(lines: Iterable[str], options: ReadOptions, report: Report) -> Listing:
    counts: Counter[str] = Counter()
    spellings: dict[str, str] = {}  # Seen inside a sentence, where a capital means something.
    is_start = True
    for line in lines:
        for token in TOKEN.findall(unicodedata.normalize("NFC", line.translate(INVISIBLE))):
            if token[0].isalnum():
                word = token if token.isalpha() else ELIDED.sub("", token)
                key = _key(word, options)
                counts[key] += 1
                if counts[key] > 1:
                    report.skip(REPEATED, word)
                if not is_start and (word.islower() or key not in spellings):
                    spellings[key] = word
            is_start = not token[0].isalnum()
        is_start |= not line.strip()
        check_words(len(counts))
    report.note("Ranked by how often the text uses each word.")
    language = cache(lambda: options.known_language or language_of(counts))
    return Listing(_counted_entries(counts, spellings), Order.COUNT, language)


def _key(word: str, options: ReadOptions) -> str:
    if language := options.known_language:
        return language.spelling().lower(word) if not word.islower() else word
    return word.replace("İ", "i").lower()


def _counted_entries(counts: Counter[str], spellings: dict[str, str]) -> Iterator[Entry]:
    return ((spellings.get(word, word), count, "") for word, count in counts.items())


class Reading(NamedTuple):
    words: dict[str, str]
    """Each as it is played, and as it is written."""
    entry: str = ""
    """Without its layout, if anything else was trimmed."""
    trims: frozenset[Trim] = frozenset()


class EntryReader:
    """Reads the entries of one file, and counts those that it skips."""

    def __init__(
        self, listing: Listing, spell: Speller, lengths: Collection[int], report: Report
    ) -> None:
        self._language = listing.language
        self._spell, self._lengths, self._report = spell, lengths, report

    def bare_word(self, cell: str) -> str:
        """The word, if the cell is nothing else and it can be played."""
        if not (is_bare(cell) and unicodedata.is_normalized("NFKC", cell)):
            return ""
        word = self._spell(cell)
        return "" if why_unplayable(word, self._lengths) else word

    def read(self, cell: str) -> Reading | None:
        if word := self.bare_word(cell):
            return Reading({word: cell})
        entry = entry_in(cell)
        texts, trims = trimmed(entry, grammar_of(self._language()))
        words: dict[str, str] = {}
        for text in texts or [entry]:
            text = unicodedata.normalize("NFKC", text)
            words.setdefault(self._spell(text), text)
        flaws = {word: why_unplayable(word, self._lengths) for word in words}
        if all(flaws.values()):
            self._report.skip(next(iter(flaws.values())), cell)
            return None
        playable = {word: text for word, text in words.items() if not flaws[word]}
        return Reading(playable, entry if trims else "", trims)

    def count_kept(self, reading: Reading) -> None:
        self._report.kept_entries += 1
        if reading.trims:
            self._report.trim(reading.trims, reading.entry, list(reading.words.values()))
