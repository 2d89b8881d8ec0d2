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
>>> space = whole_space(Rules(Alphabet("abc"), 2, repeats=True))
>>> total, guess = ExactSearch(space).solve(space.everything, ())
>>> total, space.word(guess)
(21, 'ab')
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from jotto.solver.candidates.codes import Flags, Ids, Masks
from jotto.solver.search.lower_bounds import Sieve, group_counts, mark_table
from jotto.solver.search.measures import NEVER, FullTree, Totals, guesses_left
from jotto.solver.search.progress import Meter
from jotto.solver.search.space import Group, Played, SearchSpace

MAX_GROUPS = 1_500_000
"""How many groups are remembered, at about 250 bytes each."""
FEW_BRANCHES = 8
"""So few guesses are quicker to try than to sift."""
LARGEST_SIFTED = 260
"""The children of a larger group are too large for the sieve to raise their bounds."""
FRONT_RUNNERS = 48

Unsolved = tuple[Group, int]
"""A child, and its lower bound so far."""


class Bound(NamedTuple):
    """No strategy for a group has a lower total. With a guess, one has exactly this."""

    total: int
    guess: int | None = None


class Branch(NamedTuple):
    guess: int
    bounds: list[int]
    """A lower bound for each child that the guess leaves."""


class ExactSearch:
    def __init__(self, space: SearchSpace, max_depth: int | None = None) -> None:
        self._space, self._max_depth = space, max_depth
        self._marks = mark_table(space)
        self._bounds: dict[bytes, Bound] = {}

    def solvable(self, group: Group, played: Played) -> bool:
        """Search for the best strategy, and say whether there is any within the depth."""
        return self.solve(group, played).total < NEVER

    def guess(self, group: Group, played: Played) -> int:
        guess = self.solve(group, played).guess
        assert guess is not None, "only solvable groups are asked about"
        return guess

    def solve(self, group: Group, played: Played, limit: int = NEVER) -> Bound:
        """The group's best strategy if its total is below `limit`, or else a bound as high."""
        depth = self._depth(played)
        if depth < min(2, len(group)):
            return Bound(NEVER)
        if len(group) <= 2:
            return Bound(2 * len(group) - 1, int(self._space.as_guess[group[0]]))
        key = self._key(group, played)
        bound = self._bounds.get(key) or Bound(0)
        if bound.guess is None and bound.total < limit:
            # Nothing is worse than every secret taking all the guesses allowed.
            most = len(group) * min(depth, len(group))
            bound = self._search(group, played, bound.total, min(limit, most + 1))
            if len(self._bounds) > MAX_GROUPS:
                self._bounds.clear()
            bound = self._bounds[key] = bound if bound.total <= most else Bound(NEVER)
        return bound

    def _search(self, group: Group, played: Played, lower: int, limit: int) -> Bound:
        """As `solve`, for a group whose total is known to be at least `lower`."""
        self._space.spend(self._marks[0].nbytes * len(group) // 5)
        counts = group_counts(self._marks, group)
        widest, size = int(counts.argmax()), len(group)
        look_ahead = 3 * size - int(counts[widest])
        # With at most one pair left together the bound is met, but a pair takes three guesses.
        if look_ahead < 2 * size or (look_ahead == 2 * size and self._depth(played) > 2):
            return Bound(look_ahead, widest)
        lower = max(lower, look_ahead)
        if lower >= limit:
            return Bound(lower)
        # Only a guess that splits the group, or can win, brings the end any nearer.
        hopeful = counts > max(1, 3 * size - limit)
        counts[self._space.as_guess[group]] -= 2  # Without the win, which leads nowhere.
        ideal = FullTree(int(counts.max()), self._depth(played) - 1)
        branching = Branching(self._space, group, played, hopeful, ideal)
        best = self._try_leader(group, played, branching.leader(limit), limit)
        if best.total == lower:
            return best
        rest = branching.rest(self._marks, best.total)
        return self._try_rest(group, played, rest, best, lower)

    def _try_leader(self, group: Group, played: Played, leader: Branch | None, limit: int) -> Bound:
        if leader and (total := self._total(group, played, leader, limit)) < limit:
            return Bound(total, leader.guess)
        return Bound(limit)

    def _try_rest(
        self, group: Group, played: Played, rest: Iterable[Branch], best: Bound, lower: int
    ) -> Bound:
        for branch in rest:
            total = self._total(group, played, branch, best.total)
            if total < best.total:
                best = Bound(total, branch.guess)
            if best.total == lower:
                break
        return best

    def _total(self, group: Group, played: Played, branch: Branch, limit: int) -> int:
        """The total after a guess if it is below `limit`, or else a bound as high."""
        total = len(group) + sum(branch.bounds)
        if total >= limit:
            return total
        children, played = self._space.split(group, branch.guess).values(), (*played, branch.guess)
        unsolved = [pair for pair in zip(children, branch.bounds, strict=True) if len(pair[0]) > 2]
        unsolved.sort(key=lambda pair: len(pair[0]))
        while unsolved and total < limit:
            weight = sum(_weight(child) for child, _ in unsolved)
            rise, unsolved = self._raise_bounds(unsolved, played, limit - total, weight)
            total += rise
        return total

    def _raise_bounds(
        self, children: Iterable[Unsolved], played: Played, gap: int, weight: int
    ) -> tuple[int, list[Unsolved]]:
        """How far one pass raises the children's bounds, and which of them it leaves unsolved.

        Showing that a child needs a little more than its bound is far easier than solving it. So
        the gap between the bounds and the limit is shared out by weight, smallest child first.
        """
        rise, unsolved = 0, []
        for child, lower in children:
            share = -(-(gap - rise) * _weight(child) // weight)  # Rounded up.
            weight -= _weight(child)
            bound = self.solve(child, played, lower + share)
            rise += bound.total - lower
            if rise >= gap:
                break
            if bound.guess is None:
                unsolved.append((child, bound.total))
        return rise, unsolved

    def _depth(self, played: Played) -> int:
        return NEVER if self._max_depth is None else self._max_depth - len(played)

    def _key(self, group: Group, played: Played) -> bytes:
        return group.tobytes() + (b"" if self._max_depth is None else len(played).to_bytes(2))


def _weight(child: Group) -> int:
    """Large children are dear to search, so they get less of the gap than by size."""
    return round(10 * math.pow(len(child), 2 / 3))


class Branching:
    """The guesses that might bring one group's total below a limit.

    Sizes are (feedbacks, guesses) with the win last, and a column is a guess's place in them.
    """

    def __init__(
        self, space: SearchSpace, group: Group, played: Played, hopeful: Flags, ideal: FullTree
    ) -> None:
        self._space, self._group, self._ideal = space, group, ideal
        classes = space.worth_trying(group, played)
        self._guesses = np.flatnonzero(hopeful) if classes is None else classes[hopeful[classes]]
        self._sizes = space.group_sizes(group, self._guesses)
        self._bounds = len(group) + ideal.summed(self._sizes[:-1])
        self._leader = -1

    def leader(self, limit: int) -> Branch | None:
        """The likeliest guess. Trying it first lowers the limit that the rest must beat."""
        columns = np.flatnonzero(self._bounds < limit)
        if not len(columns):
            return None
        columns = columns[self._bounds[columns].argsort(kind="stable")[:FRONT_RUNNERS]]
        self._leader = int(columns[self._promise(columns).argmin()])
        sizes = self._sizes[:-1, self._leader]
        bounds = self._ideal.totals(sizes[sizes > 0])
        return Branch(int(self._guesses[self._leader]), bounds.tolist())

    def rest(self, marks: Masks, limit: int) -> list[Branch]:
        """The others, likeliest first, without those that the sieve rules out."""
        space, group = self._space, self._group
        columns = np.flatnonzero(self._bounds < limit)
        columns = columns[columns != self._leader]
        if not len(columns):
            return []
        sizes = self._sizes[:-1].take(columns, axis=1).astype(np.intp)
        bounds = self._ideal.totals(sizes)
        if len(columns) > FEW_BRANCHES and len(group) <= LARGEST_SIFTED:
            sieve = Sieve(space, marks, group, self._guesses[columns], sizes)
            bounds = sieve.raised(bounds, limit - len(group))
            hopeful = bounds.sum(axis=0) + len(group) < limit
            columns, bounds = columns[hopeful], bounds[:, hopeful]
        if not len(columns):
            return []
        order = self._promise(columns).argsort(kind="stable")
        pairs = zip(self._guesses[columns[order]].tolist(), bounds.T[order].tolist(), strict=True)
        return [Branch(guess, list(filter(None, each))) for guess, each in pairs]

    def _promise(self, columns: Ids) -> Totals:
        return guesses_left(self._sizes[:, columns], self._space.rules.jots)


class MeteredSearch(ExactSearch):
    """The same search, with each of its loops moving a progress bar."""

    def __init__(self, space: SearchSpace, max_depth: int | None, meter: Meter) -> None:
        super().__init__(space, max_depth)
        self._meter = meter

    def _try_leader(self, group: Group, played: Played, leader: Branch | None, limit: int) -> Bound:
        with self._meter.portion(1 / 5):
            return super()._try_leader(group, played, leader, limit)

    def _try_rest(
        self, group: Group, played: Played, rest: Iterable[Branch], best: Bound, lower: int
    ) -> Bound:
        return super()._try_rest(group, played, self._meter.steps(list(rest)), best, lower)

    def _raise_bounds(
        self, children: Iterable[Unsolved], played: Played, gap: int, weight: int
    ) -> tuple[int, list[Unsolved]]:
        steps = self._meter.steps(list(children), lambda pair: effort(pair[0]))
        return super()._raise_bounds(steps, played, gap, weight)


def effort(group: Group) -> int:
    """Roughly how the time to solve a group grows."""
    return len(group) ** 4
