"""The codebreaker. It is given rules and turns, never the secret, and it imports NumPy."""

from jotto.solver.advice import Suggestion, Survey, suggest, survey, suspects
from jotto.solver.facts import Fact, Proven, fact, proven
from jotto.solver.limits import Strategy, check_size
from jotto.solver.reviews import TurnReview, review
from jotto.solver.skills import choose
from jotto.solver.strategies import play_all
from jotto.solver.trees import Result

__all__ = [
    "Fact",
    "Proven",
    "Result",
    "Strategy",
    "Suggestion",
    "Survey",
    "TurnReview",
    "check_size",
    "choose",
    "fact",
    "play_all",
    "proven",
    "review",
    "suggest",
    "survey",
    "suspects",
]
