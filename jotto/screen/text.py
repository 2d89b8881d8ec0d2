"""Blocks of styled lines, and ways to put them together."""

from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest

from rich.console import Console
from rich.style import Style
from rich.text import Text

from jotto.english import printable

Block = list[Text]
Flow = Callable[[int], Block]
"""Lines for any given width."""

_WRAPPER = Console()


def say(words: str, style: str = "") -> Text:
    """Text that may hold a user's own, which is never read as markup or as control codes."""
    return Text.assemble((printable(words), style))


def prose(paragraphs: Iterable[str], style: str = "") -> Block:
    return [say(each, style) for each in paragraphs]


def width_of(block: Iterable[Text]) -> int:
    return max((line.cell_len for line in block), default=0)


def fitted(line: Text, width: int) -> Text:
    line = line.copy()
    line.truncate(max(1, width), overflow="ellipsis", pad=True)
    return line


def spread(left: Text, right: Text, width: int) -> Text:
    """One at each end of a line. The left gives way."""
    return fitted(left, width - right.cell_len - 1) + " " + right if right else fitted(left, width)


def indented(block: Block, columns: int) -> Block:
    return [Text.assemble(" " * columns, line) for line in block]


def centred(block: Block, width: int) -> Block:
    """As a whole, so that its lines stay aligned."""
    return indented(block, (width - width_of(block)) // 2)


def beside(blocks: Sequence[Block], gap: int = 0) -> Block:
    widths = [width_of(block) for block in blocks]
    return [
        Text(" " * gap).join(
            line if line.cell_len == width else line + " " * (width - line.cell_len)
            for line, width in zip(lines, widths, strict=True)
        )
        for lines in zip_longest(*blocks, fillvalue=Text())
    ]


def stacked(blocks: Iterable[Block], gap: int = 1) -> Block:
    """Empty blocks take no room."""
    return [line for block in blocks if block for line in (*[Text()] * gap, *block)][gap:]


def wrapped(block: Block, width: int) -> Block:
    """Lines that fit are left alone, since wrapping would strip a tile's trailing space."""
    return [part for line in block for part in _wrapped(line, max(1, width))]


def _wrapped(line: Text, width: int) -> Iterable[Text]:
    if line.cell_len <= width:
        return [line]
    if (indent := len(line) - len(line.plain.lstrip())) and 2 * indent < width:
        return indented(list(line[indent:].wrap(_WRAPPER, width - indent)), indent)
    return line.wrap(_WRAPPER, width)


def hanging(label: Text, paragraph: Text, width: int) -> Block:
    return beside([[label], wrapped([paragraph], width - label.cell_len)])


def clickable(block: Block, *target: str | int) -> Block:
    """A click on it hands `target` to the page."""
    style = Style(meta={"target": target})
    for line in block:
        line.stylize(style)
    return block
