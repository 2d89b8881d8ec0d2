"""Records as JSON documents, the form they have in the database and in an export.

A document is settings and moves. Reading one replays the moves through the engine, so whatever
comes back is a game that could have been played. A bad document raises ValueError.
"""

import re
from collections.abc import Callable
from dataclasses import asdict, replace
from datetime import MAXYEAR, MINYEAR, date, datetime
from typing import Any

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
from jotto.modes import Grade, Mode, Setup
from jotto.records import GameRecord, Help, Hint, MatchRecord, Origin, Record, chosen_pool
from jotto.store import vocabularies
from jotto.store.challenge_documents import read_challenge, write_challenge
from jotto.store.fields import checked_text, count, maybe, need, need_rows, need_text
from jotto.store.note_documents import read_notes, read_told, write_notes
from jotto.store.obfuscate import obfuscate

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
        "vocabulary": rules.vocabulary and vocabularies.digest(rules.vocabulary),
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
