"""From cells to entries, and from an entry to the words that can be played."""

import math
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, repeat
from typing import NamedTuple

from jotto.engine.alphabet import BREAKS, Speller
from jotto.english import listed, quote
from jotto.words.importing.columns import Column, Order
from jotto.words.importing.grammars import Grammar, Trim, grammar_of
from jotto.words.importing.identification import language_of
from jotto.words.importing.layout import Layout
from jotto.words.importing.report import (
    A_TITLE,
    BLANK_ROW,
    EMPTY,
    EXAMPLES,
    REPEATED,
    Report,
    why_unplayable,
)
from jotto.words.importing.source import check_words
from jotto.words.importing.table import (
    INVISIBLE,
    MAX_COLUMNS,
    ReadOptions,
    Row,
    entry_in,
    is_number,
    number_in,
    row_text,
)
from jotto.words.importing.trimming import is_bare, is_entry, trimmed
from jotto.words.importing.word_table import WordTable, read_word_table, spelling_in
from jotto.words.languages import Language

FAR = sys.maxsize
TOTALS = frozenset(
    spelling
    for word in ("total", "totals", "sum", "summe", "gesamt", "totale", "totaal")
    for spelling in (word, word.title(), word.upper())
)

Cells = tuple[str, float | None, str]
"""An entry as it is written, its count or rank, and its meaning. A plain tuple, for speed."""


@dataclass(frozen=True)
class Listing:
    entries: Iterable[Cells]
    order: Order
    language: Callable[[], Language | None]


def listing(layout: Layout, report: Report) -> Listing | WordTable:
    if layout.is_word_table:
        return read_word_table(layout.rows, layout.columns, report)
    entries = (
        _beside_meanings(layout, layout.words, report) if layout.words else _every_cell(layout)
    )
    return Listing(entries, layout.order, cache(layout.language))


def _every_cell(layout: Layout) -> Iterator[Cells]:
    passed = {column.index for column in layout.unused}
    rows = (enumerate(row) for row in layout.rows)
    return ((cell, None, "") for row in rows for at, cell in row if cell and at not in passed)


def _beside_meanings(layout: Layout, words: Column, report: Report) -> Iterator[Cells]:
    """This loop is much of a long import's time."""
    total, word_at = 0.0, words.index
    number_at, mark = (layout.numbers.index, layout.numbers.mark) if layout.numbers else (FAR, "")
    meaning_at, rest = _meaning_cells(layout), Leftovers(layout, report)
    for row in layout.rows:
        width = len(row)
        text = row[word_at] if word_at < width else ""
        digits = row[number_at] if number_at < width else ""
        is_whole = digits.isdecimal() and len(digits) < 30  # Most are, and a call costs time.
        value = int(digits) if is_whole else number_in(digits, mark) if digits else None
        meaning = ", ".join(filter(None, row[meaning_at])) if layout.meanings else ""
        if not text or text == "0":  # A formula gives 0 for an empty cell.
            is_blank = not (
                meaning.strip("0") or any(map(_has_own_text, layout.unused, repeat(row)))
            )
            report.skip(BLANK_ROW if is_blank else EMPTY, row_text(row))
        elif text in TOTALS and (math.isclose(value, total) if value else _only_sums(row, layout)):
            report.skip(A_TITLE, text)
        else:
            total += value or 0
            if width > rest.first or (layout.meanings and not meaning):
                rest.add(row, text, meaning)
            yield text, value, meaning
    rest.close()


def _meaning_cells(layout: Layout) -> slice:
    """Commas that were not quoted spill a meaning from the last headed column into further ones."""
    if not layout.meanings:
        return slice(0, 0)
    first, last = layout.meanings[0].index, layout.meanings[-1].index
    after = layout.columns[last + 1 :]
    height = len(layout.meanings[0].sample)
    spills = all(not c.name and not c.numbers and len(c.sample) < height for c in after)
    used = (layout.words, layout.numbers)
    return slice(first, FAR if spills and not any(c in used for c in after) else last + 1)


def _has_own_text(column: Column, row: Row) -> bool:
    return any(map(str.isalpha, column.cell(row))) and not column.is_label


