"""The Textual application: hands input to the controls, and shows the picture."""

import asyncio
import signal
from contextlib import suppress
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widget import Widget

from jotto.engine.phrases import printable
from jotto.play.events import Event, Paused
from jotto.play.lobby import Lobby
from jotto.play.session import Session
from jotto.ui import narration, terminal
from jotto.ui.board.controls import Controls
from jotto.ui.board.link import Link, Update
from jotto.ui.board.scene import Page, Scene
from jotto.ui.board.screen import draw

INTERRUPTED = 130


class Arrived(Message):
    def __init__(self, update: Update) -> None:
        super().__init__()
        self.update = update


class Canvas(Widget):
    DEFAULT_CSS = "Canvas { text-wrap: nowrap; text-overflow: clip; }"
    ALLOW_SELECT = False

    def __init__(self, controls: Controls) -> None:
        super().__init__()
        self.controls = controls
        self.scrolled = 0

    def render(self) -> Text:
        picture = draw(self.controls.scene, *self.size, self.scrolled)
        self.scrolled = picture.scrolled
        return Text("\n").join(picture.lines)

    def move(self, lines: int) -> None:
        """Down the screen. The board rests at its end, so it counts the other way."""
        self.scrolled += -lines if self.controls.scene.page is Page.BOARD else lines
        self.refresh()

    def on_mouse_scroll_down(self) -> None:
        self.move(2)

    def on_mouse_scroll_up(self) -> None:
        self.move(-2)


class Board(App[None]):
    TITLE = "jotto"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", priority=True)]

    def __init__(self, lobby: Lobby, session: Session) -> None:
        super().__init__(ansi_color=True)  # The terminal's own background, light or dark.
        link = Link(lobby, session, lambda update: self.post_message(Arrived(update)))
        self.controls = Controls(link)
        self.canvas = Canvas(self.controls)
        self.failure: Exception | None = None
        self._page = self.controls.scene.page

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        # So that a kill gives the terminal back. Windows has no such handlers.
        with suppress(NotImplementedError, RuntimeError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGINT, self.action_interrupt)
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)

    def action_interrupt(self) -> None:
        self.exit(return_code=INTERRUPTED)

    def on_key(self, event: events.Key) -> None:
        event.prevent_default()
        self._press(event.character if event.is_printable and event.character else event.key)

    def on_paste(self, event: events.Paste) -> None:
        self.controls.act(partial(self.controls.type, event.text.strip()))
        self._redraw()

    def on_click(self, event: events.Click) -> None:
        target = event.style.meta
        if "key" in target:
            self._press(target["key"])
        for kind, action in (("type", self.controls.type), ("mark", self.controls.mark)):
            if kind in target:
                self.controls.act(partial(action, target[kind]))
                self._redraw()

    def on_arrived(self, message: Arrived) -> None:
        self.controls.receive(message.update)
        self._redraw()

    def _press(self, key: str) -> None:
        steps = {"pageup": -self.size.height // 2, "pagedown": self.size.height // 2}
        if self.controls.scene.page is not Page.BOARD:
            steps |= {"up": -1, "down": 1}
        if key in steps:
            self.canvas.move(steps[key])
        elif key == "ctrl+q":
            self.exit()
        else:
            self.controls.act(partial(self.controls.press, key))
            self._redraw()

    def _redraw(self) -> None:
        page = self.controls.scene.page
        if page is Page.BOARD or page is not self._page:
            self.canvas.scrolled, self._page = 0, page
        self.canvas.refresh()
        if self.controls.leaving:
            self.exit()

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print a traceback with every local variable, the secret among them."""
        self.failure = error
        self.exit()


def run_board(lobby: Lobby, session: Session) -> None:
    """Play until the player leaves, then say in the terminal what is worth keeping."""
    board = Board(lobby, session)
    board.run()
    pause = board.controls.link.close()
    if board.failure:
        raise board.failure
    for line in _last_words(board.controls.scene, pause):
        terminal.say(printable(line))
    if board.return_code == INTERRUPTED:
        raise KeyboardInterrupt


def _last_words(scene: Scene, pause: list[Event]) -> list[str]:
    for event in (*pause, scene.paused):
        if isinstance(event, Paused):
            return narration.farewell(event)
    if scene.study_end:
        return narration.study_verdict(scene.study_end)
    if scene.match_end:
        return narration.match_closing(scene.match_end)
    return narration.closing(scene.endings[-1]) if scene.endings else []
