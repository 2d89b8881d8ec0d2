"""Choosing how to read a file's tables, by what comes out of each reading.

A file's layout can mislead in more ways than any rules could list, but the result shows a few
`signs` whatever the cause. This stage looks at all of a file's tables together, and

1. reshapes a table whose result says that its rows are not its entries;
2. leaves out a table that is no vocabulary, or one odd table that cannot be read, and names it;
3. checks the entries that remain: their letters, their direction, and titles among them.

Where two readings remain it raises `AmbiguousError`, with the first rows of each.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice, zip_longest

from jotto.engine import InputError
from jotto.english import counted, quote
from jotto.words.importing import signs
from jotto.words.importing.columns import Column, is_grammar
from jotto.words.importing.entries import Cells, Listing, listing
from jotto.words.importing.grammars import LENIENT
from jotto.words.importing.header import ColumnKind, column_kind
from jotto.words.importing.identification import fits, is_common
from jotto.words.importing.layout import Chooser, Layout, MissingColumnError, Where
from jotto.words.importing.readers.text import table_of_lines
from jotto.words.importing.report import A_TITLE, LEFT_OUT, NO_VOCABULARY, OTHER_TABLE, Report
from jotto.words.importing.several_lists import SAMPLE_ROWS, separate_lists
from jotto.words.importing.source import REMEDY
from jotto.words.importing.table import (
    AmbiguousError,
    FileTable,
    ReadOptions,
    Row,
    entry_in,
    is_term,
    is_word,
    row_text,
    width,
)
from jotto.words.importing.word_table import WordTable
from jotto.words.languages import Language

MOST_ROWS_HELD = 10_000
"""So many rows are judged together. A longer table is a corpus, and is judged by its first rows."""
FIRST_ROWS = 100
FEW_WORDS = 5


def judged(
    tables: Iterable[FileTable], options: ReadOptions, report: Report
) -> Iterator[Listing | WordTable]:
    """Yield the entries of each table that is vocabulary. Read each before asking for the next."""
    parts = (part for table in tables for part in separate_lists(table, options, report))
    judge = TableJudge(options, report, Where(options, report))
    for batch in _batches(parts):
        reshaped = [_reshaped(table, options, report) for table in batch]
        yield from judge.entries_of(_with_shared_headings(reshaped, report))
    yield from judge.finish()


def _batches(tables: Iterable[FileTable]) -> Iterator[list[FileTable]]:
    """Gather tables in memory, with their rows as lists. A long one ends its batch, and streams."""
    batch: list[FileTable] = []
    room = MOST_ROWS_HELD
    for table in tables:
        rows = iter(table.rows)
        held = list(islice(rows, MOST_ROWS_HELD))
        is_whole = len(held) < MOST_ROWS_HELD
        if held:
            batch.append(replace(table, rows=held if is_whole else chain(held, rows)))
        room -= len(held)
        del held  # The rows of a long table are let go as they are read.
        if room <= 0:
            yield batch
            batch = []
            room = MOST_ROWS_HELD
    yield batch


# Step 1: tables whose rows are not their entries.


def _reshaped(table: FileTable, options: ReadOptions, report: Report) -> FileTable:
    """Return the table in another shape if that gives vocabulary, and its own shape does not."""
    rows = table.rows
    if not isinstance(rows, list) or table.front is not None or options.columns:
        return table
    if all(len(row) == 1 for row in rows):
        return _with_lines_cut(table, rows, options) or _with_lines_paired(table, rows, report)
    if not table.header and _share_with_a_word(rows) < 0.2:
        # Each cell may be a whole entry, such as "brave: mutig".
        cells = [line for row in rows for cell in row for line in cell.splitlines()]
        lines = [row for row in table_of_lines(iter(cells), options, Report()).rows if any(row)]
        if _share_with_a_word(lines) > 0.8 and all(width(row) <= 2 for row in lines):
            return replace(table, rows=lines)
    return table


def _share_with_a_word(rows: Sequence[Row]) -> float:
    sample = rows[:FIRST_ROWS]
    return sum(any(map(is_term, row)) for row in sample) / max(len(sample), 1)


def _with_lines_cut(table: FileTable, rows: list[Row], options: ReadOptions) -> FileTable | None:
    """Cut each line in two, if what passes for a phrase is a word and then its translation.

    Only a hyphen or a space parts them: "Berg-planina", or "se laver å vaske seg".
    """
    lines = [line for (line,) in rows]
    if sum(map(is_word, lines[:FIRST_ROWS])) > len(lines[:FIRST_ROWS]) / 3:
        return None
    for cut in _at_a_hyphen, _after_the_first_entry:
        pairs = [pair for pair in map(cut, lines[:FIRST_ROWS]) if len(pair) == 2]
        if len(pairs) > len(lines[:FIRST_ROWS]) / 2:
            words, meanings = zip(*pairs, strict=True)
            if signs.changes_language(words, meanings, options.known_language):
                return replace(table, rows=list(map(cut, lines)))
    return None


def _at_a_hyphen(line: str) -> Row:
    return [half.strip() for half in re.split("[-–—]", entry_in(line), maxsplit=1)]


def _after_the_first_entry(line: str) -> Row:
    """Cut after the first word, or after the second if the first is an article or the like."""
    tokens = entry_in(line).split()
    size = 2 if len(tokens) > 2 and tokens[0].lower() in LENIENT.openers else 1
    return [" ".join(part) for part in (tokens[:size], tokens[size:]) if part]


def _with_lines_paired(table: FileTable, rows: list[Row], report: Report) -> FileTable:
    """Join each line to the next, if words and their meanings take turns."""
    titles = 0 if is_term(rows[0][0]) else 1
    lines = [line for (line,) in rows[titles:]]
    if not signs.takes_turns(list(map(entry_in, lines[:FIRST_ROWS]))):
        return table
    for row in rows[:titles]:
        report.skip(A_TITLE, row_text(row))
    report.note("Read the lines in pairs, since two languages take turns.")
    pairs = zip_longest(lines[0::2], lines[1::2], fillvalue="")
    return replace(table, rows=list(map(list, pairs)))


def _with_shared_headings(tables: list[FileTable], report: Report) -> list[FileTable]:
    """Take a row for the headings if it opens more than one table."""

    def opening(table: FileTable) -> tuple[str, ...]:
        rows = table.rows
        if table.header:
            return tuple(table.header)
        is_open = isinstance(rows, list) and table.front is None and len(rows) > 1
        return tuple(next(iter(rows))) if is_open else ()

    openings = Counter(map(opening, tables))
    headed = []
    for table in tables:
        row = opening(table)
        if len(row) > 1 and openings[row] > 1 and not table.header:
            report.skip(A_TITLE, row_text(list(row)))
            table = replace(table, header=list(row), rows=list(table.rows)[1:])
        headed.append(table)
    return headed


# Step 2: which tables to read.


@dataclass
class TableJudge:
    """Decides about one file's tables, a batch at a time."""

    options: ReadOptions
    report: Report
    where: Where
    first: Column | None = None
    """The words of the first table that was read. A later table follows it when in doubt."""
    count: int = 0
    rows_read: int = 0
    """How many rows the tables that were read have, as far as they were held."""
    waiting: list[tuple[Chooser, InputError]] = field(default_factory=list)
    """The tables that could not be read by themselves, each with the cause."""

    def entries_of(self, tables: list[FileTable]) -> Iterator[Listing | WordTable]:
        """Yield the entries of each table that has vocabulary.

        A table whose columns cannot be chosen yet is put in `waiting`, for after the others.
        """
        choosers = [self._chooser(table) for table in tables]
        faults = [self._why_no_vocabulary(chooser) for chooser in choosers]
        if all(faults) and not self.rows_read:
            faults = [""] * len(faults)  # With nothing else in the file, its maker must mean these.
        for chooser, fault in zip(choosers, faults, strict=True):
            if fault:
                self._leave_out(chooser, f"since {fault}")
                continue
            try:
                layout = replace(chooser, first=self.first).layout(self.where)
            except (MissingColumnError, AmbiguousError) as error:
                self.waiting.append((replace(chooser, rest=list(chooser.rest)), error))
                continue
            self.first = self.first or layout.words
            self.rows_read += chooser.height
            yield self._entries(chooser, layout)

    def finish(self) -> Iterator[Listing | WordTable]:
        """Try the waiting tables again, now that the file's other tables have been read."""
        if not self.rows_read and any(len(chooser.columns) > 1 for chooser, _ in self.waiting):
            raise self.waiting[0][1]
        doubtful: list[tuple[Chooser, AmbiguousError]] = []
        for chooser, _ in self.waiting:
            try:
                layout = self._second_try(chooser)
            except MissingColumnError:
                reason = LEFT_OUT if self.options.where else OTHER_TABLE
                for row in chooser.rows():
                    self.report.skip(reason, row_text(row))
            except AmbiguousError as doubt:
                doubtful.append((chooser, doubt))
            else:
                self.rows_read += chooser.height
                yield self._entries(chooser, layout)
        if sum(chooser.height for chooser, _ in doubtful) > self.rows_read:
            raise doubtful[0][1]  # These are most of the file, and not one odd table.
        for chooser, _ in doubtful:
            self._leave_out(chooser, "since its words could be in more than one column")
        self.where.check()

    def _chooser(self, table: FileTable) -> Chooser:
        self.count += 1
        return Chooser.of(table, self.count, self.options, self.report)

    def _second_try(self, chooser: Chooser) -> Layout:
        options = self.options
        if not self.rows_read:
            # The option may be meant for another of the files, and here there is nothing to choose.
            self.where.columns(chooser.columns)
            self.report.note(f"Found no column {quote(options.columns[0])}, and took the only one.")
            options = replace(options, column=None, meanings=None, counts=None, ranks=None)
        return replace(chooser, options=options, first=self.first).layout(self.where)

    def _why_no_vocabulary(self, chooser: Chooser) -> str:
        """Say what shows that a table is no vocabulary. It is empty if nothing does."""
        if is_grammar(chooser.columns):
            return "it conjugates a verb"
        language = self.options.known_language
        texts = [column for column in chooser.columns if column.is_text]
        if language and texts and all(_lacks(language, column) for column in texts):
            return f"it has no {language.name} word"
        return ""

    def _leave_out(self, chooser: Chooser, reason: str) -> None:
        self.report.table = ""
        self.report.note(f"Left out {chooser.title}, {reason}.")
        for row in chooser.rows():
            self.report.skip(NO_VOCABULARY, row_text(row))

    def _entries(self, chooser: Chooser, layout: Layout) -> Listing | WordTable:
        """Return a table's entries, checked for wrong letters, titles and reversed rows."""
        found = listing(layout, self.report)
        if isinstance(found, WordTable):
            return found
        words = [layout.words.cell(row) for row in chooser.sample] if layout.words else []
        _check_letters(words, self.options, self.report)
        if chooser.is_held and not layout.numbers:
            entries = _without_titles(list(found.entries), found, self.report)
            if language := self.options.known_language:
                entries = _right_way_round(entries, language, self.report)
            found = replace(found, entries=entries)
            words = [word for word, _, _ in entries]
        expected = self.options.known_language or (self.first and self.first.language)
        if expected:
            _check_language(words, expected, self.report)
        return found


