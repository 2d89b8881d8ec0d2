"""Pupils by words, with the hardest word first. A room and homework both report in this table."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from jotto.files import csv_file, spreadsheet_cell


class WordColumn(NamedTuple):
    """How a class did on one word."""

    word: str
    marks: Mapping[str, str | int]
    """By the pupil's name."""
    succeeded: int
    tried: int
    effort: float
    """It breaks a tie: of two words with the same share of successes, more is harder."""

    @property
    def ease(self) -> tuple[float, float]:
        """What the words are sorted by. One that nobody has tried comes last."""
        share = self.succeeded / self.tried if self.tried else math.inf
        return share, -self.effort


def hardest_first(columns: Iterable[WordColumn]) -> list[WordColumn]:
    return sorted(columns, key=lambda column: column.ease)


def report_csv(names: Iterable[str], columns: Sequence[WordColumn]) -> bytes:
    """Return a row for each pupil, in alphabetical order, with the columns as they are given."""
    rows = (
        [spreadsheet_cell(name), *(column.marks.get(name, "") for column in columns)]
        for name in sorted(names, key=str.casefold)
    )
    return csv_file(["name", *(spreadsheet_cell(column.word) for column in columns)], rows)
