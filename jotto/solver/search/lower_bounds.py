"""Totals that no strategy can beat, from looking one guess ahead.

Of n secrets a guess finds at most one, and the next guess at most one in each group that is
left. The others take three or more. So, counting the win as two groups, the total is at least
3n - groups. Groups can be counted without their sizes: mark each feedback with a bit of its own,
and the win with two, and OR the secrets' marks together.

Of the nine codes in two places of a, b and c, the guess ab wins on one and leaves four groups. No
guess does better, so no strategy takes fewer than 3 x 9 - 6 guesses:

>>> from jotto.engine import Alphabet, Rules
>>> from jotto.solver.search.space import whole_space
>>> space = whole_space(Rules(Alphabet("abc"), 2, repeats=True))
>>> counts = group_counts(mark_table(space), space.everything)
>>> int(counts[space.guess_id("ab")]), 3 * 9 - int(counts.max())
(6, 21)

The marks are (secrets, guesses), and the counts (guesses,).
"""

import numpy as np

from jotto.solver.candidates.codes import Ids, Masks, Sizes, labels
from jotto.solver.candidates.scoring import BLOCK_BYTES
from jotto.solver.search.measures import Totals
from jotto.solver.search.space import Group, SearchSpace

LARGEST_USEFUL = 70
"""In a larger group many secrets take four guesses, which this bound does not see."""
SMALLEST_FOR_PROBES = 8
"""Some probe nearly always tells a smaller group apart, so only candidates are worth a look."""


def mark_table(space: SearchSpace) -> Masks:
    """The mark of each secret's (rows) feedback on each guess (columns)."""
    bits = np.zeros(
        int(space.feedback_numbers[-1]) + 1, np.min_scalar_type(2 ** len(space.feedback_numbers))
    )
    bits[space.feedback_numbers] = [1 << bit for bit in range(len(space.feedback_numbers))]
    bits[-1] *= 3
    marks = np.empty((len(space.secrets), len(space.guesses)), bits.dtype)
    for first in range(0, len(space.guesses), 128):
        guesses = np.arange(first, min(first + 128, len(space.guesses)))
        marks[:, first : first + 128] = bits.take(space.score(space.everything, guesses)).T
    return marks


def group_counts(marks: Masks, group: Group) -> Sizes:
    """How many groups each guess makes of one group."""
    step = max(1, BLOCK_BYTES // marks[0].nbytes)
    seen = np.bitwise_or.reduce(marks.take(group[:step], axis=0), axis=0)
    for first in range(step, len(group), step):
        seen |= np.bitwise_or.reduce(marks.take(group[first : first + step], axis=0), axis=0)
    return _bit_counts(seen)


def _bit_counts(marks: Masks) -> Sizes:
    """Counted by the byte, which NumPy does far faster, and summed by one multiplication."""
    counts: Sizes = np.bitwise_count(marks.view(np.uint8)).view(marks.dtype)
    counts *= (256**marks.itemsize - 1) // 255
    counts >>= 8 * (marks.itemsize - 1)
    return counts


class Sieve:
    """Raises the lower bounds of the groups that many guesses leave of one parent, all at once.

    Small groups are checked against their parent's candidates alone. Then, round by round, each
    guess has its largest unchecked group checked against every guess, and drops out as soon as its
    bounds add up to the limit. Most drop out early, and many guesses leave the very same group.

        sizes, bounds, starts    (feedbacks but the win, guesses)
        feedback                 (guesses, secrets of the parent)
        members                  (guesses x secrets of the parent,), sorted by guess and feedback
    """

    def __init__(
        self, space: SearchSpace, marks: Masks, parent: Group, guesses: Ids, sizes: Sizes
    ) -> None:
        self._space, self._parent, self._sizes = space, parent, sizes
        self._marks = marks.take(parent, axis=0)
        self._feedback = space.score(parent, guesses)
        # Each group is a stretch of this array, which holds places in the parent.
        self._members = self._feedback.argsort(axis=1, kind="stable").ravel()
        self._starts = sizes.cumsum(axis=0) - sizes + len(parent) * np.arange(len(guesses))
        space.spend(30 * self._members.size)

    def raised(self, bounds: Totals, limit: int) -> Totals:
        """Higher bounds. Work on a guess stops when the sum of its bounds reaches the limit."""
        sizes, starts, bounds = self._sizes, self._starts, bounds.copy()
        small = (sizes > 2) & (sizes <= len(sizes))
        candidates = self._marks.take(self._space.as_guess[self._parent], axis=1)
        separable = self._most_groups(candidates, starts[small], sizes[small]) > sizes[small]
        bounds[small] = np.maximum(bounds[small], 2 * sizes[small] - separable)

        waiting = np.where((sizes >= SMALLEST_FOR_PROBES) & (sizes <= LARGEST_USEFUL), sizes, 0)
        columns = np.arange(sizes.shape[1])
        while True:
            hopeful = (bounds[:, columns].sum(axis=0) < limit) & waiting[:, columns].any(axis=0)
            columns = columns[hopeful]
            if not len(columns):
                return bounds
            largest = waiting[:, columns].argmax(axis=0), columns
            bounds[largest] = np.maximum(bounds[largest], self._bounds(*largest))
            waiting[largest] = 0

    def _bounds(self, rows: Ids, columns: Ids) -> Totals:
        """The lower bound of one group for each guess. Many guesses leave the same group."""
        starts, sizes = self._starts[rows, columns], self._sizes[rows, columns]
        groups = self._feedback[columns] == self._space.feedback_numbers[rows, None]
        names = labels(np.packbits(groups, axis=1))
        _, first, same = np.unique(names, return_index=True, return_inverse=True)
        bounds: Totals = (
            3 * sizes - self._most_groups(self._marks, starts[first], sizes[first])[same]
        )
        return bounds

    def _most_groups(self, marks: Masks, starts: Ids, sizes: Sizes) -> Sizes:
        """The most groups that any of the marked guesses makes of each group."""
        self._space.spend(marks[0].nbytes * int(sizes.sum()) // 4)
        order = np.argsort(-sizes, kind="stable")
        most = np.empty_like(sizes)
        step = max(1, BLOCK_BYTES // 2 // marks[0].nbytes)
        for first in range(0, len(order), step):
            block = order[first : first + step]
            # The smaller groups of a block repeat their last member, which changes nothing.
            offsets = np.minimum(np.arange(sizes[block[0]])[:, None], sizes[block] - 1)
            rows = self._members[starts[block] + offsets]
            seen = marks.take(rows[0], axis=0)
            for row in rows[1:]:
                seen |= marks.take(row, axis=0)
            most[block] = _bit_counts(seen).max(axis=1)
        return most
