"""The MODE argument, the rule options and the options that choose a view, which commands share."""

import inspect
import re
from dataclasses import fields
from datetime import date
from typing import Annotated, Any

import typer

from jotto.cli.output import Command
from jotto.cli.request import Request
from jotto.cli.signatures import posing_as
from jotto.engine import InputError
from jotto.engine.phrases import listed, quote
from jotto.modes import DECLARATIONS, Mode, Options

Plain = Annotated[
    bool | None,
    typer.Option("--plain/--no-plain", help="Plain lines, not the board.", show_default=False),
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
        command(Request(None if mode is None else Mode.read(mode), given), **values)

    return posing_as(command, run, parameters)


def with_word_rules(command: Command) -> Command:
    """Replace a command's first parameter, Options, with those of word mode but for --dict."""
    _, *own = inspect.signature(command).parameters.values()
    names = [name for name, declared in DECLARATIONS.items() if Mode.WORD in declared.modes]
    names.remove("dictionary")

    def run(**values: Any) -> None:
        command(Options(**{name: values.pop(name) for name in names}), **values)

    return posing_as(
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
