"""Games as JSON documents, the form they have in the database, in an export and in a room's file.

A document is settings and moves. Reading one replays the moves through the engine, so whatever
comes back is a game that could have been played. A bad document raises ValueError. A field with a
default is one that an earlier format lacks.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import MAXYEAR, MINYEAR, date, datetime
from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType, field

from jotto import formats
from jotto.engine import (
    COMPUTER,
    Alphabet,
    Feedback,
    Game,
    Level,
    Match,
    Pool,
    Position,
    Round,
    Rules,
    Spelling,
    Turn,
    Vocabulary,
)
from jotto.engine.steps import Fact, Technique
from jotto.formats import Count, Value, check_printable
from jotto.modes import Grade, Mode, Setup
from jotto.records import (
    Attempt,
    Challenge,
    GameRecord,
    Hint,
    Mark,
    MatchRecord,
    Notes,
    Origin,
    Record,
    TileMark,
    chosen_pool,
    read_name,
)
from jotto.store.challenge_codes import obfuscate
from jotto.store.vocabularies import (
    words_digest,
)

PoolName = Literal["listed", "dictionary", "codes"]
POOL_NAMES: dict[Pool, PoolName] = {
    Pool.LISTED: "listed",
    Pool.DICTIONARY: "dictionary",
    Pool.CODES: "codes",
}
DATED = (Origin.DAILY, Origin.PREVIEW)
Id = Annotated[str, Meta(pattern=r"^[a-z0-9]{1,32}(\.[0-9]{1,9})?\Z")]
FindWords = Callable[[str], Vocabulary | None]
"""Gives the words that have a digest."""


class StoredSetup(Value, frozen=True, kw_only=True, omit_defaults=True):
    mode: Mode
    dictionary: str | None
    level: Level | None
    symbols: str
    noun: str
    names: tuple[str, ...]
    fold_accents: bool
    own_letters: str
    dotless_i: bool
    length: int
    repeats: bool
    guess_repeats: bool
    limit: int | None
    jots: bool
    any_word: bool
    strict: bool = False
    phrases: bool = False
    grade: Grade | None = None
    vocabulary: str | None
    """The digest of its words, which are stored apart."""
    path: str | None = None


class StoredFact(Value, frozen=True, omit_defaults=True):
    symbol: str
    least: Count | None = None
    most: Count | None = None
    place: int | None = None
    there: bool | None = field(name="is", default=None)


class StoredChallenge(Value, frozen=True):
    id: str
    sender: str
    player: str
    attempt: Attempt


class StoredRecord(Value, frozen=True, kw_only=True):
    """What a game and a match have in common. Their setup, which many share, is stored apart."""

    id: Id
    started: str
    # The database keeps the next three in columns, so only an export has them here.
    setup: Count | UnsetType = UNSET
    seconds: Count | UnsetType = UNSET
    changed: str | UnsetType | None = UNSET


class StoredGame(StoredRecord, frozen=True, kw_only=True):
    kind: Literal["game"] = "game"
    pool: PoolName | None = None
    origin: Origin
    day: date | None
    secret: str | None
    """Obfuscated with the id, and in hexadecimal."""
    turns: tuple[tuple[str, Count, Count], ...]
    gave_up: bool
    hints: tuple[Hint, ...]
    assist: bool
    marks: dict[str, Mark]
    places: tuple[tuple[str, int, bool], ...] = ()
    tiles: tuple[tuple[int, int, TileMark], ...] = ()
    told: tuple[StoredFact, ...] = ()
    topics: tuple[str, ...] = ()
    nudged: tuple[StoredFact, ...] = ()
    suggested: tuple[tuple[Count, str], ...] = ()
    given_away: bool = False
    given: Count = 0
    misses: Count = 0
    difficulty: Annotated[int, Meta(ge=0, le=10_000)] = 0
    technique: Technique | None = None
    maker: str
    breaker: str
    manual: bool = field(name="paper")
    pending: str | None
    stopped: bool
    lap: Count = 0
    clued: bool = False
    misspelt: bool = False
    inexact: bool = False
    language: str = ""
    challenge: StoredChallenge | UnsetType = UNSET

    def read_secret(self) -> str | None:
        if not self.secret:
            return None
        return obfuscate(bytes.fromhex(self.secret), self.id.encode()).decode()


class StoredMatch(StoredRecord, frozen=True, kw_only=True):
    kind: Literal["match"] = "match"
    match: Match
    games: tuple[StoredGame, ...]


def write_setup(setup: Setup) -> StoredSetup:
    rules = setup.rules
    alphabet = setup.rules.alphabet
    return StoredSetup(
        mode=setup.mode,
        dictionary=setup.dictionary,
        level=setup.level,
        symbols=alphabet.symbols,
        noun=alphabet.noun,
        names=alphabet.names,
        fold_accents=alphabet.spelling.fold_accents,
        own_letters=alphabet.spelling.own_letters,
        dotless_i=alphabet.spelling.dotless_i,
        phrases=alphabet.spelling.phrases,
        length=rules.length,
        repeats=rules.repeats,
        guess_repeats=rules.guess_repeats,
        limit=rules.limit,
        jots=rules.jots,
        any_word=rules.any_word,
        strict=rules.strict,
        grade=setup.grade,
        vocabulary=words_digest(rules.vocabulary) if rules.vocabulary else None,
        path=setup.path,
    )


def read_setup(stored: StoredSetup, find_words: FindWords) -> Setup:
    check_printable(stored.symbols, stored.noun, stored.own_letters, *stored.names)
    spelling = Spelling(stored.fold_accents, stored.own_letters, stored.dotless_i, stored.phrases)
    rules = Rules(
        Alphabet(stored.symbols, stored.noun, stored.names, spelling),
        stored.length,
        repeats=stored.repeats,
        guess_repeats=stored.guess_repeats,
        limit=stored.limit,
        jots=stored.jots,
        any_word=stored.any_word,
        strict=stored.strict,
        vocabulary=find_words(stored.vocabulary) if stored.vocabulary else None,
    )
    return Setup(
        stored.mode, rules, stored.dictionary, stored.level, stored.path, grade=stored.grade
    )


def write_record(record: Record) -> StoredGame | StoredMatch:
    if isinstance(record, GameRecord):
        return _write_game(record)
    games = tuple(map(_write_game, record.games))
    return StoredMatch(
        id=record.id, started=record.started.isoformat(), match=record.match, games=games
    )


def _write_game(record: GameRecord) -> StoredGame:
    secret = record.secret and obfuscate(record.secret.encode(), record.id.encode()).hex()
    return StoredGame(
        id=record.id,
        started=record.started.isoformat(),
        pool=POOL_NAMES[record.pool],
        origin=record.origin,
        day=record.day,
        secret=secret,
        turns=tuple((guess, *feedback) for guess, feedback in record.turns),
        gave_up=record.gave_up,
        hints=record.hints,
        assist=record.assist,
        marks=dict(record.notes.marks),
        places=record.notes.places,
        tiles=record.notes.tiles,
        told=_write_facts(record.told),
        topics=record.topics,
        nudged=_write_facts(record.nudged),
        given_away=record.given_away,
        difficulty=record.difficulty,
        technique=record.technique,
        given=record.given,
        misses=record.misses,
        maker=record.maker,
        breaker=record.breaker,
        manual=record.manual,
        pending=record.pending,
        stopped=record.stopped,
        lap=record.lap,
        clued=record.clued,
        misspelt=record.misspelt,
        inexact=record.inexact,
        suggested=record.suggested,
        language=record.language,
        challenge=StoredChallenge(*record.challenge) if record.challenge else UNSET,
    )


def _write_facts(facts: Iterable[Fact]) -> tuple[StoredFact, ...]:
    return tuple(formats.read(StoredFact, fact.as_json()) for fact in facts)


def stored_record(parsed: object) -> StoredGame | StoredMatch:
    """Read parsed JSON as a game or a match.

    Format 1 does not say which, but only a match has the key "match".
    """
    if isinstance(parsed, dict) and "match" in parsed:
        return formats.read(StoredMatch, parsed)
    return formats.read(StoredGame, parsed)


def read_record(stored: StoredGame | StoredMatch, setup: Setup) -> Record:
    if "." in stored.id:
        raise ValueError('its "id" is that of a round')
    record = (
        _read_lone_game(stored, setup)
        if isinstance(stored, StoredGame)
        else _read_match(stored, setup)
    )
    changed = _moment(stored.changed) if stored.changed else None
    return replace(record, changed=changed, seconds=stored.seconds or 0)


def _read_lone_game(stored: StoredGame, setup: Setup) -> GameRecord:
    record = _read_game(stored, setup)
    if record.secret is None or record.manual or record.stopped or record.maker or record.breaker:
        raise ValueError("it is a round without a match")
    if bool(record.given) != bool(setup.grade) or record.given > len(record.turns):
        raise ValueError('its "given" does not fit it')
    if record.origin is Origin.MATCH or (record.origin in DATED) != bool(record.day):
        raise ValueError('its "origin" does not fit it')
    return record


def _read_game(stored: StoredGame, setup: Setup) -> GameRecord:
    check_printable(stored.maker, stored.breaker)
    pool = _pool(stored, setup.rules)
    game = _replay(stored, setup.rules, pool)
    if stored.pending is not None and not stored.manual:
        raise ValueError("a guess waits for feedback that nobody types")
    notes = Notes(stored.marks, stored.places, stored.tiles)
    notes.check(setup.rules, len(game.turns))
    return GameRecord(
        id=stored.id,
        setup=setup,
        secret=game.secret,
        pool=pool,
        turns=game.turns,
        gave_up=game.gave_up,
        origin=stored.origin,
        started=_moment(stored.started),
        day=stored.day,
        hints=stored.hints,
        assist=stored.assist,
        notes=notes,
        told=_read_facts(stored.told, game),
        topics=stored.topics,
        nudged=_read_facts(stored.nudged, game),
        given_away=stored.given_away,
        difficulty=stored.difficulty,
        technique=stored.technique,
        given=stored.given,
        misses=stored.misses,
        maker=stored.maker,
        breaker=stored.breaker,
        manual=stored.manual,
        pending=None if stored.pending is None else game.read_guess(stored.pending),
        stopped=stored.stopped,
        lap=stored.lap,
        clued=stored.clued,
        misspelt=stored.misspelt,
        inexact=stored.inexact,
        suggested=stored.suggested,
        language=stored.language,
        challenge=_read_challenge(stored),
    )


def _read_facts(stored: Iterable[StoredFact], game: Game) -> tuple[Fact, ...]:
    """Read the facts that hints have told.

    Later hints build on them, so one that is false of the secret is dropped.
    """
    facts = [_read_fact(fact, game.rules) for fact in stored]
    return tuple(fact for fact in facts if not game.secret or fact.holds_of(game.secret))


def _read_fact(stored: StoredFact, rules: Rules) -> Fact:
    on_the_board = stored.place is None or 1 <= stored.place <= rules.length
    if stored.symbol not in set(rules.alphabet.symbols) or not on_the_board:
        raise ValueError("a fact is about no symbol or place of the game")
    if (stored.least or stored.most or 0) > rules.length:
        raise ValueError("a fact has an impossible number of copies")
    there = stored.there is not False
    return Fact(
        stored.symbol, least=stored.least, most=stored.most, place=stored.place, there=there
    )


def _read_challenge(stored: StoredGame) -> Challenge | None:
    if terms := stored.challenge:
        if stored.origin not in (Origin.CHALLENGE, Origin.CHOSEN, Origin.FRIEND):
            raise ValueError('its "origin" does not fit a challenge')
        check_printable(terms.id)
        return Challenge(terms.id, read_name(terms.sender), read_name(terms.player), terms.attempt)
    if stored.origin is Origin.FRIEND:
        raise ValueError('it has no "challenge"')
    # In format 1 a challenge has no names, and its id is the game's.
    return Challenge(stored.id) if stored.origin is Origin.CHALLENGE else None


def _pool(stored: StoredGame, rules: Rules) -> Pool:
    """Return a stored game's pool. Format 1 does not name it, but the game's origin shows it."""
    if stored.pool:
        pool = Pool[stored.pool.upper()]
    elif stored.origin is Origin.CHALLENGE:
        pool = Pool.CODES
    elif stored.origin is Origin.CHOSEN or stored.maker not in ("", COMPUTER):
        pool = chosen_pool(rules, stored.breaker)
    else:
        pool = Pool.LISTED
    # A ban could take a game's secret off its list, and the pool must always hold the secret.
    secret = stored.read_secret()
    while secret and pool < Pool.CODES and not Position(rules, pool=pool).allows(secret):
        pool = Pool(pool + 1)
    return pool


def _replay(stored: StoredGame, rules: Rules, pool: Pool) -> Game:
    """Play a stored game's moves again, and raise ValueError if they come out differently."""
    game = Game(rules, stored.read_secret(), any_secret=pool is Pool.CODES)
    for guess, bulls, cows in stored.turns:
        feedback = Feedback(bulls, cows)
        if feedback.jots > rules.length:
            raise ValueError("a row has an impossible score")
        if len(game.turns) < stored.given and game.secret:
            code = rules.read_code(guess)  # A row that a puzzle gives need be no legal guess.
            game = replace(game, turns=(*game.turns, Turn(code, rules.reply(game.secret, code))))
        else:
            game = game.told(guess, feedback) if stored.manual else game.guess(guess)
        if game.turns[-1].feedback != feedback:
            raise ValueError("a row's score does not match the secret")
    if stored.gave_up:
        game = game.give_up()
    is_revealed_early = stored.manual and game.secret is not None and not game.over
    is_missing = not stored.manual and game.secret is None and game.over
    if is_revealed_early or is_missing:
        raise ValueError("its secret does not fit its outcome")
    return game


