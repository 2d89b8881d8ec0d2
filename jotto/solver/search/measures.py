"""Ways to judge a guess by the sizes of the groups that it leaves. Lower is better.

Sizes have a row for each feedback, the win last, and a column for each guess. Logarithms are in
whole numbers, so that every machine breaks ties alike.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jotto.solver.candidates.codes import Sizes

Totals = NDArray[Any]
"""Whole numbers summed over secrets, such as the guesses that they take in all."""
Measure = Callable[[Totals], Totals]

NEVER = 2**40
"""The total of a group that cannot be solved within the depth allowed."""
FRACTION_BITS = 16
ONE = 2**FRACTION_BITS


def log2(numbers: Sizes) -> NDArray[np.int64]:
    """Logarithms in units of 1/ONE, a bit at a time by squaring. That of 0 is taken as 0."""
    numbers = np.maximum(numbers.astype(np.int64), 1)
    logs: NDArray[np.int64] = np.frexp(numbers)[1].astype(np.int64) - 1
    scaled = (numbers << 30) >> logs
    for _ in range(FRACTION_BITS):
        scaled = scaled * scaled >> 30
        bit = scaled >> 31
        logs, scaled = 2 * logs + bit, scaled >> bit
    return logs


def largest_group(sizes: Sizes) -> Sizes:
    largest: Sizes = sizes.max(axis=0)
    return largest


def expected_group(sizes: Sizes) -> Totals:
    squares: Totals = np.square(sizes, dtype=np.int64).sum(axis=0)
    return squares


def group_count(sizes: Sizes) -> Sizes:
    groups: Sizes = (sizes > 0).view(np.uint8).sum(axis=0, dtype=np.uint8)
    return groups


def fewest_empty_groups(sizes: Sizes) -> Sizes:
    return len(sizes) - group_count(sizes)


def information_left(sizes: Sizes) -> Totals:
    return _add_up(_information(_room(sizes)), sizes)


def guesses_left(sizes: Sizes, jots: bool) -> Totals:
    """The `estimate` for all the groups that each guess leaves."""
    return _add_up(_estimates(_room(sizes), jots), sizes[:-1])


def estimate(sizes: Sizes, jots: bool) -> Totals:
    """The guesses that groups of these sizes are likely to need in all, in units of 1/ONE.

    It is exact for one secret and for two. Each doubling after that adds 3/8 of a guess to the
    mean, and twice as much with jots, which tell less. Those shares gave the best strategies.
    """
    sizes = sizes.astype(np.int64)
    mean = 3 * ONE // 2 + (log2(sizes) - ONE) * (6 if jots else 3) // 8
    totals: Totals = sizes * np.where(sizes > 1, mean, ONE)
    return totals


class FullTree(NamedTuple):
    """The ideal strategy, in which every guess can win and has all its branches."""

    branches: int
    depth: int = NEVER

    def total(self, size: int) -> int:
        """The least total for a group, at any depth."""
        return sum(size - found for found in self.found(size))

    def totals(self, sizes: Sizes) -> Totals:
        """The least total for a group of each size."""
        return _least_totals(self, 1 << int(sizes.max(initial=0)).bit_length()).take(sizes)

    def summed(self, sizes: Sizes) -> Totals:
        """The sum of `totals` down each column, found faster a level of the tree at a time."""
        totals = np.zeros(sizes.shape[1], np.int64)
        width = np.promote_types(sizes.dtype, np.uint16)
        for level, found in enumerate(self.found(int(sizes.max(initial=0)))):
            unfound = (sizes - np.minimum(sizes, found)).sum(axis=0, dtype=width)
            totals += unfound if level < self.depth else NEVER * (unfound > 0)
        return totals

    def found(self, most: int) -> Iterator[int]:
        """How many secrets are found within 0, 1, 2... guesses, while that is below `most`."""
        found = 0
        while found < most:
            yield found
            found = found * self.branches + 1


@lru_cache(maxsize=256)
def _least_totals(tree: FullTree, room: int) -> Totals:
    return tree.summed(np.arange(room)[None])


def _add_up(table: Totals, sizes: Sizes) -> Totals:
    totals: Totals = table.take(sizes[0])
    for row in sizes[1:]:
        totals += table.take(row)
    return totals


def _room(sizes: Sizes) -> int:
    """A power of two above every size, so that few tables are ever made."""
    return 1 << int(sizes[:, 0].sum()).bit_length()


@lru_cache(maxsize=32)
def _information(room: int) -> Totals:
    return np.arange(room) * log2(np.arange(room))


@lru_cache(maxsize=32)
def _estimates(room: int, jots: bool) -> Totals:
    return estimate(np.arange(room), jots)
