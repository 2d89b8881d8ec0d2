"""A search that tries only the most promising guesses, and more of them while work remains."""

from typing import NamedTuple

import numpy as np

from jotto.solver.board import Board, OutOfWorkError, Played
from jotto.solver.codes import Numbers
from jotto.solver.measures import FullTree, group_count, guesses_left

WIDTHS = (1, 2, 3, 4, 6, 9, 14, 20, 30, 45)
MAX_GROUPS = 400_000
"""How many groups may be remembered, at about a kilobyte each."""


class Plan(NamedTuple):
    """The best guess found for a group, and the width that has been searched."""

    total: int
    guess: int
    width: int


class Shortlist(NamedTuple):
    """The most promising guesses for a group, and the least total that each could reach."""

    guesses: Numbers
    bounds: Numbers
    least: Numbers
    """The least total for a part of the group, by its size."""


class Beam:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._plans: dict[bytes, Plan] = {}
        self._shortlists: dict[bytes, Shortlist] = {}

    def improve(self, opening: int | None = None) -> None:
        """Search ever wider. What has been found is kept if the board's work runs out."""
        group = self._board.everything
        parts = [group] if opening is None else self._board.split(group, opening).values()
        for width in WIDTHS:
            for part in parts:
                self._total(part, () if opening is None else (opening,), width)

    def guess(self, group: Numbers, played: Played) -> int:
        """The best guess found, or the most promising one if the search did not get this far."""
        if plan := self._plans.get(group.tobytes()):
            return plan.guess
        separator = self._board.separator(group)
        return int(self._shortlist(group, played).guesses[0]) if separator is None else separator

    def _total(self, group: Numbers, played: Played, width: int) -> int:
        if len(group) <= 2:
            return 2 * len(group) - 1
        key = group.tobytes()
        plan = self._plans.get(key) or self._first_plan(group)
        if plan.width < width:
            shortlist = self._shortlist(group, played)
            tries = zip(shortlist.guesses[:width].tolist(), shortlist.bounds.tolist(), strict=False)
            for guess, total in tries:
                if total >= plan.total:
                    continue
                self._board.spend(0)
                for part in sorted(self._board.split(group, guess).values(), key=len, reverse=True):
                    total += self._total(part, (*played, guess), width)
                    total -= int(shortlist.least[len(part)])
                    if total >= plan.total:
                        break
                else:
                    plan = self._plans[key] = Plan(total, guess, plan.width)
            plan = plan._replace(width=width)
        self._plans[key] = plan
        return plan.total

    def _first_plan(self, group: Numbers) -> Plan:
        if len(self._plans) > MAX_GROUPS:
            raise OutOfWorkError
        self._board.spend(0)
        separator = self._board.separator(group)
        if separator is None:
            return Plan(len(group) ** 2, -1, 0)  # Worse than trying the secrets in turn.
        return Plan(2 * len(group) - 1, separator, WIDTHS[-1])

    def _shortlist(self, group: Numbers, played: Played) -> Shortlist:
        key = group.tobytes()
        if key not in self._shortlists:
            self._shortlists[key] = shortlist(self._board, group, played)
        return self._shortlists[key]


def shortlist(board: Board, group: Numbers, played: Played) -> Shortlist:
    guesses = board.worth_trying(group, played)
    sizes = board.group_sizes(group, guesses)
    parts = group_count(sizes[:-1])
    least = FullTree(max(1, int(parts.max()))).totals(np.arange(len(group)))
    # A guess that neither splits the group nor can win would be played for ever.
    useful = np.flatnonzero((parts > 1) | (sizes[-1] > 0))
    promise = guesses_left(sizes)[useful] * len(parts) + useful
    if len(promise) > WIDTHS[-1]:
        promise = np.partition(promise, WIDTHS[-1])[: WIDTHS[-1]]
    best = np.sort(promise) % len(parts)
    bounds = len(group) + least[sizes[:-1, best]].sum(axis=0)
    return Shortlist(best if guesses is None else guesses[best], bounds, least)
