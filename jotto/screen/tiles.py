"""The colours, and tiles and pegs in every size. A bracket or a shape says what a colour says.

The background is the terminal's own, so every colour must suit light and dark.
"""

from enum import Enum, auto
from typing import NamedTuple

from rich.color import Color
from rich.console import Console
from rich.style import Style
from rich.text import Text
from rich.theme import Theme

from jotto.modes import Mode, Setup
from jotto.scene.sides import labels_of
from jotto.screen.canvas import Block
from jotto.ui import pegs
from jotto.ui.pegs import BLACK, WHITE, Paint


class Depth(Enum):
    FULL = auto()
    SIXTEEN = auto()
    NONE = auto()

    @classmethod
    def of(cls, console: Console, no_colour: bool) -> "Depth":
        if no_colour:
            return cls.NONE
        return cls.FULL if console.color_system in ("256", "truecolor") else cls.SIXTEEN


# In 256 colours, in 16 and in none. Of the 16, grey is left alone: some themes hide it.
INKS = {
    "strong": ("bold", "bold", "bold"),
    "quiet": ("color(244)", "none", "none"),
    "faint": ("color(242)", "none", "none"),
    "gone": ("strike color(242)", "none", "none"),
    "accent": ("bold color(32)", "bold cyan", "bold"),
    "alert": ("bold color(167)", "bold red", "bold"),
    "good": ("bold color(35)", "bold green", "bold"),
    "warm": ("bold color(172)", "bold yellow", "bold"),
    "tray": ("color(245) on color(236)", "white on black", "none"),
    "tray.edge": ("color(236)", "black", "none"),
    "tray.bull": (f"bold color({pegs.RED_KEY}) on color(236)", "bright_red on black", "bold"),
    "tray.cow": ("bold color(231) on color(236)", "bold bright_white on black", "bold"),
}
# In 256 colours and in 16. Without colour a fill is reverse video.
FILLS = {
    "tile": (Paint(240, WHITE), Paint(7, 0)),
    "bull": (Paint(35, BLACK), Paint(2, 0)),
    "cow": (Paint(214, BLACK), Paint(3, 0)),
    "in": (Paint(25, WHITE), Paint(4, 15)),
    "unsure": (Paint(97, WHITE), Paint(5, 15)),
    "lit": (Paint(32, WHITE), Paint(6, 0)),
    "held": (Paint(30, WHITE), Paint(6, 0)),
    **{f"peg.{peg}": (pegs.PAINTS[peg], pegs.BASIC_PAINTS[peg]) for peg in pegs.PAINTS},
}

ANSI_NAMES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")


def theme(depth: Depth) -> Theme:
    """Return the named styles for a terminal with this many colours.

    Each fill also has NAME.edge, which draws in its colour, and NAME.cut, which cuts it away.
    """
    column = list(Depth).index(depth)
    styles = {name: Style.parse(inks[column]) for name, inks in INKS.items()}
    styles |= {f"{x}.cut": styles[x] + Style(reverse=True) for x in ("tray.bull", "tray.cow")}
    for name, paints in FILLS.items():
        if depth is Depth.NONE:
            styles[name] = Style(bold=True, reverse=True)
            styles[f"{name}.edge"] = Style()
        else:
            back, ink = (f"color({number})" for number in paints[column])
            # Bold would turn the black of the 16 into grey.
            styles[name] = Style(color=ink, bgcolor=back, bold=ink != "color(0)")
            styles[f"{name}.edge"] = Style(color=back)
            styles[f"{name}.cut"] = Style(color=back, reverse=True)
    return Theme(styles)


def css_variables(depth: Depth) -> dict[str, str]:
    """Return the theme's colours as variables for the stylesheet."""
    styles = theme(depth).styles
    inks = ("quiet", "faint", "accent", "alert", "good", "warm", "lit")
    variables = {f"{name}-ink": _css_colour(styles[name].color) for name in inks}
    variables["lit-fill"] = _css_colour(styles["lit"].bgcolor)
    variables["lit-style"] = {Depth.NONE: "bold reverse", Depth.FULL: "bold"}.get(depth, "none")
    return variables


def _css_colour(colour: Color | None) -> str:
    if not colour:
        return "ansi_default"
    if colour.number is not None and colour.number < len(ANSI_NAMES):
        return f"ansi_{ANSI_NAMES[colour.number]}"
    return colour.get_truecolor().hex


