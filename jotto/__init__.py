"""Word and number Bulls and Cows and Mastermind on one engine.

The names here are the public API. The packages beneath may change in any release.
"""

from typing import TYPE_CHECKING

from jotto.api import explain, preset, puzzle, suggest, survey
from jotto.engine import (
    Alphabet,
    Feedback,
    Game,
    InputError,
    JottoError,
    Outcome,
    Reason,
    RefusedError,
    Rules,
    RulesError,
    Turn,
    Vocabulary,
    score,
)
from jotto.engine.steps import Fact, Step

if TYPE_CHECKING:
    from jotto.deduction.explainer import Explanation
    from jotto.deduction.puzzles import Puzzle
    from jotto.solver import Suggestion, Survey

__version__ = "1.2.0"

__all__ = [
    "Alphabet",
    "Explanation",
    "Fact",
    "Feedback",
    "Game",
    "InputError",
    "JottoError",
    "Outcome",
    "Puzzle",
    "Reason",
    "RefusedError",
    "Rules",
    "RulesError",
    "Step",
    "Suggestion",
    "Survey",
    "Turn",
    "Vocabulary",
    "explain",
    "preset",
    "puzzle",
    "score",
    "suggest",
    "survey",
]


def __getattr__(name: str) -> object:
    """The solver's classes are fetched on first use, since they bring NumPy with them."""
    if name not in __all__:
        raise AttributeError(f"module 'jotto' has no attribute {name!r}")
    from jotto import solver
    from jotto.deduction import explainer, puzzles

    return getattr({"Explanation": explainer, "Puzzle": puzzles}.get(name, solver), name)
