"""Whole numbers as a short code that can be read aloud, and that shows when it is mistyped.

The bytes are a version, a salt, the obfuscated numbers at seven bits to a byte, and a CRC-32 of all
that. They are written in Crockford's base 32, which has no I, L, O or U. A reply has the top bit of
its version set. A name follows the numbers as one more that never ends, which jotto 1.0 passes
over, and so it can play a challenge that is signed.
"""

import base64
import hashlib
import math
import zlib
from collections.abc import Iterable
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from jotto.engine import InputError
from jotto.links import LinkKind, argument_in

VERSION = 1
MAX_CHARACTERS = 50_000
TOP_BIT = 128
GROUP = 5
DASHES = "-‐‑‒–—−"  # Chat programs turn a hyphen into any of these.
CROCKFORD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
RFC_4648 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"


class Kind(StrEnum):
    CHALLENGE = "challenge"
    REPLY = "reply"


USES = {
    Kind.CHALLENGE: "Play it with jotto play --challenge",
    Kind.REPLY: "Open it with jotto reply",
}


class Content(NamedTuple):
    numbers: list[int]
    name: bytes
    """The name of whoever made the code, in UTF-8."""


def write_code(numbers: Iterable[int], name: str = "", kind: Kind = Kind.CHALLENGE) -> str:
    """Write numbers and a name as a code, in groups of about five characters."""
    body = b"".join(map(_varint, numbers)) + _unending(int.from_bytes(name.encode()))
    salt = bytes([zlib.crc32(body) % 256])
    version = VERSION | TOP_BIT if kind is Kind.REPLY else VERSION
    data = bytes([version]) + salt + obfuscate(body, salt)
    text = _base32(data + _checksum(data))
    groups = math.ceil(len(text) / GROUP)
    cuts = [len(text) * each // groups for each in range(groups + 1)]
    return "-".join(text[start:end] for start, end in pairwise(cuts))


def read_code(code: str, kind: Kind = Kind.CHALLENGE) -> Content:
    """Read a code, which may have been pasted as part of a link or a command."""
    data = _checked_bytes(_code_in(code))
    if not data:
        raise InputError(
            f"That {kind} code is mistyped or incomplete. Check it against the original."
        )
    is_reply, version = divmod(data[0], TOP_BIT)
    found = Kind.REPLY if is_reply else Kind.CHALLENGE
    if found is not kind:
        raise InputError(f"That is a {found} code, not a {kind} code. {USES[found]} CODE.")
    if version != VERSION:
        raise InputError(f"That {kind} code is from a newer jotto. Upgrade this one to use it.")
    return _content(obfuscate(data[2:], data[1:2]))


def _code_in(pasted: str) -> str:
    for kind in LinkKind.CHALLENGE, LinkKind.REPLY:
        if code := argument_in(pasted, kind):
            return code
    return pasted.rpartition("--challenge")[2].rpartition("jotto reply")[2]


def _checked_bytes(code: str) -> bytes | None:
    """Decode a code and check its checksum. Return None if it is mistyped."""
    text = "".join(code.split()).upper().translate(str.maketrans("OIL", "011", DASHES))
    if len(text) > MAX_CHARACTERS or text.strip(CROCKFORD):
        return None
    try:
        padded = text.translate(str.maketrans(CROCKFORD, RFC_4648)) + "=" * (-len(text) % 8)
        whole = base64.b32decode(padded)
    except ValueError:
        return None
    data = whole[:-4]
    checksum = whole[-4:]
    # The last character has spare bits, which the checksum does not cover.
    if len(data) < 2 or checksum != _checksum(data) or _base32(whole) != text:
        return None
    return data


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4, "little")


def _base32(data: bytes) -> str:
    return base64.b32encode(data).decode().rstrip("=").translate(str.maketrans(RFC_4648, CROCKFORD))


def _unending(number: int) -> bytes:
    """Write a number at seven bits to a byte, each with the top bit that says that more follow."""
    return bytes(number >> at & 127 | TOP_BIT for at in range(0, number.bit_length(), 7))


def _varint(number: int) -> bytes:
    """Write a number at seven bits to a byte. Only the last byte lacks the top bit."""
    *first, last = _unending(number) or [TOP_BIT]
    return bytes([*first, last - TOP_BIT])


def _content(data: bytes) -> Content:
    """Read the numbers of a code. What is left when the bytes end is the name."""
    numbers = []
    number = shift = 0
    for byte in data:
        number += (byte % TOP_BIT) << shift
        shift += 7
        if byte < TOP_BIT:
            numbers.append(number)
            number = shift = 0
    return Content(numbers, bytes_of(number))


def bytes_of(number: int) -> bytes:
    """Return the bytes that `int.from_bytes` made a number from."""
    return number.to_bytes(math.ceil(number.bit_length() / 8))


def obfuscate(data: bytes, salt: bytes) -> bytes:
    """Scramble `data`. Doing it again with the same salt brings it back."""
    mask = hashlib.shake_256(b"jotto" + salt).digest(len(data))
    return (int.from_bytes(data) ^ int.from_bytes(mask)).to_bytes(len(data))
