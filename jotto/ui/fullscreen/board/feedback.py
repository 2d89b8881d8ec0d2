"""A row's feedback. It has the strongest colours on the board."""

from rich.text import Text

from jotto.engine import Feedback
from jotto.ui import pegs
from jotto.ui.fullscreen import tiles
from jotto.ui.fullscreen.palette import Depth
from jotto.ui.fullscreen.text import Block, beside
from jotto.ui.fullscreen.tiles import Painter, Size

MOST_KEY_PEGS = 10


def width(painter: Painter) -> int:
    rules, chip = painter.setup.rules, _chip(painter)
    if _has_key_pegs(painter):
        return 2 * rules.length + 1 + 2 * (chip.height > 1) if chip.gap else rules.length
    return chip.width if rules.jots else 2 * chip.width + chip.gap


def titles(painter: Painter) -> Text:
    chip = _chip(painter)
    if _has_key_pegs(painter):
        return Text()
    if painter.setup.rules.jots:
        return Text.assemble(("jots"[: chip.width].center(chip.width), "warm"))
    bulls, cows = ("bulls", "cows") if chip.width > 4 else ("B", "C")
    return Text.assemble(
        (bulls.center(chip.width), "good"), " " * chip.gap, (f"{cows:^{chip.width}}", "warm")
    )


def drawn(painter: Painter, feedback: Feedback) -> Block:
    if _has_key_pegs(painter):
        return _key_pegs(painter, feedback)
    chip = _chip(painter)
    counts = [(feedback.bulls, pegs.BULL, "bull"), (feedback.cows, pegs.COW, "cow")]
    if painter.setup.rules.jots:
        counts = [(feedback.jots, "◆", "bull" if feedback.bulls else "cow")]
    chips = [
        tiles.filled(_label(count, sign, chip), fill, chip)
        if count
        else tiles.bare(_label(0, sign, chip), "quiet", chip)
        for count, sign, fill in counts
    ]
    return beside(chips, chip.gap)


def _label(count: int, sign: str, chip: Size) -> str:
    return f"{count} {sign}" if chip.width > 4 else f"{count}{sign}"


def _chip(painter: Painter) -> Size:
    size = painter.size
    if size.height > 1:
        return size._replace(gap=1)
    return size._replace(width=5 if size.gap else 4 if size.width > 2 else 3)


def _has_key_pegs(painter: Painter) -> bool:
    rules = painter.setup.rules
    return painter.has_pegs and not rules.jots and rules.length <= MOST_KEY_PEGS


def _key_pegs(painter: Painter, feedback: Feedback) -> Block:
    """On a dark tray, so that white pegs show on a light terminal."""
    size, columns = painter.size, width(painter)
    holes = painter.setup.rules.length - feedback.jots
    shapes = [
        *[(pegs.BULL, "tray.bull")] * feedback.bulls,
        *[(pegs.COW, "tray.cow")] * feedback.cows,
        *[(pegs.MISS, "tray")] * holes,
    ]
    line = Text.assemble((" " * bool(size.gap), "tray")).join(map(Text.assemble, shapes))
    margin = (" " * ((columns - line.cell_len) // 2), "tray")
    line = Text.assemble(margin, line, margin)
    if size.height == 1 or painter.depth is Depth.NONE:
        return tiles.level(line, size)
    above, below = (Text.assemble((half * columns, "tray.edge")) for half in "▄▀")
    return [above, line, below]
