"""jotto's own table of a dictionary, which `dict export --table` writes and a build reads back.

It has a row for each entry: the word as it is played, the entry as it is written, its meaning, and
its level. The level is empty for an entry that an ordinary game does not draw.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from jotto.engine import InputError, Spelling
from jotto.english import listed, quote
from jotto.files import spreadsheet_cell
from jotto.words.contents import LEVELS
from jotto.words.glosses import runs_of_words
from jotto.words.importing.columns import Column
from jotto.words.importing.grammars import LENIENT
from jotto.words.importing.report import EMPTY, Report
from jotto.words.importing.table import Row, row_text
from jotto.words.importing.trimming import trimmed

SAME = str.maketrans("ıכמנפצ", "iךםןףץ")  # Letters that are the same in another case or place.
_bare = Spelling(fold_accents=True, phrases=True).normalise


class WordTableRow(NamedTuple):
    word: str
    entry: str
    meaning: str
    level: str


class WordTable(NamedTuple):
    rows: Iterable[WordTableRow]


def is_word_table(columns: Sequence[Column]) -> bool:
    """Say whether a table is jotto's own. Another may have its headings, but levels such as A1."""
    named = {column.name.lower(): column for column in columns}
    if not named.keys() >= {*WordTableRow._fields}:
        return False
    levels = named["level"].sample
    return sum(level.lower() in LEVELS for level in levels) >= len(levels) / 2


def read_word_table(rows: Iterable[Row], columns: Sequence[Column], report: Report) -> WordTable:
    """Read back a table that `dict export --table` wrote, and that a person may have edited."""
    named = {column.name.lower(): column for column in columns}
    own = [named[name] for name in WordTableRow._fields]
    for column in columns:
        if column not in own and column.sample:
            name = column.name or str(column.index + 1)
            report.leave_unused(name, len(column.sample), column.sample[0])

    def read() -> Iterator[WordTableRow]:
        for row in rows:
            word, entry, meaning, level = (_unguarded(column.cell(row)) for column in own)
            if level and level.lower() not in LEVELS:
                raise InputError(
                    f"{quote(word or entry)} has the level {quote(level)}. "
                    f"Make that {listed(LEVELS, 'or')}, or leave it empty."
                )
            if word or entry:
                yield WordTableRow(word, entry, meaning, level.lower())
            else:
                report.skip(EMPTY, row_text(row))

    return WordTable(read())


def _unguarded(text: str) -> str:
    """Drop the apostrophe that keeps a spreadsheet from taking a cell for a formula."""
    return text[1:] if spreadsheet_cell(text[1:]) == text else text


def spelling_in(entry: str, word: str) -> str:
    """Return the word as an entry spells it: forêt, for foret in "la forêt"."""
    for text in chain(runs_of_words(entry), trimmed(entry, LENIENT.with_phrases).words):
        if _bare(text).translate(SAME) == _bare(word).translate(SAME):
            return text
    raise InputError(
        f"the word {quote(word)} is not in its entry, {quote(entry)}. "
        "Correct the one that is wrong, or leave it empty."
    )
