"""Hints, in three levels. They are given a position, and never the secret."""

from typing import TYPE_CHECKING

from jotto.engine import InputError, Pool, Position
from jotto.play.events import Hinted, Remaining
from jotto.records import Help

if TYPE_CHECKING:
    from jotto.solver import Survey

LEVELS = (Help.COUNT, Help.FACT, Help.GUESS)


def hint(position: Position, kind: Help, *, lacks_words: bool) -> Hinted:
    from jotto import solver

    level = LEVELS.index(kind) + 1
    try:
        left = remaining(position, solver.survey(position))
    except InputError:
        if not lacks_words:
            raise
        left = None
    if kind is Help.FACT and (fact := solver.fact(position)):
        return Hinted(level, left, fact.sentence, fact.rows)
    if kind is Help.GUESS and left and (choice := solver.suggest(position)) and not choice.blocked:
        return Hinted(level, left, guess=choice.guess, possible=choice.possible)
    return Hinted(level, left)


def remaining(position: Position, survey: "Survey") -> Remaining:
    chosen = position.rules.vocabulary and position.pool is not Pool.LISTED
    return Remaining(survey.count, survey.listed if chosen else None, survey.complete)
