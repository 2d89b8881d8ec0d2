"""Rated puzzles: a difficulty for each, a rating for the player, and which puzzle comes next.

A difficulty is computed from the puzzle's proof, and has not been measured on people. The rating is
Elo's: a player whose rating equals the difficulty is expected to solve it half of the time, and
each result moves the rating by how unexpected it was. Nothing is stored but the puzzles that were
played.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from jotto.engine import Outcome
from jotto.engine.steps import Step, Technique
from jotto.modes import ENGLISH, STANDARD, Grade, Mode, Options, Setup
from jotto.play.library import code_alphabet
from jotto.records import PAUSED, Origin, Summary, id_from
from jotto.words.dictionary import USUAL_LENGTH

FIRST_RATING = 1000
LOWEST_RATING = 400
FIRST_STRIDE, LEAST_STRIDE = 240, 32
"""The most that one result can move a rating. It shrinks as more is known of the player."""
REST = 4
"""So many puzzles come between a miss and its return."""

ORDER = list(Technique)
BANDS = {
    Technique.NOTHING_SCORED: 500,
    Technique.COUNTING_COPIES: 650,
    Technique.COMPARE_ROWS: 900,
    Technique.OVERLAP: 1100,
    Technique.SUPPOSE: 1250,
}
"""What the hardest step adds, from each technique up to the next."""
EACH_STEP = 20
EACH_ROW_HELD = 25
EACH_SUPPOSED_STEP = 35
GRADES = {Grade.EASY: 0, Grade.MEDIUM: 1010, Grade.HARD: 1450}
"""The difficulty at which each grade begins, roughly."""


def hardest(steps: Sequence[Step]) -> Technique:
    """Return the hardest technique of a proof.

    Making a word of the letters is left out, since every word puzzle ends with it.
    """
    logical = [step.technique for step in steps if not step.dictionary]
    return max(logical, key=ORDER.index, default=Technique.ARRANGE)


def difficulty(steps: Sequence[Step]) -> int:
    """Rate a proof.

    The hardest step sets the band, and each step, row and supposition adds to it.
    """
    top = min(ORDER.index(hardest(steps)), ORDER.index(Technique.SUPPOSE))
    band = max(points for start, points in BANDS.items() if ORDER.index(start) <= top)
    rows_held = sum(max(0, len(step.rows) - 1) for step in steps if not step.steps)
    supposed = sum(len(step.steps) for step in steps)
    load = EACH_STEP * len(steps) + EACH_ROW_HELD * rows_held + EACH_SUPPOSED_STEP * supposed
    return round(band + load, -1)


def has_usual_rules(setup: Setup) -> bool:
    """Say whether puzzles with these rules are rated. Others may be far easier than they score."""
    rules = setup.rules
    usual = STANDARD[setup.mode]
    if rules.jots or rules.repeats != usual.repeats:
        return False
    if setup.mode is Mode.WORD:
        return setup.dictionary == ENGLISH and not setup.path and rules.length == USUAL_LENGTH
    return rules.length == usual.length and rules.alphabet == code_alphabet(setup.mode, Options())


def is_missed(puzzle: Summary) -> bool:
    return puzzle.outcome != Outcome.SOLVED or puzzle.guesses > 1 or puzzle.hinted


def return_id(id_: str) -> str:
    return id_from(id_, "again")


@dataclass(frozen=True)
class Ladder:
    """A player's rated puzzles of one mode, the oldest first."""

    puzzles: tuple[Summary, ...]

    @classmethod
    def of(cls, mode: Mode, games: Iterable[Summary]) -> Self:
        own = (game for game in games if game.difficulty and game.setup.mode is mode)
        return cls(tuple(game for game in own if has_usual_rules(game.setup)))

    def after(self, puzzle: Summary) -> Self:
        others = (each for each in self.puzzles if each.id != puzzle.id)
        return replace(self, puzzles=(*others, puzzle))

    @property
    def results(self) -> list[Summary]:
        """The finished puzzles that count.

        One that returns is practice, since its answer has been seen.
        """
        return [p for p in self.puzzles if p.origin == Origin.RATED and p.outcome != PAUSED]

    @property
    def rating(self) -> int:
        rating = float(FIRST_RATING)
        for played, puzzle in enumerate(self.results):
            expected = 1 / (1 + 10 ** ((puzzle.difficulty - rating) / 400))
            stride = max(LEAST_STRIDE, FIRST_STRIDE / (played + 1) ** 0.5)
            result = 0 if is_missed(puzzle) else 1
            rating = max(LOWEST_RATING, rating + stride * (result - expected))
        return round(rating)

    @property
    def waiting(self) -> str | None:
        """The id of one that was begun. It must be finished, so that none can be dodged."""
        return next((each.id for each in self.puzzles if each.outcome == PAUSED), None)

    @property
    def due(self) -> str | None:
        """The id of a missed puzzle that has rested, unless the last one was a return too."""
        if not self.puzzles or self.puzzles[-1].origin != Origin.RATED:
            return None
        ids = {puzzle.id for puzzle in self.puzzles}
        for puzzle in self.puzzles[:-REST]:
            if is_missed(puzzle) and return_id(puzzle.id) not in ids:
                return puzzle.id
        return None

    @property
    def grade(self) -> Grade:
        """The grade whose puzzles are usually nearest to the rating."""
        return [grade for grade, least in GRADES.items() if self.rating >= least][-1]
