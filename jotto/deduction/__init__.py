"""What the turns prove, how to say it, and the puzzles that are made with it."""

from jotto.deduction.explainer import Explanation, explain, next_step, refute, what_to_test
from jotto.deduction.puzzles import Puzzle, make_puzzle, worked_solution

__all__ = [
    "Explanation",
    "Puzzle",
    "explain",
    "make_puzzle",
    "next_step",
    "refute",
    "what_to_test",
    "worked_solution",
]