class TileSize(NamedTuple):
    width: int
    height: int
    gap: int
    """Columns between two tiles."""
    leading: int
    """Lines between two rows."""

    @property
    def pitch(self) -> int:
        return self.height + self.leading


LARGE = TileSize(7, 3, 2, 1)
MEDIUM = TileSize(5, 3, 1, 0)
AIRY = TileSize(3, 1, 1, 1)
SMALL = TileSize(3, 1, 1, 0)
PACKED = TileSize(3, 1, 0, 0)
TINY = TileSize(2, 1, 0, 0)
BARE = TileSize(1, 1, 0, 0)
SIZES = (
    LARGE,
    MEDIUM,
    AIRY,
    SMALL,
    *(each._replace(leading=lines) for each in (PACKED, TINY, BARE) for lines in (1, 0)),
)

# By width, the line above a peg's letter, and what is cut out of the line below it.
CURVES = {7: ("▂▆███▆▂", "▆▂   ▂▆"), 5: ("▂▅▆▅▂", "▆▃▂▃▆")}
THIN = "╭─╮│╰╯"
THICK = "┏━┓┃┗┛"
# How a symbol is written under each note, which is named as its fill is.
BRACKETS = {
    "bull": "[{}]",
    "cow": "({})",
    "in": "+{} ",
    "unsure": " {}?",
    "out": "-{}-",
    "held": "={}=",
}


def filled(label: str, fill: str, size: TileSize) -> Block:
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


def peg(label: str, fill: str, size: TileSize) -> Block:
    """Unicode has eighths only of the lower part of a cell, so the lower curve is reversed."""
    if size.height == 1:
        return filled(label, fill, size)
    above, below = CURVES[size.width]
    # Whole cells are painted as background, since many fonts leave a seam round a full block.
    top = (((" ", fill) if each == "█" else (each, f"{fill}.edge")) for each in above)
    middle = Text.assemble((_centred(label, size.width), fill))
    return [Text.assemble(*top), middle, Text.assemble((below, f"{fill}.cut"))]


def outlined(label: str, ink: str, border: str, size: TileSize, lines: str = THIN) -> Block:
    if size.height == 1:
        return bare(label, ink, size)
    top_left, across, top_right, side, bottom_left, bottom_right = tuple(lines)
    inner = size.width - 2
    return [
        Text.assemble((top_left + across * inner + top_right, border)),
        Text.assemble((side, border), (_centred(label, inner), ink), (side, border)),
        Text.assemble((bottom_left + across * inner + bottom_right, border)),
    ]


def bare(label: str, ink: str, size: TileSize) -> Block:
    return level(Text.assemble((_centred(label, size.width), ink)), size)


def level(line: Text, size: TileSize) -> Block:
    """Pad some text so that it stands on the line of a row's symbols."""
    return [line] if size.height == 1 else [Text(), line, Text()]


def _centred(label: str, width: int) -> str:
    """Centre a label. One that is too wide loses its brackets, the right one first."""
    for shown in (label, label.strip(), label[:2], label[1:2]):
        spare = width - Text(shown).cell_len
        if spare >= 0:
            break
    return " " * (spare // 2) + shown + " " * (spare - spare // 2)


class Painter(NamedTuple):
    """Draws the symbols of one game."""

    setup: Setup
    depth: Depth
    size: TileSize = SMALL

    @property
    def has_pegs(self) -> bool:
        return self.setup.mode is Mode.COLOUR

    def glyphs(self, code: str) -> list[str]:
        return list(labels_of(self.setup, code))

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
        """Draw a tile's shape. It is square on consoles with few colours, which lack curves."""
        round_ = self.has_pegs and self.depth is Depth.FULL
        return (peg if round_ else filled)(label, fill, self.size)

    def found(self, symbol: str, glyph: str) -> Block:
        """Draw a tile of the secret."""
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
        """Draw a tile that is under a cursor."""
        label = self.label(self.glyphs(symbol)[0], note) if symbol else " "
        fill = self.fill(symbol, note) if symbol and note != "out" else "tile"
        ink = "strong" if fill == "tile" else fill
        if self.size.height > 1:
            return outlined(label, ink, border, self.size, THICK)
        glyph = self.glyphs(symbol)[0] if symbol else "_"
        return filled(f"▸{glyph}◂", "lit" if fill == "tile" else fill, self.size)
