"""Every legal word, indexed so that those which fit some facts and rows are found at a stroke."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from jotto.engine import Rules
from jotto.solver.deduction.grid import Cells, Facts, each, grid_of
from jotto.solver.deduction.notes import Clue

Words = int
"""A set of words, one bit for each. Their order differs from run to run, so nothing may use it."""


class Lexicon:
    def __init__(self, rules: Rules, words: frozenset[str]) -> None:
        self._grid = grid = grid_of(rules)
        self._text = "".join(words)
        self._having: dict[Cells, Words] = {}
        self.everything: Words = (1 << len(words)) - 1
        points = np.frombuffer(self._text.encode("utf-32-le"), "<u4").reshape(-1, grid.length)
        columns = np.ascontiguousarray(points.T)
        repeating = 0
        for symbol in grid.symbols:
            places = [_as_bits(flags) for flags in columns == ord(symbol)]
            at_least = self._at_least(places)
            self._having.update(zip(each(grid.places_of[symbol]), places, strict=True))
            self._having.update(zip(each(grid.copies_of[symbol]), at_least[1:], strict=False))
            repeating |= at_least[2]
        if not rules.repeats:
            self.everything &= ~repeating

    def holding(self, facts: Facts) -> Words:
        grid, words = self._grid, self.everything
        for cell in each(facts & grid.cells):
            words &= self._having[cell]
        for cell in each(grid.opposite(facts) & grid.cells):
            words &= ~self._having[cell]
        return words

    def fitting(self, clue: Clue) -> Words:
        words = self.everything & self._exactly(clue.jots, clue.copies)
        if clue.bulls is None:
            return words & ~self.holding(clue.places)
        return words & self._exactly(clue.bulls, clue.places)

    def common(self, words: Words, facts: Facts) -> Facts:
        """Those of the facts that hold of all these words."""
        return sum(fact for fact in each(facts) if words & self.holding(fact) == words)

    def spell(self, words: Words) -> list[str]:
        length = self._grid.length
        ends = (word.bit_length() * length for word in each(words))
        return sorted(self._text[end - length : end] for end in ends)

    def _exactly(self, count: int, cells: Cells) -> Words:
        at_least = self._at_least([self._having[cell] for cell in each(cells)])
        return at_least[count] & ~at_least[count + 1] if count + 1 < len(at_least) else 0

    def _at_least(self, sets: list[Words]) -> list[Words]:
        """For each number, the words that are in at least so many of the sets."""
        at_least = [self.everything] + [0] * (len(sets) + 1)
        for seen, words in enumerate(sets, 1):
            for count in range(seen, 0, -1):
                at_least[count] |= at_least[count - 1] & words
        return at_least


def _as_bits(flags: NDArray[np.bool_]) -> Words:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


@lru_cache(maxsize=2)
def lexicon_of(rules: Rules) -> Lexicon:
    return Lexicon(rules, rules.vocabulary.guesses if rules.vocabulary else frozenset())
