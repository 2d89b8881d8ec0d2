"""Codes as arrays, with a row for each code: what they have in common, and scoring them in bulk."""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from jotto.engine import Feedback, Rules

Codes = NDArray[np.uint8]
"""Shape (codes, length), or (length,) for one code."""
Flags = NDArray[np.bool_]

# These hold whole numbers, in whichever width suits their size.
Ids = NDArray[Any]
"""Indices, which say which secret, guess, key or bag is meant."""
Sizes = NDArray[Any]
"""How many there are: of secrets in a group, of groups, or of copies of a symbol."""
Masks = NDArray[Any]
"""Sets, with a bit for each member."""


def encode(rules: Rules, words: Sequence[str]) -> Codes:
    places = {ord(symbol): place for place, symbol in enumerate(rules.alphabet.symbols)}
    flat = "".join(words).translate(places).encode("latin-1")
    return np.frombuffer(flat, np.uint8).reshape(len(words), rules.length)


def decode(rules: Rules, code: Codes) -> str:
    return "".join(rules.alphabet.symbols[symbol] for symbol in code.tolist())


def every_code(symbols: int, length: int, repeats: bool) -> Codes:
    """Return all codes of a length, in the alphabet's order."""
    codes = np.zeros((1, 0), np.uint8)
    for _ in range(length):
        allowed = np.ones((len(codes), symbols), bool)
        if not repeats:
            np.put_along_axis(allowed, codes, False, axis=1)
        rows, last = np.nonzero(allowed)
        codes = np.column_stack([codes[rows], last.astype(np.uint8)])
    return codes


def earlier_copies(codes: Codes) -> Sizes:
    """Count, for each place of each code, how often its symbol has come before."""
    copies = np.zeros_like(codes)
    for place in range(1, codes.shape[1]):
        for earlier in range(place):
            copies[:, place] += codes[:, earlier] == codes[:, place]
    return copies


def without_repeats(codes: Codes) -> Codes:
    return codes[~earlier_copies(codes).any(axis=1)]


def tally(codes: Codes, symbols: int) -> Sizes:
    """Return how many of each symbol (rows) each code (columns) holds."""
    copies = np.zeros((symbols, len(codes)), np.uint8)
    columns = np.arange(len(codes))
    for place in codes.T:
        copies[place, columns] += 1
    return copies


def labels(codes: Codes) -> NDArray[np.void]:
    """Return one value for each row, equal only where the rows are."""
    padded = np.zeros((len(codes), codes.shape[1] + 1), np.uint8)  # No label can be empty.
    padded[:, 1:] = codes
    return padded.view(f"V{padded.shape[1]}")[:, 0]


def distinct(codes: Codes) -> Codes:
    """Return the first of each code, in their order."""
    return codes[np.sort(np.unique(labels(codes), return_index=True)[1])]


def spelled(rules: Rules, words: Iterable[str]) -> list[str]:
    """Return the words that are codes of this game, by their length and symbols."""
    symbols = rules.alphabet.symbols
    return [word for word in words if len(word) == rules.length and not word.strip(symbols)]


def without(rules: Rules, codes: Codes, words: Iterable[str]) -> Codes:
    unwanted = encode(rules, spelled(rules, words))
    return codes[~np.isin(labels(codes), labels(unwanted))] if len(unwanted) else codes


def noise(seed: str, below: int, count: int) -> Ids:
    """Return random numbers that, unlike NumPy's, a seed fixes in every version."""
    source = random.Random(seed).randbytes(8 * count)
    numbers: Ids = np.frombuffer(source, "<u8") % np.uint64(below)
    return numbers.astype(np.intp)


