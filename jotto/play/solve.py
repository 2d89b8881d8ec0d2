"""The computer breaks a code from the clues that a player types."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from jotto import solver
from jotto.engine import InputError, Outcome, Reason, RefusedError, Turn
from jotto.engine.phrases import quote
from jotto.engine.replies import WINNING_WORDS, how_to_reply, read_feedback
from jotto.modes import Setup
from jotto.play import lookup
from jotto.play.activity import EVERYWHERE, Activity, Step
from jotto.play.events import Conflicted, Ended, Event, Prompt, Recap, Solving, Suggested, Wanted
from jotto.play.game import BOARD
from jotto.play.hints import name_rows


@dataclass(frozen=True)
class SolveFlow(Activity):
    puzzle: Setup
    turns: tuple[Turn, ...] = ()
    before: "SolveFlow | None" = None
    """What :undo goes back to."""

    @classmethod
    def from_clues(cls, setup: Setup, clues: Iterable[str]) -> "SolveFlow":
        solver.check_size(setup.rules)
        flow = cls(setup)
        for clue in clues:
            guess, _, reply = clue.partition("=")
            try:
                flow = flow._with_clue(setup.rules.read_code(guess), reply, correcting=False)
            except RefusedError as refusal:
                shape = "GUESS=N" if setup.rules.jots else "GUESS=B,C"
                cause = refusal if reply else f"Write it as {shape}."
                raise InputError(f"The clue {quote(clue)} is refused. {cause}") from None
        return flow

    @property
    def setup(self) -> Setup:
        return self.puzzle

    @cached_property
    def _choice(self) -> solver.Suggestion | None:
        # The player's own game may have any limit, or none.
        return solver.suggest(replace(self.setup.rules, limit=None), self.turns)

    @property
    def _solved(self) -> bool:
        return any(turn.solved for turn in self.turns)

    @property
    def prompt(self) -> Prompt | None:
        if self._solved and self._conflict is None:
            return None
        guess = self._choice.guess if self._choice and not self._solved else None
        return Prompt(Wanted.CLUE, len(self.turns) + 1, guess=guess)

    @property
    def commands(self) -> Mapping[str, str]:
        own = {":undo": "take back the last change", self._fix: "correct a row's score"}
        return own | BOARD | EVERYWHERE

    @property
    def guesses(self) -> int:
        return len(self.turns)

    def opening(self) -> list[Event]:
        return [Solving(self.setup), self._verdict()]

    def move(self, line: str) -> Step[Self]:
        words = line.replace("=", " ").replace(",", " ").split()
        rules, last = self.setup.rules, "".join(words[-1:]).lower()
        joined = len(last) == 2 and rules.length < 10
        size = 1 if rules.jots or joined or last in WINNING_WORDS else 2
        typed, reply = " ".join(words[:-size]), " ".join(words[-size:])
        if typed:
            guess = rules.read_code(typed)
        elif (prompt := self.prompt) and prompt.guess:
            guess = prompt.guess
        else:
            raise RefusedError(Reason.FEEDBACK, self._explain(self._conflict or ()))
        after = self._with_clue(guess, reply, correcting=True)
        return Step(after, [after._verdict()])

    def command(self, name: str, argument: str) -> Step[Self]:
        if name == ":board":
            return Step(self, [Recap(self.setup.rules, self.turns)])
        after = self._undone() if name == ":undo" else self._fixed(argument)
        return Step(after, [after._verdict()])

    def _undone(self) -> Self:
        if not self.before:
            raise RefusedError(Reason.COMMAND, "There is nothing to undo.")
        return replace(self, turns=self.before.turns, before=self.before.before)

    def _fixed(self, argument: str) -> Self:
        row, _, reply = argument.partition(" ")
        if not re.fullmatch("[0-9]{1,4}", row) or not 1 <= int(row) <= len(self.turns):
            usage = f"Type :fix, the number of a row, and {how_to_reply(self.setup.rules)}."
            raise RefusedError(Reason.COMMAND, usage)
        return self._with_clue(self.turns[int(row) - 1].guess, reply, correcting=True)

    def _with_clue(self, guess: str, reply: str, *, correcting: bool) -> Self:
        """A guess that is on the board already has its row corrected."""
        rows = dict(self.turns)
        if guess in rows and not correcting:
            raise RefusedError(Reason.ALREADY_GUESSED, "That guess is given twice.")
        rows[guess] = read_feedback(self.setup.rules, guess, reply)
        return replace(self, turns=tuple(map(Turn._make, rows.items())), before=self)

    @cached_property
    def _conflict(self) -> tuple[int, ...] | None:
        """The rows that could be wrong; None when there is a code that fits them all."""
        rules = self.setup.rules
        if winner := next((turn.guess for turn in self.turns if turn.solved), None):
            # A win needs no dictionary: the other rows only have to agree with it.
            wrong = list(rules.disagreements(winner, self.turns))
            if not wrong:
                return None
            return tuple(sorted({*solver.suspects(rules, self.turns), *wrong[: len(wrong) == 1]}))
        return None if self._choice else solver.suspects(rules, self.turns)

    def _verdict(self) -> Event:
        rules = self.setup.rules
        if self._conflict is not None:
            return Conflicted(rules, self.turns, self._conflict, self._explain(self._conflict))
        if self._solved or not (choice := self._choice):
            secret = next(turn.guess for turn in self.turns if turn.solved)
            return Ended(
                id="",
                rules=rules,
                outcome=Outcome.SOLVED,
                turns=self.turns,
                secret=secret,
                gloss=lookup.gloss(self.setup, secret),
            )
        few = solver.survey(rules, self.turns).examples
        return Suggested(
            rules, self.turns, choice.guess, choice.remaining, choice.possible, few, choice.widened
        )

    def _explain(self, suspects: tuple[int, ...]) -> str:
        rules = self.setup.rules
        nothing = "No word in the dictionary" if rules.vocabulary else "No code"
        cause = "More than one row must be wrong."
        if suspects:
            cause = f"{name_rows(suspects, 'or').capitalize()} could be wrong."
        if rules.jots and self.turns[-1].feedback == (0, rules.length):
            cause += f" If {self.turns[-1].guess} is the secret, type :fix {len(self.turns)} yes."
        remedy = f"Correct a row with {self._fix}, or type :undo."
        return f"{nothing} fits all these clues. {cause} {remedy}"

    @property
    def _fix(self) -> str:
        return f":fix ROW {'N' if self.setup.rules.jots else 'B C'}"
