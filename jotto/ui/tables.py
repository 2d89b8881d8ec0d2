"""Tables and bar charts as plain lines."""

import sys
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from jotto.engine.phrases import printable

BAR_WIDTH = 30


def width(text: str) -> int:
    """Columns on a terminal, where some characters take two."""
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in text)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    """Aligned columns; those that hold numbers are set flush right."""
    body = [list(row) for row in rows]
    numeric = [any(isinstance(row[index], int) for row in body) for index in range(len(header))]
    cells = [[_cell(value) for value in row] for row in (header, *body)]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(_padded, row, widths, numeric)).rstrip() for row in cells]


def _cell(value: object) -> str:
    return f"{value:,}" if isinstance(value, int) else printable(str(value))


def _padded(text: str, columns: int, flush_right: bool) -> str:
    gap = " " * (columns - width(text))
    return gap + text if flush_right else text + gap


def bars(counts: Mapping[int, int], columns: int = BAR_WIDTH) -> list[str]:
    """A bar for each number of guesses, from the fewest to the most."""
    if not counts:
        return []
    block = "█" if encodable("█") else "#"
    tallest = max(counts.values())
    every = range(min(counts), max(counts) + 1)
    lines = []
    for guesses in every if len(every) <= 12 else sorted(counts):
        count = counts.get(guesses, 0)
        bar = block * max(1, round(columns * count / tallest)) + " " if count else ""
        lines.append(f"{guesses:>3} {bar}{count:,}")
    return lines


def encodable(text: str) -> bool:
    try:
        text.encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except UnicodeEncodeError:
        return False
    return True
