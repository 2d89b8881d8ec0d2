"""The sheets that lie on the table, at the largest size that fits."""

from dataclasses import dataclass
from typing import NamedTuple

from rich.text import Text

from jotto.engine import COMPUTER
from jotto.play.events import Wanted
from jotto.screen import tiles
from jotto.screen.board import feedback, rows
from jotto.screen.board.hands import Hands, OnTile
from jotto.screen.board.motion import Motion
from jotto.screen.board.rows import Rows
from jotto.screen.board.state import Scene
from jotto.screen.palette import Depth
from jotto.screen.text import Block, beside, say, stacked
from jotto.screen.tiles import Painter, Size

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
class Table:
    scene: Scene
    hands: Hands
    depth: Depth
    motion: Motion | None = None

    @property
    def _hidden(self) -> bool:
        return bool(self.scene.prompt and self.scene.prompt.hidden)

    @property
    def names(self) -> list[str]:
        """The first named guesses first, though the other's sheet was laid out first."""
        scene = self.scene
        return list(reversed(scene.sheets)) if scene.race and not self._hidden else [scene.breaker]

    @property
    def is_bare(self) -> bool:
        return self.scene.is_bare

    def width(self, size: Size, sheets: int) -> int:
        return sheets * (rows.width(self._painter(size)) + BETWEEN) - BETWEEN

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
        noting, played = self.hands.noting, len(self.scene.sheet.turns)
        row = noting.row if isinstance(noting, OnTile) else self._in_use(self.scene.breaker)
        lit = self.scene.lit if not noting and not self.hands.row.begun else ()
        top = 1 + (min(lit, default=max(1, min(row, played + 1))) - 1) * size.pitch
        used = self.width(size, len(names)) + LEFT * counting
        return Drawn(lines + rival, used, range(top, top + size.height + len(rival)))

    def _painter(self, size: Size) -> Painter:
        return Painter(self.scene.setup, self.depth, size)

    def _size(self, width: int, height: int, sheets: int) -> Size:
        needed = max(map(self._in_use, self.names))
        if self.is_open_ended:
            needed = max(needed, min(ROWS_AHEAD, self.scene.rules.limit or ROWS_AHEAD))
        share = (width + BETWEEN) // sheets - BETWEEN
        return rows.largest(self._painter(tiles.BARE), share, height, needed).size

    @property
    def is_open_ended(self) -> bool:
        return not (self.scene.lesson or self.scene.setup.grade or self._hidden)

    def _in_use(self, name: str) -> int:
        turns = self.scene.sheets[name].turns
        closed = self.scene.lesson or (turns and turns[-1].solved)
        return 1 if self._hidden else len(turns) + (not closed)

    def _column(self, name: str, size: Size, most: int, counting: bool) -> Block:
        scene, hands = self.scene, self.hands
        sheet, own = scene.sheets[name], name == scene.breaker
        drawing = Rows(
            self._painter(size),
            sheet,
            lit=(hands.lit or scene.lit) if own else (),
            cursor=hands.noting if own and isinstance(hands.noting, OnTile) else None,
            motion=self.motion if self.motion and self.motion.breaker == name else None,
            live=own and scene.offers(":mark"),
        )
        if scene.prompt and self._hidden:
            title = say(f"{' ' * rows.GUTTER}{scene.prompt.player}'s secret", "strong")
            return [title, *drawing.typing(hands, "›", hidden=True)]
        blocks = [drawing.played(row) for row in range(1, len(sheet.turns) + 1)]
        for row, left in sheet.left.items() if counting else ():
            count = tiles.level(say(_rounded(left).rjust(LEFT), "accent"), size)
            blocks[row - 1] = beside([blocks[row - 1], count])
        blocks += filter(None, [self._last_row(drawing, own)])
        if self.is_open_ended and not scene.ended:
            limit = min(ROWS_SHOWN, (not scene.solving and scene.rules.limit) or ROWS_SHOWN)
            blocks += map(drawing.empty, range(len(blocks) + 1, min(most, limit) + 1))
        title = say(name, "accent" if own and scene.race and scene.wanted else "strong")
        last = say("left".rjust(LEFT) * counting, "accent")
        return [drawing.titles(title) + last, *stacked(blocks, size.leading)]

    def _last_row(self, drawing: Rows, own: bool) -> Block:
        scene, sheet = self.scene, drawing.sheet
        row = len(sheet.turns) + 1
        if sheet.secret and sheet.secret not in [turn.guess for turn in sheet.turns[-1:]]:
            return drawing.revealed(sheet.secret)
        if own and scene.wants_a_code:
            numbered = scene.wanted is Wanted.GUESS and not scene.setup.grade
            return drawing.typing(self.hands, f"›{row}" if numbered else "›")
        if own and scene.prompt and scene.prompt.guess:
            return drawing.unscored(row, scene.prompt.guess)
        return []

    def _rival(self, name: str) -> Text:
        """Where there is no room for their sheet: their latest row."""
        turns, painter = self.scene.sheets[name].turns, self._painter(tiles.TINY)
        if not turns:
            return say(f"{name[:12]}: no guess yet", "quiet")
        guess = "".join(painter.glyphs(turns[-1].guess))
        score = feedback.drawn(painter, turns[-1].feedback)[0]
        return say(f"{name[:8]}, row {len(turns)}: ", "quiet") + say(f"{guess} ") + score


def _rounded(count: int) -> str:
    """In five columns. The talk has the exact number."""
    for least, unit in ((10**9, "bn"), (10**6, "m"), (10**3, "k")):
        if count >= max(least, 10_000):
            return f"{count // least}{unit}"
    return f"{count:,}"
