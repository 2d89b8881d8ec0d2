"""Totals that no strategy can beat, from looking one guess ahead.

Of n secrets a guess finds at most one, and the next guess at most one in each group that is
left. The others take three or more. So, counting the win as two groups, the total is at least
3n - groups. Groups can be counted without their sizes: mark each reply with a bit of its own,
and OR the secrets' marks together.
"""

import numpy as np

from jotto.solver.candidates.codes import Numbers, labels
from jotto.solver.candidates.scoring import BLOCK_BYTES
from jotto.solver.search.space import SearchSpace

MAX_REPLIES = 63
LARGEST_USEFUL = 70
"""In a larger group many secrets take four guesses, which this floor does not see."""
SMALLEST_FOR_PROBES = 8
"""Some probe nearly always tells a smaller group apart, so only candidates are worth a look."""


def mark_table(space: SearchSpace) -> Numbers:
    """The mark of each secret's (rows) reply to each guess (columns)."""
    bits = np.zeros(int(space.numbers[-1]) + 1, np.min_scalar_type(2 ** len(space.numbers)))
    bits[space.numbers] = [1 << bit for bit in range(len(space.numbers))]
    bits[-1] *= 3
    marks = np.empty((len(space.secrets), len(space.guesses)), bits.dtype)
    for first in range(0, len(space.guesses), 128):
        guesses = np.arange(first, min(first + 128, len(space.guesses)))
        marks[:, first : first + 128] = bits.take(space.replies(space.everything, guesses)).T
    return marks


def group_counts(marks: Numbers, group: Numbers) -> Numbers:
    """How many groups each guess makes of one group."""
    step = max(1, BLOCK_BYTES // marks[0].nbytes)
    seen = np.bitwise_or.reduce(marks.take(group[:step], axis=0), axis=0)
    for first in range(step, len(group), step):
        seen |= np.bitwise_or.reduce(marks.take(group[first : first + step], axis=0), axis=0)
    return _bit_counts(seen)


def _bit_counts(marks: Numbers) -> Numbers:
    """Counted by the byte, which NumPy does far faster, and summed by one multiplication."""
    counts: Numbers = np.bitwise_count(marks.view(np.uint8)).view(marks.dtype)
    counts *= (256**marks.itemsize - 1) // 255
    counts >>= 8 * (marks.itemsize - 1)
    return counts


class Sieve:
    """Finds floors for the parts that many guesses leave of one group, all at once.

    Sizes and floors have a row for each reply but the win, and a column for each guess.
    """

    def __init__(
        self, space: SearchSpace, marks: Numbers, group: Numbers, guesses: Numbers, sizes: Numbers
    ) -> None:
        self._space, self._group, self._sizes = space, group, sizes
        self._marks = marks.take(group, axis=0)
        self._replies = space.replies(group, guesses)
        # Each part is a stretch of this array, which holds places in the group.
        self._members = self._replies.argsort(axis=1, kind="stable").ravel()
        self._starts = sizes.cumsum(axis=0) - sizes + len(group) * np.arange(len(guesses))
        space.spend(30 * self._members.size)

    def raised(self, floors: Numbers, limit: int) -> Numbers:
        """Higher floors. Work on a guess stops when the sum of its floors reaches the limit."""
        sizes, starts, floors = self._sizes, self._starts, floors.copy()
        small = (sizes > 2) & (sizes <= len(sizes))
        candidates = self._marks.take(self._space.as_guess[self._group], axis=1)
        separable = self._most_groups(candidates, starts[small], sizes[small]) > sizes[small]
        floors[small] = np.maximum(floors[small], 2 * sizes[small] - separable)

        waiting = np.where((sizes >= SMALLEST_FOR_PROBES) & (sizes <= LARGEST_USEFUL), sizes, 0)
        columns = np.arange(sizes.shape[1])
        while True:
            hopeful = (floors[:, columns].sum(axis=0) < limit) & waiting[:, columns].any(axis=0)
            columns = columns[hopeful]
            if not len(columns):
                return floors
            largest = waiting[:, columns].argmax(axis=0), columns
            floors[largest] = np.maximum(floors[largest], self._floors(*largest))
            waiting[largest] = 0

    def _floors(self, rows: Numbers, columns: Numbers) -> Numbers:
        """The floor of one part for each guess. Many guesses leave the same part."""
        starts, sizes = self._starts[rows, columns], self._sizes[rows, columns]
        parts = self._replies[columns] == self._space.numbers[rows, None]
        names = labels(np.packbits(parts, axis=1))
        _, first, same = np.unique(names, return_index=True, return_inverse=True)
        floors: Numbers = (
            3 * sizes - self._most_groups(self._marks, starts[first], sizes[first])[same]
        )
        return floors

    def _most_groups(self, marks: Numbers, starts: Numbers, sizes: Numbers) -> Numbers:
        """The most groups that any of the marked guesses makes of each part."""
        self._space.spend(marks[0].nbytes * int(sizes.sum()) // 4)
        order = np.argsort(-sizes, kind="stable")
        most = np.empty_like(sizes)
        step = max(1, BLOCK_BYTES // 2 // marks[0].nbytes)
        for first in range(0, len(order), step):
            block = order[first : first + step]
            # The smaller parts of a block repeat their last member, which changes nothing.
            offsets = np.minimum(np.arange(sizes[block[0]])[:, None], sizes[block] - 1)
            rows = self._members[starts[block] + offsets]
            seen = marks.take(rows[0], axis=0)
            for row in rows[1:]:
                seen |= marks.take(row, axis=0)
            most[block] = _bit_counts(seen).max(axis=1)
        return most
