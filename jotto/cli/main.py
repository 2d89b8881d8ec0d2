"""The `jotto` command: starts it, and turns every failure into a sentence and an exit status."""

import gc
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import fields
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, get_args

from jotto.engine import InputError, JottoError
from jotto.english import printable
from jotto.modes import DECLARATIONS, MODE_WORDS, Mode, Options
from jotto.ui.terminal import prepare_streams, warn, while_there_is_a_reader

if TYPE_CHECKING:
    from jotto.cli.launch import RuleRequest
    from jotto.lobby import Lobby
    from jotto.play.session import Session


def main() -> None:
    """Run the command line, and exit with its status."""
    prepare_streams()
    gc.set_threshold(500_000)  # Imports leave no garbage, and looking for it slows the start.
    # NumPy would start a BLAS thread per core, which the solver never uses.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        status = _run(sys.argv[1:])
    except KeyboardInterrupt:
        status = 130
    except Exception as error:
        if os.environ.get("JOTTO_DEBUG"):
            raise
        status, message = _explain(error)
        warn(printable(" ".join(message.split("\n"))))
    sys.exit(status)


def _run(arguments: list[str]) -> int | None:
    """Run a command, without loading Typer if it is one of the few that must start at once."""
    if arguments in (["stats", "--overview"], ["stats", "--overview", "--json"]):
        from jotto.cli.launch import show_overview

        with while_there_is_a_reader():  # Typer would take longer to load than this does to run.
            show_overview(as_json="--json" in arguments)
        return None
    if "_JOTTO_COMPLETE" in os.environ or not (shortcut := read_quick_start(arguments)):
        from jotto.cli import commands

        return commands.run(arguments)
    from jotto.cli.launch import RuleRequest, launch

    request = RuleRequest(shortcut.mode, shortcut.rules)
    with while_there_is_a_reader():
        launch(
            partial(_start, shortcut, request),
            request.settings,
            as_json=shortcut.as_json,
            plain=shortcut.plain,
            no_save=shortcut.no_save,
        )
    return None


def _start(shortcut: "QuickStart", request: "RuleRequest", lobby: "Lobby") -> "Session":
    if shortcut.command == "daily":
        return lobby.daily(request.mode, request.given, lobby.today())
    if shortcut.command == "resume":
        return lobby.resume(shortcut.game_id)
    return lobby.play(request.setup(), secret=shortcut.secret, seed=shortcut.seed)


def _explain(error: Exception) -> tuple[int, str]:
    """Return the exit status and the sentence for an error."""
    match error:
        case JottoError():
            return 2 if isinstance(error, InputError) else 1, error.for_commands
        case OSError():
            where = f"{error.filename}: " if error.filename else ""
            return 1, f"{where}{error.strerror or error}."
        case MemoryError():
            return 1, "There is not enough memory for that. Try something smaller."
    return 1, f"jotto failed: {error!r}. Set JOTTO_DEBUG=1 to see where, and please report it."


SIMPLE_VALUE = re.compile(r"\w[\w.]*")  # Nothing that Windows leaves to the program to expand.
SWITCHES = {"--plain": "plain", "--json": "as_json", "--no-save": "no_save"}
VIEW_OPTIONS = set(SWITCHES.values())
RULE_OPTIONS = set(DECLARATIONS)
QUICK_COMMANDS = {
    "play": VIEW_OPTIONS | RULE_OPTIONS | {"secret", "seed"},
    "daily": VIEW_OPTIONS | RULE_OPTIONS,
    "resume": VIEW_OPTIONS,
}
"""The commands that can start without Typer, each with the options that it takes."""
VALUES = {"--secret": ("secret", str), "--seed": ("seed", int)}


class QuickStart(NamedTuple):
    """The usual ways to start a game, read without Typer, which takes as long to load as the game.

    Anything else, mistakes included, is left to Typer, so that there is one source of help and
    errors.
    """

    mode: Mode | None
    rules: Options
    command: str = "play"
    game_id: str | None = None
    secret: str | None = None
    seed: int | None = None
    plain: bool | None = None
    as_json: bool = False
    no_save: bool = False


def read_quick_start(arguments: list[str]) -> QuickStart | None:
    """Read a command line that starts a game in a usual way. Return None for any other."""
    words = list(arguments)
    command = words.pop(0) if words and words[0] in QUICK_COMMANDS else "play"
    mode = None
    game_id = None
    if command == "resume" and words and words[0].isascii() and SIMPLE_VALUE.fullmatch(words[0]):
        game_id = words.pop(0)
    elif command != "resume" and words and words[0] in MODE_WORDS:
        mode = Mode.read(words.pop(0))
    try:
        given = dict(_options(iter(words)))
    except (KeyError, ValueError):
        return None
    if given.keys() - QUICK_COMMANDS[command] or {"secret", "seed"} <= given.keys():
        return None
    rules = Options(**{name: given.pop(name) for name in DECLARATIONS if name in given})
    return QuickStart(mode, rules, command, game_id, **given)


def _options(words: Iterator[str]) -> Iterator[tuple[str, Any]]:
    """Yield each option's name and value. Raise KeyError or ValueError for anything unusual."""
    switches = {flag: (name, True) for flag, name in SWITCHES.items()}
    values: dict[str, tuple[str, type]] = dict(VALUES)
    for option in fields(Options):
        flags = DECLARATIONS[option.name].flags
        kind = get_args(option.type)[0]
        if kind is bool:
            on, off = flags.split("/")
            switches |= {on: (option.name, True), off: (option.name, False)}
        else:
            values |= dict.fromkeys(flags.split(), (option.name, kind))
    for word in words:
        if word in switches:
            yield switches[word]
            continue
        (name, kind), value = values[word], next(words, "")
        if not (value.isascii() and SIMPLE_VALUE.fullmatch(value)):
            raise ValueError(value)
        yield name, kind(value)
