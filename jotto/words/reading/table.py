"""What every kind of file is reduced to, and what the user can say about it."""

from collections.abc import Iterable
from dataclasses import dataclass

from jotto.words.languages import Language
from jotto.words.reading.cells import Row

ALL = "all"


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


@dataclass(frozen=True)
class Table:
    rows: Iterable[Row]
    header: Row | None = None
    """The headings, if the format gives them; empty if it rules them out."""
    column: str | None = None
    """Where the words are, if the format has settled that."""
