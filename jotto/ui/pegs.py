"""How pegs look. A letter or a shape always says what the colour says."""

from typing import NamedTuple


class Paint(NamedTuple):
    """A peg's colours, from the 256-colour palette.

    No terminal theme redefines those from 16 up.
    """

    back: int
    ink: int


BLACK = 16
WHITE = 231
PAINTS = {
    "r": Paint(160, WHITE),
    "b": Paint(26, WHITE),
    "g": Paint(28, WHITE),
    "y": Paint(220, BLACK),
    "p": Paint(91, WHITE),
    "o": Paint(208, BLACK),
    "c": Paint(44, BLACK),
    "w": Paint(253, BLACK),
    "m": Paint(207, BLACK),
    "t": Paint(180, BLACK),
}
# For terminals with 16 colours, where the nearest to orange would be red.
BASIC_PAINTS = {
    "r": Paint(1, 15),
    "b": Paint(4, 15),
    "g": Paint(2, 0),
    "y": Paint(11, 0),
    "p": Paint(5, 15),
    "o": Paint(3, 0),
    "c": Paint(14, 0),
    "w": Paint(15, 0),
    "m": Paint(13, 0),
    "t": Paint(7, 0),
}
BLANK = Paint(240, WHITE)
RED_KEY = 203
BULL = "●"
COW = "○"
MISS = "·"


def paint(symbol: str) -> Paint:
    return PAINTS.get(symbol, BLANK)


def as_hex(number: int) -> str:
    """Return a colour of the 256-colour palette as a web page writes it."""
    from rich.color import Color

    return Color.from_ansi(number).get_truecolor().hex
