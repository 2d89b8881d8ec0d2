"""OpenDocument spreadsheets.

One cell of XML can stand for a million by its count of repeats, and an empty one usually does.
So repeats are charged to the limit on size before they are made, and empty ones cost nothing.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, repeat
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from jotto.words.reading.cells import Row, as_cell
from jotto.words.reading.formats.archive import attributes, blocks, damage_reported, name
from jotto.words.reading.formats.documents import OPEN_CONTENT, text_of
from jotto.words.reading.formats.workbook import CELL_BYTES, Sheet
from jotto.words.reading.source import check_size


@dataclass
class _Grid:
    runs: list[tuple[Row, int]] = field(default_factory=list)
    """Each row, with how often it is repeated."""
    hidden: int = 0

    def rows(self) -> Iterator[Row]:
        return chain.from_iterable(repeat(row, times) for row, times in self.runs)

    def hidden_rows(self) -> int:
        return self.hidden


def ods_sheets(archive: ZipFile) -> list[Sheet]:
    grids: dict[Element, _Grid] = {}
    hidden_styles, size = set(), 0
    with damage_reported("workbook"):
        for block, ancestors in blocks(archive, OPEN_CONTENT, ["table-row", "table-properties"]):
            settings = attributes(block)
            if settings.get("display") == "false":
                hidden_styles.add(attributes(ancestors[-1]).get("name"))
            if name(block) != "table-row":
                continue
            table = next(each for each in reversed(ancestors) if name(each) == "table")
            grid = grids.setdefault(table, _Grid())
            if row := _row(block):
                times = _repeats(settings, "number-rows-repeated")
                check_size(size := size + times * (sum(map(len, row)) + CELL_BYTES * len(row)))
                grid.runs.append((row, times))
                grid.hidden += times if settings.get("visibility", "visible") != "visible" else 0
    tables = ((attributes(table), grid) for table, grid in grids.items())
    return [
        Sheet(
            t.get("name", ""), t.get("style-name", "") not in hidden_styles, g.rows, g.hidden_rows
        )
        for t, g in tables
    ]


def _row(element: Element) -> Row:
    row: Row = []
    gap = 0
    for cell in element:
        settings = attributes(cell)
        times = _repeats(settings, "number-columns-repeated")
        if text := _text(cell, settings):
            check_size(CELL_BYTES * (len(row) + gap + times))
            row += [""] * gap + [text] * times
            gap = 0
        else:
            gap += times
    return row


def _text(cell: Element, settings: dict[str, str]) -> str:
    """A number or a truth value is shown in the author's language, and stored in one way."""
    if "value" in settings:
        return as_cell(float(settings["value"]))
    text = settings.get("boolean-value") or text_of(cell).strip()
    is_bare_formula = not text and "formula" in settings and not len(cell)
    return settings["formula"].removeprefix("of:") if is_bare_formula else text


def _repeats(settings: dict[str, str], key: str) -> int:
    return max(1, int(settings.get(key, 1)))