def _read_match(stored: StoredMatch, setup: Setup) -> MatchRecord:
    record = MatchRecord(
        id=stored.id,
        setup=setup,
        match=stored.match,
        games=tuple(_read_game(each, setup) for each in stored.games),
        started=_moment(stored.started),
    )
    _check_order(stored.match, record.rounds)
    return record


def _check_order(match: Match, rounds: list[Round]) -> None:
    """Raise ValueError unless a match could have had these rounds, in this order."""
    for index, played in enumerate(rounds):
        before = rounds[:index]
        if match.race:
            due = index < 2 and all(each.game.secret for each in before)
        else:
            due = match.current(before) is None and not match.over(before)
        if not due or (played.maker, played.breaker) != match.roles(before):
            raise ValueError("its rounds are out of order")
    if any(
        each.stopped and not (match.over(rounds) if match.race else each.game.over)
        for each in rounds
    ):
        raise ValueError("a round was stopped for no reason")
    if match.race and any(played.game.turns for played in rounds):
        lead = len(rounds[-1].game.turns) - len(rounds[0].game.turns)
        if len(rounds) < 2 or lead not in (0, 1):
            raise ValueError("its players did not guess in turn")


def _moment(text: str) -> datetime:
    moment = datetime.fromisoformat(text)
    if moment.tzinfo is None or not MINYEAR < moment.year < MAXYEAR:
        raise ValueError("one of its times has no zone, or is out of range")
    return moment
