"""The codebreaker. It is given rules and turns, never the secret, and it imports NumPy."""

from jotto.solver.answers import (
    Proven,
    Suggestion,
    Survey,
    choose,
    proven,
    some_codes,
    suggest,
    survey,
    suspects,
)
from jotto.solver.limits import Strategy, check_size

__all__ = [
    "Proven",
    "Strategy",
    "Suggestion",
    "Survey",
    "check_size",
    "choose",
    "proven",
    "some_codes",
    "suggest",
    "survey",
    "suspects",
]
