"""Word and number Bulls and Cows and Mastermind on one engine.

The names here are the public API. The packages beneath may change in any release.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from jotto.api.games import explain, preset, puzzle, suggest, survey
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
    from jotto.api.dictionaries import Dictionary, build_dictionary, open_dictionary
    from jotto.deduction.explainer import Explanation
    from jotto.deduction.puzzles import Puzzle
    from jotto.solver import Suggestion, Survey
    from jotto.words.audit import Audit
    from jotto.words.comparison import Difference
    from jotto.words.dictionary import DictionaryEntry
    from jotto.words.editing import WordStatus
    from jotto.words.importing.report import Skipped

__version__ = "1.3.0"

__all__ = [
    "Alphabet",
    "Audit",
    "Dictionary",
    "DictionaryEntry",
    "Difference",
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
    "Skipped",
    "Step",
    "Suggestion",
    "Survey",
    "Turn",
    "Vocabulary",
    "WordStatus",
    "build_dictionary",
    "explain",
    "open_dictionary",
    "preset",
    "puzzle",
    "score",
    "suggest",
    "survey",
]

# These are imported on first use, so that a game waits for neither NumPy nor the importer.
_LATE_NAMES = {
    "Audit": "jotto.words.audit",
    "Dictionary": "jotto.api.dictionaries",
    "DictionaryEntry": "jotto.words.dictionary",
    "Difference": "jotto.words.comparison",
    "Explanation": "jotto.deduction.explainer",
    "Puzzle": "jotto.deduction.puzzles",
    "Skipped": "jotto.words.importing.report",
    "Suggestion": "jotto.solver",
    "Survey": "jotto.solver",
    "WordStatus": "jotto.words.editing",
    "build_dictionary": "jotto.api.dictionaries",
    "open_dictionary": "jotto.api.dictionaries",
}


def __getattr__(name: str) -> object:
    if name not in _LATE_NAMES:
        raise AttributeError(f"module 'jotto' has no attribute {name!r}")
    return getattr(import_module(_LATE_NAMES[name]), name)
