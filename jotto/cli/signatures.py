"""Lets commands share parameters, which Typer reads from a function's signature."""

import inspect
from collections.abc import Iterable

from jotto.cli.output import Command


def posing_as(command: Command, run: Command, parameters: Iterable[inspect.Parameter]) -> Command:
    """Give `run` the name and help of `command`, and these parameters."""
    named = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in parameters]
    run.__name__, run.__doc__ = command.__name__, command.__doc__
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in named}
    run.__dict__["__signature__"] = inspect.Signature(named)
    return run
