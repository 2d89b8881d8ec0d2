"""Proving a fact by supposing the opposite, and following that to a conflict."""

from collections.abc import Sequence
from typing import NamedTuple

from jotto.budget import Work
from jotto.deduction.findings import Finding, Known, Voice, argument, plainest
from jotto.deduction.grid import FactGrid, Facts, each, union
from jotto.deduction.techniques.order import IN_PAIRS, ONE_AT_A_TIME, cost
from jotto.engine.steps import Technique
from jotto.english import counted_in_words, sentences

NESTED_TRIES = 3
"""How many facts are tried when each needs suppositions within a supposition."""
VAGUENESS = 2
"""How many more steps it is worth to settle something than only to narrow it down."""


class _Trial(NamedTuple):
    """A supposition, followed some way."""

    supposed: Facts
    so_far: Known
    findings: tuple[Finding, ...] = ()

    @property
    def failed(self) -> bool:
        return bool(self.findings) and self.findings[-1].conflict


def size(finding: Finding) -> int:
    """Measure how much there is to follow.

    A step counts once for each row that it cites, and at least once.
    """
    return sum(map(size, finding.inner)) or max(1, len(finding.clues))


def suppose(so_far: Known, goals: Facts, work: Work) -> Finding | None:
    """Prove one of the goals, by following its opposite to a conflict.

    If 5 were in, row 2 would rule out 6 and 7, and row 3 could not score two. So 5 is out.

    The opposites of all the goals are followed a move at a time, so that the first to fail are
    short. Goals that only narrow something down start one move late.
    """
    grid = so_far.grid
    trials = [_start(so_far, goal) for goal in each(goals & grid.firm)]
    late = [_start(so_far, goal) for goal in each(goals & ~grid.firm)]
    while trials or late:
        trials = [moved for trial in trials if (moved := _move(trial, work))]
        if proofs := [_conclude(so_far, trial) for trial in trials if trial.failed]:
            return min(proofs, key=lambda proof: _cost_to_follow(grid, proof))
        trials = trials + late
        late = []
    return None


def _cost_to_follow(grid: FactGrid, proof: Finding) -> int:
    settles_something = proof.gives & grid.firm
    return size(proof) if settles_something else size(proof) + VAGUENESS


def suppose_deeply(so_far: Known, goals: Facts, work: Work) -> Finding:
    """Prove one of the goals, with suppositions inside the supposition. Every goal must be true."""
    trials = [_follow(_start(so_far, goal), work) for goal in each(goals)]
    trials.sort(key=lambda trial: trial.so_far.open.bit_count())
    return min((_conclude(so_far, _break(t, work)) for t in trials[:NESTED_TRIES]), key=size)


def _break(trial: _Trial, work: Work) -> _Trial:
    """Carry a false supposition to its conflict, whatever that takes."""
    while not trial.failed:
        so_far = trial.so_far
        grid = trial.so_far.grid
        played = so_far.open & union(clue.copies | clue.places for clue in so_far.clues)
        goals = grid.no(played or so_far.open) | played & grid.copy_cells
        finding = suppose(so_far, goals, work)
        if not finding:
            case = _follow(_start(so_far, goals & -goals), work)
            finding = _conclude(so_far, _break(case, work))
        trial = _Trial(trial.supposed, so_far.adding(finding.gives), (*trial.findings, finding))
        trial = _follow(trial, work)
    return trial


def _start(so_far: Known, goal: Facts) -> _Trial:
    supposed = so_far.grid.opposite(goal)
    return _Trial(supposed, so_far.adding(supposed))


def _follow(trial: _Trial, work: Work) -> _Trial:
    """Move a trial on until it fails or nothing more follows."""
    while not trial.failed and (moved := _move(trial, work)):
        trial = moved
    return trial


def _move(trial: _Trial, work: Work) -> _Trial | None:
    """Add all that follows at once from a trial, or return None if nothing does.

    Rows are paired only if they say nothing singly.
    """
    so_far = trial.so_far
    for methods in (ONE_AT_A_TIME, IN_PAIRS):
        work.spend(len(methods) * cost(so_far, methods[0]))
        found = [finding for method in methods for finding in method(so_far)]
        if conflicts := [finding for finding in found if finding.conflict]:
            conflict = min(conflicts, key=lambda finding: finding.given.bit_count())
            return trial._replace(findings=(*trial.findings, conflict))
        if found:
            return _take(trial, found)
    return None


def _take(trial: _Trial, found: Sequence[Finding]) -> _Trial:
    """Add findings to a trial.

    One that clashes with another waits, and the next move shows the conflict.
    """
    grid = trial.so_far.grid
    known = trial.so_far.known
    taken = list(trial.findings)
    for finding in found:
        more = known | grid.implied(finding.gives)
        if more != known and not more & grid.opposite(more):
            known = more
            taken.append(finding)
    return _Trial(trial.supposed, Known(grid, trial.so_far.clues, known), tuple(taken))


def _conclude(so_far: Known, trial: _Trial) -> Finding:
    """Turn a failed trial into the finding that its opposite is true, without idle steps."""
    grid, (*findings, conflict) = so_far.grid, trial.findings
    granted = so_far.known | grid.implied(trial.supposed)
    needed = [*argument(grid, conflict.given, findings, granted), conflict]
    inner = tuple(plainest(so_far, finding) for finding in needed)
    given = union(finding.given for finding in inner) & so_far.known
    gives = grid.opposite(trial.supposed)
    return Finding(
        Technique.SUPPOSE, say_suppose, (), given, gives, supposed=trial.supposed, inner=inner
    )


def say_suppose(voice: Voice, finding: Finding) -> str:
    clues = finding.inner[-1].clues
    if len(clues) == 1:
        trouble = f"{voice.row(clues[0])} could not have scored {voice.score(clues[0])}"
    elif clues:
        trouble = f"{voice.rows(sorted(clues))} could not both have scored as they did"
    else:
        trouble = (
            f"there would be no way to fill the {counted_in_words(voice.rules.length, 'place')}"
        )
    return sentences(
        f"suppose {voice.state(finding.supposed)}", f"then {trouble}", voice.so(finding)
    )
