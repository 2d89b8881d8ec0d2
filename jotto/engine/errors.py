"""Failures that a user can act on, and the checks on what programs pass in.

Each message names the cause and the remedy.
"""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any, TypeVar


class JottoError(Exception):
    """Something failed, and the message is fit to show as it is."""

    _for_commands: str | None = None

    @property
    def for_commands(self) -> str:
        """The message as a command shows it, naming options and not a program's keywords."""
        return self._for_commands or str(self)

    def reword(self, message: str) -> None:
        """Give programs another message than the one that a command shows."""
        if message != str(self):
            self._for_commands = self.for_commands
            self.args = (message,)


class InputError(JottoError, ValueError):
    """An option, a file or a typed line is at fault."""


class RulesError(InputError):
    """No game can be played by these rules."""


class Reason(StrEnum):
    """Why a typed line was refused."""

    LENGTH = "length"
    SYMBOL = "symbol"
    REPEATS = "repeats"
    NOT_A_WORD = "not-a-word"
    ALREADY_GUESSED = "already-guessed"
    FEEDBACK = "feedback"
    COMMAND = "command"
    CONTRADICTS = "contradicts"
    TURN = "turn"
    LATE = "late"
    OTHER_WORD = "other-word"


class RefusedError(InputError):
    """A move was not accepted. It costs no turn."""

    def __init__(self, reason: Reason, message: str, rows: tuple[int, ...] = ()) -> None:
        super().__init__(reason, message)  # Both, so that the error survives pickling.
        self.rows = rows
        """The earlier rows that the guess contradicts, where that is the reason."""
        self.reason = reason
        self.message = message

    def __str__(self) -> str:
        return self.message


T = TypeVar("T")


def check_instance(name: str, value: object, kind: type[T], what: str) -> T:
    if not isinstance(value, kind):
        raise InputError(f"{name} must be {what}, not {type(value).__name__}.")
    return value


def check_text(name: str, value: object) -> str:
    return check_instance(name, value, str, 'a string, such as "0123"')


def check_texts(name: str, value: object) -> tuple[str, ...]:
    """Check that an argument is a collection of strings, and not one string."""
    items = tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else None
    if items is None or not all(issubclass(kind, str) for kind in set(map(type, items))):
        raise RulesError(f"{name} must be a collection of strings.")
    return items


def check_whole_number(name: str, value: Any) -> int:
    try:
        if not isinstance(value, bool | str) and value == int(value):
            return int(value)
    except (TypeError, ValueError, OverflowError):
        pass
    raise RulesError(f"{name} must be a whole number, not {value!r:.40}.")


def check_switch(name: str, value: object) -> bool:
    if value not in (True, False, None):
        raise RulesError(f"{name} must be True or False, not {value!r:.40}.")
    return bool(value)
