"""The sides that lie on the table, at the largest size that fits, and the pad beside them.

The pad is the keyboard, which types and shows the marks, and the grid of symbols by places.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rich.text import Text

from jotto.engine import COMPUTER
from jotto.modes import Mode
from jotto.records import Mark
from jotto.scene.values import Scene, Side
from jotto.screen import tiles
from jotto.screen.board import rows
from jotto.screen.board.controls import FEW_SYMBOLS, InGrid, OnTile, Typing, grid_columns
from jotto.screen.board.rows import Motion, Rows, drawn_feedback, feedback_of
from jotto.screen.canvas import Block, beside, centred, clickable, indented, say, stacked, width_of
from jotto.screen.tiles import Depth, Painter, TileSize
from jotto.ui.keyboards import in_order

ROWS_AHEAD = 6
"""A board is sized for this many rows from the start, so that it seldom has to shrink."""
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
    draft: Typing
    depth: Depth
    motion: Motion | None = None

    def width(self, size: TileSize, sides: int) -> int:
        return sides * (rows.row_width(self._painter(size)) + BETWEEN) - BETWEEN

    def drawn(self, width: int, height: int) -> Drawn:
        """Return every side that fits. Of one that does not, only the latest row is shown."""
        scene = self.scene
        rival = Block()
        sides = list(scene.sides) or [scene.side]
        if len(sides) > 1 and self.width(tiles.TINY, len(sides)) > width:
            rival = [self._rival(side) for side in sides if not side.is_in_play]
            sides = [scene.side]
        room = height - len(rival) - 1
        counts_width = LEFT if [side.name for side in sides] == [COMPUTER] else 0
        size = self._size(width - counts_width, room, len(sides))
        most = (room + size.leading) // size.pitch
        columns = [self._column(side, size, most, bool(counts_width)) for side in sides]
        lines = beside(columns, BETWEEN) if len(columns) > 1 else columns[0]
        top = 1 + (self._row_in_focus() - 1) * size.pitch
        used = self.width(size, len(sides)) + counts_width
        return Drawn(lines + rival, used, range(top, top + size.height + len(rival)))

    def pad(self, width: int, usual: int, free: int, *, roomy: bool) -> Block:
        """Return about `usual` lines. Unless it is in use, it gives way beyond `free`."""
        scene = self.scene
        noting = self.draft.noting
        if not (scene.entry and scene.entry.is_a_code):
            return []
        painter = Painter(scene.look.setup, self.depth)
        rules = scene.look.setup.rules
        cursor = noting if isinstance(noting, InGrid) else None
        places = rules.length + 1
        has_grid = roomy and scene.action(":mark") and (noting or grid_columns(scene))
        if has_grid and len(rules.alphabet) <= FEW_SYMBOLS and places < free:
            caption = say(f"Your notes: {rules.alphabet.noun}s by places", "faint")
            height = max(places, min(usual, free - 1))
            return [caption, *grid_pad(painter, scene, cursor, width, height)]
        height = max(min(usual, 3), usual - places - 1) if roomy else usual
        keys = keyboard_pad(painter, scene, width, max(2, min(height, free)))
        if has_grid and len(keys) + 1 + places <= free:
            grid = grid_pad(painter, scene, cursor, width, places)
            widest = max(width_of(keys), width_of(grid))
            return stacked([centred(keys, widest), centred(grid, widest)])
        if cursor:
            return grid_pad(painter, scene, cursor, width, max(3, min(places, free + 1)))
        return keys if len(keys) <= free or noting else []

    def _painter(self, size: TileSize) -> Painter:
        return Painter(self.scene.look.setup, self.depth, size)

    def _size(self, width: int, height: int, sides: int) -> TileSize:
        in_use = max(map(self._in_use, self.scene.sides), default=1)
        needed = max(in_use, min(ROWS_AHEAD, self.scene.rows_ahead))
        share = (width + BETWEEN) // sides - BETWEEN
        return rows.largest_painter(self._painter(tiles.BARE), share, height, needed).size

    def _in_use(self, side: Side) -> int:
        """Return how many rows a side needs, with one for typing or for the secret."""
        entry = self.scene.entry
        is_solved = side.rows and side.rows[-1].is_solved
        has_one_more = side.secret or (entry and entry.is_a_code and not is_solved)
        return len(side.rows) + (1 if has_one_more else 0)

    def _row_in_focus(self) -> int:
        noting = self.draft.noting
        if isinstance(noting, OnTile):
            return max(1, noting.row)
        if self.scene.lit and not (noting or self.draft.row.begun):
            return min(self.scene.lit)
        return max(1, self._in_use(self.scene.side))

    def _column(self, side: Side, size: TileSize, most: int, has_counts: bool) -> Block:
        """Draw one side's rows under their titles, with empty ones up to `most` in all."""
        scene = self.scene
        drawing = self._rows_of(side, size)
        if scene.entry and scene.entry.is_hidden:
            title = say(f"{' ' * rows.GUTTER}{side.name}", "strong")
            return [title, *drawing.typing(self.draft, "›", hidden=True)]

        blocks = []
        for row in side.rows:
            block = drawing.played(row)
            if has_counts and row.left is not None:
                count = say(_rounded(row.left).rjust(LEFT), "accent")
                block = beside([block, tiles.level(count, size)])
            blocks.append(block)
        if last_row := self._last_row(drawing):
            blocks.append(last_row)
        if not scene.ending:
            for index in range(len(blocks), min(most, scene.rows_ahead)):
                blocks.append(drawing.empty(str(index + 1) if scene.look.setup.rules.limit else ""))

        is_their_turn = side.is_in_play and len(scene.sides) > 1 and scene.entry
        titles = drawing.titles(say(side.name, "accent" if is_their_turn else "strong"))
        last = say("left".rjust(LEFT) if has_counts else "", "accent")
        return [titles + last, *stacked(blocks, size.leading)]

    def _rows_of(self, side: Side, size: TileSize) -> Rows:
        """Return what draws a side's rows. Only the side in play is lit or can be noted on."""
        scene = self.scene
        draft = self.draft
        is_moving = self.motion is not None and self.motion.breaker == side.name
        motion = self.motion if is_moving else None
        if not side.is_in_play:
            return Rows(
                self._painter(size),
                side,
                lit=(),
                cursor=None,
                motion=motion,
                live=False,
                marks=scene.marks,
            )
        return Rows(
            self._painter(size),
            side,
            lit=draft.lit or scene.lit,
            cursor=draft.noting if isinstance(draft.noting, OnTile) else None,
            motion=motion,
            live=scene.action(":mark") is not None,
            marks=scene.marks,
        )

    def _last_row(self, drawing: Rows) -> Block:
        side = drawing.side
        entry = self.scene.entry
        if side.secret:
            return drawing.revealed(side.secret)
        if side.is_in_play and entry and entry.is_a_code:
            return drawing.typing(self.draft, f"›{entry.number or ''}")
        return []

    def _rival(self, side: Side) -> Text:
        """Return a rival's latest row on one line."""
        scored = [row for row in side.rows if row.counts]
        if not scored:
            return say(f"{side.name[:12]}: no guess yet", "quiet")
        row = scored[-1]
        score = drawn_feedback(self._painter(tiles.TINY), feedback_of(row))[0]
        name = say(f"{side.name[:8]}, row {row.number}: ", "quiet")
        return name + say(f"{''.join(row.labels)} ") + score


