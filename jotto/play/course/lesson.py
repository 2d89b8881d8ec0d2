"""What a lesson is made of."""

import random
from collections.abc import Callable
from typing import NamedTuple

from jotto.engine import Turn
from jotto.modes import Setup
from jotto.play.library import Library


class Verdict(NamedTuple):
    right: bool
    explanation: str
    """Why it is right, or why this wrong answer is wrong."""


class Exercise(NamedTuple):
    setup: Setup
    turns: tuple[Turn, ...]
    question: str
    answer: str
    """One right answer, as it would be typed."""
    judge: Callable[[str], Verdict]
    """Raises RefusedError for a line that is no answer at all."""
    choices: tuple[str, ...] = ()


class Lesson(NamedTuple):
    name: str
    title: str
    goal: str
    text: tuple[str, ...]
    """The idea and a worked example, in a few short paragraphs."""
    make: Callable[[random.Random, Library], Exercise]
    exercises: int = 3
    """How many must be answered rightly."""
