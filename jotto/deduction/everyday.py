"""The one set of words that the coach thinks with: the everyday words.

A player has seen no list of secrets, and can only think of ordinary words. So every count, hint,
suggested guess, review and par rests on the same ordinary words, each as likely as any other. The
set widens to the whole dictionary only when the secret turns out not to be in it.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from jotto.engine import Pool, Position, Rules, Turn, Vocabulary, repeats_a_symbol
from jotto.solver.candidates.codes import Codes, decode, encode
from jotto.solver.candidates.pools import CodeList


@dataclass(frozen=True)
class Everyday:
    """The words that the coach takes to be possible secrets in one game."""

    rules: Rules
    """The game's rules, in which the everyday words are all that may be suggested."""
    words: tuple[str, ...]
    """The words that could be the secret, the commonest first."""
    is_widened: bool = False
    """Whether they are the whole dictionary's."""
    plain_guesses: tuple[str, ...] = ()
    """Further words that anyone knows, such as plurals. They are never taken for the secret."""

    @classmethod
    def of(cls, rules: Rules, words: Iterable[str], plain_guesses: Iterable[str] = ()) -> Self:
        """Make the set for a game, from the words that are everyday ones in it."""
        assert rules.vocabulary
        legal = rules.vocabulary.guesses
        blocked = rules.vocabulary.blocked
        vocabulary = Vocabulary(tuple(words), legal, blocked=blocked)
        plain = tuple(word for word in plain_guesses if word in legal and word not in blocked)
        return cls(replace(rules, vocabulary=vocabulary), vocabulary.secrets, plain_guesses=plain)

    @property
    def noun(self) -> str:
        """What a count calls one of the words."""
        return "word" if self.is_widened else "everyday word"

    @property
    def suggestible(self) -> list[str]:
        """The words that a hint may offer as an experiment."""
        assert self.rules.vocabulary
        return list(dict.fromkeys([*self.rules.vocabulary.secrets, *self.plain_guesses]))

    def candidates(self, turns: Iterable[Turn]) -> CodeList:
        """Return the words that fit the turns, in the form that the solver takes."""
        return CodeList(self.rules, tuple(turns), self._codes)

    def fitting(self, turns: Iterable[Turn]) -> list[str]:
        """Return the words that fit the turns, the commonest first."""
        return [decode(self.rules, code) for code in self.candidates(turns).codes]

    def in_play(self, turns: Iterable[Turn]) -> Self:
        """Return the set for a game that goes on. It widens if no everyday word fits."""
        return self if self.candidates(turns).count else self._widened()

    def in_review(self, turns: Iterable[Turn], secret: str) -> Self:
        """Return the set for a finished game.

        A legal word that the player tried, and that fitted every row before it, is one that they
        could take for the secret, and so joins the set.
        """
        position = Position(self.rules, tuple(turns), Pool.DICTIONARY)
        tried = [
            turn.guess
            for row, turn in enumerate(position.turns, 1)
            if position.before(row).allows(turn.guess)
        ]
        return self.for_secret(secret)._including(tried)

    def for_secret(self, secret: str) -> Self:
        """Return the set, widened if this secret is not in it."""
        return self if secret in self.words else self._widened()._including([secret])

    def _widened(self) -> Self:
        assert self.rules.vocabulary
        legal = sorted(self.rules.vocabulary.guesses)
        possible = (word for word in legal if self.rules.repeats or not repeats_a_symbol(word))
        return replace(self._including(possible), is_widened=True)

    def _including(self, words: Iterable[str]) -> Self:
        return replace(self, words=tuple(dict.fromkeys([*self.words, *words])))

    @cached_property
    def _codes(self) -> Codes:
        return encode(self.rules, self.words)
