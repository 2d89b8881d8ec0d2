"""What every kind of file is reduced to, and what the user can say about it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from jotto.engine import InputError
from jotto.words.languages import Language
from jotto.words.reading.cells import Row

ALL = "all"
NONE = "none"


class Condition(NamedTuple):
    column: str
    value: str


@dataclass(frozen=True)
class ReadOptions:
    """The options that settle an ambiguous file. A column is a heading, or a number from 1."""

    column: str | None = None
    """Where the words are; `ALL` for every cell."""
    counts: str | None = None
    ranks: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    language: Language | None = None
    meanings: str | None = None
    """Where the meanings are; `NONE` to keep none."""
    where: tuple[Condition, ...] = ()
    """A row is taken if it has one of the values given for each of these columns."""
    text: bool = False
    """Whether the file is running text."""
    base_language: Language | None = None
    """Stands in for `language` in reading the words, but does not rank them."""

    def __post_init__(self) -> None:
        if self.text and self.columns:
            raise InputError(
                "Running text has no columns. Leave out --text, or the options that name a column."
            )

    @property
    def columns(self) -> list[str]:
        """All that the options name."""
        named = [self.column, self.counts, self.ranks, self.meanings]
        return [*filter(None, named), *(condition.column for condition in self.where)]

    @property
    def known_language(self) -> Language | None:
        return self.language or self.base_language


@dataclass(frozen=True)
class Table:
    rows: Iterable[Row]
    header: Row | None = None
    """The headings, if the format gives them; empty if it rules them out."""
    column: str | None = None
    """Where the words are, if the format has settled that."""
    front: int | None = None
    """In flashcards, the index of the first side. The second follows it."""
