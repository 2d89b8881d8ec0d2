"""Raising the lower bounds of the children that many guesses leave of one group, all at once.

A child of m secrets takes at least 3m - groups, where groups is the most that any next guess makes
of it; see `table`. Finding that most could mean trying every guess on every child. But no guess
makes more groups of a child than of its parent. So the next guesses are tried in tiers, those that
split the parent best coming first, and what is left untried has a known ceiling. Say the top tier
has all that make 13 or 14 groups of the parent, and the best of it makes 11 of a child. Then none
makes more than 12. After the tier of 12, the most is known, from a tenth of the guesses or so.

A guess drops out as soon as its children's bounds add up to the limit, and most drop out early.

    sizes, bounds    (feedbacks but the win, guesses)
    feedback         (guesses, secrets of the parent)
    members          (guesses x secrets of the parent,), sorted by guess and feedback
    the others       (children,), the largest first
"""

from collections.abc import Iterator

import numpy as np

from jotto.solver.candidates.codes import Flags, Ids, Sizes
from jotto.solver.candidates.scoring import BLOCK_BYTES, FeedbackNumbers
from jotto.solver.search.measures import Totals
from jotto.solver.search.space import Group
from jotto.solver.search.table import Table, bit_counts
from jotto.solver.search.work import STEP

LARGEST_USEFUL = 70
"""In a larger child many secrets take four guesses, which this bound does not see."""
SMALLEST_FOR_PROBES = 8
"""Some probe nearly always tells a smaller child apart, so only candidates are worth a look."""
FIRST_TIER = 24
"""The fewest guesses in the first tier. Each tier after it has at least twice as many."""


class Sieve:
    def __init__(
        self, table: Table, parent: Group, feedback: FeedbackNumbers, sizes: Sizes, bounds: Totals
    ) -> None:
        self._work, self._candidates = table.space.work, table.space.as_guess[parent]
        self._marks = table.marks.take(parent, axis=0)
        self._work.spend(3 * STEP + 12 * feedback.size + self._marks.nbytes // 4)
        self.bounds = bounds.copy()

        cells = np.flatnonzero((sizes > 2) & (sizes <= LARGEST_USEFUL))
        self._cells = cells[np.argsort(-sizes.take(cells).astype(np.int8), kind="stable")]
        self._sizes, self._guesses = sizes.take(self._cells), self._cells % len(feedback)
        # Each child is a stretch of this array, which holds places in the parent.
        self._members = feedback.argsort(axis=1, kind="stable").ravel()
        starts = sizes.cumsum(axis=0) - sizes + len(parent) * np.arange(len(feedback))
        self._starts = starts.take(self._cells)
        # The most groups that a next guess makes of each child is between these two.
        self._found, self._ceiling = np.zeros_like(self._sizes), self._sizes + 1

    @property
    def solved(self) -> Flags:
        """Where a bound is met, since a guess leaves at most one pair of the child together."""
        solved = np.zeros(self.bounds.shape, bool)
        solved.put(self._cells, (self._found == self._ceiling) & (self._found >= self._sizes))
        return solved

    def sift(self, limit: int) -> None:
        """Raise the bounds. Work on a guess stops when its bounds add up to the limit."""
        waiting = np.flatnonzero(self._sizes >= SMALLEST_FOR_PROBES)
        for tier, (guesses, rest) in enumerate(self._tiers()):
            waiting = self._hopeful(waiting[self._found[waiting] < self._ceiling[waiting]], limit)
            self._try(guesses, waiting, rest)
            if not tier:
                # Only a candidate can make more groups than there are secrets.
                small = self._hopeful(np.flatnonzero(self._sizes <= len(self.bounds)), limit)
                self._try(self._candidates, small, self._sizes[small])
            if not len(waiting):
                break

    def _hopeful(self, children: Ids, limit: int) -> Ids:
        hopeful: Flags = self.bounds.sum(axis=0) < limit
        return children[hopeful[self._guesses[children]]]

    def _tiers(self) -> Iterator[tuple[Ids, int]]:
        """Next guesses, each lot with the most groups that any later one makes of the parent."""
        counts = bit_counts(np.bitwise_or.reduce(self._marks, axis=0))
        above, wanted = int(counts.max()) + 1, FIRST_TIER
        for count in reversed(range(1, above)):
            tier = (counts >= count) & (counts < above)
            if np.count_nonzero(tier) >= (wanted if count > 1 else 1):
                yield np.flatnonzero(tier), count - 1
                above, wanted = count, 2 * wanted

    def _try(self, guesses: Ids, children: Ids, rest: Sizes | int) -> None:
        """Try next guesses on some children, of which the rest make at most so many groups."""
        if not len(children):
            return
        found = np.maximum(self._found[children], self._most_groups(guesses, children))
        ceiling = np.minimum(self._ceiling[children], np.maximum(found, rest))
        self._found[children], self._ceiling[children] = found, ceiling
        cells, bounds = self._cells[children], 3 * self._sizes[children] - ceiling
        self.bounds.put(cells, np.maximum(self.bounds.take(cells), bounds))

    def _most_groups(self, guesses: Ids, children: Ids) -> Sizes:
        marks = self._marks.take(guesses, axis=1)
        sizes, starts, width = self._sizes[children], self._starts[children], marks[0].nbytes
        self._work.spend(2 * STEP + marks.size + (width + 100) * int((sizes + 4).sum()) // 7)
        most, first = np.empty_like(sizes), 0
        while first < len(sizes):
            largest = int(sizes[first])
            block = slice(first, first + max(1, BLOCK_BYTES // (largest * width)))
            # The smaller children of a block repeat their last member, which changes nothing.
            offsets = np.minimum(np.arange(largest)[:, None], sizes[block] - 1)
            rows = self._members.take(starts[block] + offsets)
            seen = np.bitwise_or.reduce(marks.take(rows, axis=0), axis=0)
            most[block], first = bit_counts(seen).max(axis=1), block.stop
        return most
