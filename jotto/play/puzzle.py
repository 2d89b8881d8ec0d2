"""A puzzle: a game that begins with rows which only one secret fits."""

import hashlib
from dataclasses import dataclass, replace
from datetime import date
from typing import Self

from jotto.engine import Pool, Position, Reason, RefusedError, repeats_a_symbol
from jotto.engine.steps import Step
from jotto.modes import Grade, Setup
from jotto.play import events as e
from jotto.play.game import GameActivity
from jotto.play.library import Library
from jotto.play.session import Command, Move
from jotto.records import GameRecord, Help, Origin, new_id


def new_puzzle(
    library: Library, setup: Setup, grade: Grade, seed: str | None, day: date | None = None
) -> GameRecord:
    from jotto.deduction.puzzles import make_puzzle

    setup = replace(setup, rules=replace(setup.rules, limit=None, strict=False), grade=grade)
    id_, origin = new_id(), Origin.RANDOM if seed is None else Origin.SEEDED
    if day:
        seed, origin = f"{setup.title} {day}", Origin.DAILY
        id_ = new_id(hashlib.sha256(seed.encode(errors="replace")).digest())
    puzzle = make_puzzle(
        setup.rules, grade, id_ if seed is None else seed, library.everyday_words(setup)
    )
    return GameRecord(
        id=id_,
        setup=setup,
        secret=puzzle.answer,
        pool=Pool.DICTIONARY,
        turns=puzzle.turns,
        given=len(puzzle.turns),
        origin=origin,
        day=day,
    )


def solution(record: GameRecord) -> tuple[Step, ...]:
    from jotto.deduction.puzzles import worked_solution

    clues = Position(record.setup.rules, record.turns[: record.given], record.pool)
    return worked_solution(clues, record.secret or "", record.setup.grade or Grade.HARD)


@dataclass(frozen=True)
class PuzzleActivity(GameActivity):
    @property
    def commands(self) -> list[Command[Self]]:
        """The count, a guess and the assist would each be the answer."""
        hint = Command(":hint", "the next step of the solution", self._hint)
        answers = (":hint", ":assist", ":try")
        others = [command for command in super().commands if command.name not in answers]
        return [hint, *others] if others else []

    def answer(self, line: str) -> Move[Self]:
        code = self.rules.read_code(line)
        if not (rows := tuple(self.rules.disagreements(code, self.record.turns))):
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
