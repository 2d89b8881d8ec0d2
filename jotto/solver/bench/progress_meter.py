"""The progress of a long search, as a bar that never moves back."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")
Progress = Callable[[int, int, int | None], None]
"""Is told how much is done, of how much, and the lowest total so far."""

TICKS = 1000


class ProgressMeter:
    """Shares a progress bar among nested steps. The bar never moves back."""

    def __init__(self, progress: Progress | None = None) -> None:
        self._progress = progress
        self._start = 0.0
        self._end = float(TICKS)
        self._shown = 0
        self._total: int | None = None

    @contextmanager
    def portion(self, share: float) -> Iterator[None]:
        """Run a block as a step of its own, which takes this share of what is left."""
        end = self._end
        self._end = self._start + (end - self._start) * share
        yield
        self.reach(1)
        self._start = self._end
        self._end = end

    def steps(
        self, items: Sequence[Item], effort: Callable[[Item], int] = lambda _: 1
    ) -> Iterator[Item]:
        """Go through the items, which share what is left by their effort."""
        left = sum(map(effort, items))
        for item in items:
            with self.portion(effort(item) / left):
                yield item
            left -= effort(item)

    def reach(self, share: float) -> None:
        """Say how much of the step under way is done."""
        done = round(self._start + (self._end - self._start) * share)
        if done > self._shown:
            self._shown = done
            self._report()

    def rewind(self) -> None:
        """Give the whole bar back, so that steps which were broken off can be done again."""
        self._start = 0.0
        self._end = float(TICKS)

    def found(self, total: int) -> None:
        self._total = total
        self._report()

    def _report(self) -> None:
        if self._progress:
            self._progress(self._shown, TICKS, self._total)
