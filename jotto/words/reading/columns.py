"""The columns of a table, as its first rows show them."""

from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

from jotto.engine import InputError
from jotto.engine.phrases import listed, quote
from jotto.words.languages import LANGUAGES, Language
from jotto.words.reading import cells, headings
from jotto.words.reading.cells import Row
from jotto.words.reading.headings import Heading
from jotto.words.reading.vocabulary.grammar import terms
from jotto.words.reading.vocabulary.grammars import LENIENT, NOTES, WORD_CLASSES
from jotto.words.reading.vocabulary.headword import roles
from jotto.words.reading.vocabulary.identification import Fits, fits

MAX_COLUMNS = 200
SHOWN = 6
LABELS = NOTES | WORD_CLASSES | terms("a r j x prep det true false yes no")


@dataclass(frozen=True, eq=False)
class Column:
    index: int
    name: str
    sample: list[str]
    """Its first cells that are not empty."""

    def __str__(self) -> str:
        return quote(self.name) if self.name else str(self.index + 1)

    def cell(self, row: Row) -> str:
        return row[self.index] if self.index < len(row) else ""

    @cached_property
    def mark(self) -> str:
        return cells.decimal_mark(self.sample)

    @cached_property
    def heading(self) -> Heading | None:
        return headings.heading(self.name)

    @cached_property
    def named_language(self) -> str:
        """The code of the language that its heading names."""
        return headings.language_code(self.name)

    @cached_property
    def numbers(self) -> list[float]:
        """Its numbers, if they are most of it."""
        values = [n for cell in self.sample if (n := cells.number(cell, self.mark)) is not None]
        return values if len(values) > len(self.sample) / 2 else []

    @cached_property
    def word_share(self) -> float:
        return 0 if self.numbers else self._share(sum(map(cells.is_word, self.sample)))

    @cached_property
    def spaced_share(self) -> float:
        return self._share(sum(" " in cells.entry(cell) for cell in self.sample))

    @cached_property
    def is_text(self) -> bool:
        """Whether it has words or phrases, and not numbers, dates, blanks or pronunciations."""
        texts = (cell for cell in map(cells.entry, self.sample) if cell[:1] not in "/[")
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
        return fits(list(map(cells.entry, self.sample)))

    @cached_property
    def language(self) -> Language | None:
        return LANGUAGES.get(self.named_language) if self.named_language else self.fits.plain

    def _share(self, count: int) -> float:
        return count / max(len(self.sample), 1)


def _is_label(text: str) -> bool:
    """As are "noun", "der" and "week 3"."""
    is_part = text[-1].isdigit() and headings.heading(text) is Heading.OTHER
    return is_part or text in LABELS or bool(roles(text, LENIENT))


def columns_of(header: Row, rows: list[Row]) -> list[Column]:
    grid = zip_longest(*(row[:MAX_COLUMNS] for row in (header, *rows)), fillvalue="")
    return [
        Column(index, name.strip(), [cell for cell in sample if cell])
        for index, (name, *sample) in enumerate(grid)
    ]


def chosen(columns: list[Column], choice: str, option: str) -> Column:
    numbers = {str(column.index + 1): column for column in columns}
    names = {column.name.lower(): column for column in reversed(columns) if column.name}
    if column := (numbers | names).get(choice.strip().lower()):
        return column
    raise InputError(
        f"it has no column {quote(choice)}. Give {option} {listed(columns[:SHOWN], 'or')}."
    )
