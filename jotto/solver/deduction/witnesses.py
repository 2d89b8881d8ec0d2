"""Codes that fit the clues, found by trial. They show what is not worth trying to prove."""

from collections.abc import Iterator
from itertools import islice

from jotto.solver.deduction.effort import Effort, TiredError
from jotto.solver.deduction.grid import Facts, each, first
from jotto.solver.deduction.notes import Notes


class Witnesses:
    """A witness is all the facts of one code that fits."""

    def __init__(self, notes: Notes, effort: Effort) -> None:
        self._grid = grid = notes.grid
        self._effort = effort
        self._seen: Facts = 0
        clues = notes.clues
        self._misses = [clue.places for clue in clues if not clue.turn.solved]
        self._choices = [
            [clue.copies for clue in clues],
            [clue.places for clue in clues if clue.bulls],
            list(grid.in_place.values()),
        ]
        counts = [
            *((clue.jots, clue.copies) for clue in clues),
            *((clue.bulls, clue.places) for clue in clues if clue.bulls is not None),
            *((grid.length - clue.jots, grid.copy_cells ^ clue.copies) for clue in clues),
            (grid.length, grid.copy_cells),
            *((1, cells) for cells in grid.in_place.values()),
            # A symbol is in as many places as it has copies.
            *(
                (grid.most_copies, grid.places_of[symbol] | grid.no(copies))
                for symbol, copies in grid.copies_of.items()
            ),
        ]
        self._counts = [
            (count, facts, facts.bit_count() - count, grid.opposite(facts))
            for count, facts in counts
        ]

    def find(self, notes: Notes, most: int = 1) -> list[Facts]:
        return list(islice(self._search(notes.known, self._counts, self._effort), most))

    def unrefuted(self, notes: Notes, patience: float) -> Facts:
        """The open facts that no witness speaks against. With endless patience, all are true."""
        grid = self._grid
        counts = [count for count in self._counts if count[1] & ~(notes.known | notes.denied)]
        questions = notes.open | grid.no(notes.open)
        for fact in each(questions):
            if not fact & self._seen:
                allowed = min(patience, self._effort.left)
                trial = Effort(allowed)
                try:
                    start = notes.known | grid.implied(fact)
                    self._seen |= next(self._search(start, counts, trial), 0)
                except TiredError:
                    pass
                self._effort.spend(int(allowed - trial.left))
        return grid.opposite(questions & ~self._seen)

    def _search(
        self, known: Facts, counts: list[tuple[int, Facts, int, Facts]], effort: Effort
    ) -> Iterator[Facts]:
        grid = self._grid
        while (settled := self._settle(known, counts, effort)) is not None:
            known = settled
            if any(places & known == places for places in self._misses):
                return
            cell = self._choose(known)
            if not cell:
                yield known
                return
            yield from self._search(known | grid.implied(cell), counts, effort)
            known |= grid.implied(grid.no(cell))

    def _settle(
        self, known: Facts, counts: list[tuple[int, Facts, int, Facts]], effort: Effort
    ) -> Facts | None:
        """With all that the counts force, or None if one of them cannot be met."""
        grid, before = self._grid, None
        while known != before:
            effort.spend(len(counts))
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
        """An open cell of the tightest count, and if possible one that no witness has yet."""
        unsure = self._grid.cells & ~(known | self._grid.opposite(known))
        for choices in self._choices:
            if options := [cells & unsure for cells in choices if cells & unsure]:
                cells = min(options, key=int.bit_count)
                return first(cells & ~self._seen or cells)
        return 0
