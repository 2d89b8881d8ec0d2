"""Choosing the column that has the meanings of a table's words.

A heading decides, where there is one. Otherwise each column is tried, and one whose cells turn out
to be labels, forms of the words or example sentences gives way to the next.
"""

from collections.abc import Callable, Sequence

from jotto.words.importing import signs
from jotto.words.importing.columns import ENGLISH, Column
from jotto.words.importing.header import ColumnKind
from jotto.words.importing.table import Covered, Row

MOSTLY = 0.7


def meaning_column(
    columns: Sequence[Column], words: Column, rows: Sequence[Row], front: int | None
) -> Column | None:
    """Return the column of meanings, if there is one. `front` is a flashcard's first side."""
    others = [column for column in columns if column is not words and column.is_text]
    others = [each for each in others if not _translates_an_example(each, others, words, rows)]
    # A merged cell puts a copy of its word in the next column.
    others.sort(key=lambda column: _share(_is_a_copy, column, words, rows))
    if headed := _by_heading(others, words):
        return headed
    sides = [column for column in others if front is not None and column.index - front in (0, 1)]
    if front is not None and not sides:
        return None
    possible = [*sides[:1], *(each for each in others if _may_explain(each, words, rows))]
    # A translation is the best meaning, and a sentence that uses the word is the last resort.
    translations = [column for column in possible if _is_foreign(column, words)]
    definitions = [
        column for column in possible if _share(signs.is_example, column, words, rows) < MOSTLY
    ]
    return next(iter(translations or definitions or possible), None)


def _by_heading(others: Sequence[Column], words: Column) -> Column | None:
    """Find a column headed "Meaning", else "English", else any other language."""
    meanings = [column for column in others if column.heading is ColumnKind.MEANING]
    own_language = words.named_language or words.language
    headed = [each for each in others if each.heading in (ColumnKind.LANGUAGE, ColumnKind.WORD)]
    translations = [
        each for each in headed if (each.named_language or each.language) != own_language
    ]
    english = [column for column in translations if column.named_language == "en"]
    return next(iter(meanings or english or translations), None)


def _may_explain(column: Column, words: Column, rows: Sequence[Row]) -> bool:
    if column.is_label or len(column.sample) <= len(words.sample) / 2:
        return False
    if _is_foreign(column, words):
        return True
    return not column.name and _share(signs.is_a_form, column, words, rows) <= MOSTLY


def _is_foreign(column: Column, words: Column) -> bool:
    """Say whether a column is in another language than the words, or in another script."""
    if column.heading is not None:
        return False
    language = words.language or ENGLISH
    # A fit is -1 for an entry with a letter that the language lacks.
    has_other_letters = column.fits[language] < -0.5 and words.fits[language] >= 0
    return has_other_letters or column.language not in (None, words.language)


def _translates_an_example(
    column: Column, others: Sequence[Column], words: Column, rows: Sequence[Row]
) -> bool:
    """Say whether a column has sentences that follow the examples, in another language."""
    before = next((other for other in others if other.index == column.index - 1), None)
    if not before or sum(map(signs.is_sentence, column.sample)) <= len(column.sample) / 2:
        return False
    follows_examples = _share(signs.is_example, before, words, rows) > 0.5
    # An English example may be followed by an English definition, which is a meaning.
    return follows_examples and column.fits.suggest(ENGLISH) != before.fits.suggest(ENGLISH)


def _is_a_copy(cell: str, word: str) -> bool:
    return isinstance(cell, Covered) and cell == word


def _share(
    test: Callable[[str, str], bool], column: Column, words: Column, rows: Sequence[Row]
) -> float:
    """Return the share of a column's cells that pass a test, each taken with its row's word."""
    pairs = [(column.cell(row), words.cell(row)) for row in rows]
    filled = [(cell, word) for cell, word in pairs if cell.strip() and word.strip()]
    return sum(test(cell, word) for cell, word in filled) / max(len(filled), 1)
