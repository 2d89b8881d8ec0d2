"""Excel's present format, through openpyxl, which reads a sheet as a stream."""

import posixpath
import re
import warnings
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import IO, Any, NamedTuple
from zipfile import ZipFile

from jotto.extras import require
from jotto.words.reading.cells import Row, as_cell
from jotto.words.reading.formats.archive import attributes, blocks, damage_reported
from jotto.words.reading.formats.workbook import MAX_ROWS, Sheet
from jotto.words.reading.source import chunks

WORKBOOK = "xl/workbook.xml"
HIDDEN_ROW = re.compile(rb"""row\s[^<>]{0,300}\bhidden=["'](?:1|true)""")
# A formula that gave an empty text has been worked out, and its cell has the type "str".
BARE_FORMULA = re.compile(
    rb'<c\b(?![^<>]*t="str")[^<>]*><f\b[^<>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)
OVERLAP = 400


class Survey(NamedTuple):
    """What openpyxl's stream does not tell."""

    hidden_rows: int
    has_bare_formulas: bool


def xlsx_sheets(file: IO[bytes], archive: ZipFile) -> list[Sheet]:
    require("openpyxl", "Reading a workbook")
    import openpyxl

    # openpyxl warns of every style and extension that it skips, and none affects a word.
    warnings.filterwarnings("ignore", module="openpyxl")
    with damage_reported("workbook"):
        book = openpyxl.load_workbook(file, read_only=True, data_only=True)
        members = _members(archive)
    formulas = cache(partial(openpyxl.load_workbook, file, read_only=True))
    survey = cache(lambda title: _survey(archive, members, title))

    def rows(title: str) -> Iterator[Row]:
        with damage_reported("workbook"):
            values = _values(book[title])
            if survey(title).has_bare_formulas:
                values = map(_or_formulas, values, _values(formulas()[title]))
            yield from (list(map(_cell, row)) for row in values if row.count(None) < len(row))

    def sheet(title: str, state: str) -> Sheet:
        return Sheet(
            title, state == "visible", lambda: rows(title), lambda: survey(title).hidden_rows
        )

    return [sheet(each.title, each.sheet_state) for each in book.worksheets]


def _values(sheet: Any) -> Iterator[Sequence[object]]:
    sheet.reset_dimensions()  # Some programs state the sheet's extent wrongly.
    yield from sheet.iter_rows(max_row=MAX_ROWS, values_only=True)


def _or_formulas(values: Sequence[object], formulas: Sequence[object]) -> list[object]:
    """A program that writes a formula need not work it out."""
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
    """The member of the archive that holds each sheet, by title."""
    links = blocks(archive, "xl/_rels/workbook.xml.rels", ["Relationship"])
    targets = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")) for link, _ in links}
    sheets = (attributes(sheet) for sheet, _ in blocks(archive, WORKBOOK, ["sheet"]))
    return {sheet["name"]: targets.get(sheet.get("id"), "").lstrip("/") for sheet in sheets}


def _survey(archive: ZipFile, members: dict[str, str], title: str) -> Survey:
    hidden, bare, rest = 0, False, b""
    with damage_reported("workbook"), archive.open(members[title]) as file:
        for chunk in chunks(file):
            text = rest + chunk
            if b"hidden" in text:
                hidden += len(HIDDEN_ROW.findall(text)) - len(HIDDEN_ROW.findall(rest))
            bare = bare or (b"</f>" in text and bool(BARE_FORMULA.search(text)))
            rest = text[-OVERLAP:]
    return Survey(hidden, bare)
