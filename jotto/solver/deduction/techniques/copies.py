"""Techniques that count the copies of a symbol, for secrets that may repeat one."""

from collections.abc import Iterator

from jotto.engine.steps import Technique
from jotto.solver.deduction.grid import Cells, Facts, first
from jotto.solver.deduction.notes import Finding, Notes
from jotto.solver.deduction.wording import rows as say

COPIES = Technique.COUNTING_COPIES


def fewest_copies(notes: Notes, count: int, cells: Cells) -> tuple[Facts, Facts] | None:
    """Of `count` yeses among the cells, each symbol supplies what the others cannot."""
    spare = (cells & notes.possible).bit_count() - count
    if not 0 < spare < notes.grid.most_copies:
        return None
    gives = 0
    for copies in notes.grid.copies_of.values():
        unsure = copies & cells & notes.open
        gives |= first(unsure, unsure.bit_count() - spare)
    return (notes.grid.no(cells & ~notes.possible), gives) if gives else None


def most_copies(notes: Notes, count: int, cells: Cells) -> tuple[Facts, Facts] | None:
    """Of `count` yeses among the cells, no symbol supplies more than are still wanted."""
    wanted = count - (cells & notes.yes).bit_count()
    if not 0 < wanted < notes.grid.most_copies:
        return None
    extra = 0
    for copies in notes.grid.copies_of.values():
        if (unsure := copies & cells & notes.open).bit_count() > wanted:
            extra |= unsure ^ first(unsure, wanted)
    return (cells & notes.yes, notes.grid.no(extra)) if extra else None


def copies_in_a_row(notes: Notes) -> Iterator[Finding]:
    """Four reds scored one, so there is exactly one red."""
    for clue in notes.clues:
        if not clue.copies & notes.open & ~notes.grid.first_copies:
            continue
        fewest = fewest_copies(notes, clue.jots, clue.copies)
        most = most_copies(notes, clue.jots, clue.copies)
        if fewest and most and fewest[1] | notes.grid.opposite(most[1]) == clue.copies & notes.open:
            given, gives = fewest[0] | most[0], fewest[1] | most[1]
            yield Finding(COPIES, say.exact_copies, (clue,), given, gives, fewest[1])
            continue
        if fewest:
            yield Finding(COPIES, say.fewest_copies, (clue,), *fewest)
        if most:
            yield Finding(COPIES, say.most_copies, (clue,), *most)


def copies_in_the_secret(notes: Notes) -> Iterator[Finding]:
    """Only red and one blue are left for four places, so there are at least three reds."""
    grid = notes.grid
    if found := fewest_copies(notes, grid.length, grid.copy_cells):
        yield Finding(COPIES, say.copies_to_fill, (), *found)
    if found := most_copies(notes, grid.length, grid.copy_cells):
        yield Finding(COPIES, say.room_for_copies, (), *found, aside=True)


def copies_in_places(notes: Notes) -> Iterator[Finding]:
    """Red is first and third, so there are two reds. If there is no third, it is nowhere else."""
    grid = notes.grid
    if not grid.repeats:
        return
    for symbol, places in grid.places_of.items():
        if placed := places & notes.yes:
            copies = grid.copies_of[symbol]
            limit = grid.no(copies & ~notes.possible)
            if found := notes.forbid((copies & notes.possible).bit_count(), places):
                _, gives = found
                yield Finding(COPIES, say.all_placed, (), placed | limit, gives, aside=bool(gives))
            elif unsaid := first(copies, placed.bit_count()) & notes.open:
                yield Finding(COPIES, say.plainly, (), placed, unsaid, aside=True)
