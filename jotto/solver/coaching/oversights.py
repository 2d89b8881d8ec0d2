"""The deduction that would have shown that a guess was not the secret."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from jotto.engine import Position
from jotto.engine.steps import Fact, Step
from jotto.solver.deduction.explainer import refute, unfold

MOST_STEPS = 3
"""Nobody is told that they missed a longer argument than this."""


@dataclass(frozen=True)
class Oversight:
    fact: Fact
    """It is true of the secret and false of the guess."""
    steps: tuple[Step, ...]

    @property
    def rows(self) -> tuple[int, ...]:
        return tuple(sorted({row for step in self.steps for row in step.rows}))


def oversight(position: Position, guess: str) -> Oversight | None:
    """The plainest fact against a guess. None if the rows show none in a few direct steps."""
    found = (Oversight(fact, refute(position, _denial(fact))) for fact in _against(position, guess))
    short = (each for each in found if each.rows and len(each.steps) <= MOST_STEPS)
    return min(short, key=_difficulty, default=None)


def _against(position: Position, guess: str) -> Iterator[Fact]:
    for step in takewhile(_direct, unfold(position)):
        yield from (fact for fact in step.facts if not fact.holds_of(guess))


def _direct(step: Step) -> bool:
    return not (step.dictionary or step.suppose or step.conflict)


def _denial(fact: Fact) -> Fact:
    if fact.place is not None:
        return Fact(fact.symbol, place=fact.place, there=not fact.there)
    if fact.most is not None:
        return Fact(fact.symbol, least=fact.most + 1)
    return Fact(fact.symbol, most=(fact.least or 0) - 1)


def _difficulty(found: Oversight) -> tuple[int, bool, int]:
    """Playing a symbol that is out wastes a place, so that is worth one more step to show."""
    harmless = found.fact.most is None
    return len(found.steps) + harmless, harmless, sum(len(step.text) for step in found.steps)
