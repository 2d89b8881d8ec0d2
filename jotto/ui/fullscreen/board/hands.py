"""What the player's keys have done that the session knows nothing of."""

from dataclasses import dataclass
from typing import NamedTuple

from jotto.play import events as e
from jotto.ui.fullscreen.board.typing_row import TypingRow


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

    @property
    def lit(self) -> tuple[int, ...]:
        objection = self.refusal or self.warning
        return objection.rows if objection else ()
