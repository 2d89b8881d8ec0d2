"""Taking notes: where the cursor goes, and the line that each key becomes."""

from dataclasses import dataclass

from jotto.records import Mark, TileMark
from jotto.screen.board import pad
from jotto.screen.board.hands import InGrid, OnTile
from jotto.screen.board.state import Scene

Cursor = OnTile | InGrid

STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
NEXT_MARK = {None: Mark.OUT, Mark.OUT: Mark.IN, Mark.IN: Mark.UNSURE, Mark.UNSURE: "clear"}
NEXT_PLACE = {None: "not", False: "at", True: "open"}
NEXT_TILE = {
    None: TileMark.MISS,
    TileMark.MISS: TileMark.COW,
    TileMark.COW: TileMark.BULL,
    TileMark.BULL: "plain",
}


@dataclass(frozen=True)
class Noting:
    scene: Scene

    def start(self) -> OnTile:
        return OnTile(len(self.scene.sheet.turns), 1)

    def moved(self, cursor: Cursor, key: str) -> Cursor:
        """The grid lies below the last row."""
        across, down = STEPS[key]
        rules, last = self.scene.rules, len(self.scene.sheet.turns)
        symbols = pad.columns(rules.alphabet.symbols, self.scene.sheet)
        if isinstance(cursor, OnTile):
            if cursor.row + down > last:
                return InGrid(symbols[:1], 1)
            place = (cursor.place - 1 + across) % rules.length + 1
            return OnTile(max(min(1, last), cursor.row + down), place)
        if cursor.place + down < 1:
            return self.start()
        symbol = symbols and symbols[(symbols.find(cursor.symbol) + across) % len(symbols)]
        return InGrid(symbol, min(rules.length, cursor.place + down))

    def on_symbol(self, symbol: str) -> str:
        return f":mark {NEXT_MARK[self.scene.sheet.notes.marks.get(symbol)]} {symbol}"

    def at(self, cursor: Cursor) -> str:
        """The line for the next note under the cursor; empty where there is nothing."""
        notes = self.scene.sheet.notes
        if not cursor[0]:
            return ""
        if isinstance(cursor, OnTile):
            return f":mark {NEXT_TILE[notes.tiles.get(cursor)]} {cursor.row} {cursor.place}"
        return f":mark {NEXT_PLACE[notes.places.get(cursor)]} {cursor.symbol} {cursor.place}"
