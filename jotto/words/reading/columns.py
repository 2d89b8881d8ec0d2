"""Choosing the column of words, and the column that ranks them."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise, zip_longest

from jotto.engine import InputError
from jotto.engine.phrases import listed, quote
from jotto.words.reading import cells
from jotto.words.reading.cells import Heading, Row
from jotto.words.reading.table import ALL, ReadOptions

MAX_COLUMNS = 200
SHOWN = 6
PARTS_OF_SPEECH = "n v a r j adj adv noun verb adjective adverb prep pron conj det m f"


class Order(Enum):
    FILE = auto()
    COUNT = auto()
    RANK = auto()


@dataclass(frozen=True)
class Column:
    index: int
    name: str
    sample: list[str]
    """Its first cells that are not empty."""

    def __str__(self) -> str:
        return quote(self.name) if self.name else str(self.index + 1)

    @cached_property
    def mark(self) -> str:
        return cells.decimal_mark(self.sample)

    @property
    def heading(self) -> Heading | None:
        return cells.heading(self.name)

    @property
    def numbers(self) -> list[float]:
        """Its numbers, if they are most of it."""
        values = [n for cell in self.sample if (n := cells.number(cell, self.mark)) is not None]
        return values if len(values) > len(self.sample) / 2 else []

    @property
    def word_share(self) -> float:
        return sum(map(cells.is_word, self.sample)) / max(len(self.sample), 1)

    @property
    def is_label(self) -> bool:
        """Whether it sorts the words into a few kinds, such as parts of speech."""
        kinds = {cell.lower() for cell in self.sample}
        return kinds <= {*PARTS_OF_SPEECH.split()} or len(kinds) <= len(self.sample) / 3


def columns_of(header: Row, rows: list[Row]) -> list[Column]:
    grid = zip_longest(*(row[:MAX_COLUMNS] for row in (header, *rows)), fillvalue="")
    return [
        Column(index, name.strip(), [cell for cell in sample if cell])
        for index, (name, *sample) in enumerate(grid)
    ]


def word_column(columns: list[Column], rows: list[Row], choice: str | None) -> Column | None:
    """None means that every cell is a word."""
    if choice:
        return None if choice.strip().lower() == ALL else _chosen(columns, choice, "--column")
    wordy = [column for column in columns if column.word_share >= 0.5]
    named = [c for c in columns if c.heading is Heading.WORD and c.word_share]
    likely = named or [column for column in wordy if not column.is_label] or wordy
    if len(likely) < 2:
        return likely[0] if likely else max(columns, key=lambda column: column.word_share)
    if not any(column.name for column in columns) and _is_running_list(rows):
        return None
    options = (f"{column} ({quote(column.sample[0])})" for column in likely[:SHOWN])
    raise InputError(
        f"the columns {listed(options)} could each be the words. Choose one by its heading or "
        f"number, as in --column {likely[0].index + 1}, or take them all with --column {ALL}."
    )


def ranking(
    columns: list[Column], words: Column, options: ReadOptions, notes: list[str]
) -> tuple[Order, Column | None]:
    if options.counts:
        return Order.COUNT, _chosen(columns, options.counts, "--counts")
    if options.ranks:
        return Order.RANK, _chosen(columns, options.ranks, "--ranks")
    numeric = [column for column in columns if column is not words and column.numbers]
    for order, kind in (Order.COUNT, Heading.COUNT), (Order.RANK, Heading.RANK):
        for column in numeric:
            if column.heading is kind and not (
                column.name.lower() == "n" and _numbers_rows(column)
            ):
                notes.append(f"Ranked by the {order.name.lower()}s in column {column}.")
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
        notes.append(
            f"Took column {column} for {order.name.lower()}s. "
            f"If it holds {other[2:]}, use {other} {column}."
        )
        return order, column
    # Numbering stands before the words, so 1, 2, 3 after them may be counts after all.
    for column in (unexplained or [c for c in numeric if c.index > words.index])[:1]:
        notes.append(
            f"Ignored the numbers in column {column}. To rank by them, use --counts or --ranks."
        )
    return Order.FILE, None


def _chosen(columns: list[Column], choice: str, option: str) -> Column:
    numbers = {str(column.index + 1): column for column in columns}
    names = {column.name.lower(): column for column in reversed(columns) if column.name}
    if column := (numbers | names).get(choice.strip().lower()):
        return column
    raise InputError(
        f"it has no column {quote(choice)}. Give {option} {listed(columns[:SHOWN], 'or')}."
    )


def _is_running_list(rows: list[Row]) -> bool:
    """Words that run on from line to line, where a table would have rows of one width."""
    filled = [[cell for cell in row if cell] for row in rows]
    widths = set(map(len, filled))
    every = [cell for row in filled for cell in row[:MAX_COLUMNS]]
    wordy = sum(map(cells.is_word, every)) >= 0.8 * len(every)
    return len(rows) == 1 or (wordy and len(widths) > 1 and len(filled[0]) > 2)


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