@dataclass(frozen=True)
class Possibilities:
    """What is still possible, with symbols given by their places in the alphabet."""

    places: tuple[frozenset[int], ...]
    """The symbols that each place can hold."""
    least: tuple[int, ...]
    """The fewest copies of each symbol."""
    most: tuple[int, ...]

    @classmethod
    def of(cls, places: Iterable[Codes], copies: list[Sizes]) -> Self:
        """Gather them from the symbols seen in each place, and the copies seen of each symbol."""
        return cls(
            tuple(frozenset(np.flatnonzero(np.bincount(seen)).tolist()) for seen in places),
            tuple(int(seen.min()) for seen in copies),
            tuple(int(seen.max()) for seen in copies),
        )


FeedbackNumbers = NDArray[Any]
"""Each feedback as one small number; see `feedback_number`."""
Features = NDArray[Any]
"""Shape (length, 2, codes): for each place of each code, a bull feature and a jot feature."""

BLOCK_BYTES = 2**19
"""Work goes in blocks that stay in the processor's cache."""
LEAST_GUESSES = 1000
FEW_PAIRS = 20_000
"""So few are quicker to score one by one."""


def feedback_number(length: int, feedback: Feedback) -> int:
    return length * feedback.bulls + feedback.jots


@cache
def every_feedback(length: int, jots: bool) -> tuple[Feedback, ...]:
    """Return each feedback that a guess can get, in the order of its number: the win is last."""
    misses = [
        Feedback(bulls, cows)
        for bulls in range(1 if jots else length)
        for cows in range(length - bulls + 1)
        if jots or (bulls, cows) != (length - 1, 1)
    ]
    return (*misses, Feedback(length, 0))


def can_occur(rules: Rules, feedback: Feedback) -> bool:
    return feedback in every_feedback(rules.length, rules.jots)


@cache
def feedback_numbers(length: int, jots: bool) -> FeedbackNumbers:
    numbers = [feedback_number(length, feedback) for feedback in every_feedback(length, jots)]
    return np.array(numbers, np.min_scalar_type(numbers[-1]))


def bulls_of(codes: Codes, guess: Codes) -> Sizes:
    """Return the bulls that one guess scores against many codes, in as many places as they have."""
    bulls = np.zeros(len(codes), np.uint8)
    for place, symbol in zip(codes.T, guess, strict=False):
        bulls += place == symbol
    return bulls


def score_one(rules: Rules, codes: Codes, guess: Codes) -> FeedbackNumbers:
    """Score one guess against each code, without the memory that features would take."""
    places = np.ascontiguousarray(codes.T)
    symbols = guess.tolist()
    jots = np.zeros(len(codes), np.uint8)
    for symbol in set(symbols):
        jots += np.minimum((places == symbol).sum(axis=0, dtype=np.uint8), symbols.count(symbol))
    return _numbered(rules, bulls_of(codes, guess).astype(np.uint16), jots)


def _numbered(rules: Rules, bulls: Sizes, jots: Sizes) -> FeedbackNumbers:
    if rules.jots:
        is_win = bulls == rules.length
        bulls = np.where(is_win, bulls, 0)
    numbers: FeedbackNumbers = bulls * rules.length + jots
    return numbers


def features(rules: Rules, codes: Codes) -> Features:
    """Number each code's "symbol s in place p" and "more than k of symbol s" features."""
    places = np.broadcast_to(np.arange(rules.length), codes.shape)
    kinds = np.stack([places, rules.length + earlier_copies(codes)])
    return np.ascontiguousarray((kinds * len(rules.alphabet) + codes).transpose(2, 0, 1))


def score_all(rules: Rules, secrets: Features, guesses: Features) -> FeedbackNumbers:
    """Return the feedback for each guess (rows) and secret (columns)."""
    return scorer(rules, secrets)(guesses)


def scorer(rules: Rules, secrets: Features) -> Callable[[Features], FeedbackNumbers]:
    """Return a `score_all` for secrets that are scored often.

    Scoring is symmetric, so guesses can be given in their place.
    """
    held = _held(rules, secrets, secrets.shape[2]).view(np.uint8)
    width = feedback_numbers(rules.length, rules.jots).dtype
    return lambda guesses: _numbered(rules, *held.take(guesses, axis=0).sum(axis=0, dtype=width))


