"""Workbooks from Excel and from OpenDocument programs, and choosing their sheet."""

import io
import posixpath
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import chain, islice, repeat
from typing import IO, Any, NamedTuple
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from jotto.engine import InputError
from jotto.english import counted, listed, quote
from jotto.extras import require
from jotto.words.importing.columns import columns_of, is_grammar
from jotto.words.importing.readers.word_processors import OPEN_CONTENT, text_of
from jotto.words.importing.report import Report
from jotto.words.importing.source import (
    LOCKED,
    attributes,
    check_size,
    chunks,
    damage_reported,
    tag_name,
    xml_blocks,
)
from jotto.words.importing.table import (
    ALL,
    SHOWN_ROWS,
    AmbiguousError,
    Choice,
    FileTable,
    Merge,
    ReadOptions,
    Row,
    as_cell,
    is_word,
    row_text,
    unmerged,
)

MAX_ROWS = 1 << 20
CELL_BYTES = 16
"""What a cell, even an empty one, counts towards the limit on size."""
SAMPLE_ROWS = 200
SHOWN = 8


class Worksheet(NamedTuple):
    title: str
    is_visible: bool
    rows: Callable[[], Iterable[Row]]
    hidden_rows: Callable[[], int]


def workbook_tables(
    sheets: Sequence[Worksheet], options: ReadOptions, report: Report
) -> Iterator[FileTable]:
    if not sheets:
        raise InputError("the workbook has no sheet of cells. Save the words as text or CSV.")
    report.sheets = [sheet.title for sheet in _visible(sheets)]
    chosen = _named(sheets, options.sheet) if options.sheet else _with_words(sheets)
    if len(sheets) > len(chosen):
        report.note(f"Read only {_titles(chosen, 'and')}. For another sheet, use --sheet.")
    if hidden := sum(sheet.hidden_rows() for sheet in chosen):
        report.note(
            f"Read {counted(hidden, 'hidden row')} too. To take some rows only, use --where."
        )
    return (FileTable(sheet.rows(), title=sheet.title) for sheet in chosen)


def _named(sheets: Sequence[Worksheet], name: str) -> Sequence[Worksheet]:
    numbers = {str(place): [sheet] for place, sheet in enumerate(sheets, 1)}
    titles = {sheet.title.strip().lower(): [sheet] for sheet in sheets}
    if found := ({ALL: _visible(sheets)} | numbers | titles).get(name.strip().lower()):
        return found
    raise InputError(f"it has no sheet {quote(name)}. Give --sheet {_titles(sheets, 'or')}.")


def _visible(sheets: Sequence[Worksheet]) -> list[Worksheet]:
    return [sheet for sheet in sheets if sheet.is_visible] or list(sheets)


def _with_words(sheets: Sequence[Worksheet]) -> Sequence[Worksheet]:
    visible = _visible(sheets)
    filled = list(filter(_has_vocabulary, visible)) if len(visible) > 1 else visible
    if len(filled) > 1:
        raise _which_sheet(filled)
    return (filled or visible)[:1]


def _has_vocabulary(sheet: Worksheet) -> bool:
    """Say whether a sheet has words in more than one row, and is no grammar table."""
    rows = _first_rows(sheet)
    rows_with_words = sum(any(map(is_word, row)) for row in rows)
    return rows_with_words > 1 and not is_grammar(columns_of([], rows))


def _first_rows(sheet: Worksheet) -> list[Row]:
    return list(islice(filter(any, sheet.rows()), SAMPLE_ROWS))


def _which_sheet(sheets: Sequence[Worksheet]) -> InputError:
    message = (
        f"the sheets {_titles(sheets, 'and')} all have words. Choose one with --sheet NAME, "
        f"or take them all with --sheet {ALL}."
    )
    choices = []
    for sheet in sheets[:SHOWN]:
        rows = [row_text(row) for row in _first_rows(sheet)[:SHOWN_ROWS]]
        choices.append(Choice(f"The sheet {quote(sheet.title)}", "sheet", sheet.title, rows))
    choices.append(Choice("All of the sheets", "sheet", ALL, []))
    return AmbiguousError(message, "Which sheet has the words?", choices)


def _titles(sheets: Sequence[Worksheet], conjunction: str) -> str:
    return listed((quote(sheet.title) for sheet in sheets[:SHOWN]), conjunction)


WORKBOOK = "xl/workbook.xml"
HIDDEN_ROW = re.compile(rb"""row\s[^<>]{0,300}\bhidden=["'](?:1|true)""")
# A formula that gave an empty text has been worked out, and its cell has the type "str".
BARE_FORMULA = re.compile(
    rb'<c\b(?![^<>]*t="str")[^<>]*><f\b[^<>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)
MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})["']""")
STRICT = b"purl.oclc.org/ooxml"
OVERLAP = 400


