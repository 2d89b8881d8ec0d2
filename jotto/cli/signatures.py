"""Lets commands share parameters, which Typer reads from a function's signature."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import typer

T = TypeVar("T")


def option(flag: str, metavar: str, text: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=text, show_default=False)


def posing_as(
    command: Callable[..., object], run: Callable[..., T], parameters: Iterable[inspect.Parameter]
) -> Callable[..., T]:
    """Give `run` the name and help of `command`, and these parameters."""
    named = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in parameters]
    run.__name__, run.__doc__ = command.__name__, command.__doc__
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in named}
    run.__dict__["__signature__"] = inspect.Signature(named)
    return run


def taking(gather: Callable[..., object]) -> Callable[[Callable[..., T]], Callable[..., T]]:
    """Replace a function's first parameter with those of `gather`, whose result it is given."""
    shared = inspect.signature(gather).parameters

    def decorate(command: Callable[..., T]) -> Callable[..., T]:
        _, *own = inspect.signature(command).parameters.values()

        def run(**given: Any) -> T:
            return command(gather(**{name: given.pop(name) for name in shared}), **given)

        return posing_as(command, run, [*own, *shared.values()])

    return decorate
