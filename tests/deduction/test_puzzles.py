import subprocess
import sys
from dataclasses import replace

import pytest

from jotto.deduction import puzzles
from jotto.deduction.proof import QUICK_WORK, Proof
from jotto.deduction.puzzles import make_puzzle
from jotto.deduction.techniques.order import DIRECT, ONE_AT_A_TIME
from jotto.engine import Alphabet, InputError, Rules, repeats_a_symbol
from jotto.engine.steps import Technique
from jotto.modes import Grade
from tests.deduction.positions import check, colours, english, facts_of, left, numbers, words

BELOW = {Grade.EASY: (), Grade.MEDIUM: ONE_AT_A_TIME, Grade.HARD: DIRECT}
CLASS_LIST = "bread chair table house plant water light mouse cloud stone train dream"


def without_each(turns):
    return [turns[:row] + turns[row + 1 :] for row in range(len(turns))]


def reached_below(puzzle):
    proof = Proof(puzzle.position, QUICK_WORK)
    list(proof.direct(BELOW[puzzle.grade]))
    return proof.so_far


def check_grade(puzzle):
    techniques = {step.technique for step in puzzle.steps} - {Technique.ARRANGE}
    hardest = max(map(list(Technique).index, techniques), default=0)
    limits = [Technique.COMPARE_ROWS, Technique.SUPPOSE]
    assert list(Grade)[sum(hardest >= list(Technique).index(t) for t in limits)] is puzzle.grade
    assert not reached_below(puzzle).solved


@pytest.mark.parametrize("grade", Grade)
@pytest.mark.parametrize(
    "rules",
    [
        numbers(),
        numbers(3),
        colours(),
        colours(repeats=False, guess_repeats=False),
        Rules(Alphabet("rbg_", "colour", ("red", "blue", "green", "blank")), 5, repeats=True),
    ],
)
def test_a_code_puzzle_has_one_answer_no_spare_row_and_its_grade(rules, grade):
    for seed in "ab":
        puzzle = make_puzzle(rules, grade, seed)
        assert left(rules, puzzle.turns) == {puzzle.answer}
        assert all(len(left(rules, fewer)) > 1 for fewer in without_each(puzzle.turns))
        assert rules.guess_repeats or not any(repeats_a_symbol(t.guess) for t in puzzle.turns)
        check(puzzle.position, puzzle.steps)
        assert left(rules, facts=facts_of(puzzle.steps)) == {puzzle.answer}
        check_grade(puzzle)


def check_words(rules, puzzle):
    vocabulary = rules.vocabulary
    legal = [word for word in vocabulary.guesses if not repeats_a_symbol(word)]
    misses = [rules.disagreements(word, puzzle.turns).keys() for word in legal]
    assert [word for word, rows in zip(legal, misses, strict=True) if not rows] == [puzzle.answer]
    assert all({row} in misses for row in range(1, len(puzzle.turns) + 1))
    assert puzzle.answer in vocabulary.secrets
    assert {turn.guess for turn in puzzle.turns} <= {*vocabulary.secrets, *vocabulary.familiar}
    assert not any(step.dictionary for step in puzzle.steps[:-1])
    assert all(fact.holds_of(puzzle.answer) for fact in facts_of(puzzle.steps))
    check_grade(puzzle)


@pytest.mark.parametrize("grade", Grade)
@pytest.mark.parametrize("options", [{}, {"length": 4, "jots": True}])
def test_a_word_puzzle_has_one_answer_among_all_words(options, grade):
    puzzle = make_puzzle(english(**options), grade, "a")
    check_words(puzzle.rules, puzzle)
    assert not reached_below(puzzle).symbols_found


@pytest.mark.parametrize("grade", [Grade.EASY, Grade.MEDIUM])
def test_a_class_list_makes_puzzles_without_its_blocked_words(grade):
    rules = words(CLASS_LIST, blocked=frozenset({"plant"}))
    for seed in "abc":
        check_words(rules, make_puzzle(rules, grade, seed))


def test_jots_make_a_puzzle_only_where_few_orders_are_possible():
    rules = colours(jots=True)
    puzzle = make_puzzle(rules, Grade.EASY, "a")
    assert left(rules, puzzle.turns) == {puzzle.answer}
    with pytest.raises(InputError, match=r"24 orders.*Leave out --jots"):
        make_puzzle(replace(rules, repeats=False), Grade.EASY, "a")


@pytest.mark.parametrize("rules", [words("cat"), words("cat dog"), colours(1, 2)])
def test_where_there_is_no_puzzle_the_error_gives_a_remedy(rules, monkeypatch):
    monkeypatch.setattr(puzzles, "WORK", 30_000)
    with pytest.raises(InputError, match=r"No hard puzzle .* Try another grade"):
        make_puzzle(rules, Grade.HARD, "a")


@pytest.mark.slow
def test_a_seed_fixes_the_puzzle_whatever_the_hashing(monkeypatch, request):
    program = (
        "from tests.deduction.positions import *; from jotto.deduction.puzzles import *\n"
        "for rules in numbers(), english():\n"
        "    puzzle = make_puzzle(rules, Grade.MEDIUM, 'daily')\n"
        "    print(puzzle.turns, puzzle.steps)"
    )
    outputs = set()
    for hashing in "12":
        monkeypatch.setenv("PYTHONHASHSEED", hashing)
        command = [sys.executable, "-c", program]
        outputs.add(subprocess.check_output(command, cwd=request.config.rootpath))
    assert len(outputs) == 1


def test_a_change_that_would_alter_the_dailies_is_noticed():
    puzzle = make_puzzle(numbers(), Grade.MEDIUM, "daily")
    assert (puzzle.answer, [turn.guess for turn in puzzle.turns]) == (
        "2598",
        ["6385", "0238", "5219", "4793"],
    )