def group_sizes(rules: Rules, secrets: Features, guesses: Features) -> Sizes:
    """Count the secrets that give each feedback (rows) to each guess (columns).

    The method is bit-sliced grouping, which scores and groups 64 secrets in one operation.
    A code has two features for each place: "symbol s in place p" and "more than k of symbol s". Two
    codes share as many of the first kind as they score bulls, and as many of the second as they
    score jots. Give each secret one bit of a machine word, and each feature the mask of the secrets
    that have it. Counting, bit by bit, through the masks of a guess's features gives a mask for
    each number of bulls and of jots. The AND of two of those is a group, and its set bits are its
    size.

    For the guess ab:

        secrets             aa ab ba bb
        a in place 1         1  1  0  0
        b in place 2         0  1  0  1
        exactly one bull     1  0  0  1
        more than 0 of a     1  1  1  0
        more than 0 of b     0  1  1  1
        exactly one jot      1  0  0  1    so 1 bull and 0 cows is the group of aa and bb

    >>> from jotto.engine import Alphabet
    >>> from jotto.solver.candidates.codes import encode
    >>> rules = Rules(Alphabet("ab"), 2, repeats=True)
    >>> codes = features(rules, encode(rules, ["aa", "ab", "ba", "bb"]))
    >>> sizes = group_sizes(rules, codes, codes)[:, 1]
    >>> dict(zip(map(tuple, every_feedback(2, jots=False)), sizes.tolist()))
    {(0, 0): 0, (0, 1): 0, (0, 2): 1, (1, 0): 2, (2, 0): 1}

    For one word of secrets the masks go from (length, 2, guesses), one for each feature, through
    (length + 1, 2, guesses), one for each count, to (feedbacks, guesses), one for each group.

    """
    count = secrets.shape[2]
    if count * guesses.shape[2] <= FEW_PAIRS:
        return _tallied(rules, score_all(rules, secrets, guesses))
    word = np.min_scalar_type(2 ** min(count, 64) - 1)
    held = _held(rules, secrets, math.ceil(count / 64) * word.itemsize * 8)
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


def _tallied(rules: Rules, given: FeedbackNumbers) -> Sizes:
    numbers = feedback_numbers(rules.length, rules.jots)
    guesses = len(given)
    cells = given.astype(np.intp) * guesses + np.arange(guesses)[:, None]
    room = int(numbers[-1]) + 1
    sizes = np.bincount(cells.ravel(), minlength=room * guesses).reshape(room, guesses)
    return sizes.take(numbers, axis=0).astype(np.min_scalar_type(given.shape[1]))


def _groups(rules: Rules, exactly: Masks, rows: int) -> Masks:
    """Return the secrets that give each feedback, from those with each count of bulls and jots."""
    bulls = exactly[:, 0]
    jots = exactly[:, 1]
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


def _held(rules: Rules, secrets: Features, columns: int) -> Flags:
    """Say whether each secret (columns) has each feature (rows)."""
    held = np.zeros((2 * rules.length * len(rules.alphabet), columns), bool)
    held[secrets, np.arange(secrets.shape[2])] = True
    return held


def _count_bits(masks: Masks, everyone: Masks) -> Masks:
    """Return an array whose kth item has the bits that are set in exactly k of the masks."""
    at_least = np.empty((len(masks) + 1, *masks.shape[1:]), masks.dtype)
    at_least[0] = everyone
    at_least[1] = masks[0]
    for seen, mask in enumerate(masks[1:], 1):
        np.bitwise_and(at_least[seen], mask, out=at_least[seen + 1])
        at_least[2 : seen + 1] |= at_least[1:seen] & mask
        at_least[1] |= mask
    for count in range(len(masks)):
        at_least[count] ^= at_least[count + 1]
    return at_least
