"""Excel's format until 2003, through xlrd."""

import io
from collections.abc import Iterator
from functools import partial

from jotto.extras import require
from jotto.words.reading.cells import Row, as_cell
from jotto.words.reading.formats.archive import damage_reported
from jotto.words.reading.formats.workbook import CELL_BYTES, Sheet
from jotto.words.reading.source import check_size


def xls_sheets(data: bytes) -> list[Sheet]:
    require("xlrd", "Reading a workbook")
    import xlrd

    def text(cell: xlrd.sheet.Cell) -> str:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code.get(int(cell.value), "#N/A")
        return as_cell(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value)

    def rows(sheet: xlrd.sheet.Sheet) -> Iterator[Row]:
        return (list(map(text, row)) for row in sheet.get_rows())

    def hidden_rows(sheet: xlrd.sheet.Sheet) -> int:
        return sum(bool(row.hidden) for row in sheet.rowinfo_map.values())

    sheets, size = [], 0
    with damage_reported("workbook"):
        # Ragged rows keep one far cell from filling the whole grid.
        book = xlrd.open_workbook(
            file_contents=data,
            logfile=io.StringIO(),
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
        )
        for each in map(book.sheet_by_index, range(book.nsheets)):
            check_size(size := size + CELL_BYTES * sum(map(each.row_len, range(each.nrows))))
            is_visible = not each.visibility
            sheets.append(
                Sheet(each.name, is_visible, partial(rows, each), partial(hidden_rows, each))
            )
    return sheets
