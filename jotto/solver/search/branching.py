"""The guesses that might bring one group's total below a limit, likeliest first.

Sizes are (feedbacks, guesses) with the win last, and a column is a guess's place in them.
"""

from typing import NamedTuple

import numpy as np

from jotto.solver.candidates.codes import Flags, Ids, Sizes, labels
from jotto.solver.search.measures import NEVER, FullTree, Totals, group_count, guesses_left
from jotto.solver.search.sieve import Sieve
from jotto.solver.search.space import Group, Played, SearchSpace
from jotto.solver.search.table import Table
from jotto.solver.search.work import STEP

FRONT_RUNNERS = 48
FEW_BRANCHES = 8
"""So few guesses are quicker to try than to sift."""
LARGEST_SIFTED = 500
"""The children of a larger group are too large for the sieve to raise their bounds."""


class Branch(NamedTuple):
    guess: int
    total: int
    """No strategy that starts with this guess has a lower one."""
    bounds: list[int]
    """What `total` counts for each feedback's child, or 0 where that is known to be exact."""


class Branching:
    """With `counts` of each guess's groups, only guesses that might beat `limit` are looked at."""

    def __init__(
        self,
        space: SearchSpace,
        group: Group,
        played: Played,
        depth: int,
        counts: Sizes | None = None,
        limit: int = NEVER,
    ) -> None:
        self._space, self._group, self._depth = space, group, depth
        # The counts leave few guesses, and the sieve drops those that split the group alike.
        symmetric = counts is None or space.has_unplayed(played)
        guesses = space.worth_trying(group, played) if symmetric else None
        self._guesses = np.arange(len(space.guesses)) if guesses is None else guesses
        if counts is not None:
            guesses = self._guesses = self._guesses[counts[self._guesses] > 3 * len(group) - limit]
        self._sizes = space.group_sizes(group, guesses)
        space.work.spend(2 * STEP + 4 * self._sizes.size)
        branches = group_count(self._sizes[:-1])
        # Only a guess that splits the group, or can win, brings the end any nearer.
        useful = (branches > 1) | (self._sizes[-1] > 0)
        if counts is not None:
            branches = counts.copy()
            branches[space.as_guess[group]] -= 2  # Without the win, which leads nowhere.
        self._ideal = FullTree(int(branches.max()), depth - 1)
        self._totals = np.where(useful, len(group) + self._ideal.summed(self._sizes[:-1]), NEVER)

    @property
    def least(self) -> int:
        """The lowest bound of the guesses looked at."""
        return int(self._totals.min(initial=NEVER))

    def leader(self) -> Branch:
        """The likeliest guess."""
        columns = self._totals.argsort(kind="stable")[:FRONT_RUNNERS]
        columns = self._likeliest_first(columns[self._totals[columns] < NEVER])[:1]
        sizes = self._child_sizes(columns)
        return self._branches(columns, self._ideal.totals(sizes), sizes <= 2)[0]

    def below(
        self, limit: int, width: int | None = None, table: Table | None = None
    ) -> list[Branch]:
        """Those that may beat the limit, or the `width` likeliest. With a table they are sifted."""
        columns = np.flatnonzero(self._totals < limit)
        if width is not None and len(columns) > width:
            columns = self._likeliest_first(columns)[:width]
        if table and len(columns) > FEW_BRANCHES and len(self._group) <= LARGEST_SIFTED:
            return self._sifted(columns, limit, table)
        if not len(columns):
            return []
        sizes = self._child_sizes(columns := self._likeliest_first(columns))
        return self._branches(columns, self._ideal.totals(sizes), sizes <= 2)

    def _sifted(self, columns: Ids, limit: int, table: Table) -> list[Branch]:
        feedback = self._space.score(self._group, self._guesses[columns])
        unlike = np.sort(np.unique(labels(feedback), return_index=True)[1])
        sizes = self._child_sizes(columns := columns[unlike])
        sieve = Sieve(table, self._group, feedback[unlike], sizes, self._ideal.totals(sizes))
        sieve.sift(limit - len(self._group))
        left = np.flatnonzero(len(self._group) + sieve.bounds.sum(axis=0) < limit)
        if not len(left):
            return []
        left = left[self._promise(columns[left]).argsort(kind="stable")]
        # A pair that is left together takes three guesses in all, so the depth must allow that.
        solved = (sizes <= 2) | (sieve.solved & (self._depth > 3))
        return self._branches(columns[left], sieve.bounds[:, left], solved[:, left])

    def _branches(self, columns: Ids, bounds: Totals, solved: Flags) -> list[Branch]:
        self._space.work.spend(STEP + 1500 * len(columns))
        guesses, totals = self._guesses[columns], len(self._group) + bounds.sum(axis=0)
        unsolved = np.where(solved, 0, bounds).T
        return list(map(Branch, guesses.tolist(), totals.tolist(), unsolved.tolist()))

    def _child_sizes(self, columns: Ids) -> Sizes:
        return self._sizes[:-1].take(columns, axis=1).astype(np.intp)

    def _likeliest_first(self, columns: Ids) -> Ids:
        return columns[self._promise(columns).argsort(kind="stable")]

    def _promise(self, columns: Ids) -> Totals:
        self._space.work.spend(STEP + 6 * len(self._sizes) * len(columns))
        return guesses_left(self._sizes.take(columns, axis=1), self._space.rules.jots)