class Leftovers:
    """What else the entries' rows have: cells that nothing is taken from, or no meaning."""

    def __init__(self, layout: Layout, report: Report) -> None:
        self._layout, self._report = layout, report
        meaning = _meaning_cells(layout)
        self._unused = [
            c.index for c in layout.unused if not meaning.start <= c.index < meaning.stop
        ]
        self._beyond = FAR if meaning.stop == FAR else len(layout.columns)
        self.first = min([*self._unused, self._beyond])
        """A row that is no wider than this has no unused cell."""
        self._cells: Counter[int] = Counter()
        self._examples: dict[int, str] = {}
        self._unexplained: list[str] = []

    def add(self, row: Row, word: str, meaning: str) -> None:
        for place in chain(self._unused, range(self._beyond, len(row))):
            if place < len(row) and row[place]:
                self._cells[min(place, MAX_COLUMNS)] += 1
                self._examples.setdefault(min(place, MAX_COLUMNS), row[place])
        if self._layout.meanings and not meaning:
            self._unexplained.append(word)

    def close(self) -> None:
        columns = self._layout.columns
        for place, cells in sorted(self._cells.items()):
            name = columns[place].name if place < len(columns) else ""
            self._report.leave_unused(name or str(place + 1), cells, self._examples[place])
        if words := self._unexplained:
            some = listed(map(quote, words[:EXAMPLES]))
            more = f", and {len(words) - EXAMPLES:,} more" if words[EXAMPLES:] else ""
            self._report.note(f"No meaning stands beside {some}{more}.")


def _only_sums(row: Row, layout: Layout) -> bool:
    """Whether it has numbers beside its label, where other rows have a meaning."""
    _, *rest = filter(None, row)
    return bool(layout.meanings and rest) and all(map(is_number, rest))


LETTERS = r"(?:[^\W_]|[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u0900-\u0dff])+"
TOKEN = re.compile(rf"{LETTERS}(?:['’-]{LETTERS})*|[.!?:…\"“„«]")
# What stands before the apostrophe in l'arbre and dell'acqua. No English word begins so.
ELIDED = re.compile(r"^(?:[cdjlmnst]|\w*qu|un|(?:a|da|de|ne|su|que)ll)['’](?=\w\w)", re.IGNORECASE)


def prose_listing(lines: Iterable[str], options: ReadOptions, report: Report) -> Listing:
    counts: Counter[str] = Counter()
    spellings: dict[str, str] = {}  # Seen inside a sentence, where a capital means something.
    is_start = True
    for line in lines:
        text = unicodedata.normalize("NFC", line.translate(INVISIBLE))
        for token in TOKEN.findall(text if options.phrases else text.replace("-", " ")):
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


def _counted_entries(counts: Counter[str], spellings: dict[str, str]) -> Iterator[Cells]:
    return ((spellings.get(word, word), count, "") for word, count in counts.items())


class Reading(NamedTuple):
    words: dict[str, str]
    """Each as it is played, and as it is written."""
    entry: str = ""
    """Without its layout, if anything else was trimmed."""
    trims: frozenset[Trim] = frozenset()


class EntryReader:
    """Reads the entries of one table, and counts those that it skips."""

    def __init__(
        self,
        listing: Listing,
        options: ReadOptions,
        spell: Speller,
        lengths: Collection[int],
        report: Report,
    ) -> None:
        self._listing, self._options = listing, options
        self._spell, self._lengths, self._report = spell, lengths, report

    @cached_property
    def _grammar(self) -> Grammar:
        return grammar_of(self._listing.language(), phrases=self._options.phrases)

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
        texts, trims = trimmed(entry, self._grammar)
        words: dict[str, str] = {}
        reasons = []
        for text in texts:
            text = unicodedata.normalize("NFKC", text)
            reasons.append(why_unplayable(word := self._spell(text), self._lengths))
            if not reasons[-1]:
                words.setdefault(word, text)
        if words:
            return Reading(words, entry if trims else "", trims)
        self._report.skip(reasons[0] if reasons else why_unplayable(entry, ()), cell)
        if not texts and (option := self._rescue(entry)):
            self._report.rescues[option] += 1
        return None

    def read_stated(self, word: str, entry: str) -> Reading | None:
        """For a row of jotto's own table, which says what its word is."""
        if not word:
            return self.read(entry)
        text = spelling_in(entry, word) if entry else word
        word = self._spell(BREAKS.sub("", word))
        if reason := why_unplayable(word, self._lengths):
            self._report.skip(reason, text)
            return None
        return Reading({word: text}, "" if entry == text else entry)

    def _rescue(self, entry: str) -> str:
        """An option that has not been given, and with which this entry would be kept."""
        options = self._options
        if not options.known_language and is_entry(entry):
            return "--lang, with the words' language,"
        if options.phrases or options.text:
            return ""
        phrases = trimmed(entry, self._grammar.with_phrases).words
        is_kept = any(sum(map(str.isalpha, phrase)) in self._lengths for phrase in phrases)
        return "--phrases" if is_kept else ""

    def count_kept(self, reading: Reading) -> None:
        self._report.kept_entries += 1
        if reading.trims:
            self._report.trim(reading.trims, reading.entry, reading.words.values())
