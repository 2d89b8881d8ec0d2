"""What the codebreaker knows: the rules, the turns so far, and where the secret can come from."""

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Self

from jotto.engine.rules import Rules
from jotto.engine.scoring import Turn, repeats_a_symbol


class Pool(IntEnum):
    """The possible secrets, which depend on who chose. Each pool includes the ones before it."""

    LISTED = 0
    """jotto drew it from the vocabulary's secrets."""
    DICTIONARY = 1
    """A person chose it among the words that the vocabulary accepts."""
    CODES = 2
    """It can be any code, whether or not the vocabulary has it."""


@dataclass(frozen=True)
class Position:
    """All advice rests on one of these. It never holds the secret, and its pool always does."""

    rules: Rules
    turns: tuple[Turn, ...] = ()
    pool: Pool = Pool.LISTED
    banned: frozenset[str] = frozenset()
    """Words that the player does not want named. One may still be the secret."""

    def __post_init__(self) -> None:
        if not self.rules.vocabulary:
            object.__setattr__(self, "pool", Pool.CODES)

    def allows(self, code: str) -> bool:
        """Whether this code could be the secret."""
        rules, words = self.rules, self.rules.vocabulary
        legal = rules.repeats or not repeats_a_symbol(code)
        if words and self.pool is not Pool.CODES:
            legal &= code in (words.secrets if self.pool is Pool.LISTED else words.guesses)
        return legal and not rules.disagreements(code, self.turns)

    def may_name(self, code: str) -> bool:
        """A blocked or banned word is never printed, unless a person typed it."""
        words = self.rules.vocabulary
        unwanted = code in self.banned or (words is not None and code in words.blocked)
        return not unwanted or any(turn.guess == code for turn in self.turns)

    def before(self, row: int) -> Self:
        """As it stood when this row, counted from 1, was about to be played."""
        return replace(self, turns=self.turns[: row - 1])
