"""The games themselves: immutable values with no input or output."""

from jotto.engine.alphabet import Alphabet
from jotto.engine.errors import InputError, JottoError, Reason, RefusedError, RulesError
from jotto.engine.game import Game, Outcome
from jotto.engine.match import COMPUTER, Match, Round, Skill
from jotto.engine.position import Pool, Position
from jotto.engine.rules import MAX_LENGTH, Rules
from jotto.engine.scoring import Feedback, Turn, repeats_a_symbol, score
from jotto.engine.spelling import Spelling
from jotto.engine.vocabulary import Level, Vocabulary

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
