"""The sides that lie on the table, at the largest size that fits, and the pad beside them.

The pad is the keyboard, which types and shows the marks, and the grid of symbols by places.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rich.text import Text

from jotto.engine import COMPUTER
from jotto.play.board import Side
from jotto.play.events import Wanted
from jotto.records import Mark
from jotto.screen import tiles
from jotto.screen.board import rows
from jotto.screen.board.controls import FEW_SYMBOLS, Draft, InGrid, OnTile, grid_columns
from jotto.screen.board.rows import Motion, Rows, drawn_feedback
from jotto.screen.board.scene import Scene
from jotto.screen.canvas import Block, beside, centred, clickable, indented, say, stacked, width_of
from jotto.screen.tiles import Depth, Painter, TileSize
from jotto.ui.keyboards import as_on_a_keyboard, in_order

ROWS_AHEAD = 6
"""A board is sized for this many rows from the start, so that it seldom has to shrink."""
ROWS_SHOWN = 10
BETWEEN = 2
LEFT = len(" 9,999")
"""The width of the column that says how many secrets the computer has left."""


class Drawn(NamedTuple):
    lines: Block
    width: int
    focus: range
    """The lines that must be in view."""


@dataclass(frozen=True)
class TablePainter:
    scene: Scene
    draft: Draft
    depth: Depth
    motion: Motion | None = None

    @property
    def _hidden(self) -> bool:
        return bool(self.scene.prompt and self.scene.prompt.hidden)

    @property
    def names(self) -> list[str]:
        """The first named guesses first, though the other's side was laid out first."""
        scene = self.scene
        return (
            list(reversed(list(scene.board.sides)))
            if scene.board.race and not self._hidden
            else [scene.breaker]
        )

    def width(self, size: TileSize, sides: int) -> int:
        return sides * (rows.row_width(self._painter(size)) + BETWEEN) - BETWEEN

    def drawn(self, width: int, height: int) -> Drawn:
        names, rival = self.names, Block()
        if self.width(tiles.TINY, len(names)) > width and len(names) > 1:
            names = [self.scene.breaker]
            rival = [self._rival(name) for name in self.names if name not in names]
        room = height - len(rival) - 1
        counting = names == [COMPUTER] and not self._hidden
        size = self._size(width - LEFT * counting, room, len(names))
        most = (room + size.leading) // size.pitch
        columns = [self._column(name, size, most, counting) for name in names]
        lines = beside(columns, BETWEEN) if len(columns) > 1 else columns[0]
        noting, played = self.draft.noting, len(self.scene.side.turns)
        row = noting.row if isinstance(noting, OnTile) else self._in_use(self.scene.breaker)
        lit = self.scene.lit if not noting and not self.draft.row.begun else ()
        top = 1 + (min(lit, default=max(1, min(row, played + 1))) - 1) * size.pitch
        used = self.width(size, len(names)) + LEFT * counting
        return Drawn(lines + rival, used, range(top, top + size.height + len(rival)))

    def pad(self, width: int, usual: int, free: int, *, roomy: bool) -> Block:
        """About `usual` lines. It gives way to the talk beyond `free`, unless it is in use."""
        scene, noting = self.scene, self.draft.noting
        if not scene.wants_a_code:
            return []
        painter, side = Painter(scene.setup, self.depth), scene.side
        cursor = noting if isinstance(noting, InGrid) else None
        symbols, places = scene.rules.alphabet.symbols, scene.rules.length + 1
        gridded = scene.offers(":mark") and bool(noting or grid_columns(symbols, side))
        if gridded and roomy and len(symbols) <= FEW_SYMBOLS and places < free:
            caption = [say(f"Your notes: {scene.rules.alphabet.noun}s by places", "faint")]
            return caption + grid_pad(
                painter, side, cursor, width, max(places, min(usual, free - 1))
            )
        height = max(min(usual, 3), usual - places - 1) if roomy else usual
        keys = keyboard_pad(painter, side, width, max(2, min(height, free)))
        if gridded and roomy and len(keys) + 1 + places <= free:
            grid = grid_pad(painter, side, cursor, width, places)
            widest = max(width_of(keys), width_of(grid))
            return stacked([centred(keys, widest), centred(grid, widest)])
        if cursor:
            return grid_pad(painter, side, cursor, width, max(3, min(places, free + 1)))
        return keys if len(keys) <= free or noting else []

    def _painter(self, size: TileSize) -> Painter:
        return Painter(self.scene.setup, self.depth, size)

    def _size(self, width: int, height: int, sides: int) -> TileSize:
        needed = max(map(self._in_use, self.names))
        if self.is_open_ended:
            needed = max(needed, min(ROWS_AHEAD, self.scene.rules.limit or ROWS_AHEAD))
        share = (width + BETWEEN) // sides - BETWEEN
        return rows.largest_painter(self._painter(tiles.BARE), share, height, needed).size

    @property
    def is_open_ended(self) -> bool:
        return not (self.scene.board.lesson or self.scene.setup.grade or self._hidden)

    def _in_use(self, name: str) -> int:
        turns = self.scene.board.sides[name].turns
        closed = self.scene.board.lesson or (turns and turns[-1].solved)
        return 1 if self._hidden else len(turns) + (not closed)

    def _column(self, name: str, size: TileSize, most: int, counting: bool) -> Block:
        scene, draft = self.scene, self.draft
        side, own = scene.board.sides[name], name == scene.breaker
        drawing = Rows(
            self._painter(size),
            side,
            lit=(draft.lit or scene.lit) if own else (),
            cursor=draft.noting if own and isinstance(draft.noting, OnTile) else None,
            motion=self.motion if self.motion and self.motion.breaker == name else None,
            live=own and scene.offers(":mark"),
        )
        if scene.prompt and self._hidden:
            title = say(f"{' ' * rows.GUTTER}{scene.prompt.player}'s secret", "strong")
            return [title, *drawing.typing(draft, "›", hidden=True)]
        blocks = [drawing.played(row) for row in range(1, len(side.turns) + 1)]
        for row, left in side.left.items() if counting else ():
            count = tiles.level(say(_rounded(left).rjust(LEFT), "accent"), size)
            blocks[row - 1] = beside([blocks[row - 1], count])
        blocks += filter(None, [self._last_row(drawing, own)])
        if self.is_open_ended and not scene.ended:
            limit = min(ROWS_SHOWN, (not scene.board.solving and scene.rules.limit) or ROWS_SHOWN)
            numbers = range(len(blocks) + 1, min(most, limit) + 1)
            blocks += (drawing.empty(str(row) if scene.rules.limit else "") for row in numbers)
        title = say(name, "accent" if own and scene.board.race and scene.wanted else "strong")
        last = say("left".rjust(LEFT) if counting else "", "accent")
        return [drawing.titles(title) + last, *stacked(blocks, size.leading)]

    def _last_row(self, drawing: Rows, own: bool) -> Block:
        scene, side = self.scene, drawing.side
        row = len(side.turns) + 1
        if side.secret and side.secret not in [turn.guess for turn in side.turns[-1:]]:
            return drawing.revealed(side.secret)
        if own and scene.wants_a_code:
            numbered = scene.wanted is Wanted.GUESS and not scene.setup.grade
            return drawing.typing(self.draft, f"›{row}" if numbered else "›")
        if own and scene.prompt and scene.prompt.guess:
            return drawing.unscored(row, scene.prompt.guess)
        return []

    def _rival(self, name: str) -> Text:
        """Where there is no room for their side: their latest row."""
        turns, painter = self.scene.board.sides[name].turns, self._painter(tiles.TINY)
        if not turns:
            return say(f"{name[:12]}: no guess yet", "quiet")
        guess = "".join(painter.glyphs(turns[-1].guess))
        score = drawn_feedback(painter, turns[-1].feedback)[0]
        return say(f"{name[:8]}, row {len(turns)}: ", "quiet") + say(f"{guess} ") + score


