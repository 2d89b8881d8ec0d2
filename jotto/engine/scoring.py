"""Scoring, which is the same in every game."""

from typing import NamedTuple

from jotto.engine.errors import InputError, Reason, RefusedError


class Feedback(NamedTuple):
    """A bull is a right symbol in the right place; a cow is a right symbol in another."""

    bulls: int
    cows: int

    @property
    def jots(self) -> int:
        """The one count of classic Jotto."""
        return self.bulls + self.cows


class Turn(NamedTuple):
    """A guess and what the codebreaker was told about it."""

    guess: str
    feedback: Feedback

    @property
    def solved(self) -> bool:
        return self.feedback.bulls == len(self.guess)


def score(secret: str, guess: str) -> Feedback:
    """Count bulls, then cows, using each symbol of either code at most once."""
    try:
        if len(secret) != len(guess):
            raise RefusedError(Reason.LENGTH, "A secret and a guess must have the same length.")
    except TypeError:
        raise InputError('secret and guess must be strings, such as "0123".') from None
    bulls = sum(hidden == guessed for hidden, guessed in zip(secret, guess, strict=True))
    shared = sum(min(secret.count(symbol), guess.count(symbol)) for symbol in set(guess))
    return Feedback(bulls, shared - bulls)


def repeats_a_symbol(code: str) -> bool:
    return len(set(code)) < len(code)
