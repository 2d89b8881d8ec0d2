"""Scoring in bulk. A reply is one small number: length x bulls + jots."""

from functools import cache

import numpy as np

from jotto.engine import Feedback, Rules
from jotto.solver.candidates.codes import Codes, Flags, Numbers, earlier_copies

BLOCK_BYTES = 2**19
"""Work goes in blocks that stay in the processor's cache."""
LEAST_GUESSES = 1000


def reply_number(length: int, feedback: Feedback) -> int:
    return length * feedback.bulls + feedback.jots


@cache
def every_feedback(length: int, jots: bool) -> tuple[Feedback, ...]:
    """The replies that a guess can get, in the order of their numbers: the win is last."""
    misses = [
        Feedback(bulls, cows)
        for bulls in range(1 if jots else length)
        for cows in range(length - bulls + 1)
        if jots or (bulls, cows) != (length - 1, 1)
    ]
    return (*misses, Feedback(length, 0))


@cache
def reply_numbers(length: int, jots: bool) -> Numbers:
    numbers = [reply_number(length, feedback) for feedback in every_feedback(length, jots)]
    return np.array(numbers, np.min_scalar_type(numbers[-1]))


def bulls_of(codes: Codes, guess: Codes) -> Codes:
    """The bulls that one guess scores against many codes, in as many places as they have."""
    bulls = np.zeros(len(codes), np.uint8)
    for place, symbol in zip(codes.T, guess, strict=False):
        bulls += place == symbol
    return bulls


def replies_to(rules: Rules, codes: Codes, guess: Codes) -> Numbers:
    """The reply of each code to one guess, without the memory that features would take."""
    places, symbols = np.ascontiguousarray(codes.T), guess.tolist()
    jots = np.zeros(len(codes), np.uint8)
    for symbol in set(symbols):
        jots += np.minimum((places == symbol).sum(axis=0, dtype=np.uint8), symbols.count(symbol))
    return _numbered(rules, bulls_of(codes, guess).astype(np.uint16), jots)


def _numbered(rules: Rules, bulls: Numbers, jots: Numbers) -> Numbers:
    if rules.jots:
        bulls = bulls * (bulls == rules.length)
    numbers: Numbers = bulls * rules.length + jots
    return numbers


def features(rules: Rules, codes: Codes) -> Numbers:
    """A column for each code: its numbered features, two for each place.

    They are "symbol s in place p" and "more than k of symbol s". Two codes share as many of the
    first kind as they score bulls, and as many of the second as they score jots.
    """
    places = np.broadcast_to(np.arange(rules.length), codes.shape)
    kinds = np.stack([places, rules.length + earlier_copies(codes)])
    return np.ascontiguousarray((kinds * len(rules.alphabet) + codes).transpose(2, 0, 1))


def replies(rules: Rules, secrets: Numbers, guesses: Numbers) -> Numbers:
    """From features, the replies: a row for each guess and a column for each secret."""
    held = _held(rules, secrets, secrets.shape[2]).view(np.uint8)
    width = reply_numbers(rules.length, rules.jots).dtype
    shared: Numbers = held.take(guesses, axis=0).sum(axis=0, dtype=width)
    return _numbered(rules, *shared)


def group_sizes(rules: Rules, secrets: Numbers, guesses: Numbers) -> Numbers:
    """From features, how many secrets give each reply (rows) to each guess (columns).

    Each secret is one bit of a machine word, so that 64 are scored and grouped at a stroke.
    """
    count = secrets.shape[2]
    word = np.min_scalar_type(2 ** min(count, 64) - 1)
    held = _held(rules, secrets, -(-count // 64) * word.itemsize * 8)
    words = np.ascontiguousarray(np.packbits(held, axis=1).view(word).T)
    rows = len(every_feedback(rules.length, rules.jots))
    sizes = np.zeros((rows, guesses.shape[2]), np.min_scalar_type(count))
    step = max(LEAST_GUESSES, BLOCK_BYTES // (word.itemsize * rows))
    for first in range(0, guesses.shape[2], step):
        block = np.ascontiguousarray(guesses[:, :, first : first + step])
        for holders in words:
            exactly = _count_bits(holders.take(block, mode="clip"), np.bitwise_or.reduce(holders))
            sizes[:, first : first + step] += np.bitwise_count(_groups(rules, exactly, rows))
    return sizes


def _groups(rules: Rules, exactly: Numbers, rows: int) -> Numbers:
    """The secrets that give each reply, from those with each number of bulls and of jots."""
    bulls, jots = exactly[:, 0], exactly[:, 1]
    groups = np.empty((rows, bulls.shape[1]), bulls.dtype)
    if rules.jots:
        np.bitwise_and(jots, ~bulls[-1], out=groups[:-1])
    else:
        row = 0
        for count in range(rules.length):
            np.bitwise_and(jots[count:], bulls[count], out=groups[row : row + len(jots) - count])
            row += len(jots) - count
    groups[-1] = bulls[-1]  # In place of all bulls but one cow, which cannot occur.
    return groups


def _held(rules: Rules, secrets: Numbers, columns: int) -> Flags:
    """Whether each secret (columns) has each feature (rows)."""
    held = np.zeros((2 * rules.length * len(rules.alphabet), columns), bool)
    held[secrets, np.arange(secrets.shape[2])] = True
    return held


def _count_bits(masks: Numbers, everyone: Numbers) -> Numbers:
    """For each k, the bits that are set in exactly k of the masks."""
    at_least = np.empty((len(masks) + 1, *masks.shape[1:]), masks.dtype)
    at_least[0], at_least[1] = everyone, masks[0]
    for seen, mask in enumerate(masks[1:], 1):
        np.bitwise_and(at_least[seen], mask, out=at_least[seen + 1])
        at_least[2 : seen + 1] |= at_least[1:seen] & mask
        at_least[1] |= mask
    for count in range(len(masks)):
        at_least[count] ^= at_least[count + 1]
    return at_least
