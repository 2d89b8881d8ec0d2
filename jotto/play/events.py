"""What activities tell their views: small, plain values, which the views put into words.

Only a `Briefing` has the rules, and no event holds a word list, or a secret before its round has
ended. They are named tuples because twenty dataclasses would add a tenth to the start-up time.
"""

from collections.abc import Mapping
from datetime import date
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from jotto.engine import Feedback, Match, Outcome, Reason, Turn
from jotto.engine.steps import Fact, Step
from jotto.notes import Mark, Notes
from jotto.play.briefing import Briefing
from jotto.records import Challenge
from jotto.words import Gloss


class Wanted(Enum):
    GUESS = auto()
    FEEDBACK = auto()
    SECRET = auto()
    SECRET_AGAIN = auto()
    REVEAL = auto()
    TURN = auto()
    """Feedback for the suggested guess, or another guess with its feedback."""
    ANSWER = auto()
    NOTHING = auto()
    """Somebody elsewhere has to move first. Commands may still be typed."""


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


class RoundResult(NamedTuple):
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
    results: tuple[RoundResult, ...]


class Progress(NamedTuple):
    """How many of a list's words, or of a lesson's exercises, are done."""

    done: int
    total: int


class Remaining(NamedTuple):
    """How many of the possible secrets fit the turns."""

    total: int
    listed: int | None = None
    """How many of them are listed secrets, where a person may have chosen any word."""
    complete: bool = True
    """False where these are the dictionary's words, and the secret may be one that it lacks."""


class Reasoning(NamedTuple):
    steps: tuple[Step, ...]
    """The last is the point, and the others are what it needs."""
    wrong: Fact | None = None
    """The player's own mark, if that is what the steps refute."""
    plan: str = ""
    """What a good next guess would test, when nothing more follows."""
    stopped_short: bool = False
    more: bool = False
    """Whether the steps only begin an argument that is too long to take in at once."""

    @property
    def rows(self) -> tuple[int, ...]:
        return tuple(sorted({row for step in self.steps for row in _rows(step)}))


def _rows(step: Step) -> list[int]:
    return [*step.rows, *(row for inner in step.steps for row in _rows(inner))]


class Started(NamedTuple):
    """A game or a round is on the table, with its turns so far."""

    id: str
    briefing: Briefing
    turns: tuple[Turn, ...] = ()
    day: date | None = None
    maker: str = ""
    breaker: str = ""
    standing: Standing | None = None
    progress: Progress | None = None
    unfinished: tuple[str, ...] = ()
    """Other games that wait to be resumed."""
    challenge: Challenge | None = None


class Solving(NamedTuple):
    """The computer is the codebreaker, and the player gives the feedback."""

    briefing: Briefing


class Guessed(NamedTuple):
    """A guess waits for the codemaker's feedback."""

    row: int
    guess: str
    breaker: str


class Revealing(NamedTuple):
    """The round is over, and waits for the secret that was kept on paper."""

    maker: str


class Scored(NamedTuple):
    row: int
    turn: Turn
    breaker: str = ""
    anagram: bool = False
    """A full count of jots that does not win, which needs saying."""
    left: int | None = None
    """How many secrets fit now, where the computer is the codebreaker."""


class Refused(NamedTuple):
    input: str
    reason: Reason
    cause: str
    suggestions: tuple[str, ...] = ()
    """Near spellings."""
    command: str = ""
    """The command that the player may have wanted."""
    to_allow: tuple[str, ...] = ()
    """The arguments of the command line that would add the word."""
    rows: tuple[int, ...] = ()
    """Those that the guess contradicts."""


class Hinted(NamedTuple):
    level: int
    remaining: Remaining | None
    """None where they cannot be counted."""
    reasoning: Reasoning | None = None
    guess: str | None = None
    possible: bool | None = None


class Explained(NamedTuple):
    reasoning: Reasoning


class Tried(NamedTuple):
    """Why a whole or begun code cannot be the secret, if the turns show that."""

    code: str
    rows: tuple[int, ...] = ()
    """Those that it contradicts."""
    ruled_out: str = ""
    """Its symbols that are proven to be out."""


class Clued(NamedTuple):
    meaning: str
    """Empty if the list gives none."""


class Marked(NamedTuple):
    """The player's own marks and, with the assist on, the proven ones."""

    notes: Notes
    proven: Mapping[str, Mark]
    assist: bool
    breaker: str = ""


class Recap(NamedTuple):
    """The turns so far, on request."""

    turns: tuple[Turn, ...]
    breaker: str = ""


