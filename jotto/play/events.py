"""What activities tell their views. No event holds a secret before its round has ended."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import Enum, auto

from jotto.engine import Feedback, Match, Outcome, Reason, Rules, Turn
from jotto.modes import Setup
from jotto.store.records import Mark


class Wanted(Enum):
    GUESS = auto()
    FEEDBACK = auto()
    SECRET = auto()
    SECRET_AGAIN = auto()
    REVEAL = auto()
    CLUE = auto()


@dataclass(frozen=True)
class Prompt:
    """What the next line should be, and who types it. Outside matches players have no name."""

    wanted: Wanted
    row: int = 0
    player: str = ""
    guess: str | None = None
    """The guess that waits for feedback."""

    @property
    def hidden(self) -> bool:
        return self.wanted in (Wanted.SECRET, Wanted.SECRET_AGAIN)


@dataclass(frozen=True)
class Result:
    """A line of a match's scoreboard."""

    number: int
    maker: str
    breaker: str
    rows: int
    solved: bool
    spoiled: bool
    points: Mapping[str, int]


@dataclass(frozen=True)
class Standing:
    """Where a match stands."""

    id: str
    match: Match
    number: int
    points: Mapping[str, int]
    results: tuple[Result, ...]


@dataclass(frozen=True, kw_only=True)
class Started:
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


@dataclass(frozen=True)
class Solving:
    """The computer is the codebreaker, and the player gives the clues."""

    setup: Setup


@dataclass(frozen=True)
class Guessed:
    """A guess waits for the codemaker's feedback."""

    rules: Rules
    row: int
    guess: str
    breaker: str


@dataclass(frozen=True)
class Scored:
    rules: Rules
    row: int
    turn: Turn
    breaker: str = ""

    @property
    def anagram(self) -> bool:
        """A full count of jots that does not win, which needs saying."""
        full = self.turn.feedback.jots == self.rules.length
        return self.rules.jots and full and not self.turn.solved


@dataclass(frozen=True)
class Refused:
    input: str
    reason: Reason
    message: str
    suggestions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Hinted:
    level: int
    remaining: int
    message: str
    rows: tuple[int, ...] = ()
    guess: str | None = None
    possible: bool | None = None


@dataclass(frozen=True)
class Marked:
    """The scratch pad: the player's own marks and, with the assist on, the proven ones."""

    rules: Rules
    marks: Mapping[str, Mark]
    proven: Mapping[str, Mark]
    assist: bool
    breaker: str = ""


@dataclass(frozen=True)
class Recap:
    """The rows so far, on request."""

    rules: Rules
    turns: tuple[Turn, ...]
    breaker: str = ""


@dataclass(frozen=True)
class Helped:
    setup: Setup
    commands: Mapping[str, str]


@dataclass(frozen=True)
class Noted:
    message: str


@dataclass(frozen=True)
class Warned:
    """Trouble outside the game, which goes on."""

    message: str


@dataclass(frozen=True, kw_only=True)
class Ended:
    id: str
    rules: Rules
    outcome: Outcome
    turns: tuple[Turn, ...]
    secret: str
    maker: str = ""
    breaker: str = ""
    checked: bool = False
    """Whether a person scored the rows, which have now been checked against the secret."""
    corrections: Mapping[int, Feedback] = field(default_factory=dict)
    share: tuple[str, ...] = ()
    standing: Standing | None = None
    saved: bool = False


@dataclass(frozen=True)
class Paused:
    id: str
    guesses: int
    saved: bool


@dataclass(frozen=True)
class MatchEnded:
    standing: Standing
    winner: str | None
    saved: bool = False


@dataclass(frozen=True)
class Suggested:
    rules: Rules
    turns: tuple[Turn, ...]
    guess: str
    remaining: int
    possible: bool
    candidates: tuple[str, ...]
    """All that remain, when they are few."""
    widened: bool


@dataclass(frozen=True)
class Conflicted:
    rules: Rules
    turns: tuple[Turn, ...]
    suspects: tuple[int, ...]
    message: str


Event = (
    Started
    | Solving
    | Guessed
    | Scored
    | Refused
    | Hinted
    | Marked
    | Recap
    | Helped
    | Noted
    | Warned
    | Ended
    | Paused
    | MatchEnded
    | Suggested
    | Conflicted
)
