"""The finished tasks of one search, kept in a file so that it can carry on after a stop.

Format 1 is lines of JSON in UTF-8. The first is {"format": "jotto-checkpoint", "version": 1,
"search": NAME}. Each of the others is [CHECK, TASK, WORK, TOTAL, GUESSES], where CHECK is the
CRC-32 of the other four as a JSON list. A line that fails its check is a task to do again.

A line is trusted as part of a proof. A release that corrects the search must therefore raise the
version, and do again the tasks of an older file.
"""

import json
import threading
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from jotto import formats
from jotto.engine import InputError
from jotto.english import printable
from jotto.formats import NewerFormatError, Value
from jotto.solver.search.plans import Plan
from jotto.solver.search.space import SECOND

FORMAT = "jotto-checkpoint"
VERSION = 1
LONGEST_HEADER = 1000


class Header(Value, frozen=True):
    format: str
    version: int
    search: str


class CheckpointLine(NamedTuple):
    check: int
    task: str
    work: int
    total: int
    guesses: tuple[str, ...] | None


class TaskResult(NamedTuple):
    plan: Plan
    work: int
    finished: bool = True


class Checkpoint:
    """The file of one search's finished tasks.

    With no path, nothing is kept. `warn` is told if the file cannot be written.
    """

    def __init__(
        self, path: Path | None = None, search: str = "", warn: Callable[[str], None] | None = None
    ) -> None:
        self.path = path
        self._search = search
        self._warn = warn
        self._earlier = _read(path, search) if path and path.exists() else {}
        self._unwritten: list[str] = []
        self._unwritten_work = 0
        self._lock = threading.RLock()

    @property
    def resumed(self) -> bool:
        return bool(self._earlier)

    def get(self, task: str) -> TaskResult | None:
        """Return what an earlier run found."""
        return self._earlier.get(task)

    def add(self, task: str, outcome: TaskResult) -> None:
        if not (self.path and outcome.finished):
            return
        entry = [task, outcome.work, *outcome.plan]
        with self._lock:
            self._unwritten.append(json.dumps([_check(entry), *entry]))
            self._unwritten_work += outcome.work
            if self._unwritten_work >= SECOND:
                self.write()

    def write(self) -> None:
        with self._lock:
            lines = self._unwritten
            self._unwritten = []
            self._unwritten_work = 0
            if self.path and lines:
                try:
                    self._append(self.path, lines)
                except OSError as error:
                    self._give_up(self.path, error)

    def discard(self) -> None:
        """Delete the file, once the search is over."""
        with self._lock, suppress(OSError):
            path = self.path
            self.path = None
            if path:
                path.unlink(missing_ok=True)

    def _append(self, path: Path, lines: list[str]) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab") as file:
            header = formats.plain(Header(FORMAT, VERSION, self._search))
            # A line break goes first, in case a kill cut the last line short.
            file.write("\n".join(["" if file.tell() else json.dumps(header), *lines]).encode())

    def _give_up(self, path: Path, error: OSError) -> None:
        self.path = None
        if self._warn:
            self._warn(
                f"Cannot write the checkpoint {printable(str(path))}: {error.strerror or error}. "
                "The search goes on without one."
            )


def _check(entry: list[Any]) -> int:
    return zlib.crc32(json.dumps(entry).encode())


def _read(path: Path, search: str) -> dict[str, TaskResult]:
    """Return the results in a checkpoint by their tasks. A damaged line is passed over."""
    if not path.is_file():
        raise InputError(f"{printable(str(path))} is not a file. Give --checkpoint another.")
    outcomes = {}
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        if header := file.readline(LONGEST_HEADER):
            _check_header(path, header, search)
        for text in file:
            with suppress(ValueError):
                line = formats.load(CheckpointLine, text)
                if line.check == _check(list(line[1:])):
                    outcomes[line.task] = TaskResult(Plan(line.total, line.guesses), line.work)
    return outcomes


def _check_header(path: Path, line: str, search: str) -> None:
    """Raise InputError unless a file's first line shows it to be this search's checkpoint."""
    problem = "is not a checkpoint"
    try:
        parsed = formats.parse(line)
        if isinstance(parsed, dict) and parsed.get("format") == FORMAT:
            header = formats.read_versioned(Header, parsed, VERSION)
            problem = "" if header.search == search else "is the checkpoint of another search"
    except NewerFormatError:
        problem = "is from a later release of jotto"
    except ValueError:
        pass
    if problem:
        raise InputError(
            f"{printable(str(path))} {problem}. Move it away, or give --checkpoint another file."
        )
