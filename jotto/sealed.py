"""Bytes as letters and digits, with a checksum, to survive a chat or show that they did not.

Chat programs take _ and * for formatting, and leave a final - or . out of a link. So the text is in
base 62. Each block of 32 bytes is one number, which takes 43 characters.
"""

import math
import string
import zlib

DIGITS = string.digits + string.ascii_uppercase + string.ascii_lowercase
BLOCK_BYTES = 32
CHECKSUM_BYTES = 4
WIDTHS = {size: math.ceil(size * math.log(256, len(DIGITS))) for size in range(1, BLOCK_BYTES + 1)}
"""How many characters a block of each size takes."""
SIZES = {width: size for size, width in WIDTHS.items()}


def seal(data: bytes) -> str:
    """Add a checksum to some bytes, and write them as letters and digits."""
    data += _checksum(data)
    blocks = (data[start : start + BLOCK_BYTES] for start in range(0, len(data), BLOCK_BYTES))
    return "".join(write_number(int.from_bytes(block), WIDTHS[len(block)]) for block in blocks)


def unseal(text: str) -> bytes:
    """Return the bytes that `seal` was given, or raise ValueError if the text is not as it was."""
    whole = readable_start(text)
    data = whole[:-CHECKSUM_BYTES]
    checksum = whole[-CHECKSUM_BYTES:]
    if checksum != _checksum(data) or seal(data) != text:
        raise ValueError("it has been cut short or altered")
    return data


def readable_start(text: str) -> bytes:
    """Return the bytes of the blocks before the first that cannot be one. Nothing is checked."""
    width = WIDTHS[BLOCK_BYTES]
    data = bytearray()
    for start in range(0, len(text), width):
        block = text[start : start + width]
        try:
            data += read_number(block).to_bytes(SIZES[len(block)])
        except (KeyError, OverflowError, ValueError):
            break
    return bytes(data)


def write_number(number: int, width: int) -> str:
    digits = []
    for _ in range(width):
        number, digit = divmod(number, len(DIGITS))
        digits.append(DIGITS[digit])
    return "".join(reversed(digits))


def read_number(text: str) -> int:
    number = 0
    for character in text:
        number = number * len(DIGITS) + DIGITS.index(character)
    return number


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(CHECKSUM_BYTES)
