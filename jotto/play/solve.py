"""The computer breaks a code from the feedback that a player types."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from jotto import solver
from jotto.engine import Outcome, Position, Reason, RefusedError, Rules, Turn
from jotto.engine.rules import WINNING_WORDS, how_to_score, read_feedback, read_turns
from jotto.modes import Setup
from jotto.play import events as e
from jotto.play.aids import remaining
from jotto.play.events import Briefing
from jotto.play.library import Library
from jotto.play.session import Activity, Command, Move
from jotto.records import chosen_pool


@dataclass(frozen=True)
class SolveActivity(Activity):
    game_setup: Setup
    library: Library
    turns: tuple[Turn, ...] = ()
    history: tuple[tuple[Turn, ...], ...] = ()
    """What :undo goes back through."""

    @classmethod
    def from_turns(cls, setup: Setup, library: Library, texts: Iterable[str]) -> Self:
        solver.check_size(setup.rules)
        turns = read_turns(setup.rules, texts)
        return cls(setup, library, turns, tuple(turns[:row] for row in range(len(turns))))

    @property
    def setup(self) -> Setup:
        return self.game_setup

    @property
    def guesses(self) -> int:
        return len(self.turns)

    @property
    def prompt(self) -> e.Prompt | None:
        if self._winner and self._suspects is None:
            return None
        return e.Prompt(e.Wanted.TURN, len(self.turns) + 1, guess=self._guess)

    @property
    def commands(self) -> list[Command[Self]]:
        return [
            Command(":undo", "take back the last change", self._undo),
            Command(fix_usage(self.setup.rules), "correct a row's feedback", self._fix),
            Command(":board", "show the rows so far", lambda _: Move(self, [e.Recap(self.turns)])),
        ]

    def opening(self, unfinished: tuple[str, ...] = ()) -> list[e.Event]:
        return [e.Solving(Briefing.of(self.setup)), *self._advice()]

    def closing(self) -> list[e.Event]:
        gloss = self.library.gloss(self.setup, self._winner)
        return [e.Ended("", Outcome.SOLVED, self.turns, self.guesses, self._winner, gloss)]

    def answer(self, line: str) -> Move[Self]:
        words = line.replace("=", " ").replace(",", " ").split()
        rules = self.setup.rules
        last = "".join(words[-1:]).lower()
        joined = len(last) == 2 and rules.length < 10
        size = 1 if rules.jots or joined or last in WINNING_WORDS else 2
        typed = " ".join(words[:-size])
        feedback = " ".join(words[-size:])
        guess = rules.read_code(typed) if typed else self._guess
        if not guess:
            raise RefusedError(
                Reason.FEEDBACK,
                f"No guess is waiting. Type one with its feedback, {fix_usage(rules)} or :undo.",
            )
        return self._told(guess, feedback)

    def _undo(self, _: str) -> Move[Self]:
        if not self.history:
            raise RefusedError(Reason.COMMAND, "There is nothing to undo.")
        after = replace(self, turns=self.history[-1], history=self.history[:-1])
        return Move(after, after._advice())

    def _fix(self, argument: str) -> Move[Self]:
        row, _, feedback = argument.partition(" ")
        if not re.fullmatch("[0-9]{1,4}", row) or not 1 <= int(row) <= len(self.turns):
            usage = f"Type :fix, the number of a row, and {how_to_score(self.setup.rules)}."
            raise RefusedError(Reason.COMMAND, usage)
        return self._told(self.turns[int(row) - 1].guess, feedback)

    def _told(self, guess: str, feedback: str) -> Move[Self]:
        """Add a row. If the guess is on the board already, correct that row's feedback."""
        rows = dict(self.turns) | {guess: read_feedback(self.setup.rules, guess, feedback)}
        turns = tuple(map(Turn._make, rows.items()))
        after = replace(self, turns=turns, history=(*self.history, self.turns))
        return Move(after, after._advice())

    @cached_property
    def _position(self) -> Position:
        rules = replace(self.setup.rules, limit=None)  # The player's own game may have any limit.
        return Position(rules, self.turns, chosen_pool(rules), self.library.banned(self.setup))

    @cached_property
    def _survey(self) -> solver.Survey:
        return solver.survey(self._position)

    @cached_property
    def _guess(self) -> str | None:
        choice = solver.suggest(self._position)
        return choice.guess if choice and not choice.blocked else None

    @property
    def _winner(self) -> str:
        return next((turn.guess for turn in self.turns if turn.solved), "")

    @cached_property
    def _suspects(self) -> tuple[int, ...] | None:
        """The rows that could be wrong; None when a code may fit them all."""
        if not self._winner:
            conflict = self._survey.complete and not self._survey.count
            return solver.suspects(self._position) if conflict else None
        # A win needs no dictionary: the other rows only have to agree with it.
        wrong = list(self.setup.rules.disagreements(self._winner, self.turns))
        if not wrong:
            return None
        suspects = set(solver.suspects(self._position))
        if len(wrong) == 1:
            suspects.add(wrong[0])
        return tuple(sorted(suspects))

    def _advice(self) -> list[e.Event]:
        if self._suspects is not None:
            return [e.Conflicted(self.turns, self._suspects)]
        if self._winner:
            return []
        left = remaining(self._position, self._survey)
        guess = self._guess
        possible = bool(guess and self._position.allows(guess))
        return [e.Suggested(self.turns, guess, left, possible, self._survey.examples)]


def fix_usage(rules: Rules) -> str:
    return f":fix ROW {'N' if rules.jots else 'B C'}"
