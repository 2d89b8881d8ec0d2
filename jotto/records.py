"""Everything that is remembered about a game or a match, and about who played it."""

import hashlib
import os
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from functools import cached_property
from typing import ClassVar, NamedTuple, Self

from jotto.engine import COMPUTER, Game, InputError, Match, Pool, Round, Rules, Turn
from jotto.engine.match import MAX_NAME
from jotto.engine.steps import Fact, Technique
from jotto.english import is_printable
from jotto.formats import Value
from jotto.modes import Setup


class Mark(StrEnum):
    """What a player has noted about a symbol."""

    IN = "in"
    OUT = "out"
    UNSURE = "unsure"


class TileMark(StrEnum):
    """What a player has noted about one tile of a row."""

    BULL = "bull"
    COW = "cow"
    MISS = "miss"


class Notes(Value, frozen=True):
    """What a player notes down in place of paper. Nothing checks them unasked.

    Rows and places count from 1.
    """

    marks: Mapping[str, Mark] = {}
    """Each symbol's mark."""
    places: tuple[tuple[str, int, bool], ...] = ()
    """A symbol, a place, and whether it is there."""
    tiles: tuple[tuple[int, int, TileMark], ...] = ()
    """A row, a place, and the mark on that tile."""

    @property
    def by_place(self) -> dict[tuple[str, int], bool]:
        return {(symbol, place): there for symbol, place, there in self.places}

    @property
    def by_tile(self) -> dict[tuple[int, int], TileMark]:
        return {(row, place): mark for row, place, mark in self.tiles}

    def check(self, rules: Rules, rows: int) -> None:
        """Raise ValueError unless every note is on the board."""
        noted_symbols = set(self.marks).union(symbol for symbol, _, _ in self.places)
        if not noted_symbols.issubset(rules.alphabet.symbols):
            raise ValueError("a mark is on no symbol of the game")
        if not all(1 <= place <= rules.length for _, place, _ in (*self.places, *self.tiles)):
            raise ValueError("a mark is on no place of the game")
        if not all(1 <= row <= rows for row, _, _ in self.tiles):
            raise ValueError("a mark is on no row of the game")

    def __bool__(self) -> bool:
        return bool(self.marks or self.places or self.tiles)

    def facts(self, turns: Sequence[Turn]) -> Iterator[Fact]:
        """Yield the facts that these notes amount to. They may be wrong."""
        for symbol, mark in self.marks.items():
            if mark is not Mark.UNSURE:
                yield Fact(symbol, least=1) if mark is Mark.IN else Fact(symbol, most=0)
        for symbol, place, there in self.places:
            yield Fact(symbol, place=place, there=there)
        for row, place, tile in self.tiles:
            guess = turns[row - 1].guess
            symbol = guess[place - 1]
            yield Fact(symbol, place=place, there=tile is TileMark.BULL)
            if tile is TileMark.COW:
                yield Fact(symbol, least=1)
            elif tile is TileMark.MISS and guess.count(symbol) == 1:
                yield Fact(symbol, most=0)


PAUSED = "paused"
FINISHED = "finished"
UNFINISHED = "unfinished"
"""The outcome of a round that its host ended."""
EARLIEST_ZONE = timedelta(hours=14)
ID_LETTERS = "bcdfghjkmnpqrstvwxz"  # No vowels, so that no id spells a word.
ID_SYMBOLS = ID_LETTERS + "23456789"


class Origin(StrEnum):
    """Where the secret came from."""

    RANDOM = "random"
    CHOSEN = "chosen"
    SEEDED = "seeded"
    DAILY = "daily"
    PREVIEW = "preview"
    """A daily that was played before its day."""
    CHALLENGE = "challenge"
    MATCH = "match"
    STUDY = "study"
    RETRY = "retry"
    """A finished game, taken up again from one of its rows."""
    FRIEND = "friend"
    """A challenge as someone else played it."""
    RATED = "rated"
    """A puzzle that was chosen for the player's rating, and moves it."""
    GUEST = "guest"
    """A round of a room or a match that another machine hosted."""


COUNTED = (Origin.RANDOM, Origin.DAILY, Origin.CHALLENGE, Origin.RATED)


class Help(StrEnum):
    """The three levels of a hint, :why, the assist, a word's meaning and a nudge."""

    COUNT = "count"
    FACT = "fact"
    GUESS = "guess"
    WHY = "why"
    ASSIST = "assist"
    CLUE = "clue"
    NUDGE = "nudge"


