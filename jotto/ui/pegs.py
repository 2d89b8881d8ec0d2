"""How pegs look. A letter or a shape always says what the colour says."""

from typing import NamedTuple


class Paint(NamedTuple):
    """Numbers from the 256-colour palette, which no terminal theme redefines."""

    back: int
    ink: int


BLACK, WHITE = 16, 231
PAINTS = {
    "r": Paint(160, WHITE),
    "b": Paint(26, WHITE),
    "g": Paint(28, WHITE),
    "y": Paint(226, BLACK),
    "p": Paint(91, WHITE),
    "o": Paint(208, BLACK),
    "c": Paint(51, BLACK),
    "w": Paint(254, BLACK),
    "m": Paint(207, BLACK),
    "t": Paint(180, BLACK),
}
BLANK = Paint(240, WHITE)
RED_KEY = 203
BULL, COW, MISS = "●", "○", "·"


def paint(symbol: str) -> Paint:
    return PAINTS.get(symbol, BLANK)
