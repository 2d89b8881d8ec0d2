"""What can be told of a column: whether it has the words, their meanings or their ranks."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise, zip_longest

from jotto.engine import InputError
from jotto.english import listed, quote
from jotto.words.importing import signs
from jotto.words.importing.grammars import LENIENT, NOTES, WORD_CLASSES, grammar_of, terms
from jotto.words.importing.header import ColumnKind, column_kind, language_code
from jotto.words.importing.identification import LEAD, Fits, fits
from jotto.words.importing.report import Report
from jotto.words.importing.table import (
    ALL,
    MAX_COLUMNS,
    SHOWN_ROWS,
    AmbiguousError,
    Choice,
    Row,
    decimal_mark,
    entry_in,
    is_word,
    number_in,
)
from jotto.words.importing.trimming import roles, trimmed
from jotto.words.languages import LANGUAGES, Language

SHOWN = 6
PRONUNCIATION = re.compile(r"^(?:/[^/]*/?|\[[^\]]*\]?)")
LABELS = NOTES | WORD_CLASSES | terms("a r j x prep det true false yes no")


@dataclass(frozen=True, eq=False)
class Column:
    """One column of a table, with what its heading and its first cells show."""

    index: int
    name: str
    sample: list[str]
    """Its first cells that are not empty."""

    def __str__(self) -> str:
        return quote(self.name) if self.name else str(self.index + 1)

    @property
    def key(self) -> str:
        """What an option calls it: its heading, or else its number."""
        return self.name or str(self.index + 1)

    def cell(self, row: Row) -> str:
        return row[self.index] if self.index < len(row) else ""

    @cached_property
    def mark(self) -> str:
        return decimal_mark(self.sample)

    @cached_property
    def heading(self) -> ColumnKind | None:
        return column_kind(self.name)

    @cached_property
    def named_language(self) -> str:
        """The code of the language that its heading names."""
        return language_code(self.name)

    @cached_property
    def numbers(self) -> list[float]:
        """The numbers in the column, if they are most of it."""
        values = [n for cell in self.sample if (n := number_in(cell, self.mark)) is not None]
        return values if len(values) > len(self.sample) / 2 else []

    @cached_property
    def word_share(self) -> float:
        return 0 if self.numbers else self._share(sum(map(is_word, self.sample)))

    @cached_property
    def spaced_share(self) -> float:
        return self._share(sum(" " in entry_in(cell) for cell in self.sample))

    @cached_property
    def is_text(self) -> bool:
        """Whether it has words or phrases, and not numbers, dates, blanks or pronunciations."""
        texts = (PRONUNCIATION.sub("", entry_in(cell)) for cell in self.sample)
        lettered = (any(map(str.isalpha, text)) for text in texts)
        return not self.numbers and self._share(sum(lettered)) >= 0.5

    @cached_property
    def is_label(self) -> bool:
        """Whether it sorts the words into a few kinds, such as parts of speech or genders."""
        kinds = {cell.lower() for cell in self.sample}
        known = sum(map(_is_label, kinds))
        return known > 0.8 * len(kinds) or len(kinds) <= len(self.sample) / 3

    @cached_property
    def fits(self) -> Fits:
        return fits(list(map(entry_in, self.sample)))

    @cached_property
    def language(self) -> Language | None:
        return LANGUAGES.get(self.named_language) if self.named_language else self.fits.plain

    def is_in(self, language: Language) -> bool:
        if self.named_language:
            return self.named_language == language.primary
        return self.fits.suggest(language)

    def _share(self, count: int) -> float:
        return count / max(len(self.sample), 1)


def _is_label(text: str) -> bool:
    """Say whether a cell sorts its word into a kind, as "noun", "der" and "week 3" do."""
    is_part = text[-1].isdigit() and column_kind(text) is ColumnKind.OTHER
    return is_part or text in LABELS or bool(roles(text, LENIENT))


def columns_of(header: Row, rows: list[Row]) -> list[Column]:
    grid = zip_longest(*(row[:MAX_COLUMNS] for row in (header, *rows)), fillvalue="")
    return [
        Column(index, name.strip(), [cell for cell in sample if cell])
        for index, (name, *sample) in enumerate(grid)
    ]


class RankedBy(Enum):
    """What puts a table's words in order: their place in the file, a count or a rank."""

    FILE = auto()
    COUNT = auto()
    RANK = auto()


