"""Finding things out in the order that a person would: the cheapest first."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from jotto.budget import OutOfWorkError, Work
from jotto.deduction.findings import Clue, Finding, Known, plainest, read_clues
from jotto.deduction.grid import FactGrid, Facts, each, first, grid_of
from jotto.deduction.techniques.order import DIRECT, Method, cheapest
from jotto.deduction.techniques.suppositions import suppose, suppose_deeply
from jotto.deduction.techniques.word_sense import WordSense
from jotto.engine import Pool, Position


class _Quota(NamedTuple):
    """A rule that every fitting code obeys: exactly so many of some facts hold."""

    holding: int
    facts: Facts
    failing: int
    opposites: Facts


def _quotas(grid: FactGrid, clues: Sequence[Clue]) -> list[_Quota]:
    """Return all that the rows and the rules say about a code, as quotas."""
    counts = [(clue.jots, clue.copies) for clue in clues]
    counts += [(clue.bulls, clue.places) for clue in clues if clue.bulls is not None]
    counts += [(grid.length - clue.jots, grid.copy_cells ^ clue.copies) for clue in clues]
    counts.append((grid.length, grid.copy_cells))
    counts += [(1, cells) for cells in grid.in_place.values()]
    for symbol, copies in grid.copies_of.items():
        # A symbol is in as many places as it has copies.
        counts.append((grid.most_copies, grid.places_of[symbol] | grid.no(copies)))
    return [
        _Quota(count, facts, facts.bit_count() - count, grid.opposite(facts))
        for count, facts in counts
    ]


class Witnesses:
    """Searches for codes that fit the rows. A witness is all the facts of one such code.

    If some fitting code has a 4, then "4 is out" cannot be proved, and no time need be spent on
    trying. The search settles whatever the quotas force, picks an open cell, and tries yes and then
    no.
    """

    def __init__(self, so_far: Known, work: Work) -> None:
        self._grid = grid = so_far.grid
        self._work = work
        self._seen: Facts = 0
        clues = so_far.clues
        self._misses = [clue.places for clue in clues if not clue.turn.solved]
        self._choices = [
            [clue.copies for clue in clues],
            [clue.places for clue in clues if clue.bulls],
            list(grid.in_place.values()),
        ]
        self._counts = _quotas(grid, clues)

    def find(self, so_far: Known, most: int = 1) -> list[Facts]:
        """Return up to `most` witnesses that agree with what is known."""
        return list(islice(self._search(so_far.known, self._counts, self._work), most))

    def unrefuted(self, so_far: Known, patience: float) -> Facts:
        """Return the open facts that no witness speaks against.

        `patience` is the work allowed for each. If it is endless, they are all true.
        """
        grid = self._grid
        counts = [quota for quota in self._counts if quota.facts & ~(so_far.known | so_far.denied)]
        questions = so_far.open | grid.no(so_far.open)
        for fact in each(questions):
            if not fact & self._seen:
                trial = Work(min(patience, self._work.left))
                try:
                    start = so_far.known | grid.implied(fact)
                    self._seen |= next(self._search(start, counts, trial), 0)
                except OutOfWorkError:
                    pass
                self._work.spend(trial.done)
        return grid.opposite(questions & ~self._seen)

    def _search(self, known: Facts, counts: list[_Quota], work: Work) -> Iterator[Facts]:
        """Yield the facts of each code that agrees with `known`.

        It picks an open cell, and searches first with that cell true and then with it false.
        """
        grid = self._grid
        while (settled := self._settle(known, counts, work)) is not None:
            known = settled
            if any(places & known == places for places in self._misses):
                return
            cell = self._choose(known)
            if not cell:
                yield known
                return
            yield from self._search(known | grid.implied(cell), counts, work)
            known |= grid.implied(grid.no(cell))

    def _settle(self, known: Facts, counts: list[_Quota], work: Work) -> Facts | None:
        """Add all that the quotas force to what is known. Return None if one cannot be met."""
        grid = self._grid
        before = None
        while known != before:
            work.spend(len(counts))
            before = known
            for true, facts, false, opposites in counts:
                to_hold = true - (known & facts).bit_count()
                to_fail = false - (known & opposites).bit_count()
                if to_hold < 0 or to_fail < 0:
                    return None
                if to_hold and not to_fail:
                    known |= grid.implied(facts & ~grid.opposite(known) & ~known)
                elif to_fail and not to_hold:
                    known |= grid.implied(opposites & ~grid.opposite(known) & ~known)
        return None if known & grid.opposite(known) else known

    def _choose(self, known: Facts) -> Facts:
        """Pick an open cell of the tightest quota, and if possible one that no witness has yet."""
        unsure = self._grid.cells & ~(known | self._grid.opposite(known))
        for choices in self._choices:
            if options := [cells & unsure for cells in choices if cells & unsure]:
                cells = min(options, key=int.bit_count)
                return first(cells & ~self._seen or cells)
        return 0


PATIENCE = 2_000
"""The work of a first search for a witness. A short supposition often ends the doubt sooner."""
QUICK_WORK = 400_000
"""For a player who is waiting."""
FULL_WORK = 10 * QUICK_WORK
WORD_SHARE = 1 / 8
"""The share of that work for words, where word sense helps more than a long argument."""


class Proof:
    """The findings of one position so far. The iterators go on from wherever it stands."""

    def __init__(self, position: Position, allowed: int) -> None:
        self.position = position
        rules = position.rules
        self.grid = grid_of(rules)
        self.so_far = Known(self.grid, read_clues(rules, position.turns))
        self.findings: list[Finding] = []
        self.stopped_short = False
        self.work = Work(allowed if position.pool is Pool.CODES else allowed * WORD_SHARE)
        self.witnesses = Witnesses(self.so_far, self.work)
        self._goals: Facts | None = None

    @property
    def conflict(self) -> bool:
        return bool(self.findings) and self.findings[-1].conflict

    def add(self, finding: Finding) -> Finding:
        """Record a finding, and return it with its plainest reasons."""
        finding = plainest(self.so_far, finding)
        if self.so_far.solved and not finding.conflict:
            finding = finding._replace(aside=True)
        self.findings.append(finding)
        self.so_far = self.so_far.adding(finding.gives)
        return finding

    def direct(self, methods: Sequence[Method] = DIRECT) -> Iterator[Finding]:
        """Yield all that follows with no supposition.

        It is counted as work, but never cut short.
        """
        while not self.conflict and (finding := cheapest(self.so_far, methods, self.work)):
            yield self.add(finding)

    def run_direct(self, methods: Sequence[Method] = DIRECT) -> None:
        """Find all that follows with no supposition, where only the result is wanted."""
        for _ in self.direct(methods):
            pass

    def supposition(self) -> Finding | None:
        """Find and record the shortest supposition. Return None if none is left or work ran out."""
        if self.conflict or self.stopped_short:
            return None
        try:
            finding = self._suppose()
        except OutOfWorkError:
            self.stopped_short = True
            return None
        return finding and self.add(finding)

    def _suppose(self) -> Finding | None:
        """Prove a fact by supposing its opposite, or return None if none is left to prove.

        A fact is worth trying only if no code that fits the rows refutes it. A quick search for
        such codes leaves goals that may be true, which get short suppositions. If those fail, a
        full search leaves only goals that are certainly true, and these get deep ones.
        """
        so_far = self.so_far
        if self._goals is None:
            self._goals = self.witnesses.unrefuted(so_far, PATIENCE)
        if finding := suppose(so_far, self.worth_trying(self._goals), self.work):
            return finding
        self._goals = self.witnesses.unrefuted(so_far, math.inf)
        goals = self.worth_trying(self._goals)
        return suppose_deeply(so_far, goals, self.work) if goals else None

    @property
    def only_details_left(self) -> bool:
        """Whether logic is known to settle no more symbols or places."""
        return self._goals is not None and not self.worth_trying(self._goals) & self.grid.firm

    def worth_trying(self, goals: Facts) -> Facts:
        """Keep the goals that are still open.

        Of the unplayed symbols, which are all alike, keep one.
        """
        grid = self.grid
        so_far = self.so_far
        goals &= ~(so_far.known | so_far.denied)
        played = "".join(clue.turn.guess for clue in so_far.clues)
        untried = [s for s in grid.symbols if s not in played and goals & grid.about(s)]
        return goals & ~grid.about(untried[1:])

    def logic(self) -> Iterator[Finding]:
        """Yield all that follows without a dictionary, supposing only when nothing else works."""
        yield from self.direct()
        while finding := self.supposition():
            yield finding
            yield from self.direct()

    def word_sense(self) -> Iterator[Finding]:
        """Yield each fact of word sense, and what follows from it."""
        if self.position.pool is Pool.CODES or self.conflict:
            return
        sense = WordSense(self.position, self.so_far.clues)
        while not self.conflict and (finding := sense.next(self.so_far)):
            yield self.add(finding)
            yield from self.direct()
        self.stopped_short |= not sense.words and not self.conflict

    def everything(self) -> Iterator[Finding]:
        yield from self.logic()
        yield from self.word_sense()
