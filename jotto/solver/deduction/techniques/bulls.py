"""Techniques that tell the bulls of one row from its cows."""

from collections.abc import Iterator

from jotto.engine.steps import Technique
from jotto.solver.deduction.grid import Cells, Facts, first, union
from jotto.solver.deduction.notes import Clue, Finding, Notes
from jotto.solver.deduction.wording import bulls as say


def no_bulls(notes: Notes) -> Iterator[Finding]:
    """4567 scored only cows, so 4 is not first, 5 is not second, and so on."""
    for clue in notes.clues:
        if clue.bulls == 0 and clue.jots and (found := notes.forbid(0, clue.places)):
            yield Finding(Technique.NO_BULLS, say.no_bulls, (clue,), *found)


def bulls_used_up(notes: Notes) -> Iterator[Finding]:
    """4567 has one bull, and 4 is first. So 5, 6 and 7 are not where it has them."""
    for clue in notes.clues:
        if clue.bulls and (found := notes.forbid(clue.bulls, clue.places)):
            yield Finding(Technique.BULLS_USED_UP, say.bulls_used_up, (clue,), *found)


def last_bulls(notes: Notes) -> Iterator[Finding]:
    """4567 has one bull, which is not 4, 5 or 6. So 7 is fourth."""
    for clue in notes.clues:
        if clue.bulls and (found := notes.force(clue.bulls, clue.places)):
            yield Finding(Technique.LAST_BULLS, say.last_bulls, (clue,), *found)


def cows_used_up(notes: Notes) -> Iterator[Finding]:
    """4567 has no cows. So 4, which is in, is first; and 5, which is not second, is out."""
    grid, technique = notes.grid, Technique.COWS_USED_UP
    for clue in notes.clues:
        if not clue.bulls:
            continue
        cows, shown_by = _sure_cows(notes, clue)
        spare = clue.turn.feedback.cows - cows.bit_count()
        if spare < 0:
            yield Finding(technique, say.cows_used_up, (clue,), shown_by, 0, cows)
        for _, copies, places in clue.symbols if spare == 0 else ():
            scoring, bulls = copies & notes.yes, (places & notes.possible).bit_count()
            given, gives = shown_by | grid.no(places & notes.denied), 0
            if scoring.bit_count() >= bulls and places & notes.open:
                given, gives = given | scoring, places & notes.open
            gives |= grid.no(copies & notes.open & ~first(copies, bulls))
            if gives:
                yield Finding(technique, say.cows_used_up, (clue,), given, gives, cows)


def no_more_cows(notes: Notes) -> Iterator[Finding]:
    """4567 has no cows. So 4 is nowhere unless it is first, 5 unless it is second, and so on."""
    grid = notes.grid
    for clue in notes.with_loose_bulls():
        cows, given = _sure_cows(notes, clue)
        if cows.bit_count() != clue.turn.feedback.cows:
            continue
        strays = 0
        for symbol, copies, places in clue.symbols:
            elsewhere = grid.places_of[symbol] & ~places & notes.open
            beyond = grid.copies_of[symbol] & ~copies
            # A stray copy is no cow if it is an extra one, with all the row's copies bulls.
            if not elsewhere or copies & cows:
                continue
            if not beyond & notes.possible:
                given, strays = given | grid.no(beyond), strays | elsewhere
            elif places & notes.denied:
                given, strays = given | grid.no(first(places & notes.denied)), strays | elsewhere
        if strays:
            technique, gives = Technique.NO_MORE_COWS, grid.no(strays)
            yield Finding(technique, say.no_more_cows, (clue,), given, gives, cows)


def _sure_cows(notes: Notes, clue: Clue) -> tuple[Cells, Facts]:
    """The copies that score but have no place left to be a bull in, and what shows that."""
    cows = shown_by = 0
    for _, copies, places in clue.symbols:
        if (scoring := copies & notes.yes) and (misplaced := places & notes.denied):
            bulls = first(scoring, (places ^ misplaced).bit_count())
            if scoring != bulls:
                cows |= scoring ^ bulls
                shown_by |= scoring | notes.grid.no(misplaced)
    return cows, shown_by


def sure_bull(notes: Notes) -> Iterator[Finding]:
    """4456 has one bull, and 4 is in but not third or fourth. So the bull is a 4, not 5 or 6."""
    grid, technique = notes.grid, Technique.SURE_BULL
    for clue in notes.with_loose_bulls():
        if (clue.places & notes.yes).bit_count() >= clue.turn.feedback.bulls:
            continue
        for symbol, _, places in clue.symbols:
            present = grid.copies_of[symbol] & notes.yes
            if present and (places & notes.open).bit_count() > 1:
                elsewhere, others = grid.places_of[symbol] ^ places, clue.places ^ places
                count = present.bit_count() - clue.turn.feedback.bulls + others.bit_count()
                if found := notes.force(count, elsewhere | grid.no(others)):
                    given, gives = found
                    yield Finding(
                        technique, say.sure_bull, (clue,), given | present, gives, present
                    )


def too_many_bulls(notes: Notes) -> Iterator[Finding]:
    """Red red red blue has one bull. So red has at most one of those places and the fourth."""
    grid = notes.grid
    for clue in notes.with_loose_bulls() if grid.repeats else ():
        for symbol, _, places in clue.symbols:
            copies, elsewhere = grid.copies_of[symbol], grid.places_of[symbol] ^ places
            others = clue.places & ~places & notes.yes
            most = clue.turn.feedback.bulls - others.bit_count()
            most += (elsewhere & notes.possible).bit_count()
            if extra := copies & notes.open & ~first(copies, most):
                given, technique = others | grid.no(elsewhere & notes.denied), Technique.SURE_BULL
                yield Finding(technique, say.too_many_bulls, (clue,), given, grid.no(extra))


def bulls_of_a_kind(notes: Notes) -> Iterator[Finding]:
    """4456 has one bull, which is not 5 or 6. So it is one of the 4s, and 4 is in."""
    grid = notes.grid
    for clue in notes.with_loose_bulls():
        for symbol, _, _ in clue.symbols:
            others = clue.places & ~grid.places_of[symbol]
            wanted = clue.turn.feedback.bulls - (others & notes.possible).bit_count()
            if wanted > 0 and (copies := grid.copies(symbol, wanted) & notes.open):
                given = grid.no(others & ~notes.possible)
                yield Finding(Technique.LAST_BULLS, say.bulls_of_a_kind, (clue,), given, copies)


def spoils_two(notes: Notes) -> Iterator[Finding]:
    """Two of 4, 5 and 6 are the bulls of 4567. If 4 took the place of 5, both would be lost."""
    grid = notes.grid
    for clue in notes.with_loose_bulls():
        if (clue.places & notes.possible).bit_count() != clue.turn.feedback.bulls + 1:
            continue
        hopes = clue.places & notes.open
        places = union(cells for cells in grid.in_place.values() if cells & hopes)
        given, moves = grid.no(clue.places & ~notes.possible), 0
        for symbol, _, _ in clue.symbols:
            own, copies = grid.places_of[symbol], grid.copies_of[symbol]
            single = (copies & notes.possible).bit_count() == 1 and own & hopes
            if single and (wrong := own & places & notes.open & ~hopes):
                given, moves = given | grid.no(copies & ~notes.possible), moves | wrong
        if moves:
            yield Finding(
                Technique.SPOILS_TWO, say.spoils_two, (clue,), given, grid.no(moves), hopes
            )
