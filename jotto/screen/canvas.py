"""Blocks of styled lines, ways to put them together, and the widget that shows them."""

from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest

from rich.console import Console
from rich.style import Style
from rich.text import Text
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from jotto.english import printable

Block = list[Text]
Flow = Callable[[int], Block]
"""Lines for any given width."""

_WRAPPER = Console()

LEAST_COLUMNS = 20
"""A window that is too small is covered, but what is beneath must still be drawn."""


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
    """Put two texts at the ends of a line. If they do not fit, the left one is cut."""
    return fitted(left, width - right.cell_len - 1) + " " + right if right else fitted(left, width)


def indented(block: Block, columns: int) -> Block:
    return [Text.assemble(" " * columns, line) for line in block]


def centred(block: Block, width: int) -> Block:
    """Centre a block as a whole, so that its lines stay aligned."""
    return indented(block, (width - width_of(block)) // 2)


def beside(blocks: Sequence[Block], gap: int = 0) -> Block:
    """Put blocks side by side, with `gap` cells between them."""
    widths = [width_of(block) for block in blocks]
    space = Text(" " * gap)
    rows = zip_longest(*blocks, fillvalue=Text())
    return [space.join(map(_padded, row, widths)) for row in rows]


def _padded(line: Text, width: int) -> Text:
    missing = width - line.cell_len
    return line + " " * missing if missing else line


def stacked(blocks: Iterable[Block], gap: int = 1) -> Block:
    """Put blocks one above another. Empty ones take no room."""
    return [line for block in blocks if block for line in (*[Text()] * gap, *block)][gap:]


def wrapped(block: Block, width: int) -> Block:
    """Wrap lines to a width.

    Those that fit are left alone, since wrapping would strip a tile's trailing space.
    """
    return [part for line in block for part in _wrapped(line, max(1, width))]


def _wrapped(line: Text, width: int) -> Iterable[Text]:
    if line.cell_len <= width:
        return [line]
    indent = len(line) - len(line.plain.lstrip())
    if indent and 2 * indent < width:
        return indented(list(line[indent:].wrap(_WRAPPER, width - indent)), indent)
    return line.wrap(_WRAPPER, width)


def hanging(label: Text, paragraph: Text, width: int) -> Block:
    return beside([[label], wrapped([paragraph], width - label.cell_len)])


def clickable(block: Block, *target: str | int) -> Block:
    """Make a click on a block give `target` to the page."""
    style = Style(meta={"target": target})
    for line in block:
        line.stylize(style)
    return block


class Canvas(ScrollView, can_focus=False):
    """Shows the lines that `paint` gives for its width, and scrolls if there are too many."""

    ALLOW_SELECT = False

    class Resized(Message):
        """What a canvas shows may depend on the room that another has."""

    def __init__(self, paint: Flow, id: str, *, flows: bool = True) -> None:
        """Show what `paint` draws. Unless it `flows` with the width, it is painted only once."""
        super().__init__(id=id)
        self._paint = paint
        self._flows = flows
        self.auto_links = False
        self._painted: dict[int, Block] = {}

    @property
    def lines(self) -> Block:
        return self._lines_for(self.size.width)

    @property
    def overflows(self) -> bool:
        return 0 < self.size.height < len(self.lines)

    def redraw(self) -> None:
        self._painted.clear()
        if self.size.width:
            # The layout is redone if this changes, since the canvas may be as large as its lines.
            self.virtual_size = Size(width_of(self.lines), len(self.lines))
        self.refresh(layout=not self.size.area)

    def reveal(self, lines: range) -> None:
        """Scroll from the top just as far as is needed to have these in view."""

        def scroll() -> None:
            self.scroll_to(y=max(0, lines.stop - self.size.height), animate=False, immediate=True)

        self.call_after_refresh(scroll)

    def turn(self, key: str) -> None:
        half = max(1, self.size.height // 2)
        steps = {"up": -1, "down": 1, "pageup": -half, "pagedown": half}
        steps |= {"home": -len(self.lines), "end": len(self.lines)}
        self.scroll_relative(y=steps.get(key, 0), animate=False, immediate=True)

    def on_resize(self) -> None:
        self.post_message(self.Resized())

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return width_of(self._lines_for(container.width)) + 1

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines_for(width))

    def render_line(self, y: int) -> Strip:
        lines = self.lines
        base = self.rich_style
        index = y + self.scroll_offset.y
        segments = lines[index].render(self.app.console) if index < len(lines) else []
        return Strip(segments).adjust_cell_length(self.size.width, base).apply_style(base)

    def _lines_for(self, width: int) -> Block:
        """Return the lines for a width.

        A column is kept for the scroll bar, so that lines stay put when it appears.
        """
        width = width if self._flows else 0
        if width not in self._painted:
            self._painted[width] = self._paint(max(LEAST_COLUMNS, width - 1))
        return self._painted[width]
