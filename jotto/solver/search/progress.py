"""How far a long task has got, when its steps have steps of their own."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")
Progress = Callable[[int, int], None]
"""Is told how much is done, and of how much."""

TICKS = 1000


class Meter:
    """Holds the stretch of the bar that is left for the step under way."""

    def __init__(self, progress: Progress | None = None) -> None:
        self._progress = progress
        self._start, self._end = 0.0, float(TICKS)
        self._shown = 0

    @contextmanager
    def portion(self, share: float) -> Iterator[None]:
        """Run a block as a step of its own, which takes this share of what is left."""
        end = self._end
        self._end = self._start + (end - self._start) * share
        try:
            yield
        finally:
            self.reach(1)
            self._start, self._end = self._end, end

    def steps(
        self, items: Sequence[Item], effort: Callable[[Item], int] = lambda _: 1
    ) -> Iterator[Item]:
        """Go through the items, which share what is left by their effort."""
        if self._end - self._start < 1 or not self._progress:
            yield from items
            return
        left = sum(map(effort, items))
        for item in items:
            with self.portion(effort(item) / left):
                yield item
            left -= effort(item)

    def reach(self, share: float) -> None:
        """Say how much of the step under way is done."""
        done = round(self._start + (self._end - self._start) * share)
        if self._progress and done > self._shown:
            self._shown = done
            self._progress(done, TICKS)