class Helped(NamedTuple):
    commands: Mapping[str, str]


class Notice(Enum):
    ASSIST_ON = auto()
    ASSIST_OFF = auto()
    DISPUTED = auto()
    NOTHING_FITS = auto()
    NO_DICTIONARY = auto()
    FUTURE_DAILY = auto()
    STUDY_AFRESH = auto()
    REPEATS_LEFT_OUT = auto()
    SECRET_WAITS = auto()


class Noted(NamedTuple):
    notice: Notice
    number: int = 0


class Warned(NamedTuple):
    """Trouble outside the game, which goes on."""

    message: str


class Ended(NamedTuple):
    id: str
    outcome: Outcome
    turns: tuple[Turn, ...]
    guesses: int
    """One for each turn; in a puzzle, for each answer."""
    secret: str | None
    """None if the codemaker forfeited."""
    gloss: Gloss = Gloss()
    day: date | None = None
    hinted: bool = False
    maker: str = ""
    breaker: str = ""
    overtaken: bool = False
    """Whether its race was decided first."""
    checked: bool = False
    """Whether a person scored the rows, which have now been checked against the secret."""
    corrections: Mapping[int, Feedback] = {}
    standing: Standing | None = None
    progress: Progress | None = None
    solution: tuple[Step, ...] = ()
    """A puzzle's."""
    challenge: Challenge | None = None
    reply: str = ""
    """The code that tells a challenge's sender how it went."""

    @property
    def spoiled(self) -> bool:
        return bool(self.corrections) or self.secret is None


class Paused(NamedTuple):
    id: str
    guesses: int
    saved_guesses: int | None
    """How many of them are stored; None if the game is not stored at all."""


class MatchEnded(NamedTuple):
    standing: Standing
    winner: str | None


class StudyEnded(NamedTuple):
    progress: Progress
    missed: tuple[str, ...]
    """The words that took more than one game."""


class Suggested(NamedTuple):
    turns: tuple[Turn, ...]
    guess: str | None
    """None if all that fits is a word that jotto does not name."""
    remaining: Remaining
    possible: bool
    candidates: tuple[str, ...]
    """Those that remain and may be named, when they are few."""


class Conflicted(NamedTuple):
    turns: tuple[Turn, ...]
    suspects: tuple[int, ...]
    """The rows without which something would fit."""


class Taught(NamedTuple):
    """A lesson begins."""

    briefing: Briefing
    name: str
    title: str
    goal: str
    text: tuple[str, ...]


class Asked(NamedTuple):
    briefing: Briefing
    turns: tuple[Turn, ...]
    question: str
    choices: tuple[str, ...]
    progress: Progress


class Judged(NamedTuple):
    right: bool | None
    """None if the exercise was skipped."""
    explanation: str
    answer: str


class LessonEnded(NamedTuple):
    name: str
    exercises: int
    following: str
    """The next lesson's name; empty after the last."""


class Joined(NamedTuple):
    """A new player has taken a seat. Only the host is told."""

    name: str


class Place(NamedTuple):
    """How one player of a room is getting on. It never holds a guess."""

    name: str
    guesses: int
    """In this round."""
    solved: bool
    finished: bool
    points: int
    """Over the rounds that have ended."""
    present: bool = True


class Phase(StrEnum):
    GATHERING = "gathering"
    PLAYING = "playing"
    BETWEEN = "between"
    OVER = "over"


class Gathered(NamedTuple):
    """Who is there and how far they have got. It comes first, and again as things change."""

    briefing: Briefing
    phase: Phase
    round: int
    rounds: int
    """0 in a match, which has a `Standing` of its own."""
    places: tuple[Place, ...]
    """The best first. A player in a large room is sent only the leaders and their own."""
    seconds: float | None = None
    """What is left on the round's clock."""
    present: int = 0
    done: int = 0
    seated: int = 0
    """Like the two counts before it, of the whole room."""


class RoundEnded(NamedTuple):
    """A room's round is over, so its secret may be told."""

    round: int
    rounds: int
    places: tuple[Place, ...]
    """This round's best first."""
    secret: str
    gloss: Gloss = Gloss()


Briefed = Gathered | Started | Solving | Taught | Asked
"""The events that set the rules for those after them."""
Event = (
    Started
    | Solving
    | Guessed
    | Revealing
    | Scored
    | Refused
    | Hinted
    | Explained
    | Tried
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
    | Taught
    | Asked
    | Judged
    | LessonEnded
    | Joined
    | Gathered
    | RoundEnded
)