def ranking(columns: list[Column], words: Column, report: Report) -> tuple[RankedBy, Column | None]:
    """Find the column of counts or ranks, if there is one, and note what was assumed."""
    numeric = [column for column in columns if column is not words and column.numbers]
    for order, kind in (RankedBy.COUNT, ColumnKind.COUNT), (RankedBy.RANK, ColumnKind.RANK):
        for column in numeric:
            if column.heading is kind and not (
                column.name.lower() == "n" and _numbers_rows(column)
            ):
                report.note(f"Ranked by the {order.name.lower()}s in column {column}.")
                return order, column
    unexplained = [column for column in numeric if not _numbers_rows(column)]
    unnamed = [column for column in unexplained if not column.name]
    if len(unnamed) > 1 and not _agree(unnamed):
        raise _which_numbers(unnamed[:SHOWN], words)
    if unnamed:
        column = unnamed[0]
        is_rank = column.index < words.index and _is_shuffled_numbering(column)
        order, other = (RankedBy.RANK, "--counts") if is_rank else (RankedBy.COUNT, "--ranks")
        report.note(
            f"Took column {column} for {order.name.lower()}s. "
            f"If it holds {other[2:]}, use {other} {column}."
        )
        return order, column
    # Numbering stands before the words, so 1, 2, 3 after them may be counts after all.
    ignored = unexplained or [column for column in numeric if column.index > words.index]
    if ignored:
        report.note(
            f"Ignored the numbers in column {ignored[0]}. To rank by them, use --counts or --ranks."
        )
    return RankedBy.FILE, None


def _which_numbers(numeric: list[Column], words: Column) -> InputError:
    message = (
        f"the columns {listed(numeric)} rank the words differently. "
        "Choose one with --counts COLUMN or --ranks COLUMN."
    )
    choices = []
    for column in numeric:
        pairs = zip(words.sample[:SHOWN_ROWS], column.sample, strict=False)
        rows = [f"{word}: {number}" for word, number in pairs]
        choices.append(Choice(f"Column {column}, highest first", "counts", column.key, rows))
        choices.append(Choice(f"Column {column}, lowest first", "ranks", column.key, rows))
    return AmbiguousError(message, "Which numbers put the commonest words first?", choices)


def _numbers_rows(column: Column) -> bool:
    """Say whether a column is 1, 2, 3 and so on, which only repeats the order of the file."""
    steps = [later - earlier for earlier, later in pairwise(column.numbers)]
    return min(steps, default=1) > 0 and steps.count(1) >= len(steps) / 2


def _is_shuffled_numbering(column: Column) -> bool:
    numbers = column.numbers
    is_whole = sorted(numbers) == list(range(1, len(numbers) + 1))
    return is_whole and numbers != sorted(numbers, reverse=True)


def _agree(columns: list[Column]) -> bool:
    """Say whether some columns of numbers all put the rows in the same order."""
    orders = {tuple(sorted(range(len(n)), key=n.__getitem__)) for n in (c.numbers for c in columns)}
    return len(orders) == 1


# Choosing the column of words.
#
# The language decides, by a heading or by the words themselves. That one column has bare words
# and another has articles says nothing: in "der Hund,dog" either may be the one to learn.

ENGLISH = LANGUAGES["en"]
MOST_CANDIDATES = 12
LEAST_WORD_SHARE = 0.3
SHORT_PHRASE = 3


def word_column(
    columns: list[Column], rows: list[Row], language: Language | None, front: int | None
) -> Column | None:
    """Return the column of words. There is none if the words run on through every cell."""
    if front is None and not any(c.name for c in columns) and _is_running_list(columns, rows):
        return None
    likely = _candidates(columns, len(rows))
    if len(likely) > 1 and language:
        likely = _in_language(likely, language)
    likely = _narrowed(likely, lambda column: column.heading is ColumnKind.WORD)
    likely = _narrowed(likely, lambda column: column.heading is not ColumnKind.MEANING)
    first = likely[0]
    likely = [first, *(column for column in likely[1:] if not _defines(column, first))]
    if len(likely) > 1 and language:
        likely = _best_fitting(likely, language)
    if len(likely) == 1 or _are_forms(likely, rows):
        return likely[0]
    for column in columns:
        if column.index == front:
            return column
    raise _which_words(likely[:SHOWN], rows, language)


def _which_words(likely: list[Column], rows: list[Row], language: Language | None) -> InputError:
    """Return the error that asks which column has the words, with a sample of each choice."""
    names = (f"{column} ({quote(column.sample[0])})" for column in likely)
    by_language = "" if language else " Or give their language with --lang."
    message = (
        f"the columns {listed(names)} could each be the words. Choose one by its heading or "
        f"number, as in --column {likely[0].index + 1}, or take them all with --column {ALL}."
        + by_language
    )
    choices = []
    for words in likely:
        other = next(column for column in likely if column is not words)
        filled = [row for row in rows if words.cell(row)][:SHOWN_ROWS]
        entries = [f"{words.cell(row)}: {other.cell(row)}" for row in filled]
        choices.append(Choice(f"Column {words}", "column", words.key, entries))
    return AmbiguousError(message, "Which column has the words to learn?", choices)


def _narrowed(columns: list[Column], test: Callable[[Column], bool]) -> list[Column]:
    """Keep the columns that pass a test, unless none does."""
    return columns if len(columns) == 1 else list(filter(test, columns)) or columns


