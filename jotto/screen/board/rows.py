"""The rows of a board with their feedback, and the brief motion of one that was just played."""

import random
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from rich.text import Text

from jotto.engine import Feedback
from jotto.scene.values import Row, Side
from jotto.screen import tiles
from jotto.screen.board.controls import OnTile, Typing
from jotto.screen.canvas import Block, beside, clickable, fitted, say, width_of
from jotto.screen.tiles import FILLS, Depth, Painter, TileSize
from jotto.ui import pegs

SECONDS_A_FRAME = 0.04
TURNING = 7
CHEERING = 30
CONFETTI = "✦•*+·"
INKS = ("good", "warm", "accent", "alert")


class Motion(NamedTuple):
    """How far the animation of a codebreaker's last row has got."""

    breaker: str
    won: bool
    frame: int = 0

    def next(self) -> "Motion | None":
        last = CHEERING if self.won else TURNING
        return self._replace(frame=self.frame + 1) if self.frame < last else None

    def edge_on(self, length: int) -> int | None:
        """Return the index of the tile that is turning. Those after it have not turned yet."""
        frames = TURNING * (1 + self.won)
        return self.frame * length // frames if self.frame < frames else None


def confetti(block: Block, width: int, height: int, frame: int) -> Block:
    """Draw one frame of confetti over a block.

    It bursts from the bottom and falls back, and shows only where nothing else does.
    """
    chance = random.Random(0)  # Every frame must throw the same pieces.
    time = frame / CHEERING
    lines = [line.copy() for line in block]
    lines += [Text() for _ in range(height - len(lines))]
    for _ in range(2 * width):
        spread = chance.uniform(-0.7, 0.7)
        lift = chance.uniform(0.2, 1)
        piece = Text.assemble((chance.choice(CONFETTI), chance.choice(INKS)))
        x = round(width * (0.5 + spread * time**0.5))
        y = round(len(lines) * (1 - 4 * lift * time * (1 - time)))
        if 0 <= x < width and 0 <= y < len(lines):
            line = lines[y]
            line.pad_right(max(0, width - line.cell_len))
            if _is_free(line, x):
                lines[y] = line[:x] + piece + line[x + 1 :]
    return lines


def _is_free(line: Text, x: int) -> bool:
    filled = any(span.start <= x < span.end and str(span.style) in FILLS for span in line.spans)
    narrow = len(line) == line.cell_len  # Or columns and characters would not be the same.
    return narrow and not filled and line.plain[max(0, x - 2) : x + 3].isspace()


GUTTER = 4
LINES_FOR_LARGE = 31


def row_width(painter: Painter) -> int:
    return GUTTER + _code_width(painter) + _parting(painter) + feedback_width(painter)


def largest_painter(painter: Painter, columns: int, lines: int, rows: int) -> Painter:
    """Return the painter with the largest tiles at which so many rows fit.

    Tiles grow narrower only for want of width.
    """
    sizes = tiles.SIZES if lines >= LINES_FOR_LARGE else tiles.SIZES[1:]
    sized = (painter._replace(size=size) for size in sizes)
    narrow = [each for each in sized if row_width(each) <= columns]
    low = (x for x in narrow if rows * x.size.pitch - x.size.leading <= lines or x.size.pitch == 1)
    return next(low, painter._replace(size=tiles.BARE))


def _code_width(painter: Painter) -> int:
    size = painter.size
    return painter.setup.rules.length * (size.width + size.gap) - size.gap


def _parting(painter: Painter) -> int:
    return painter.size.gap + 1


class RowState(NamedTuple):
    """All that decides how a played row is drawn, but for the row itself."""

    cursor: int | None
    turning: int | None
    lit: bool
    live: bool