class SheetFacts(NamedTuple):
    """What openpyxl's stream does not tell."""

    hidden_rows: int
    has_bare_formulas: bool
    merges: set[Merge]


def xlsx_sheets(file: IO[bytes], archive: ZipFile) -> list[Worksheet]:
    """Return the sheets of an .xlsx workbook, whose rows are read only when they are asked for."""
    require("openpyxl", "Reading a workbook")
    import openpyxl

    # openpyxl warns of every style and extension that it skips, and none affects a word.
    warnings.filterwarnings("ignore", module="openpyxl")
    with damage_reported("workbook"):
        if STRICT in next(chunks(archive.open(WORKBOOK))):
            raise InputError(
                "it is a Strict Open XML workbook. Save it as an ordinary workbook, or as CSV."
            )
        book = openpyxl.load_workbook(file, read_only=True, data_only=True)
        members = _members(archive)
    formulas = cache(partial(openpyxl.load_workbook, file, read_only=True))
    survey = cache(lambda title: _survey(archive, members, title))

    def rows(title: str) -> Iterator[Row]:
        with damage_reported("workbook"):
            values = _values(book[title])
            if survey(title).has_bare_formulas:
                values = map(_or_formulas, values, _values(formulas()[title]))
            texts = (list(map(_cell, row)) if row.count(None) < len(row) else [] for row in values)
            yield from unmerged(texts, survey(title).merges)

    def sheet(title: str, state: str) -> Worksheet:
        return Worksheet(
            title, state == "visible", lambda: rows(title), lambda: survey(title).hidden_rows
        )

    return [sheet(each.title, each.sheet_state) for each in book.worksheets]


def _values(sheet: Any) -> Iterator[Sequence[object]]:
    sheet.reset_dimensions()  # Some programs state the sheet's extent wrongly.
    yield from sheet.iter_rows(max_row=MAX_ROWS, values_only=True)


def _or_formulas(values: Sequence[object], formulas: Sequence[object]) -> list[object]:
    """Put each formula in place of its missing value. Its program need not have worked it out."""
    return [
        getattr(f, "text", f) if v is None else v for v, f in zip(values, formulas, strict=True)
    ]


def _cell(value: object) -> str:
    if type(value) is int:
        return str(value)
    if type(value) is not str:
        return as_cell(value)
    if "_x00" in value:  # Excel writes a carriage return as _x000D_.
        return re.sub("_x00[01][0-9A-F]_", " ", value).strip()
    return value.strip()


def _members(archive: ZipFile) -> dict[str, str]:
    """Return the member of the archive that holds each sheet, by title."""
    links = xml_blocks(archive, "xl/_rels/workbook.xml.rels", ["Relationship"])
    targets = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")) for link, _ in links}
    sheets = (attributes(sheet) for sheet, _ in xml_blocks(archive, WORKBOOK, ["sheet"]))
    return {sheet["name"]: targets.get(sheet.get("id"), "").lstrip("/") for sheet in sheets}


def _survey(archive: ZipFile, members: dict[str, str], title: str) -> SheetFacts:
    """Scan a sheet's XML for hidden rows, merged cells and formulas that have no value.

    openpyxl does not report these when it reads a row at a time.
    """
    from openpyxl.utils import range_boundaries

    hidden = 0
    bare = False
    rest = b""
    merges = set()
    with damage_reported("workbook"), archive.open(members[title]) as file:
        for chunk in chunks(file):
            text = rest + chunk
            if b"hidden" in text:
                hidden += len(HIDDEN_ROW.findall(text)) - len(HIDDEN_ROW.findall(rest))
            bare = bare or (b"</f>" in text and bool(BARE_FORMULA.search(text)))
            for cells in MERGED.findall(text):
                left, top, right, bottom = (
                    int(n or 1) - 1 for n in range_boundaries(cells.decode())
                )
                merges.add(Merge(top, left, bottom, right))
            rest = text[-OVERLAP:]
    return SheetFacts(hidden, bare, merges)


def xls_sheets(data: bytes) -> list[Worksheet]:
    """Return the sheets of a workbook in Excel's older format."""
    require("xlrd", "Reading a workbook")
    import xlrd

    def text(cell: xlrd.sheet.Cell) -> str:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code.get(int(cell.value), "#N/A")
        return as_cell(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value)

    def rows(sheet: xlrd.sheet.Sheet) -> Iterator[Row]:
        merges = (
            Merge(top, left, end - 1, side - 1) for top, end, left, side in sheet.merged_cells
        )
        return unmerged((list(map(text, row)) for row in sheet.get_rows()), merges)

    def hidden_rows(sheet: xlrd.sheet.Sheet) -> int:
        return sum(bool(row.hidden) for row in sheet.rowinfo_map.values())

    sheets = []
    size = 0
    with damage_reported("workbook"):
        try:
            # Ragged rows keep one far cell from filling the whole grid.
            book = xlrd.open_workbook(
                file_contents=data,
                logfile=io.StringIO(),
                formatting_info=True,
                on_demand=True,
                ragged_rows=True,
            )
        except xlrd.biffh.XLRDError as error:
            raise InputError(LOCKED) if "encrypted" in str(error) else error from None
        for each in map(book.sheet_by_index, range(book.nsheets)):
            size += CELL_BYTES * sum(map(each.row_len, range(each.nrows)))
            check_size(size)
            is_visible = not each.visibility
            sheets.append(
                Worksheet(each.name, is_visible, partial(rows, each), partial(hidden_rows, each))
            )
    return sheets


