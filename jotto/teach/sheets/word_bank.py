"""Puzzles on a list that is short enough to print. Their rows leave one word of the bank.

A child solves one by trying the bank's words of the right length against the rows, so no proof is
needed, and every word has a puzzle, however long it is. The rows are picked one at a time, each to
cross off as many of the remaining words as it can without doing the whole job alone. For CHIEN
among LAPIN and VACHE, one row crosses off LAPIN and another VACHE, so both have to be read.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from jotto.deduction.puzzles import Dice
from jotto.engine import Rules, Turn, repeats_a_symbol
from jotto.english import counted, listed
from jotto.modes import Grade
from jotto.teach.sheets.sheet import score_in_words

OFFERED = 150
"""How many guesses the rows of a puzzle are chosen from."""
FEWEST_WORDS = 15
FAMILIAR = 600
SHORTEST_PART = 3
MOST_NAMED = 6


@dataclass(frozen=True)
class BankPuzzle:
    rules: Rules
    answer: str
    rivals: tuple[str, ...]
    """The bank's other words of the same length."""

    def rows(self, guesses: Sequence[str], grade: Grade) -> tuple[Turn, ...]:
        """Choose rows that leave only the answer, and of which none could be left out."""
        offered = self._offered(guesses)
        left = list(self.rivals)
        turns: list[Turn] = []
        while offered and (left or not turns):
            best = max(offered, key=lambda turn: self._worth(turn, left, grade))
            offered.remove(best)
            turns.append(best)
            left = self._fitting(left, [best])
        for turn in list(turns):
            others = [each for each in turns if each != turn]
            if others and not self._fitting(self.rivals, others):
                turns = others
        return tuple(turns)

    def _offered(self, guesses: Sequence[str]) -> list[Turn]:
        """Return the rows to choose from: if they are enough, only those that leave some rival.

        A rival is a row only where nothing else crosses it off, as with an anagram in jots.
        """
        rules = self.rules
        playable = (g for g in guesses if rules.guess_repeats or not repeats_a_symbol(g))
        codes = dict.fromkeys(code for code in (*playable, *self.rivals) if code != self.answer)
        turns = [Turn(code, rules.reply(self.answer, code)) for code in codes]
        strangers = [turn for turn in turns if turn.guess not in self.rivals]
        partial = [turn for turn in strangers if self._fitting(self.rivals, [turn])]
        return partial if partial and not self._fitting(self.rivals, partial) else turns

    def _fitting(self, words: Sequence[str], turns: Sequence[Turn]) -> list[str]:
        return [word for word in words if not self.rules.disagreements(word, turns)]

    def _worth(self, turn: Turn, left: Sequence[str], grade: Grade) -> tuple[int, ...]:
        """Return a key by which the best next row sorts last.

        An easy row works by counting letters, and a hard one only by their places.
        """
        scores = [self.rules.reply(word, turn.guess) for word in left]
        crossed = sum(score != turn.feedback for score in scores)
        by_total = sum(score.jots != turn.feedback.jots for score in scores)
        suited = {Grade.EASY: by_total, Grade.MEDIUM: crossed, Grade.HARD: crossed - by_total}
        is_stranger = turn.guess not in self.rivals
        return crossed > 0, is_stranger, suited[grade], crossed, min(turn.feedback.jots, 2)

    def solution(self, turns: Sequence[Turn], written: Mapping[str, str]) -> Iterator[str]:
        """Yield a sentence for each row that crosses a word off."""
        rules = self.rules
        left = list(self.rivals)
        size = counted(rules.length, "letter")
        answer = written[self.answer]
        if not left:
            yield f"Only {answer} has {size}, and it fits every row."
            return
        yield f"{counted(len(left) + 1, 'word')} of the bank have {size}."
        for row, turn in enumerate(turns, 1):
            if crossed := [word for word in left if rules.disagreements(word, [turn])]:
                left = [word for word in left if word not in crossed]
                yield self._reason(row, turn, crossed, written)
        yield f"That leaves {answer}."

    def _reason(
        self, row: int, turn: Turn, crossed: Sequence[str], written: Mapping[str, str]
    ) -> str:
        """Say what a row crosses off, and work out the first of those words."""
        rules = self.rules
        names = listed(written[word] for word in crossed)
        if len(crossed) > MOST_NAMED:
            names = counted(len(crossed), "word")
        guess = "".join(map(rules.alphabet.spelling.capital, turn.guess))
        would_score = score_in_words(rules, rules.reply(crossed[0], turn.guess))
        return (
            f"Row {row} crosses off {names}. If it were {written[crossed[0]]}, {guess} would score "
            f"{would_score}, but it scored {score_in_words(rules, turn.feedback)}."
        )


def guesses_for(
    rules: Rules, everyday: Callable[[int], Sequence[str]], bank: Sequence[str], dice: Dice
) -> list[str]:
    """Everyday words of the right length, else two of them joined, else pieces of the bank."""

    def words(length: int) -> list[str]:
        known = everyday(length)[:FAMILIAR]
        return [word for word in known if not word.strip(rules.alphabet.symbols)]

    length = rules.length
    whole = words(length)
    if len(whole) >= FEWEST_WORDS:
        return dice.shuffled(whole)[:OFFERED]
    if length >= 2 * SHORTEST_PART:
        firsts = words(length // 2)
        seconds = words(length - length // 2)
        if firsts and seconds:
            return [dice.pick(firsts) + dice.pick(seconds) for _ in range(OFFERED)]
    others = list(bank) if len(bank) > 1 else list(rules.alphabet.symbols)
    return ["".join(dice.pick(others) for _ in range(length))[:length] for _ in range(OFFERED)]
