"""The rows of a board: those played, the one being typed, and those to come."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rich.text import Text

from jotto.engine import Reason, Turn
from jotto.engine.rules import Credit, credit_symbols
from jotto.records import TileMark
from jotto.screen import tiles
from jotto.screen.board import feedback
from jotto.screen.board.hands import Hands, OnTile
from jotto.screen.board.motion import Motion
from jotto.screen.board.state import Sheet
from jotto.screen.text import Block, beside, clickable, fitted, say
from jotto.screen.tiles import Painter

GUTTER = 4
LINES_FOR_LARGE = 31
NOTES = {TileMark.BULL: "bull", TileMark.COW: "cow", TileMark.MISS: "out"}
CREDITS = {Credit.BULL: "bull", Credit.COW: "cow", Credit.JOT: "cow", Credit.NOTHING: "out"}
OBJECTIONS = {
    Reason.LENGTH: "too short",
    Reason.REPEATS: "a repeat",
    Reason.NOT_A_WORD: "unknown",
    Reason.ALREADY_GUESSED: "played",
    Reason.CONTRADICTS: "no fit",
}


def width(painter: Painter) -> int:
    return GUTTER + _code_width(painter) + _parting(painter) + feedback.width(painter)


def largest(painter: Painter, columns: int, lines: int, rows: int) -> Painter:
    """At the largest size at which so many rows fit. Tiles grow narrower only for want of width."""
    sizes = tiles.SIZES if lines >= LINES_FOR_LARGE else tiles.SIZES[1:]
    sized = (painter._replace(size=size) for size in sizes)
    narrow = [each for each in sized if width(each) <= columns]
    low = (x for x in narrow if rows * x.size.pitch - x.size.leading <= lines or x.size.pitch == 1)
    return next(low, painter._replace(size=tiles.BARE))


def _code_width(painter: Painter) -> int:
    size = painter.size
    return painter.setup.rules.length * (size.width + size.gap) - size.gap


def _parting(painter: Painter) -> int:
    return painter.size.gap + 1


class Look(NamedTuple):
    """All that decides how a played row is drawn, but for the turn itself."""

    notes: tuple[str, ...]
    cursor: int | None
    turning: int | None
    lit: bool
    live: bool


@dataclass(frozen=True)
class Rows:
    """Draws the rows of one sheet, each as a block."""

    painter: Painter
    sheet: Sheet
    lit: Collection[int] = ()
    cursor: OnTile | None = None
    motion: Motion | None = None
    live: bool = False
    """Whether a click takes a note."""

    def titles(self, name: Text) -> Text:
        left = Text(" " * GUTTER) + name
        left.truncate(width(self.painter) - feedback.width(self.painter), pad=True)
        return fitted(left + feedback.titles(self.painter), width(self.painter))

    def played(self, row: int) -> Block:
        turn, cursor = self.sheet.turns[row - 1], self.cursor
        moving = self.motion if row == len(self.sheet.turns) else None
        look = Look(
            notes=tuple(self._notes(row, turn)),
            cursor=cursor.place if cursor and cursor.row == row else None,
            turning=moving.edge_on(len(turn.guess)) if moving else None,
            lit=row in self.lit,
            live=self.live,
        )
        return _played(self.painter, row, turn, look)

    def _notes(self, row: int, turn: Turn) -> list[str]:
        """Once the secret is out, the truth takes the place of the player's notes."""
        sheet = self.sheet
        if sheet.secret:
            earned = credit_symbols(self.painter.setup.rules, sheet.secret, turn.guess)
            return [CREDITS[credit] for credit in earned]
        marks = (sheet.notes.tiles.get((row, place + 1)) for place in range(len(turn.guess)))
        return [
            NOTES[mark] if mark else sheet.mark(symbol)
            for symbol, mark in zip(turn.guess, marks, strict=True)
        ]

    def typing(self, hands: Hands, label: str, *, hidden: bool = False) -> Block:
        row, size = hands.row, self.painter.size
        objection = _objection(hands)
        border = "alert" if objection else "quiet" if hands.noting else "accent"
        code = []
        for index, symbol in enumerate(row.cells):
            under_cursor = index == row.cursor and not hands.noting
            note = "held" if index in row.held else self.sheet.mark(symbol)
            if hidden and symbol:
                tile = tiles.filled("*", "tile", size)
            elif under_cursor:
                tile = self.painter.framed(symbol, note, border)
            elif not symbol:
                tile = tiles.outlined("_" * (size.height == 1), border, "quiet", size)
            else:
                tile = self.painter.typed(symbol, note, border)
            code.append(clickable(tile, "place", index))
        aside = tiles.level(Text.assemble((objection, "alert")), size)
        if all(row.cells) and not (objection or hands.noting):
            aside = clickable(tiles.level(Text.assemble(("Enter", "accent")), size), "key", "enter")
        return _row(self.painter, Text.assemble((f"{label:>3}", "accent")), code, aside)

    def unscored(self, row: int, guess: str) -> Block:
        code = [self.painter.tile(symbol) for symbol in guess]
        question = tiles.bare("?", "accent", self.painter.size._replace(width=5))
        return _row(self.painter, Text.assemble((f"›{row}".rjust(3), "accent")), code, question)

    def revealed(self, secret: str) -> Block:
        code = list(map(self.painter.found, secret, self.painter.glyphs(secret)))
        label = tiles.level(Text.assemble(("secret", "good")), self.painter.size)
        return _row(self.painter, Text.assemble(("  =", "good")), code, label)

    def empty(self, row: int) -> Block:
        holes = [tiles.bare("·", "faint", self.painter.size)] * self.painter.setup.rules.length
        return _row(self.painter, Text.assemble((f"{row:>3}", "faint")), holes, [])


@lru_cache(maxsize=1024)  # The board is drawn at every key press, and a game can be long.
def _played(painter: Painter, row: int, turn: Turn, look: Look) -> Block:
    code, glyphs, size = [], painter.glyphs(turn.guess), painter.size
    for place, (symbol, note, glyph) in enumerate(
        zip(turn.guess, look.notes, glyphs, strict=True), 1
    ):
        if place == look.cursor:
            tile = painter.framed(symbol, note, "accent")
        else:
            tile = (
                painter.found(symbol, glyph) if turn.solved else painter.tile(symbol, note, glyph)
            )
        code.append(clickable(tile, "tile", row, place) if look.live else tile)
    score = feedback.drawn(painter, turn.feedback)
    if look.turning is not None:
        waiting = (tiles.outlined(x, "strong", "quiet", size) for x in glyphs[look.turning + 1 :])
        code[look.turning :] = [tiles.bare("━" * size.width, "quiet", size), *waiting]
        score = []
    label = say(f"▸{row}".rjust(3), "lit") if look.lit else say(f"{row:>3}", "quiet")
    return _row(painter, clickable([label], "strike", row)[0] if look.live else label, code, score)


def _row(painter: Painter, label: Text, code: Sequence[Block], after: Block) -> Block:
    left = beside([tiles.level(label, painter.size), beside(code, painter.size.gap)], 1)
    return beside([left, after], _parting(painter))


def _objection(hands: Hands) -> str:
    """In a word or two. The talk has the whole sentence."""
    if hands.row.surplus:
        return f"✗ {len(hands.row.surplus)} extra"
    if hands.refusal and hands.refusal.input and hands.refusal.reason in OBJECTIONS:
        return f"✗ {OBJECTIONS[hands.refusal.reason]}"
    return "! no fit" if hands.warning else ""
