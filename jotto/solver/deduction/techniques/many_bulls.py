"""Techniques that set the bulls of one row against another row."""

from collections.abc import Iterator
from itertools import combinations, permutations

from jotto.engine.steps import MOST_ROWS, Technique
from jotto.solver.deduction.grid import union
from jotto.solver.deduction.notes import Finding, Notes
from jotto.solver.deduction.techniques.many_rows import LATEST_ROWS
from jotto.solver.deduction.wording import bulls as say


def compare_bulls(notes: Notes) -> Iterator[Finding]:
    """4568 is 4567 but for the last place, and it has one more bull. So 8 is fourth."""
    for new, old in permutations(notes.with_loose_bulls(), 2):
        if shared := new.places & old.places:
            added, dropped = new.places ^ shared, old.places ^ shared
            count = new.turn.feedback.bulls - old.turn.feedback.bulls + dropped.bit_count()
            if found := notes.force(count, added | notes.grid.no(dropped)):
                yield Finding(Technique.COMPARE_BULLS, say.compare_bulls, (new, old), *found)


def bulls_overlap(notes: Notes) -> Iterator[Finding]:
    """0123 and 4563 have five bulls in four places. So they share one, and 3 is fourth."""
    grid = notes.grid
    for one, other in combinations(notes.with_loose_bulls(), 2):
        if shared := one.places & other.places & notes.open:
            played = one.places | other.places
            closed = union(c for c in grid.in_place.values() if not c & played & notes.possible)
            both = one.places & other.places & notes.possible
            most = grid.length - closed.bit_count() // len(grid.symbols) + both.bit_count()
            # Without a shared symbol both rows lose a bull, and only one can be spared.
            if most - 2 < one.turn.feedback.bulls + other.turn.feedback.bulls:
                given, technique = grid.no(played & closed), Technique.BULLS_OVERLAP
                gives = notes.consistent(shared)
                yield Finding(technique, say.bulls_overlap, (one, other), given, gives, both)


def bulls_cover(notes: Notes) -> Iterator[Finding]:
    """0123 and 4567 have four bulls in all. So the first digit is 0 or 4, and so on."""
    grid, clues = notes.grid, notes.with_loose_bulls()[-LATEST_ROWS:]
    for group in (*combinations(clues, 2), *combinations(clues, MOST_ROWS)):
        shared = union(one.places & other.places for one, other in combinations(group, 2))
        if shared & notes.open:
            continue  # One symbol in one place could be a bull of two of the rows.
        played = union(clue.places for clue in group)
        wanted = sum(c.turn.feedback.bulls - (c.places & notes.yes).bit_count() for c in group)
        hopes = played & notes.open
        places = [cells for cells in grid.in_place.values() if cells & hopes]
        others = union(places) & ~played & notes.open
        if len(places) < wanted or (len(places) == wanted and others):
            struck = (played & ~union(places) | shared) & ~notes.possible
            given = played & notes.yes | grid.no(struck)
            gives = grid.no(others) if len(places) == wanted else 0
            yield Finding(Technique.BULLS_COVER, say.bulls_cover, group, given, gives, hopes)
