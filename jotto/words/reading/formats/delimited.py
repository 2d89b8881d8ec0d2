"""CSV and its relatives, with comments between the rows."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator

from jotto.engine import InputError
from jotto.words.reading.cells import Row

OnComment = Callable[[str], object]

COMMENT = re.compile(r"\s*(?:#(?!\s*[,;|\t])|//)")
END = "\0"  # No line can hold it.


def uncommented(lines: Iterable[str], on_comment: OnComment) -> Iterator[str]:
    for line in lines:
        if ("#" in line or "//" in line) and COMMENT.match(line):
            on_comment(line)
        else:
            yield line


def delimited(separator: str, lines: Iterable[str], on_comment: OnComment) -> Iterator[Row]:
    held: list[str] = []  # The lines of the row that is being read.

    def feed() -> Iterator[str]:
        for line in lines:
            # Inside a quoted cell, a line is text whatever it begins with.
            if not held and ("#" in line or "//" in line) and COMMENT.match(line):
                on_comment(line)
            else:
                held.append(line)
                yield line
        # A quotation mark that is never closed would swallow the remaining lines, and END too.
        yield from ("\n", END)

    rows = csv.reader(feed(), delimiter=separator, skipinitialspace=True)
    last_whole_line = 0
    try:
        for row in rows:
            if row and END in row[-1]:
                if row == [END]:
                    return
                break
            if len(held) > 1 and _has_stray_quotes(held, separator):
                yield from ([cell.strip() for cell in line.split(separator)] for line in held)
            else:
                yield list(map(str.strip, row))
            last_whole_line = rows.line_num
            held.clear()
    except csv.Error:
        pass
    raise InputError(
        f"row {last_whole_line + 1} has a quotation mark that is never closed, or a cell that is "
        "far too long. Correct that row."
    )


def _has_stray_quotes(lines: list[str], separator: str) -> bool:
    """Two plurals written as "-e would otherwise make one cell of all the rows between them."""
    try:
        next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    return False
