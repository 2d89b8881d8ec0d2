"""The codebreaker. It is given rules and turns, never the secret, and it imports NumPy."""

from jotto.solver.advice import Suggestion, Survey, suggest, survey, suspects
from jotto.solver.facts import Fact, Proven, fact, proven
from jotto.solver.limits import check_size
from jotto.solver.reviews import TurnReview, review
from jotto.solver.skills import choose

__all__ = [
    "Fact",
    "Proven",
    "Suggestion",
    "Survey",
    "TurnReview",
    "check_size",
    "choose",
    "fact",
    "proven",
    "review",
    "suggest",
    "survey",
    "suspects",
]
