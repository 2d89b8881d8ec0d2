"""A game's words as they are stored, so that it outlives its dictionary.

The text is five lines: the credit as a JSON string, then the secrets, the familiar words, the
blocked words and all guesses, with a space between words. It is kept compressed with zlib, and
known by a digest, so that all games on the same words share one copy.
"""

import hashlib
import json
import zlib
from functools import lru_cache

from jotto.engine import Vocabulary

MAX_BYTES = 100_000_000


@lru_cache(maxsize=64)
def digest(vocabulary: Vocabulary) -> str:
    return hashlib.sha256(_text(vocabulary)).hexdigest()[:32]


def pack(vocabulary: Vocabulary) -> bytes:
    return zlib.compress(_text(vocabulary), 1)


def unpack(packed: bytes) -> Vocabulary:
    """Raises ValueError unless `packed` is whole."""
    stream = zlib.decompressobj()
    try:
        text = stream.decompress(packed, MAX_BYTES)
    except zlib.error:
        raise ValueError("its word list is damaged") from None
    if not stream.eof or text.count(b"\n") != 4:
        raise ValueError("its word list is damaged or too large")
    credit, secrets, familiar, blocked, guesses = text.decode().split("\n")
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
