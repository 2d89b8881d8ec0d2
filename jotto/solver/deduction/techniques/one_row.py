"""Techniques that look at how many symbols of one row are in."""

from collections.abc import Iterator

from jotto.engine.steps import Technique
from jotto.solver.deduction.grid import union
from jotto.solver.deduction.notes import Finding, Notes
from jotto.solver.deduction.wording import rows as say


def nothing_scored(notes: Notes) -> Iterator[Finding]:
    """0123 scored nothing, so 0, 1, 2 and 3 are out."""
    for clue in notes.clues:
        if not clue.jots and (found := notes.forbid(0, clue.copies)):
            yield Finding(Technique.NOTHING_SCORED, say.nothing_scored, (clue,), *found)


def all_scored(notes: Notes) -> Iterator[Finding]:
    """4567 scored four cows, so its digits are in and every other digit is out."""
    grid = notes.grid
    for clue in notes.clues:
        if clue.jots == grid.length == clue.copies.bit_count():
            facts = clue.copies | grid.no(grid.copy_cells ^ clue.copies)
            if found := notes.force(facts.bit_count(), facts):
                yield Finding(Technique.ALL_ACCOUNTED_FOR, say.all_scored, (clue,), *found)


def score_used_up(notes: Notes) -> Iterator[Finding]:
    """CRANE has two letters in, and A and E are in. So C, R and N are out."""
    for clue in notes.clues:
        if clue.jots and (found := notes.forbid(clue.jots, clue.copies)):
            yield Finding(Technique.SCORE_USED_UP, say.score_used_up, (clue,), *found)


def strike_and_restate(notes: Notes) -> Iterator[Finding]:
    """CRANE has two letters in, and C, R and N are out. So A and E are in."""
    for clue in notes.clues:
        if found := notes.force(clue.jots, clue.copies):
            yield Finding(Technique.STRIKE_AND_RESTATE, say.strike_and_restate, (clue,), *found)


def wrong_order(notes: Notes) -> Iterator[Finding]:
    """With jots: SPEAR scored five and did not win. If it begins SPE, then A is not fourth."""
    grid, technique = notes.grid, Technique.WRONG_ORDER
    for clue in notes.clues:
        if clue.bulls is not None or clue.jots < grid.length or clue.places & ~notes.possible:
            continue
        placed = clue.places & notes.yes
        loose = [(s, p) for p, s in enumerate(clue.turn.guess, 1) if grid.at(s, p) & notes.open]
        # One more symbol in its place settles the order, if the others left are all alike.
        decisive = union(
            grid.at(symbol, place)
            for symbol, place in loose
            if len({other for other, elsewhere in loose if elsewhere != place}) == 1
        )
        if len({symbol for symbol, _ in loose}) < 2:
            yield Finding(technique, say.wrong_order, (clue,), placed, 0)
        elif decisive:
            yield Finding(technique, say.wrong_order, (clue,), placed, grid.no(decisive))
