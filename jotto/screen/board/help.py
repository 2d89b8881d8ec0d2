"""The rules in force, the keys and the commands."""

from collections.abc import Mapping
from typing import ClassVar

from jotto.modes import Options
from jotto.play.events import Briefing
from jotto.scene.look import look_of
from jotto.scene.values import Look
from jotto.screen.board import blocks
from jotto.screen.board.commands import key_of
from jotto.screen.canvas import Block, hanging, say, stacked
from jotto.screen.keys import key
from jotto.screen.page import Bindings, Document

ROW_KEYS = {
    "Enter": "Play the row.",
    "← →": "Move the cursor. Typing replaces the tile under it.",
    ".": "Leave a gap.",
    "+": "Keep a tile in its place for the next rows, or let it go.",
    "/": "Fill the row with what you have marked as in, in a new order.",
    "!": "A little more help each time: a count, a reason, nudges, and a guess.",
    "↑ ↓": "Fetch an earlier guess.",
    "Bksp Del": "Rub out.",
    "Esc": "Clear the row; again for Home.",
    "PgUp PgDn": "Scroll.",
    "^Q": "Save and leave. ^ is Ctrl.",
}
REMOTE_KEYS = {"Esc": "Clear the row.", "^Q": "Leave, and keep your seat. ^ is Ctrl."}
NOTE_KEYS = {
    "Tab": "Start or stop taking notes.",
    "a symbol": "Mark it out, +in, unsure? or clear. In the grid: × not here, ● here or open.",
    "arrows": "Move over the tiles, and down into the grid of places.",
    "Space": "Mark the tile a miss, a (cow) or a [bull], or mark the place.",
    "-": "Strike out the row.",
    "Bksp ^Z": "Undo.",
    "mouse": "Click a key to type, and a tile, a place or a row's number to mark it. "
    "The right button marks a key.",
}
ENDING_KEYS = {
    "Enter": "Go on to the next round, daily or game.",
    "n m": "Another game, by the same rules or in the next mode.",
    "r t": "Review the game, or try again from its costliest row.",
    "c p": "Copy the result, with emoji or plain.",
}


class HelpPage(Document):
    BINDINGS: ClassVar[Bindings] = [key("enter,q,f1,?", "back")]

    def __init__(
        self, look: Look | None = None, commands: Mapping[str, str] = {}, local: bool = True
    ) -> None:
        """Explain the game that has this look, or else the player's usual game."""
        super().__init__()
        self.look = look
        self.commands = commands
        self.local = local

    def heading(self, width: int) -> tuple[str, str]:
        return "how to play", ""

    async def load(self) -> None:
        lobby = self.shell.lobby
        self.look = self.look or await self.shell.work(
            lambda: look_of(Briefing.of(lobby.library.set_up(lobby.settings.mode, Options())))
        )

    def lines(self, width: int) -> Block:
        rules = blocks.drawn(self.look.guide, width) if self.look else []
        commands = {usage: _with_key(usage, about) for usage, about in self.commands.items()}
        sections = {
            "How to play": rules,
            "The row": _listed(ROW_KEYS if self.local else ROW_KEYS | REMOTE_KEYS, width),
            "Notes": _listed(NOTE_KEYS, width),
            "After a game": _listed(ENDING_KEYS if self.local else {}, width),
            "Commands": _listed(commands, width),
        }
        return stacked([say(title, "accent"), *lines] for title, lines in sections.items() if lines)


def _with_key(usage: str, about: str) -> str:
    return f"{about} ({key_of(usage)})" if key_of(usage) else about


def _listed(meanings: Mapping[str, str], width: int) -> Block:
    indent = max(map(len, meanings), default=0) + 2
    return [
        line
        for name, meaning in meanings.items()
        for line in hanging(say(name.ljust(indent), "strong"), say(meaning), width)
    ]
