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
from jotto.english import counted, quote
from jotto.words.importing import signs
from jotto.words.importing.columns import Column, RankedBy
from jotto.words.importing.grammars import Grammar, Trim, grammar_of
from jotto.words.importing.identification import language_of
from jotto.words.importing.layout import Layout
from jotto.words.importing.report import (
    A_TITLE,
    BLANK_ROW,
    EMPTY,
    REPEATED,
    ColumnsRead,
    Report,
    why_unplayable,
)
from jotto.words.importing.source import check_words
from jotto.words.importing.table import (
    INVISIBLE,
    MAX_COLUMNS,
    Covered,
    ReadOptions,
    Row,
    entry_in,
    is_number,
    is_term,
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
    """The entries of one table, with what ranks them and a way to ask for their language."""

    entries: Iterable[Cells]
    order: RankedBy
    language: Callable[[], Language | None]


def listing(layout: Layout, report: Report) -> Listing | WordTable:
    if layout.is_word_table:
        return read_word_table(layout.rows, layout.columns, report)
    if not report.columns:
        report.columns = ColumnsRead(
            samples={column.key: column.sample for column in layout.columns if column.sample},
            words=layout.words.key if layout.words else "",
            meanings=layout.meanings.key if layout.meanings else "",
        )
    entries = (
        _beside_meanings(layout, layout.words, report) if layout.words else _every_cell(layout)
    )
    return Listing(entries, layout.order, cache(layout.language))


def _every_cell(layout: Layout) -> Iterator[Cells]:
    passed = {column.index for column in layout.unused}
    rows = (enumerate(row) for row in layout.rows)
    return ((cell, None, "") for row in rows for at, cell in row if cell and at not in passed)


def _beside_meanings(layout: Layout, words: Column, report: Report) -> Iterator[Cells]:
    """Yield each row's word with its number and its meaning, skipping blanks and totals.

    This loop is much of a long import's time, so it avoids calls where it can.
    """
    total = 0.0
    word_at = words.index
    number_at, mark = (layout.numbers.index, layout.numbers.mark) if layout.numbers else (FAR, "")
    meaning_at = layout.meanings.index if layout.meanings else FAR
    rest = Leftovers(layout, report)
    for row in layout.rows:
        width = len(row)
        text = row[word_at] if word_at < width else ""
        digits = row[number_at] if number_at < width else ""
        value: float | None
        if digits.isdecimal() and len(digits) < 30:
            value = int(digits)
        else:
            value = number_in(digits, mark) if digits else None
        meaning = row[meaning_at] if meaning_at < width else ""
        if meaning == text and isinstance(meaning, Covered):  # The word's cell is merged with it.
            meaning = ""
        if not text or text == "0":  # A formula gives 0 for an empty cell.
            is_blank = not (
                meaning.strip("0") or any(map(_has_own_text, layout.unused, repeat(row)))
            )
            report.skip(BLANK_ROW if is_blank else EMPTY, row_text(row))
        elif text in TOTALS and (math.isclose(value, total) if value else _only_sums(row, layout)):
            report.skip(A_TITLE, text)
        else:
            total += value or 0
            if width > rest.first:
                meaning = rest.sort_out(row, text, meaning)
            if "\n" in text:
                yield from _line_by_line(text, value, meaning, report)
            else:
                yield text, value, meaning
    rest.close()


MOST_WRAPPED_LINES = 3


def _line_by_line(cell: str, number: float | None, meaning: str, report: Report) -> Iterator[Cells]:
    """Read a cell of several lines, which may be one entry or a whole list."""
    lines = [line.strip() for line in cell.splitlines() if line.strip()]
    meanings = [line.strip() for line in meaning.splitlines() if line.strip()]
    terms = [line for line in lines if is_term(line)]
    if len(terms) < max(2, len(lines) / 2):  # One word, with a remark or the like beneath it.
        yield " ".join(lines), number, meaning
    elif len(meanings) == len(lines):
        yield from zip(lines, repeat(number), meanings)
    elif meanings and len(lines) <= MOST_WRAPPED_LINES and len(meanings) == 1:
        yield ", ".join(line.rstrip(",;") for line in lines), number, meaning  # Forms or synonyms.
    else:
        if meanings:
            report.warn(
                f"the cell that begins {quote(lines[0])} has {len(lines)} words beside "
                f"{counted(len(meanings), 'meaning')}, so its words were kept with no meaning. "
                "Give both cells the same number of lines."
            )
        yield from ((line, number, "") for line in lines)


def _has_own_text(column: Column, row: Row) -> bool:
    return any(map(str.isalpha, column.cell(row))) and not column.is_label


class Leftovers:
    """Accounts for the cells beside the words and their meanings."""

    def __init__(self, layout: Layout, report: Report) -> None:
        self._layout = layout
        self._report = report
        self._unused = [column.index for column in layout.unused]
        self._spill_from = _first_spilled_cell(layout)
        self.first = min([*self._unused, len(layout.columns)])
        """A row that is no wider than this has no unused cell."""
        self._cells: Counter[int] = Counter()
        self._examples: dict[int, str] = {}

    def sort_out(self, row: Row, word: str, meaning: str) -> str:
        """Count a row's unused cells, and return its meaning with any part that has spilled."""
        is_spilling = True
        for place in chain(self._unused, range(len(self._layout.columns), len(row))):
            if place >= len(row) or not (cell := row[place]) or cell in (word, meaning):
                continue
            if place >= self._spill_from:
                is_spilling &= not (signs.is_sentence(cell) or signs.is_example(cell, word))
                if is_spilling:
                    meaning = f"{meaning}, {cell}" if meaning else cell
                    continue
            self._cells[min(place, MAX_COLUMNS)] += 1
            self._examples.setdefault(min(place, MAX_COLUMNS), cell)
        return meaning

    def close(self) -> None:
        columns = self._layout.columns
        for place, cells in sorted(self._cells.items()):
            name = columns[place].key if place < len(columns) else str(place + 1)
            self._report.leave_unused(name, cells, self._examples[place])


def _first_spilled_cell(layout: Layout) -> int:
    """Find where a meaning goes on if a comma has cut it: in sparse last columns with no name."""
    if not (layout.meanings and layout.may_spill):
        return FAR
    after = layout.columns[layout.meanings.index + 1 :]
    height = len(layout.meanings.sample)
    is_spare = all(
        column in layout.unused
        and not (column.name or column.numbers)
        and len(column.sample) < height
        for column in after
    )
    return layout.meanings.index + 1 if is_spare else FAR


def _only_sums(row: Row, layout: Layout) -> bool:
    """Say whether it has numbers beside its label, where other rows have a meaning."""
    _, *rest = filter(None, row)
    return bool(layout.meanings and rest) and all(map(is_number, rest))


LETTERS = r"(?:[^\W_]|[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u0900-\u0dff])+"
TOKEN = re.compile(rf"{LETTERS}(?:['’-]{LETTERS})*|[.!?:…\"“„«]")
# What stands before the apostrophe in l'arbre and dell'acqua. No English word begins so.
ELIDED = re.compile(r"^(?:[cdjlmnst]|\w*qu|un|(?:a|da|de|ne|su|que)ll)['’](?=\w\w)", re.IGNORECASE)


def prose_listing(lines: Iterable[str], options: ReadOptions, report: Report) -> Listing:
    """Count the words of running text, and return them as a list ranked by those counts."""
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
    return Listing(_counted_entries(counts, spellings), RankedBy.COUNT, language)


def _key(word: str, options: ReadOptions) -> str:
    if language := options.known_language:
        return language.spelling().lower(word) if not word.islower() else word
    return word.replace("İ", "i").lower()


def _counted_entries(counts: Counter[str], spellings: dict[str, str]) -> Iterator[Cells]:
    return ((spellings.get(word, word), count, "") for word, count in counts.items())


class EntryWords(NamedTuple):
    """The playable words that were found in one entry."""

    words: dict[str, str]
    """Each as it is played, and as it is written."""
    entry: str = ""
    """Without its layout, if anything else was trimmed."""
    trims: frozenset[Trim] = frozenset()
    phrases: frozenset[str] = frozenset()
    """Those of the words that an ordinary game does not draw, unless it is told to take phrases."""


class EntryReader:
    """Reads the entries of one table, and counts those that it skips."""

    def __init__(
        self,
        listing: Listing,
        options: ReadOptions,
        spell: Speller,
        lengths: Collection[int],
        report: Report,
        keeps_phrases: bool = False,
    ) -> None:
        self._listing = listing
        self._options = options
        self._spell = spell
        self._lengths = lengths
        self._report = report
        self._keeps_phrases = keeps_phrases and not options.phrases

    @cached_property
    def _grammar(self) -> Grammar:
        return grammar_of(self._listing.language(), phrases=self._options.phrases)

    def bare_word(self, cell: str) -> str:
        """Return the word, if the cell is nothing else and it can be played."""
        if not (is_bare(cell) and unicodedata.is_normalized("NFKC", cell)):
            return ""
        word = self._spell(cell)
        return "" if why_unplayable(word, self._lengths) else word

    def read(self, cell: str) -> EntryWords | None:
        """Find the words of a cell. If it has none, count it as skipped and return None."""
        if word := self.bare_word(cell):
            return EntryWords({word: cell})
        entry = entry_in(cell)
        texts, trims = trimmed(entry, self._grammar)
        words, refusal = self._playable(texts)
        phrases: dict[str, str] = {}
        if self._keeps_phrases and (not texts or Trim.PHRASE in trims):
            with_phrases = trimmed(entry, self._grammar.with_phrases)
            phrases, refusal = self._playable(with_phrases.words)
            trims = trims if words else with_phrases.trims
        if not (words or phrases):
            self._report.skip(refusal or why_unplayable(entry, ()), cell)
        if not words and (option := self._rescue(entry)):
            self._report.rescues[option] += 1
        if not phrases:
            return EntryWords(words, entry if trims else "", trims) if words else None
        undrawn = frozenset(phrases.keys() - words.keys())
        return EntryWords(words | phrases, entry if trims else "", trims, undrawn)

    def _playable(self, texts: Iterable[str]) -> tuple[dict[str, str], str]:
        """Return the texts that can be played, by their letters, and why the first other cannot."""
        words: dict[str, str] = {}
        refusal = ""
        for text in texts:
            text = unicodedata.normalize("NFKC", text)
            word = self._spell(text if text.isalpha() else BREAKS.sub("", text))
            if reason := why_unplayable(word, self._lengths):
                refusal = refusal or reason
            else:
                words.setdefault(word, text)
        return words, refusal

    def read_stated(self, word: str, entry: str) -> EntryWords | None:
        """Read a row of jotto's own table, which says what its word is."""
        if not word:
            return self.read(entry)
        text = spelling_in(entry, word) if entry else word
        word = self._spell(BREAKS.sub("", word))
        if reason := why_unplayable(word, self._lengths):
            self._report.skip(reason, text)
            return None
        is_undrawn = self._keeps_phrases and bool(BREAKS.search(text))
        phrases = frozenset([word] if is_undrawn else [])
        return EntryWords({word: text}, "" if entry == text else entry, phrases=phrases)

    def _rescue(self, entry: str) -> str:
        """Name an option that has not been given, and with which this entry would give a word."""
        options = self._options
        if not self._listing.language() and not entry.isalpha() and is_entry(entry):
            return "--lang, with the words' language,"
        if options.phrases or options.text or self._keeps_phrases:
            return ""
        phrases = trimmed(entry, self._grammar.with_phrases).words
        is_kept = any(sum(map(str.isalpha, phrase)) in self._lengths for phrase in phrases)
        return "--phrases" if is_kept else ""

    def count_kept(self, reading: EntryWords) -> None:
        self._report.kept_entries += 1
        if len(reading.phrases) == len(reading.words):
            self._report.kept_phrases += 1
        if reading.trims:
            self._report.trim(reading.trims, reading.entry, reading.words.values())
