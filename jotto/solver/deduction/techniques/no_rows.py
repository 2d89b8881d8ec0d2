"""Techniques that need only the facts so far: each place holds one symbol."""

from collections.abc import Iterator
from itertools import combinations

from jotto.engine.steps import Technique
from jotto.solver.deduction.grid import first, union
from jotto.solver.deduction.notes import Finding, Notes
from jotto.solver.deduction.wording import rows as say


def all_found(notes: Notes) -> Iterator[Finding]:
    """4, 5, 6 and 7 are in, and the secret has four digits. So every other digit is out."""
    if found := notes.forbid(notes.grid.length, notes.grid.copy_cells):
        given, gives = found
        aside = bool(gives) and not gives & notes.grid.firm
        yield Finding(Technique.ALL_ACCOUNTED_FOR, say.all_found, (), given, gives, aside=aside)


def just_enough_left(notes: Notes) -> Iterator[Finding]:
    """Six of the ten digits are out, and the secret has four. So the other four are in."""
    if found := notes.force(notes.grid.length, notes.grid.copy_cells):
        yield Finding(Technique.ALL_ACCOUNTED_FOR, say.just_enough_left, (), *found)


def last_place(notes: Notes) -> Iterator[Finding]:
    """7 is in, but it is not first, second or fourth. So it is third."""
    for symbol, copies in notes.grid.copies_of.items():
        present = copies & notes.yes
        if present and (found := notes.force(present.bit_count(), notes.grid.places_of[symbol])):
            given, gives = found
            yield Finding(Technique.LAST_PLACE, say.last_place, (), given | present, gives, present)


def last_symbol(notes: Notes) -> Iterator[Finding]:
    """No digit but 7 can be third. So 7 is third."""
    for cells in notes.grid.in_place.values():
        if found := notes.force(1, cells):
            yield Finding(Technique.LAST_SYMBOL, say.last_symbol, (), *found, cells)


def no_place_left(notes: Notes) -> Iterator[Finding]:
    """7 cannot be in any of the places, so it is out. With one place left, it is in only once."""
    grid = notes.grid
    for symbol, copies in grid.copies_of.items():
        if copies & notes.open:
            places = grid.places_of[symbol]
            room = (places & notes.possible).bit_count()
            if room < grid.most_copies and (extra := notes.open & copies & ~first(copies, room)):
                given, gives = grid.no(places & ~notes.possible), grid.no(extra)
                technique = Technique.NO_PLACE_LEFT
                yield Finding(technique, say.no_place_left, (), given, gives, aside=room > 0)


def reserved_places(notes: Notes) -> Iterator[Finding]:
    """4 and 5 are in, and neither is third or fourth. So nothing else is first or second."""
    grid = notes.grid
    loose = [
        symbol
        for symbol, places in grid.places_of.items()
        if (copies := grid.copies_of[symbol] & notes.yes)
        and places & notes.open
        and (places & notes.possible).bit_count() <= copies.bit_count() + 2
    ]
    for symbols in (*combinations(loose, 2), *combinations(loose, 3)):
        present = union(grid.copies_of[symbol] for symbol in symbols) & notes.yes
        theirs = union(grid.places_of[symbol] for symbol in symbols)
        places = [cells for cells in grid.in_place.values() if cells & theirs & notes.possible]
        spare, others = len(places) - present.bit_count(), union(places) & ~theirs & notes.open
        if spare < 0 or (spare == 0 and others):
            given = present | grid.no(theirs & ~union(places))
            gives, technique = grid.no(others) if spare == 0 else 0, Technique.RESERVED_PLACES
            yield Finding(technique, say.reserved_places, (), given, gives, theirs & notes.possible)
