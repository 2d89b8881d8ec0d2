"""The full screen as a player has it: a board with the home screen above it, and leaving both."""

import os
from contextlib import nullcontext
from functools import partial

from jotto.engine import JottoError
from jotto.english import printable
from jotto.play.session import Session
from jotto.scene.menus import Elsewhere, Leaving, Player, Step
from jotto.scene.table import LocalTable, RemoteTable
from jotto.scene.values import Line
from jotto.screen.board.page import BoardPage
from jotto.screen.keys import hung_up
from jotto.screen.page import CRASHED, GRACE, INTERRUPTED, Page, Shell
from jotto.ui import terminal


class FullScreen(Shell):
    def __init__(self, player: Player, first: Step = None) -> None:
        """Make the application. Without a `first` step, it begins at home."""
        super().__init__(player)
        self._first = first
        self.board: BoardPage | None = None

    async def begin(self) -> None:
        await (self.follow(self._first) if self._first else self.go_home())

    async def go_home(self) -> None:
        from jotto.scene.home import Home
        from jotto.screen.menus.home import HomeScreen

        await self.open(HomeScreen(Home(self.player)))

    async def follow(self, step: Step) -> None:
        """Go where a step leads: to a board, to another page, or out of the screen."""
        match step:
            case Session():
                await self.follow(await self.work(partial(LocalTable, self.lobby, step)))
            case LocalTable():
                await self._open_board(BoardPage(step))
            case RemoteTable():
                from jotto.screen.board.guest import GuestBoard

                await self._open_board(GuestBoard(step, from_home=step is not self._first))
            case Line(text, ink):
                self.page.tell(text, ink)
            case Elsewhere.BOARD:
                await self.back()
            case Leaving(afterwards):
                self.afterwards = afterwards
                self.exit()
            case _ if step is not None:
                from jotto.screen.menus.steps import page_for

                await self.open(page_for(self, step))

    async def _open_board(self, board: BoardPage) -> None:
        """Put a board in the place of every page, and stop the game that was there."""
        if self.board:
            self.worker.submit(self.board.table.leave)
        self.board = board
        self.player.table = board.table
        with self.batch_update() if isinstance(self.screen, Page) else nullcontext():
            while isinstance(self.screen, Page):
                await self.pop_screen()
            await self.open(board)

    def last_words(self) -> list[str]:
        """Stop the game, and return what is worth keeping in the terminal."""
        leaving = self.worker.submit(self.board.table.leave) if self.board else None
        self.worker.stop()
        try:
            return leaving.result(GRACE) if leaving else []
        except TimeoutError:
            return ["Stopped while jotto was thinking. To continue: jotto resume"]


def run_fullscreen(app: FullScreen) -> None:
    """Run until the player leaves."""
    app.run()
    lines = app.last_words()
    if app.clipboard:
        lines += ["", *app.clipboard.splitlines()]
    if app.return_code == CRASHED:
        # Only the kind of failure is named, since its message could hold the secret.
        kind = f" ({type(app.failure).__name__})" if app.failure else ""
        command = "jotto join" if app.board and app.board.scene.you else "jotto resume"
        raise JottoError(
            f"The full screen failed{kind}. Continue with {command} --plain, "
            "and set JOTTO_DEBUG=1 to see where."
        ) from app.failure
    if hung_up():
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # Or flushing at exit would be an error.
    elif lines:
        terminal.say(*map(printable, lines))
    if app.return_code == INTERRUPTED:
        raise KeyboardInterrupt
    if app.afterwards:
        app.afterwards()
