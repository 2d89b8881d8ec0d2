"""Scoring in bulk. A reply is one small number: length x bulls + jots."""

from functools import cache

import numpy as np

from jotto.engine import Feedback, Rules
from jotto.solver.codes import Codes, Numbers, earlier_copies

# Work goes in blocks that stay in the processor's cache, and whose counts fit a byte.
BLOCK_CELLS = 2**18
BLOCK_ROWS = 255


def reply_number(length: int, feedback: Feedback) -> int:
    return length * feedback.bulls + feedback.jots


@cache
def every_feedback(length: int, jots: bool) -> tuple[Feedback, ...]:
    """The replies that a guess can get, in the order of their numbers: the win is last."""
    misses = [
        Feedback(bulls, cows)
        for bulls in range(1 if jots else length)
        for cows in range(length - bulls + 1)
        if (bulls, cows) != (length - 1, 1)
    ]
    return (*misses, Feedback(length, 0))


def reply_numbers(rules: Rules) -> Numbers:
    numbers = [reply_number(rules.length, f) for f in every_feedback(rules.length, rules.jots)]
    return np.array(numbers, np.min_scalar_type(numbers[-1]))


def bulls_and_jots(codes: Codes, guess: Codes, start: int = 0) -> tuple[Codes, Codes]:
    """What one guess scores against many codes, or against parts that begin at `start`."""
    places = np.ascontiguousarray(codes.T)
    bulls = (places == guess[start : start + len(places), None]).sum(axis=0, dtype=np.uint8)
    jots = np.zeros_like(bulls)
    symbols = guess.tolist()
    for symbol in set(symbols):
        jots += np.minimum((places == symbol).sum(axis=0, dtype=np.uint8), symbols.count(symbol))
    return bulls, jots


def replies_to(rules: Rules, codes: Codes, guess: Codes) -> Numbers:
    """The reply of each code to one guess."""
    bulls, jots = bulls_and_jots(codes, guess)
    if rules.jots:
        bulls *= bulls == rules.length
    return bulls.astype(np.uint16) * rules.length + jots


class Scorer:
    """Scores any secrets against one list of guesses.

    Each guess is a column of features: "symbol s in place p" and "more than k of symbol s".
    A secret's replies to all the guesses are the sum of two feature rows for each place.
    """

    def __init__(self, rules: Rules, guesses: Codes) -> None:
        self.rules = rules
        self.numbers = reply_numbers(rules)
        rows = self.feature_rows(guesses)
        height = 2 * rules.length * len(rules.alphabet)
        self._features = np.zeros((height, len(guesses)), self.numbers.dtype)
        columns = np.arange(len(guesses))
        self._features[rows[: rules.length], columns] = rules.length
        self._features[rows[rules.length :], columns] = 1

    def feature_rows(self, codes: Codes) -> Numbers:
        """The features of each code, as a column. This is the form that secrets come in."""
        length = self.rules.length
        places = np.broadcast_to(np.arange(length), codes.shape)
        kinds = np.hstack([places, length + earlier_copies(codes)])
        rows: Numbers = kinds * len(self.rules.alphabet) + np.hstack([codes, codes])
        return np.ascontiguousarray(rows.T)

    def replies(self, secrets: Numbers, guesses: Numbers | None = None) -> Numbers:
        """A row for each secret, and a column for each guess or for the chosen ones."""
        return self._add_up(self._chosen(guesses), secrets)

    def group_sizes(self, secrets: Numbers, guesses: Numbers | None = None) -> Numbers:
        """How many secrets give each reply (rows) to each guess (columns)."""
        features, count = self._chosen(guesses), secrets.shape[1]
        sizes = np.zeros((len(self.numbers), features.shape[1]), np.min_scalar_type(count))
        height = min(count, BLOCK_ROWS)
        width = BLOCK_CELLS // height
        for left in range(0, features.shape[1], width):
            block = np.ascontiguousarray(features[:, left : left + width])
            for top in range(0, count, height):
                replies = self._add_up(block, secrets[:, top : top + height])
                sizes[:, left : left + width] += count_replies(replies, self.numbers)
        return sizes

    def _chosen(self, guesses: Numbers | None) -> Numbers:
        return self._features if guesses is None else self._features.take(guesses, axis=1)

    def _add_up(self, features: Numbers, secrets: Numbers) -> Numbers:
        length, win = self.rules.length, self.numbers[-1]
        if not self.rules.jots:
            return _sum_of_rows(features, secrets)
        jots = _sum_of_rows(features, secrets[length:])
        solved = _sum_of_rows(features, secrets[:length]) == win - length
        jots[solved] = win
        return jots


def _sum_of_rows(features: Numbers, rows: Numbers) -> Numbers:
    total: Numbers
    if rows.size * features.shape[1] <= BLOCK_CELLS:
        total = np.add.reduce(features.take(rows, axis=0), axis=0, dtype=features.dtype)
        return total
    total = features.take(rows[0], axis=0)
    for row in rows[1:]:
        total += features.take(row, axis=0)
    return total


def count_replies(replies: Numbers, numbers: Numbers) -> Numbers:
    """How often each of `numbers` is in each column. Comparing is far faster than bincount."""
    counts = np.empty((len(numbers), replies.shape[1]), np.min_scalar_type(len(replies)))
    step = max(1, BLOCK_CELLS // replies.size)
    for first in range(0, len(numbers), step):
        hits = replies == numbers[first : first + step, None, None]
        np.add.reduce(hits.view(np.uint8), 1, counts.dtype, out=counts[first : first + step])
    return counts
