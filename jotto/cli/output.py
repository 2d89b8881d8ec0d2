"""What the commands share for showing results."""

import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from jotto.engine.phrases import printable
from jotto.ui.tables import bars, table
from jotto.ui.terminal import emit, has_colour, say, warn, wrap

__all__ = ["AsJson", "bars", "emit", "examples", "progress", "say", "table", "warn", "wrap"]

Command = Callable[..., None]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]


def examples(*lines: str) -> Callable[[Command], Command]:
    """Decorate a command to end its help with examples."""

    def decorate(command: Command) -> Command:
        # A paragraph that begins with a backspace is not rewrapped.
        block = ["\b", "Examples:", *(f"  {line}" for line in lines)]
        command.__doc__ = "\n".join([inspect.cleandoc(command.__doc__ or ""), "", *block])
        return command

    return decorate


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """Show work under way on standard error. The caller reports (done, total) as it goes."""
    if not (sys.stderr.isatty() and has_colour()):
        if sys.stderr.isatty():
            warn(f"{printable(label)}...")
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as display:
        task = display.add_task(escape(printable(label)), total=None)
        yield lambda done, total: display.update(task, completed=done, total=total)
