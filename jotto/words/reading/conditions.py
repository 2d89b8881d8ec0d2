"""Taking only the rows that --where asks for."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from jotto.engine import InputError
from jotto.engine.phrases import listed, quote
from jotto.words.reading import cells, reasons
from jotto.words.reading.cells import Row
from jotto.words.reading.columns import SHOWN, Column, chosen
from jotto.words.reading.table import Condition
from jotto.words.report import Report

Wanted = dict[Column, set[str | float]]


def wanted_values(columns: list[Column], conditions: Sequence[Condition]) -> Wanted:
    wanted: Wanted = {}
    for name, value in conditions:
        column = chosen(columns, name, "--where")
        wanted.setdefault(column, set()).add(_key(value, column))
    return wanted


def matching(
    rows: Iterable[Row], wanted: Wanted, words: Column | None, report: Report
) -> Iterator[Row]:
    found = False
    for row in rows:
        if all(_key(column.cell(row), column) in values for column, values in wanted.items()):
            found = True
            yield row
        else:
            report.skip(reasons.LEFT_OUT, words.cell(row) if words else " ".join(filter(None, row)))
    if not found:
        held = (
            f"Column {column} has {listed(map(quote, list(dict.fromkeys(column.sample))[:SHOWN]))}"
            for column in wanted
            if column.sample
        )
        raise InputError(". ".join(["no row is as --where asks", *held]) + ".")


def _key(text: str, column: Column) -> str | float:
    """Case does not matter, and 02 is 2."""
    number = cells.number(text, column.mark) if text.strip().isdigit() else None
    plain = " ".join(unicodedata.normalize("NFC", text).casefold().split())
    return plain if number is None else number
