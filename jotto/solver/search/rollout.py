"""A search that tries only the most promising guesses, and more of them while work remains.

Each promising guess is played out quickly, by always taking the most promising guess after it.
Whichever does best is then played out with the same care as here.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from jotto.solver.candidates.codes import Numbers
from jotto.solver.search.measures import NEVER, FullTree, group_count, guesses_left
from jotto.solver.search.space import OutOfWorkError, Played, SearchSpace


class Effort(NamedTuple):
    """How many guesses are played out quickly for each group, and how many with care."""

    quick: int
    careful: int


QUICK = Effort(1, 0)
EFFORTS = (QUICK, Effort(4, 1), Effort(10, 1), Effort(20, 1), Effort(40, 2), Effort(40, 5))
MAX_GROUPS = 400_000
"""How many groups may be remembered, at about a kilobyte each."""


@dataclass(slots=True)
class Study:
    """What is known of one group."""

    guesses: list[int]
    """The most promising first."""
    ideal: FullTree
    best: tuple[int, int]
    """The lowest total so far, and its guess."""
    totals: dict[Effort, int] = field(default_factory=dict)


class Rollout:
    def __init__(self, space: SearchSpace) -> None:
        self._space = space
        self._studies: dict[bytes, Study] = {}

    def improve(self, opening: int | None = None) -> None:
        """Search ever harder. What has been found is kept if the space's work runs out."""
        group = self._space.everything
        parts = [group] if opening is None else self._space.split(group, opening).values()
        for effort in EFFORTS:
            for part in parts:
                self._total(part, () if opening is None else (opening,), effort)

    def guess(self, group: Numbers, played: Played) -> int:
        """The best guess found, or the most promising one if the search did not get this far."""
        return self._study(group, played).best[1]

    def _total(self, group: Numbers, played: Played, effort: Effort) -> int:
        if len(group) <= 2:
            return 2 * len(group) - 1
        if len(self._studies) > MAX_GROUPS:
            raise OutOfWorkError
        study = self._study(group, played)
        if not study.guesses:
            return study.best[0]
        if effort not in study.totals:
            guesses = study.guesses[: effort.quick]
            totals = self._play_out(group, played, study, guesses, QUICK, effort.careful)
            guesses = sorted(totals, key=totals.__getitem__)[: effort.careful]
            totals |= self._play_out(group, played, study, guesses, effort, 1)
            study.totals[effort] = min(totals.values())
        return study.totals[effort]

    def _play_out(
        self,
        group: Numbers,
        played: Played,
        study: Study,
        guesses: list[int],
        effort: Effort,
        wanted: int,
    ) -> dict[int, int]:
        """The totals of the guesses, less those that cannot be among the `wanted` best."""
        totals: dict[int, int] = {}
        for guess in guesses:
            limit = sorted(totals.values())[wanted - 1] if len(totals) >= wanted > 0 else NEVER
            parts = sorted(self._space.split(group, guess).values(), key=len, reverse=True)
            floors = [study.ideal.total(len(part)) for part in parts]
            total = len(group) + sum(floors)
            for part, floor in zip(parts, floors, strict=True):
                if total < limit:
                    total += self._total(part, (*played, guess), effort) - floor
            if total < limit:
                totals[guess] = total
                if total < study.best[0]:
                    study.best = total, guess
        return totals

    def _study(self, group: Numbers, played: Played) -> Study:
        key, space = group.tobytes(), self._space
        if key not in self._studies:
            self._studies[key] = _settled(space, group) or _unsettled(space, group, played)
        return self._studies[key]


def _settled(space: SearchSpace, group: Numbers) -> Study | None:
    """No guess beats a candidate that tells all the others apart, or failing that all but two."""
    guess, confused = space.best_candidate(group)
    return Study([], FullTree(1), (2 * len(group) - 1 + confused, guess)) if confused <= 1 else None


def _unsettled(space: SearchSpace, group: Numbers, played: Played) -> Study:
    guesses = space.worth_trying(group, played)
    sizes = space.group_sizes(group, guesses)
    parts = group_count(sizes[:-1])
    branches = int(parts.max())
    if branches == 1:  # Anagrams, scored in jots: there is nothing for it but to try each.
        ideal = FullTree(1)
        return Study([], ideal, (ideal.total(len(group)), int(space.as_guess[group[0]])))
    # A guess that neither splits the group nor can win would be played for ever.
    useful = np.flatnonzero((parts > 1) | (sizes[-1] > 0))
    # With its column as the last digit, no guess ties with another.
    promise = guesses_left(sizes, space.rules.jots)[useful] * len(parts) + useful
    most = min(EFFORTS[-1].quick, len(promise))
    best = np.sort(np.partition(promise, most - 1)[:most]) % len(parts)
    shortlist = (best if guesses is None else guesses[best]).tolist()
    return Study(shortlist, FullTree(branches), (NEVER, shortlist[0]))