def _rounded(count: int) -> str:
    """Write a count in five columns. The talk has the exact number."""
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


def keyboard_pad(painter: Painter, scene: Scene, width: int, height: int) -> Block:
    """Draw the largest keys that fit, in a keyboard's familiar order if that fits at all."""
    symbols = painter.setup.rules.alphabet.symbols
    across = {size: max(1, (width + size.gap) // (size.width + size.gap)) for size in KEY_SIZES}
    layouts = [(size, in_order(symbols, across[size])) for size in KEY_SIZES]
    if painter.setup.mode is Mode.WORD and scene.look.keyboard:
        familiar = [(size, list(scene.look.keyboard)) for size in KEY_SIZES]
        layouts = familiar + layouts

    def fits(size: TileSize, lines: list[str]) -> bool:
        is_narrow_enough = max(map(len, lines)) <= across[size]
        return is_narrow_enough and len(lines) * size.pitch - size.leading <= height

    size, lines = next((layout for layout in layouts if fits(*layout)), layouts[-1])
    return _keys(painter._replace(size=size), scene, lines)[:height]


def _keys(painter: Painter, scene: Scene, lines: Sequence[str]) -> Block:
    size = painter.size

    def drawn(symbol: str) -> Block:
        return clickable(painter.key(symbol, scene.marks.get(symbol, "")), "symbol", symbol)

    blocks = [beside([drawn(symbol) for symbol in line], size.gap) for line in lines]
    width = max(map(width_of, blocks))
    return stacked((centred(block, width) for block in blocks), size.leading)


def grid_pad(
    painter: Painter, scene: Scene, cursor: InGrid | None, width: int, height: int
) -> Block:
    """Draw the grid, with a line for each place.

    What does not fit slides by as the cursor moves.
    """
    rules = painter.setup.rules
    symbols = grid_columns(scene)
    whole = symbols == rules.alphabet.symbols  # Then its first line is the keyboard.
    sizes = [tiles.SMALL, tiles.PACKED]
    if whole and height >= 2 * rules.length + 3:
        sizes.insert(0, tiles.MEDIUM)
    head = next((x for x in sizes if 2 + len(symbols) * (x.width + x.gap) <= width), tiles.TINY)
    here = max(0, symbols.find(cursor.symbol)) if cursor else 0
    shown = [symbols[at] for at in _window(len(symbols), here, (width - 2) // head.width)]
    keys = [
        painter._replace(size=head).key(symbol, scene.marks.get(symbol, "")) for symbol in shown
    ]
    heads = [
        clickable(x, "symbol" if whole else "mark", s) for x, s in zip(keys, shown, strict=True)
    ]
    lines = []
    for index in _window(rules.length, cursor.place - 1 if cursor else 0, height - 1):
        ink = "lit" if cursor and cursor.place == index + 1 and not shown else "quiet"
        cells = [_cell(head, scene, InGrid(symbol, index + 1), cursor) for symbol in shown]
        lines.append(beside([[say(f"{index + 1:<2}", ink)], beside(cells, head.gap)]))
    top = indented(beside(heads, head.gap), 2) or [say("places", "quiet")]
    return [*top, *stacked(lines, head.height > 1)]


def _window(count: int, wanted: int, most: int) -> range:
    start = max(0, min(count - most, wanted - most // 2))
    return range(start, min(count, start + most))


def _cell(head: tiles.TileSize, scene: Scene, cell: InGrid, cursor: InGrid | None) -> Block:
    there = scene.notes.by_place.get(cell)
    size = head._replace(height=1)
    out = scene.marks.get(cell.symbol) == Mark.OUT
    sign = {True: "●", False: "×", None: " " if out else "·"}[there]
    if cell == cursor:
        drawn = tiles.filled(f"▸{sign}◂", "lit", size)
    elif there:
        drawn = tiles.filled(sign, "bull", size)
    else:
        drawn = tiles.bare(sign, "quiet" if there is None else "alert", size)
    return clickable(drawn, "cell", *cell)
