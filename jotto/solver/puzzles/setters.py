"""Where a puzzle's answer and guesses come from, for codes and for words."""

import random
from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import permutations
from operator import and_
from typing import TypeVar

from jotto.engine import Rules, Turn, repeats_a_symbol
from jotto.solver.deduction.effort import Effort
from jotto.solver.deduction.grid import grid_of
from jotto.solver.deduction.lexicon import Words, lexicon_of
from jotto.solver.deduction.notes import Notes, read_clues
from jotto.solver.deduction.witnesses import Witnesses

T = TypeVar("T")

CODES_OFFERED = 40
WORDS_OFFERED = 16
"""How many guesses the rows of a draft are chosen from."""


class Dice:
    """Python keeps only `random()` the same from version to version, so nothing else is used."""

    def __init__(self, seed: str) -> None:
        self.roll = random.Random(seed).random

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self.roll() * len(items))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self.roll())


class CodeSetter:
    def __init__(self, rules: Rules, dice: Dice) -> None:
        self._rules, self._dice = rules, dice

    def answer(self) -> str:
        rules = self._rules
        if rules.jots and rules.repeats:
            # Each wrong order costs a row, so the answer must have few orders.
            usual, other = self._dice.shuffled(rules.alphabet.symbols)[:2]
            odd = self._dice.pick([usual, other, other, other])
            return "".join(self._dice.shuffled(odd + usual * (rules.length - 1)))
        return self._code(rules.repeats)

    def guesses(self, answer: str) -> list[str]:
        repeats = self._rules.repeats
        return [self._code(repeats) for _ in range(CODES_OFFERED)]

    def forced(self, answer: str) -> list[str]:
        """The guesses that no puzzle can do without. Only its own row rules out an anagram."""
        if not self._rules.jots:
            return []
        orders = {answer}
        if self._rules.repeats:
            orders.update(answer[place:] + answer[:place] for place in range(len(answer)))
        else:
            orders.update(map("".join, permutations(answer)))
        return sorted(orders - {answer})

    def settles(self, turns: Sequence[Turn], effort: Effort) -> bool:
        """Whether only one code fits."""
        notes = Notes(grid_of(self._rules), read_clues(self._rules, turns))
        return len(Witnesses(notes, effort).find(notes, most=2)) == 1

    def _code(self, repeats: bool) -> str:
        symbols, length = self._rules.alphabet.symbols, self._rules.length
        if repeats:
            return "".join(self._dice.pick(symbols) for _ in range(length))
        return "".join(self._dice.shuffled(symbols)[:length])


class WordSetter:
    def __init__(
        self, rules: Rules, dice: Dice, answers: Sequence[str], words: Sequence[str]
    ) -> None:
        self._rules, self._dice, self._answers = rules, dice, answers
        self._grid, self._lexicon = grid_of(rules), lexicon_of(rules)
        playable = (word for word in words if rules.guess_repeats or not repeats_a_symbol(word))
        self._letters = {word: self._grid.copies_in(word) for word in playable}
        self._words = list(self._letters)
        self._fitting = lru_cache(WORDS_OFFERED)(self._fit)

    def answer(self) -> str:
        return self._dice.pick(self._answers)

    def guesses(self, answer: str) -> list[str]:
        """Logic finds letters only among rows that keep to a few, so these share their decoys."""
        right = self._grid.copies_in(answer)
        others = {word: letters for word, letters in self._letters.items() if letters != right}
        if not others:
            return []
        sample = [self._letters[self._dice.pick(self._words)] for _ in range(WORDS_OFFERED // 2)]
        strange = ~(right | min(sample, key=lambda letters: (letters & right).bit_count()))
        return sorted(others, key=lambda word: (others[word] & strange).bit_count())[:WORDS_OFFERED]

    def forced(self, answer: str) -> list[str]:
        return []

    def settles(self, turns: Sequence[Turn], effort: Effort) -> bool:
        """Whether only one legal word fits."""
        effort.spend(20 * len(turns))
        return reduce(and_, map(self._fitting, turns), self._lexicon.everything).bit_count() == 1

    def _fit(self, turn: Turn) -> Words:
        return self._lexicon.fitting(*read_clues(self._rules, [turn]))


Setter = CodeSetter | WordSetter
