"""Choosing the one thing that is most worth telling a player next."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import IntEnum

from jotto.engine import Pool, Position
from jotto.engine.steps import Fact, Step, Technique
from jotto.solver.deduction.arguments import support, with_asides
from jotto.solver.deduction.grid import Facts, union
from jotto.solver.deduction.notes import Finding, Notes
from jotto.solver.deduction.proof import QUICK_WORK, Proof
from jotto.solver.deduction.techniques.suppositions import size
from jotto.solver.deduction.wording.narrator import narrate

SHORT = 6
"""The size of an argument that a beginner can hold in mind."""
READ_BACK = (Technique.NOTHING_SCORED, Technique.NO_BULLS)
PLAIN_TO_SEE = (Technique.NO_BULLS, Technique.NO_MORE_COWS)


@dataclass(frozen=True)
class NextStep:
    steps: tuple[Step, ...]
    """A step after the steps that it needs. Their ids, and those in `uses`, are `explain`'s."""
    stopped_short: bool
    """Whether the search gave up. If so, to have no step does not mean that nothing follows."""
    minor: bool = False
    """Whether it is only a detail, which helps less than advice on what to test."""


class _Worth(IntEnum):
    """The best first."""

    INSIGHT = 0
    OBVIOUS = 1
    LABOURED = 2
    NARROWING = 3
    WORD_SENSE = 4
    DETAIL = 5
    TRIVIA = 6


def next_step(position: Position, known: Collection[Fact] = ()) -> NextStep:
    """The most useful step beyond what is known. What is known is skipped, but never trusted."""
    proof = Proof(position, QUICK_WORK)
    grid = proof.grid
    granted = grid.implied(union(map(grid.write, known)))
    findings: list[Finding] = []
    best: tuple[_Worth, int, list[int]] | None = None
    for enough in _stages(proof):
        findings = list(with_asides(grid, proof.findings))
        best = min(_choices(proof.notes, findings, granted), default=None)
        if best and best[0] <= enough:
            break
    if not best:
        return NextStep((), proof.stopped_short)
    worth, _, needed = best
    steps = narrate(position.rules, findings[: needed[-1] + 1])
    return NextStep(
        tuple(steps[index] for index in needed), proof.stopped_short, worth >= _Worth.DETAIL
    )


def _stages(proof: Proof) -> Iterator[_Worth]:
    """Advance the proof. Before each costly search, give the worth that makes it needless."""
    list(proof.direct())
    yield _Worth.INSIGHT
    details = _Worth.TRIVIA if proof.position.pool is Pool.CODES else _Worth.NARROWING
    while proof.supposition():
        list(proof.direct())
        yield details if proof.only_details_left else _Worth.LABOURED
    list(proof.word_sense())
    yield _Worth.TRIVIA


def _choices(
    notes: Notes, findings: list[Finding], granted: Facts
) -> Iterator[tuple[_Worth, int, list[int]]]:
    """Each finding that has news: its worth, its size, and the indexes of its argument."""
    grid = notes.grid
    sensed = False
    for index, finding in enumerate(findings):
        sensed |= finding.technique in (Technique.WORD_SENSE, Technique.ARRANGE)
        if finding.aside or not (news := finding.gives & ~granted):
            continue
        needed = [*support(grid, finding.given, findings[:index], granted), index]
        load = sum(size(findings[step]) for step in needed)
        worth = _Worth.WORD_SENSE if sensed else _worth(notes, finding, news, load)
        yield worth, load, needed


def _worth(notes: Notes, finding: Finding, news: Facts, load: int) -> _Worth:
    grid = notes.grid
    if news & grid.firm:
        if finding.technique in READ_BACK:
            return _Worth.OBVIOUS
        return _Worth.INSIGHT if load <= SHORT else _Worth.LABOURED
    present = (symbol for symbol, copies in grid.copies_of.items() if copies & notes.yes)
    if news & grid.about(present) and load <= SHORT:
        return _Worth.NARROWING
    return _Worth.DETAIL if finding.technique in PLAIN_TO_SEE else _Worth.TRIVIA
