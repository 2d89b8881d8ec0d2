"""Checks on what programs pass in. A value is taken as it was meant, or its argument is named."""

from collections.abc import Iterable
from typing import Any, TypeVar

from jotto.engine.errors import InputError, RulesError

T = TypeVar("T")


def instance(name: str, value: object, kind: type[T], what: str) -> T:
    if not isinstance(value, kind):
        raise InputError(f"{name} must be {what}, not {type(value).__name__}.")
    return value


def text(name: str, value: object) -> str:
    return instance(name, value, str, 'a string, such as "0123"')


def texts(name: str, value: object) -> tuple[str, ...]:
    """A lone string would pass for a collection of its letters."""
    items = tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else None
    if items is None or not all(issubclass(kind, str) for kind in set(map(type, items))):
        raise RulesError(f"{name} must be a collection of strings.")
    return items


def whole_number(name: str, value: Any) -> int:
    try:
        if not isinstance(value, bool | str) and value == int(value):
            return int(value)
    except (TypeError, ValueError, OverflowError):
        pass
    raise RulesError(f"{name} must be a whole number, not {value!r:.40}.")


def switch(name: str, value: object) -> bool:
    if value not in (True, False, None):
        raise RulesError(f"{name} must be True or False, not {value!r:.40}.")
    return bool(value)