@dataclass(frozen=True)
class Rows:
    """Draws the rows of one side, each as a block."""

    painter: Painter
    side: Side
    lit: Collection[int] = ()
    cursor: OnTile | None = None
    motion: Motion | None = None
    live: bool = False
    """Whether a click takes a note."""
    marks: Mapping[str, str] = field(default_factory=dict)

    def titles(self, name: Text) -> Text:
        left = Text(" " * GUTTER) + name
        left.truncate(row_width(self.painter) - feedback_width(self.painter), pad=True)
        return fitted(left + feedback_titles(self.painter), row_width(self.painter))

    def played(self, row: Row) -> Block:
        if not row.counts:
            return self._unscored(row)
        cursor = self.cursor
        moving = self.motion if row is self.side.rows[-1] else None
        state = RowState(
            cursor=cursor.place if cursor and cursor.row == row.number else None,
            turning=moving.edge_on(len(row.code)) if moving else None,
            lit=row.number in self.lit,
            live=self.live,
        )
        return _played(self.painter, row, state)

    def typing(self, draft: Typing, label: str, *, hidden: bool = False) -> Block:
        """Draw the row that is being typed, with any objection to it at its side."""
        row = draft.row
        painter = _fitting(self.painter, len(draft.row.cells))
        size = painter.size
        objection = _objection(draft)
        border = "quiet" if draft.noting else "accent"
        if objection:
            border = "alert"
        code = []
        for index, cell in enumerate(row.cells):
            symbol = cell[:1]
            under_cursor = index == row.cursor and not draft.noting
            note = "held" if index in row.held else self.marks.get(symbol, "")
            if hidden and symbol:
                tile = tiles.filled("*", "tile", size)
            elif under_cursor:
                tile = painter.framed(symbol, note, border)
            elif not symbol:
                tile = tiles.outlined("_" if size.height == 1 else "", border, "quiet", size)
            else:
                tile = painter.typed(symbol, note, border)
            code.append(clickable(tile, "place", index))
        aside = tiles.level(Text.assemble((objection, "alert")), size)
        if all(row.cells) and not (objection or draft.noting):
            aside = clickable(tiles.level(Text.assemble(("Enter", "accent")), size), "key", "enter")
        signs = {place: cell[1] for place, cell in enumerate(row.cells, 1) if len(cell) > 1}
        signs = signs or {each.after: each.sign for each in self.side.breaks}
        label_text = Text.assemble((f"{label:>3}", "accent"))
        lines = _row(painter, label_text, [_parted(code, signs, size)], aside)
        if row.grown:  # Only the tiles, so that the board keeps its width.
            lines = [fitted(line, row_width(self.painter)) for line in lines]
        return lines + [Text()] * (self.painter.size.height - len(lines))

    def _unscored(self, row: Row) -> Block:
        code = [self.painter.tile(symbol) for symbol in row.code]
        question = tiles.bare("?", "accent", self.painter.size._replace(width=5))
        label = Text.assemble((f"›{row.number}".rjust(3), "accent"))
        return _row(self.painter, label, code, question)

    def revealed(self, secret: Row) -> Block:
        code = list(map(self.painter.found, secret.code, secret.labels))
        label = tiles.level(Text.assemble(("secret", "good")), self.painter.size)
        return _row(self.painter, Text.assemble(("  =", "good")), code, label)

    def empty(self, label: str) -> Block:
        """Draw a row that is still to be played.

        With no limit it has no number, since the last number would be taken for the limit.
        """
        holes = [tiles.bare("·", "faint", self.painter.size)] * self.painter.setup.rules.length
        return _row(self.painter, Text.assemble((f"{label:>3}", "faint")), holes, [])


@lru_cache(maxsize=1024)  # The board is drawn at every key press, and a game can be long.
def _played(painter: Painter, row: Row, state: RowState) -> Block:
    """Draw a row that has been played, with its number and its score."""
    size = painter.size
    number = row.number
    code = []
    for place, (symbol, note, glyph) in enumerate(
        zip(row.code, row.notes, row.labels, strict=True), 1
    ):
        if place == state.cursor:
            tile = painter.framed(symbol, note, "accent")
        elif row.is_solved:
            tile = painter.found(symbol, glyph)
        else:
            tile = painter.tile(symbol, note, glyph)
        code.append(clickable(tile, "tile", number, place) if state.live else tile)
    score = drawn_feedback(painter, feedback_of(row))
    if state.turning is not None:
        unturned = row.labels[state.turning + 1 :]
        waiting = (tiles.outlined(glyph, "strong", "quiet", size) for glyph in unturned)
        code[state.turning :] = [tiles.bare("━" * size.width, "quiet", size), *waiting]
        score = []
    label = say(f"▸{number}".rjust(3), "lit") if state.lit else say(f"{number:>3}", "quiet")
    if state.live:
        (label,) = clickable([label], "strike", number)
    return _row(painter, label, code, score)


def feedback_of(row: Row) -> Feedback:
    """Return a row's counts as bulls and cows. Jots are cows, unless they win."""
    if len(row.counts) == 2:
        return Feedback(*row.counts)
    (jots,) = row.counts
    return Feedback(jots, 0) if row.is_solved else Feedback(0, jots)


