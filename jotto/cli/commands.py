"""Finding the subcommand that a command line names."""

import os
from difflib import get_close_matches
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import typer

from jotto import __version__
from jotto.cli.help import GroupedHelp
from jotto.cli.options import Group, examples
from jotto.engine import InputError, JottoError
from jotto.english import quote
from jotto.modes import MODE_WORDS, Mode
from jotto.ui.terminal import say, while_there_is_a_reader

SECTIONS: dict[str, dict[str, tuple[str, ...]]] = {
    "Play": {
        "games": ("play", "menu", "daily", "resume"),
        "history": ("stats", "history"),
    },
    "Together": {"together": ("challenge", "reply", "match"), "live": ("host", "join")},
    "Learn": {
        "learning": ("rules", "learn", "puzzle", "review", "explain"),
        "games": ("study",),
    },
    "Dictionaries": {"dictionaries": ("dict",)},
    "Tools": {"games": ("solve",), "learning": ("score",), "bench": ("bench",)},
}
"""Under each heading of --help, the modules of this package and the commands that they hold."""
COMMANDS = {
    name: module
    for modules in SECTIONS.values()
    for module, names in modules.items()
    for name in names
}


class Commands(Group):
    """The top-level group.

    It imports a command only when it is asked for, so that a game starts at once.
    """

    def sections(self, ctx: Any) -> dict[str, list[str]]:
        return {title: list(chain(*modules.values())) for title, modules in SECTIONS.items()}

    def list_commands(self, ctx: Any) -> list[str]:
        # Completion offers the modes too, which stand for `play MODE`.
        return [*COMMANDS, *(Mode if ctx.resilient_parsing else ())]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        """Import the module that has a command, and build the command. A mode stands for `play`."""
        if cmd_name not in COMMANDS and cmd_name not in MODE_WORDS:
            return None
        name = cmd_name if cmd_name in COMMANDS else "play"
        module = import_module(f"jotto.cli.{COMMANDS[name]}")
        target = getattr(module, "app" if name == "dict" else name)
        holder = typer.Typer(rich_markup_mode=None)
        holder.callback()(lambda: None)  # Without one, a lone command would be no group.
        if isinstance(target, typer.Typer):
            holder.add_typer(target, name=cmd_name)
        else:
            holder.command(cmd_name, cls=GroupedHelp)(target)
        group: Any = typer.main.get_command(holder)
        return group.commands[cmd_name]

    def shell_complete(self, ctx: Any, incomplete: str) -> list[Any]:
        """Complete an option with those of `play` as well as jotto's own."""
        own = super().shell_complete(ctx, incomplete)
        if not incomplete.startswith("-"):
            return own
        play = self.get_command(ctx, "play")
        more = play.shell_complete(
            play.make_context("play", [], ctx, resilient_parsing=True), incomplete
        )
        return list({item.value: item for item in (*own, *more)}.values())

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Read `jotto`, `jotto number` and `jotto --level easy` as short for `jotto play ...`."""
        own = {flag for parameter in self.get_params(ctx) for flag in parameter.opts}
        if not args:
            plays = not ctx.resilient_parsing
        else:
            plays = args[0].lower() in MODE_WORDS or (args[0][:1] == "-" and args[0] not in own)
        with while_there_is_a_reader():  # --help and --version print from here.
            return super().parse_args(ctx, ["play", *args] if plays else args)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            near = get_close_matches(args[0], [*COMMANDS, *Mode], n=1)
            remedy = f"Did you mean {near[0]}?" if near else "See jotto --help."
            raise InputError(f"{quote(args[0])} is no command or mode. {remedy}")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        with while_there_is_a_reader():
            return super().invoke(ctx)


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


def run(arguments: list[str]) -> int | None:
    """Run a command line, and return its exit status. Typer's errors are raised as jotto's."""
    if os.name == "nt":  # Its shells leave ~ to the program.
        arguments = [_from_home(each) for each in arguments]
    try:
        status: int | None = typer.main.get_command(app).main(
            arguments, prog_name="jotto", standalone_mode=False
        )
    except typer.Abort:
        raise JottoError("The input ended before an answer was given.") from None
    except typer.TyperException as error:
        path = getattr(getattr(error, "ctx", None), "command_path", "jotto")
        cause = error.format_message().strip()
        stop = "" if cause.endswith((".", "?", ")")) else "."
        kind = InputError if error.exit_code == 2 else JottoError
        raise kind(f"{cause}{stop} See {path} --help.") from None
    return status


def _from_home(argument: str) -> str:
    return f"{Path.home()}{argument[1:]}" if argument.startswith(("~\\", "~/")) else argument
