"""What a technique looks at, and what it finds."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from jotto.engine import Rules, Turn
from jotto.engine.steps import Technique
from jotto.solver.deduction.grid import Cells, Facts, Grid, first, grid_of

if TYPE_CHECKING:
    from jotto.solver.deduction.wording.voice import Voice


class Clue(NamedTuple):
    """A turn as two counts: `jots` of its `copies` are yeses, and `bulls` of its `places`."""

    row: int
    turn: Turn
    copies: Cells
    jots: int
    places: Cells
    bulls: int | None
    """None where only jots are told."""
    symbols: tuple[tuple[str, Cells, Cells], ...]
    """Each different symbol, with its share of the copies and of the places."""


def read_clues(rules: Rules, turns: Iterable[Turn]) -> tuple[Clue, ...]:
    return tuple(_read(rules, row, turn) for row, turn in enumerate(turns, 1))


def _read(rules: Rules, row: int, turn: Turn) -> Clue:
    grid = grid_of(rules)
    copies, places = grid.copies_in(turn.guess), grid.places_in(turn.guess)
    bulls = None if rules.jots and not turn.solved else turn.feedback.bulls
    symbols = tuple(
        (symbol, copies & grid.copies_of[symbol], places & grid.places_of[symbol])
        for symbol in dict.fromkeys(turn.guess)
    )
    return Clue(row, turn, copies, turn.feedback.jots, places, bulls, symbols)


Wording = Callable[["Voice", "Finding"], str]


class Finding(NamedTuple):
    """A step before it has a number and words. Most are never told, so words wait."""

    technique: Technique
    wording: Wording
    clues: tuple[Clue, ...]
    given: Facts
    """What it relies on besides its clues."""
    gives: Facts
    """Nothing, if it has found a conflict."""
    focus: Cells = 0
    """What the wording points at, where the other fields do not show it."""
    aside: bool = False
    """Bookkeeping, which is told only if a later step needs it."""
    supposed: Facts = 0
    inner: tuple["Finding", ...] = ()

    @property
    def conflict(self) -> bool:
        return not self.gives


class Notes:
    """The clues, and the facts found so far with all that they imply."""

    def __init__(self, grid: Grid, clues: tuple[Clue, ...], known: Facts = 0) -> None:
        self.grid, self.clues, self.known = grid, clues, known
        self.denied = grid.opposite(known)
        self.yes: Cells = known & grid.cells
        self.possible: Cells = grid.cells & ~self.denied
        self.open: Cells = self.possible & ~known

    def adding(self, facts: Facts) -> "Notes":
        return Notes(self.grid, self.clues, self.known | self.grid.implied(facts))

    @property
    def symbols_found(self) -> bool:
        return (self.yes & self.grid.copy_cells).bit_count() == self.grid.length

    @property
    def solved(self) -> bool:
        return (self.yes & self.grid.place_cells).bit_count() == self.grid.length

    def unsettled(self) -> list[Clue]:
        """The clues with a symbol that is neither in nor out."""
        return [clue for clue in self.clues if clue.copies & self.open]

    def with_loose_bulls(self) -> list[Clue]:
        return [clue for clue in self.clues if clue.bulls and clue.places & self.open]

    def consistent(self, facts: Facts) -> Facts:
        """All the facts, or just one if they clash. Once it is known, a conflict will show how."""
        return first(facts) if facts & self.grid.opposite(self.grid.implied(facts)) else facts

    def force(self, count: int, facts: Facts) -> tuple[Facts, Facts] | None:
        """At least `count` of these facts hold. If only that many still can, they all do.

        This is the one move behind nearly every technique. The result is what was given and what
        that gives, which is nothing if too few can hold. It is None if there is no news.
        """
        left = facts & ~self.denied
        spare = left.bit_count() - count
        if spare > 0 or (spare == 0 and not left & ~self.known):
            return None
        gives = self.consistent(left & ~self.known) if spare == 0 else 0
        return self.grid.opposite(facts ^ left), gives

    def forbid(self, count: int, cells: Cells) -> tuple[Facts, Facts] | None:
        """At most `count` of these cells are yeses. If that many are, the others are noes."""
        if (cells & self.yes).bit_count() < count:
            return None
        return self.force(cells.bit_count() - count, self.grid.no(cells))
