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
>>> table = Table(whole_space(Rules(Alphabet("abc"), 2, repeats=True)))
>>> ExactSearch(table).plan()
Plan(total=21, guesses=('ab', 'ac'))
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial

import numpy as np

from jotto.solver.search.branching import Branch, Branching
from jotto.solver.search.measures import NEVER
from jotto.solver.search.plans import FEWEST_PLANNED, Plan
from jotto.solver.search.raising import LARGE, Bound, raise_bounds
from jotto.solver.search.space import Played, SearchSpace
from jotto.solver.search.table import Members, Table

MAX_GROUPS = 500_000
"""How many groups are remembered, at about 300 bytes each."""
TINY = 8
"""Up to this size, one of a group's own secrets is most often its best guess."""
SMALL = 20
"""Up to this size, the guess that makes the most groups is most often the best."""

Best = tuple[int, int | None]
"""A group's least total and its guess, or else a lower bound and None."""


class ExactSearch:
    """Of a table's secrets, each to be found within `depth` guesses.

    With a `width`, only so many guesses are tried for each group, and nothing is proved.
    """

    def __init__(self, table: Table, depth: int = NEVER, width: int | None = None) -> None:
        self._table, self._space, self._depth, self._width = table, table.space, depth, width
        self._known: dict[Members, Best] = {}
        # A large group is asked about again and again, with a higher limit each time.
        self._branching = lru_cache(maxsize=32)(partial(_branching, table.space, depth))

    def plan(self, limit: int = NEVER, branches: Sequence[Branch] = ()) -> Plan:
        """The best strategy, from one of any branches given, if it beats the limit."""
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
        """The group's least total if that is below the limit, or else a bound as high."""
        size, depth = len(group), self._depth - len(played)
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
        """As `_solve`, for a group whose total is known to be at least `lower`."""
        size, depth = len(group), self._depth - len(played)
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
        lower = max(lower, look_ahead := 3 * size - int(counts[widest]))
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
        for branch in branches:
            if best[0] <= lower:
                break
            if (total := self._total(group, played, branch, best[0])) < best[0]:
                best = total, branch.guess
        return best

    def _total(self, group: Members, played: Played, branch: Branch, limit: int) -> int:
        """The least total after a guess if it is below the limit, or else a bound as high."""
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
