"""Records as JSON documents, the form they have in the database and in an export.

A document is settings and moves. Reading one replays the moves through the engine, so whatever
comes back is a game that could have been played. A bad document raises ValueError.
"""

import re
from collections.abc import Callable
from dataclasses import asdict, replace
from datetime import MAXYEAR, MINYEAR, date, datetime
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
    Vocabulary,
)
from jotto.modes import Mode, Setup
from jotto.records import GameRecord, Help, Hint, Mark, MatchRecord, Origin, Record, chosen_pool
from jotto.store import vocabularies
from jotto.store.obfuscate import obfuscate

DATED = (Origin.DAILY, Origin.PREVIEW)
POOLS = {pool.name.lower(): pool for pool in Pool}
MAX_LAP = 10**9

T = TypeVar("T")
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
        "vocabulary": rules.vocabulary and vocabularies.digest(rules.vocabulary),
        **({"path": setup.path} if setup.path else {}),
    }


def read_setup(document: object, find_words: FindWords) -> Setup:
    spelling = Spelling(
        need(document, "fold_accents", bool),
        _text(document, "own_letters"),
        need(document, "dotless_i", bool),
    )
    names = tuple(_printable(name, "names") for name in need(document, "names", list))
    digest = _maybe(document, "vocabulary", str)
    rules = Rules(
        Alphabet(_text(document, "symbols"), _text(document, "noun"), names, spelling),
        need(document, "length", int),
        repeats=need(document, "repeats", bool),
        guess_repeats=need(document, "guess_repeats", bool),
        limit=_maybe(document, "limit", int),
        jots=need(document, "jots", bool),
        any_word=need(document, "any_word", bool),
        vocabulary=find_words(digest) if digest else None,
    )
    level = _maybe(document, "level", str)
    dictionary = _maybe(document, "dictionary", str)
    mode, path = Mode(_text(document, "mode")), _maybe(document, "path", str)
    return Setup(mode, rules, dictionary, Level(level) if level else None, path)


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
        "marks": dict(record.marks),
        "maker": record.maker,
        "breaker": record.breaker,
        "paper": record.manual,
        "pending": record.pending,
        "stopped": record.stopped,
        "lap": record.lap,
    }


def read_record(document: object, setup: Setup) -> Record:
    if not re.fullmatch("[a-z0-9]{1,32}", need(document, "id", str)):
        raise ValueError('its "id" is not one that jotto gives')
    changed = _moment(document, "changed") if _maybe(document, "changed", str) else None
    untagged = "game" if _maybe(document, "match", dict) is None else "match"  # As in format 1.
    kind = _maybe(document, "kind", str) or untagged
    if kind not in ("game", "match"):
        raise ValueError('its "kind" is unknown')
    return replace(
        (_read_lone_game if kind == "game" else _read_match)(document, setup), changed=changed
    )


def _read_lone_game(document: object, setup: Setup) -> GameRecord:
    record = _read_game(document, setup)
    if record.secret is None or record.manual or record.stopped or record.maker or record.breaker:
        raise ValueError("it is a round without a match")
    if record.origin is Origin.MATCH or (record.origin in DATED) != bool(record.day):
        raise ValueError('its "origin" does not fit it')
    return record


def _read_game(document: object, setup: Setup) -> GameRecord:
    id_, manual = _text(document, "id"), need(document, "paper", bool)
    pool = _pool(document, setup.rules)
    game = _replay(document, setup.rules, pool, manual)
    day, pending = _maybe(document, "day", str), _maybe(document, "pending", str)
    if pending is not None and not manual:
        raise ValueError("a guess waits for feedback that nobody types")
    marks = need(document, "marks", dict)
    if not marks.keys() <= set(setup.rules.alphabet.symbols):
        raise ValueError("a mark is on no symbol of the game")
    return GameRecord(
        id=id_,
        setup=setup,
        secret=game.secret,
        pool=pool,
        turns=game.turns,
        gave_up=game.gave_up,
        origin=Origin(_text(document, "origin")),
        started=_moment(document),
        day=date.fromisoformat(day) if day else None,
        hints=tuple(Hint(row, Help(kind)) for row, kind in _rows(document, "hints", int, str)),
        assist=need(document, "assist", bool),
        marks={symbol: Mark(_text(marks, symbol)) for symbol in marks},
        maker=_text(document, "maker"),
        breaker=_text(document, "breaker"),
        manual=manual,
        pending=None if pending is None else game.read_guess(pending),
        stopped=need(document, "stopped", bool),
        lap=min(max(0, _maybe(document, "lap", int) or 0), MAX_LAP),
    )


def read_secret(document: object) -> str | None:
    hidden = _maybe(document, "secret", str)
    return (
        obfuscate(bytes.fromhex(hidden), _text(document, "id").encode()).decode()
        if hidden
        else None
    )


def _pool(document: object, rules: Rules) -> Pool:
    """Format 1 does not say, but its origin does. A ban could take its secret off the list."""
    origin, maker, secret = (
        _text(document, "origin"),
        _text(document, "maker"),
        read_secret(document),
    )
    if not (name := _maybe(document, "pool", str)):
        chosen = origin == Origin.CHOSEN or maker not in ("", COMPUTER)
        pool = chosen_pool(rules, _text(document, "breaker")) if chosen else Pool.LISTED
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
    for guess, bulls, cows in _rows(document, "turns", str, int, int):
        feedback = Feedback(bulls, cows)
        if min(feedback) < 0 or feedback.jots > rules.length:
            raise ValueError("a row has an impossible score")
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
        tuple(_printable(name, "players") for name in need(terms, "players", list)),
        need(terms, "rounds", int),
        manual=need(terms, "manual", bool),
        race=need(terms, "race", bool),
        skill=Skill(_text(terms, "skill")),
    )
    games = tuple(_read_game(each, setup) for each in need(document, "games", list))
    record = MatchRecord(
        id=_text(document, "id"), setup=setup, match=match, games=games, started=_moment(document)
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
    moment = datetime.fromisoformat(_text(document, key))
    if moment.tzinfo is None or not MINYEAR < moment.year < MAXYEAR:
        raise ValueError(f'its "{key}" is no time with a zone')
    return moment


def need(document: object, key: str, kind: type[T]) -> T:
    value = _maybe(document, key, kind)
    if value is None:
        raise ValueError(f'it has no "{key}"')
    return value


def _maybe(document: object, key: str, kind: type[T]) -> T | None:
    value = document.get(key) if isinstance(document, dict) else None
    if value is None or type(value) is kind:
        return value
    raise ValueError(f'its "{key}" is of the wrong kind')


def _text(document: object, key: str) -> str:
    return _printable(need(document, key, str), key)


def _printable(value: object, key: str) -> str:
    if not isinstance(value, str) or not value.isprintable():
        raise ValueError(f'its "{key}" is not printable text')
    return value


def _rows(document: object, key: str, *kinds: type) -> list[list[Any]]:
    rows = need(document, key, list)
    if not all(isinstance(row, list) and tuple(map(type, row)) == kinds for row in rows):
        raise ValueError(f'its "{key}" are of the wrong kind')
    return rows