# OpenDocument spreadsheets.
#
# One cell of XML can stand for a million by its count of repeats, and an empty one usually does.
# So repeats are charged to the limit on size before they are made, and empty ones cost nothing.


MOST_GAP = 100
MOST_REPEATED_CELLS = 200_000
"""A limit on cells with text. No list says the same thing so often, and it would take minutes."""


@dataclass
class _Grid:
    runs: list[tuple[Row, int]] = field(default_factory=list)
    """Each row, with how often it is repeated."""
    merges: list[Merge] = field(default_factory=list)
    height: int = 0
    hidden: int = 0

    def add(self, element: Element, times: int) -> Row:
        row, merges = _row(element, self.height)
        times = times if row else min(times, MOST_GAP)
        self.runs.append((row, times))
        self.merges += merges
        self.height += times
        if row and attributes(element).get("visibility", "visible") != "visible":
            self.hidden += times
        return row

    def cells_in(self, row: Row) -> int:
        """Count the cells of the last row, with those that its last merge covers."""
        return max(len(row), self.merges[-1].right + 1 if self.merges and row else 0)

    def rows(self) -> Iterator[Row]:
        rows = chain.from_iterable(repeat(row, times) for row, times in self.runs)
        return unmerged(rows, self.merges)

    def hidden_rows(self) -> int:
        return self.hidden


def ods_sheets(archive: ZipFile) -> list[Worksheet]:
    """Return the sheets of an OpenDocument workbook, with its repeated rows written out."""
    grids: dict[Element, _Grid] = {}
    hidden_styles = set()
    size = repeated = 0
    with damage_reported("workbook"):
        for block, ancestors in xml_blocks(
            archive, OPEN_CONTENT, ["table-row", "table-properties"]
        ):
            settings = attributes(block)
            if settings.get("display") == "false":
                hidden_styles.add(attributes(ancestors[-1]).get("name"))
            if tag_name(block) != "table-row":
                continue
            table = next(each for each in reversed(ancestors) if tag_name(each) == "table")
            grid = grids.setdefault(table, _Grid())
            times = _repeats(settings, "number-rows-repeated")
            row = grid.add(block, times)
            size += times * (sum(map(len, row)) + CELL_BYTES * len(row))
            check_size(size)
            repeated += (times - 1) * grid.cells_in(row)
            if repeated > MOST_REPEATED_CELLS:
                raise InputError(
                    f"it repeats the same cells over {MOST_REPEATED_CELLS:,} times. "
                    "Delete the repeated rows, or save the words as CSV."
                )
    tables = ((attributes(table), grid) for table, grid in grids.items())
    return [
        Worksheet(
            t.get("name", ""), t.get("style-name", "") not in hidden_styles, g.rows, g.hidden_rows
        )
        for t, g in tables
    ]


def _row(element: Element, place: int) -> tuple[Row, list[Merge]]:
    """Return the cells of an OpenDocument row, and the merges that begin in it."""
    row: Row = []
    merges = []
    gap = 0
    for cell in element:
        settings = attributes(cell)
        times = _repeats(settings, "number-columns-repeated")
        if tag_name(cell) == "covered-table-cell" or not (text := _text(cell, settings)):
            gap += times
            continue
        check_size(CELL_BYTES * (len(row) + gap + times))
        down, across = (_repeats(settings, f"number-{way}-spanned") for way in ("rows", "columns"))
        if down * across > 1:
            left = len(row) + gap
            merges.append(Merge(place, left, place + down - 1, left + across - 1))
        row += [""] * gap + [text] * times
        gap = 0
    return row, merges


def _text(cell: Element, settings: dict[str, str]) -> str:
    """Return a cell's text. A number or a truth value is read as stored, not as it is shown."""
    if "value" in settings:
        return as_cell(float(settings["value"]))
    text = settings.get("boolean-value") or text_of(cell).strip()
    is_bare_formula = not text and "formula" in settings and not len(cell)
    return settings["formula"].removeprefix("of:") if is_bare_formula else text


def _repeats(settings: dict[str, str], key: str) -> int:
    return max(1, int(settings.get(key, 1)))
