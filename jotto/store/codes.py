"""Whole numbers as a short code that can be read aloud, and that shows when it is mistyped.

The bytes are a version, a salt, the obfuscated numbers at seven bits to a byte, and a CRC-32 of all
that. They are written in Crockford's base 32, which has no I, L, O or U.
"""

import base64
import zlib
from collections.abc import Iterable, Iterator
from itertools import pairwise

from jotto.engine import InputError
from jotto.store.obfuscate import obfuscate

VERSION = 1
MAX_CHARACTERS = 2000
GROUP = 5
DASHES = "-‐‑‒–—−"  # Chat programs turn a hyphen into any of these.
CROCKFORD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
RFC_4648 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
MISTYPED = "That challenge code is mistyped or incomplete. Check it against the original."


def write_code(numbers: Iterable[int]) -> str:
    body = b"".join(map(_varint, numbers))
    salt = bytes([zlib.crc32(body) % 256])
    data = bytes([VERSION]) + salt + obfuscate(body, salt)
    text = _base32(data + _checksum(data))
    groups = -(-len(text) // GROUP)
    cuts = [len(text) * each // groups for each in range(groups + 1)]
    return "-".join(text[start:end] for start, end in pairwise(cuts))


def read_code(code: str) -> list[int]:
    text = "".join(code.split()).upper().translate(str.maketrans("OIL", "011", DASHES))
    if len(text) > MAX_CHARACTERS or text.strip(CROCKFORD):
        raise InputError(MISTYPED)
    try:
        padded = text.translate(str.maketrans(CROCKFORD, RFC_4648)) + "=" * (-len(text) % 8)
        whole = base64.b32decode(padded)
    except ValueError:
        raise InputError(MISTYPED) from None
    data, checksum = whole[:-4], whole[-4:]
    # The last character has spare bits, which the checksum does not cover.
    if len(data) < 2 or checksum != _checksum(data) or _base32(whole) != text:
        raise InputError(MISTYPED)
    if data[0] != VERSION:
        raise InputError("That challenge code is from a newer jotto. Upgrade this one to play it.")
    return list(_numbers(obfuscate(data[2:], data[1:2])))


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4, "little")


def _base32(data: bytes) -> str:
    return base64.b32encode(data).decode().rstrip("=").translate(str.maketrans(RFC_4648, CROCKFORD))


def _varint(number: int) -> bytes:
    rest, low = divmod(number, 128)
    return bytes([low + 128]) + _varint(rest) if rest else bytes([low])


def _numbers(data: bytes) -> Iterator[int]:
    number = shift = 0
    for byte in data:
        number, shift = number + (byte % 128 << shift), shift + 7
        if byte < 128:
            yield number
            number = shift = 0
