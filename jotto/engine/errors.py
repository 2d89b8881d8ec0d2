"""Failures that a user can act on. Each message names the cause and the remedy."""

from enum import StrEnum


class JottoError(Exception):
    """Something failed, and the message is fit to show as it is."""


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
