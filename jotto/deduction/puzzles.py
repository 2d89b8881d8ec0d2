"""Puzzles: a few rows with one answer, none to spare, and too hard for the grade below."""

import math
import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache, reduce
from itertools import permutations
from operator import and_
from typing import TypeVar

from jotto.budget import OutOfWorkError, Work
from jotto.deduction.explainer import explain, narrate
from jotto.deduction.findings import Finding, Known, argument, read_clues
from jotto.deduction.grid import each, grid_of
from jotto.deduction.proof import Proof, Witnesses
from jotto.deduction.techniques.order import DIRECT, IN_PAIRS, ONE_AT_A_TIME, exhaust
from jotto.deduction.techniques.suppositions import size, suppose
from jotto.deduction.techniques.word_sense import Words, WordSense, lexicon_of
from jotto.engine import InputError, Pool, Position, Rules, Turn, Vocabulary, repeats_a_symbol
from jotto.engine.steps import Step
from jotto.english import counted
from jotto.modes import Grade

MOST_SUPPOSITIONS = 3
LONGEST_SUPPOSITION = 7
GRADING_WORK = 400_000


class Goal(Enum):
    """How far the reasoning has to go."""

    PLACES = auto()
    """It puts every symbol in its place."""
    LETTERS = auto()
    """It finds every letter, and they make one word that fits."""
    MOST_LETTERS = auto()
    """It finds most letters, and its facts leave one word."""
    WORD_BANK = auto()
    """Its facts leave one word of a list that is short enough to read."""
    CROSSING_OFF = auto()
    """Each word of such a list is tried against the rows."""

    def symbols_needed(self, length: int) -> int:
        if self in (Goal.PLACES, Goal.LETTERS):
            return length
        return length // 2 + 1 if self is Goal.MOST_LETTERS else 0


def solve(position: Position, answer: str, grade: Grade, ending: Goal, work: Work) -> list[Finding]:
    """Return a puzzle's worked solution.

    It is empty if this grade is too low or too high for it.
    """
    proof = Proof(position, GRADING_WORK)
    try:
        return _solve(proof, answer, grade, ending) if _provable(proof, answer, ending) else []
    except OutOfWorkError:
        return []
    finally:
        work.spend(proof.work.done)


def _provable(proof: Proof, answer: str, ending: Goal) -> bool:
    """Say quickly whether any reasoning could find enough letters. Most drafts fail this."""
    if ending is Goal.PLACES:
        return True
    grid = proof.grid
    spare = len(answer) - ending.symbols_needed(len(answer))
    for cell in each(grid.copies_in(answer)):
        # If some code without this letter fits the rows, logic cannot show that it is in.
        if proof.witnesses.find(proof.so_far.adding(grid.no(cell))):
            spare -= 1
        if spare < 0:
            return False
    return True


def _solve(proof: Proof, answer: str, grade: Grade, ending: Goal) -> list[Finding]:
    """Return a puzzle's solution at its grade, or nothing if the grade does not suit it.

    It does not suit if an easier grade's methods are enough, or if its own are not.
    """
    for level, methods in (Grade.EASY, ONE_AT_A_TIME), (Grade.MEDIUM, DIRECT):
        proof.run_direct(methods)
        if level is grade:
            return _finish(proof, ending)
        # A reader with a feel for words needs no more than facts that leave only one.
        if _finish(proof, ending) or (ending is not Goal.PLACES and _finish(proof, Goal.WORD_BANK)):
            return []
    # The answer is known to be the only one, so no search is needed to tell what can be proved.
    grid = proof.grid
    copies = grid.copies_in(answer)
    goals = copies | grid.no(grid.first_copies & ~copies)
    if ending is not Goal.LETTERS:
        goals = grid.implied(goals | grid.places_in(answer))
    for _ in range(MOST_SUPPOSITIONS):
        finding = suppose(proof.so_far, proof.worth_trying(goals), proof.work)
        if not finding or size(finding) > LONGEST_SUPPOSITION:
            break
        proof.add(finding)
        proof.run_direct()
        if solution := _finish(proof, ending):
            return solution
    return []


