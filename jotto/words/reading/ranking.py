"""Choosing the column of numbers that ranks the words."""

from enum import Enum, auto
from itertools import pairwise

from jotto.engine import InputError
from jotto.engine.phrases import listed
from jotto.words.reading.columns import SHOWN, Column
from jotto.words.reading.headings import Heading
from jotto.words.report import Report


class Order(Enum):
    FILE = auto()
    COUNT = auto()
    RANK = auto()


def ranking(columns: list[Column], words: Column, report: Report) -> tuple[Order, Column | None]:
    numeric = [column for column in columns if column is not words and column.numbers]
    for order, kind in (Order.COUNT, Heading.COUNT), (Order.RANK, Heading.RANK):
        for column in numeric:
            if column.heading is kind and not (
                column.name.lower() == "n" and _numbers_rows(column)
            ):
                report.note(f"Ranked by the {order.name.lower()}s in column {column}.")
                return order, column
    unexplained = [column for column in numeric if not _numbers_rows(column)]
    unnamed = [column for column in unexplained if not column.name]
    if len(unnamed) > 1 and not _agree(unnamed):
        raise InputError(
            f"the columns {listed(unnamed[:SHOWN])} rank the words differently. "
            "Choose one with --counts COLUMN or --ranks COLUMN."
        )
    for column in unnamed:
        is_rank = column.index < words.index and _is_shuffled_numbering(column)
        order, other = (Order.RANK, "--counts") if is_rank else (Order.COUNT, "--ranks")
        report.note(
            f"Took column {column} for {order.name.lower()}s. "
            f"If it holds {other[2:]}, use {other} {column}."
        )
        return order, column
    # Numbering stands before the words, so 1, 2, 3 after them may be counts after all.
    for column in (unexplained or [c for c in numeric if c.index > words.index])[:1]:
        report.note(
            f"Ignored the numbers in column {column}. To rank by them, use --counts or --ranks."
        )
    return Order.FILE, None


def _numbers_rows(column: Column) -> bool:
    """1, 2, 3 and so on, which only repeats the order of the file."""
    steps = [later - earlier for earlier, later in pairwise(column.numbers)]
    return min(steps, default=1) > 0 and steps.count(1) >= len(steps) / 2


def _is_shuffled_numbering(column: Column) -> bool:
    numbers = column.numbers
    is_whole = sorted(numbers) == list(range(1, len(numbers) + 1))
    return is_whole and numbers != sorted(numbers, reverse=True)


def _agree(columns: list[Column]) -> bool:
    orders = {tuple(sorted(range(len(n)), key=n.__getitem__)) for n in (c.numbers for c in columns)}
    return len(orders) == 1
