"""Which rules the solver can advise on."""

import math

from jotto.engine import InputError, Rules
from jotto.engine.phrases import counted

MAX_CODES = 10**8
MAX_BAG_PAIRS = 6 * 10**6


def bag_pairs(rules: Rules) -> int:
    """The size of the table behind an exact count of codes; see `halves`."""
    halves = (rules.length // 2, (rules.length + 1) // 2)
    return math.prod(math.comb(len(rules.alphabet) + half - 1, half) for half in halves)


def countable(rules: Rules) -> bool:
    """Whether all codes of the rules' symbols can be counted in the time of a hint."""
    return len(rules.alphabet) ** rules.length <= MAX_CODES and bag_pairs(rules) <= MAX_BAG_PAIRS


def check_size(rules: Rules) -> None:
    """Refuse rules that are too large for hints. A list of words never is."""
    if rules.vocabulary or countable(rules):
        return
    noun, symbols = rules.alphabet.noun, len(rules.alphabet)
    raise InputError(
        f"The solver goes up to 8 positions by 10 {noun}s, or about as many codes; "
        f"{rules.length} by {counted(symbols, noun)} is too large. "
        f"Use fewer {noun}s or a shorter length."
    )
