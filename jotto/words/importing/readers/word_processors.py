"""Word and OpenDocument texts: their tables, and the lists between them.

The XML is read here because document libraries pass over content controls, text boxes and
tracked insertions without a word, and hold all of a file in memory.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, groupby, zip_longest
from typing import NamedTuple
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from jotto.words.importing.readers.text import among_text, text_tables
from jotto.words.importing.report import A_TITLE, Report
from jotto.words.importing.source import attributes, damage_reported, tag_name, xml_blocks
from jotto.words.importing.table import (
    MARKER,
    MAX_COLUMNS,
    Covered,
    FileTable,
    Merge,
    ReadOptions,
    Row,
    unmerged,
    width,
)

WORD_TEXT = re.compile(r"word/document\d*\.xml")
WORD_STYLES = "word/styles.xml"
OPEN_CONTENT = "content.xml"
PARAGRAPHS = ("p", "h")
TABLES = ("tbl", "table")
ROWS = ("tr", "table-row")
CELLS = ("tc", "table-cell", "covered-table-cell")
SPACING = {
    **dict.fromkeys(("tab", "ptab"), "\t"),
    **dict.fromkeys(("br", "cr", "line-break"), "\n"),
    "s": " ",
    "noBreakHyphen": "-",
}
UNSEEN = (
    *("pPr", "del", "moveFrom", "instrText", "rt", "Fallback"),  # Word's.
    *("annotation", "note", "tracked-changes", "ruby-text", "desc", "title"),  # OpenDocument's.
)
HEADING_STYLES = ("title", "subtitle", "heading")

Part = FileTable | list[str]
"""A table, or lines of text."""


def document_tables(
    archive: ZipFile, member: str, options: ReadOptions, report: Report
) -> Iterator[FileTable]:
    """Return a document's tables, and the lists in its running text."""
    with damage_reported("document"):
        parts: list[Part] = []
        headings = _heading_styles(archive)
        for table, blocks in groupby(_blocks(archive, member), lambda block: block.table):
            if table is None:
                parts.append([line for block in blocks for line in _lines(block, headings, report)])
            else:
                parts += _table_parts(block.element for block in blocks)
    if any(isinstance(part, FileTable) for part in parts):
        return among_text(parts, options, report)
    lines = (line for part in parts if isinstance(part, list) for line in (*part, ""))
    return text_tables(lines, options, report)


def running_text(archive: ZipFile, member: str) -> Iterator[str]:
    with damage_reported("document"):
        for block in _blocks(archive, member):
            yield from text_of(block.element).split("\n")


class Block(NamedTuple):
    """A paragraph, or a row of a table."""

    element: Element
    parent: str
    table: Element | None


def _blocks(archive: ZipFile, member: str) -> Iterator[Block]:
    for element, ancestors in xml_blocks(archive, member, (*PARAGRAPHS, *ROWS, *UNSEEN)):
        if tag_name(element) not in UNSEEN:
            table = next((each for each in ancestors if tag_name(each) in TABLES), None)
            yield Block(element, tag_name(ancestors[-1]), table)


def _lines(paragraph: Block, headings: Collection[str], report: Report) -> list[str]:
    """Return a paragraph's lines. A heading is counted as skipped, and leaves a gap."""
    lines = text_of(paragraph.element).split("\n")
    if _is_heading(paragraph.element, headings):
        for line in filter(str.strip, lines):
            report.skip(A_TITLE, line)
        return [""]
    # A list's numbers are not in its text, and tell it from the titles above.
    is_item = paragraph.parent == "list-item" or _setting(paragraph.element, "pPr", "numPr")
    return [f"• {line}" if is_item and line.strip() else line for line in lines]


def _heading_styles(archive: ZipFile) -> set[str]:
    """Return the ids of Word's heading styles.

    An id is in its author's language, but a name is English.
    """
    styles = (
        xml_blocks(archive, WORD_STYLES, ["style"]) if WORD_STYLES in archive.namelist() else ()
    )
    return {
        attributes(style).get("styleId", "")
        for style, _ in styles
        if _setting(style, "name").lower().startswith(HEADING_STYLES) or _has_outline_level(style)
    }


def _is_heading(paragraph: Element, headings: Collection[str]) -> bool:
    style = _setting(paragraph, "pPr", "pStyle") or attributes(paragraph).get("style-name", "")
    is_styled = style in headings or style.lower().startswith(HEADING_STYLES)
    return is_styled or tag_name(paragraph) == "h" or _has_outline_level(paragraph)


def _has_outline_level(element: Element) -> bool:
    return _setting(element, "pPr", "outlineLvl") not in ("", "9")  # Nine is body text.


def _setting(element: Element, *path: str) -> str:
    """Read one of Word's settings. It is "on" if it has no value, and empty if it is absent."""
    found = element.find("/".join(f"{{*}}{name}" for name in path))
    return "" if found is None else attributes(found).get("val", "on")


