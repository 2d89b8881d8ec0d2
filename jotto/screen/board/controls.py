"""What keys and clicks do while a code is wanted: they change the row, or become a line."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from jotto.engine import RefusedError
from jotto.play import events as e
from jotto.screen.board.hands import Hands, InGrid, OnTile
from jotto.screen.board.noting import STEPS, Noting
from jotto.screen.board.state import Scene
from jotto.screen.board.typing_row import TypingRow
from jotto.screen.keys import Shortcut
from jotto.screen.page import Target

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
    hands: Hands
    send: Callable[[str], Awaitable[None]]

    def shortcuts(self) -> list[Shortcut]:
        scene, hands = self.scene, self.hands
        if hands.noting:
            return [
                Shortcut("Tab", "Done", ("tab", "escape", "enter"), self._toggle_notes),
                Shortcut("←↑↓→", "Move", ()),
                Shortcut("Space", "Mark", (" ",), self._note_here),
                Shortcut("-", "Strike row", ("delete", "-"), self._strike),
                Shortcut("Bksp", "Undo", ("backspace", "ctrl+z"), partial(self.send, ":undo")),
            ]
        guessing = [
            Shortcut("Tab", "Notes", ("tab",), self._toggle_notes),
            Shortcut("←→", "Move", (), spare=True),
            Shortcut("+", "Hold", ("insert", "+"), self._hold, spare=True),
        ]
        return [
            *[Shortcut("Esc", "Clear", ("escape",), self._clear)] * hands.row.begun,
            *(guessing if scene.offers(":mark") else []),
            Shortcut("Enter", "Play", ("enter",), self._play, spare=scene.offers(":mark")),
        ]

    async def press(self, key: str) -> None:
        hands = self.hands
        hands.refusal = None
        if hands.noting:
            if key in STEPS:
                hands.noting = Noting(self.scene).moved(hands.noting, key)
            elif len(key) == 1:
                await self._note(key)
        elif key in EDITS and key not in self.scene.rules.alphabet.symbols:
            hands.row = EDITS[key](hands.row)
        elif key in ("up", "down"):
            self._recall(1 if key == "up" else -1)
        elif len(key) == 1:
            self.type(key)

    def type(self, text: str) -> None:
        self.hands.row = self._read(self.hands.row, text)

    async def click(self, target: Target, *, other_button: bool) -> None:
        hands, noting = self.hands, Noting(self.scene)
        match target:
            case ("place", int(index)):
                hands.noting, hands.row = None, hands.row.moved_to(index)
                hands.row = hands.row.holding() if other_button else hands.row
            case ("symbol", str(symbol)) if not (hands.noting or other_button):
                hands.refusal = None
                self.type(f" {symbol} ")
            case _ if not self.scene.offers(":mark"):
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
        scene, alphabet = self.scene, self.scene.rules.alphabet
        try:
            return row.typed(alphabet, text)
        except RefusedError as refusal:
            hidden = scene.prompt and scene.prompt.hidden
            message = f"That key is no {alphabet.noun} here." if hidden else str(refusal)
            self.hands.refusal = e.Refused("", refusal.reason, message)
            return row

    async def _play(self) -> None:
        await self.send(self.hands.row.text)

    def _clear(self) -> None:
        self.hands.row, self.hands.refusal = self.hands.row.next_row(), None

    def _hold(self) -> None:
        self.hands.row = self.hands.row.holding()

    def _recall(self, step: int) -> None:
        hands, turns = self.hands, self.scene.sheet.turns
        if self.scene.wanted is e.Wanted.GUESS and turns:
            hands.recalled = max(0, min(len(turns), hands.recalled + step))
            guess = turns[-hands.recalled].guess
            hands.row = TypingRow.of(guess) if hands.recalled else TypingRow.empty(len(guess))

    def _toggle_notes(self) -> None:
        self.hands.refusal = None
        self.hands.noting = None if self.hands.noting else Noting(self.scene).start()

    async def _note(self, key: str) -> None:
        if not (symbol := self._read(TypingRow.empty(1), key).cells[0]):
            return
        if isinstance(cursor := self.hands.noting, InGrid):
            self.hands.noting = cursor._replace(symbol=symbol)
            await self._note_here()
        else:
            await self.send(Noting(self.scene).on_symbol(symbol))

    async def _note_here(self) -> None:
        assert self.hands.noting
        await self.send(Noting(self.scene).at(self.hands.noting))

    async def _strike(self) -> None:
        cursor = self.hands.noting
        await self.send(f":strike {cursor.row}" if isinstance(cursor, OnTile) else ":strike")
