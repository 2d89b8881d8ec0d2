"""Lines from a pipe or a file. Each waits its turn, until a prompt wants one."""

import io
import sys
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, Queue
from threading import Thread
from typing import BinaryIO

from jotto.play.events import Prompt, Wanted
from jotto.play.update import split_command
from jotto.ui.terminal import read_piped

AT_ANY_TIME = (":quit", ":help")


class Pipe:
    def __init__(self) -> None:
        self._lines: Queue[str | None] = Queue(1)
        self._next: list[str | None] = []
        """The line whose turn is next, once it has come. None is the end of input."""

    def start(self, wake: Callable[[], object]) -> None:
        # The reader takes the buffer, with any lines already in it, away from sys.stdin.
        # Python would otherwise close it on exit, and cannot while a thread waits there.
        stdin, sys.stdin = sys.stdin, io.TextIOWrapper(io.BytesIO(), sys.stdin.encoding)
        assert isinstance(stdin, io.TextIOWrapper)
        Thread(target=self._read, args=[stdin.detach(), wake], daemon=True).start()

    def line(self, prompt: Prompt) -> str | None:
        try:
            [line] = self._next = self._next or [self._lines.get_nowait()]
        except Empty:
            return None
        if prompt.wanted is Wanted.NOTHING and not _needs_no_turn(line):
            return None
        if line is None:
            raise EOFError
        self._next = []
        return line

    def make_way(self) -> None:
        """A pipe takes no room on the screen."""

    def stop(self) -> None:
        """The reader ends with the process."""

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
