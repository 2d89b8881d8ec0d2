"""What every page has, and the application that gives it its keys one at a time.

Textual would run a key's action while later keys went on to the widgets. A burst of two guesses
was then submitted as one, and a key could land on the page that the last key was closing. So keys
wait in a queue here, and each has had its whole effect before the next is looked at.
"""

import asyncio
import inspect
import os
import signal
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Any, ClassVar, TypeVar, cast

from rich.cells import cell_len
from rich.console import Console
from textual import events
from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.containers import Container, HorizontalGroup
from textual.driver import Driver
from textual.geometry import Size
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Footer, Label

from jotto.engine import InputError, JottoError
from jotto.english import printable
from jotto.lobby import Lobby
from jotto.play.events import MAX_LINE
from jotto.play.session import Session
from jotto.scene.menus import Player, Step
from jotto.screen.canvas import Block, Canvas, wrapped
from jotto.screen.keys import (
    INTERRUPT,
    LEAVING,
    QUIT_KEY,
    Action,
    binding_name,
    guarded,
    hung_up,
    key,
    key_name,
    latin,
    legend,
)
from jotto.screen.tiles import Depth, css_variables, theme

T = TypeVar("T")
Bindings = list[BindingType]
Target = tuple[str | int, ...]
"""What was clicked on a canvas, such as ("tile", 2, 1)."""
LEAST = Size(40, 14)
CRASHED = 1
INTERRUPTED = 130
GRACE = 0.5
"""Seconds that leaving gives to the keys typed before it, and again to a move under way."""
BACK = key("escape", "back", "Esc", "Back")


class Page(Screen[None], inherit_bindings=False):
    """A heading, the page's own `parts`, a notice and the footer. `draw` follows every key."""

    AUTO_FOCUS = ""

    def __init__(self) -> None:
        super().__init__()
        self.body = Container(id="body")
        self.footer = WrappingFooter()
        self._labels = {
            name: Label(id=name, markup=False) for name in ("title", "status", "notice")
        }
        self._notice = ("", "")

    @property
    def shell(self) -> "Shell":
        return cast(Shell, self.app)

    @property
    def room(self) -> Size:
        """The size of the body, or what that usually comes to until it has been laid out."""
        width, height = self.app.size
        return Size(
            max(width, LEAST.width), max(self.body.size.height or height - 2, LEAST.height - 6)
        )

    @property
    def takes_text(self) -> bool:
        """Whether letters are typed here, and so must not be taken for another layout's keys."""
        return False

    def compose(self) -> ComposeResult:
        title, status, notice = self._labels.values()
        yield HorizontalGroup(Label("jotto", id="brand"), title, status, id="header")
        with self.body:
            yield from self.parts()
        yield notice
        self.footer.bindings_changed(self)  # Or it would be empty until a second layout.
        yield self.footer

    def parts(self) -> Iterable[Widget]:
        raise NotImplementedError

    def heading(self, width: int) -> tuple[str, str]:
        """Return the title, and how things stand."""
        return "", ""

    def receiver(self) -> Widget | None:
        """Return the widget that has the focus."""
        return None

    def least_size(self) -> Size:
        return LEAST

    def is_spare(self, action: str) -> bool:
        """Say whether a key is listed elsewhere too, and so can be left out of a full footer."""
        return False

    async def load(self) -> None:
        """Fetch what is shown, each time that the page comes to the top."""

    def tell(self, notice: str, ink: str = "") -> None:
        """Say what the last key came to. The next one clears it."""
        self._notice = notice, ink

    async def press(self, pressed: str) -> None:
        self.set_focus(self.receiver(), scroll_visible=False)
        wanted = pressed if self.takes_text else latin(pressed)
        if bound := self.active_bindings.get(binding_name(wanted)):
            await self.app.run_action(bound.binding.action, bound.node)
        else:
            await self.press_unbound(pressed)

    async def press_unbound(self, pressed: str) -> None:
        """Handle a key that has no binding just now. By default it is ignored."""

    async def paste(self, pasted: str) -> None:
        """Handle pasted text. By default it is ignored."""

    async def click(self, target: Target, *, other_button: bool) -> None:
        """Handle a click on one of a canvas's targets. By default it is ignored."""

    async def action_back(self) -> None:
        await self.shell.back()

    def on_mount(self) -> None:
        self.draw()

    def on_resize(self) -> None:
        self.shell.redraw()

    def on_canvas_resized(self) -> None:
        self.shell.redraw()

    def draw(self) -> None:
        """Update the heading, the notice and every canvas.

        A window that is too small is told so.
        """
        (width, height), least = self.app.size, self.least_size()
        notice, ink = self._notice
        too_small = width < least.width or height < least.height
        if too_small:
            notice = (
                f"jotto needs {least.width}x{least.height}, and has {width}x{height}. "
                "Enlarge the window, or press Ctrl-Q and play with --plain."
            )
        self.set_class(too_small, "-too-small")
        for label, text in zip(self._labels.values(), (*self.heading(width), notice), strict=True):
            show_text(label, text)
        self._labels["notice"].set_classes(ink)
        self.set_focus(self.receiver(), scroll_visible=False)
        for canvas in self.query(Canvas):
            canvas.redraw()
        self.refresh_bindings()


