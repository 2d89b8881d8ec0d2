"""What the commands share for showing results."""

import inspect
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Annotated, Protocol

import typer

from jotto.engine.phrases import printable
from jotto.ui.tables import bars, table
from jotto.ui.terminal import emit, has_colour, say, warn, wrap

__all__ = [
    "AsJson",
    "Force",
    "bars",
    "emit",
    "examples",
    "progress",
    "say",
    "table",
    "warn",
    "wrap",
]

FIRST_LINE_SECONDS, MOST_SECONDS_BETWEEN_LINES = 10, 120

Command = Callable[..., None]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]

Force = Annotated[bool, typer.Option("--force", help="Replace a file that is there already.")]


def examples(*lines: str) -> Callable[[Command], Command]:
    """Decorate a command to end its help with examples."""

    def decorate(command: Command) -> Command:
        # A paragraph that begins with a backspace is not rewrapped.
        block = ["\b", "Examples:", *(f"  {line}" for line in lines)]
        command.__doc__ = "\n".join([inspect.cleandoc(command.__doc__ or ""), "", *block])
        return command

    return decorate


class Report(Protocol):
    def __call__(self, done: int, total: int, note: str = "") -> None: ...


@contextmanager
def progress(label: str, *, long: bool = False) -> Iterator[Report]:
    """Show work under way on standard error. The caller reports (done, total) as it goes.

    Where no bar can be drawn, `long` work gets a line now and then.
    """
    if not (sys.stderr.isatty() and has_colour()):
        if sys.stderr.isatty():
            warn(f"{printable(label)}...")
        yield _in_lines(label) if long else lambda done, total, note="": None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

    # The time left is no guide to a search, whose steps differ too much.
    columns = BarColumn(), TaskProgressColumn(), TimeElapsedColumn(), "{task.fields[note]}"
    shown = ("{task.description}", *columns) if long else ()
    with Progress(*shown, console=Console(stderr=True), transient=True) as display:
        task = display.add_task(escape(printable(label)), total=None, note="")
        yield lambda done, total, note="": display.update(
            task, completed=done, total=total, note=escape(note)
        )


def _in_lines(label: str) -> Report:
    started, due = time.monotonic(), FIRST_LINE_SECONDS

    def report(done: int, total: int, note: str = "") -> None:
        nonlocal due
        if (seconds := round(time.monotonic() - started)) >= due and done < total:
            due = seconds + min(seconds, MOST_SECONDS_BETWEEN_LINES)
            state = f"{100 * done // total}% after {timedelta(seconds=seconds)}"
            warn(f"{printable(label)}: {', '.join(filter(None, [state, note]))}")

    return report
