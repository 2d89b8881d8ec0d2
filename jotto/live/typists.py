"""Reading a guest's lines without waiting for them, from a keyboard or from a pipe."""

import codecs
import io
import os
import re
import shutil
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from queue import Empty, Queue
from threading import Thread
from typing import BinaryIO, Protocol

from jotto.play.events import MAX_LINE, Prompt, Wanted, split_command
from jotto.ui import terminal
from jotto.ui.terminal import read_piped, width


class Typist(Protocol):
    """Where a guest's lines come from."""

    def start(self, wake: Callable[[], object]) -> None:
        """Begin reading. `wake` is called whenever there may be a line."""

    def line(self, prompt: Prompt) -> str | None:
        """Return a line for this prompt if one is ready. Raise EOFError if none will ever come."""

    def make_way(self) -> None:
        """Clear whatever is half typed from the screen, since something is about to be shown."""

    def stop(self) -> None: ...


END = "\x04"
INTERRUPT = "\x03"
RUB_OUT = "\x7f\b"
CLEAR = "\x15\x17"
ESCAPES = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|O.)?")
TOO_SOON = "Nothing is wanted just now, so that was not played. To leave, type :quit."


class Keyboard:
    """A line being typed, which steps aside for news and comes back as it was.

    Neither `input` nor `getpass` will do: they cannot be told that the prompt has changed.
    """

    def __init__(self, label: Callable[[Prompt], str]) -> None:
        self._label = label
        self._keys: deque[str] = deque()
        self._typed = ""
        self._shown = ""
        self._typed_under = Prompt(Wanted.NOTHING)
        """The prompt at which the line was begun. A secret stays hidden if the prompt changes."""
        self._restore = ExitStack()
        self._screen = sys.stdout if sys.stdout.isatty() else sys.stderr

    def start(self, wake: Callable[[], object]) -> None:
        _take_single_keys(self._restore)
        Thread(target=self._read, args=[wake], daemon=True).start()

    def line(self, prompt: Prompt) -> str | None:
        """Take in the keys that have come, and return a line if one of them was Enter."""
        if prompt.wanted is not Wanted.NOTHING and prompt.hidden != self._typed_under.hidden:
            self._typed = ""  # Part of a secret must never be shown, nor part of a guess hidden.
        if prompt.wanted is not Wanted.NOTHING or not self._typed:
            self._typed_under = prompt
        while self._keys:
            key = self._keys.popleft()
            if key not in "\r\n":
                self._press(key)
            elif (line := self._enter(prompt)) is not None:
                return line
        self._draw(prompt)
        return None

    def make_way(self) -> None:
        if self._shown and terminal.heeds_escape_codes():
            above = (width(self._shown) - 1) // shutil.get_terminal_size().columns
            self._write("\r" + "\x1b[A" * above + "\x1b[J")
        elif self._shown:
            self._write("\n")
        self._shown = ""

    def stop(self) -> None:
        with suppress(OSError):
            self.make_way()
        self._restore.close()

    def _press(self, key: str) -> None:
        """Change the line by one key."""
        if key == INTERRUPT:
            raise KeyboardInterrupt
        if key == END and not self._typed:
            raise EOFError
        if key in RUB_OUT:
            self._typed = self._typed[:-1]
        elif key in CLEAR:
            self._typed = ""
        elif key.isprintable() and len(self._typed) <= MAX_LINE:
            self._typed += key

    def _enter(self, prompt: Prompt) -> str | None:
        self._draw(prompt)
        self._write("\n")
        line = self._typed
        self._typed = ""
        self._shown = ""
        if prompt.wanted is not Wanted.NOTHING or line.lstrip()[:1] in ("", ":"):
            return line
        terminal.warn(TOO_SOON)
        return None

    def _draw(self, prompt: Prompt) -> None:
        """Show the prompt and the line.

        Only what is new is written, so that a screen reader does not say it all again.
        """
        typed = "" if self._typed_under.hidden else self._typed
        text = self._label(prompt) + typed
        if not text.startswith(self._shown):
            self.make_way()
        self._write(text.removeprefix(self._shown))
        self._shown = text

    def _write(self, text: str) -> None:
        print(text, end="", file=self._screen, flush=True)

    def _read(self, wake: Callable[[], object]) -> None:
        with suppress(OSError):
            for keys in _keys():
                if len(self._keys) < 10 * MAX_LINE:
                    self._keys.extend(ESCAPES.sub("", keys))
                wake()
        self._keys.extend([CLEAR[0], END])
        wake()


def _take_single_keys(restore: ExitStack) -> None:
    """Have the terminal give keys as they are pressed, until `restore` is closed."""
    if sys.platform == "win32":
        return
    import signal
    import termios
    import tty

    def set_mode(*_: object) -> None:
        tty.setcbreak(sys.stdin, termios.TCSANOW)

    restore.enter_context(suppress(termios.error))  # The window may have been closed.
    restore.callback(termios.tcsetattr, sys.stdin, termios.TCSANOW, termios.tcgetattr(sys.stdin))
    set_mode()
    # A shell resets the mode after Ctrl-Z, and a kill must not leave the terminal without echo.
    handlers: dict[int, Callable[..., object]] = {
        signal.SIGCONT: set_mode,
        signal.SIGTERM: signal.default_int_handler,
    }
    for number, handler in handlers.items():
        restore.callback(signal.signal, number, signal.signal(number, handler))


def _keys() -> Iterator[str]:
    if sys.platform == "win32":
        import msvcrt

        while True:
            key = msvcrt.getwch()
            if key == "\0" or (key == "\xe0" and msvcrt.kbhit()):
                msvcrt.getwch()  # The second half of an arrow or a function key.
            else:
                yield key
    else:
        chunks = iter(lambda: os.read(sys.stdin.fileno(), 1024), b"")
        yield from codecs.iterdecode(chunks, sys.stdin.encoding, "replace")


AT_ANY_TIME = (":quit", ":help", ":release", ":refuse")


class Pipe:
    """Lines from a script, each of which waits for its turn."""

    def __init__(self) -> None:
        self._lines: Queue[str | None] = Queue(1)
        self._next: list[str | None] = []
        """The line whose turn is next, once it has come. None is the end of input."""

    def start(self, wake: Callable[[], object]) -> None:
        # The reader takes the buffer, with any lines already in it, away from sys.stdin.
        # Python would otherwise close it on exit, and cannot while a thread waits there.
        stdin = sys.stdin
        sys.stdin = io.TextIOWrapper(io.BytesIO(), sys.stdin.encoding)
        assert isinstance(stdin, io.TextIOWrapper)
        Thread(target=self._read, args=[stdin.detach(), wake], daemon=True).start()

    def line(self, prompt: Prompt) -> str | None:
        """Return the next line if it has come and its turn has too."""
        try:
            if not self._next:
                self._next = [self._lines.get_nowait()]
        except Empty:
            return None
        [line] = self._next
        if prompt.wanted is Wanted.NOTHING and not _needs_no_turn(line):
            return None
        if line is None:
            raise EOFError
        self._next = []
        return line

    def make_way(self) -> None:
        """Do nothing, since a pipe takes no room on the screen."""

    def stop(self) -> None:
        """Do nothing, since the reader ends with the process."""

    def _read(self, source: BinaryIO, wake: Callable[[], object]) -> None:
        with suppress(EOFError, OSError):
            while True:
                self._lines.put(read_piped(source))
                wake()
        self._lines.put(None)
        wake()


def _needs_no_turn(line: str | None) -> bool:
    if line is None:
        return False
    return not line.strip() or (line.lstrip()[0] == ":" and split_command(line)[0] in AT_ANY_TIME)