def show_text(label: Label, text: str) -> None:
    """Put text in a label, and hide the label if the text is empty."""
    if label.content != printable(text):
        label.update(printable(text))
    label.display = bool(text)


class Document(Page):
    """A page that is read and scrolled."""

    BINDINGS: ClassVar[Bindings] = [legend("↑↓", "scroll", "Scroll"), BACK]

    def __init__(self) -> None:
        super().__init__()
        self.text = Canvas(lambda width: wrapped(self.lines(width), width), "text")

    def parts(self) -> Iterable[Widget]:
        yield self.text

    def lines(self, width: int) -> Block:
        raise NotImplementedError

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.text.overflows if action == "scroll" else True

    async def press_unbound(self, pressed: str) -> None:
        self.text.turn(pressed)


class WrappingFooter(Footer):
    """Textual's own is one line, which on a narrow terminal hides the keys that matter."""

    _listed: object = None

    def bindings_changed(self, screen: Screen[Any]) -> None:
        """Make the footer again only if its keys have changed, since that is slow."""
        bindings = [each.binding for each in screen.active_bindings.values()]
        listed = screen.app.size.width, screen.app.app_focus, bindings
        if listed != self._listed:
            self._listed = listed
            super().bindings_changed(screen)

    def compose(self) -> ComposeResult:
        page = cast(Page, self.screen)
        listed = list[Any](super().compose())
        needed = len(self._in_lines([each for each in listed if not page.is_spare(each.action)]))
        while len(lines := self._in_lines(listed)) > needed:
            listed.remove([each for each in listed if page.is_spare(each.action)][-1])
        for line in filter(None, lines):
            yield HorizontalGroup(*line)

    def _in_lines(self, listed: list[Any]) -> list[list[Any]]:
        """Break the footer's entries into lines that fit the window."""
        lines: list[list[Any]] = [[]]
        used = 0
        for each in listed:
            width = cell_len(f" {each.key_display} {each.description} ")
            if used + width > self.app.size.width:
                lines.append([])
                used = 0
            lines[-1].append(each)
            used += width
        return lines


