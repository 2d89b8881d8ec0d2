"""The colours, by name. The background is the terminal's own, so all must suit light and dark."""

from enum import Enum, auto

from rich.console import Console
from rich.style import Style
from rich.theme import Theme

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


def theme(depth: Depth) -> Theme:
    """With a fill come NAME.edge, which draws in its colour, and NAME.cut, which cuts it away."""
    column = list(Depth).index(depth)
    styles = {name: Style.parse(inks[column]) for name, inks in INKS.items()}
    styles |= {f"{x}.cut": styles[x] + Style(reverse=True) for x in ("tray.bull", "tray.cow")}
    for name, paints in FILLS.items():
        if depth is Depth.NONE:
            styles[name], styles[f"{name}.edge"] = Style(bold=True, reverse=True), Style()
        else:
            back, ink = (f"color({number})" for number in paints[column])
            # Bold would turn the black of the 16 into grey.
            styles[name] = Style(color=ink, bgcolor=back, bold=ink != "color(0)")
            styles[f"{name}.edge"] = Style(color=back)
            styles[f"{name}.cut"] = Style(color=back, reverse=True)
    return Theme(styles)
