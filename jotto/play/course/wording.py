"""Codes and scores as a lesson says them."""

from collections.abc import Iterable
from typing import NamedTuple

from jotto.engine import Feedback, Rules
from jotto.engine.phrases import listed
from jotto.engine.prose import agree, amount, some


def scored(feedback: Feedback) -> str:
    """For example "one bull and two cows", "one cow" or "nothing"."""
    counts = zip(feedback, ("bull", "cow"), strict=True)
    return listed(some(count, noun) for count, noun in counts if count) or "nothing"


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
        return f"{self.names(symbols)} {agree(len(symbols), 'is', 'are')} {state}"

    def tally(self, feedback: Feedback) -> str:
        """For example "scored one bull and one cow, so two of its digits are in"."""
        count, are = feedback.jots, agree(feedback.jots, "is", "are")
        return f"scored {scored(feedback)}, so {amount(count)} of its {self.noun}s {are} in"
