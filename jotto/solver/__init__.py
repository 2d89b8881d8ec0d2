"""The codebreaker. It is given rules and turns, never the secret, and it imports NumPy."""

from jotto.solver.advice import Suggestion, Survey, suggest, survey, suspects
from jotto.solver.coaching.oversights import Oversight, oversight
from jotto.solver.coaching.par import par
from jotto.solver.deduction.facts import Fact, Proven, fact, proven
from jotto.solver.limits import Strategy, check_size
from jotto.solver.opponent import choose
from jotto.solver.reviews import TurnReview, review
from jotto.solver.search.trees import Tree
from jotto.solver.strategies import play_all

__all__ = [
    "Fact",
    "Oversight",
    "Proven",
    "Strategy",
    "Suggestion",
    "Survey",
    "Tree",
    "TurnReview",
    "check_size",
    "choose",
    "fact",
    "oversight",
    "par",
    "play_all",
    "proven",
    "review",
    "suggest",
    "survey",
    "suspects",
]
