"""Ways to judge a guess by the sizes of the groups that it leaves. Lower is better.

Sizes have a row for each reply, the win last, and a column for each guess. Logarithms are in
whole numbers, so that every machine breaks ties alike.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from jotto.solver.codes import Numbers

Measure = Callable[[Numbers], Numbers]

FRACTION_BITS = 16
ONE = 2**FRACTION_BITS


def log2(numbers: Numbers) -> Numbers:
    """Logarithms in units of 1/ONE, a bit at a time by squaring. That of 0 is taken as 0."""
    numbers = np.maximum(numbers.astype(np.int64), 1)
    logs: Numbers = np.frexp(numbers)[1].astype(np.int64) - 1
    scaled = (numbers << 30) >> logs
    for _ in range(FRACTION_BITS):
        scaled = scaled * scaled >> 30
        bit = scaled >> 31
        logs, scaled = 2 * logs + bit, scaled >> bit
    return logs


def largest_group(sizes: Numbers) -> Numbers:
    largest: Numbers = sizes.max(axis=0)
    return largest


def expected_group(sizes: Numbers) -> Numbers:
    squares: Numbers = np.square(sizes, dtype=np.int64).sum(axis=0)
    return squares


def group_count(sizes: Numbers) -> Numbers:
    groups: Numbers = (sizes > 0).view(np.uint8).sum(axis=0, dtype=np.uint8)
    return groups


def fewest_empty_groups(sizes: Numbers) -> Numbers:
    return len(sizes) - group_count(sizes)


def information_left(sizes: Numbers) -> Numbers:
    return add_up(_information(_room(sizes)), sizes)


def guesses_left(sizes: Numbers) -> Numbers:
    """An estimate, in units of 1/ONE, of the further guesses summed over all the secrets."""
    return add_up(_estimates(_room(sizes), len(sizes)), sizes[:-1])


def estimate(sizes: Numbers, replies: int) -> Numbers:
    """The guesses that groups of these sizes are likely to need in all, in units of 1/ONE.

    It is exact for one secret and for two. After that each doubling adds the share of a guess
    that it takes to learn one bit, when a guess has an effective half of `replies` outcomes.
    """
    sizes = sizes.astype(np.int64)
    bits_a_guess = int(log2(np.array([replies + 2]))[0]) - ONE
    mean = 3 * ONE // 2 + (log2(sizes) - ONE) * ONE // bits_a_guess
    return sizes * np.where(sizes > 1, mean, ONE)


@lru_cache(maxsize=64)
def least_totals(most: int, branches: int) -> Numbers:
    """The total of a full tree for each number of secrets up to `most`: none can do better."""
    depths = np.zeros(most + 1, np.int64)
    first, width = 1, 1
    while first <= most:
        depths[first] = 1
        first, width = first + width, width * max(branches, 1)
    return depths.cumsum().cumsum()


def add_up(table: Numbers, sizes: Numbers) -> Numbers:
    totals: Numbers = table.take(sizes).sum(axis=0)
    return totals


def _room(sizes: Numbers) -> int:
    """A power of two above every size, so that few tables are ever made."""
    return 1 << int(sizes[:, 0].sum()).bit_length()


@lru_cache(maxsize=32)
def _information(room: int) -> Numbers:
    return np.arange(room) * log2(np.arange(room))


@lru_cache(maxsize=32)
def _estimates(room: int, replies: int) -> Numbers:
    return estimate(np.arange(room), replies)
