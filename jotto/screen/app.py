"""The full screen as a player has it: a board with the home screen above it, and leaving both."""

import os
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial

from jotto.engine import JottoError
from jotto.english import printable
from jotto.lobby import Lobby
from jotto.play.session import Session
from jotto.screen.board.page import BoardPage
from jotto.screen.keys import hung_up
from jotto.screen.page import CRASHED, GRACE, INTERRUPTED, Page, Shell
from jotto.ui import terminal

OpenPage = Callable[[], Page]


class FullScreen(Shell):
    def __init__(
        self,
        lobby: Lobby,
        first: OpenPage | None,
        join: OpenPage | None = None,
        host: OpenPage | None = None,
    ) -> None:
        """Without a `first` page it begins at home, which leads to the other two if it has them."""
        super().__init__(lobby)
        self._first, self._join, self._host = first, join, host
        self.board: BoardPage | None = None

    async def begin(self) -> None:
        await (self.open(self._first()) if self._first else self.go_home())

    async def go_home(self) -> None:
        from jotto.screen.menus.home import Home

        await self.open(Home(self.board, self._join, self._host))

    async def start(self, begin: Callable[[Lobby], Session]) -> None:
        session = await self.work(partial(begin, self.lobby))
        await self.open(BoardPage(session, await self.work(session.open)))

    async def open(self, page: Page) -> None:
        """A new board takes the place of every page, and the last one's session is paused."""
        if not isinstance(page, BoardPage):
            await super().open(page)
            return
        if self.board:
            self.worker.submit(self.board.session.pause)
        self.board = page
        with self.batch_update() if isinstance(self.screen, Page) else nullcontext():
            while isinstance(self.screen, Page):
                await self.pop_screen()
            await super().open(page)

    def last_words(self) -> list[str]:
        """Stop the session, and give what is worth keeping in the terminal."""
        if not self.board:
            self.worker.stop()
            return []
        pausing = self.worker.submit(self.board.session.pause)
        self.worker.stop()
        try:
            return self.board.last_words(pausing.result(GRACE))
        except TimeoutError:
            return self.board.last_words(None)


def board_of(session: Session) -> OpenPage:
    """The session is opened now, so that any error comes before the screen is taken over."""
    return partial(BoardPage, session, session.open())


def run_fullscreen(app: FullScreen, to_continue: str = "jotto resume") -> None:
    """Run until the player leaves. `to_continue` is the command that is named after a crash."""
    app.run()
    lines = app.last_words()
    if app.clipboard:
        lines += ["", *app.clipboard.splitlines()]
    if app.return_code == CRASHED:
        # Only the kind of failure is named, since its message could hold the secret.
        kind = f" ({type(app.failure).__name__})" if app.failure else ""
        command = "jotto join" if app.board and not app.board.is_local else to_continue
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
