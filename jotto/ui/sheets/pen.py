"""Text and shapes on the pages of a PDF, placed in millimetres from the corner of the margins."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, cast

import pymupdf_fonts  # type: ignore[import-untyped]
from fpdf import FPDF
from fpdf.fonts import TTFFont

from jotto.engine import InputError
from jotto.engine.phrases import quote
from jotto.ui.sheets.design import WIDTH

A4_WIDTH, A4_HEIGHT = 210, 297
HEIGHT = 254
"""With its footer, it fits the middle of US Letter too, so the page need not be shrunk."""
LEFT, TOP = (A4_WIDTH - WIDTH) / 2, 18.5
FAMILY = "Noto Sans"
FACES = {"": "notos", "B": "notosbo"}
POINT = 25.4 / 72
CAPITAL_HEIGHT = 0.714
BLACK, GREY, PALE = 0, 85, 170


class Type(NamedTuple):
    points: float
    bold: bool = False
    ink: int = BLACK

    @property
    def leading(self) -> float:
        return self.points * POINT * 1.35


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


FOOTER = Type(8, ink=GREY)


class Pen:
    def __init__(self, document: FPDF) -> None:
        self._document = document
        self.y = 0.0
        """How far down the page has been filled."""
        self.footer = "Page"
        """What comes before the number of each new page."""

    def new_page(self) -> None:
        self._document.add_page()
        self.y = 0
        self.centre(
            f"{self.footer} {self._document.page_no()}", Box(0, HEIGHT + 2, WIDTH, 4), FOOTER
        )

    def make_room(self, height: float) -> None:
        """Turn the page, unless this much fits on it or it is still empty."""
        if self.y and self.y + height > HEIGHT:
            self.new_page()

    def measure(self, text: str, type_: Type) -> float:
        self._choose(type_, text)
        return self._document.get_string_width(text)

    def wrap(self, text: str, width: float, type_: Type) -> list[str]:
        if self.measure(text, type_) <= width:
            return [text]
        lines = self._document.multi_cell(width, 1, text, align="L", dry_run=True, output="LINES")
        return cast(list[str], lines)

    def write(self, text: str, x: float, middle: float, type_: Type) -> None:
        """One line, with its capitals centred on the height `middle`."""
        self._choose(type_, text)
        baseline = middle + type_.points * POINT * CAPITAL_HEIGHT / 2
        self._document.text(LEFT + x, TOP + baseline, text)

    def centre(self, text: str, box: Box, type_: Type) -> None:
        x = box.x + (box.width - self.measure(text, type_)) / 2
        self.write(text, x, box.y + box.height / 2, type_)

    def flow(self, lines: list[str], type_: Type, x: float = 0) -> None:
        """Lines below what is there, on as many pages as they need."""
        for line in lines:
            self.make_room(type_.leading)
            self.write(line, x, self.y + type_.leading / 2, type_)
            self.y += type_.leading

    def rule(self, x: float, y: float, width: float, weight: float, ink: int = BLACK) -> None:
        with self._document.local_context(line_width=weight, draw_color=ink):
            self._document.line(LEFT + x, TOP + y, LEFT + x + width, TOP + y)

    def frame(self, box: Box, radius: float, weight: float, ink: int = BLACK) -> None:
        x, y, width, height = box
        with self._document.local_context(line_width=weight, draw_color=ink):
            self._document.rect(
                LEFT + x, TOP + y, width, height, round_corners=True, corner_radius=radius
            )

    def disc(self, box: Box, fill: tuple[int, int, int]) -> None:
        with self._document.local_context(line_width=0.2, draw_color=GREY, fill_color=fill):
            self._document.ellipse(LEFT + box.x, TOP + box.y, box.width, box.height, style="DF")

    def finish(self) -> bytes:
        return bytes(self._document.output())

    def _choose(self, type_: Type, text: str) -> None:
        self._document.set_font(FAMILY, "B" if type_.bold else "", type_.points)
        self._document.set_text_color(type_.ink)
        glyphs = cast(TTFFont, self._document.current_font).cmap
        for character in text:
            if ord(character) not in glyphs:
                within = f" in {quote(text)}" if text != character else ""
                raise InputError(
                    f"The PDF's font has no {quote(character)}{within}. "
                    "Make an .html sheet instead, and print it from a browser."
                )


@contextmanager
def open_pen(title: str) -> Iterator[Pen]:
    # Or it would warn on the terminal that it leaves out a table of the font that no PDF needs.
    logging.getLogger("fontTools.subset").setLevel(logging.ERROR)
    document = FPDF(format="A4")
    document.set_title(title)
    document.set_creator("jotto")
    document.set_auto_page_break(False)
    document.alias_nb_pages("")  # Or "{nb}" in a user's text would become the number of pages.
    document.c_margin = 0
    # The fonts come as bytes, and fpdf2 wants files, which it reads until the PDF is finished.
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for style, name in FACES.items():
            path = Path(folder, f"{name}.ttf")
            path.write_bytes(pymupdf_fonts.myfont(name))
            document.add_font(FAMILY, style, path)
        yield Pen(document)
