"""Shares the room on the screen among the table, the pad and the talk."""

from dataclasses import dataclass
from typing import NamedTuple

from rich.text import Text
from textual.geometry import Region

from jotto.screen import tiles
from jotto.screen.board import pad
from jotto.screen.board.hands import InGrid
from jotto.screen.board.table import Table
from jotto.screen.text import Block, Flow, centred, say, stacked, width_of
from jotto.screen.tiles import Painter

LEAST_SIDE, MOST_SIDE, PROSE = 30, 51, 66
LEAST_ROWS = 4
FULL_BOARD = 40
"""The lines of ten large rows. Fewer rows are placed as these would be, so that nothing jumps."""


class Pane(NamedTuple):
    lines: Block
    region: Region


class Picture(NamedTuple):
    table: Pane
    pad: Pane
    talk: Pane
    entry: Region
    """Where a line of text is typed."""
    focus: range = range(0)
    """The lines of the table that must be in view."""


NOTHING = Pane([], Region())


@dataclass(frozen=True)
class Layout:
    table: Table
    talk: Flow
    room: Region

    def picture(self) -> Picture:
        table, room = self.table, self.room
        if table.is_bare:
            width = min(PROSE, room.width - 2)
            lines = len(self.talk(width - 1)) + 2 * self._entry
            top = max(0, room.height - lines) // 3
            column = Region((room.width - width) // 2, room.y + top, width, room.height - top)
            return Picture(NOTHING, NOTHING, *self._talk_in(column))
        if table.width(tiles.PACKED, len(table.names)) + LEAST_SIDE + 3 <= room.width:
            return self._side_by_side()
        return self._one_above_another()

    @property
    def _entry(self) -> int:
        return int(self.table.scene.wants_a_line)

    def _side_by_side(self) -> Picture:
        room = self.room
        drawn = self.table.drawn(room.width - LEAST_SIDE - 3, room.height)
        spare = room.width - drawn.width - LEAST_SIDE
        gap = max(2, min(6, spare // 4))
        width = min(MOST_SIDE, room.width - drawn.width - gap - (spare > 4) * 2)
        left = (room.width - drawn.width - gap - width) // 2
        usual = FULL_BOARD if self.table.is_open_ended else FULL_BOARD * 2 // 3
        top = room.y + max(0, room.height - max(usual, len(drawn.lines))) // 2
        table = Region(left, top, drawn.width + gap - 1, room.bottom - top)
        side = Region(table.right + 1, top + 1, width, room.bottom - top - 1)
        wanted = len(self.talk(width - 1)) + 2 * self._entry
        lines = self._pad(width, max(5, side.height * 2 // 3), side.height - wanted - 1, roomy=True)
        above, below = side.split_horizontal(len(lines) + bool(lines))
        panes = Pane(drawn.lines, table), Pane(centred(lines, width), above)
        return Picture(*panes, *self._talk_in(below), drawn.focus)

    def _one_above_another(self) -> Picture:
        room, scene = self.room, self.table.scene
        width = min(PROSE, room.width - 2)
        wanted = len(self.talk(width - 1)) + self._entry
        # Some room is always kept for the talk, so that the rows stay put as it comes and goes.
        most = room.height // 2 if scene.ended else max(room.height // 2, room.height - 8)
        said = max(2 + (room.height > 16), min(wanted, most))
        free = room.height - said - LEAST_ROWS
        lines = self._pad(room.width - 1, max(2, room.height // 5), free, roomy=room.height > 30)
        lines = [Text(), *lines] if lines and room.height > 16 else lines
        above, rest = room.split_horizontal(room.height - said - len(lines))
        middle, below = rest.split_horizontal(len(lines))
        drawn = self.table.drawn(room.width - 1, above.height)
        if not lines and (scene.ended or scene.lesson):  # No more rows will come.
            above, below = room.split_horizontal(min(above.height, len(drawn.lines) + 1))
        left = max(0, room.width - max(drawn.width, width_of(drawn.lines[-1:])) - 1) // 2
        table = Region(left, above.y, room.width - left, above.height)
        talk = Region((room.width - width) // 2, below.y, width, below.height)
        panes = Pane(drawn.lines, table), Pane(centred(lines, room.width), middle)
        return Picture(*panes, *self._talk_in(talk), drawn.focus)

    def _talk_in(self, column: Region) -> tuple[Pane, Region]:
        lines = self.talk(column.width - 1)
        if len(lines) + self._entry > column.height:
            lines = self.talk(column.width - 2)  # Clear of the scroll bar.
        height = min(len(lines) + self._entry, column.height - self._entry)
        talk, below = column.split_horizontal(height)
        return Pane(lines, talk), below.split_horizontal(self._entry)[0]

    def _pad(self, width: int, usual: int, free: int, *, roomy: bool) -> Block:
        """It gives way to the talk, as far as it is not in use."""
        scene, noting = self.table.scene, self.table.hands.noting
        if not scene.wants_a_code:
            return []
        painter, sheet = Painter(scene.setup, self.table.depth), scene.sheet
        cursor = noting if isinstance(noting, InGrid) else None
        symbols, places = scene.rules.alphabet.symbols, scene.rules.length + 1
        gridded = scene.offers(":mark") and bool(noting or pad.columns(symbols, sheet))
        if gridded and roomy and len(symbols) <= pad.FEW and places < free:
            caption = [say(f"Your notes: {scene.rules.alphabet.noun}s by places", "faint")]
            return caption + pad.grid(
                painter, sheet, cursor, width, max(places, min(usual, free - 1))
            )
        height = max(min(usual, 3), usual - places - 1) if roomy else usual
        keys = pad.keyboard(painter, sheet, width, max(2, min(height, free)))
        if gridded and roomy and len(keys) + 1 + places <= free:
            grid = pad.grid(painter, sheet, cursor, width, places)
            widest = max(width_of(keys), width_of(grid))
            return stacked([centred(keys, widest), centred(grid, widest)])
        if cursor:
            return pad.grid(painter, sheet, cursor, width, max(3, min(places, free + 1)))
        return keys if len(keys) <= free or noting else []
