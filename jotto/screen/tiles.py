"""Tiles and pegs in every size. A bracket or a shape says whatever a colour says."""

from typing import NamedTuple

from rich.text import Text

from jotto.modes import Mode, Setup
from jotto.screen.palette import Depth
from jotto.screen.text import Block
from jotto.ui import pegs


class Size(NamedTuple):
    width: int
    height: int
    gap: int
    """Columns between two tiles."""
    leading: int
    """Lines between two rows."""

    @property
    def pitch(self) -> int:
        return self.height + self.leading


LARGE, MEDIUM = Size(7, 3, 2, 1), Size(5, 3, 1, 0)
AIRY, SMALL = Size(3, 1, 1, 1), Size(3, 1, 1, 0)
PACKED, TINY, BARE = Size(3, 1, 0, 0), Size(2, 1, 0, 0), Size(1, 1, 0, 0)
SIZES = (
    LARGE,
    MEDIUM,
    AIRY,
    SMALL,
    *(each._replace(leading=lines) for each in (PACKED, TINY, BARE) for lines in (1, 0)),
)

# By width, the line above a peg's letter, and what is cut out of the line below it.
CURVES = {7: ("▂▆███▆▂", "▆▂   ▂▆"), 5: ("▂▅▆▅▂", "▆▃▂▃▆")}
THIN, THICK = "╭─╮│╰╯", "┏━┓┃┗┛"
# How a symbol is written under each note, which is named as its fill is.
BRACKETS = {
    "bull": "[{}]",
    "cow": "({})",
    "in": "+{} ",
    "unsure": " {}?",
    "out": "-{}-",
    "held": "={}=",
}


def filled(label: str, fill: str, size: Size) -> Block:
    middle = Text.assemble((_centred(label, size.width), fill))
    if size.height == 1:
        return [middle]
    if size.leading:
        return [
            Text.assemble((" " * size.width, fill)),
            middle,
            Text.assemble((" " * size.width, fill)),
        ]
    above, below = (Text.assemble((half * size.width, f"{fill}.edge")) for half in "▄▀")
    return [above, middle, below]


def peg(label: str, fill: str, size: Size) -> Block:
    """Unicode has eighths only of the lower part of a cell, so the lower curve is reversed."""
    if size.height == 1:
        return filled(label, fill, size)
    above, below = CURVES[size.width]
    # Whole cells are painted as background, since many fonts leave a seam round a full block.
    top = (((" ", fill) if each == "█" else (each, f"{fill}.edge")) for each in above)
    middle = Text.assemble((_centred(label, size.width), fill))
    return [Text.assemble(*top), middle, Text.assemble((below, f"{fill}.cut"))]


def outlined(label: str, ink: str, border: str, size: Size, lines: str = THIN) -> Block:
    if size.height == 1:
        return bare(label, ink, size)
    top_left, across, top_right, side, bottom_left, bottom_right = tuple(lines)
    inner = size.width - 2
    return [
        Text.assemble((top_left + across * inner + top_right, border)),
        Text.assemble((side, border), (_centred(label, inner), ink), (side, border)),
        Text.assemble((bottom_left + across * inner + bottom_right, border)),
    ]


def bare(label: str, ink: str, size: Size) -> Block:
    return level(Text.assemble((_centred(label, size.width), ink)), size)


def level(line: Text, size: Size) -> Block:
    """On the line of a row's symbols."""
    return [line] if size.height == 1 else [Text(), line, Text()]


def _centred(label: str, width: int) -> str:
    """A label that is too wide loses its brackets, the right one first."""
    for shown in (label, label.strip(), label[:2], label[1:2]):
        if (spare := width - Text(shown).cell_len) >= 0:
            break
    return " " * (spare // 2) + shown + " " * (spare - spare // 2)


def glyphs(setup: Setup, code: str) -> list[str]:
    """Capitals where the script has them. Hebrew has none, and ends a word with a final form."""
    if setup.mode is Mode.NUMBER:
        return list(code)
    alphabet = setup.rules.alphabet
    capitals = "".join(map(alphabet.spelling.capital, code))
    return list(alphabet.write(capitals) if len(code) == setup.rules.length else capitals)


class Painter(NamedTuple):
    """Draws the symbols of one game."""

    setup: Setup
    depth: Depth
    size: Size = SMALL

    @property
    def has_pegs(self) -> bool:
        return self.setup.mode is Mode.COLOUR

    def glyphs(self, code: str) -> list[str]:
        return glyphs(self.setup, code)

    def label(self, glyph: str, note: str) -> str:
        if note == "out" and self.depth is Depth.FULL:
            return glyph  # It has lost its fill, which shows without telling hues apart.
        return BRACKETS.get(note, "{}").format(glyph)

    def fill(self, symbol: str, note: str = "") -> str:
        if self.has_pegs and symbol in pegs.PAINTS:
            return f"peg.{symbol}"
        return note or "tile"

    def tile(self, symbol: str, note: str = "", glyph: str = "") -> Block:
        label = self.label(glyph or self.glyphs(symbol)[0], note)
        if note == "out":
            ink = f"{self.fill(symbol)}.edge" if self.has_pegs else "quiet"
            return outlined(label, ink, "faint", self.size)
        fill = self.fill(symbol, note)
        plain = fill == "tile" or (self.has_pegs and self.depth is Depth.NONE)
        # Of few colours grey would outshine the feedback, and rows that touch would run together.
        if plain and (self.depth is not Depth.FULL or self.size.pitch == 1):
            return outlined(label, "strong", "faint", self.size)
        return self._shape(label, fill)

    def _shape(self, label: str, fill: str) -> Block:
        """The fonts of consoles with few colours lack the curves."""
        round_ = self.has_pegs and self.depth is Depth.FULL
        return (peg if round_ else filled)(label, fill, self.size)

    def found(self, symbol: str, glyph: str) -> Block:
        """A tile of the secret."""
        return self._shape(glyph, self.fill(symbol, "bull"))

    def typed(self, symbol: str, note: str, border: str) -> Block:
        if self.has_pegs or note not in ("", "out") or self.size.height == 1:
            return self.tile(symbol, note)
        label = BRACKETS.get(note, "{}").format(self.glyphs(symbol)[0])
        return outlined(label, "quiet" if note else "strong", border, self.size)

    def key(self, symbol: str, note: str) -> Block:
        """Quieter than a tile until it has a note."""
        glyph = self.glyphs(symbol)[0]
        if note == "out":
            return bare("·" if self.depth is not Depth.FULL else glyph, "gone", self.size)
        if note or self.has_pegs:
            return self.tile(symbol, note)
        return outlined(glyph, "", "faint", self.size)

    def framed(self, symbol: str, note: str, border: str) -> Block:
        """A tile under a cursor."""
        label = self.label(self.glyphs(symbol)[0], note) if symbol else " "
        fill = self.fill(symbol, note) if symbol and note != "out" else "tile"
        ink = "strong" if fill == "tile" else fill
        if self.size.height > 1:
            return outlined(label, ink, border, self.size, THICK)
        glyph = self.glyphs(symbol)[0] if symbol else "_"
        return filled(f"▸{glyph}◂", "lit" if fill == "tile" else fill, self.size)