class Shell(App[None], inherit_bindings=False):
    """Keeps input in order, runs play aside, and contains any crash."""

    TITLE = "jotto"
    CSS_PATH = "jotto.tcss"
    BINDINGS: ClassVar[Bindings] = [QUIT_KEY]
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (76, "-medium"), (110, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (20, "-usual"), (36, "-tall")]  # noqa: RUF012

    def __init__(self, player: Player) -> None:
        if os.environ.get("NO_COLOR") == "":
            del os.environ["NO_COLOR"]  # By its standard that is unset, but not to Textual.
        self.depth = Depth.of(Console(force_terminal=True), "NO_COLOR" in os.environ)
        super().__init__(ansi_color=True)  # The terminal's own background, light or dark.
        self.animation_level = "none"
        if not os.environ.get("JOTTO_DEBUG"):
            self.error_console = Console(quiet=True)  # Textual would print every local variable.
        self.console.push_theme(theme(self.depth))
        self.player = player
        self.worker = Worker()
        self.failure: Exception | None = None
        self.afterwards: Callable[[], None] | None = None
        """What is to run once the screen has closed."""
        self._inputs: asyncio.Queue[Action] = asyncio.Queue()
        self.queue(self.begin)  # Textual shows nothing that is drawn while it mounts.
        self._chores: set[asyncio.Task[None]] = set()
        self._draw_due = False

    @property
    def lobby(self) -> Lobby:
        return self.player.lobby

    @property
    def page(self) -> Page:
        assert isinstance(self.screen, Page)
        return self.screen

    async def begin(self) -> None:
        """Open the first page."""
        raise NotImplementedError

    async def go_home(self) -> None:
        raise NotImplementedError

    async def start(self, begin: Callable[[Lobby], Session]) -> None:
        """Start a session, and put its board in the place of every page."""
        await self.follow(await self.work(partial(begin, self.lobby)))

    async def follow(self, step: Step) -> None:
        """Go wherever a choice has led."""
        raise NotImplementedError

    async def open(self, page: Page) -> None:
        await self.push_screen(page)
        await page.load()

    async def back(self) -> None:
        leaving = self.page
        await self.pop_screen()
        if not leaving.is_modal:
            await self.page.load()

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return css_variables(self.depth)

    def get_driver_class(self) -> type[Driver]:
        return guarded(super().get_driver_class())

    def on_mount(self) -> None:
        if not self.is_headless:
            self._watch_the_terminal()
        self.run_worker(self._take_inputs())

    def _watch_the_terminal(self) -> None:
        """Exit in good order when the program is killed or its window is closed."""
        loop = asyncio.get_running_loop()
        with suppress(NotImplementedError, RuntimeError):  # Windows has no such handlers.
            loop.add_signal_handler(signal.SIGINT, partial(self.exit, return_code=INTERRUPTED))
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
                if signal.getsignal(number) is not signal.SIG_IGN:
                    loop.add_signal_handler(number, self.exit)
        self.set_interval(0.5, lambda: self.exit() if hung_up() else None)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            self.app_focus = True
            self._hear(key_name(event))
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
        match tuple(event.style.meta.get("target", ())):
            case ("key", str(pressed)):
                self._hear(pressed)
            case target if target:
                self.queue(lambda: self.page.click(target, other_button=event.button != 1))

    def _hear(self, pressed: str) -> None:
        if pressed in LEAVING:
            self.aside(partial(self._leave, INTERRUPTED if pressed == INTERRUPT else 0))
        elif not pressed.endswith(("_shift", "_control", "_alt", "_super", "_lock")):
            self.queue(lambda: self.page.press(pressed))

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
            if isinstance(self.screen, Page):
                self.page.tell("")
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
            self.page.tell(str(error), "alert")
        except Exception as error:
            self._fail(error)
        self.redraw()

    def _fail(self, error: Exception) -> None:
        self.failure = self.failure or error
        self.exit(return_code=CRASHED)

    def redraw(self) -> None:
        """Draw the page again, once for any number of keys that came together."""
        if not self._draw_due:
            self._draw_due = True
            self.call_later(self._draw)

    def _draw(self) -> None:
        self._draw_due = False
        in_view = self.screen_stack[-2:] if self.screen.is_modal else [self.screen]
        try:
            for page in in_view:
                if isinstance(page, Page) and page.is_mounted and page.is_running:
                    page.draw()
                    page.footer.visible = page is self.screen
        except Exception as error:
            self._fail(error)

    def work(self, job: Callable[[], T]) -> Awaitable[T]:
        return asyncio.wrap_future(self.worker.submit(job))

    async def work_apart(self, job: Callable[[], T]) -> T:
        """Run a long job that only reads in a thread of its own, so that no move waits for it."""
        worker = Worker()
        future = worker.submit(job)
        worker.stop()
        return await asyncio.wrap_future(future)


async def run(action: Action) -> None:
    result = action()
    if inspect.isawaitable(result):
        await result


def _refuse_the_flood() -> None:
    raise InputError("That paste was too long, and most of it was left out.")


class Worker:
    """Runs jobs in order off the screen's thread, so that keys are heard while the solver thinks.

    Neither an executor nor Textual's workers would do, since Python waits for those as it exits.
    """

    def __init__(self) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        Thread(target=self._run, daemon=True).start()

    def submit(self, job: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        future.set_running_or_notify_cancel()  # A line that was sent is played, come what may.
        self._jobs.put((job, future))
        return future

    def stop(self) -> None:
        self._jobs.put(None)

    def _run(self) -> None:
        for job, future in iter(self._jobs.get, None):
            try:
                future.set_result(job())
            except Exception as error:
                future.set_exception(error)
