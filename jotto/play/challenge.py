"""A challenge: the rules and the secret in one code for a friend.

Its numbers are the mode, the switches as bits, the length and the limit; then what the mode's
alphabet needs; then the secret, as a number in the base of the alphabet's size. The sender's
name, if there is one, is the code's.
"""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from string import ascii_lowercase
from typing import Any

from jotto.engine import Alphabet, InputError, Level, Pool, Spelling
from jotto.engine.alphabet import BLANK, MAX_SYMBOLS
from jotto.modes import DIGITS, ENGLISH, Mode, Options, Setup
from jotto.names import read_name
from jotto.play.library import Library
from jotto.play.presets import code_setup, rules_from
from jotto.records import Challenge, GameRecord, Origin, new_id
from jotto.store.codes import read_code, write_code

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
    """Those of the challenge that a game came from. Without its dictionary, any word went."""
    setup, secret = record.setup, record.secret or ""
    as_sent = _numbers(replace(setup, rules=replace(setup.rules, any_word=False)), secret)
    return as_sent if _id(as_sent) == id_ else _numbers(setup, secret)


def _numbers(setup: Setup, secret: str) -> list[int]:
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
    number = 0
    for symbol in reversed(text):
        number = number * len(alphabet) + alphabet.symbols.index(symbol)
    return number


def as_text(alphabet: Alphabet, number: int, length: int) -> str:
    text = ""
    for _ in range(length):
        number, digit = divmod(number, len(alphabet))
        text += alphabet.symbols[digit]
    return text


def _write_alphabet(setup: Setup) -> list[int]:
    alphabet = setup.rules.alphabet
    if setup.mode is Mode.COLOUR:
        return [len(alphabet.symbols.replace(BLANK, "")), BLANK in alphabet.symbols]
    if setup.mode is Mode.NUMBER:
        return _write_text("" if alphabet.symbols == DIGITS else alphabet.symbols)
    level, spelling = LEVELS.index(setup.level or Level.NORMAL), alphabet.spelling
    if (setup.dictionary, alphabet) == (ENGLISH, ENGLISH_LETTERS):
        return [level, *_write_text("")]
    return [
        level,
        *_write_text(alphabet.symbols),
        *_write_text((setup.dictionary or "")[:MAX_SYMBOLS]),
        spelling.fold_accents,
        *_write_text(spelling.own_letters),
        spelling.dotless_i,
    ]


def _write_text(text: str) -> list[int]:
    """How many runs of consecutive characters there are, then each one's start and size."""
    places = enumerate(map(ord, text))
    runs = [[point for _, point in run] for _, run in groupby(places, lambda p: p[1] - p[0])]
    return [len(runs), *(number for run in runs for number in (run[0], len(run)))]


def read_challenge(code: str, library: Library) -> GameRecord:
    """The same challenge always has the same id, by which a second try is known."""
    numbers, name = read_code(code)
    try:
        return challenge_game(numbers, read_name(name.decode()), library)
    except UNREADABLE:
        raise InputError("That challenge code holds no game. Ask for it again.") from None


def challenge_game(content: Sequence[int], sender: str, library: Library) -> GameRecord:
    """Numbers that are no challenge raise one of UNREADABLE."""
    numbers = iter(content)
    setup = _read_setup(numbers)
    (number,) = numbers
    secret = as_text(setup.rules.alphabet, number, setup.rules.length)
    setup.rules.read_secret(secret)
    if setup.mode is Mode.WORD:
        setup = _with_dictionary(setup, library)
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
    mode, bits = MODES[next(numbers)], next(numbers)
    switches: dict[str, Any] = {name: bool(bits >> at & 1) for at, name in enumerate(SWITCHES)}
    any_word = switches.pop("any_word")
    options = Options(length=next(numbers), limit=next(numbers), **switches)
    if mode is Mode.COLOUR:
        return code_setup(mode, replace(options, colours=next(numbers), blanks=bool(next(numbers))))
    if mode is Mode.NUMBER:
        return code_setup(mode, replace(options, symbols=_read_text(numbers) or DIGITS))
    level, name, alphabet = LEVELS[next(numbers)], ENGLISH, ENGLISH_LETTERS
    if symbols := _read_text(numbers):
        name = _read_text(numbers)
        spelling = Spelling(bool(next(numbers)), _read_text(numbers), bool(next(numbers)))
        alphabet = Alphabet(symbols, "letter", spelling=spelling)
    return Setup(mode, rules_from(replace(options, any_word=any_word), alphabet), name, level)


def _read_text(numbers: Iterator[int]) -> str:
    text = ""
    for _ in range(next(numbers)):
        start, size = next(numbers), next(numbers)
        if len(text) + size > MAX_SYMBOLS:
            raise ValueError("too long")
        text += "".join(map(chr, range(start, start + size)))
    if not text.isprintable():
        raise ValueError("not printable")
    return text


def _with_dictionary(setup: Setup, library: Library) -> Setup:
    """Use this machine's dictionary of that name. Without one, any word goes."""
    rules = setup.rules
    with suppress(InputError):  # It may have the name, but not the length or the letters.
        if dictionary := library.dictionary_of(setup):
            level = setup.level or Level.NORMAL
            words = dictionary.vocabulary(rules.length, level, repeats=rules.repeats)
            return replace(setup, rules=replace(rules, vocabulary=words))
    return replace(setup, rules=replace(rules, any_word=True))
