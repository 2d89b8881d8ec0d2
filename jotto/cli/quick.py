"""A Typer command that starts sooner.

Typer imports pydantic to convert every parameter, even one that was not given, and that takes
longer than all the rest of starting a game. Here the obvious values are converted without it.
All others, and so every error, still go to Typer.
"""

import re
from collections.abc import Callable
from enum import StrEnum
from functools import partial
from typing import Any, get_args

from typer.core import TyperCommand


class QuickCommand(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return quickened(super().get_params(ctx), self.callback)


def quickened(parameters: list[Any], command: Callable[..., Any] | None) -> list[Any]:
    hints = getattr(command, "__annotations__", {})
    for parameter in parameters:
        declared = getattr(hints.get(parameter.name), "__origin__", None)  # Inside Annotated.
        parameter.process_value = partial(_process_value, parameter, declared)
    return parameters


def _process_value(parameter: Any, declared: Any, ctx: Any, value: Any) -> Any:
    obvious = _obvious(declared, value) if parameter.min is None and parameter.max is None else None
    if obvious is not None or (value is None and not parameter.required):
        return parameter.callback(ctx, parameter, obvious) if parameter.callback else obvious
    return type(parameter).process_value(parameter, ctx, value)


def _obvious(declared: Any, value: object) -> object:
    kind = get_args(declared)[0] if type(None) in get_args(declared) else declared
    if type(value) is kind:
        return value
    if kind is int and isinstance(value, str) and re.fullmatch("[0-9]{1,18}", value):
        return int(value)
    if isinstance(kind, type) and issubclass(kind, StrEnum):
        return next((member for member in kind if member == value), None)
    return None