def _rounded(count: int) -> str:
    """In five columns. The talk has the exact number."""
    for least, unit in ((10**9, "bn"), (10**6, "m"), (10**3, "k")):
        if count >= max(least, 10_000):
            return f"{count // least}{unit}"
    return f"{count:,}"


KEY_SIZES = (
    tiles.MEDIUM._replace(gap=0),
    tiles.AIRY,
    tiles.PACKED._replace(leading=1),
    tiles.PACKED,
    tiles.TINY,
)


def keyboard_pad(painter: Painter, side: Side, width: int, height: int) -> Block:
    """The roomiest that fits, in the familiar order if that can be had."""
    symbols = painter.setup.rules.alphabet.symbols
    across = {size: max(1, (width + size.gap) // (size.width + size.gap)) for size in KEY_SIZES}
    familiar = as_on_a_keyboard(symbols)
    choices = [
        *((size, familiar) for size in KEY_SIZES if familiar),
        *((size, in_order(symbols, across[size])) for size in KEY_SIZES),
    ]
    fitting = (
        (size, lines)
        for size, lines in choices
        if max(map(len, lines)) <= across[size] and len(lines) * size.pitch - size.leading <= height
    )
    size, lines = next(fitting, choices[-1])
    return _keys(painter._replace(size=size), side, lines)[:height]


def _keys(painter: Painter, side: Side, lines: Sequence[str]) -> Block:
    size = painter.size
    blocks = [
        beside([clickable(painter.key(s, side.mark(s)), "symbol", s) for s in line], size.gap)
        for line in lines
    ]
    width = max(map(width_of, blocks))
    return stacked((centred(block, width) for block in blocks), size.leading)


def grid_pad(painter: Painter, side: Side, cursor: InGrid | None, width: int, height: int) -> Block:
    """A line for each place. What does not fit slides by as the cursor moves."""
    rules = painter.setup.rules
    symbols = grid_columns(rules.alphabet.symbols, side)
    whole = symbols == rules.alphabet.symbols  # Then its first line is the keyboard.
    sizes = [tiles.SMALL, tiles.PACKED]
    if whole and height >= 2 * rules.length + 3:
        sizes.insert(0, tiles.MEDIUM)
    head = next((x for x in sizes if 2 + len(symbols) * (x.width + x.gap) <= width), tiles.TINY)
    here = max(0, symbols.find(cursor.symbol)) if cursor else 0
    shown = [symbols[at] for at in _window(len(symbols), here, (width - 2) // head.width)]
    keys = [painter._replace(size=head).key(symbol, side.mark(symbol)) for symbol in shown]
    heads = [
        clickable(x, "symbol" if whole else "mark", s) for x, s in zip(keys, shown, strict=True)
    ]
    lines = []
    for index in _window(rules.length, cursor.place - 1 if cursor else 0, height - 1):
        ink = "lit" if cursor and cursor.place == index + 1 and not shown else "quiet"
        cells = [_cell(head, side, InGrid(symbol, index + 1), cursor) for symbol in shown]
        lines.append(beside([[say(f"{index + 1:<2}", ink)], beside(cells, head.gap)]))
    top = indented(beside(heads, head.gap), 2) or [say("places", "quiet")]
    return [*top, *stacked(lines, head.height > 1)]


def _window(count: int, wanted: int, most: int) -> range:
    start = max(0, min(count - most, wanted - most // 2))
    return range(start, min(count, start + most))


def _cell(head: tiles.TileSize, side: Side, cell: InGrid, cursor: InGrid | None) -> Block:
    there, size = side.notes.by_place.get(cell), head._replace(height=1)
    out = side.mark(cell.symbol) == Mark.OUT
    sign = {True: "●", False: "×", None: " " if out else "·"}[there]
    if cell == cursor:
        drawn = tiles.filled(f"▸{sign}◂", "lit", size)
    elif there:
        drawn = tiles.filled(sign, "bull", size)
    else:
        drawn = tiles.bare(sign, "quiet" if there is None else "alert", size)
    return clickable(drawn, "cell", *cell)
