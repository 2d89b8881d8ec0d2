"""One player's game in a room, where the others are breaking the same secret."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from jotto.engine import Outcome, Reason, RefusedError
from jotto.play import events as e
from jotto.play.activities.base import Command, Move
from jotto.play.activities.game import GameActivity
from jotto.play.briefing import Briefing


@dataclass(frozen=True)
class RoomGame(GameActivity):
    briefing: Briefing = field(kw_only=True)

    @property
    def solved(self) -> bool:
        return self.game.outcome is Outcome.SOLVED

    @cached_property
    def prompt(self) -> e.Prompt | None:
        """Each line asks for it ten times, and a whole class may send one at once."""
        return super().prompt

    @property
    def commands(self) -> list[Command[Self]]:
        return [
            command._replace(purpose="give up this round") if command.name == ":giveup" else command
            for command in super().commands
        ]

    def _aids(self) -> list[Command[Self]]:
        return []

    def opening(
        self,
        unfinished: tuple[str, ...] = (),
        standing: e.Standing | None = None,
        progress: e.Progress | None = None,
    ) -> list[e.Event]:
        started = e.Started(self.record.id, self.briefing, self.record.turns)
        return [started, *(self._notes() if self.prompt else [])]

    def closing(
        self, standing: e.Standing | None = None, progress: e.Progress | None = None
    ) -> list[e.Event]:
        """While others play on, a player is told nothing that could be passed to them."""
        if not self.solved:
            return [e.Noted(e.Notice.SECRET_WAITS)]
        record = self.record
        return [e.Ended(record.id, Outcome.SOLVED, record.turns, record.guesses, record.secret)]

    def revelation(self) -> list[e.Event]:
        """The end of the game, once the round is over for everyone."""
        return super().closing()

    def stopped(self) -> Self:
        return self._with(stopped=True) if self.prompt else self

    def answer(self, line: str) -> Move[Self]:
        try:
            return super().answer(line)
        except RefusedError as refusal:
            if refusal.reason is not Reason.NOT_A_WORD:
                raise
            # Without near spellings, which in a short list would name the secret.
            return Move(self, [e.Refused(line, refusal.reason, refusal.message)])