def _finish(proof: Proof, ending: Goal) -> list[Finding]:
    """Return the findings that lead to the answer, or nothing if the proof has not got that far."""
    grid = proof.grid
    so_far = proof.so_far
    if so_far.solved:
        return argument(grid, so_far.yes & grid.place_cells, proof.findings)
    found = (so_far.yes & grid.copy_cells).bit_count()
    if ending is Goal.PLACES or found < ending.symbols_needed(grid.length):
        return []
    sense = WordSense(proof.position, so_far.clues)
    last = sense.arrange(so_far, with_rows=ending in (Goal.LETTERS, Goal.CROSSING_OFF))
    return [*argument(grid, last.given, proof.findings), last] if last else []


T = TypeVar("T")

CODES_OFFERED = 40
WORDS_OFFERED = 16
"""How many guesses the rows of a draft are chosen from."""


class Dice:
    """Seeded choices that are the same on every Python version.

    Python promises that only of `random()`, so nothing else is used.
    """

    def __init__(self, seed: str) -> None:
        self.roll = random.Random(seed).random

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self.roll() * len(items))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self.roll())


class CodeSetter:
    """Offers answers and rows for a number or colour puzzle."""

    def __init__(self, rules: Rules, dice: Dice) -> None:
        self._rules = rules
        self._dice = dice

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
        """Return the guesses that no puzzle can do without.

        Only its own row rules out an anagram.
        """
        if not self._rules.jots:
            return []
        orders = {answer}
        if self._rules.repeats:
            orders.update(answer[place:] + answer[:place] for place in range(len(answer)))
        else:
            orders.update(map("".join, permutations(answer)))
        return sorted(orders - {answer})

    def settles(self, turns: Sequence[Turn], work: Work) -> bool:
        """Say whether only one code fits."""
        so_far = Known(grid_of(self._rules), read_clues(self._rules, turns))
        return len(Witnesses(so_far, work).find(so_far, most=2)) == 1

    def _code(self, repeats: bool) -> str:
        symbols = self._rules.alphabet.symbols
        length = self._rules.length
        if repeats:
            return "".join(self._dice.pick(symbols) for _ in range(length))
        return "".join(self._dice.shuffled(symbols)[:length])


