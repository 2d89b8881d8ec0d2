"""The least possible total, by branch and bound.

A group's total is its size, for the guess that all its secrets must sit through, plus the totals of
the groups that the guess leaves: its children. The search asks whether a total can come in below a
limit. It starts from a lower bound for each child, and gives a guess up as soon as those reach the
limit. The likeliest guess goes first, since its total becomes the limit for the rest. What is
learned of a group, be it the answer or only a higher bound, is remembered.

In two places of a, b and c, the guess ab leaves children of 1, 2, 1 and 4 secrets. Those take 1,
3, 1 and 7 guesses, so the total is 9 + 12. That meets the lower bound, and nothing else is tried:

>>> from jotto.engine import Alphabet, Rules
>>> from jotto.solver.search.space import whole_space
>>> table = FeedbackTable(whole_space(Rules(Alphabet("abc"), 2, repeats=True)))
>>> ExactSearch(table).plan()
Plan(total=21, guesses=('ab', 'ac'))
"""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar

import numpy as np

from jotto.budget import Work
from jotto.solver.candidates.codes import Flags, Ids, Sizes, labels
from jotto.solver.search.measures import (
    NEVER,
    FeedbackTable,
    FullTree,
    Members,
    Sieve,
    Totals,
    group_count,
    guesses_left,
)
from jotto.solver.search.plans import FEWEST_PLANNED, Plan
from jotto.solver.search.space import STEP, Group, Played, SearchSpace

LARGE = 80
"""From this size, a look at the sizes of a child's own groups is a cheap first step."""
STEPPED = 120
"""Steps are taken if some child has this many secrets."""
PRICE = 2000
"""About the work, for each secret, of raising a small child's bound by one."""

Child = TypeVar("Child", bound=Sized)


class Bound(NamedTuple):
    """No strategy for a group has a lower total. If it is `exact`, one has just this."""

    total: int
    exact: bool = False


Solve = Callable[[Child, int], Bound]
"""Gives a child's least total if that is below a limit, or else a bound as high."""


def raise_bounds(
    children: list[tuple[Child, int]], gap: int, solve: Solve[Child], work: Work
) -> int:
    """Raise the bounds of a guess's children until they close a gap, for as little work as may be.

    Showing that a child needs a little more than its bound is far easier than solving it. For one
    group of 380 secrets and a total of 1,417, proving 1,385 takes a hundredth of the work of
    proving all, and 1,401 a sixth. So what matters is how much is asked of each child.

    Among small children the gap is shared out by size, since asking twice costs more than asking
    badly. Large children are raised in steps, and the next step goes to the one whose last step was
    cheapest for what it gained.

    It returns how far the bounds rose: by the gap or more, or else to their exact totals.
    """
    children = sorted(children, key=lambda pair: len(pair[0]))
    sizes = [len(child) for child, _ in children]
    # A gap of a guess for every secret is seldom closed, so then steps would only repeat work.
    if sizes and sizes[-1] >= STEPPED and gap < sum(sizes):
        return _in_steps(children, gap, solve, work)
    rise = 0
    while children and rise < gap:
        gained, children = _by_size(children, gap - rise, solve)
        rise += gained
    return rise


