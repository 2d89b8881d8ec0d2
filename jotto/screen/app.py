"""The Textual application: keeps input in order, runs play aside, and contains any crash."""

import asyncio
import os
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from rich.console import Console
from textual import events
from textual.app import App
from textual.driver import Driver

from jotto.engine import InputError, JottoError
from jotto.english import printable
from jotto.lobby import Lobby
from jotto.play.events import MAX_LINE
from jotto.play.session import Join, Session
from jotto.screen import driver, keys, palette
from jotto.screen.board.screen import Board
from jotto.screen.keys import Action
from jotto.screen.page import STYLES, Page, run
from jotto.screen.text import say
from jotto.screen.worker import Worker
from jotto.ui import terminal

CRASHED, INTERRUPTED = 1, 130
GRACE = 0.5
"""Seconds that leaving gives to the keys typed before it, and again to a move under way."""

T = TypeVar("T")


class FullScreen(App[None]):
    TITLE = "jotto"
    CSS = STYLES
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, lobby: Lobby, session: Session | None, join: Join | None = None) -> None:
        if os.environ.get("NO_COLOR") == "":
            del os.environ["NO_COLOR"]  # By its standard that is unset, but not to Textual.
        super().__init__(ansi_color=True)  # The terminal's own background, light or dark.
        if not os.environ.get("JOTTO_DEBUG"):
            self.error_console = Console(quiet=True)  # Textual would print every local variable.
        self.depth = palette.Depth.of(self.console, self.no_color)
        self.console.push_theme(palette.theme(self.depth))
        self.lobby, self.join, self.worker = lobby, join, Worker()
        self.board: Board | None = None
        self._first = (session, session.open()) if session else None
        self.failure: Exception | None = None
        self._inputs: asyncio.Queue[Action] = asyncio.Queue()
        self._chores: set[asyncio.Task[None]] = set()
        self._draw_due = False

    @property
    def page(self) -> Page:
        assert isinstance(self.screen, Page)
        return self.screen

    def get_driver_class(self) -> type[Driver]:
        return driver.guarded(super().get_driver_class())

    async def on_mount(self) -> None:
        if not self.is_headless:
            self._watch_the_terminal()
        self.board = self.first_board()
        await self._guard(partial(self.open, self.board) if self.board else self.go_home)
        self.run_worker(self._take_inputs())

    def first_board(self) -> Board | None:
        return self._first and Board(*self._first, moving=self.lobby.settings.motion)

    def _watch_the_terminal(self) -> None:
        """So that a kill gives the terminal back, and a closed window ends the program."""
        loop = asyncio.get_running_loop()
        with suppress(NotImplementedError, RuntimeError):  # Windows has no such handlers.
            loop.add_signal_handler(signal.SIGINT, partial(self.exit, return_code=INTERRUPTED))
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
                if signal.getsignal(number) is not signal.SIG_IGN:
                    loop.add_signal_handler(number, self.exit)
        self.set_interval(0.5, lambda: self.exit() if driver.hung_up() else None)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            self.app_focus = True
            self._hear(keys.name(event))
        elif isinstance(event, events.Paste):
            pasted = " ".join(event.text[: 4 * MAX_LINE].split())[:MAX_LINE]
            self.queue(lambda: self.page.paste(pasted))
        else:
            await super().on_event(event)

    def on_flooded(self) -> None:
        while not self._inputs.empty():
            self._inputs.get_nowait()
            self._inputs.task_done()
        self.queue(_refuse_the_flood)

    def on_click(self, event: events.Click) -> None:
        target = tuple(event.style.meta.get("target", ()))
        if target == ("key", keys.QUIT):
            self._hear(keys.QUIT)
        elif target:
            self.queue(lambda: self.page.click(target, other_button=event.button != 1))

    def _hear(self, key: str) -> None:
        if key in keys.LEAVING:
            self.aside(partial(self._leave, INTERRUPTED if key == keys.INTERRUPT else 0))
        elif not key.endswith(("_shift", "_control", "_alt", "_super", "_lock")):
            self.queue(lambda: self.page.press(key))

    async def _leave(self, status: int) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._inputs.join(), GRACE)
        self.exit(return_code=status)

    def queue(self, action: Action) -> None:
        """Input waits its turn behind a move, since the move decides what the input means."""
        self._inputs.put_nowait(action)

    async def _take_inputs(self) -> None:
        while not self.failure:
            action = await self._inputs.get()
            self.page.notice = say("")
            await self._guard(action)
            self._inputs.task_done()

    def aside(self, action: Action) -> None:
        """Do something that no key has to wait for."""
        chore = asyncio.create_task(self._guard(action))
        self._chores.add(chore)
        chore.add_done_callback(self._chores.discard)

    async def settled(self) -> None:
        """Wait until every key has had its effect."""
        await self._inputs.join()
        while self._chores:
            await asyncio.wait(self._chores)

    async def _guard(self, action: Action) -> None:
        try:
            await run(action)
        except JottoError as error:
            self.page.notice = say(str(error), "alert")
        except Exception as error:
            self._fail(error)
        self.redraw()

    def _fail(self, error: Exception) -> None:
        self.failure = self.failure or error
        self.exit(return_code=CRASHED)

    def redraw(self) -> None:
        """Once for any number of keys that came together."""
        if not self._draw_due:
            self._draw_due = True
            self.call_later(self._draw)

    def _draw(self) -> None:
        self._draw_due = False
        try:
            for page in self.screen_stack[-1 - getattr(self.screen, "floats", False) :]:
                if isinstance(page, Page):
                    page.draw()
        except Exception as error:
            self._fail(error)

    def work(self, job: Callable[[], T]) -> Awaitable[T]:
        return asyncio.wrap_future(self.worker.submit(job))

    async def work_apart(self, job: Callable[[], T]) -> T:
        """For a job that only reads, and may be long: no move waits behind it."""
        worker = Worker()
        future = worker.submit(job)
        worker.stop()
        return await asyncio.wrap_future(future)

    async def open(self, page: Page) -> None:
        await self.push_screen(page)
        await page.load()

    async def back(self) -> None:
        leaving = self.page
        await self.pop_screen()
        if not leaving.floats:
            await self.page.load()

    async def go_home(self) -> None:
        from jotto.screen.menus.home import Home

        await self.open(Home())

    async def start(self, begin: Callable[[Lobby], Session]) -> None:
        session = await self.work(partial(begin, self.lobby))
        opening = await self.work(session.open)
        await self.lay_table(Board(session, opening, moving=self.lobby.settings.motion))

    async def lay_table(self, board: Board) -> None:
        """Put a new board in the place of every page."""
        if self.board:
            self.worker.submit(self.board.session.pause)
        self.board = board
        with self.batch_update():
            while isinstance(self.screen, Page):
                await self.pop_screen()
            await self.open(board)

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


def _refuse_the_flood() -> None:
    raise InputError("That paste was too long, and most of it was left out.")


def run_fullscreen(lobby: Lobby, session: Session | None, join: Join | None = None) -> None:
    """Play until the player leaves. Without a session, begin at the home screen."""
    run_app(FullScreen(lobby, session, join))


def run_app(app: FullScreen) -> None:
    app.run()
    lines = app.last_words()
    lines += ["", *app.clipboard.splitlines()] if app.clipboard else []
    if app.return_code == CRASHED:
        # Only the kind of failure is named, since its message could hold the secret.
        kind = f" ({type(app.failure).__name__})" if app.failure else ""
        command = "join" if app.board and not app.board.is_local else "resume"
        raise JottoError(
            f"The full screen failed{kind}. Continue with jotto {command} --plain, "
            "and set JOTTO_DEBUG=1 to see where."
        ) from app.failure
    if driver.hung_up():
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # Or flushing at exit would be an error.
    elif lines:
        terminal.say(*map(printable, lines))
    if app.return_code == INTERRUPTED:
        raise KeyboardInterrupt
