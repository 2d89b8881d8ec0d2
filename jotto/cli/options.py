"""The MODE argument and the rule options, given to every command that takes a mode."""

import inspect
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Annotated, Any

import typer

from jotto.cli.output import Command
from jotto.cli.signatures import posing_as
from jotto.engine import InputError, RulesError
from jotto.engine.phrases import listed, printable
from jotto.modes import DECLARATIONS, Mode, Options, Setup
from jotto.play.presets import set_up
from jotto.store.folders import settings_file
from jotto.store.settings import Settings, load_settings


@dataclass(frozen=True)
class Request:
    """A mode and rule options as the command line gave them."""

    named: Mode | None
    given: Options

    @cached_property
    def settings(self) -> Settings:
        return load_settings()

    @property
    def mode(self) -> Mode:
        return self.named or self.settings.mode

    @property
    def options(self) -> Options:
        return self.given.over(self.settings.options[self.mode])

    def setup(self) -> Setup:
        try:
            return set_up(self.mode, self.options)
        except InputError as error:
            inherited = self.options.given().keys() - self.given.given().keys()
            if not inherited:
                raise
            source = printable(str(settings_file()))
            raise RulesError(f"{error} ({source} sets {listed(sorted(inherited))}.)") from None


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
