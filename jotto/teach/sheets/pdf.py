"""A sheet as a PDF, placed in millimetres from the corner of the margins."""

import logging
import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, cast

import pymupdf_fonts  # type: ignore[import-untyped]
from fpdf import FPDF
from fpdf.fonts import TTFFont

from jotto.engine import Alphabet, InputError, Turn
from jotto.english import quote
from jotto.modes import Mode, Setup
from jotto.teach.sheets.sheet import (
    ANSWER,
    CLUE_LINE,
    COUNT,
    GUTTER,
    HEADING,
    LABEL,
    PADDING,
    ROW_NUMBER,
    SYMBOL,
    WIDTH,
    Card,
    Sheet,
    SheetPuzzle,
    answer_of,
    counts_of,
    crossing_out,
    gloss_of,
    heading_of,
    instructions,
    solution_of,
    subtitle_of,
    tint,
    title_of,
    word_bank,
)

A4_WIDTH = 210
A4_HEIGHT = 297
HEIGHT = 254
"""With its footer, it fits the middle of US Letter too, so the page need not be shrunk."""
LEFT = (A4_WIDTH - WIDTH) / 2
TOP = 18.5
FAMILY = "Noto Sans"
FACES = {"": "notos", "B": "notosbo"}
POINT = 25.4 / 72
CAPITAL_HEIGHT = 0.714
BLACK = 0
GREY = 85
PALE = 170


class Typeface(NamedTuple):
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


FOOTER = Typeface(8, ink=GREY)


class Pen:
    """Draws text and shapes on a PDF, and keeps track of how far down the page it is."""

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

    def measure(self, text: str, type_: Typeface) -> float:
        self._choose(type_, text)
        return self._document.get_string_width(text)

    def wrap(self, text: str, width: float, type_: Typeface) -> list[str]:
        if self.measure(text, type_) <= width:
            return [text]
        lines = self._document.multi_cell(width, 1, text, align="L", dry_run=True, output="LINES")
        return cast(list[str], lines)

    def write(self, text: str, x: float, middle: float, type_: Typeface) -> None:
        """Write one line, with its capitals centred on the height `middle`."""
        self._choose(type_, text)
        baseline = middle + type_.points * POINT * CAPITAL_HEIGHT / 2
        self._document.text(LEFT + x, TOP + baseline, text)

    def centre(self, text: str, box: Box, type_: Typeface) -> None:
        x = box.x + (box.width - self.measure(text, type_)) / 2
        self.write(text, x, box.y + box.height / 2, type_)

    def flow(self, lines: list[str], type_: Typeface, x: float = 0) -> None:
        """Write lines below what is there, on as many pages as they need."""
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

    def _choose(self, type_: Typeface, text: str) -> None:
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
    """Give the block a pen on a new, empty PDF with its fonts loaded."""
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


TITLE = Typeface(20, bold=True)
SUBTITLE = Typeface(9, ink=GREY)
BODY = Typeface(10)
WORD = Typeface(10.5)
SENTENCE = Typeface(9.5)
GLOSS = Typeface(9.5, ink=GREY)
GAP = 3
MOST_STRETCH = 21
"""How much taller a puzzle may grow, to give the rest of its page to notes."""
COLUMN_GAP = 6
SENTENCE_GAP = 0.6
KEPT_WHOLE = 45
"""How much of a worked solution stays on the page of its heading."""
DEEPEST = 8
"""Suppositions deeper than this are indented no further."""
BLANKS = {"Name": (78, 140), "Date": (144, WIDTH)}
"""Where each label begins, and where its line ends."""


def pdf(sheet: Sheet) -> bytes:
    with open_pen(f"{title_of(sheet)} · {subtitle_of(sheet)}") as pen:
        _opening(pen, sheet)
        _puzzles(pen, sheet)
        _answers(pen, sheet)
        return pen.finish()


def _heading(pen: Pen, title: str, sheet: Sheet) -> None:
    pen.new_page()
    pen.flow([title], TITLE)
    _paragraph(pen, subtitle_of(sheet), SUBTITLE)
    pen.rule(0, pen.y + 1.5, WIDTH, weight=0.5)
    pen.y += 4


def _paragraph(pen: Pen, text: str, type_: Typeface) -> None:
    pen.flow(pen.wrap(text, WIDTH, type_), type_)


