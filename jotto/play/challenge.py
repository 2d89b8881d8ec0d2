"""Challenges between friends: the code that is sent, the reply that comes back, and the score."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import islice
from string import ascii_lowercase
from typing import Any, NamedTuple

from jotto.engine import Alphabet, Game, InputError, Level, Outcome, Pool, Spelling
from jotto.engine.alphabet import BLANK, MAX_SYMBOLS
from jotto.engine.rules import MAX_LIMIT
from jotto.modes import DIGITS, ENGLISH, Mode, Options, Setup
from jotto.play.library import Library, code_setup, rules_from
from jotto.records import (
    PAUSED,
    Attempt,
    Challenge,
    GameRecord,
    Help,
    Hint,
    Origin,
    are_different_people,
    id_from,
    new_id,
    read_name,
    same_name,
)
from jotto.store.challenge_codes import Content, Kind, bytes_of, read_code, write_code
from jotto.store.database import Archive
from jotto.store.transfer import is_same_game

# A challenge: the rules and the secret in one code for a friend.
#
# Its numbers are the mode, the switches as bits, the length and the limit; then what the mode's
# alphabet needs; then the secret, as a number in the base of the alphabet's size. The sender's
# name, if there is one, is the code's.

# Codes in circulation depend on these orders.
MODES = (Mode.WORD, Mode.NUMBER, Mode.COLOUR)
LEVELS = (Level.NORMAL, Level.EASY, Level.HARD)
SWITCHES = ("repeats", "guess_repeats", "jots", "any_word", "strict")
ENGLISH_LETTERS = Alphabet(ascii_lowercase, "letter", spelling=Spelling(fold_accents=True))
UNREADABLE = (StopIteration, LookupError, ValueError, OverflowError)


def write_challenge(setup: Setup, secret: str, sender: str = "") -> str:
    return write_code(_numbers(setup, setup.rules.read_secret(secret)), sender)


def challenge_id(setup: Setup, secret: str) -> str:
    return _id(_numbers(setup, setup.rules.read_secret(secret)))


def numbers_of(record: GameRecord, id_: str) -> list[int]:
    """Return the numbers of the challenge that a game came from.

    If its dictionary was missing here, the game allowed any word although the challenge did not.
    """
    setup = record.setup
    secret = record.secret or ""
    as_sent = _numbers(replace(setup, rules=replace(setup.rules, any_word=False)), secret)
    return as_sent if _id(as_sent) == id_ else _numbers(setup, secret)


def _numbers(setup: Setup, secret: str) -> list[int]:
    """Return the numbers that stand for some rules and a secret."""
    rules = setup.rules
    return [
        MODES.index(setup.mode),
        sum(getattr(rules, name) << bit for bit, name in enumerate(SWITCHES)),
        rules.length,
        rules.limit or 0,
        *_write_alphabet(setup),
        as_number(rules.alphabet, secret),
    ]


def _id(numbers: Sequence[int]) -> str:
    return new_id(hashlib.sha256(write_code(numbers).encode()).digest())


def as_number(alphabet: Alphabet, text: str) -> int:
    """Write text as one number, in the base of the alphabet's size."""
    number = 0
    for symbol in reversed(text):
        number = number * len(alphabet) + alphabet.symbols.index(symbol)
    return number


def as_text(alphabet: Alphabet, number: int, length: int) -> str:
    """Read back the text that `as_number` wrote."""
    text = ""
    for _ in range(length):
        number, digit = divmod(number, len(alphabet))
        text += alphabet.symbols[digit]
    return text


def _write_alphabet(setup: Setup) -> list[int]:
    """Return the numbers that stand for a setup's symbols in a code. The usual ones take fewest."""
    alphabet = setup.rules.alphabet
    if setup.mode is Mode.COLOUR:
        return [len(alphabet.symbols.replace(BLANK, "")), BLANK in alphabet.symbols]
    if setup.mode is Mode.NUMBER:
        return _write_text("" if alphabet.symbols == DIGITS else alphabet.symbols)
    level = LEVELS.index(setup.level or Level.NORMAL)
    spelling = alphabet.spelling
    if (setup.dictionary, alphabet) == (ENGLISH, ENGLISH_LETTERS):
        return [level, *_write_text("")]
    name = (setup.dictionary or "")[:MAX_SYMBOLS]
    return [
        level,
        *_write_text(alphabet.symbols),
        *_write_text(name),
        spelling.fold_accents,
        *_write_text(spelling.own_letters),
        spelling.dotless_i,
    ]


