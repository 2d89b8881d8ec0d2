"""A row's feedback. It has the strongest colours on the board."""

from functools import lru_cache

from rich.text import Text

from jotto.engine import Feedback
from jotto.screen import tiles
from jotto.screen.palette import Depth
from jotto.screen.text import Block, beside, width_of
from jotto.screen.tiles import Painter, Size
from jotto.ui import pegs

MOST_KEY_PEGS, MOST_STUDS = 6, 5
"""More pegs than these are hard to count, and too wide to draw large."""


@lru_cache(maxsize=64)  # Every size is tried at every key press.
def width(painter: Painter) -> int:
    return width_of(drawn(painter, Feedback(0, 0)))


def titles(painter: Painter) -> Text:
    chip = _chip(painter)
    if _has_tray(painter):
        return Text()
    if painter.setup.rules.jots:
        return Text.assemble(("jots"[: chip.width].center(chip.width), "warm"))
    bulls, cows = ("bulls", "cows") if chip.width > 4 else ("B", "C")
    return Text.assemble(
        (bulls.center(chip.width), "good"), " " * chip.gap, (f"{cows:^{chip.width}}", "warm")
    )


def drawn(painter: Painter, feedback: Feedback) -> Block:
    if _has_tray(painter):
        return _tray(painter, feedback)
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


def _has_tray(painter: Painter) -> bool:
    return painter.has_pegs and not painter.setup.rules.jots


def _tray(painter: Painter, feedback: Feedback) -> Block:
    """It is dark, so that white pegs show on a light terminal."""
    size = painter.size
    margin = (" " * (size.width > 2), "tray")
    line = Text.assemble(margin, _key_pegs(painter, feedback), margin)
    if size.height == 1 or painter.depth is Depth.NONE:
        return tiles.level(line, size)
    above, below = (Text.assemble((half * line.cell_len, "tray.edge")) for half in "▄▀")
    return [above, line, below]


def _key_pegs(painter: Painter, feedback: Feedback) -> Text:
    length, size = painter.setup.rules.length, painter.size
    kinds = [(feedback.bulls, pegs.BULL, "tray.bull"), (feedback.cows, pegs.COW, "tray.cow")]
    space = Text.assemble((" ", "tray"))
    if length > MOST_KEY_PEGS or not size.gap:
        counts = (
            (f"{n:{len(str(length))}}{shape}", ink if n else "tray") for n, shape, ink in kinds
        )
        return space.join(map(Text.assemble, counts))
    kinds.append((length - feedback.jots, pegs.MISS, "tray"))
    shapes = [(shape, ink) for count, shape, ink in kinds for _ in range(count)]
    if size.height > 1 and length <= MOST_STUDS and painter.depth is Depth.FULL:
        return Text().join(_stud(*each) for each in shapes)
    return space.join(map(Text.assemble, shapes))


def _stud(shape: str, ink: str) -> Text:
    if ink == "tray":
        return Text.assemble((f" {shape} ", ink))
    return Text.assemble(("▐", ink), (shape, f"{ink}.cut"), ("▌", ink))
