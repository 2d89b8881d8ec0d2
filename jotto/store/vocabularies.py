"""A game's word lists as they are stored: compressed, and shared by way of a digest."""

import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from jotto.engine import (
    Vocabulary,
)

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
    """Pack a game's words for storing, so that the game outlives its dictionary.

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
    """Unpack what `pack_words` made, or raise ValueError if it is damaged."""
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