def _opening(pen: Pen, sheet: Sheet) -> None:
    _heading(pen, title_of(sheet), sheet)
    for label, (start, end) in BLANKS.items():
        pen.write(label, start, 6, BODY)
        line = start + pen.measure(label, BODY) + 1.5
        pen.rule(line, 7.5, end - line, weight=0.2)
    for sentence in instructions(sheet):
        _paragraph(pen, sentence, SENTENCE)
    pen.y += GAP


def _word_bank(pen: Pen, sheet: Sheet) -> None:
    """Write the bank as running text, which leaves the page to the puzzles."""
    if words := word_bank(sheet):
        pen.flow(["Word bank"], STRONG)
        unbroken = (word.replace(" ", "\N{NO-BREAK SPACE}") for word in words)
        _paragraph(pen, "\N{NO-BREAK SPACE} ·  ".join(unbroken), WORD)
        pen.y += GAP


def _columns(pen: Pen, items: list[str], type_: Typeface) -> None:
    """Write a list that reads downwards, in as many columns as its widest item allows."""
    widest = max(pen.measure(item, type_) for item in items)
    columns = max(1, int(WIDTH // (widest + COLUMN_GAP)))
    lines = [line for item in items for line in pen.wrap(item, WIDTH, type_)]
    while lines:
        pen.make_room(type_.leading)
        room = max(1, int((HEIGHT - pen.y) / type_.leading))
        depth = min(math.ceil(len(lines) / columns), room)
        for index, line in enumerate(lines[: depth * columns]):
            column, down = divmod(index, depth)
            pen.write(line, column * WIDTH / columns, pen.y + (down + 0.5) * type_.leading, type_)
        pen.y += depth * type_.leading
        lines = lines[depth * columns :]
    pen.y += GAP


def _puzzles(pen: Pen, sheet: Sheet) -> None:
    """Draw the puzzles, with the word bank at the top of each page."""
    heights = [Card(sheet.setup.rules, puzzle).height for puzzle in sheet.puzzles]
    done = 0
    _word_bank(pen, sheet)
    while done < len(heights):
        if done or pen.y + heights[done] > HEIGHT:
            pen.new_page()
            _word_bank(pen, sheet)
        pen.make_room(heights[done])
        for height in _share_page(heights[done:], HEIGHT - pen.y):
            draw_card(pen, sheet.setup, done + 1, sheet.puzzles[done], height)
            pen.y += GAP
            done += 1


def _share_page(heights: list[float], room: float) -> list[float]:
    """Return the heights of as many puzzles as fit, each with its share of the spare room."""
    count = 1
    over = room - heights[0]
    while count < len(heights) and GAP + heights[count] <= over:
        over -= GAP + heights[count]
        count += 1
    return [height + min(max(over, 0) / count, MOST_STRETCH) for height in heights[:count]]


def _answers(pen: Pen, sheet: Sheet) -> None:
    alphabet = sheet.setup.rules.alphabet
    numbered = list(enumerate(sheet.puzzles, 1))
    pen.footer = "Answers · Page"  # So that none of these pages is handed out by mistake.
    _heading(pen, "Answers", sheet)
    if len(numbered) > 1:
        key = [f"{number}. {answer_of(alphabet, puzzle)}" for number, puzzle in numbered]
        _columns(pen, key, WORD)
    for number, puzzle in numbered:
        _solution(pen, alphabet, number, puzzle)


def _solution(pen: Pen, alphabet: Alphabet, number: int, puzzle: SheetPuzzle) -> None:
    """Write one puzzle's answer and its worked solution."""
    sentences = [
        (depth, pen.wrap(text, WIDTH - _indent(depth), SENTENCE))
        for depth, text in solution_of(puzzle)
    ]
    height = sum(SENTENCE_GAP + len(lines) * SENTENCE.leading for _, lines in sentences)
    pen.make_room(STRONG.leading + GLOSS.leading + min(height, KEPT_WHOLE))
    _paragraph(pen, f"Puzzle {number}: {answer_of(alphabet, puzzle)}", STRONG)
    if gloss := gloss_of(alphabet, puzzle):
        _paragraph(pen, gloss, GLOSS)
    for depth, lines in sentences:
        pen.y += SENTENCE_GAP
        pen.make_room(len(lines) * SENTENCE.leading)
        pen.write("–" if depth else "•", _indent(depth) - 3, pen.y + SENTENCE.leading / 2, SENTENCE)
        pen.flow(lines, SENTENCE, _indent(depth))
    pen.y += 4


def _indent(depth: int) -> float:
    return 4 + 5 * min(depth, DEEPEST)


STRONG = Typeface(11, bold=True)
SMALL = Typeface(8, ink=GREY)
TILES_LEFT = PADDING + ROW_NUMBER


def draw_card(pen: Pen, setup: Setup, number: int, puzzle: SheetPuzzle, height: float) -> None:
    """Draw one puzzle in its frame: the rows, the answer's boxes, room for notes and the clue."""
    turns = puzzle.turns
    card = Card(setup.rules, puzzle)
    top = pen.y + PADDING
    pen.frame(Box(0, pen.y, WIDTH, height), radius=2.5, weight=0.3)
    pen.write(heading_of(setup, number, puzzle), PADDING, top + 2.5, STRONG)
    for index, turn in enumerate(turns):
        _row(pen, setup, card, index + 1, turn, top + HEADING + index * card.tile)
    _answer_boxes(pen, card, top + HEADING + len(turns) * card.tile)
    left = PADDING + card.left_width + GUTTER
    _symbols(pen, setup, card, left, top)
    room = card.notes_height(height)
    _notes(
        pen, Box(left, top + card.symbols_height, card.right_width, room), card.note_lines(height)
    )
    below = pen.y + height - PADDING - card.clue_height
    for index, line in enumerate(pen.wrap(card.clue, WIDTH - 2 * PADDING, BODY)):
        pen.write(line, PADDING, below + (index + 0.7) * CLUE_LINE, BODY)
    pen.y += height


def _row(pen: Pen, setup: Setup, card: Card, row: int, turn: Turn, y: float) -> None:
    """Draw one row of a puzzle: its number, its tiles and its score."""
    side = card.tile - 1
    middle = y + side / 2
    face = Typeface(card.tile * 0.54 / POINT, bold=True)
    pen.write(str(row), PADDING, middle, SMALL)
    for place, symbol in enumerate(turn.guess):
        box = Box(TILES_LEFT + place * card.tile, y, side, side)
        if setup.mode is not Mode.COLOUR:
            pen.frame(box, radius=1, weight=0.2, ink=GREY)
        _symbol(pen, setup, symbol, box, face)
    for index, (count, noun) in enumerate(counts_of(setup.rules, turn.feedback)):
        x = _after_tiles(card) + index * COUNT
        pen.write(count, x, middle, STRONG)
        pen.write(noun, x + pen.measure(f"{count} ", STRONG), middle + 0.25, Typeface(9))


def _answer_boxes(pen: Pen, card: Card, y: float) -> None:
    top = y + 1.5
    height = ANSWER - 2
    for place in range(card.length):
        box = Box(TILES_LEFT + place * card.tile, top, card.tile - 1, height)
        pen.frame(box, radius=1, weight=0.45)
    pen.write("Answer", _after_tiles(card), top + height / 2, Typeface(10, bold=True))


def _after_tiles(card: Card) -> float:
    return TILES_LEFT + card.length * card.tile + GUTTER


def _symbols(pen: Pen, setup: Setup, card: Card, x: float, y: float) -> None:
    pen.write(crossing_out(setup.rules), x, y + 2, SMALL)
    side = SYMBOL - 0.8
    face = Typeface(9 if setup.mode is Mode.COLOUR else 11)
    for index, symbol in enumerate(setup.rules.alphabet.symbols):
        line, column = divmod(index, card.symbol_columns)
        box = Box(x + column * SYMBOL, y + LABEL + line * SYMBOL, side, side)
        _symbol(pen, setup, symbol, box, face)


def _symbol(pen: Pen, setup: Setup, symbol: str, box: Box, face: Typeface) -> None:
    if setup.mode is Mode.COLOUR:
        pen.disc(box, tint(symbol))
    pen.centre(setup.rules.alphabet.spelling.capital(symbol), box, face)


def _notes(pen: Pen, box: Box, lines: int) -> None:
    pen.write("Notes", box.x, box.y + 2, SMALL)
    for line in range(1, lines + 1):
        pen.rule(box.x, box.y + box.height * line / lines, box.width, weight=0.15, ink=PALE)
