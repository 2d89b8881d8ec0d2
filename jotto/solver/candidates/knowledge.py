"""What a set of codes has in common."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from jotto.solver.candidates.codes import Codes, Sizes


@dataclass(frozen=True)
class Knowledge:
    """What is still possible, with symbols given by their places in the alphabet."""

    places: tuple[frozenset[int], ...]
    """The symbols that each place can hold."""
    least: tuple[int, ...]
    """The fewest copies of each symbol."""
    most: tuple[int, ...]

    @classmethod
    def of(cls, places: Iterable[Codes], copies: list[Sizes]) -> Self:
        """From the symbols seen in each place, and the numbers of copies seen of each symbol."""
        return cls(
            tuple(frozenset(np.flatnonzero(np.bincount(seen)).tolist()) for seen in places),
            tuple(int(seen.min()) for seen in copies),
            tuple(int(seen.max()) for seen in copies),
        )
