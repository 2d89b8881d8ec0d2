"""Choosing a workbook's sheet, whichever program saved it."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from jotto.engine import InputError
from jotto.engine.phrases import counted, listed, quote
from jotto.words.reading.cells import Row, is_word
from jotto.words.reading.table import ReadOptions, Table
from jotto.words.report import Report

MAX_ROWS = 1 << 20
CELL_BYTES = 16
"""What a cell, even an empty one, counts towards the limit on size."""
SAMPLE_ROWS = 200
SHOWN = 8


class Sheet(NamedTuple):
    title: str
    is_visible: bool
    rows: Callable[[], Iterable[Row]]
    hidden_rows: Callable[[], int]


def workbook_table(sheets: Sequence[Sheet], options: ReadOptions, report: Report) -> Table:
    if not sheets:
        raise InputError("the workbook has no sheet of cells. Save the words as text or CSV.")
    sheet = _named(sheets, options.sheet) if options.sheet else _with_words(sheets)
    if len(sheets) > 1:
        report.note(f"Read the sheet {quote(sheet.title)}. For another, use --sheet.")
    if hidden := sheet.hidden_rows():
        report.note(
            f"Read {counted(hidden, 'hidden row')} too. To take some rows only, use --where."
        )
    return Table(sheet.rows())


def _named(sheets: Sequence[Sheet], name: str) -> Sheet:
    numbers = {str(place): sheet for place, sheet in enumerate(sheets, 1)}
    titles = {sheet.title.strip().lower(): sheet for sheet in sheets}
    if sheet := (numbers | titles).get(name.strip().lower()):
        return sheet
    raise InputError(f"it has no sheet {quote(name)}. Give --sheet {_titles(sheets, 'or')}.")


def _with_words(sheets: Sequence[Sheet]) -> Sheet:
    visible = [sheet for sheet in sheets if sheet.is_visible] or sheets
    filled = list(filter(_has_words, visible)) if len(visible) > 1 else visible
    if len(filled) > 1:
        raise InputError(
            f"the sheets {_titles(filled, 'and')} all have words. Choose one with --sheet NAME."
        )
    return (filled or visible)[0]


def _has_words(sheet: Sheet) -> bool:
    cells = (cell for row in islice(sheet.rows(), SAMPLE_ROWS) for cell in row)
    return len(list(islice(filter(is_word, cells), 2))) > 1


def _titles(sheets: Sequence[Sheet], conjunction: str) -> str:
    return listed((quote(sheet.title) for sheet in sheets[:SHOWN]), conjunction)