def _row(painter: Painter, label: Text, code: Sequence[Block], after: Block) -> Block:
    left = beside([tiles.level(label, painter.size), beside(code, painter.size.gap)], 1)
    return beside([left, after], _parting(painter))


def _fitting(painter: Painter, cells: int) -> Painter:
    """Return a painter whose tiles are small enough for a spelling that has outgrown its row."""
    room = row_width(painter) - GUTTER
    sizes = tiles.SIZES[tiles.SIZES.index(painter.size) :]
    fitting = (size for size in sizes if cells * (size.width + size.gap) - size.gap <= room)
    return painter._replace(size=next(fitting, tiles.BARE))


def _parted(code: Sequence[Block], signs: Mapping[int, str], size: TileSize) -> Block:
    """Join tiles, with a sign in the gap at each break of a phrase if the tiles have gaps."""
    pieces = []
    for place, tile in enumerate(code):
        if place and size.gap:
            sign = signs.get(place, "").replace(" ", "/")
            pieces.append(tiles.level(Text.assemble((sign.center(size.gap), "warm")), size))
        pieces.append(tile)
    return beside(pieces)


def _objection(draft: Typing) -> str:
    """Say in a word or two what is wrong with the row. The talk has the whole sentence."""
    if draft.row.surplus:
        return f"✗ {len(draft.row.surplus)} extra"
    if draft.refusal and draft.refusal.word:
        return f"✗ {draft.refusal.word}"
    return f"! {draft.warning.word}" if draft.warning else ""


MOST_KEY_PEGS, MOST_STUDS = 6, 5
"""More pegs than these are hard to count, and too wide to draw large."""


@lru_cache(maxsize=64)  # Every size is tried at every key press.
def feedback_width(painter: Painter) -> int:
    return width_of(drawn_feedback(painter, Feedback(0, 0)))


def feedback_titles(painter: Painter) -> Text:
    chip = _chip(painter)
    if _has_tray(painter):
        return Text()
    if painter.setup.rules.jots:
        return Text.assemble(("jots"[: chip.width].center(chip.width), "warm"))
    bulls, cows = ("bulls", "cows") if chip.width > 4 else ("B", "C")
    return Text.assemble(
        (bulls.center(chip.width), "good"), " " * chip.gap, (f"{cows:^{chip.width}}", "warm")
    )


def drawn_feedback(painter: Painter, feedback: Feedback) -> Block:
    if _has_tray(painter):
        return _tray(painter, feedback)
    chip = _chip(painter)
    counts = [(feedback.bulls, pegs.BULL, "bull"), (feedback.cows, pegs.COW, "cow")]
    if painter.setup.rules.jots:
        counts = [(feedback.jots, "◆", "bull" if feedback.bulls else "cow")]
    chips = [
        tiles.filled(_chip_label(count, sign, chip), fill, chip)
        if count
        else tiles.bare(_chip_label(0, sign, chip), "quiet", chip)
        for count, sign, fill in counts
    ]
    return beside(chips, chip.gap)


def _chip_label(count: int, sign: str, chip: TileSize) -> str:
    return f"{count} {sign}" if chip.width > 4 else f"{count}{sign}"


def _chip(painter: Painter) -> TileSize:
    """Return the size of the tiles that hold a row's score."""
    size = painter.size
    if size.height > 1:
        return size._replace(gap=1)
    if size.gap:
        return size._replace(width=5)
    return size._replace(width=4 if size.width > 2 else 3)


def _has_tray(painter: Painter) -> bool:
    return painter.has_pegs and not painter.setup.rules.jots


def _tray(painter: Painter, feedback: Feedback) -> Block:
    """Draw the tray of scoring pegs. It is dark, so that white pegs show on a light terminal."""
    size = painter.size
    margin = (" " if size.width > 2 else "", "tray")
    line = Text.assemble(margin, _key_pegs(painter, feedback), margin)
    if size.height == 1 or painter.depth is Depth.NONE:
        return tiles.level(line, size)
    above, below = (Text.assemble((half * line.cell_len, "tray.edge")) for half in "▄▀")
    return [above, line, below]


def _key_pegs(painter: Painter, feedback: Feedback) -> Text:
    """Draw a score as red and white pegs, or as two counts where pegs would not fit."""
    length = painter.setup.rules.length
    size = painter.size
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
