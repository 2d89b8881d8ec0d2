"""Work is counted, not timed, so that results repeat. A unit is roughly a nanosecond."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress


class OutOfWorkError(Exception):
    """A search has used its allowance."""


class Work:
    def __init__(self, allowed: int | None = None) -> None:
        self.done, self.allowed = 0, allowed
        self.wanted: Callable[[], bool] = lambda: True
        """Work runs out early once nobody is waiting for it."""

    @property
    def left(self) -> int | None:
        return None if self.allowed is None else self.allowed - self.done

    def spend(self, work: int) -> None:
        self.done += work
        if (self.allowed is not None and self.done > self.allowed) or not self.wanted():
            raise OutOfWorkError

    @contextmanager
    def allowing(self, work: int | None) -> Iterator[None]:
        """Run a block until it ends or has done this much more work."""
        outer = self.allowed
        if work is not None:
            self.allowed = self.done + work if outer is None else min(outer, self.done + work)
        try:
            with suppress(OutOfWorkError):
                yield
        finally:
            self.allowed = outer
        self.spend(0)  # It may be the outer allowance that has run out.


class TiredError(Exception):
    """The work allowed has been done."""


class Effort:
    """A unit is about one look at a row, which takes less than a microsecond."""

    def __init__(self, allowed: float) -> None:
        self.left = allowed

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise TiredError
