"""How hard some rows are to solve, and the worked solution that shows it."""

from enum import Enum, auto

from jotto.engine import Position
from jotto.modes import Grade
from jotto.solver.deduction.arguments import argument
from jotto.solver.deduction.effort import Effort, TiredError
from jotto.solver.deduction.grid import each
from jotto.solver.deduction.notes import Finding
from jotto.solver.deduction.proof import Proof
from jotto.solver.deduction.techniques.order import DIRECT, ONE_AT_A_TIME
from jotto.solver.deduction.techniques.suppositions import size, suppose
from jotto.solver.deduction.techniques.word_sense import WordSense

MOST_SUPPOSITIONS = 3
LONGEST_SUPPOSITION = 7
GRADING_WORK = 400_000


class Ending(Enum):
    """How far the reasoning has to go."""

    PLACES = auto()
    """It puts every symbol in its place."""
    LETTERS = auto()
    """It finds every letter, and they make one word that fits."""
    MOST_LETTERS = auto()
    """It finds most letters, and its facts leave one word."""
    WORD_BANK = auto()
    """Its facts leave one word of a list that is short enough to read."""
    CROSSING_OFF = auto()
    """Each word of such a list is tried against the rows."""

    def symbols_needed(self, length: int) -> int:
        if self in (Ending.PLACES, Ending.LETTERS):
            return length
        return length // 2 + 1 if self is Ending.MOST_LETTERS else 0


def solve(
    position: Position, answer: str, grade: Grade, ending: Ending, effort: Effort
) -> list[Finding]:
    """The worked solution, or nothing if this grade cannot solve it or the one below can."""
    proof = Proof(position, GRADING_WORK)
    allowed = proof.effort.left
    try:
        return _solve(proof, answer, grade, ending) if _provable(proof, answer, ending) else []
    except TiredError:
        return []
    finally:
        effort.spend(int(allowed - proof.effort.left))


def _provable(proof: Proof, answer: str, ending: Ending) -> bool:
    """A quick test of whether any reasoning could find enough letters. Most drafts fail it."""
    grid, spare = proof.grid, len(answer) - ending.symbols_needed(len(answer))
    for cell in each(grid.copies_in(answer)) if ending is not Ending.PLACES else ():
        spare -= len(proof.witnesses.find(proof.notes.adding(grid.no(cell))))
        if spare < 0:
            return False
    return True


def _solve(proof: Proof, answer: str, grade: Grade, ending: Ending) -> list[Finding]:
    for level, methods in (Grade.EASY, ONE_AT_A_TIME), (Grade.MEDIUM, DIRECT):
        list(proof.direct(methods))
        if level is grade:
            return _finish(proof, ending)
        # A reader with a feel for words needs no more than facts that leave only one.
        if _finish(proof, ending) or (
            ending is not Ending.PLACES and _finish(proof, Ending.WORD_BANK)
        ):
            return []
    # The answer is known to be the only one, so no search is needed to tell what can be proved.
    grid = proof.grid
    copies = grid.copies_in(answer)
    goals = copies | grid.no(grid.first_copies & ~copies)
    if ending is not Ending.LETTERS:
        goals = grid.implied(goals | grid.places_in(answer))
    for _ in range(MOST_SUPPOSITIONS):
        finding = suppose(proof.notes, proof.worth_trying(goals), proof.effort)
        if not finding or size(finding) > LONGEST_SUPPOSITION:
            break
        proof.add(finding)
        list(proof.direct())
        if solution := _finish(proof, ending):
            return solution
    return []


def _finish(proof: Proof, ending: Ending) -> list[Finding]:
    grid, notes = proof.grid, proof.notes
    if notes.solved:
        return argument(grid, notes.yes & grid.place_cells, proof.findings)
    found = (notes.yes & grid.copy_cells).bit_count()
    if ending is Ending.PLACES or found < ending.symbols_needed(grid.length):
        return []
    sense = WordSense(proof.position, notes.clues)
    last = sense.arrange(notes, with_rows=ending in (Ending.LETTERS, Ending.CROSSING_OFF))
    return [*argument(grid, last.given, proof.findings), last] if last else []