def text_of(element: Element, without: Collection[str] = ()) -> str:
    """Say what a reader sees, with a line for each paragraph."""
    return re.sub("\n+", "\n", "".join(_pieces(element, without, in_text=False))).strip(" \n")


def _pieces(element: Element, without: Collection[str], *, in_text: bool) -> Iterator[str]:
    """Yield an element's text.

    Word has it in `t` elements, and OpenDocument anywhere in a paragraph.
    """
    tag = tag_name(element)
    if tag in UNSEEN or tag in without or (tag == "r" and _is_no_text(element)):
        return
    is_paragraph = tag in PARAGRAPHS
    in_text |= tag == "t" or (is_paragraph and "opendocument" in element.tag)
    yield "\n" if is_paragraph else SPACING.get(tag, "")
    yield element.text or "" if in_text else ""
    for child in element:
        yield from _pieces(child, without, in_text=in_text)
        yield child.tail or "" if in_text else ""
    yield "\n" if is_paragraph else ""


def _is_no_text(run: Element) -> bool:
    """Say whether it is hidden, or the raised number of a footnote."""
    is_raised = _setting(run, "rPr", "vertAlign") == "superscript"
    is_hidden = _setting(run, "rPr", "vanish") in ("on", "1", "true")
    return is_hidden or (is_raised and "".join(run.itertext()).strip().isdigit())


def _table_parts(elements: Iterable[Element]) -> list[Part]:
    """Return the table that these rows make, and then the tables that are nested in it."""
    rows: list[Row] = []
    merges: dict[int, list[Merge]] = {}
    nested: list[Part] = []
    for element in elements:
        row = [""] * _span(_setting(element, "trPr", "gridBefore") or "0")
        for cell in _within(element, CELLS):
            _add_cell(cell, row, len(rows), merges)
            for table in _within(cell, TABLES):
                nested += _table_parts(_within(table, ROWS))
        rows.append(row)
    whole = list(unmerged(rows, chain(*merges.values())))
    return [_as_part(whole), *nested] if any(map(any, whole)) else nested


def _add_cell(cell: Element, row: Row, place: int, merges: dict[int, list[Merge]]) -> None:
    """Add a cell to a row, and note any merge in `merges`, which has those of each column so far.

    OpenDocument says how far a cell reaches, and has a covered cell for each that it hides. Word
    leaves out those to the right, and marks each one below as going on from the cell above.
    """
    settings = attributes(cell)
    left = len(row)
    is_covered = tag_name(cell) == "covered-table-cell"
    text = "" if is_covered else text_of(cell, without=TABLES)
    hidden_too = _span(_setting(cell, "tcPr", "gridSpan") or "1")
    across = max(hidden_too, _span(settings.get("number-columns-spanned", "1")))
    down = max(1, int(settings.get("number-rows-spanned", "1")))
    above = merges.setdefault(left, [])
    vertical = _setting(cell, "tcPr", "vMerge")
    if vertical in ("on", "continue") and above and above[-1].bottom == place - 1:
        above[-1] = above[-1]._replace(bottom=place)
    elif vertical or across > 1 or down > 1:
        above.append(Merge(place, left, place + down - 1, left + across - 1))
    row += [text] * _span(settings.get("number-columns-repeated", "1")) + [""] * (hidden_too - 1)


def _span(count: str) -> int:
    return min(int(count), MAX_COLUMNS)


def _within(element: Element, names: Collection[str]) -> Iterator[Element]:
    """Yield the outermost elements of these names."""
    for child in element:
        if tag_name(child) in names:
            yield child
        elif tag_name(child) not in UNSEEN:
            yield from _within(child, names)


def _as_part(rows: list[Row]) -> Part:
    """Return a table's rows as a table, or as lines if it is mere layout.

    That is so of one column, of numbered items, and of cells that each hold a whole list.
    """
    cells = [cell for row in rows for cell in row if cell]
    is_numbered = all(MARKER.match(cell) for cell in cells)
    has_lists = all("\n" in cell for cell in cells) and not all(map(_is_lined_up, rows))
    if max(map(width, rows)) == 1 or is_numbered or has_lists:
        return [line for cell in cells for line in cell.split("\n")]
    return FileTable([each for row in rows for each in _one_entry_each(row)])


def _is_lined_up(row: Row) -> bool:
    """Say whether its cells have equally many lines, which are then read across."""
    return len({cell.count("\n") for cell in row if cell}) <= 1


def _one_entry_each(row: Row) -> list[Row]:
    """Part a row whose cells are lists that line up. Any other is left as it is."""
    if width(row) > 1 and _is_lined_up(row) and "\n" in "".join(row):
        lines = zip_longest(*(cell.split("\n") for cell in row), fillvalue="")
        return [[" ".join(text.split()) for text in texts] for texts in lines]
    return [[cell if isinstance(cell, Covered) else _squeezed(cell) for cell in row]]


def _squeezed(cell: str) -> str:
    return re.sub(r"[^\S\n]+", " ", cell).strip()
