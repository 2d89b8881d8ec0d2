"""Excel workbooks."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO, Any

from jotto.engine import InputError, JottoError
from jotto.engine.phrases import listed, quote
from jotto.words.optional_dependencies import require
from jotto.words.reading.cells import Row, as_cell, is_word
from jotto.words.reading.source import check_size
from jotto.words.reading.table import ReadOptions, Table

EXCEL_ROWS = 1 << 20
SAMPLE_ROWS = 200
SHOWN = 8


def workbook_table(file: IO[bytes], options: ReadOptions, notes: list[str]) -> Table:
    with _damage_reported():
        # zipfile never unpacks more than a member's stated size, so these can be trusted.
        members = zipfile.ZipFile(file).infolist()
        check_size(sum(member.file_size for member in members))
        if not any(member.filename.startswith("xl/") for member in members):
            raise InputError("it is no Excel workbook. Save the words as text, CSV or xlsx.")
        require("openpyxl", "Reading a workbook")
        import openpyxl

        sheets = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets
        sheet = _named(sheets, options.sheet) if options.sheet else _with_words(sheets)
    if len(sheets) > 1:
        notes.append(f"Read the sheet {quote(sheet.title)}. For another, use --sheet.")
    return Table(_rows(sheet))


def _named(sheets: list[Any], name: str) -> Any:
    numbers = {str(place): sheet for place, sheet in enumerate(sheets, 1)}
    titles = {sheet.title.strip().lower(): sheet for sheet in sheets}
    if sheet := (numbers | titles).get(name.strip().lower()):
        return sheet
    raise InputError(f"it has no sheet {quote(name)}. Give --sheet {_titles(sheets, 'or')}.")


def _with_words(sheets: list[Any]) -> Any:
    def has_words(sheet: Any) -> bool:
        cells = (cell for row in islice(_rows(sheet), SAMPLE_ROWS) for cell in row)
        return sum(map(is_word, cells)) > 1

    visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    filled = list(filter(has_words, visible))
    if len(filled) > 1:
        raise InputError(
            f"the sheets {_titles(filled, 'and')} all have words. Choose one with --sheet NAME."
        )
    return (filled or visible)[0]


def _titles(sheets: list[Any], conjunction: str) -> str:
    return listed((quote(sheet.title) for sheet in sheets[:SHOWN]), conjunction)


def _rows(sheet: Any) -> Iterator[Row]:
    with _damage_reported():
        sheet.reset_dimensions()  # Some programs state the sheet's extent wrongly.
        for values in sheet.iter_rows(max_row=EXCEL_ROWS, values_only=True):
            if any(values):
                yield [as_cell(value) for value in values]


@contextmanager
def _damage_reported() -> Iterator[None]:
    # openpyxl warns of every style and extension that it skips, and none affects a word.
    warnings.filterwarnings("ignore", module="openpyxl")
    try:
        yield
    except (JottoError, MemoryError):
        raise
    except Exception:  # A damaged workbook can raise nearly anything from the zip and XML readers.
        raise InputError("the workbook is damaged. Save it again, as xlsx or CSV.") from None
