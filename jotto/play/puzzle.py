"""A puzzle: a game that begins with rows which only one secret fits."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from typing import Self

from jotto.engine import Pool, Position, Reason, RefusedError, repeats_a_symbol
from jotto.engine.steps import Step
from jotto.modes import Grade, Setup
from jotto.play import events as e
from jotto.play import rated
from jotto.play.game import GameActivity
from jotto.play.library import Library
from jotto.play.session import Command, Move
from jotto.records import GameRecord, Help, Origin, Summary, new_id

OFFERED = 6
"""How many puzzles are made, at most, in looking for one near the rating."""
NEAR = 100
HELP = (":hint", ":why", ":nudge")


def new_puzzle(
    library: Library, setup: Setup, grade: Grade | None, seed: str | None, day: date | None = None
) -> GameRecord:
    """Make a puzzle. With no grade given, it has the easiest that these rules allow."""
    from jotto.deduction.puzzles import grades_for

    setup = _graded(setup, grade or grades_for(setup.rules)[0])
    id_ = new_id()
    origin = Origin.RANDOM if seed is None else Origin.SEEDED
    if day:
        seed = f"{setup.title} {day}"
        origin = Origin.DAILY
        id_ = new_id(hashlib.sha256(seed.encode(errors="replace")).digest())
    record, _ = _made(library, setup, id_ if seed is None else seed)
    return replace(record, id=id_, origin=origin, day=day)


def rated_puzzle(library: Library, setup: Setup, ladder: rated.Ladder) -> GameRecord:
    """Make a few puzzles, and return the one whose difficulty is nearest to the rating.

    After two that are too easy it tries the next grade up, and after two too hard the next down.
    """
    grades = list(Grade)
    rating = ladder.rating
    index = grades.index(ladder.grade)
    offered: list[GameRecord] = []
    for tries in range(1, OFFERED + 1):
        record, steps = _made(library, _graded(setup, grades[index]), new_id())
        record = replace(record, difficulty=rated.difficulty(steps), technique=rated.hardest(steps))
        offered.append(replace(record, origin=Origin.RATED))
        if abs(record.difficulty - rating) <= NEAR:
            break
        if tries % 2 == 0 and all(each.difficulty < rating for each in offered[-2:]):
            index = min(index + 1, len(grades) - 1)
        elif tries % 2 == 0 and all(each.difficulty > rating for each in offered[-2:]):
            index = max(index - 1, 0)
    return min(offered, key=lambda each: abs(each.difficulty - rating))


def returned(missed: GameRecord) -> GameRecord:
    """Return a missed puzzle as it was first set, to be played again."""
    return GameRecord(
        id=rated.return_id(missed.id),
        setup=missed.setup,
        secret=missed.secret,
        pool=missed.pool,
        turns=missed.turns[: missed.given],
        given=missed.given,
        origin=Origin.RETRY,
        difficulty=missed.difficulty,
        technique=missed.technique,
    )


def _graded(setup: Setup, grade: Grade) -> Setup:
    return replace(setup, rules=replace(setup.rules, limit=None, strict=False), grade=grade)


def _made(library: Library, setup: Setup, seed: str) -> tuple[GameRecord, tuple[Step, ...]]:
    from jotto.deduction.puzzles import make_puzzle

    grade = setup.grade or Grade.EASY
    puzzle = make_puzzle(setup.rules, grade, seed, library.words_to_print(setup))
    turns = puzzle.turns
    pool = Pool.DICTIONARY
    record = GameRecord(setup=setup, secret=puzzle.answer, pool=pool, turns=turns, given=len(turns))
    return record, puzzle.steps


def solution(record: GameRecord) -> tuple[Step, ...]:
    from jotto.deduction.puzzles import worked_solution

    clues = Position(record.setup.rules, record.turns[: record.given], record.pool)
    return worked_solution(clues, record.secret or "", record.setup.grade or Grade.HARD)


@dataclass(frozen=True)
class PuzzleActivity(GameActivity):
    """A game whose rows are given. A wrong answer is refused and counted, and takes no row."""

    @property
    def commands(self) -> list[Command[Self]]:
        """A game's commands, without the count, the guess and the assist, which would give the
        answer.
        """
        hint = Command(":hint", "the next step of the solution", self._hint)
        answers = (":hint", ":assist", ":try")
        others = [command for command in super().commands if command.name not in answers]
        return [hint, *others] if others else []

    def answer(self, line: str) -> Move[Self]:
        """Accept the right answer, or refuse a wrong one with the rows that it contradicts."""
        code = self.rules.read_code(line)
        rows = tuple(self.rules.disagreements(code, self.record.turns))
        if not rows:
            if repeats_a_symbol(code) and not self.rules.repeats:
                message = f"The answer repeats no {self.rules.alphabet.noun}."
                raise RefusedError(Reason.REPEATS, message)
            self.rules.read_guess(code)
        if code == self.record.secret:
            return super().answer(code)
        cause = (
            self.rules.contradiction(code, self.record.turns) if rows else "That is no word here."
        )
        refusal = e.Refused(
            line, Reason.CONTRADICTS if rows else Reason.NOT_A_WORD, cause, rows=rows
        )
        return Move(self._with(misses=self.record.misses + 1), [refusal])

    def _solution(self) -> tuple[Step, ...]:
        return solution(self.record)

    def _hint(self, _: str) -> Move[Self]:
        after, reasoning = self._reasoned()
        return Move(after.helped(Help.FACT), [e.Hinted(2, e.Remaining(1), reasoning)])


@dataclass(frozen=True, kw_only=True)
class RatedActivity(PuzzleActivity):
    """One of a series of puzzles, each of which leads to the next."""

    ladder: rated.Ladder
    deal: Callable[[rated.Ladder], GameRecord]
    warns: bool = False
    """Whether the first request for help is answered with its cost, and must be made again."""
    has_warned: bool = False

    @property
    def commands(self) -> list[Command[Self]]:
        commands = super().commands
        if self.has_warned or not (self.warns and self._stake):
            return commands
        return [each._replace(run=self._warn) if each.name in HELP else each for each in commands]

    def _warn(self, _: str) -> Move[Self]:
        return Move(replace(self, has_warned=True), [e.Noted(e.Notice.HINT_COSTS, self._stake)])

    @property
    def _stake(self) -> int:
        """What a miss would take from the rating. It is 0 once the puzzle has been missed."""
        if not self.record.is_clean:
            return 0
        missed = Summary.of(replace(self.record, gave_up=True))
        return self.ladder.rating - self.ladder.after(missed).rating

    def opening(self, unfinished: tuple[str, ...] = ()) -> list[e.Event]:
        standing = e.Rated(self.record.difficulty, self.ladder.rating, stake=self._stake)
        again = [e.Noted(e.Notice.PUZZLE_RETURNS)] if self.record.origin is Origin.RETRY else []
        return [*e.with_details(super().opening(unfinished), rated=standing), *again]

    def closing(self) -> list[e.Event]:
        rating = self._climbed.rating
        result = e.Rated(self.record.difficulty, rating, rating - self.ladder.rating)
        return e.with_details(super().closing(), rated=result)

    def following(self) -> Self:
        ladder = self._climbed
        record = self.deal(ladder)
        return replace(
            self, record=record, ladder=ladder, earlier_notes=(), untold_parts=(), has_warned=False
        )

    @property
    def _climbed(self) -> rated.Ladder:
        return self.ladder.after(Summary.of(self.record))
