"""From findings to steps: numbers, citations and words."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from jotto.engine import Rules
from jotto.engine.steps import MOST_ROWS, Step, Technique
from jotto.solver.deduction.arguments import sources, stating
from jotto.solver.deduction.grid import Facts, each, first, grid_of
from jotto.solver.deduction.notes import Finding
from jotto.solver.deduction.wording.voice import Voice


class _Told(NamedTuple):
    finding: Finding
    id: int
    dictionary: bool = False


class Narrator:
    """Tells findings in turn. Each may use the ones told before it."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._grid = rules, grid_of(rules)
        self._ids = count(1)
        self._told: list[_Told] = []

    def tell(self, finding: Finding) -> Step:
        return self._tell(finding, self._told)

    def _tell(self, finding: Finding, told: list[_Told]) -> Step:
        grid, step_id = self._grid, next(self._ids)
        supplied = sources(grid, finding.given, [earlier.finding for earlier in told])
        used = [told[index] for index in supplied]
        worded = finding._replace(given=self._as_told(finding.given, used))
        voice = Voice(self._rules, finding.clues)
        inside = [*told, _Told(finding._replace(gives=finding.supposed), step_id)]
        steps = tuple(self._tell(inner, inside) for inner in finding.inner)
        step = Step(
            id=step_id,
            technique=finding.technique,
            rows=_rows_within(steps) or tuple(sorted(clue.row for clue in finding.clues)),
            uses=tuple(earlier.id for earlier in used),
            text=finding.wording(voice, worded),
            facts=tuple(voice.read(grid.essential(finding.gives))),
            dictionary=finding.technique in (Technique.WORD_SENSE, Technique.ARRANGE)
            or any(earlier.dictionary for earlier in used),
            suppose=grid.read(finding.supposed) if finding.supposed else None,
            steps=steps,
            conflict=finding.conflict,
        )
        told.append(_Told(finding, step_id, step.dictionary))
        return step

    def _as_told(self, given: Facts, used: Sequence[_Told]) -> Facts:
        """With "4 is out" for "4 is not first", if that is what the earlier step said."""
        grid = self._grid
        for barred in each(given & grid.no(grid.place_cells)):
            said = (stating(grid, earlier.finding.gives, barred) for earlier in used)
            given = given & ~barred | first(next(filter(None, said)))
        return given


def _rows_within(steps: Sequence[Step]) -> tuple[int, ...]:
    """The rows of a supposition's steps, or as many as it may cite of the last ones."""
    rows = dict.fromkeys(row for step in reversed(steps) for row in step.rows)
    return tuple(sorted(list(rows)[:MOST_ROWS]))


def narrate(rules: Rules, findings: Sequence[Finding]) -> tuple[Step, ...]:
    return tuple(map(Narrator(rules).tell, findings))
