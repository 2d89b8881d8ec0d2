"""What there is to print."""

from typing import NamedTuple

from jotto.engine import Turn
from jotto.modes import Setup
from jotto.words.glosses import Gloss


class SheetPuzzle(NamedTuple):
    turns: tuple[Turn, ...]
    answer: str
    """The code, as it is played."""
    gloss: Gloss
    solution: tuple[str, ...]
    """Its sentences. One inside a supposition begins with two spaces for each level."""


class Sheet(NamedTuple):
    setup: Setup
    grade: str
    puzzles: tuple[SheetPuzzle, ...]
    word_bank: tuple[str, ...]
    """A class list's words as they are written, in any order; else empty."""