class WordSetter:
    """Offers answers and rows for a word puzzle."""

    def __init__(
        self, rules: Rules, dice: Dice, answers: Sequence[str], words: Sequence[str]
    ) -> None:
        self._rules = rules
        self._dice = dice
        self._answers = answers
        self._grid = grid_of(rules)
        self._lexicon = lexicon_of(rules)
        playable = (word for word in words if rules.guess_repeats or not repeats_a_symbol(word))
        self._letters = {word: self._grid.copies_in(word) for word in playable}
        self._words = list(self._letters)
        self._fitting = lru_cache(WORDS_OFFERED)(self._fit)

    def answer(self) -> str:
        return self._dice.pick(self._answers)

    def guesses(self, answer: str) -> list[str]:
        """Choose words to make rows from, which share their wrong letters with each other.

        Logic finds letters only among rows that keep to a few.
        """
        right = self._grid.copies_in(answer)
        others = {word: letters for word, letters in self._letters.items() if letters != right}
        if not others:
            return []
        sample = [self._letters[self._dice.pick(self._words)] for _ in range(WORDS_OFFERED // 2)]
        strange = ~(right | min(sample, key=lambda letters: (letters & right).bit_count()))
        return sorted(others, key=lambda word: (others[word] & strange).bit_count())[:WORDS_OFFERED]

    def forced(self, answer: str) -> list[str]:
        return []

    def settles(self, turns: Sequence[Turn], work: Work) -> bool:
        """Say whether only one legal word fits."""
        work.spend(20 * len(turns))
        return reduce(and_, map(self._fitting, turns), self._lexicon.everything).bit_count() == 1

    def _fit(self, turn: Turn) -> Words:
        return self._lexicon.fitting(*read_clues(self._rules, [turn]))


Setter = CodeSetter | WordSetter


WORK = 3_000_000
"""For each way of ending a puzzle, before the next best is tried."""
ANSWER_WORK = 2_000
DRAFTS = 12
"""How many sets of rows are tried for one answer."""
EXTRA_ROWS = 3
"""How many more rows than places a puzzle may have."""
CHOICES = 4
"""How many guesses compete for each row."""
FAMILIAR = 1_500
"""How many of the commonest words serve as clues."""
LONG_WORD = 8
WORD_BANK = 200
"""The most words that a solver can be asked to read through."""


@dataclass(frozen=True)
class Puzzle:
    """A few turns that only one answer fits, with the reasoning that finds it."""

    turns: tuple[Turn, ...]
    answer: str = field(repr=False)
    grade: Grade
    steps: tuple[Step, ...] = field(repr=False)
    """The worked solution, with only the steps that the answer needs."""
    rules: Rules

    @property
    def position(self) -> Position:
        return Position(self.rules, self.turns, Pool.DICTIONARY)


def grades_for(rules: Rules) -> tuple[Grade, ...]:
    """Return the grades that these rules have puzzles in, the easiest first."""
    is_long = rules.vocabulary and len(rules.vocabulary.guesses) > WORD_BANK
    return (Grade.MEDIUM,) if is_long and rules.length >= LONG_WORD else tuple(Grade)


def make_puzzle(rules: Rules, grade: Grade, seed: str, everyday: Sequence[str] = ()) -> Puzzle:
    """Make a puzzle. The same arguments give the same one on any machine.

    `everyday` words serve as clues where a short list accepts a whole language's guesses.
    """
    _check_jots(rules)
    possible = grades_for(rules)
    if grade not in possible:
        raise InputError(
            f"Words of {LONG_WORD} letters or more share too few letters for {grade} puzzles. "
            f"Use --grade {possible[0]}, or a shorter length."
        )
    dice = Dice(f"{grade} {seed}")
    for setter, ending, allowed in _plans(rules, grade, dice, everyday):
        work = Work(allowed)
        with suppress(OutOfWorkError):
            return next(_puzzles(rules, grade, setter, ending, dice, work))
    raise InputError(_no_puzzle(rules, grade))


def worked_solution(position: Position, answer: str, grade: Grade) -> tuple[Step, ...]:
    """Work out the solution of a puzzle again, since a saved one has no steps."""
    for _, ending, allowed in _plans(position.rules, grade, Dice(""), ()):
        with suppress(OutOfWorkError):
            if solution := solve(position, answer, grade, ending, Work(allowed)):
                return narrate(position.rules, solution)
    return explain(position).steps


def _plans(
    rules: Rules, grade: Grade, dice: Dice, everyday: Sequence[str]
) -> Iterator[tuple[Setter, Goal, int]]:
    """Yield the ways to make a puzzle, the best first, each with the work that it is worth."""
    words = rules.vocabulary
    if not words:
        yield CodeSetter(rules, dice), Goal.PLACES, 4 * WORK
        return
    familiar = (words.secrets + words.familiar)[:FAMILIAR]
    setter = WordSetter(rules, dice, words.secrets, familiar)
    if len(words.guesses) <= WORD_BANK:
        yield setter, Goal.WORD_BANK, WORK // 3
        if grade is Grade.EASY:
            yield setter, Goal.CROSSING_OFF, WORK // 3
        return
    if len(familiar) <= WORD_BANK:
        yield setter, Goal.LETTERS, WORK // 10
        yield setter, Goal.MOST_LETTERS, WORK // 10
        setter = WordSetter(rules, dice, words.secrets, [*familiar, *_others(words, everyday)])
    yield setter, Goal.LETTERS, WORK
    yield setter, Goal.MOST_LETTERS, 4 * WORK


def _others(words: Vocabulary, everyday: Sequence[str]) -> list[str]:
    """Return further clues, for a list whose own words are too few to pin a secret down."""
    allowed = words.guesses - words.blocked
    return [word for word in everyday if word in allowed][:FAMILIAR]


def _puzzles(
    rules: Rules, grade: Grade, setter: Setter, ending: Goal, dice: Dice, work: Work
) -> Iterator[Puzzle]:
    """Draft rows, drop the spare ones, and keep what turns out to be of the right grade."""
    while True:
        work.spend(ANSWER_WORK)
        answer = setter.answer()
        guesses = [guess for guess in setter.guesses(answer) if guess != answer]
        forced, offered = (_scored(rules, answer, g) for g in (setter.forced(answer), guesses))
        if grade is Grade.HARD and ending is Goal.LETTERS:
            # A very high or very low score gives letters away without any supposing.
            offered = [turn for turn in offered if abs(2 * turn.feedback.jots - rules.length) <= 2]
        for _ in range(DRAFTS):
            drafted = _draft(rules, grade, setter, forced, dice.shuffled(offered), work)
            turns = _without_spares(setter, drafted, work)
            if len(turns) < _fewest_rows(rules, ending):
                continue
            position = Position(rules, tuple(dice.shuffled(turns)), Pool.DICTIONARY)
            if solution := solve(position, answer, grade, ending, work):
                yield Puzzle(position.turns, answer, grade, narrate(rules, solution), rules)


def _draft(
    rules: Rules,
    grade: Grade,
    setter: Setter,
    forced: Sequence[Turn],
    offered: Sequence[Turn],
    work: Work,
) -> list[Turn]:
    """Add rows until only one answer fits them. Return nothing if that would take too many.

    Below the hard grade, each row is the best of a few, by how much the grade's techniques find.
    """
    grid = grid_of(rules)
    methods = ONE_AT_A_TIME if grade is Grade.EASY else ONE_AT_A_TIME + IN_PAIRS
    group_size = 1 if grade is Grade.HARD else min(CHOICES, 1 + len(offered) // 5)
    groups = [offered[start : start + group_size] for start in range(0, len(offered), group_size)]
    room = max(0, rules.length + EXTRA_ROWS - len(forced))

    turns = list(forced)
    known = 0
    for group in groups[:room]:
        best = group[0]
        if group_size > 1:
            choices = (read_clues(rules, [*turns, turn]) for turn in group)
            outcomes = (exhaust(Known(grid, clues, known), methods, work) for clues in choices)
            so_far = min(outcomes, key=_doubt)
            best = so_far.clues[-1].turn
            known = so_far.known
        turns.append(best)
        if setter.settles(turns, work):
            return turns
    return []


def _without_spares(setter: Setter, turns: list[Turn], work: Work) -> list[Turn]:
    """Drop each row that the answer is still unique without."""
    for turn in turns:
        fewer = [other for other in turns if other is not turn]
        if setter.settles(fewer, work):
            turns = fewer
    return turns


def _doubt(so_far: Known) -> int:
    """Measure how much is still open. A doubt about whether a symbol is in counts four times."""
    return so_far.open.bit_count() + 3 * (so_far.open & so_far.grid.first_copies).bit_count()


def _scored(rules: Rules, answer: str, guesses: Sequence[str]) -> list[Turn]:
    return [Turn(guess, rules.reply(answer, guess)) for guess in guesses]


def _fewest_rows(rules: Rules, ending: Goal) -> int:
    if ending is Goal.PLACES:
        return min(3, rules.length)
    return 1 if ending is Goal.CROSSING_OFF else 2


def _check_jots(rules: Rules) -> None:
    orders = math.factorial(rules.length)
    size = counted(rules.length, rules.alphabet.noun)
    any_order = rules.jots and not rules.vocabulary and not rules.repeats
    if any_order and orders > rules.length + EXTRA_ROWS:
        raise InputError(
            f"Jots cannot tell the {orders:,} orders of {size} apart, so a few rows never leave "
            "one answer. Leave out --jots, or allow --repeats."
        )


def _no_puzzle(rules: Rules, grade: Grade) -> str:
    none = f"No {grade} puzzle with one answer and no spare row was found"
    if not rules.vocabulary:
        size = f"{rules.length} by {counted(len(rules.alphabet), rules.alphabet.noun)}"
        return f"{none} for {size}. Try another grade, or a length of 4 or 5."
    words = f"{counted(len(rules.vocabulary.guesses), 'word')} of {counted(rules.length, 'letter')}"
    return f"{none} among {words}. Try another grade, a length near 5, or a list with more words."
