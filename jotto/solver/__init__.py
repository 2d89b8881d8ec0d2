"""The codebreaker. It is given rules and turns, never the secret, and it imports NumPy."""

from jotto.solver.advice import Suggestion, Survey, suggest, survey, suspects
from jotto.solver.assist import Proven, proven
from jotto.solver.bench.checkpoint import Checkpoint
from jotto.solver.bench.pool import every_core
from jotto.solver.bench.strategies import Bench
from jotto.solver.coaching.oversights import Oversight, oversight
from jotto.solver.coaching.par import par
from jotto.solver.deduction.explainer import Explanation, explain, refute
from jotto.solver.deduction.next_step import next_step
from jotto.solver.deduction.probes import what_to_test
from jotto.solver.limits import Strategy, check_size
from jotto.solver.opponent import choose
from jotto.solver.puzzles.making import Puzzle, make_puzzle, worked_solution
from jotto.solver.reviews import TurnReview, review
from jotto.solver.search.trees import Tree

__all__ = [
    "Bench",
    "Checkpoint",
    "Explanation",
    "Oversight",
    "Proven",
    "Puzzle",
    "Strategy",
    "Suggestion",
    "Survey",
    "Tree",
    "TurnReview",
    "check_size",
    "choose",
    "every_core",
    "explain",
    "make_puzzle",
    "next_step",
    "oversight",
    "par",
    "proven",
    "refute",
    "review",
    "suggest",
    "survey",
    "suspects",
    "what_to_test",
    "worked_solution",
]
