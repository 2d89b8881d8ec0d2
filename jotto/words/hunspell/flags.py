"""Flags, which tie a stem to its affixes, in each of their notations."""

import re
from dataclasses import dataclass

from jotto.engine import InputError
from jotto.words.hunspell import limits

# A flag is a 16-bit number, held as a character. A set of them is then a string, which is a tenth
# of the size of a frozenset; Turkish has a different one for most of its stems.
Flag = str
Flags = str

NO_FLAG: Flag = "\U00010000"
NUMBER = re.compile(r"\s*(\d{1,9})", re.ASCII)


@dataclass(frozen=True)
class Notation:
    kind: str = ""  # What FLAG says: "long", "num", "UTF-8", or nothing for a byte each.
    is_utf8: bool = False  # Whether the files are.
    aliases: tuple[Flags, ...] = ()  # The AF table.

    def flag(self, text: str) -> Flag:
        return self.spelled_out(text)[:1] or NO_FLAG

    def flags(self, text: str) -> Flags:
        """What follows a slash. An alias that does not exist stands for no flags."""
        if not self.aliases:
            return self.spelled_out(text)
        place = number(text)
        return self.aliases[place - 1] if 0 < place <= len(self.aliases) else ""

    def spelled_out(self, text: str) -> Flags:
        flags = "".join(dict.fromkeys(self._decoded(text))) if text else ""
        if len(flags) > limits.MAX_FLAGS:
            raise InputError(f"a line has over {limits.MAX_FLAGS:,} flags. Correct that line.")
        return flags

    def _decoded(self, text: str) -> str:
        if self.kind == "num":
            return "".join(chr(number(part) & 0xFFFF) for part in text.split(","))
        if self.kind == "UTF-8":
            return text.replace(NO_FLAG, "\ufffd")
        # Hunspell reads these flags byte by byte, so that in a UTF-8 file "é" is two of them.
        units = _bytes(text) if self.is_utf8 else [ord(char) & 0xFFFF for char in text]
        if self.kind == "long":
            pairs = zip(units[::2], units[1::2], strict=False)
            return "".join(chr(((high << 8) + low) & 0xFFFF) for high, low in pairs)
        return "".join(map(chr, units))


def number(text: str) -> int:
    """The number that the text starts with, or 0, as C's atoi has it."""
    found = NUMBER.match(text)
    return int(found[1]) if found else 0


def _bytes(text: str) -> bytes:
    try:
        return text.encode(errors="surrogateescape")
    except UnicodeEncodeError:
        return text.encode(errors="replace")