def _lacks(language: Language, column: Column) -> bool:
    if column.named_language == language.primary:
        return False
    return signs.has_no_word_of(language, list(map(entry_in, column.sample)))


# Step 3: the entries themselves.


def _check_letters(words: Sequence[str], options: ReadOptions, report: Report) -> None:
    """Refuse a file whose code page was guessed, if the words show that the guess was wrong."""
    if not report.guessed_encoding:
        return
    if garbled := signs.garbled_word(words, options.known_language):
        raise InputError(
            f"read as {report.guessed_encoding} it has {quote(garbled)}, which cannot be right. "
            + REMEDY
        )


def _check_language(words: Sequence[str], expected: Language, report: Report) -> None:
    """Warn if the words are plainly in another language than the list's."""
    if len(words) < FEW_WORDS:
        return
    found = fits(list(map(entry_in, words[:SAMPLE_ROWS])))
    if found.plain and found.rule_out(expected):
        report.warn(f"the words look {found.plain.name}, not {expected.name}.")


def _right_way_round(entries: list[Cells], language: Language, report: Report) -> list[Cells]:
    places = signs.reversed_rows([(word, meaning) for word, _, meaning in entries], language)
    if not places:
        return entries
    turned = list(entries)
    for place in places:
        word, number, meaning = entries[place]
        turned[place] = meaning, number, word
    report.note(
        f"Turned {counted(len(places), 'row')} round that had the {language.name} on the other "
        f"side, such as {quote(turned[places[0]][0])}."
    )
    return turned


