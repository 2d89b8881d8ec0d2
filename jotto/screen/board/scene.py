"""The board and what is said beside it, let out at a pace that a person can follow."""

from collections.abc import Sequence
from enum import Enum, auto

from jotto.engine import COMPUTER, Rules
from jotto.engine.steps import Reasoning
from jotto.modes import Setup
from jotto.play import events as e
from jotto.play.board import Board, Side
from jotto.play.events import Update, command_names

REMARKS = (e.Hinted, e.Explained, e.Nudged, e.Tried, e.Noted, e.Warned, e.Judged)


class Pause(Enum):
    """Why the rest of an update is held back."""

    COMPUTER = auto()
    ROUND = auto()
    READING = auto()


class Scene:
    def __init__(self, opening: Update, *, paced: bool = True) -> None:
        self.board = Board()
        self.paced = paced
        """Whether the computer's guesses come one at a time."""
        self.said: list[e.Event] = []
        """What there is to say until the next move, oldest first."""
        self.pause: Pause | None = None
        self._held_back: Sequence[e.Event] = ()
        self.update = opening
        self.take(opening)

    @property
    def setup(self) -> Setup:
        return self.board.setup

    @property
    def rules(self) -> Rules:
        return self.board.rules

    @property
    def prompt(self) -> e.Prompt | None:
        return None if self.pause else self.update.prompt

    @property
    def wanted(self) -> e.Wanted | None:
        return self.prompt.wanted if self.prompt else None

    @property
    def wants_a_line(self) -> bool:
        return self.wanted in (e.Wanted.FEEDBACK, e.Wanted.TURN, e.Wanted.ANSWER)

    @property
    def wants_a_code(self) -> bool:
        return bool(self.wanted) and not self.wants_a_line

    @property
    def wants_a_spelling(self) -> bool:
        return bool(self.prompt and self.prompt.is_spelling)

    @property
    def ended(self) -> bool:
        """Whether a game or a round lies finished on the table."""
        return bool(self.board.endings) and not self.wanted and self.pause is not Pause.COMPUTER

    @property
    def is_bare(self) -> bool:
        """Whether there is no row to draw, so that the talk has the whole screen."""
        return bool(self.board.lesson and not self.side.turns)

    @property
    def breaker(self) -> str:
        """Whose side is in play. Against the computer, a race is seen from the person's side."""
        sides = self.board.sides
        if self.prompt and self.wanted is e.Wanted.GUESS and self.prompt.player in sides:
            return self.prompt.player
        return max(reversed(list(sides)), key=lambda name: name != COMPUTER)

    @property
    def side(self) -> Side:
        return self.board.sides[self.breaker]

    @property
    def lit(self) -> tuple[int, ...]:
        """The rows that the latest remark is about."""
        match self.said[-1:]:
            case [e.Hinted(reasoning=Reasoning() as reasoning)] | [e.Explained(reasoning)]:
                return reasoning.rows
            case [e.Tried(rows=rows)] | [e.Conflicted(suspects=rows)]:
                return rows
        return ()

    def offers(self, command: str) -> bool:
        return bool(self.wanted) and command in command_names(self.update.commands)

    def take(self, update: Update) -> None:
        ends = any(isinstance(event, e.Ended) for event in update.events)
        if update.prompt != self.update.prompt or ends:
            self.said = []
        self.update = update
        self._show(update.events)

    def carry_on(self) -> None:
        """Let out what was held back, as far as the next pause."""
        if not self.board.race:
            self.said = []
        self._show(self._held_back)

    def _show(self, events: Sequence[e.Event]) -> None:
        self.pause, self._held_back = None, ()
        for index, event in enumerate(events):
            if index and (pause := self._pause_before(event)):
                self.pause, self._held_back = pause, events[index:]
                return
            self._hear(event)
            self.board = self.board.apply(event)

    def _pause_before(self, event: e.Event) -> Pause | None:
        match event:
            case e.Started() if self.board.endings and not self.board.race:
                return Pause.ROUND
            case e.Scored(breaker=breaker) if breaker == COMPUTER and self.paced:
                return Pause.COMPUTER
            case e.Asked():
                return Pause.READING
        return None

    def _hear(self, event: e.Event) -> None:
        if isinstance(event, e.Suggested | e.Conflicted):
            self.said = [event]
        elif isinstance(event, (e.Scored, *REMARKS)):
            self.said = [*(each for each in self.said if each != event), event]
