"""The host's full screen: the wall, and the keys that run the room."""

import math
import os
import time
from collections.abc import Callable

from rich.console import Console, Group
from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.driver import Driver
from textual.widgets import Static

from jotto.engine import InputError, JottoError
from jotto.engine.match import MAX_NAME
from jotto.engine.phrases import printable
from jotto.play.events import Phase, RoundEnded, Warned
from jotto.together.host.hosting import Hosting
from jotto.together.host.hub import Begun, Removed
from jotto.ui import invitation
from jotto.ui.fullscreen import driver, palette
from jotto.ui.projector import Wall

REDRAWN_EVERY, SECONDS_A_PAGE = 0.25, 6
LONGEST_COMMAND = 2 * MAX_NAME
QUESTIONS = {":next": "End the round for everyone?", ":quit": "Close the room for good?"}


class HostScreen(App[None]):
    TITLE = "jotto"
    CSS = "Static { height: 100%; padding: 0 1; text-wrap: nowrap; text-overflow: clip; }"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, hosting: Hosting, notice: str = "") -> None:
        super().__init__(ansi_color=True)
        if not os.environ.get("JOTTO_DEBUG"):
            self.error_console = Console(quiet=True)  # Textual would print every local variable.
        self._depth = palette.Depth.of(self.console, self.no_color)
        self.console.push_theme(palette.theme(self._depth))
        self._hosting, self._urls = hosting, hosting.urls
        self._notice, self._typed, self._asked = Text(notice, "warm"), "", ""
        self._inviting, self._turned, self._turned_at = False, 0, time.monotonic()
        self._drawn: object = None

    def get_driver_class(self) -> type[Driver]:
        return driver.guarded(super().get_driver_class())

    def compose(self) -> ComposeResult:
        yield Static()

    def on_mount(self) -> None:
        self.set_interval(REDRAWN_EVERY, self._draw)
        self._draw()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            self._press(event.key, event.character if event.is_printable else None)
            self._draw()
        elif isinstance(event, events.Paste) and self._typed:
            self._typed = (self._typed + printable(event.text.strip()))[:LONGEST_COMMAND]
        else:
            await super().on_event(event)

    def _press(self, key: str, character: str | None) -> None:
        asked, self._asked, self._notice = self._asked, "", Text()
        if key in ("ctrl+c", "ctrl+d", "ctrl+q"):
            self.exit()
        elif asked:
            self._run(asked if key.lower() == "y" else "")
        elif self._typed or character == ":":
            self._type(key, character)
        elif action := self._actions().get(key.lower()):
            action()

    def _actions(self) -> dict[str, Callable[[], None]]:
        phase = self._hosting.gathered.phase
        return {
            "enter": lambda: self._run(":start" * (phase is not Phase.PLAYING)),
            "n": lambda: self._ask(":next", phase is Phase.PLAYING),
            "q": lambda: self._ask(":quit", phase is not Phase.OVER),
            "k": lambda: setattr(self, "_typed", ":kick "),
            "j": lambda: setattr(self, "_inviting", not self._inviting),
            "right": lambda: self._turn(self._turned + 1),
            "left": lambda: self._turn(self._turned - 1),
        }

    def _type(self, key: str, character: str | None) -> None:
        if key in ("enter", "escape"):
            line, self._typed = self._typed, ""
            self._run(line if key == "enter" else "")
        elif key == "backspace":
            self._typed = self._typed[:-1]
        elif key == "tab":
            self._typed = self._completed()
        else:
            self._typed = (self._typed + (character or ""))[:LONGEST_COMMAND]

    def _completed(self) -> str:
        """A name may be hard to type, so Tab finishes it, and then goes on to the next."""
        lines = sorted(
            (f":kick {each.name}" for each in self._hosting.gathered.places), key=str.lower
        )
        if self._typed in lines:
            return lines[(lines.index(self._typed) + 1) % len(lines)]
        begun = self._typed.lower()
        return next((line for line in lines if line.lower().startswith(begun)), self._typed)

    def _ask(self, command: str, drastic: bool) -> None:
        if drastic:
            self._asked = command
        else:
            self._run(command)

    def _run(self, line: str) -> None:
        try:
            self._hosting.command(line)
        except InputError as error:
            self._notice = Text(str(error), "alert")
        if self._hosting.closed:
            self.exit()

    def _turn(self, page: int) -> None:
        self._turned, self._turned_at = page, time.monotonic()

    def _hear_news(self) -> None:
        while not self._hosting.news.empty():
            match self._hosting.news.get():
                case Warned(message):
                    self._notice = Text(printable(message), "alert")
                case Removed(name):
                    self._notice = Text(f"{name} has been removed.", "warm")
                case Begun() | RoundEnded():
                    self._inviting = False
                    self._turn(0)

    def _foot(self) -> Text:
        if self._asked:
            return Text(f"{QUESTIONS[self._asked]} y/n", "alert")
        if self._typed:
            hint = "   Tab finishes a name" * self._typed.startswith(":kick")
            return Text.assemble((self._typed, "strong"), ("_", "accent"), (hint, "quiet"))
        return self._notice

    def _draw(self) -> None:
        if not self.is_headless and driver.hung_up():
            self.exit()
        self._hear_news()
        if time.monotonic() - self._turned_at > SECONDS_A_PAGE:
            self._turn(self._turned + 1)
        room, (width, height) = self._hosting.gathered, self.size
        wall = Wall(
            room._replace(seconds=room.seconds and math.ceil(room.seconds)),
            self._hosting.last_round,
            self._urls,
            max(1, width - 2),
            height,
            self._turned,
            self._inviting,
            colour=self._depth is not palette.Depth.NONE,
        )
        if (drawn := (wall, self._foot())) != self._drawn:
            self._drawn = drawn
            lines = wall.lines(drawn[1])
            for line in lines:
                line.truncate(wall.width, overflow="crop")
            self.query_one(Static).update(Group(*lines))


def run_screen(hosting: Hosting, *, resumed: bool) -> None:
    screen = HostScreen(hosting, invitation.RESUMED * resumed)
    screen.run()
    if screen.return_code:
        raise JottoError("The full screen failed. Go on with jotto host --resume --plain.")
