"""The Textual application: hands input to the controls, and shows the picture."""

import asyncio
import signal
from collections.abc import Callable
from contextlib import suppress
from functools import partial, wraps
from typing import Any, ClassVar, TypeVar

from rich.console import Console
from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widget import Widget

from jotto.engine import JottoError
from jotto.engine.phrases import printable
from jotto.play.events import Paused
from jotto.play.lobby import Lobby
from jotto.play.session import Session
from jotto.play.update import Update
from jotto.ui import narration, terminal
from jotto.ui.fullscreen.controls import Controls
from jotto.ui.fullscreen.layout import draw
from jotto.ui.fullscreen.state import Page, Scene
from jotto.ui.fullscreen.worker import Delivery, Worker

CRASHED, INTERRUPTED = 1, 130

T = TypeVar("T")


def guarded(handler: Callable[..., T]) -> Callable[..., T | None]:
    """Stop with the failure in hand. Textual would print it with every local variable."""

    @wraps(handler)
    def run(self: Any, *arguments: object) -> T | None:
        try:
            return handler(self, *arguments)
        except Exception as error:
            self.app.fail(error)
            return None

    return run


class Arrived(Message):
    def __init__(self, delivery: Delivery) -> None:
        super().__init__()
        self.delivery = delivery


class Canvas(Widget):
    DEFAULT_CSS = "Canvas { text-wrap: nowrap; text-overflow: clip; }"
    ALLOW_SELECT = False

    def __init__(self, controls: Controls) -> None:
        super().__init__()
        self.controls = controls
        self.scrolled = 0

    def render(self) -> Text:
        return self._picture() or Text()

    @guarded
    def _picture(self) -> Text:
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


class FullScreen(App[None]):
    TITLE = "jotto"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", priority=True)]

    def __init__(self, lobby: Lobby, session: Session) -> None:
        super().__init__(ansi_color=True)  # The terminal's own background, light or dark.
        self.error_console = Console(quiet=True)  # For a failure inside Textual itself.
        worker = Worker(lobby, session, lambda delivery: self.post_message(Arrived(delivery)))
        self.controls = Controls(worker)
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

    @guarded
    def on_key(self, event: events.Key) -> None:
        event.prevent_default()
        self._press(event.character if event.is_printable and event.character else event.key)

    @guarded
    def on_paste(self, event: events.Paste) -> None:
        self.controls.act(partial(self.controls.type, event.text.strip()))
        self._redraw()

    @guarded
    def on_click(self, event: events.Click) -> None:
        target = event.style.meta
        if "key" in target:
            self._press(target["key"])
        for kind, action in (("type", self.controls.type), ("mark", self.controls.mark)):
            if kind in target:
                self.controls.act(partial(action, target[kind]))
                self._redraw()

    @guarded
    def on_arrived(self, message: Arrived) -> None:
        self.controls.receive(message.delivery)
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

    def fail(self, error: Exception) -> None:
        self.failure = self.failure or error
        self.exit()


def run_fullscreen(lobby: Lobby, session: Session | None) -> None:
    """Play until the player leaves, then say in the terminal what is worth keeping."""
    app = FullScreen(lobby, session or lobby.resume(None))
    app.run()
    last = app.controls.worker.close()
    if app.failure or app.return_code == CRASHED:
        raise app.failure or JottoError("The full screen failed. Try again with --plain.")
    for line in _last_words(app.controls.scene, last):
        terminal.say(printable(line))
    if app.return_code == INTERRUPTED:
        raise KeyboardInterrupt


def _last_words(scene: Scene, last: Update) -> list[str]:
    paused = [event for event in last.events if isinstance(event, Paused)]
    events = [*scene.endings, *filter(None, [scene.finale]), *paused]
    return narration.sentences(scene.setup, events[-1], last.saved) if events else []
