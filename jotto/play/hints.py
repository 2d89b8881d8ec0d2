"""Hints and their reasons. They are given a position, and never the secret."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from jotto.engine import InputError, Pool, Position
from jotto.engine.steps import Fact
from jotto.play.events import Hinted, Reasoning, Remaining
from jotto.records import Help

if TYPE_CHECKING:
    from jotto.solver import Survey

LEVELS = (Help.COUNT, Help.FACT, Help.GUESS)


def count(position: Position, *, needed: bool) -> Remaining | None:
    """None where there are too many codes to count, unless the count is `needed`."""
    from jotto import solver

    try:
        return remaining(position, solver.survey(position))
    except InputError:
        if needed:
            raise
        return None


def remaining(position: Position, survey: "Survey") -> Remaining:
    chosen = position.rules.vocabulary and position.pool is not Pool.LISTED
    return Remaining(survey.count, survey.listed if chosen else None, survey.complete)


def next_guess(position: Position, left: Remaining | None) -> Hinted:
    from jotto import solver

    if left and (choice := solver.suggest(position)) and not choice.blocked:
        return Hinted(3, left, guess=choice.guess, possible=choice.possible)
    return Hinted(3, left)


def reason(position: Position, noted: Collection[Fact], told: Collection[Fact]) -> Reasoning:
    """A wrong mark, else the most useful thing that is neither noted nor told, else a plan."""
    from jotto import solver

    refuted = {fact: steps for fact in noted if (steps := solver.refute(position, fact))}
    for fact, steps in refuted.items():
        if not set(steps[-1].facts).issubset(told):
            return Reasoning(steps, wrong=fact)
    argument = solver.next_lesson(position, {*told, *noted}.difference(refuted))
    plan = solver.what_to_test(position) if argument.minor or not argument else ""
    return Reasoning(tuple(argument), plan=plan, stopped_short=argument.stopped_short)
