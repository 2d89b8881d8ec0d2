"""Puzzles: a few rows with one answer, none to spare, and too hard for the grade below."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from jotto.engine import InputError, Pool, Position, Rules, Turn, Vocabulary
from jotto.engine.phrases import counted
from jotto.engine.steps import Step
from jotto.modes import Grade
from jotto.solver.deduction.effort import Effort, TiredError
from jotto.solver.deduction.explainer import explain
from jotto.solver.deduction.grid import grid_of
from jotto.solver.deduction.notes import Notes, read_clues
from jotto.solver.deduction.techniques.order import IN_PAIRS, ONE_AT_A_TIME, exhaust
from jotto.solver.deduction.wording.narrator import narrate
from jotto.solver.puzzles.grading import Ending, solve
from jotto.solver.puzzles.setters import CodeSetter, Dice, Setter, WordSetter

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
WORD_BANK = 200
"""The most words that a solver can be asked to read through."""


@dataclass(frozen=True)
class Puzzle:
    turns: tuple[Turn, ...]
    answer: str = field(repr=False)
    grade: Grade
    steps: tuple[Step, ...] = field(repr=False)
    """The worked solution, with only the steps that the answer needs."""
    rules: Rules

    @property
    def position(self) -> Position:
        return Position(self.rules, self.turns, Pool.DICTIONARY)


def make_puzzle(rules: Rules, grade: Grade, seed: str, everyday: Sequence[str] = ()) -> Puzzle:
    """The same puzzle for the same arguments, on any machine.

    `everyday` words serve as clues where a short list accepts a whole language's guesses.
    """
    _check_jots(rules)
    dice = Dice(f"{grade} {seed}")
    for setter, ending, work in _plans(rules, grade, dice, everyday):
        effort = Effort(work)
        with suppress(TiredError):
            return next(_puzzles(rules, grade, setter, ending, dice, effort))
    raise InputError(_no_puzzle(rules, grade))


def worked_solution(position: Position, answer: str, grade: Grade) -> tuple[Step, ...]:
    """For a puzzle that was saved without its steps."""
    for _, ending, work in _plans(position.rules, grade, Dice(""), ()):
        with suppress(TiredError):
            if solution := solve(position, answer, grade, ending, Effort(work)):
                return narrate(position.rules, solution)
    return explain(position).steps


def _plans(
    rules: Rules, grade: Grade, dice: Dice, everyday: Sequence[str]
) -> Iterator[tuple[Setter, Ending, int]]:
    """The best kind of puzzle first, each with the work that it is worth."""
    words = rules.vocabulary
    if not words:
        yield CodeSetter(rules, dice), Ending.PLACES, 4 * WORK
        return
    familiar = (words.secrets + words.familiar)[:FAMILIAR]
    setter = WordSetter(rules, dice, words.secrets, familiar)
    if len(words.guesses) <= WORD_BANK:
        yield setter, Ending.WORD_BANK, WORK // 3
        if grade is Grade.EASY:
            yield setter, Ending.CROSSING_OFF, WORK // 3
        return
    if len(familiar) <= WORD_BANK:
        yield setter, Ending.LETTERS, WORK // 10
        yield setter, Ending.MOST_LETTERS, WORK // 10
        setter = WordSetter(rules, dice, words.secrets, [*familiar, *_others(words, everyday)])
    yield setter, Ending.LETTERS, WORK
    yield setter, Ending.MOST_LETTERS, 4 * WORK


def _others(words: Vocabulary, everyday: Sequence[str]) -> list[str]:
    """Clues for a list whose own words are too few to pin down one of all that it accepts."""
    allowed = words.guesses - words.blocked
    return [word for word in everyday if word in allowed][:FAMILIAR]


def _puzzles(
    rules: Rules, grade: Grade, setter: Setter, ending: Ending, dice: Dice, effort: Effort
) -> Iterator[Puzzle]:
    """Draft rows, drop the spare ones, and keep what turns out to be of the right grade."""
    while True:
        effort.spend(ANSWER_WORK)
        answer = setter.answer()
        guesses = [guess for guess in setter.guesses(answer) if guess != answer]
        forced, offered = (_scored(rules, answer, g) for g in (setter.forced(answer), guesses))
        if grade is Grade.HARD and ending is Ending.LETTERS:
            # A very high or very low score gives letters away without any supposing.
            offered = [turn for turn in offered if abs(2 * turn.feedback.jots - rules.length) <= 2]
        for _ in range(DRAFTS):
            drafted = _draft(rules, grade, setter, forced, dice.shuffled(offered), effort)
            turns = _without_spares(setter, drafted, effort)
            if len(turns) < _fewest_rows(rules, ending):
                continue
            position = Position(rules, tuple(dice.shuffled(turns)), Pool.DICTIONARY)
            if solution := solve(position, answer, grade, ending, effort):
                yield Puzzle(position.turns, answer, grade, narrate(rules, solution), rules)


def _draft(
    rules: Rules,
    grade: Grade,
    setter: Setter,
    forced: Sequence[Turn],
    offered: Sequence[Turn],
    effort: Effort,
) -> list[Turn]:
    """Rows with one answer, each the best of a few for what the grade's techniques find."""
    turns, grid, known = list(forced), grid_of(rules), 0
    methods = ONE_AT_A_TIME if grade is Grade.EASY else ONE_AT_A_TIME + IN_PAIRS
    step = 1 if grade is Grade.HARD else min(CHOICES, 1 + len(offered) // 5)
    for start in range(0, len(offered), step)[: max(0, rules.length + EXTRA_ROWS - len(turns))]:
        best = offered[start]
        if step > 1:
            choices = (read_clues(rules, [*turns, turn]) for turn in offered[start : start + step])
            outcomes = (exhaust(Notes(grid, clues, known), methods, effort) for clues in choices)
            notes = min(outcomes, key=_doubt)
            best, known = notes.clues[-1].turn, notes.known
        turns.append(best)
        if setter.settles(turns, effort):
            return turns
    return []


def _without_spares(setter: Setter, turns: list[Turn], effort: Effort) -> list[Turn]:
    for turn in turns:
        fewer = [other for other in turns if other is not turn]
        if setter.settles(fewer, effort):
            turns = fewer
    return turns


def _doubt(notes: Notes) -> int:
    return notes.open.bit_count() + 3 * (notes.open & notes.grid.first_copies).bit_count()


def _scored(rules: Rules, answer: str, guesses: Sequence[str]) -> list[Turn]:
    return [Turn(guess, rules.reply(answer, guess)) for guess in guesses]


def _fewest_rows(rules: Rules, ending: Ending) -> int:
    if ending is Ending.PLACES:
        return min(3, rules.length)
    return 1 if ending is Ending.CROSSING_OFF else 2


def _check_jots(rules: Rules) -> None:
    orders, size = math.factorial(rules.length), counted(rules.length, rules.alphabet.noun)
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
