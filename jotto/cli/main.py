"""The `jotto` command: finds the subcommand, and turns every failure into a sentence."""

import errno
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from jotto import __version__
from jotto.cli.output import examples, say, warn
from jotto.cli.quick import QuickCommand, quickened
from jotto.engine import InputError, JottoError
from jotto.engine.phrases import printable, quote
from jotto.modes import Mode
from jotto.ui.terminal import prepare_streams

# Each is imported and built only when it is asked for, so that a game starts at once.
COMMANDS = {
    "play": ("games", "play"),
    "daily": ("games", "daily"),
    "study": ("games", "study"),
    "resume": ("games", "resume"),
    "challenge": ("games", "challenge"),
    "match": ("games", "match"),
    "solve": ("games", "solve"),
    "review": ("records", "review"),
    "stats": ("records", "stats"),
    "history": ("records", "history"),
    "score": ("reference", "score"),
    "rules": ("reference", "rules"),
    "bench": ("bench", "bench"),
    "dict": ("dictionaries", "app"),
}
MODE_WORDS = {*Mode, "color"}


class Commands(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return quickened(super().get_params(ctx), self.callback)

    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        module, attribute = COMMANDS[cmd_name]
        target = getattr(import_module(f"jotto.cli.{module}"), attribute)
        holder = typer.Typer(rich_markup_mode=None)
        if isinstance(target, typer.Typer):
            holder.add_typer(target, name=cmd_name)
        else:
            holder.command(cmd_name, cls=QuickCommand)(target)
        return typer.main.get_group(holder).commands[cmd_name]

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """`jotto`, `jotto number` and `jotto --level easy` are short for `jotto play ...`."""
        own = {flag for parameter in self.get_params(ctx) for flag in parameter.opts}
        if not args:
            plays = not ctx.resilient_parsing
        else:
            plays = args[0].lower() in MODE_WORDS or (args[0][:1] == "-" and args[0] not in own)
        with _while_there_is_a_reader():  # --help and --version print from here.
            return super().parse_args(ctx, ["play", *args] if plays else args)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            near = get_close_matches(args[0], [*COMMANDS, *Mode], n=1)
            remedy = f"Did you mean {near[0]}?" if near else "See jotto --help."
            raise InputError(f"{quote(args[0])} is no command or mode. {remedy}")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        with _while_there_is_a_reader():
            return super().invoke(ctx)


@contextmanager
def _while_there_is_a_reader() -> Iterator[None]:
    """A closed pipe is no failure: the reader has had enough."""
    try:
        yield
    except OSError as error:
        on_windows = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
        if not (isinstance(error, BrokenPipeError) or on_windows):
            raise
        # Python flushes once more on exit, so give it somewhere to write.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise typer.Exit from None


app = typer.Typer(
    cls=Commands,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["--help", "-h"]},
)


def _show_version(asked: bool) -> None:
    if asked:
        say(f"jotto {__version__}")
        raise typer.Exit


@app.callback()
@examples(
    "jotto                  guess a five-letter word",
    "jotto number           guess four digits",
    "jotto colour           play Mastermind",
    "jotto rules colour     learn how",
    "jotto play --help      see every option",
)
def jotto(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Break secret words, numbers and colour codes. With no command, plays a word game."""


def main() -> None:
    prepare_streams()
    gc.set_threshold(50_000)  # Imports leave no garbage, and looking for it slows the start.
    # NumPy would start a BLAS thread per core, which the solver never uses.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        status = typer.main.get_command(app).main(
            prog_name="jotto", standalone_mode=False, windows_expand_args=False
        )
    except KeyboardInterrupt:
        status = 130
    except Exception as error:
        if os.environ.get("JOTTO_DEBUG"):
            raise
        status, message = _explain(error)
        warn(printable(" ".join(message.split("\n"))))
    sys.exit(status)


def _explain(error: Exception) -> tuple[int, str]:
    match error:
        case JottoError():
            return 2 if isinstance(error, InputError) else 1, str(error)
        case typer.TyperException():
            path = getattr(getattr(error, "ctx", None), "command_path", "jotto")
            cause = error.format_message().strip()
            stop = "" if cause.endswith((".", "?", ")")) else "."
            return error.exit_code, f"{cause}{stop} See {path} --help."
        case typer.Abort():
            return 1, "The input ended before an answer was given."
        case OSError():
            where = f"{error.filename}: " if error.filename else ""
            return 1, f"{where}{error.strerror or error}."
        case MemoryError():
            return 1, "There is not enough memory for that. Try something smaller."
    return 1, f"jotto failed: {error!r}. Set JOTTO_DEBUG=1 to see where, and please report it."
