"""Finding things out in the order that a person would: the cheapest first."""

import math
from collections.abc import Iterator, Sequence

from jotto.engine import Pool, Position
from jotto.solver.deduction.arguments import plainest
from jotto.solver.deduction.effort import Effort, TiredError
from jotto.solver.deduction.grid import Facts, grid_of
from jotto.solver.deduction.notes import Finding, Notes, read_clues
from jotto.solver.deduction.techniques.order import DIRECT, Method, cheapest
from jotto.solver.deduction.techniques.suppositions import suppose, suppose_deeply
from jotto.solver.deduction.techniques.word_sense import WordSense
from jotto.solver.deduction.witnesses import Witnesses

PATIENCE = 2_000
"""The work of a first search for a witness. A short supposition often ends the doubt sooner."""
QUICK_WORK = 400_000
"""For a player who is waiting."""
FULL_WORK = 10 * QUICK_WORK
WORD_SHARE = 1 / 8
"""Of that work, for words. Word sense is waiting, and a long argument is no help with a word."""


class Proof:
    """The findings of one position so far. The iterators go on from wherever it stands."""

    def __init__(self, position: Position, work: int) -> None:
        self.position, rules = position, position.rules
        self.grid = grid_of(rules)
        self.notes = Notes(self.grid, read_clues(rules, position.turns))
        self.findings: list[Finding] = []
        self.stopped_short = False
        self.effort = Effort(work if position.pool is Pool.CODES else work * WORD_SHARE)
        self.witnesses = Witnesses(self.notes, self.effort)
        self._goals: Facts | None = None

    @property
    def conflict(self) -> bool:
        return bool(self.findings) and self.findings[-1].conflict

    def add(self, finding: Finding) -> Finding:
        finding = plainest(self.notes, finding)
        if self.notes.solved and not finding.conflict:
            finding = finding._replace(aside=True)
        self.findings.append(finding)
        self.notes = self.notes.adding(finding.gives)
        return finding

    def direct(self, methods: Sequence[Method] = DIRECT) -> Iterator[Finding]:
        """All that follows with no supposition. It is counted as work, but never cut short."""
        while not self.conflict and (finding := cheapest(self.notes, methods, self.effort)):
            yield self.add(finding)

    def supposition(self) -> Finding | None:
        """The shortest, or None if nothing is left to prove or the work allowed is done."""
        if self.conflict or self.stopped_short:
            return None
        try:
            finding = self._suppose()
        except TiredError:
            self.stopped_short = True
            return None
        return finding and self.add(finding)

    def _suppose(self) -> Finding | None:
        notes = self.notes
        if self._goals is None:
            self._goals = self.witnesses.unrefuted(notes, PATIENCE)
        if finding := suppose(notes, self.worth_trying(self._goals), self.effort):
            return finding
        self._goals = self.witnesses.unrefuted(notes, math.inf)
        goals = self.worth_trying(self._goals)
        return suppose_deeply(notes, goals, self.effort) if goals else None

    @property
    def only_details_left(self) -> bool:
        """Whether logic is known to settle no more symbols or places."""
        return self._goals is not None and not self.worth_trying(self._goals) & self.grid.firm

    def worth_trying(self, goals: Facts) -> Facts:
        """The open ones. Symbols that were never played are all alike, so one stands for all."""
        grid, notes = self.grid, self.notes
        goals &= ~(notes.known | notes.denied)
        played = "".join(clue.turn.guess for clue in notes.clues)
        untried = [s for s in grid.symbols if s not in played and goals & grid.about(s)]
        return goals & ~grid.about(untried[1:])

    def logic(self) -> Iterator[Finding]:
        yield from self.direct()
        while finding := self.supposition():
            yield finding
            yield from self.direct()

    def word_sense(self) -> Iterator[Finding]:
        """Each fact of word sense, and what follows from it."""
        if self.position.pool is Pool.CODES or self.conflict:
            return
        sense = WordSense(self.position, self.notes.clues)
        while not self.conflict and (finding := sense.next(self.notes)):
            yield self.add(finding)
            yield from self.direct()
        self.stopped_short |= not sense.words and not self.conflict

    def everything(self) -> Iterator[Finding]:
        yield from self.logic()
        yield from self.word_sense()
