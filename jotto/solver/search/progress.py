"""How far a long task has got, when its steps have steps of their own."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")
Progress = Callable[[int, int], None]
"""Is told how much is done, and of how much."""

TICKS = 1000


class Meter:
    def __init__(self, progress: Progress | None = None) -> None:
        self._progress = progress
        self._start, self._width = 0.0, float(TICKS)
        self._shown = 0

    def steps(
        self, items: Sequence[Item], effort: Callable[[Item], int] = lambda _: 1
    ) -> Iterator[Item]:
        """Go through the items, each of which takes its share of the step now under way."""
        if self._width < 1 or not self._progress:
            yield from items
            return
        start, width = self._start, self._width
        whole = sum(map(effort, items))
        try:
            for item in items:
                self._width = width * effort(item) / whole
                yield item
                self.reach(1)
                self._start += self._width
        finally:
            self._start, self._width = start, width

    def reach(self, share: float) -> None:
        """Say how much of the step under way is done."""
        done = round(self._start + self._width * share)
        if self._progress and done > self._shown:
            self._shown = done
            self._progress(done, TICKS)