def _candidates(columns: list[Column], height: int) -> list[Column]:
    """Return the columns that could hold the words, by setting aside the plainly unlikely ones."""
    texts = [column for column in columns if column.is_text]
    if not texts:
        return [max(columns, key=lambda column: column.word_share)]

    def is_not_an_aside(column: Column) -> bool:
        return column.heading is not ColumnKind.OTHER

    def is_not_a_label(column: Column) -> bool:
        return _is_headed(column) or not column.is_label

    def is_mostly_filled(column: Column) -> bool:
        return _is_headed(column) or len(column.sample) > height / 2

    tests = is_not_an_aside, is_not_a_label, is_mostly_filled, _may_hold_entries
    for test in tests:
        texts = _narrowed(texts[: MOST_CANDIDATES * 2], test)
    return texts[:MOST_CANDIDATES]


def _is_headed(column: Column) -> bool:
    return column.heading in (ColumnKind.WORD, ColumnKind.LANGUAGE)


def _may_hold_entries(column: Column) -> bool:
    """Say whether a column has words, or short phrases in a language that might be learnt."""
    if column.word_share >= LEAST_WORD_SHARE or _is_headed(column):
        return True
    is_short = sum(len(cell.split()) for cell in column.sample) <= SHORT_PHRASE * len(column.sample)
    return is_short and column.language not in (None, ENGLISH)


def _in_language(columns: list[Column], language: Language) -> list[Column]:
    def is_named(column: Column) -> bool:
        return column.named_language == language.primary

    def is_possible(column: Column) -> bool:
        return is_named(column) if column.named_language else not column.fits.rule_out(language)

    possible = _narrowed(columns, is_possible)
    return _narrowed(possible, lambda c: is_named(c) and c.heading is not ColumnKind.MEANING)


def _best_fitting(columns: list[Column], language: Language) -> list[Column]:
    best, second, *_ = sorted(columns, key=lambda column: column.fits[language], reverse=True)
    leads = best.fits.suggest(language) and best.fits[language] > 2 * LEAD * second.fits[language]
    # Hard English words are explained by common ones, so there the better fit proves nothing.
    return [best] if leads and (best is columns[0] or language.primary != "en") else columns


def _defines(column: Column, words: Column) -> bool:
    """Say whether it explains words in phrases of their own language, as "a big cat" does tiger."""
    if column.heading is ColumnKind.LANGUAGE or words.spaced_share >= 0.5:
        return False
    is_english = column.fits.suggest(ENGLISH) and words.language in (None, ENGLISH)
    is_alike = words.language is not None and words.language == column.language
    return column.spaced_share > 0.5 and (is_english or is_alike)


def _are_forms(columns: list[Column], rows: list[Row]) -> bool:
    """Say whether the other columns inflect the first, as in "go,went,gone"."""
    language = columns[0].language
    if not language or any(column.language not in (None, language) for column in columns):
        return False
    entries = (", ".join(filter(None, (c.cell(row) for c in columns))) for row in rows)
    single = sum(len(trimmed(entry, grammar_of(language)).words) == 1 for entry in entries)
    return single >= 0.7 * len(rows)


def _is_running_list(columns: list[Column], rows: list[Row]) -> bool:
    """Say whether words run on from line to line, where a table would have rows of one width."""
    filled = [[cell for cell in row[:MAX_COLUMNS] if cell] for row in rows]
    every = [cell for row in filled for cell in row]
    if len(rows) == 1:
        words = list(filter(is_word, every))
        return len(words) > 2 or (len(words) == 2 and len({" " in word for word in words}) == 1)
    if len(set(map(len, filled))) == 1 or len(filled[0]) < 3:
        return False
    if sum(map(is_word, every)) < 0.8 * len(every):
        return False
    wordy = [column for column in columns if column.word_share >= 0.5 and not column.is_label]
    return len(wordy) > 1 and _share_a_language(columns) and not _are_forms(wordy, rows)


def _share_a_language(columns: list[Column]) -> bool:
    """Say whether nothing shows that the columns are in different languages."""
    texts = [column for column in columns[:MOST_CANDIDATES] if column.is_text]
    languages = {column.language for column in texts if column.language}
    if len(languages) != 1:
        return not languages
    (language,) = languages
    return all(column.fits[language] >= 0 for column in texts)  # Less means other letters.


def is_grammar(columns: Sequence[Column]) -> bool:
    """Say whether a table conjugates a verb: it has the persons, and forms that go with them.

    A list of the pronouns themselves has them on both sides, and nothing else.
    """
    texts = [column for column in columns if column.is_text]
    persons = [column for column in texts if signs.lists_persons(column.sample)]
    if not persons:
        return False
    forms = [column for column in texts if column not in persons and not column.is_label]
    return any(column.heading is not ColumnKind.OTHER for column in forms)
