"""What the player's keys have done that the session knows nothing of."""

from dataclasses import dataclass, field
from typing import NamedTuple

from jotto.play import events as e
from jotto.screen.board.typing_row import TypingRow


class OnTile(NamedTuple):
    """Rows and places count from 1. Row 0 is nowhere, for a board without rows."""

    row: int
    place: int


class InGrid(NamedTuple):
    symbol: str
    place: int


@dataclass
class Hands:
    row: TypingRow
    noting: OnTile | InGrid | None = None
    """The cursor, while notes are being taken."""
    refusal: e.Refused | None = None
    warning: e.Tried | None = None
    """What the assist has against the row."""
    recalled: int = 0
    """How many guesses back the row was fetched from."""
    _held: dict[str, TypingRow] = field(default_factory=dict)
    """By codebreaker, since in a race two take turns."""

    def put_down(self, answered: e.Prompt | None, *, fresh: bool) -> None:
        """Keep what is held for the next row, unless a `fresh` round has begun."""
        if fresh:
            self._held.clear()
        elif answered and answered.wanted is e.Wanted.GUESS:
            self._held[answered.player] = self.row.next_row()

    def take_up(self, prompt: e.Prompt | None, length: int) -> None:
        held = self._held.get(prompt.player) if prompt and prompt.wanted is e.Wanted.GUESS else None
        self.row, self.noting, self.recalled = held or TypingRow.empty(length), None, 0

    @property
    def lit(self) -> tuple[int, ...]:
        objection = self.refusal or self.warning
        return objection.rows if objection else ()
