"""The least possible total, by branch and bound."""

import math
from typing import NamedTuple

import numpy as np

from jotto.solver.candidates.codes import Numbers
from jotto.solver.search import lower_bounds
from jotto.solver.search.measures import NEVER, FullTree, guesses_left
from jotto.solver.search.progress import Meter
from jotto.solver.search.space import Played, SearchSpace

MAX_GROUPS = 1_500_000
"""How many groups are remembered, at about 250 bytes each."""
FEW_TRIES = 8
"""So few guesses are quicker to try than to sift."""
LARGEST_SIFTED = 260
"""The parts of a larger group are too large for the sieve to raise their floors."""
FRONT_RUNNERS = 48


class Bound(NamedTuple):
    """No strategy for a group has a lower total. With a guess, one has exactly this."""

    total: int
    guess: int | None = None


class Try(NamedTuple):
    guess: int
    floors: list[int]
    """No strategy has a lower total for each of the parts that the guess leaves."""


class Exact:
    def __init__(self, space: SearchSpace, max_depth: int | None, meter: Meter) -> None:
        self._space, self._max_depth, self._meter = space, max_depth, meter
        self._marks = lower_bounds.mark_table(space)
        self._bounds: dict[bytes, Bound] = {}

    def solvable(self, opening: int | None) -> bool:
        """Search for the best strategy, and say whether there is any within the depth."""
        space, everything = self._space, self._space.everything
        if opening is None:
            return self._solve(everything, ()).total < NEVER
        parts = self._meter.steps(list(space.split(everything, opening).values()), _effort)
        return all(self._solve(part, (opening,)).total < NEVER for part in parts)

    def guess(self, group: Numbers, played: Played) -> int:
        guess = self._solve(group, played).guess
        assert guess is not None, "only solvable groups are asked about"
        return guess

    def _solve(self, group: Numbers, played: Played, limit: int = NEVER) -> Bound:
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

    def _search(self, group: Numbers, played: Played, floor: int, limit: int) -> Bound:
        self._space.spend(self._marks[0].nbytes * len(group) // 5)
        counts = lower_bounds.group_counts(self._marks, group)
        widest, size = int(counts.argmax()), len(group)
        first_floor = 3 * size - int(counts[widest])
        # With at most one pair left together the floor is met, but a pair takes three guesses.
        if first_floor < 2 * size or (first_floor == 2 * size and self._depth(played) > 2):
            return Bound(first_floor, widest)
        floor = max(floor, first_floor)
        if floor >= limit:
            return Bound(floor)
        # Only a guess that splits the group, or can win, brings the end any nearer.
        hopeful = counts > max(1, 3 * size - limit)
        counts[self._space.as_guess[group]] -= 2  # Without the win, which leads nowhere.
        ideal = FullTree(int(counts.max()), self._depth(played) - 1)
        tries = Tries(self._space, group, played, hopeful, ideal)
        best = Bound(limit)
        # The rest are sifted only when the leader has lowered the limit.
        for leading in self._meter.steps([True, False], lambda leading: 1 if leading else 4):
            batch = tries.leader(limit) if leading else tries.rest(self._marks, best.total)
            for attempt in self._meter.steps(batch):
                total = self._try(group, played, attempt, best.total)
                if total < best.total:
                    best = Bound(total, attempt.guess)
                if best.total == floor:
                    return best
        return best

    def _try(self, group: Numbers, played: Played, attempt: Try, limit: int) -> int:
        """The total after a guess if it is below `limit`, or else a bound as high.

        Showing that a part needs a little more than its floor is far easier than solving it. So
        what the total lacks of the limit is shared out among the parts, smallest first.
        """
        total = len(group) + sum(attempt.floors)
        if total >= limit:
            return total
        parts, played = self._space.split(group, attempt.guess).values(), (*played, attempt.guess)
        unsolved = [pair for pair in zip(parts, attempt.floors, strict=True) if len(pair[0]) > 2]
        unsolved.sort(key=lambda pair: len(pair[0]))
        while unsolved and total < limit:
            waiting, unsolved = unsolved, []
            weight = sum(_slack(part) for part, _ in waiting)
            for part, floor in self._meter.steps(waiting, lambda pair: _effort(pair[0])):
                share = -(-(limit - total) * _slack(part) // weight)
                weight -= _slack(part)
                bound = self._solve(part, played, floor + share)
                total += bound.total - floor
                if total >= limit:
                    break
                if bound.guess is None:
                    unsolved.append((part, bound.total))
        return total

    def _depth(self, played: Played) -> int:
        return NEVER if self._max_depth is None else self._max_depth - len(played)

    def _key(self, group: Numbers, played: Played) -> bytes:
        return group.tobytes() + (b"" if self._max_depth is None else len(played).to_bytes(2))


class Tries:
    """The guesses that might bring a group's total below a limit."""

    def __init__(
        self, space: SearchSpace, group: Numbers, played: Played, hopeful: Numbers, ideal: FullTree
    ) -> None:
        self._space, self._group, self._ideal = space, group, ideal
        classes = space.worth_trying(group, played)
        self._guesses = np.flatnonzero(hopeful) if classes is None else classes[hopeful[classes]]
        self._sizes = space.group_sizes(group, self._guesses)
        self._bounds = len(group) + ideal.summed(self._sizes[:-1])
        self._leader = -1

    def leader(self, limit: int) -> list[Try]:
        """The likeliest guess. Trying it first lowers the limit that the rest must beat."""
        columns = np.flatnonzero(self._bounds < limit)
        if not len(columns):
            return []
        columns = columns[self._bounds[columns].argsort(kind="stable")[:FRONT_RUNNERS]]
        self._leader = int(columns[self._promise(columns).argmin()])
        sizes = self._sizes[:-1, self._leader]
        least = self._ideal.totals(sizes[sizes > 0])
        return [Try(int(self._guesses[self._leader]), least.tolist())]

    def rest(self, marks: Numbers, limit: int) -> list[Try]:
        """The others, likeliest first, without those that a look ahead rules out."""
        space, group = self._space, self._group
        columns = np.flatnonzero(self._bounds < limit)
        columns = columns[columns != self._leader]
        if not len(columns):
            return []
        sizes = self._sizes[:-1].take(columns, axis=1).astype(np.intp)
        least = self._ideal.totals(sizes)
        if len(columns) > FEW_TRIES and len(group) <= LARGEST_SIFTED:
            sieve = lower_bounds.Sieve(space, marks, group, self._guesses[columns], sizes)
            least = sieve.raised(least, limit - len(group))
            hopeful = least.sum(axis=0) + len(group) < limit
            columns, least = columns[hopeful], least[:, hopeful]
        if not len(columns):
            return []
        order = self._promise(columns).argsort(kind="stable")
        guesses, parts = self._guesses[columns[order]].tolist(), least.T[order].tolist()
        return [Try(g, list(filter(None, part))) for g, part in zip(guesses, parts, strict=True)]

    def _promise(self, columns: Numbers) -> Numbers:
        return guesses_left(self._sizes[:, columns], self._space.rules.jots)


def _slack(group: Numbers) -> int:
    """A part's weight in the sharing. Large parts are dear, so they get less than by size."""
    return round(10 * math.pow(len(group), 2 / 3))


def _effort(group: Numbers) -> int:
    """Roughly how the time to solve a group grows."""
    return len(group) ** 4
