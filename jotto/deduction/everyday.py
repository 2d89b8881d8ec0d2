"""The words that a player could fairly take for the secret, who has seen no list of secrets."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from jotto.engine import Rules, Turn
from jotto.solver.candidates.codes import Codes, decode, encode
from jotto.solver.candidates.pools import CodeList

SPREAD = 4
"""The commonest word is taken to be this many times likelier again than the rarest."""


@dataclass(frozen=True)
class Everyday:
    rules: Rules
    words: tuple[str, ...]
    """The commonest first. Every secret that jotto could draw is among them."""
    rare: frozenset[str] = frozenset()
    """Legal words that few people know."""

    def candidates(self, turns: Iterable[Turn]) -> CodeList:
        return CodeList(self.rules, tuple(turns), self._codes)

    def fitting(self, turns: Iterable[Turn]) -> list[str]:
        return [decode(self.rules, code) for code in self.candidates(turns).codes]

    def likelihood(self, words: Iterable[str]) -> float:
        """Of the secret being one of these, on a scale that only serves for comparing."""
        head_start = len(self.words) / SPREAD
        return sum(1 / (head_start + self._ranks[word]) for word in words)

    def including(self, words: Iterable[str]) -> Self:
        return replace(self, words=tuple(dict.fromkeys([*self.words, *words])))

    @cached_property
    def _codes(self) -> Codes:
        return encode(self.rules, self.words)

    @cached_property
    def _ranks(self) -> dict[str, int]:
        return {word: rank for rank, word in enumerate(self.words)}
