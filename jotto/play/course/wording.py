"""Codes and scores as a lesson says them. Counts are words, so as not to be taken for digits."""

from collections.abc import Iterable
from typing import NamedTuple

from jotto.engine import Feedback, Rules
from jotto.engine.phrases import listed

NUMBERS = ("no", "one", "two", "three", "four", "five", "six")
ORDINALS = ("first", "second", "third", "fourth", "fifth")


def some(count: int, noun: str) -> str:
    """For example "no bulls", "one cow" or "two places"."""
    return f"{NUMBERS[count]} {noun}{'s' * (count != 1)}"


def amount(count: int) -> str:
    return NUMBERS[count] if count else "none"


def are(count: int) -> str:
    return "is" if count == 1 else "are"


def scored(feedback: Feedback) -> str:
    """For example "one bull and two cows", "one cow" or "nothing"."""
    counts = zip(feedback, ("bull", "cow"), strict=True)
    return listed(some(count, noun) for count, noun in counts if count) or "nothing"


def sentences(*parts: str) -> str:
    """Each part that is not empty, with a capital and a full stop."""
    return " ".join(f"{part[0].upper()}{part[1:].removesuffix('.')}." for part in parts if part)


class Wording(NamedTuple):
    rules: Rules

    @property
    def noun(self) -> str:
        return self.rules.alphabet.noun

    def name(self, symbol: str) -> str:
        return self.rules.alphabet.name(symbol)

    def names(self, symbols: Iterable[str], conjunction: str = "and") -> str:
        return listed(map(self.name, symbols), conjunction)

    def code(self, code: str) -> str:
        return (" " if self.rules.alphabet.names else "").join(map(self.name, code))

    def that(self, symbols: Iterable[str], state: str) -> str:
        """For example "A and E are in"."""
        symbols = list(symbols)
        return f"{self.names(symbols)} {are(len(symbols))} {state}"

    def tally(self, feedback: Feedback) -> str:
        """For example "scored one bull and one cow, so two of its digits are in"."""
        count = feedback.jots
        return f"scored {scored(feedback)}, so {amount(count)} of its {self.noun}s {are(count)} in"
