"""Everything that is remembered about a game or a match."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from enum import StrEnum
from typing import NamedTuple

from jotto.engine import Game, Match, Outcome, Round
from jotto.modes import Setup

PAUSED = "paused"
FINISHED = "finished"
ID_LETTERS = "bcdfghjkmnpqrstvwxz"  # No vowels, so that no id spells a word.
ID_SYMBOLS = ID_LETTERS + "23456789"


class Origin(StrEnum):
    """Where the secret came from."""

    RANDOM = "random"
    CHOSEN = "chosen"
    SEEDED = "seeded"
    DAILY = "daily"
    CHALLENGE = "challenge"
    MATCH = "match"
    STUDY = "study"


class Mark(StrEnum):
    IN = "in"
    OUT = "out"
    UNSURE = "unsure"


class Help(StrEnum):
    """The three steps of a hint, the assist, and a word's meaning."""

    COUNT = "count"
    FACT = "fact"
    GUESS = "guess"
    ASSIST = "assist"
    CLUE = "clue"


class Hint(NamedTuple):
    row: int
    """The row that was about to be played."""
    help: Help


def new_id(noise: bytes | None = None) -> str:
    """Eight characters. The first is a letter, so that a spreadsheet sees no number."""
    first, *rest = (noise or os.urandom(8))[:8]
    tail = "".join(ID_SYMBOLS[byte % len(ID_SYMBOLS)] for byte in rest)
    return ID_LETTERS[first % len(ID_LETTERS)] + tail


def now() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True, kw_only=True)
class GameRecord:
    id: str = field(default_factory=new_id)
    setup: Setup
    game: Game
    origin: Origin = Origin.RANDOM
    started: datetime = field(default_factory=now)
    day: date | None = None
    """The date of a daily puzzle."""
    hints: tuple[Hint, ...] = ()
    assist: bool = False
    marks: Mapping[str, Mark] = field(default_factory=dict)
    maker: str = ""
    """In a match, who made the code."""
    breaker: str = ""
    paper: bool = False
    """Whether the codemaker keeps the secret on paper and types the feedback."""
    pending: str | None = None
    """A guess that waits for the codemaker's feedback."""
    stopped: bool = False
    lap: int = 0
    """Which time round its word list this is, counted from 1; 0 if it goes round none."""

    @property
    def round(self) -> Round:
        return Round(self.maker, self.breaker, self.game, self.stopped)

    @property
    def outcome(self) -> str:
        return self.round.outcome if self.round.finished else PAUSED

    @property
    def games(self) -> tuple["GameRecord", ...]:
        return (self,)


@dataclass(frozen=True, kw_only=True)
class MatchRecord:
    id: str = field(default_factory=new_id)
    setup: Setup
    match: Match
    started: datetime = field(default_factory=now)
    games: tuple[GameRecord, ...] = ()

    @property
    def rounds(self) -> list[Round]:
        return [record.round for record in self.games]

    @property
    def outcome(self) -> str:
        return FINISHED if self.match.over(self.rounds) else PAUSED


Record = GameRecord | MatchRecord


class Draw(NamedTuple):
    """A game, as far as going round a word list cares."""

    id: str
    secret: str
    outcome: str

    @property
    def solved(self) -> bool:
        return self.outcome == Outcome.SOLVED


class Lap(NamedTuple):
    """One time round a word list."""

    number: int = 1
    draws: tuple[Draw, ...] = ()
    """The one played last comes last."""


class Summary(NamedTuple):
    """What listings and statistics need to know. It never holds a secret."""

    id: str
    setup: Setup
    started: datetime
    origin: str
    day: date | None
    outcome: str
    guesses: int
    hinted: bool

    @classmethod
    def of(cls, record: Record) -> "Summary":
        return cls(
            record.id,
            record.setup,
            record.started,
            record.origin if isinstance(record, GameRecord) else Origin.MATCH,
            record.day if isinstance(record, GameRecord) else None,
            record.outcome,
            sum(len(played.game.turns) for played in record.games),
            any(played.hints for played in record.games),
        )
