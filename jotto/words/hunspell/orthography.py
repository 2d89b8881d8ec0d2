"""Between a word as the dictionary keeps it and as people write it."""

import math
import re
import unicodedata
from collections.abc import Mapping

from jotto.engine import InputError
from jotto.words.hunspell import limits


class Orthography:
    """IGNORE, OCONV and COMPLEXPREFIXES.

    COMPLEXPREFIXES allows two prefixes and one suffix instead of the reverse. Like Hunspell, we
    then keep every word backwards, so that prefixes are suffixes and nothing else need know.

    ICONV is not needed: it leads from what people type to what is kept, and we go the other way.
    """

    def __init__(self, ignored: str, conversions: Mapping[str, str], *, backwards: bool) -> None:
        if len(conversions) > limits.MAX_CONVERSIONS:
            raise InputError(
                f"its .aff file has over {limits.MAX_CONVERSIONS:,} OCONV lines. Remove some."
            )
        self.backwards = backwards
        self.converted = frozenset("".join(conversions))
        self._ignored = str.maketrans("", "", ignored)
        self._conversions = conversions
        longest_first = sorted(conversions, key=len, reverse=True)
        self._pattern = re.compile("|".join(map(re.escape, longest_first)))

    def kept(self, text: str) -> str:
        return self.turned(text.translate(self._ignored) if self._ignored else text)

    def written(self, word: str) -> str:
        text = self.turned(word)
        return self._pattern.sub(self._convert, text) if self._conversions else text

    def turned(self, text: str) -> str:
        return text[::-1] if self.backwards else text

    def longest_kept(self, longest: int) -> int:
        """How long a word can be that is written with at most `longest` letters."""
        ratios = [len(kept) / len(written) for kept, written in self._conversions.items()]
        return min(math.ceil(longest * max([1, *ratios])), limits.MAX_WORD)

    def _convert(self, found: re.Match[str]) -> str:
        return self._conversions[found[0]]


def is_letters(text: str) -> bool:
    """Marks count, since the scripts of India write their vowels with them."""
    return text.isalpha() or all(unicodedata.category(char)[0] in "LM" for char in text)
