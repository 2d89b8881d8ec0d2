"""One puzzle in its frame, in a PDF."""

from jotto.engine import Turn
from jotto.modes import Mode, Setup
from jotto.ui.sheets import wording
from jotto.ui.sheets.design import (
    ANSWER,
    COUNT,
    GUTTER,
    HEADING,
    LABEL,
    PADDING,
    ROW_NUMBER,
    SYMBOL,
    WIDTH,
    Card,
    tint,
)
from jotto.ui.sheets.pen import GREY, PALE, POINT, Box, Pen, Type

STRONG = Type(11, bold=True)
SMALL = Type(8, ink=GREY)
TILES_LEFT = PADDING + ROW_NUMBER


def draw_card(pen: Pen, setup: Setup, number: int, turns: tuple[Turn, ...], height: float) -> None:
    card, top = Card(setup.rules, len(turns)), pen.y + PADDING
    pen.frame(Box(0, pen.y, WIDTH, height), radius=2.5, weight=0.3)
    pen.write(f"Puzzle {number}", PADDING, top + 2.5, STRONG)
    for index, turn in enumerate(turns):
        _row(pen, setup, card, index + 1, turn, top + HEADING + index * card.tile)
    _answer_boxes(pen, card, top + HEADING + len(turns) * card.tile)
    left = PADDING + card.left_width + GUTTER
    _symbols(pen, setup, card, left, top)
    room = height - 2 * PADDING - card.symbols_height
    _notes(
        pen, Box(left, top + card.symbols_height, card.right_width, room), card.note_lines(height)
    )
    pen.y += height


def _row(pen: Pen, setup: Setup, card: Card, row: int, turn: Turn, y: float) -> None:
    side = card.tile - 1
    middle, face = y + side / 2, Type(card.tile * 0.54 / POINT, bold=True)
    pen.write(str(row), PADDING, middle, SMALL)
    for place, symbol in enumerate(turn.guess):
        box = Box(TILES_LEFT + place * card.tile, y, side, side)
        if setup.mode is not Mode.COLOUR:
            pen.frame(box, radius=1, weight=0.2, ink=GREY)
        _symbol(pen, setup, symbol, box, face)
    for index, (count, noun) in enumerate(wording.feedback(setup.rules, turn.feedback)):
        x = _after_tiles(card) + index * COUNT
        pen.write(count, x, middle, STRONG)
        pen.write(noun, x + pen.measure(f"{count} ", STRONG), middle + 0.25, Type(9))


def _answer_boxes(pen: Pen, card: Card, y: float) -> None:
    top, height = y + 1.5, ANSWER - 2
    for place in range(card.rules.length):
        box = Box(TILES_LEFT + place * card.tile, top, card.tile - 1, height)
        pen.frame(box, radius=1, weight=0.45)
    pen.write("Answer", _after_tiles(card), top + height / 2, Type(10, bold=True))


def _after_tiles(card: Card) -> float:
    return TILES_LEFT + card.rules.length * card.tile + GUTTER


def _symbols(pen: Pen, setup: Setup, card: Card, x: float, y: float) -> None:
    pen.write(wording.crossing_out(setup.rules), x, y + 2, SMALL)
    side, face = SYMBOL - 0.8, Type(9 if setup.mode is Mode.COLOUR else 11)
    for index, symbol in enumerate(setup.rules.alphabet.symbols):
        line, column = divmod(index, card.symbol_columns)
        box = Box(x + column * SYMBOL, y + LABEL + line * SYMBOL, side, side)
        _symbol(pen, setup, symbol, box, face)


def _symbol(pen: Pen, setup: Setup, symbol: str, box: Box, face: Type) -> None:
    if setup.mode is Mode.COLOUR:
        pen.disc(box, tint(symbol))
    pen.centre(setup.rules.alphabet.spelling.capital(symbol), box, face)


def _notes(pen: Pen, box: Box, lines: int) -> None:
    pen.write("Notes", box.x, box.y + 2, SMALL)
    for line in range(1, lines + 1):
        pen.rule(box.x, box.y + box.height * line / lines, box.width, weight=0.15, ink=PALE)