class Hint(NamedTuple):
    """A record that some help was given."""

    row: int
    """The row that was about to be played."""
    help: Help


class Attempt(StrEnum):
    """Whether a game of a challenge was the player's first try at it."""

    FIRST = "first"
    AGAIN = "again"
    """The secret may have been known."""
    UNSAVED = "unsaved"
    """The first as far as is known, but an earlier one like it would have left no trace."""


class Challenge(NamedTuple):
    """What makes a game a challenge. A name that is not known is empty."""

    id: str
    """The same for all who play these rules and this secret."""
    sender: str = ""
    player: str = ""
    attempt: Attempt = Attempt.FIRST


def id_from(*parts: object) -> str:
    """Derive an id from some values. It is the same on every machine."""
    return new_id(hashlib.sha256(" ".join(map(str, parts)).encode()).digest())


def new_id(noise: bytes | None = None) -> str:
    """Make an id of eight characters.

    The first is a letter, so that a spreadsheet sees no number.
    """
    first, *rest = (noise or os.urandom(8))[:8]
    tail = "".join(ID_SYMBOLS[byte % len(ID_SYMBOLS)] for byte in rest)
    return ID_LETTERS[first % len(ID_LETTERS)] + tail


def now() -> datetime:
    return datetime.now(UTC)


def chosen_pool(rules: Rules, breaker: str = "") -> Pool:
    """Return the pool that a person chooses a secret from.

    Against the computer it is always the dictionary.
    """
    return Pool.CODES if rules.any_word and breaker != COMPUTER else Pool.DICTIONARY


def local(moment: datetime) -> datetime:
    """Convert a moment to local time, unless its year is absurd.

    Windows knows no local time before 1970, which a flat clock battery can give.
    """
    return moment.astimezone() if 1970 < moment.year < 3000 else moment


@dataclass(frozen=True, kw_only=True)
class GameRecord:
    """Everything that is saved about one game, or one round of a match."""

    id: str = field(default_factory=new_id)
    setup: Setup
    secret: str | None = field(repr=False)
    """None while only the codemaker knows it."""
    pool: Pool = Pool.LISTED
    """Where the secret came from, as far as the codebreaker knows."""
    turns: tuple[Turn, ...] = ()
    gave_up: bool = False
    origin: Origin = Origin.RANDOM
    started: datetime = field(default_factory=now)
    changed: datetime | None = field(default=None, compare=False)
    """When it was last saved, if it has been read from a file."""
    seconds: int = field(default=0, compare=False)
    """How long it had been played by then."""
    day: date | None = None
    """The date of a daily puzzle."""
    hints: tuple[Hint, ...] = ()
    assist: bool = False
    notes: Notes = field(default_factory=Notes)
    told: tuple[Fact, ...] = ()
    """What the hints have proved so far."""
    topics: tuple[str, ...] = ()
    """What else they have spoken of."""
    nudged: tuple[Fact, ...] = ()
    suggested: tuple[tuple[int, str], ...] = ()
    """Each guess that a hint suggested, with the row that it was for."""
    given_away: bool = False
    """Whether a hint named the secret. Nothing may show this before the end."""
    given: int = 0
    """How many of the turns a puzzle began with."""
    misses: int = 0
    """A puzzle's wrong answers."""
    difficulty: int = 0
    """That of a puzzle in the rated series, on the scale of the ratings."""
    technique: Technique | None = None
    """The hardest in such a puzzle's solution."""
    maker: str = ""
    """In a match, who made the code."""
    breaker: str = ""
    manual: bool = False
    """Whether the codemaker keeps the secret on paper and types the feedback."""
    pending: str | None = None
    """A guess that waits for the codemaker's feedback."""
    stopped: bool = False
    lap: int = 0
    """Which time round its word list this is, counted from 1; 0 if it goes round none."""
    clued: bool = False
    """Whether the word's meaning was its prompt."""
    misspelt: bool = False
    """Whether an attempt was nearly the word, and so a slip."""
    inexact: bool = False
    """Whether the word was accepted with a wrong accent or article."""
    language: str = ""
    """That of a studied word, if it is known."""
    challenge: Challenge | None = None

    @cached_property
    def game(self) -> Game:
        rules = self.setup.rules
        any_secret = self.pool is Pool.CODES
        return Game(
            rules, self.secret, turns=self.turns, gave_up=self.gave_up, any_secret=any_secret
        )

    def with_setup(self, setup: Setup) -> Self:
        return replace(self, setup=setup)

    def with_game(self, game: Game) -> Self:
        """Return the record after a row has been played.

        It is copied by hand, since `replace` would take longer than scoring the row, and a whole
        class may guess at once.
        """
        record = object.__new__(type(self))
        vars(record).update(vars(self), turns=game.turns, pending=None, game=game)
        return record

    @property
    def player(self) -> str:
        """The codebreaker's name, where it is known."""
        return self.challenge.player if self.challenge else self.breaker

    @property
    def guesses(self) -> int:
        return len(self.turns) - self.given + self.misses

    @property
    def is_clean(self) -> bool:
        """Whether it has gone without a wrong answer, a hint or giving up."""
        return not (self.misses or self.hints or self.gave_up)

    @property
    def round(self) -> Round:
        return Round(self.maker, self.breaker, self.game, self.stopped)

    @property
    def outcome(self) -> str:
        if self.origin is Origin.GUEST and self.stopped:
            return UNFINISHED
        return self.round.outcome if self.round.finished else PAUSED

    @property
    def games(self) -> tuple["GameRecord", ...]:
        return (self,)


