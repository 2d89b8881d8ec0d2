"""Hints and their reasons. They are given a position, and never the secret."""

from collections.abc import Collection
from itertools import accumulate
from typing import TYPE_CHECKING

from jotto.engine import InputError, Pool, Position
from jotto.engine.steps import Fact, Step
from jotto.play.events import Hinted, Reasoning, Remaining
from jotto.records import Help

if TYPE_CHECKING:
    from jotto.solver import Survey

LEVELS = (Help.COUNT, Help.FACT, Help.GUESS)
GLANCE = 440  # Characters: about six lines.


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
    found = solver.next_step(position, {*told, *noted}.difference(refuted))
    steps = _at_a_glance(found.steps)
    if steps != found.steps:
        return Reasoning(steps, more=True)
    plan = solver.what_to_test(position) if found.minor or not steps else ""
    return Reasoning(steps, plan=plan, stopped_short=found.stopped_short)


def _at_a_glance(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """The first step, and as many more as a beginner will read in one go."""
    lengths = accumulate(map(_length, steps))
    return steps[: max(1, sum(length <= GLANCE for length in lengths))]


def _length(step: Step) -> int:
    return len(step.text) + sum(map(_length, step.steps))