def _by_size(
    children: list[tuple[Child, int]], gap: int, solve: Solve[Child]
) -> tuple[int, list[tuple[Child, int]]]:
    """Make one pass, smallest child first. Return how far the bounds rose, and who is unsolved."""
    rise = 0
    unsolved = []
    secrets = sum(len(child) for child, _ in children)
    for child, lower in children:
        share = -(-(gap - rise) * len(child) // secrets)  # Rounded up, in whole numbers.
        bound = solve(child, lower + share)
        rise += bound.total - lower
        secrets -= len(child)
        if rise >= gap:
            break
        if not bound.exact:
            unsolved.append((child, bound.total))
    return rise, unsolved


def _in_steps(children: list[tuple[Child, int]], gap: int, solve: Solve[Child], work: Work) -> int:
    """Raise the bounds a step at a time, the cheapest step first. Return how far they rose."""
    queue = [
        (PRICE * len(child) if len(child) < LARGE else 0, index, lower, 0)
        for index, (child, lower) in enumerate(children)
    ]
    heapq.heapify(queue)
    rise = 0
    while queue and rise < gap:
        _, index, lower, steps = heapq.heappop(queue)
        child = children[index][0]
        before = work.done
        step = _step(len(child), steps)
        if steps and (not queue or 3 * (gap - rise) < 4 * step):
            step = gap - rise
        bound = solve(child, lower + min(step, gap - rise))
        rise += bound.total - lower
        if not bound.exact:
            # Each step costs about twice the one before.
            price = 2 * (work.done - before) // (bound.total - lower)
            price = price if steps else PRICE * len(child) // 3
            heapq.heappush(queue, (price, index, bound.total, steps + 1))
    return rise


def _step(size: int, steps_taken: int) -> int:
    """Return how far to raise a child's bound next.

    A small child is solved outright. A large one gets a look, a long step, and then short ones.
    """
    if size < LARGE:
        return size
    return (1, size // 8 + 1, math.isqrt(size))[min(steps_taken, 2)]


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
    """The guesses that might bring one group's total below a limit, likeliest first.

    Sizes are (feedbacks, guesses) with the win last, and a column is a guess's place in them.

    With `counts` of each guess's groups, only guesses that might beat `limit` are looked at.
    """

    def __init__(
        self,
        space: SearchSpace,
        group: Group,
        played: Played,
        depth: int,
        counts: Sizes | None = None,
        limit: int = NEVER,
    ) -> None:
        self._space = space
        self._group = group
        self._depth = depth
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
        """Return the likeliest guess."""
        columns = self._totals.argsort(kind="stable")[:FRONT_RUNNERS]
        columns = self._likeliest_first(columns[self._totals[columns] < NEVER])[:1]
        sizes = self._child_sizes(columns)
        return self._branches(columns, self._ideal.totals(sizes), sizes <= 2)[0]

    def below(
        self, limit: int, width: int | None = None, table: FeedbackTable | None = None
    ) -> list[Branch]:
        """Return the guesses that may beat the limit, or the `width` likeliest.

        A table sifts them.
        """
        columns = np.flatnonzero(self._totals < limit)
        if width is not None and len(columns) > width:
            columns = self._likeliest_first(columns)[:width]
        if table and len(columns) > FEW_BRANCHES and len(self._group) <= LARGEST_SIFTED:
            return self._sifted(columns, limit, table)
        if not len(columns):
            return []
        columns = self._likeliest_first(columns)
        sizes = self._child_sizes(columns)
        return self._branches(columns, self._ideal.totals(sizes), sizes <= 2)

    def _sifted(self, columns: Ids, limit: int, table: FeedbackTable) -> list[Branch]:
        """Return a branch for each guess that might still beat the limit, the likeliest first.

        Of guesses that group the secrets alike, only the first is kept.
        """
        feedback = self._space.score(self._group, self._guesses[columns])
        unlike = np.sort(np.unique(labels(feedback), return_index=True)[1])
        columns = columns[unlike]
        sizes = self._child_sizes(columns)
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
        guesses = self._guesses[columns]
        totals = len(self._group) + bounds.sum(axis=0)
        unsolved = np.where(solved, 0, bounds).T
        return list(map(Branch, guesses.tolist(), totals.tolist(), unsolved.tolist()))

    def _child_sizes(self, columns: Ids) -> Sizes:
        return self._sizes[:-1].take(columns, axis=1).astype(np.intp)

    def _likeliest_first(self, columns: Ids) -> Ids:
        return columns[self._promise(columns).argsort(kind="stable")]

    def _promise(self, columns: Ids) -> Totals:
        self._space.work.spend(STEP + 6 * len(self._sizes) * len(columns))
        return guesses_left(self._sizes.take(columns, axis=1), self._space.rules.jots)


MAX_GROUPS = 500_000
"""How many groups are remembered, at about 300 bytes each."""
TINY = 8
"""Up to this size, one of a group's own secrets is most often its best guess."""
SMALL = 20
"""Up to this size, the guess that makes the most groups is most often the best."""

Best = tuple[int, int | None]
"""A group's least total and its guess, or else a lower bound and None."""


class ExactSearch:
    """Finds the least total for a table's secrets, each to be found within `depth` guesses.

    With a `width`, only so many guesses are tried for each group, and nothing is proved.
    """

    def __init__(self, table: FeedbackTable, depth: int = NEVER, width: int | None = None) -> None:
        self._table = table
        self._space = table.space
        self._depth = depth
        self._width = width
        self._known: dict[Members, Best] = {}
        # A large group is asked about again and again, with a higher limit each time.
        self._branching = lru_cache(maxsize=32)(partial(_branching, table.space, depth))

    def plan(self, limit: int = NEVER, branches: Sequence[Branch] = ()) -> Plan:
        """Return the best strategy, from one of any branches given, if it beats the limit."""
        group = self._table.everything
        if branches:
            total, guess = self._try(group, (), branches, 0, (limit, None))
        else:
            total, guess = self._solve(group, (), limit)
        if total >= limit or guess is None:
            return Plan(min(total, NEVER), None)
        return Plan(total, tuple(map(self._space.word, self._guesses(group, (), guess))))

    def _guesses(self, group: Members, played: Played, guess: int) -> Iterator[int]:
        yield guess
        for child in self._table.split(group, guess):
            if len(child) >= FEWEST_PLANNED:
                _, best = self._solve(child, (*played, guess), NEVER)
                assert best is not None, "the children of a solved group can be solved"
                yield from self._guesses(child, (*played, guess), best)

    def _solve(self, group: Members, played: Played, limit: int) -> Best:
        """Return the group's least total if that is below the limit, or else a bound as high."""
        size = len(group)
        depth = self._depth - len(played)
        if depth < min(2, size):
            return NEVER, None
        if size <= 2:
            return 2 * size - 1, self._table.candidates[group[0]]
        key = group if self._depth == NEVER else (depth, *group)
        total, guess = self._known.get(key, (0, None))
        if guess is None and total < limit:
            # Nothing is worse than every secret taking all the guesses allowed.
            most = size * min(depth, size)
            total, guess = self._search(group, played, total, min(limit, most + 1))
            total = total if total <= most else NEVER
            # A narrow search must not forget: asked again, it could give another total.
            if len(self._known) > MAX_GROUPS and self._width is None:
                self._known.clear()
            self._known[key] = total, guess
        return total, guess

    def _search(self, group: Members, played: Played, lower: int, limit: int) -> Best:
        """Do the work of `_solve`, for a group whose total is known to be at least `lower`."""
        size = len(group)
        depth = self._depth - len(played)
        if size >= LARGE:
            branching = self._branching(group, played)
            lower = max(lower, branching.least)
            return self._try_all(group, played, branching, lower, (max(lower, limit), None))
        # With at most one pair left together the bound is met, but a pair takes three guesses.
        pairs = 1 if depth > 2 else 0
        if size <= TINY:
            candidate, confused = self._table.best_candidate(group)
            if confused <= pairs:
                return 2 * size - 1 + confused, candidate
            if 2 * size >= limit:
                return 2 * size, None
        counts = self._table.group_counts(group)
        widest = int(counts.argmax())
        look_ahead = 3 * size - int(counts[widest])
        lower = max(lower, look_ahead)
        if look_ahead < 2 * size + pairs:
            return look_ahead, widest
        best: Best = max(lower, limit), None
        if size <= SMALL and counts[widest] > 1 and lower < limit:
            best = self._try(group, played, [self._plain_branch(group, widest)], lower, best)
        if best[0] <= lower:
            return best
        branching = Branching(self._space, np.array(group), played, depth, counts, best[0])
        return self._try_all(group, played, branching, lower, best)

    def _plain_branch(self, group: Members, guess: int) -> Branch:
        bounds = [max(0, 2 * len(child) - 1) for child in self._table.split(group, guess)]
        return Branch(guess, len(group) + sum(bounds), bounds)

    def _try_all(
        self, group: Members, played: Played, branching: Branching, lower: int, best: Best
    ) -> Best:
        # Under a high limit, most guesses are saved a look if a good one lowers it first.
        if len(group) > SMALL and best[0] - branching.least > len(group) // 6:
            best = self._try(group, played, [branching.leader()], lower, best)
        if best[0] <= lower:
            return best
        branches = branching.below(best[0], self._width, self._table)
        return self._try(group, played, branches, lower, best)

    def _try(
        self, group: Members, played: Played, branches: Iterable[Branch], lower: int, best: Best
    ) -> Best:
        """Try each branch in turn, and return the best so far. Stop if it meets the lower bound."""
        for branch in branches:
            if best[0] <= lower:
                break
            total = self._total(group, played, branch, best[0])
            if total < best[0]:
                best = total, branch.guess
        return best

    def _total(self, group: Members, played: Played, branch: Branch, limit: int) -> int:
        """Return the least total after a guess.

        If that reaches the limit, any bound as high will do.
        """
        if branch.total >= limit:
            return branch.total

        def solve(child: Members, limit: int) -> Bound:
            total, guess = self._solve(child, (*played, branch.guess), limit)
            return Bound(total, guess is not None)

        children = zip(self._table.split(group, branch.guess), branch.bounds, strict=True)
        unsolved = [(child, bound) for child, bound in children if bound]
        return branch.total + raise_bounds(unsolved, limit - branch.total, solve, self._space.work)


def _branching(space: SearchSpace, depth: int, group: Members, played: Played) -> Branching:
    return Branching(space, np.array(group), played, depth - len(played))