@dataclass(frozen=True, kw_only=True)
class MatchRecord:
    """Everything that is saved about a match."""

    id: str = field(default_factory=new_id)
    setup: Setup
    match: Match
    started: datetime = field(default_factory=now)
    changed: datetime | None = field(default=None, compare=False)
    """When it was last saved, if it has been read from a file."""
    seconds: int = field(default=0, compare=False)
    """How long it had been played by then."""
    games: tuple[GameRecord, ...] = ()
    origin: ClassVar[Origin] = Origin.MATCH
    day: ClassVar[None] = None
    challenge: ClassVar[None] = None

    def with_setup(self, setup: Setup) -> Self:
        return replace(self, setup=setup, games=tuple(x.with_setup(setup) for x in self.games))

    @property
    def rounds(self) -> list[Round]:
        return [record.round for record in self.games]

    @property
    def outcome(self) -> str:
        return FINISHED if self.match.over(self.rounds) else PAUSED


Record = GameRecord | MatchRecord


class Lap(NamedTuple):
    """One time round a word list."""

    number: int = 1
    drawn: tuple[str, ...] = ()
    """The secret that was played last comes last."""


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
    seconds: int = 0
    accuracy: int | None = None
    """Known once it has been reviewed."""
    set_aside: bool = False
    """Whether the figures have been started afresh since."""
    difficulty: int = 0
    missed: str | None = None
    """The technique that its review, or a puzzle that was not solved cleanly, shows was missed."""

    @property
    def counts(self) -> bool:
        """Whether it is a finished game whose secret the player could not have known."""
        # The first release took a daily that was played early for any other.
        early = self.day is not None and self.day > (self.started + EARLIEST_ZONE).date()
        return self.origin in COUNTED and self.outcome != PAUSED and not (early or self.set_aside)

    @classmethod
    def of(cls, record: Record) -> "Summary":
        flawed = [game for game in record.games if not game.is_clean]
        missed = flawed[0].technique if flawed else None
        return cls(
            id=record.id,
            setup=record.setup,
            started=record.started,
            origin=record.origin,
            day=record.day,
            outcome=record.outcome,
            guesses=sum(game.guesses for game in record.games),
            hinted=any(game.hints for game in record.games),
            seconds=record.seconds,
            difficulty=sum(game.difficulty for game in record.games),
            missed=missed,
        )


def signature(given: str | None, setting: str | None) -> str:
    """Return the name for a code: the one given, or else the setting. It may be empty."""
    return _tidied(setting or "") if given is None else read_name(given)


def spaced(text: str) -> str:
    """Compose the accents of a name, and put single spaces between its words."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def _tidied(text: str) -> str:
    """Cut a name down to what a code can carry, so that no setting stops a game."""
    return "".join(filter(is_printable, spaced(text)))[:MAX_NAME].strip()


def read_name(text: str) -> str:
    """Check and tidy a typed name. An empty one means no name."""
    name = spaced(text)
    if len(name) > MAX_NAME or not is_printable(name):
        raise InputError(f"A name may have {MAX_NAME} characters at most, all of them printable.")
    return name


def same_name(one: str, other: str) -> bool:
    return bool(one) and one.casefold() == other.casefold()


def are_different_people(one: str, other: str) -> bool:
    """Say whether both names are known, and are two different people's."""
    return bool(one and other) and not same_name(one, other)