MOSTLY = 0.8


def _without_titles(entries: list[Cells], found: Listing, report: Report) -> list[Cells]:
    """Skip the lines that have no meaning, and are unlike the entries around them."""
    usual = Usual.of(entries, found)
    kept = []
    for place, entry in enumerate(entries):
        text, _, meaning = entry
        if not meaning and usual.is_a_title(entry_in(text), is_first=place == 0):
            report.skip(A_TITLE, text)
        else:
            kept.append(entry)
    return kept


@dataclass(frozen=True)
class Usual:
    """What most of a table's entries are like."""

    entries: Sequence[Cells]
    listing: Listing
    have_meanings: bool
    are_lower_case: bool

    @classmethod
    def of(cls, entries: Sequence[Cells], found: Listing) -> "Usual":
        others = max(len(entries) - 1, 1)
        explained = sum(bool(meaning) for _, _, meaning in entries)
        lower_case = sum(entry_in(text)[:1].islower() for text, _, _ in entries[: FIRST_ROWS + 1])
        return cls(
            entries,
            found,
            have_meanings=explained >= MOSTLY * others,
            are_lower_case=lower_case >= MOSTLY * min(others, FIRST_ROWS),
        )

    def is_a_title(self, text: str, *, is_first: bool) -> bool:
        """Say whether a line with no meaning heads the entries, and is not one of them."""
        if not text[:1].isupper():
            return False
        if text.isalpha():
            return self.have_meanings and self._lacks_the_usual_article(text)
        if is_word(text) or " " not in text:
            return False
        if column_kind(text) is ColumnKind.WORD:  # As "Challenge words" is.
            return True
        return self.are_lower_case and (is_first or self.have_meanings)

    def _lacks_the_usual_article(self, word: str) -> bool:
        language = self.listing.language()
        if not language or is_common(word.lower(), language):
            return False
        texts = [text for text, _, meaning in self.entries[:FIRST_ROWS] if meaning]
        return all(signs.has_an_article(text, language) for text in texts)
