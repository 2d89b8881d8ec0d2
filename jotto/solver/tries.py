"""Which guesses an exact search has to try for one group."""

from typing import NamedTuple

import numpy as np

from jotto.solver import floors
from jotto.solver.board import Board, Played
from jotto.solver.codes import Numbers
from jotto.solver.measures import FullTree, guesses_left

FEW_TRIES = 8
"""So few guesses are quicker to try than to sift."""
LARGEST_SIFTED = 260
"""The parts of a larger group are too large for the sieve to raise their floors."""
FRONT_RUNNERS = 48


class Try(NamedTuple):
    guess: int
    floors: list[int]
    """No strategy has a lower total for each of the parts that the guess leaves."""


class Tries:
    """The guesses that might bring a group's total below a limit."""

    def __init__(
        self, board: Board, group: Numbers, played: Played, hopeful: Numbers, ideal: FullTree
    ) -> None:
        self._board, self._group, self._ideal = board, group, ideal
        classes = board.worth_trying(group, played)
        self._guesses = np.flatnonzero(hopeful) if classes is None else classes[hopeful[classes]]
        self._sizes = board.group_sizes(group, self._guesses)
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
        board, group = self._board, self._group
        columns = np.flatnonzero(self._bounds < limit)
        columns = columns[columns != self._leader]
        if not len(columns):
            return []
        sizes = self._sizes[:-1].take(columns, axis=1).astype(np.intp)
        least = self._ideal.totals(sizes)
        if len(columns) > FEW_TRIES and len(group) <= LARGEST_SIFTED:
            sieve = floors.Sieve(board, marks, group, self._guesses[columns], sizes)
            least = sieve.raised(least, limit - len(group))
            hopeful = least.sum(axis=0) + len(group) < limit
            columns, least = columns[hopeful], least[:, hopeful]
        if not len(columns):
            return []
        order = self._promise(columns).argsort(kind="stable")
        guesses, parts = self._guesses[columns[order]].tolist(), least.T[order].tolist()
        return [Try(g, list(filter(None, part))) for g, part in zip(guesses, parts, strict=True)]

    def _promise(self, columns: Numbers) -> Numbers:
        return guesses_left(self._sizes[:, columns], self._board.rules.jots)
