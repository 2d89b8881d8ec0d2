"""A search that tries only the most promising guesses, and more of them while work remains.

A group's guesses are ranked by an estimate from the sizes of the groups that they leave. A rollout
plays one out against every secret, always taking the top-ranked guess after it, which gives a real
total in place of the estimate. The guesses that roll out best are then played out with care, which
means that each group that they leave is searched in this same way. The efforts rise in steps, and
the best strategy so far is always at hand.

In four places of four symbols, the top-ranked guesses alone are a little worse than the search:

>>> from jotto.engine import Alphabet, Rules
>>> from jotto.solver.search.space import whole_space
>>> from jotto.solver.search.trees import grow
>>> space = whole_space(Rules(Alphabet("abcd"), 4, repeats=True))
>>> rollout = Rollout(space)
>>> grow(space, rollout.guess).total
907
>>> rollout.improve()
>>> grow(space, rollout.guess).total
905

Sizes are (feedbacks, guesses) with the win last, and what ranks the guesses is (guesses,).
"""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from jotto.solver.search.measures import NEVER, FullTree, group_count, guesses_left
from jotto.solver.search.space import Group, OutOfWorkError, Played, SearchSpace


class Effort(NamedTuple):
    """How many guesses are played out quickly for each group, and how many with care."""

    quick: int
    careful: int


QUICK = Effort(1, 0)
EFFORTS = (QUICK, Effort(4, 1), Effort(10, 1), Effort(20, 1), Effort(40, 2), Effort(40, 5))
MAX_GROUPS = 400_000
"""How many groups may be remembered, at about a kilobyte each."""


@dataclass(slots=True)
class Shortlist:
    """The guesses worth playing out for one group, and what has come of them."""

    guesses: list[int]
    """The most promising first."""
    ideal: FullTree
    best: tuple[int, int]
    """The lowest total so far, and its guess."""
    totals: dict[Effort, int] = field(default_factory=dict)


class Rollout:
    def __init__(self, space: SearchSpace) -> None:
        self._space = space
        self._shortlists: dict[bytes, Shortlist] = {}

    def improve(self, opening: int | None = None) -> None:
        """Search ever harder. What has been found is kept if the space's work runs out."""
        groups, played = self._space.opened(opening)
        for effort in EFFORTS:
            for group in groups:
                self._total(group, played, effort)

    def guess(self, group: Group, played: Played) -> int:
        """The best guess found, or the most promising one if the search did not get this far."""
        return self._shortlist(group, played).best[1]

    def _total(self, group: Group, played: Played, effort: Effort) -> int:
        if len(group) <= 2:
            return 2 * len(group) - 1
        if len(self._shortlists) > MAX_GROUPS:
            raise OutOfWorkError
        shortlist = self._shortlist(group, played)
        if not shortlist.guesses:
            return shortlist.best[0]
        if effort not in shortlist.totals:
            guesses = shortlist.guesses[: effort.quick]
            totals = self._play_out(group, played, shortlist, guesses, QUICK, effort.careful)
            guesses = sorted(totals, key=totals.__getitem__)[: effort.careful]
            totals |= self._play_out(group, played, shortlist, guesses, effort, 1)
            shortlist.totals[effort] = min(totals.values())
        return shortlist.totals[effort]

    def _play_out(
        self,
        group: Group,
        played: Played,
        shortlist: Shortlist,
        guesses: list[int],
        effort: Effort,
        wanted: int,
    ) -> dict[int, int]:
        """The totals of the guesses, less those that cannot be among the `wanted` best."""
        totals: dict[int, int] = {}
        for guess in guesses:
            limit = sorted(totals.values())[wanted - 1] if len(totals) >= wanted > 0 else NEVER
            children = sorted(self._space.split(group, guess).values(), key=len, reverse=True)
            bounds = [shortlist.ideal.total(len(child)) for child in children]
            total = len(group) + sum(bounds)
            for child, bound in zip(children, bounds, strict=True):
                if total < limit:
                    total += self._total(child, (*played, guess), effort) - bound
            if total < limit:
                totals[guess] = total
                if total < shortlist.best[0]:
                    shortlist.best = total, guess
        return totals

    def _shortlist(self, group: Group, played: Played) -> Shortlist:
        key, space = group.tobytes(), self._space
        if key not in self._shortlists:
            self._shortlists[key] = _settled(space, group) or _unsettled(space, group, played)
        return self._shortlists[key]


def _settled(space: SearchSpace, group: Group) -> Shortlist | None:
    """No guess beats a candidate that tells all the others apart, or failing that all but two."""
    guess, confused = space.best_candidate(group)
    return (
        Shortlist([], FullTree(1), (2 * len(group) - 1 + confused, guess))
        if confused <= 1
        else None
    )


def _unsettled(space: SearchSpace, group: Group, played: Played) -> Shortlist:
    guesses = space.worth_trying(group, played)
    sizes = space.group_sizes(group, guesses)
    counts = group_count(sizes[:-1])
    branches = int(counts.max())
    if branches == 1:  # Anagrams, scored in jots: there is nothing for it but to try each.
        ideal = FullTree(1)
        return Shortlist([], ideal, (ideal.total(len(group)), int(space.as_guess[group[0]])))
    # A guess that neither splits the group nor can win would be played for ever.
    useful = np.flatnonzero((counts > 1) | (sizes[-1] > 0))
    # With its column as the last digit, no guess ties with another.
    promise = guesses_left(sizes, space.rules.jots)[useful] * len(counts) + useful
    most = min(EFFORTS[-1].quick, len(promise))
    best = np.sort(np.partition(promise, most - 1)[:most]) % len(counts)
    ranked = (best if guesses is None else guesses[best]).tolist()
    return Shortlist(ranked, FullTree(branches), (NEVER, ranked[0]))
