"""An affix, and the letters that it asks of a word."""

import re
from typing import NamedTuple

from jotto.words.hunspell.flags import Flag, Flags

POSITION = re.compile(r"\[(\^?)([^\]]*)\]|([^\[])")


class Letters(NamedTuple):
    """One position of a condition: "a", "[aeiou]", "[^aeiou]" or "."."""

    listed: str
    negated: bool = False

    def admits(self, letter: str) -> bool:
        return (letter in self.listed) != self.negated


ANY = Letters("", negated=True)
NONE = Letters("")

Condition = tuple[Letters, ...]  # From the end that takes the affix, inwards.


class Affix(NamedTuple):
    """One rule of a PFX or SFX class."""

    flag: Flag
    strip: str
    append: str
    condition: Condition
    continuation: Flags  # The classes that may join it.
    cross_product: bool  # Whether a prefix and a suffix may go together.
    needs_affix: bool
    only_in_compound: bool
    circumfix: bool
    line: int

    @property
    def growth(self) -> int:
        return len(self.append) - len(self.strip)


def parse_condition(text: str) -> Condition | None:
    """The positions from left to right, or None if a bracket is never closed."""
    if text == ".":  # It asks for nothing, not even for a letter.
        return ()
    if text.rfind("[") > text.rfind("]"):
        return None
    return tuple(
        ANY if single == "." else Letters(single or listed, bool(caret))
        for caret, listed, single in POSITION.findall(text)
    )


def with_strip(condition: Condition, strip: str, *, full_strip: bool) -> Condition:
    """A condition that also asks for the letters to strip and, without FULLSTRIP, for one more."""
    padded = condition + (ANY,) * (len(strip) + (not full_strip) - len(condition))
    edge = zip(strip, padded, strict=False)
    stripped = [Letters(letter) if asked.admits(letter) else NONE for letter, asked in edge]
    return (*stripped, *padded[len(strip) :])
