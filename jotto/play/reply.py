"""A reply: how a challenge was played, in one code for its sender.

Its numbers are the attempt and whether it was solved; the second in which it began; the sender's
name; how many guesses missed, and all of them as one number; how many hints there were, and each
one; then the challenge's own. It holds no feedback, which is worked out again from the secret.
"""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import islice

from jotto.engine import Game, InputError, Outcome
from jotto.engine.rules import MAX_LIMIT
from jotto.names import read_name
from jotto.play.challenge import UNREADABLE, as_number, as_text, challenge_game, numbers_of
from jotto.play.library import Library
from jotto.records import PAUSED, Attempt, GameRecord, Help, Hint, Origin, id_from
from jotto.store.codes import Content, Kind, read_code, write_code

# Codes in circulation depend on these orders.
ATTEMPTS = (Attempt.FIRST, Attempt.AGAIN, Attempt.UNSAVED)
HELPS = (Help.COUNT, Help.FACT, Help.GUESS, Help.WHY, Help.ASSIST, Help.CLUE)
ROOM_FOR_HELPS = 8
EPOCH, SECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(seconds=1)
LAST_YEAR = 3000


def write_reply(record: GameRecord) -> str:
    """Empty unless it is the player's own finished challenge, of no more rows than a limit."""
    challenge, solved = record.challenge, record.outcome == Outcome.SOLVED
    if not challenge or record.origin is Origin.FRIEND:
        return ""
    if record.outcome == PAUSED or record.guesses > MAX_LIMIT:
        return ""
    misses = [turn.guess for turn in record.turns if not turn.solved]
    numbers = [
        2 * ATTEMPTS.index(challenge.attempt) + solved,
        max(0, (record.started - EPOCH) // SECOND),
        int.from_bytes(challenge.sender.encode()),
        len(misses),
        as_number(record.setup.rules.alphabet, "".join(misses)),
        len(record.hints),
        *(row * ROOM_FOR_HELPS + HELPS.index(kind) for row, kind in record.hints),
        *numbers_of(record, challenge.id),
    ]
    return write_code(numbers, challenge.player, Kind.REPLY)


def read_reply(code: str, library: Library) -> GameRecord:
    """The friend's game. The same reply always has the same id."""
    content = read_code(code, Kind.REPLY)
    try:
        return _game(content, library)
    except UNREADABLE:
        raise InputError("That reply code holds no game. Ask for it again.") from None


def _game(content: Content, library: Library) -> GameRecord:
    numbers = iter(content.numbers)
    flags, seconds, sender, misses, guesses = islice(numbers, 5)
    attempt, solved = divmod(flags, 2)
    started, hints = EPOCH + seconds * SECOND, _hints(numbers, misses + 1)
    if misses > MAX_LIMIT or started.year > LAST_YEAR:
        raise ValueError("out of range")
    name = sender.to_bytes(-(-sender.bit_length() // 8)).decode()
    record = challenge_game(list(numbers), read_name(name), library)
    assert record.challenge, "it was made from one"
    player, rules = read_name(content.name.decode()), record.setup.rules
    text = as_text(rules.alphabet, guesses, misses * rules.length)
    rows = [text[at : at + rules.length] for at in range(0, len(text), rules.length)]
    game = _replayed(record, rows, bool(solved))
    return replace(
        record,
        id=id_from(write_code(content.numbers, player, Kind.REPLY)),
        setup=replace(record.setup, rules=game.rules),
        turns=game.turns,
        gave_up=game.gave_up,
        origin=Origin.FRIEND,
        started=started,
        hints=hints,
        challenge=record.challenge._replace(player=player, attempt=ATTEMPTS[attempt]),
    )


def _hints(numbers: Iterator[int], last_row: int) -> tuple[Hint, ...]:
    pairs = [divmod(number, ROOM_FOR_HELPS) for number in islice(numbers, next(numbers))]
    if not all(1 <= row <= last_row for row, _ in pairs):
        raise ValueError("a hint has no row")
    return tuple(Hint(row, HELPS[kind]) for row, kind in pairs)


def _replayed(record: GameRecord, misses: list[str], solved: bool) -> Game:
    rules, secret = record.setup.rules, record.secret or ""
    if secret in misses:
        raise ValueError("a miss is the secret")
    if not all(map(rules.accepts, misses)):  # The friend's dictionary is not this one.
        rules = replace(rules, any_word=True)
    game = Game(rules, secret, any_secret=True)
    for guess in misses:
        game = game.guess(guess)
    return game.guess(secret) if solved else game.give_up()
