"""The limit on how long any search may go on.

Work is counted and not timed, so that results repeat on any machine. Each search has a unit of its
own: about a nanosecond in the solver, a look at a row in deduction, a look at an affix in Hunspell.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress


class OutOfWorkError(Exception):
    """A search has used its allowance."""


class Work:
    """Counts the work that a search has done, and stops it when its allowance runs out."""

    def __init__(self, allowed: float | None = None) -> None:
        self.done = 0
        self.allowed = math.inf if allowed is None else allowed
        self.wanted: Callable[[], bool] | None = None
        """Says whether anybody still waits for the result. If nobody does, work runs out early."""

    @property
    def left(self) -> float:
        return self.allowed - self.done

    def spend(self, work: int) -> None:
        """Count some work, and raise OutOfWorkError if it was more than is left."""
        self.done += work
        if self.done > self.allowed or (self.wanted and not self.wanted()):
            raise OutOfWorkError

    @contextmanager
    def allowing(self, work: float | None) -> Iterator[None]:
        """Run a block until it ends or has done this much more work."""
        outer = self.allowed
        if work is not None:
            self.allowed = min(outer, self.done + work)
        try:
            with suppress(OutOfWorkError):
                yield
        finally:
            self.allowed = outer
        self.spend(0)  # It may be the outer allowance that has run out.