def _write_text(text: str) -> list[int]:
    """Write text as runs of consecutive characters: how many, then each one's start and size.

    An alphabet is mostly one run, so "abcde" is only [1, 97, 5].
    """
    runs: list[list[int]] = []
    for point in map(ord, text):
        if runs and point == runs[-1][-1] + 1:
            runs[-1].append(point)
        else:
            runs.append([point])
    numbers = [len(runs)]
    for run in runs:
        numbers += [run[0], len(run)]
    return numbers


def read_challenge(code: str, library: Library) -> GameRecord:
    """Return the game in a challenge code.

    The same challenge always has the same id, by which a second try is known.
    """
    numbers, name = read_code(code)
    try:
        return challenge_game(numbers, read_name(name.decode()), library)
    except UNREADABLE:
        raise InputError("That challenge code holds no game. Ask for it again.") from None


def challenge_game(content: Sequence[int], sender: str, library: Library) -> GameRecord:
    """Make the game that a challenge's numbers stand for, or raise one of UNREADABLE."""
    numbers = iter(content)
    setup = _read_setup(numbers)
    (number,) = numbers
    secret = as_text(setup.rules.alphabet, number, setup.rules.length)
    setup.rules.read_secret(secret)
    if setup.mode is Mode.WORD:
        setup = library.with_dictionary(setup)
    challenge = Challenge(_id(content), sender)
    return GameRecord(
        id=challenge.id,
        setup=setup,
        secret=secret,
        pool=Pool.CODES,  # The sender may have added the word, which the friend's dictionary lacks.
        origin=Origin.CHALLENGE,
        challenge=challenge,
    )


def _read_setup(numbers: Iterator[int]) -> Setup:
    """Read the rules from a code's numbers, in the order in which they were written."""
    mode = MODES[next(numbers)]
    bits = next(numbers)
    switches: dict[str, Any] = {name: bool(bits >> at & 1) for at, name in enumerate(SWITCHES)}
    any_word = switches.pop("any_word")
    options = Options(length=next(numbers), limit=next(numbers), **switches)
    if mode is Mode.COLOUR:
        return code_setup(mode, replace(options, colours=next(numbers), blanks=bool(next(numbers))))
    if mode is Mode.NUMBER:
        return code_setup(mode, replace(options, symbols=_read_text(numbers) or DIGITS))
    level = LEVELS[next(numbers)]
    name = ENGLISH
    alphabet = ENGLISH_LETTERS
    if symbols := _read_text(numbers):
        name = _read_text(numbers)
        spelling = Spelling(bool(next(numbers)), _read_text(numbers), bool(next(numbers)))
        alphabet = Alphabet(symbols, "letter", spelling=spelling)
    return Setup(mode, rules_from(replace(options, any_word=any_word), alphabet), name, level)


def _read_text(numbers: Iterator[int]) -> str:
    text = ""
    for _ in range(next(numbers)):
        start = next(numbers)
        size = next(numbers)
        if len(text) + size > MAX_SYMBOLS:
            raise ValueError("too long")
        text += "".join(map(chr, range(start, start + size)))
    if not text.isprintable():
        raise ValueError("not printable")
    return text


# Codes in circulation depend on these orders.
ATTEMPTS = (Attempt.FIRST, Attempt.AGAIN, Attempt.UNSAVED)
HELPS = (Help.COUNT, Help.FACT, Help.GUESS, Help.WHY, Help.ASSIST, Help.CLUE)
SENT_AS = {Help.NUDGE: Help.CLUE}  # A reply only counts hints, so it needs no new kind.
ROOM_FOR_HELPS = 8
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
SECOND = timedelta(seconds=1)
LAST_YEAR = 3000


