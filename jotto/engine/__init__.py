"""The games themselves: immutable values with no input or output."""

from jotto.engine.alphabet import Alphabet, Spelling
from jotto.engine.errors import InputError, JottoError, Reason, RefusedError, RulesError
from jotto.engine.game import Game, Outcome, Pool, Position
from jotto.engine.match import COMPUTER, Match, Round, Skill
from jotto.engine.rules import (
    MAX_LENGTH,
    Feedback,
    Level,
    Rules,
    Turn,
    Vocabulary,
    repeats_a_symbol,
    score,
)

__all__ = [
    "COMPUTER",
    "MAX_LENGTH",
    "Alphabet",
    "Feedback",
    "Game",
    "InputError",
    "JottoError",
    "Level",
    "Match",
    "Outcome",
    "Pool",
    "Position",
    "Reason",
    "RefusedError",
    "Round",
    "Rules",
    "RulesError",
    "Skill",
    "Spelling",
    "Turn",
    "Vocabulary",
    "repeats_a_symbol",
    "score",
]
