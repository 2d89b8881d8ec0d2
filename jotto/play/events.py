"""What activities tell their views. No event holds a secret before its round has ended.

They are named tuples because twenty dataclasses would add a tenth to the start-up time.
"""

from collections.abc import Mapping
from datetime import date
from enum import Enum, auto
from typing import NamedTuple

from jotto.engine import Feedback, Match, Outcome, Reason, Rules, Turn
from jotto.modes import Setup
from jotto.store.records import Mark
from jotto.words import Gloss


class Wanted(Enum):
    GUESS = auto()
    FEEDBACK = auto()
    SECRET = auto()
    SECRET_AGAIN = auto()
    REVEAL = auto()
    CLUE = auto()


class Prompt(NamedTuple):
    """What the next line should be, and who types it. Outside matches players have no name."""

    wanted: Wanted
    row: int = 0
    player: str = ""
    guess: str | None = None
    """The guess that waits for feedback."""

    @property
    def hidden(self) -> bool:
        return self.wanted in (Wanted.SECRET, Wanted.SECRET_AGAIN)


class Result(NamedTuple):
    """A line of a match's scoreboard."""

    number: int
    maker: str
    breaker: str
    rows: int
    solved: bool
    spoiled: bool
    points: Mapping[str, int]


class Standing(NamedTuple):
    """Where a match stands."""

    id: str
    match: Match
    number: int
    points: Mapping[str, int]
    results: tuple[Result, ...]


class Progress(NamedTuple):
    """How many of a studied list's words have been found."""

    done: int
    total: int


class Started(NamedTuple):
    """A game or a round is on the table, with its rows so far."""

    id: str
    setup: Setup
    turns: tuple[Turn, ...] = ()
    day: date | None = None
    maker: str = ""
    breaker: str = ""
    standing: Standing | None = None
    unfinished: tuple[str, ...] = ()
    """Other games that wait to be resumed."""
    progress: Progress | None = None


class Solving(NamedTuple):
    """The computer is the codebreaker, and the player gives the clues."""

    setup: Setup


class Guessed(NamedTuple):
    """A guess waits for the codemaker's feedback."""

    rules: Rules
    row: int
    guess: str
    breaker: str


class Revealing(NamedTuple):
    """The round is over, and waits for the secret that was kept on paper."""

    maker: str


class Scored(NamedTuple):
    rules: Rules
    row: int
    turn: Turn
    breaker: str = ""

    @property
    def anagram(self) -> bool:
        """A full count of jots that does not win, which needs saying."""
        full = self.turn.feedback.jots == self.rules.length
        return self.rules.jots and full and not self.turn.solved


class Refused(NamedTuple):
    input: str
    reason: Reason
    message: str
    suggestions: tuple[str, ...] = ()


class Hinted(NamedTuple):
    level: int
    remaining: int
    message: str
    rows: tuple[int, ...] = ()
    guess: str | None = None
    possible: bool | None = None


class Clued(NamedTuple):
    meaning: str
    """Empty if the list gives none."""

    @property
    def message(self) -> str:
        return f"Clue: {self.meaning}" if self.meaning else "The list gives this word no meaning."


class Marked(NamedTuple):
    """The scratch pad: the player's own marks and, with the assist on, the proven ones."""

    rules: Rules
    marks: Mapping[str, Mark]
    proven: Mapping[str, Mark]
    assist: bool
    breaker: str = ""


class Recap(NamedTuple):
    """The rows so far, on request."""

    rules: Rules
    turns: tuple[Turn, ...]
    breaker: str = ""


class Helped(NamedTuple):
    setup: Setup
    commands: Mapping[str, str]


class Noted(NamedTuple):
    message: str


class Warned(NamedTuple):
    """Trouble outside the game, which goes on."""

    message: str


class Ended(NamedTuple):
    id: str
    rules: Rules
    outcome: Outcome
    turns: tuple[Turn, ...]
    secret: str | None
    """None if the codemaker forfeited."""
    maker: str = ""
    breaker: str = ""
    overtaken: bool = False
    """Whether its race was decided first."""
    checked: bool = False
    """Whether a person scored the rows, which have now been checked against the secret."""
    corrections: Mapping[int, Feedback] = {}
    share: tuple[str, ...] = ()
    standing: Standing | None = None
    saved: bool = False
    gloss: Gloss = Gloss()
    progress: Progress | None = None

    @property
    def spoiled(self) -> bool:
        return bool(self.corrections) or self.secret is None


class Paused(NamedTuple):
    id: str
    guesses: int
    saved: bool


class MatchEnded(NamedTuple):
    standing: Standing
    winner: str | None
    saved: bool = False


class StudyEnded(NamedTuple):
    rules: Rules
    progress: Progress
    missed: tuple[str, ...]
    """The words that took more than one game."""


class Suggested(NamedTuple):
    rules: Rules
    turns: tuple[Turn, ...]
    guess: str
    remaining: int
    possible: bool
    candidates: tuple[str, ...]
    """All that remain, when they are few."""
    widened: bool


class Conflicted(NamedTuple):
    rules: Rules
    turns: tuple[Turn, ...]
    suspects: tuple[int, ...]
    message: str


Event = (
    Started
    | Solving
    | Guessed
    | Revealing
    | Scored
    | Refused
    | Hinted
    | Clued
    | Marked
    | Recap
    | Helped
    | Noted
    | Warned
    | Ended
    | Paused
    | MatchEnded
    | StudyEnded
    | Suggested
    | Conflicted
)
