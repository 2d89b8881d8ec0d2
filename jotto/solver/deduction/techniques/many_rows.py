"""Techniques that set rows against each other, or against the length of the secret."""

from collections.abc import Iterable, Iterator
from itertools import combinations, permutations

from jotto.engine.steps import MOST_ROWS, Technique
from jotto.solver.deduction.grid import union
from jotto.solver.deduction.notes import Clue, Finding, Notes
from jotto.solver.deduction.techniques.copies import fewest_copies, most_copies
from jotto.solver.deduction.wording import groups as say

Group = tuple[Clue, ...]

LATEST_ROWS = 12
"""How many unsettled rows are tried in threes, whose number grows fast."""


def compare_rows(notes: Notes) -> Iterator[Finding]:
    """CROAK is ROCKY with A for Y, and it scored one more. So A is in and Y is out."""
    for new, old in permutations(notes.unsettled(), 2):
        if shared := new.copies & old.copies:
            added, dropped = new.copies ^ shared, old.copies ^ shared
            # added - dropped = the change in score, so added + (not dropped) is known too.
            count = new.jots - old.jots + dropped.bit_count()
            if found := notes.force(count, added | notes.grid.no(dropped)):
                yield Finding(Technique.COMPARE_ROWS, say.compare_rows, (new, old), *found)


def split_row(notes: Notes) -> Iterator[Finding]:
    """0145 has two digits in, which takes the one of 0123 and the one of 4567. So 2 is out."""
    for whole, one, other in _one_against_two(notes):
        played, twice = one.copies | other.copies, one.copies & other.copies
        own, theirs = whole.copies & ~played, played & ~whole.copies | twice
        count = whole.jots - one.jots - other.jots + theirs.bit_count()
        if found := notes.force(count, own | notes.grid.no(theirs)):
            yield Finding(Technique.SPLIT_ROW, say.split_row, (whole, one, other), *found)


def joined_rows(notes: Notes) -> Iterator[Finding]:
    """5108 and 9047 have four digits in, but 8941 has one. 5 and 7 are too few, so 0 is in."""
    for whole, one, other in _one_against_two(notes):
        played, twice = one.copies | other.copies, one.copies & other.copies
        own, theirs = whole.copies & ~played, played & ~whole.copies
        # A symbol that both rows have and the third lacks counts twice, but is only one cell.
        doubled = twice & theirs & notes.possible
        count = one.jots + other.jots - whole.jots - doubled.bit_count() + own.bit_count()
        facts = theirs | twice | notes.grid.no(own)
        spare = (facts & ~notes.denied).bit_count() - count
        clues = (one, other, whole)
        if found := notes.force(count, facts):
            yield Finding(Technique.JOINED_ROWS, say.joined_rows, clues, *found)
        elif spare == 1 and (needed := doubled & notes.open):
            given = notes.grid.opposite(facts & notes.denied)
            yield Finding(Technique.JOINED_ROWS, say.joined_rows, clues, given, needed)


def _one_against_two(notes: Notes) -> Iterator[tuple[Clue, Clue, Clue]]:
    clues = notes.unsettled()[-LATEST_ROWS:]
    for whole in clues:
        parts = [c for c in clues if c is not whole and c.copies & whole.copies & notes.open]
        for one, other in combinations(parts, 2):
            yield whole, one, other


def the_rest(notes: Notes) -> Iterator[Finding]:
    """4567 has two digits in, and only 8 and 9 are left for the other two. So both are in."""
    for clue in notes.unsettled():
        yield from _add_up(notes, (clue,), Technique.THE_REST)


def two_rows_together(notes: Notes) -> Iterator[Finding]:
    """Cover: 0123 and 4567 scored four in all, so 8 and 9 are out.

    Overlap: 0123 and 3456 scored five in all, so 3 was counted twice and is in.
    """
    for pair in combinations(notes.unsettled(), 2):
        yield from _add_up(notes, pair, Technique.COVER)


def more_rows_together(notes: Notes) -> Iterator[Finding]:
    """BRICK, JUMPY and WALTZ scored five in all, so every letter that they lack is out."""
    clues = notes.unsettled()[-LATEST_ROWS:]
    for group in combinations(clues, MOST_ROWS):
        if not group[0].copies & group[1].copies & group[2].copies & notes.possible:
            yield from _add_up(notes, group, Technique.COVER)
    for group in _strangers((), clues):
        if len(group) > MOST_ROWS:
            yield from _add_up(notes, group, Technique.COVER)


def _add_up(notes: Notes, group: Group, technique: Technique) -> Iterator[Finding]:
    """The scores, less what they count twice, and the symbols outside them make up the secret."""
    grid = notes.grid
    played = twice = 0
    rest = grid.length
    for clue in group:
        twice |= played & clue.copies
        played |= clue.copies
        rest -= clue.jots
    outside = grid.copy_cells ^ played
    overlap = twice & notes.possible
    if overlap:
        technique = Technique.OVERLAP
    if found := notes.force(outside.bit_count() - rest, twice | grid.no(outside)):
        yield Finding(technique, say.no_room_outside, group, *found, twice)
    elif found := notes.force(twice.bit_count() + rest, outside | grid.no(twice)):
        yield Finding(technique, say.needed_outside, group, *found, twice)
    elif grid.repeats:
        if not overlap and (found := fewest_copies(notes, rest, outside)):
            yield Finding(technique, say.copies_needed_outside, group, *found)
        if found := most_copies(notes, rest + overlap.bit_count(), outside):
            given = found[0] | grid.no(twice ^ overlap)
            yield Finding(technique, say.room_outside, group, given, found[1], twice)


def _strangers(group: Group, clues: Iterable[Clue]) -> Iterator[Group]:
    """Every way to add to a group rows that share no symbol with it or with each other."""
    played = union(clue.copies for clue in group)
    fresh = [clue for clue in clues if not clue.copies & played]
    yield group
    for index, clue in enumerate(fresh, 1):
        yield from _strangers((*group, clue), fresh[index:])
