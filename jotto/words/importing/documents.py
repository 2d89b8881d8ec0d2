"""Word and OpenDocument texts, as lines: a paragraph is one, and a table's row has tabs in it.

The XML is read here because document libraries pass over content controls, text boxes and
tracked insertions without a word, and hold all of a file in memory.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from jotto.words.importing.source import attributes, damage_reported, tag_name, xml_blocks

OnHeading = Callable[[str], None] | None
"""Takes the headings out of the text. Without it, they are lines like any other."""

WORD_TEXT = re.compile(r"word/document\d*\.xml")
OPEN_CONTENT = "content.xml"
PARAGRAPHS = ("p", "h")
ROWS = ("tr", "table-row")
CELLS = ("tc", "table-cell")
SPACING = {"tab": "\t", "br": "\n", "cr": "\n", "line-break": "\n", "s": " ", "noBreakHyphen": "-"}
UNSEEN = (
    *("pPr", "del", "moveFrom", "instrText", "rt", "Fallback"),  # Word's.
    *("annotation", "note", "tracked-changes", "ruby-text", "desc", "title"),  # OpenDocument's.
)
HEADING_STYLES = ("title", "titel", "subtitle", "heading", "berschrift", "titre", "ttulo", "kop")


def document_lines(archive: ZipFile, member: str, on_heading: OnHeading) -> Iterator[str]:
    with damage_reported("document"):
        for block, ancestors in xml_blocks(archive, member, (*PARAGRAPHS, *ROWS, *UNSEEN)):
            if tag_name(block) in ROWS:
                yield from _row_lines(block)
            elif tag_name(block) in PARAGRAPHS:
                lines = filter(str.strip, text_of(block).split("\n"))
                if on_heading and _is_heading(block):
                    for line in lines:
                        on_heading(line)
                else:
                    # A list's numbers are not in its text, and tell it from the titles above.
                    bullet = "• " if on_heading and _is_item(block, ancestors) else ""
                    yield from (f"{bullet}{line}\n" for line in lines)


def text_of(element: Element) -> str:
    """What a reader sees, with a line for each paragraph."""
    return "".join(_pieces(element, in_text=False)).strip(" \n")


def _pieces(element: Element, *, in_text: bool) -> Iterator[str]:
    """Word has its text in `t` elements, and OpenDocument anywhere in a paragraph."""
    tag = tag_name(element)
    if tag in UNSEEN:
        return
    is_paragraph = tag in PARAGRAPHS
    in_text |= tag == "t" or (is_paragraph and "opendocument" in element.tag)
    yield "\n" if is_paragraph else SPACING.get(tag, "")
    yield element.text or "" if in_text else ""
    for child in element:
        yield from _pieces(child, in_text=in_text)
        yield child.tail or "" if in_text else ""
    yield "\n" if is_paragraph else ""


def _row_lines(row: Element) -> Iterable[str]:
    """A table may also be mere layout, with a whole list in each of its cells."""
    cells = [list(filter(str.strip, text_of(cell).split("\n"))) for cell in _cells(row)]
    filled = list(filter(None, cells))
    if len(filled) > 1 and len(set(map(len, filled))) == 1:
        rows = zip(*(cell or [""] * len(filled[0]) for cell in cells), strict=True)
        return [_joined(texts) for texts in rows]
    if all(len(cell) > 1 for cell in filled):
        return [f"{line}\n" for cell in filled for line in cell]
    return [_joined(" ".join(cell) for cell in cells)]


def _cells(element: Element) -> Iterator[Element]:
    for child in element:
        yield from [child] if tag_name(child) in CELLS else _cells(child)


def _joined(cells: Iterable[str]) -> str:
    texts = (" ".join(cell.split()) for cell in cells)
    quoted = ('"' + text.replace('"', '""') + '"' if text[:1] == '"' else text for text in texts)
    return "\t".join(quoted) + "\n"


def _is_heading(paragraph: Element) -> bool:
    styles = [attributes(each).get("val", "") for each in paragraph.iterfind("{*}pPr/{*}pStyle")]
    styles.append(attributes(paragraph).get("style-name", ""))
    return tag_name(paragraph) == "h" or any(s.lower().startswith(HEADING_STYLES) for s in styles)


def _is_item(paragraph: Element, ancestors: list[Element]) -> bool:
    return tag_name(ancestors[-1]) == "list-item" or paragraph.find("{*}pPr/{*}numPr") is not None