def write_reply(record: GameRecord) -> str:
    """Write the code that tells a challenge's sender how it was played.

    Its numbers are the attempt and whether it was solved; the second in which it began; the
    sender's name; how many guesses missed, and all of them as one number; how many hints there
    were, and each one; then the challenge's own. It holds no feedback, which is worked out again
    from the secret.

    The code is empty unless the game is the player's own finished challenge, within MAX_LIMIT rows.
    """
    challenge = record.challenge
    solved = record.outcome == Outcome.SOLVED
    if not challenge or record.origin is Origin.FRIEND:
        return ""
    if record.outcome == PAUSED or record.guesses > MAX_LIMIT:
        return ""
    misses = [turn.guess for turn in record.turns if not turn.solved]
    numbers = [
        2 * ATTEMPTS.index(challenge.attempt) + int(solved),
        max(0, (record.started - EPOCH) // SECOND),
        int.from_bytes(challenge.sender.encode()),
        len(misses),
        as_number(record.setup.rules.alphabet, "".join(misses)),
        len(record.hints),
        *(
            row * ROOM_FOR_HELPS + HELPS.index(SENT_AS.get(kind, kind))
            for row, kind in record.hints
        ),
        *numbers_of(record, challenge.id),
    ]
    return write_code(numbers, challenge.player, Kind.REPLY)


def read_reply(code: str, library: Library) -> GameRecord:
    """Return the friend's game in a reply code. The same reply always has the same id."""
    content = read_code(code, Kind.REPLY)
    try:
        return _game(content, library)
    except UNREADABLE:
        raise InputError("That reply code holds no game. Ask for it again.") from None


def _game(content: Content, library: Library) -> GameRecord:
    """Return the friend's game that a reply code holds, or raise ValueError."""
    numbers = iter(content.numbers)
    flags, seconds, sender, misses, guesses = islice(numbers, 5)
    attempt, solved = divmod(flags, 2)
    started = EPOCH + seconds * SECOND
    hints = _hints(numbers, misses + 1)
    if misses > MAX_LIMIT or started.year > LAST_YEAR:
        raise ValueError("out of range")
    name = bytes_of(sender).decode()
    record = challenge_game(list(numbers), read_name(name), library)
    assert record.challenge, "it was made from one"
    player = read_name(content.name.decode())
    rules = record.setup.rules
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
    rules = record.setup.rules
    secret = record.secret or ""
    if secret in misses:
        raise ValueError("a miss is the secret")
    if not all(map(rules.accepts, misses)):  # The friend's dictionary is not this one.
        rules = replace(rules, any_word=True)
    game = Game(rules, secret, any_secret=True)
    for guess in misses:
        game = game.guess(guess)
    return game.guess(secret) if solved else game.give_up()


class HeadToHead(NamedTuple):
    """The score against one friend.

    The nth challenge that each set the other makes a round, which the better game wins.
    """

    name: str
    theirs: tuple[GameRecord, ...]
    """Their games of the player's challenges, oldest first."""
    yours: tuple[GameRecord, ...]

    @property
    def won(self) -> int:
        return sum(_cost(own) < _cost(other) for own, other in self._rounds)

    @property
    def lost(self) -> int:
        return sum(_cost(own) > _cost(other) for own, other in self._rounds)

    @property
    def drawn(self) -> int:
        return len(self._rounds) - self.won - self.lost

    @property
    def _rounds(self) -> list[tuple[GameRecord, GameRecord]]:
        return list(zip(self.yours, self.theirs, strict=False))


class Reply(NamedTuple):
    """A reply that has been opened."""

    game: GameRecord
    is_new: bool = False
    kept: bool = False
    head_to_head: HeadToHead | None = None
    code: str = ""
    """What it was opened from."""
    trouble: str = ""
    """Why it could not be kept."""

    @property
    def counts(self) -> bool:
        score = self.head_to_head
        return bool(score and any(game.id == self.game.id for game in score.theirs))


def _cost(game: GameRecord) -> tuple[bool, bool, int]:
    """Return a key by which the better game sorts first: solved, then unhinted, then shorter."""
    if game.outcome != Outcome.SOLVED:
        return True, True, 0
    return False, bool(game.hints), game.guesses


def _sender(game: GameRecord) -> str:
    return game.challenge.sender if game.challenge else ""


def _with_terms(game: GameRecord, **changes: Any) -> GameRecord:
    return replace(game, challenge=game.challenge and game.challenge._replace(**changes))


def signed(game: GameRecord, player: str) -> GameRecord:
    """Put a player's name on a game of a challenge. Any other game stays as it is."""
    return _with_terms(game, player=player)


def _same_challenge(game: GameRecord, known: Sequence[GameRecord]) -> list[GameRecord]:
    """Leave out the known games that another sender set.

    Two friends may hit on one secret, and to say so would give it away.
    """
    return [each for each in known if not are_different_people(_sender(each), _sender(game))]


def unfinished_try(game: GameRecord, known: Sequence[GameRecord]) -> GameRecord | None:
    """Return the player's own first try at the same challenge, if it is still going."""
    own = (each for each in _same_challenge(game, known) if each.origin is Origin.CHALLENGE)
    return next((each for each in own if each.outcome == PAUSED), None)


def next_try(game: GameRecord, known: Sequence[GameRecord], player: str, save: bool) -> GameRecord:
    """Mark a challenge as a first or a later try.

    `known` are anyone's games of it that are stored here, any of which may have shown the secret.
    """
    if _same_challenge(game, known):
        game = replace(game, id=new_id(), origin=Origin.CHOSEN)
        return _with_terms(game, player=player, attempt=Attempt.AGAIN)
    if known:
        game = replace(game, id=id_from(game.id, _sender(game).casefold()))
    return _with_terms(game, player=player, attempt=Attempt.FIRST if save else Attempt.UNSAVED)


def keep_reply(archive: Archive, game: GameRecord, name: str, me: str, save: bool) -> Reply:
    """Store a friend's game, unless it is here already, and return it with the score so far.

    `name` is what to call the friend, in place of what the reply says.
    """
    known = archive.challenges(game.challenge.id if game.challenge else "")
    if own := unfinished_try(game, known):
        raise InputError(
            "That reply would give away a challenge that you have not finished. "
            f"Play on first: jotto resume {own.id}"
        )
    copy = next((each for each in known if is_same_game(game, each)), None)
    here = copy and archive.load(copy.id)
    if copy and copy.origin is not Origin.FRIEND:
        return Reply(copy, kept=True)
    if here and here.record.outcome != PAUSED:
        game = here.record.games[0]
    elif copy:
        game = replace(game, id=copy.id, started=copy.started)
    game = signed(game, name or game.player or (copy.player if copy else ""))
    if save and not (here and here.record == game):
        archive.adopt(game, here.revision if here else 0)
    score = (each for each in head_to_heads(archive, me) if same_name(each.name, game.player))
    return Reply(game, not copy, save or bool(copy), next(score, None))


def head_to_heads(archive: Archive, me: str) -> list[HeadToHead]:
    """Return the score against each friend who has a name, the latest played first."""
    theirs: dict[str, list[GameRecord]] = defaultdict(list)
    yours: dict[str, list[GameRecord]] = defaultdict(list)
    names: dict[str, str] = {}
    for game in _first_tries(archive, me):
        is_theirs = game.origin is Origin.FRIEND
        friend = game.player if is_theirs else _sender(game)
        if friend and not same_name(friend, me):
            key = friend.casefold()
            games = theirs if is_theirs else yours
            games[key].append(game)
            names[key] = names.pop(key, friend)  # This moves the friend to the end.
    return [
        HeadToHead(name, tuple(theirs[key]), tuple(yours[key]))
        for key, name in reversed(names.items())
    ]


def _first_tries(archive: Archive, me: str) -> list[GameRecord]:
    """Return the finished first tries, by the player and by friends at the player's codes."""
    first: dict[object, GameRecord] = {}
    sent = archive.sent()
    aside = archive.set_aside_ids()
    for game in archive.challenges():
        challenge = game.challenge
        if not challenge or challenge.attempt is Attempt.AGAIN:
            continue
        if game.origin is not Origin.FRIEND:
            first[game.id] = game
        elif challenge.id in sent or not are_different_people(challenge.sender, me):
            # Their later game of one challenge is no first try, whatever its code says.
            first.setdefault((challenge.id, game.player.casefold()), game)
    return [game for game in first.values() if game.outcome != PAUSED and game.id not in aside]
