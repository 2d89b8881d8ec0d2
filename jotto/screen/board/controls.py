"""What keys and clicks do while a code is wanted: they change the row, or become a line."""

import unicodedata
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import NamedTuple, Self

from jotto.engine import Alphabet, RefusedError
from jotto.play import events as e
from jotto.play.events import MAX_LINE
from jotto.records import Mark, TileMark
from jotto.scene.values import Entry, Refusal, Scene
from jotto.screen.page import Target

GAP = ""


@dataclass(frozen=True)
class TypingRow:
    """The row that is being typed. Places count from 0, and the cursor may stand past the last.

    In a spelling, a cell holds a letter as it was typed, and any space or punctuation after it.
    """

    cells: tuple[str, ...]
    cursor: int = 0
    held: frozenset[int] = frozenset()
    surplus: str = ""
    """What was typed past the end. It is sent too, so that no key is dropped in silence."""
    spelling: "tuple[TypingRow, str] | None" = None
    """The row before the latest run of keys, and those: "gr" is two pegs until an "e" follows."""
    grown: int = 0
    """How many cells a spelling has added, beyond the length of the word."""

    @classmethod
    def empty(cls, length: int) -> Self:
        return cls((GAP,) * length)

    @classmethod
    def of(cls, code: str) -> Self:
        return cls(tuple(code), len(code))

    @property
    def text(self) -> str:
        return "".join(self.cells) + self.surplus

    @property
    def begun(self) -> bool:
        return self.text != self.next_row().text

    def next_row(self) -> "TypingRow":
        length = len(self.cells) - self.grown
        held = self.held.intersection(range(length))
        cells = tuple(self.cells[at][:1] if at in held else GAP for at in range(length))
        return TypingRow(cells, held=held)._advanced(0)

    def spelt(self, alphabet: Alphabet, keys: str) -> Self:
        """Return the row with every key kept as it was typed. It grows if the keys do not fit."""
        row = self
        for key in unicodedata.normalize("NFC", keys):
            if len(row.text) >= MAX_LINE // 2:
                break
            if key.isalnum() or key in alphabet.symbols:
                row = reduce(TypingRow._with_letter, _letters_of(alphabet, key), row)
            elif key.isprintable():
                row = row._with_punctuation(key)
        return row

    def _with_letter(self, letter: str) -> Self:
        if self._inside or GAP in self.cells:
            return self._with(letter)
        cells = (*self.cells, letter)
        return replace(self, cells=cells, cursor=len(cells), grown=self.grown + 1)

    def _with_punctuation(self, key: str) -> Self:
        """Add a key to the cell before the cursor. Before the first letter it means nothing."""
        before = self.cursor - 1
        if before < 0 or not self.cells[before]:
            return self
        return self._put(before, self.cells[before] + key)

    def typed(self, alphabet: Alphabet, keys: str) -> "TypingRow":
        """Return the row with these keys typed in.

        It raises RefusedError if they are no symbols, nor the start of a symbol's name.
        """
        if not alphabet.names:
            return self._with(alphabet.read(keys))
        before, run = self.spelling or (self, "")
        run = (run + keys)[:MAX_LINE]
        return replace(before._with(_read_names(alphabet, run)), spelling=(before, run))

    def moved_to(self, place: int) -> Self:
        return replace(self, cursor=max(0, min(len(self.cells) - 1, place)), spelling=None)

    def skipped(self) -> Self:
        """Return the row with a gap at the cursor, and the cursor on the next tile."""
        return self.deleted()._advanced(self.cursor + 1) if self._inside else self

    def deleted(self) -> Self:
        if not self._inside:
            return self
        if self.grown:
            cells = (*self.cells[: self.cursor], *self.cells[self.cursor + 1 :])
            return replace(self, cells=cells, held=frozenset(), grown=self.grown - 1)
        return self._put(self.cursor, GAP)

    def rubbed_out(self) -> Self:
        """Return the row after Backspace.

        It takes any letter that was typed past the end first, then the symbol under the cursor,
        and otherwise the nearest earlier symbol that is not held.
        """
        if self.surplus:
            return replace(self, surplus=self.surplus[:-1], spelling=None)
        if self._inside and self.cells[self.cursor]:
            return self.deleted()
        unheld = [index for index in range(self.cursor) if index not in self.held]
        if not unheld:
            return self
        previous = unheld[-1]
        cell = self.cells[previous]
        if len(cell) > 1:  # A space or a hyphen after a letter goes before the letter does.
            return self._put(previous, cell[:-1])
        return self.moved_to(previous).deleted()

    def holding(self) -> Self:
        """Hold, or let go of, the symbol under the cursor or else the last one before it."""
        taken = [at for at, cell in enumerate(self.cells[: self.cursor + 1]) if cell]
        return replace(self, held=self.held ^ set(taken[-1:]), spelling=None)

    @property
    def _inside(self) -> bool:
        return self.cursor < len(self.cells)

    def _with(self, symbols: str) -> Self:
        row = self
        for symbol in symbols:
            if not row._inside and GAP in row.cells:
                row = row.moved_to(row.cells.index(GAP))
            if row._inside:
                row = row._put(row.cursor, symbol)._advanced(row.cursor + 1)
            else:
                row = replace(row, surplus=(row.surplus + symbol)[: MAX_LINE // 2])
        return row

    def _put(self, place: int, symbol: str) -> Self:
        cells = (*self.cells[:place], symbol, *self.cells[place + 1 :])
        return replace(self, cells=cells, held=self.held - {place}, surplus="", spelling=None)

    def _advanced(self, start: int) -> Self:
        free = (at for at in range(start, len(self.cells)) if at not in self.held)
        return replace(self, cursor=next(free, len(self.cells)))


def _letters_of(alphabet: Alphabet, key: str) -> str:
    """Return the tiles that a key fills: one, unless the game plays it as several, as œ is."""
    with suppress(RefusedError):
        letters = alphabet.read(key)
        if len(letters) > 1:
            return letters
    return alphabet.spelling.lower(key)


def _read_names(alphabet: Alphabet, keys: str) -> str:
    try:
        return alphabet.read(keys)
    except RefusedError:
        *words, last = keys.lower().replace(",", " ").split()
        names = [name for name in alphabet.names if name.startswith(last)]
        if not names:
            raise
        return alphabet.read(" ".join([*words, names[0]]))


class OnTile(NamedTuple):
    """Rows and places count from 1. Row 0 is nowhere, for a board without rows."""

    row: int
    place: int


class InGrid(NamedTuple):
    symbol: str
    place: int


@dataclass
class Typing:
    """What the player's keys have done that the scene knows nothing of."""

    row: TypingRow
    noting: OnTile | InGrid | None = None
    """The cursor, while notes are being taken."""
    refusal: Refusal | None = None
    """Why the row was refused, until the next key."""
    warning: Refusal | None = None
    """What the assist has against the row."""
    recalled: int = 0
    """How many guesses back the row was fetched from."""
    _entry: Entry | None = None
    """What the row is being typed for."""
    _serial: int = -1
    _held: dict[str, TypingRow] = field(default_factory=dict)
    """By codebreaker, since in a race two take turns."""

    @property
    def lit(self) -> tuple[int, ...]:
        objection = self.refusal or self.warning
        return objection.rows if objection else ()

    def follow(self, scene: Scene) -> None:
        """Keep up with a scene. The row outlasts a pause or a dropped link, but not its turn."""
        is_a_move = scene.serial != self._serial
        self._serial = scene.serial
        if entry := scene.entry:
            is_another_turn = not self._entry or entry.turn != self._entry.turn
            if is_another_turn or (is_a_move and entry.is_hidden):
                self._take_up(entry, scene.look.length)
        if not scene.action(":mark"):
            self.noting = None
        if is_a_move:
            self.refusal = scene.refusal
        if is_a_move and scene.shuffled:
            cells = scene.shuffled
            self.row = TypingRow(cells).moved_to(cells.index(GAP) if GAP in cells else 0)

    def _take_up(self, entry: Entry, length: int) -> None:
        """Begin a new row, with any tiles that its player is holding."""
        answered = self._entry
        self._entry = entry
        if not answered or answered.round != entry.round:
            self._held.clear()
        elif answered.wanted is e.Wanted.GUESS:
            self._held[answered.player] = self.row.next_row()
        held = self._held.get(entry.player) if entry.wanted is e.Wanted.GUESS else None
        self.row = held or TypingRow.empty(length)
        self.noting = None
        self.recalled = 0


FEW_SYMBOLS = 12
"""So many symbols all have a column in the grid. Of more, only those with a note have."""


def grid_columns(scene: Scene) -> str:
    """Return the symbols that have a column in the grid."""
    symbols = scene.look.setup.rules.alphabet.symbols
    if len(symbols) <= FEW_SYMBOLS:
        return symbols
    noted = {symbol for symbol, _, _ in scene.notes.places}
    noted.update(s for s, mark in scene.marks.items() if mark in (Mark.IN, Mark.UNSURE))
    return "".join(symbol for symbol in symbols if symbol in noted)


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
        return OnTile(len(self.scene.side.rows), 1)

    def moved(self, cursor: Cursor, key: str) -> Cursor:
        """Return where a key moves the cursor to. The grid lies below the last row."""
        across, down = STEPS[key]
        rules = self.scene.look.setup.rules
        last = len(self.scene.side.rows)
        symbols = grid_columns(self.scene)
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
        return f":mark {NEXT_MARK[self.scene.notes.marks.get(symbol)]} {symbol}"

    def at(self, cursor: Cursor) -> str:
        """Return the line for the next note under the cursor; empty where there is nothing."""
        notes = self.scene.notes
        if not cursor[0]:
            return ""
        if isinstance(cursor, OnTile):
            return f":mark {NEXT_TILE[notes.by_tile.get(cursor)]} {cursor.row} {cursor.place}"
        return f":mark {NEXT_PLACE[notes.by_place.get(cursor)]} {cursor.symbol} {cursor.place}"


EDITS: dict[str, Callable[[TypingRow], TypingRow]] = {
    "left": lambda row: row.moved_to(row.cursor - 1),
    "right": lambda row: row.moved_to(row.cursor + 1),
    "home": lambda row: row.moved_to(0),
    "end": lambda row: row.moved_to(len(row.cells)),
    "backspace": TypingRow.rubbed_out,
    "delete": TypingRow.deleted,
    ".": TypingRow.skipped,
}


@dataclass(frozen=True)
class Controls:
    scene: Scene
    draft: Typing
    send: Callable[[str], Awaitable[None]]

    @property
    def _is_spelling(self) -> bool:
        return bool(self.scene.entry and self.scene.entry.is_spelling)

    async def press(self, key: str) -> None:
        """Act on a key: it moves or marks while notes are taken, and otherwise edits the row."""
        draft = self.draft
        draft.refusal = None
        if draft.noting:
            if key in STEPS:
                draft.noting = Noting(self.scene).moved(draft.noting, key)
            elif len(key) == 1:
                await self._note(key)
        elif key in EDITS and key not in self.scene.look.setup.rules.alphabet.symbols:
            draft.row = EDITS[key](draft.row)
        elif key in ("up", "down"):
            self._recall(1 if key == "up" else -1)
        elif len(key) == 1:
            self.type(key)

    def type(self, text: str) -> None:
        draft = self.draft
        if self._is_spelling:
            draft.row = draft.row.spelt(self.scene.look.setup.rules.alphabet, text)
        else:
            draft.row = self._read(draft.row, text)

    async def click(self, target: Target, *, other_button: bool) -> None:
        """Act on a click. `other_button` is the right button, which holds a tile or notes a key."""
        draft = self.draft
        noting = Noting(self.scene)
        match target:
            case ("place", int(index)):
                draft.noting, draft.row = None, draft.row.moved_to(index)
                draft.row = draft.row.holding() if other_button else draft.row
            case ("symbol", str(symbol)) if not (draft.noting or other_button):
                draft.refusal = None
                self.type(symbol if self._is_spelling else f" {symbol} ")
            case _ if not self.scene.action(":mark"):
                pass
            case ("symbol" | "mark", str(symbol)):
                await self.send(noting.on_symbol(symbol))
            case ("tile", int(row), int(place)):
                await self.send(noting.at(OnTile(row, place)))
            case ("cell", str(symbol), int(place)):
                await self.send(noting.at(InGrid(symbol, place)))
            case ("strike", int(row)):
                await self.send(f":strike {row}")

    def _read(self, row: TypingRow, text: str) -> TypingRow:
        scene = self.scene
        alphabet = self.scene.look.setup.rules.alphabet
        try:
            return row.typed(alphabet, text)
        except RefusedError as refusal:
            hidden = scene.entry and scene.entry.is_hidden
            message = f"That key is no {alphabet.noun} here." if hidden else str(refusal)
            self.draft.refusal = Refusal(message)
            return row

    async def play(self) -> None:
        await self.send(self.draft.row.text)

    def clear(self) -> None:
        self.draft.row = self.draft.row.next_row()
        self.draft.refusal = None

    def hold(self) -> None:
        self.draft.row = self.draft.row.holding()

    def _recall(self, step: int) -> None:
        draft = self.draft
        rows = self.scene.side.rows
        if self.scene.entry and self.scene.entry.wanted is e.Wanted.GUESS and rows:
            draft.recalled = max(0, min(len(rows), draft.recalled + step))
            guess = rows[-draft.recalled].code
            draft.row = TypingRow.of(guess) if draft.recalled else TypingRow.empty(len(guess))

    def toggle_notes(self) -> None:
        self.draft.refusal = None
        self.draft.noting = None if self.draft.noting else Noting(self.scene).start()

    async def _note(self, key: str) -> None:
        symbol = self._read(TypingRow.empty(1), key).cells[0]
        if not symbol:
            return
        cursor = self.draft.noting
        if isinstance(cursor, InGrid):
            self.draft.noting = cursor._replace(symbol=symbol)
            await self.note_here()
        else:
            await self.send(Noting(self.scene).on_symbol(symbol))

    async def note_here(self) -> None:
        assert self.draft.noting
        await self.send(Noting(self.scene).at(self.draft.noting))

    async def strike(self) -> None:
        cursor = self.draft.noting
        await self.send(f":strike {cursor.row}" if isinstance(cursor, OnTile) else ":strike")
