"""Choosing the column of words.

The language decides, by a heading or by the words themselves. That one column has bare words
and another has articles says nothing: in "der Hund,dog" either may be the one to learn.
"""

from collections.abc import Callable

from jotto.engine import InputError
from jotto.engine.phrases import listed, quote
from jotto.words.languages import LANGUAGES, Language
from jotto.words.reading import cells
from jotto.words.reading.cells import Row
from jotto.words.reading.columns import MAX_COLUMNS, SHOWN, Column
from jotto.words.reading.headings import Heading
from jotto.words.reading.table import ALL
from jotto.words.reading.vocabulary.grammars import grammar_of
from jotto.words.reading.vocabulary.identification import LEAD
from jotto.words.reading.vocabulary.trimming import trimmed

ENGLISH = LANGUAGES["en"]
MOST_CANDIDATES = 12
LEAST_WORD_SHARE = 0.3
SHORT_PHRASE = 3


def word_column(
    columns: list[Column], rows: list[Row], language: Language | None, front: int | None
) -> Column | None:
    """None means that every cell is a word."""
    if front is None and not any(c.name for c in columns) and _is_running_list(columns, rows):
        return None
    likely = _candidates(columns, len(rows))
    if len(likely) > 1 and language:
        likely = _in_language(likely, language)
    likely = _narrowed(likely, lambda column: column.heading is Heading.WORD)
    likely = _narrowed(likely, lambda column: column.heading is not Heading.MEANING)
    first = likely[0]
    likely = [first, *(column for column in likely[1:] if not _defines(column, first))]
    if len(likely) > 1 and language:
        likely = _best_fitting(likely, language)
    if len(likely) == 1 or _are_forms(likely, rows):
        return likely[0]
    if front is not None and front < len(columns):
        return columns[front]
    options = (f"{column} ({quote(column.sample[0])})" for column in likely[:SHOWN])
    by_language = "" if language else " Or give their language with --lang."
    raise InputError(
        f"the columns {listed(options)} could each be the words. Choose one by its heading or "
        f"number, as in --column {first.index + 1}, or take them all with --column {ALL}."
        + by_language
    )


def _narrowed(columns: list[Column], test: Callable[[Column], bool]) -> list[Column]:
    """Those that pass, unless none does."""
    return columns if len(columns) == 1 else list(filter(test, columns)) or columns


def _candidates(columns: list[Column], height: int) -> list[Column]:
    texts = [column for column in columns if column.is_text]
    if not texts:
        return [max(columns, key=lambda column: column.word_share)]
    tests: list[Callable[[Column], bool]] = [
        lambda column: column.heading is not Heading.OTHER,
        lambda column: _is_headed(column) or not column.is_label,
        lambda column: _is_headed(column) or len(column.sample) > height / 2,
        _may_hold_entries,
    ]
    for test in tests:
        texts = _narrowed(texts[: MOST_CANDIDATES * 2], test)
    return texts[:MOST_CANDIDATES]


def _is_headed(column: Column) -> bool:
    return column.heading in (Heading.WORD, Heading.LANGUAGE)


def _may_hold_entries(column: Column) -> bool:
    """Sentences are definitions or examples, but short phrases may be a language to learn."""
    if column.word_share >= LEAST_WORD_SHARE or column.heading is Heading.LANGUAGE:
        return True
    is_short = sum(len(cell.split()) for cell in column.sample) <= SHORT_PHRASE * len(column.sample)
    return is_short and column.language not in (None, ENGLISH)


def _in_language(columns: list[Column], language: Language) -> list[Column]:
    def is_named(column: Column) -> bool:
        return column.named_language == language.primary

    def is_possible(column: Column) -> bool:
        return is_named(column) if column.named_language else not column.fits.rule_out(language)

    possible = _narrowed(columns, is_possible)
    return _narrowed(possible, lambda c: is_named(c) and c.heading is not Heading.MEANING)


def _best_fitting(columns: list[Column], language: Language) -> list[Column]:
    best, second, *_ = sorted(columns, key=lambda column: column.fits[language], reverse=True)
    leads = best.fits.suggest(language) and best.fits[language] > 2 * LEAD * second.fits[language]
    # Hard English words are explained by common ones, so there the better fit proves nothing.
    return [best] if leads and (best is columns[0] or language.primary != "en") else columns


def _defines(column: Column, words: Column) -> bool:
    """Whether it explains words in phrases of their own language, as "a big cat" does tiger."""
    if column.heading is Heading.LANGUAGE or words.spaced_share >= 0.5:
        return False
    is_english = column.fits.suggest(ENGLISH) and words.language in (None, ENGLISH)
    is_alike = words.language is not None and words.language == column.language
    return column.spaced_share > 0.5 and (is_english or is_alike)


def _are_forms(columns: list[Column], rows: list[Row]) -> bool:
    """Whether the other columns inflect the first, as in "go,went,gone"."""
    language = columns[0].language
    if not language or any(column.language not in (None, language) for column in columns):
        return False
    entries = (", ".join(filter(None, (c.cell(row) for c in columns))) for row in rows)
    single = sum(len(trimmed(entry, grammar_of(language)).words) == 1 for entry in entries)
    return single >= 0.7 * len(rows)


def _is_running_list(columns: list[Column], rows: list[Row]) -> bool:
    """Words that run on from line to line, where a table would have rows of one width."""
    filled = [[cell for cell in row[:MAX_COLUMNS] if cell] for row in rows]
    every = [cell for row in filled for cell in row]
    if len(rows) == 1:
        words = list(filter(cells.is_word, every))
        return len(words) > 2 or (len(words) == 2 and len({" " in word for word in words}) == 1)
    if len(set(map(len, filled))) == 1 or len(filled[0]) < 3:
        return False
    if sum(map(cells.is_word, every)) < 0.8 * len(every):
        return False
    wordy = [column for column in columns if column.word_share >= 0.5 and not column.is_label]
    languages = {column.language for column in wordy[:MOST_CANDIDATES]} - {None}
    return len(wordy) > 1 and len(languages) < 2 and not _are_forms(wordy, rows)
