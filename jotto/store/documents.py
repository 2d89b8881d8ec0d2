"""Records as JSON documents, the form they have in the database and in an export.

A document is settings and moves. Reading one replays the moves through the engine, so whatever
comes back is a game that could have been played. A bad document raises ValueError.
"""

import hashlib
import json
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import MAXYEAR, MINYEAR, date, datetime
from functools import lru_cache
from typing import Any, TypeVar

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
    Skill,
    Spelling,
    Turn,
    Vocabulary,
)
from jotto.engine.steps import Fact
from jotto.modes import Grade, Mode, Setup
from jotto.records import (
    Attempt,
    Challenge,
    GameRecord,
    Help,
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
from jotto.store.codes import obfuscate

T = TypeVar("T")
MAX_COUNT = 10**9


def need(document: object, key: str, kind: type[T]) -> T:
    value = maybe(document, key, kind)
    if value is None:
        raise ValueError(f'it has no "{key}"')
    return value


def maybe(document: object, key: str, kind: type[T]) -> T | None:
    value = document.get(key) if isinstance(document, dict) else None
    if value is None or type(value) is kind:
        return value
    raise ValueError(f'its "{key}" is of the wrong kind')


def need_text(document: object, key: str) -> str:
    return checked_text(need(document, key, str), key)


def checked_text(value: object, key: str) -> str:
    if not isinstance(value, str) or not value.isprintable():
        raise ValueError(f'its "{key}" is not printable text')
    return value


def need_rows(document: object, key: str, *kinds: type) -> list[list[Any]]:
    rows = need(document, key, list)
    if not all(isinstance(row, list) and tuple(map(type, row)) == kinds for row in rows):
        raise ValueError(f'its "{key}" are of the wrong kind')
    return rows


def count(document: object, key: str) -> int:
    """A number that format 1 lacks, where it is 0."""
    number = maybe(document, key, int) or 0
    if not 0 <= number <= MAX_COUNT:
        raise ValueError(f'its "{key}" is out of range')
    return number


MAX_BYTES = 500_000_000
CHUNK = 16_000


@lru_cache(maxsize=64)
def words_digest(vocabulary: Vocabulary) -> str:
    return _digest(_text(vocabulary))


def has_digest(packed: bytes, expected: str) -> bool:
    with suppress(ValueError, TypeError):
        return _digest(b"".join(_inflate(packed))) == expected
    return False


def _digest(text: bytes) -> str:
    return hashlib.sha256(text).hexdigest()[:32]


def pack_words(vocabulary: Vocabulary) -> bytes:
    """A game's words as they are stored, so that it outlives its dictionary.

    The text is five lines: the credit as a JSON string, then the secrets, the familiar words, the
    blocked words and all guesses, with a space between words. It is kept compressed with zlib, and
    known by a digest, so that all games on the same words share one copy.
    """
    return zlib.compress(_text(vocabulary), 1)


def check_unpacked_size(lists: Iterable[bytes]) -> None:
    """Raise ValueError if these would unpack to too much, without holding any of it."""
    total = 0
    for size in (len(part) for packed in lists for part in _inflate(packed)):
        total += size
        if total > MAX_BYTES:
            raise ValueError("its word lists unpack to over the limit of 500 MB")


def _inflate(packed: bytes) -> Iterator[bytes]:
    stream = zlib.decompressobj()
    with suppress(zlib.error):
        yield from (
            stream.decompress(packed[at : at + CHUNK]) for at in range(0, len(packed), CHUNK)
        )
    if not stream.eof:
        raise ValueError("a word list is damaged")


def unpack_words(packed: bytes) -> Vocabulary:
    """Raises ValueError unless `packed` is whole."""
    text = b"".join(_inflate(packed)).decode()
    if text.count("\n") != 4:
        raise ValueError("a word list is damaged")
    credit, secrets, familiar, blocked, guesses = text.split("\n")
    return Vocabulary(
        secrets=tuple(secrets.split()),
        familiar=tuple(familiar.split()),
        blocked=frozenset(blocked.split()),
        guesses=frozenset(guesses.split()),
        credit=str(json.loads(credit)),
    )


def _text(words: Vocabulary) -> bytes:
    lists = (words.secrets, words.familiar, sorted(words.blocked), sorted(words.guesses))
    return "\n".join([json.dumps(words.credit), *map(" ".join, lists)]).encode()


def write_challenge(challenge: Challenge | None) -> dict[str, object]:
    return {"challenge": challenge._asdict()} if challenge else {}


def read_challenge(document: object) -> Challenge | None:
    origin = need_text(document, "origin")
    if (terms := maybe(document, "challenge", dict)) is not None:
        if origin not in (Origin.CHALLENGE, Origin.CHOSEN, Origin.FRIEND):
            raise ValueError('its "origin" does not fit a challenge')
        sender, player = (read_name(need_text(terms, key)) for key in ("sender", "player"))
        attempt = Attempt(need_text(terms, "attempt"))
        return Challenge(need_text(terms, "id"), sender, player, attempt)
    if origin == Origin.FRIEND:
        raise ValueError('it has no "challenge"')
    # In format 1 a challenge has no names, and its id is the game's.
    return Challenge(need_text(document, "id")) if origin == Origin.CHALLENGE else None


def write_notes(notes: Notes, told: Iterable[Fact]) -> dict[str, Any]:
    return {
        "marks": dict(notes.marks),
        "places": [[*key, there] for key, there in notes.places.items()],
        "tiles": [[*key, mark] for key, mark in notes.tiles.items()],
        "told": [fact.as_json() for fact in told],
    }


def read_notes(document: object, game: Game) -> Notes:
    marks = need(document, "marks", dict)
    notes = Notes(
        {symbol: Mark(need_text(marks, symbol)) for symbol in marks},
        {
            (symbol, place): there
            for symbol, place, there in _rows(document, "places", str, int, bool)
        },
        {
            (row, place): TileMark(mark)
            for row, place, mark in _rows(document, "tiles", int, int, str)
        },
    )
    if not all(1 <= row <= len(game.turns) for row, _ in notes.tiles):
        raise ValueError("a mark is on no row of the game")
    symbols = [*notes.marks, *(symbol for symbol, _ in notes.places)]
    _check(game.rules, symbols, (place for _, place in (*notes.places, *notes.tiles)))
    return notes


def read_told(document: object, rules: Rules) -> tuple[Fact, ...]:
    told = tuple(
        Fact(
            need_text(each, "symbol"),
            least=maybe(each, "least", int),
            most=maybe(each, "most", int),
            place=maybe(each, "place", int),
            there=maybe(each, "is", bool) is not False,
        )
        for each in maybe(document, "told", list) or ()
    )
    places = (fact.place for fact in told if fact.place is not None)
    _check(rules, (fact.symbol for fact in told), places)
    if not all(0 <= (fact.least or fact.most or 0) <= rules.length for fact in told):
        raise ValueError("a fact has an impossible number of copies")
    return told


def _rows(document: object, key: str, *kinds: type) -> list[list[Any]]:
    """Format 1 has none."""
    return need_rows(document, key, *kinds) if maybe(document, key, list) else []


def _check(rules: Rules, symbols: Iterable[str], places: Iterable[int]) -> None:
    if not set(symbols) <= set(rules.alphabet.symbols):
        raise ValueError("a mark is on no symbol of the game")
    if not all(1 <= place <= rules.length for place in places):
        raise ValueError("a mark is on no place of the game")


DATED = (Origin.DAILY, Origin.PREVIEW)
POOLS = {pool.name.lower(): pool for pool in Pool}

Document = dict[str, Any]
FindWords = Callable[[str], Vocabulary | None]


def write_setup(setup: Setup) -> Document:
    rules = setup.rules
    return {
        "mode": setup.mode,
        "dictionary": setup.dictionary,
        "level": setup.level,
        "symbols": rules.alphabet.symbols,
        "noun": rules.alphabet.noun,
        "names": rules.alphabet.names,
        **asdict(rules.alphabet.spelling),
        "length": rules.length,
        "repeats": rules.repeats,
        "guess_repeats": rules.guess_repeats,
        "limit": rules.limit,
        "jots": rules.jots,
        "any_word": rules.any_word,
        **({"strict": True} if rules.strict else {}),
        **({"grade": setup.grade} if setup.grade else {}),
        "vocabulary": rules.vocabulary and words_digest(rules.vocabulary),
        **({"path": setup.path} if setup.path else {}),
    }


def read_setup(document: object, find_words: FindWords) -> Setup:
    spelling = Spelling(
        need(document, "fold_accents", bool),
        need_text(document, "own_letters"),
        need(document, "dotless_i", bool),
    )
    names = tuple(checked_text(name, "names") for name in need(document, "names", list))
    digest = maybe(document, "vocabulary", str)
    rules = Rules(
        Alphabet(need_text(document, "symbols"), need_text(document, "noun"), names, spelling),
        need(document, "length", int),
        repeats=need(document, "repeats", bool),
        guess_repeats=need(document, "guess_repeats", bool),
        limit=maybe(document, "limit", int),
        jots=need(document, "jots", bool),
        any_word=need(document, "any_word", bool),
        strict=bool(maybe(document, "strict", bool)),
        vocabulary=find_words(digest) if digest else None,
    )
    level = maybe(document, "level", str)
    dictionary = maybe(document, "dictionary", str)
    mode, path = Mode(need_text(document, "mode")), maybe(document, "path", str)
    setup = Setup(mode, rules, dictionary, Level(level) if level else None, path)
    return replace(setup, grade=Grade(grade)) if (grade := maybe(document, "grade", str)) else setup


def write_record(record: Record) -> Document:
    """Everything but the setup, which many records share."""
    common = {"id": record.id, "started": record.started.isoformat()}
    if isinstance(record, MatchRecord):
        rounds = [write_record(played) for played in record.games]
        return common | {"kind": "match", "match": asdict(record.match), "games": rounds}
    secret = record.secret
    return common | {
        "kind": "game",
        "pool": record.pool.name.lower(),
        "origin": record.origin,
        "day": record.day and record.day.isoformat(),
        "secret": secret and obfuscate(secret.encode(), record.id.encode()).hex(),
        "turns": [[turn.guess, *turn.feedback] for turn in record.turns],
        "gave_up": record.gave_up,
        "hints": record.hints,
        "assist": record.assist,
        **write_notes(record.notes, record.told),
        "given": record.given,
        "misses": record.misses,
        "maker": record.maker,
        "breaker": record.breaker,
        "paper": record.manual,
        "pending": record.pending,
        "stopped": record.stopped,
        "lap": record.lap,
        **write_challenge(record.challenge),
    }


def read_record(document: object, setup: Setup) -> Record:
    if not re.fullmatch("[a-z0-9]{1,32}", need(document, "id", str)):
        raise ValueError('its "id" is not one that jotto gives')
    changed = _moment(document, "changed") if maybe(document, "changed", str) else None
    untagged = "game" if maybe(document, "match", dict) is None else "match"  # As in format 1.
    kind = maybe(document, "kind", str) or untagged
    if kind not in ("game", "match"):
        raise ValueError('its "kind" is unknown')
    return replace(
        (_read_lone_game if kind == "game" else _read_match)(document, setup),
        changed=changed,
        seconds=count(document, "seconds"),
    )


def _read_lone_game(document: object, setup: Setup) -> GameRecord:
    record = _read_game(document, setup)
    if record.secret is None or record.manual or record.stopped or record.maker or record.breaker:
        raise ValueError("it is a round without a match")
    if bool(record.given) != bool(setup.grade) or record.given > len(record.turns):
        raise ValueError('its "given" does not fit it')
    if record.origin is Origin.MATCH or (record.origin in DATED) != bool(record.day):
        raise ValueError('its "origin" does not fit it')
    return record


def _read_game(document: object, setup: Setup) -> GameRecord:
    id_, manual = need_text(document, "id"), need(document, "paper", bool)
    pool = _pool(document, setup.rules)
    game = _replay(document, setup.rules, pool, manual)
    day, pending = maybe(document, "day", str), maybe(document, "pending", str)
    if pending is not None and not manual:
        raise ValueError("a guess waits for feedback that nobody types")
    return GameRecord(
        id=id_,
        setup=setup,
        secret=game.secret,
        pool=pool,
        turns=game.turns,
        gave_up=game.gave_up,
        origin=Origin(need_text(document, "origin")),
        started=_moment(document),
        day=date.fromisoformat(day) if day else None,
        hints=tuple(Hint(row, Help(kind)) for row, kind in need_rows(document, "hints", int, str)),
        assist=need(document, "assist", bool),
        notes=read_notes(document, game),
        told=read_told(document, setup.rules),
        given=count(document, "given"),
        misses=count(document, "misses"),
        maker=need_text(document, "maker"),
        breaker=need_text(document, "breaker"),
        manual=manual,
        pending=None if pending is None else game.read_guess(pending),
        stopped=need(document, "stopped", bool),
        lap=count(document, "lap"),
        challenge=read_challenge(document),
    )


def read_secret(document: object) -> str | None:
    hidden = maybe(document, "secret", str)
    return (
        obfuscate(bytes.fromhex(hidden), need_text(document, "id").encode()).decode()
        if hidden
        else None
    )


def _pool(document: object, rules: Rules) -> Pool:
    """Format 1 does not say, but its origin does. A ban could take its secret off the list."""
    origin, maker, secret = (
        need_text(document, "origin"),
        need_text(document, "maker"),
        read_secret(document),
    )
    if not (name := maybe(document, "pool", str)):
        chosen = origin == Origin.CHOSEN or maker not in ("", COMPUTER)
        pool = chosen_pool(rules, need_text(document, "breaker")) if chosen else Pool.LISTED
        pool = Pool.CODES if origin == Origin.CHALLENGE else pool
    elif name in POOLS:
        pool = POOLS[name]
    else:
        raise ValueError('its "pool" is unknown')
    while secret and pool < Pool.CODES and not Position(rules, pool=pool).allows(secret):
        pool = Pool(pool + 1)
    return pool


def _replay(document: object, rules: Rules, pool: Pool, manual: bool) -> Game:
    game = Game(rules, read_secret(document), any_secret=pool is Pool.CODES)
    for guess, bulls, cows in need_rows(document, "turns", str, int, int):
        feedback = Feedback(bulls, cows)
        if min(feedback) < 0 or feedback.jots > rules.length:
            raise ValueError("a row has an impossible score")
        if len(game.turns) < count(document, "given") and game.secret:  # It need be no legal guess.
            code = rules.read_code(guess)
            game = replace(game, turns=(*game.turns, Turn(code, rules.reply(game.secret, code))))
        else:
            game = game.told(guess, feedback) if manual else game.guess(guess)
        if game.turns[-1].feedback != feedback:
            raise ValueError("a row's score does not match the secret")
    game = game.give_up() if need(document, "gave_up", bool) else game
    known = game.secret is not None
    if (known and not game.over) if manual else (game.over and not known):
        raise ValueError("its secret does not fit its outcome")
    return game


def _read_match(document: object, setup: Setup) -> MatchRecord:
    terms = need(document, "match", dict)
    match = Match(
        tuple(checked_text(name, "players") for name in need(terms, "players", list)),
        need(terms, "rounds", int),
        manual=need(terms, "manual", bool),
        race=need(terms, "race", bool),
        skill=Skill(need_text(terms, "skill")),
    )
    games = tuple(_read_game(each, setup) for each in need(document, "games", list))
    record = MatchRecord(
        id=need_text(document, "id"),
        setup=setup,
        match=match,
        games=games,
        started=_moment(document),
    )
    _check_order(match, record.rounds)
    return record


def _check_order(match: Match, rounds: list[Round]) -> None:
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


def _moment(document: object, key: str = "started") -> datetime:
    moment = datetime.fromisoformat(need_text(document, key))
    if moment.tzinfo is None or not MINYEAR < moment.year < MAXYEAR:
        raise ValueError(f'its "{key}" is no time with a zone')
    return moment
