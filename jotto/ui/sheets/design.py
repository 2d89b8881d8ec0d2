"""The measures, in millimetres, and the tints that both kinds of sheet share."""

import math
from dataclasses import dataclass

from rich.color import Color, blend_rgb
from rich.color_triplet import ColorTriplet

from jotto.engine import Rules
from jotto.ui.pegs import PAINTS

WIDTH = 180
"""Leaves a printer its margins on A4, which is narrower than US Letter."""
PADDING = 3
HEADING = 6.5
ROW_NUMBER = 6
TILE = 9
"""From one tile to the next, unless so many would make a row wider than `ALL_TILES`."""
ALL_TILES = 84
COUNT = 16
"""The width of "2 bulls"."""
ANSWER = 11.5
GUTTER = 3
LABEL = 4.5
SYMBOL = 6
NOTE_LINE = 7
FEWEST_NOTE_LINES = 3

PAPER = ColorTriplet(255, 255, 255)


@dataclass(frozen=True)
class Card:
    """A puzzle's frame: rows and answer on the left, symbols and notes on the right."""

    rules: Rules
    rows: int

    @property
    def tile(self) -> float:
        return min(TILE, ALL_TILES / self.rules.length)

    @property
    def left_width(self) -> float:
        counts = 1 if self.rules.jots else 2
        return ROW_NUMBER + self.tile * self.rules.length + GUTTER + COUNT * counts

    @property
    def right_width(self) -> float:
        return WIDTH - 2 * PADDING - self.left_width - GUTTER

    @property
    def symbol_columns(self) -> int:
        """As many as make the lines even, so that no symbol is left on a line by itself."""
        return math.ceil(len(self.rules.alphabet) / self._symbol_lines)

    @property
    def _symbol_lines(self) -> int:
        return math.ceil(len(self.rules.alphabet) / (self.right_width // SYMBOL))

    @property
    def symbols_height(self) -> float:
        return LABEL + self._symbol_lines * SYMBOL + 1

    @property
    def height(self) -> float:
        left = HEADING + self.rows * self.tile + ANSWER
        right = self.symbols_height + FEWEST_NOTE_LINES * NOTE_LINE
        return max(left, right) + 2 * PADDING

    def note_lines(self, height: float) -> int:
        room = height - 2 * PADDING - self.symbols_height
        return max(FEWEST_NOTE_LINES, round(room / NOTE_LINE))


def tint(colour: str) -> ColorTriplet:
    """Pale enough that a black initial can be read on it when it is printed in grey."""
    if colour not in PAINTS or colour == "w":
        return PAPER
    return blend_rgb(Color.from_ansi(PAINTS[colour].back).get_truecolor(), PAPER, 0.6)
