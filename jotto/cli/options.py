"""What commands share: the MODE argument, the rule options, the views, examples and progress."""

import inspect
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from datetime import date, timedelta
from typing import Annotated, Any, NamedTuple, Protocol, TypeVar

import typer
from typer.core import TyperGroup

from jotto.cli.launch import RuleRequest
from jotto.engine import InputError
from jotto.english import listed, printable, quote
from jotto.modes import DECLARATIONS, Mode, Options
from jotto.ui.terminal import has_colour, warn

T = TypeVar("T")


class Group(TyperGroup):
    """Lists its commands with their summaries whole, where Typer would cut them to one line."""

    def sections(self, ctx: Any) -> dict[str, list[str]]:
        return {"Commands": self.list_commands(ctx)}

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.list_commands(ctx)))
        for title, names in self.sections(ctx).items():
            with formatter.section(title):
                formatter.write_dl(
                    [(name.ljust(width), self._summary(ctx, name)) for name in names]
                )

    def _summary(self, ctx: Any, name: str) -> str:
        command = self.get_command(ctx, name)
        return (command.help or "").partition("\n\n")[0] if command else ""


def option(flag: str, metavar: str, text: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=text, show_default=False)


def with_parameters(
    command: Callable[..., object], run: Callable[..., T], parameters: Iterable[inspect.Parameter]
) -> Callable[..., T]:
    """Give `run` the name and help of `command`, and these parameters."""
    named = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in parameters]
    run.__name__ = command.__name__
    run.__doc__ = command.__doc__
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in named}
    run.__dict__["__signature__"] = inspect.Signature(named)
    return run


def taking(gather: Callable[..., object]) -> Callable[[Callable[..., T]], Callable[..., T]]:
    """Replace a function's first parameter with those of `gather`, whose result it is given."""
    shared = inspect.signature(gather).parameters

    def decorate(command: Callable[..., T]) -> Callable[..., T]:
        _, *own = inspect.signature(command).parameters.values()

        def run(**given: Any) -> T:
            for_gather = {name: value for name, value in given.items() if name in shared}
            others = {name: value for name, value in given.items() if name not in shared}
            return command(gather(**for_gather), **others)

        return with_parameters(command, run, [*own, *shared.values()])

    return decorate


FIRST_LINE_SECONDS = 10
MOST_SECONDS_BETWEEN_LINES = 120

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


class ShowProgress(Protocol):
    def __call__(self, done: int, total: int, note: str = "") -> None: ...


@contextmanager
def progress(label: str, *, long: bool = False) -> Iterator[ShowProgress]:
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


def _in_lines(label: str) -> ShowProgress:
    started = time.monotonic()
    due = FIRST_LINE_SECONDS

    def report(done: int, total: int, note: str = "") -> None:
        nonlocal due
        seconds = round(time.monotonic() - started)
        if seconds >= due and done < total:
            due = seconds + min(seconds, MOST_SECONDS_BETWEEN_LINES)
            state = f"{100 * done // total}% after {timedelta(seconds=seconds)}"
            warn(f"{printable(label)}: {', '.join(filter(None, [state, note]))}")

    return report


Plain = Annotated[
    bool | None,
    typer.Option(
        "--plain/--no-plain",
        help="Play in plain lines, without the full-screen board.",
        show_default=False,
    ),
]
NoSave = Annotated[bool, typer.Option("--no-save", help="Store nothing.")]
Assist = Annotated[
    bool | None,
    typer.Option(
        "--assist/--no-assist",
        help="Mark what the rows prove. Counts as a hint.",
        show_default=False,
    ),
]


def with_rules(command: Command) -> Command:
    """Replace a command's first parameter, a Request, with MODE and the rule options."""
    _, *own = inspect.signature(command).parameters.values()
    # MODE can only be left out when no argument after it is required.
    required = any(parameter.default is parameter.empty for parameter in own)
    parameters = [_mode_argument(required), *own, *_rule_options()]

    def run(mode: str | None, **values: Any) -> None:
        given = Options(**{name: values.pop(name) for name in DECLARATIONS})
        command(RuleRequest(None if mode is None else Mode.read(mode), given), **values)

    return with_parameters(command, run, parameters)


def with_word_rules(command: Command) -> Command:
    """Replace a command's first parameter, Options, with those of word mode but for --dict."""
    _, *own = inspect.signature(command).parameters.values()
    names = [name for name, declared in DECLARATIONS.items() if Mode.WORD in declared.modes]
    names.remove("dictionary")

    def run(**values: Any) -> None:
        command(Options(**{name: values.pop(name) for name in names}), **values)

    return with_parameters(
        command, run, [*own, *(each for each in _rule_options() if each.name in names)]
    )


def _parameter(name: str, kind: Any, info: Any, default: Any = None) -> inspect.Parameter:
    annotation = Annotated[kind, info]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation
    )


def _mode_argument(required: bool) -> inspect.Parameter:
    info = typer.Argument(
        metavar="MODE",
        help="word, number or colour." if required else "word (the default), number or colour.",
        autocompletion=lambda: [str(mode) for mode in Mode],
    )
    return _parameter("mode", str | None, info, inspect.Parameter.empty if required else None)


def _rule_options() -> list[inspect.Parameter]:
    parameters = []
    for option in fields(Options):
        declared = DECLARATIONS[option.name]
        only = f" ({listed(declared.modes)} only)" if len(declared.modes) < len(Mode) else ""
        info = typer.Option(
            *declared.flags.split(),
            help=declared.help.removesuffix(".") + only + ".",
            metavar=declared.metavar,
            show_default=False,
        )
        parameters.append(_parameter(option.name, option.type, info))
    return parameters


def read_date(text: str) -> date:
    if text.strip().lower() == "today":
        return date.today()
    try:
        if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
            return date.fromisoformat(text)
    except ValueError:
        pass
    raise InputError(f"{quote(text)} is no date. Write it as YYYY-MM-DD, such as {date.today()}.")


Bind = Annotated[
    str | None,
    option("--bind", "ADDRESS", "Listen only here: 127.0.0.1 for this machine. By default, all."),
]
Port = Annotated[
    int | None, option("--port", "N", "The port, or 0 for any. By default, 8123 if it is free.")
]
Resume = Annotated[
    bool | None,
    typer.Option(
        "--resume/--fresh",
        help="Go on with what was last hosted, or start anew. "
        "By default, the same command goes on if it was stopped within the hour.",
        show_default=False,
    ),
]


class Hosted(NamedTuple):
    bind: str | None
    port: int | None
    resume: bool | None
    plain: bool | None
    as_json: bool
    no_save: bool
