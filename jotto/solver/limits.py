"""How large a game the solver takes on. Anything larger is refused before any work is done."""

import math
from collections import Counter
from enum import StrEnum
from typing import NamedTuple

from jotto.engine import InputError, Rules
from jotto.english import counted

MAX_CODES = 10**8
MAX_BAG_PAIRS = 6 * 10**6
MAX_ANAGRAMS = 120
MAX_OPTIMAL_LENGTH = 9
"""Longer codes have more kinds of feedback than the exact search has bits to mark them with."""


class Strategy(StrEnum):
    FIRST = "first"
    KNUTH = "knuth"
    SIZE = "size"
    PARTS = "parts"
    ENTROPY = "entropy"
    OPTIMAL = "optimal"
    BEST = "best"


class Limit(NamedTuple):
    """The most secrets of each kind, and the most codes or words to choose a guess from."""

    codes: int
    words: int
    with_jots: int
    guesses: int | None
    word_guesses: int | None


ONE_STEP_LIMIT = Limit(100_000, 50_000, 50_000, 100_000, 100_000)
LIMITS = dict.fromkeys(Strategy, ONE_STEP_LIMIT) | {
    Strategy.FIRST: Limit(300_000, 300_000, 300_000, None, None),
    Strategy.OPTIMAL: Limit(10_000, 2000, 100, 10_000, 20_000),
    Strategy.BEST: Limit(50_000, 50_000, 50_000, 100_000, 100_000),
}


def bag_pairs(rules: Rules) -> int:
    """Return the size of the table behind an exact count of codes; see `meet_in_middle`."""
    halves = (rules.length // 2, (rules.length + 1) // 2)
    return math.prod(math.comb(len(rules.alphabet) + half - 1, half) for half in halves)


def countable(rules: Rules) -> bool:
    """Say whether all codes of the rules' symbols can be counted in the time of a hint."""
    return len(rules.alphabet) ** rules.length <= MAX_CODES and bag_pairs(rules) <= MAX_BAG_PAIRS


def check_size(rules: Rules) -> None:
    """Refuse rules that are too large for hints. A list of words never is."""
    if rules.vocabulary or countable(rules):
        return
    noun = rules.alphabet.noun
    symbols = len(rules.alphabet)
    raise InputError(
        f"The solver goes up to 8 positions by 10 {noun}s, or about as many codes; "
        f"{rules.length} by {counted(symbols, noun)} is too large. "
        f"Use fewer {noun}s or a shorter length."
    )


def check_strategy(rules: Rules, strategy: Strategy) -> None:
    """Refuse rules that are too large for a strategy to play every secret."""
    if rules.strict:
        raise InputError("The strategies play probes, which --strict forbids. Leave it out.")
    if excess := _excess(rules, strategy):
        raise InputError(
            f"The strategy {strategy} goes up to {excess}. Try smaller rules or another strategy."
        )
    if rules.jots and (anagrams := _most_anagrams(rules)) > MAX_ANAGRAMS:
        raise InputError(
            f"Jots cannot tell anagrams apart, so some secret would take {anagrams:,} guesses or "
            f"more; the limit is {MAX_ANAGRAMS}. Use a shorter length, or drop --jots."
        )


def fits(rules: Rules, strategy: Strategy) -> bool:
    return _excess(rules, strategy) is None


def _excess(rules: Rules, strategy: Strategy) -> str | None:
    limit = LIMITS[strategy]
    guesses = limit.word_guesses if rules.vocabulary else limit.guesses
    sizes = [
        (rules.secret_count, limit.with_jots if rules.jots else None, "secrets with jots"),
        (rules.secret_count, limit.words if rules.vocabulary else None, "secret words"),
        (rules.secret_count, limit.codes, "secrets"),
        (_guess_count(rules), guesses, "guesses to choose from"),
        (rules.length, MAX_OPTIMAL_LENGTH if strategy is Strategy.OPTIMAL else None, "positions"),
    ]
    for size, most, what in sizes:
        if most is not None and size > most:
            return f"{most:,} {what}, and these rules have {size:,}"
    return None


def _guess_count(rules: Rules) -> int:
    if rules.vocabulary:
        return len(rules.vocabulary.secrets) + len(rules.vocabulary.familiar)
    symbols = len(rules.alphabet)
    return int(symbols**rules.length) if rules.guess_repeats else math.perm(symbols, rules.length)


def _most_anagrams(rules: Rules) -> int:
    if rules.vocabulary:
        return max(Counter("".join(sorted(word)) for word in rules.vocabulary.secrets).values())
    copies = Counter(place % len(rules.alphabet) for place in range(rules.length))
    return math.factorial(rules.length) // math.prod(map(math.factorial, copies.values()))
