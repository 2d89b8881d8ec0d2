"""Telling which language some entries are in, by their words, their articles and their letters."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from jotto.words.importing.grammars import NOTES, grammar_of
from jotto.words.languages import LANGUAGES, Language, common_words

CANDIDATES = [language for language in LANGUAGES.values() if language.code == language.primary]
SAMPLE = 60
SAMPLE_WIDTH = 80
LONGEST_TEXT = 200
LEAST_FIT = 0.2
LEAST_EVIDENCE = 2  # One common word is too little: "dog" is Danish too.
LEAD = 1.3
PLENTY = 75
"""So many common words tell a list's language, however long the list is."""
WORD = re.compile(r"[^\W\d_]+(?:'(?=\w))?")
PLAIN = str.maketrans("’", "'", "\u0300\u0301")
ASIDES = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


@dataclass(frozen=True)
class Fits:
    """How well each language fits an average entry: 1 for a common word, 2 with its article."""

    by_code: Mapping[str, float]
    entries: int

    def __getitem__(self, language: Language) -> float:
        return self.by_code[language.primary]

    @property
    def plain(self) -> Language | None:
        """The language that stands out, if one does."""
        second, first = sorted(CANDIDATES, key=self.__getitem__)[-2:]
        stands_out = self[first] >= max(LEAST_FIT, LEAD * self[second])
        return first if stands_out and self[first] * self.entries >= LEAST_EVIDENCE else None

    def suggest(self, language: Language) -> bool:
        return self[language] >= LEAST_FIT and not self.rule_out(language)

    def rule_out(self, language: Language) -> bool:
        best = max(self.by_code.values())
        return self[language] <= -LEAST_FIT or best >= max(LEAST_FIT, 2 * self[language])


def fits(entries: Sequence[str]) -> Fits:
    """Measure how well each language fits a sample of some entries."""
    sample = [
        entry[:SAMPLE_WIDTH].lower().translate(PLAIN)
        for entry in entries[:: len(entries) // SAMPLE + 1]
    ]
    tokens = [WORD.findall(ASIDES.sub(" ", entry).partition(",")[0]) for entry in sample]
    totals = {
        language.code: sum(_fit(words, language) for words in tokens if words)
        for language in CANDIDATES
    }
    return Fits({code: total / (len(sample) or 1) for code, total in totals.items()}, len(sample))


def words_of(text: str) -> list[str]:
    """Return the first words of a text in small letters, without any remark in brackets."""
    return WORD.findall(ASIDES.sub(" ", text[:LONGEST_TEXT].lower().translate(PLAIN)))


def is_common(word: str, language: Language) -> bool:
    return word in _common(language)


def language_of(words: Collection[str]) -> Language | None:
    """Return the language of a whole list, if one stands out.

    Few of a lexicon's words are common.
    """
    lower = set(_in_small_letters(words))
    shared = {language: len(lower & _common(language)) for language in CANDIDATES}
    second, first = sorted(CANDIDATES, key=shared.__getitem__)[-2:]
    enough = min(LEAST_FIT * len(lower), PLENTY)
    if shared[first] > max(LEAD * shared[second], enough):
        return first
    return fits(sorted(words)).plain


def _fit(words: list[str], language: Language) -> float:
    """Score one entry for a language: -1 for a foreign letter, and more for common words or an
    article.
    """
    grammar = grammar_of(language)
    has_article = len(words) > 1 and words[0] in grammar.openers
    if has_article:
        words = words[1:]
    words = words[:1] + [word for word in words[1:] if word not in NOTES]
    letters = "".join(words).replace("'", "")
    if letters.strip(language.letters):
        return -1
    common = sum(word in _common(language) for word in words) / len(words)
    by_article = (1 + common) / 2 if has_article and len(words) == 1 else 0
    return common + by_article + (0 if letters.isascii() else 0.5)


@cache
def _common(language: Language) -> frozenset[str]:
    return frozenset(_in_small_letters(common_words(language)))


def _in_small_letters(words: Iterable[str]) -> Iterator[str]:
    """Yield each word in small letters, without copying those that are so already."""
    return (word if word.islower() else word.lower() for word in words)
