"""Telling which language some entries are in, by their words, their articles and their letters."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from jotto.words.importing.grammars import Trim, Trimmed, grammar_of
from jotto.words.importing.trimming import trimmed
from jotto.words.languages import LANGUAGES, Language, common_words

CANDIDATES = [language for language in LANGUAGES.values() if language.code == language.primary]
SAMPLE = 60
SAMPLE_WIDTH = 80
LEAST_FIT = 0.2
LEAST_EVIDENCE = 2  # One common word is too little: "dog" is Danish too.
LEAD = 1.3
PLENTY = 75
"""So many common words tell a list's language, however long the list is."""
TELLING = {Trim.ARTICLE, Trim.INFINITIVE, Trim.REFLEXIVE}
WORD = re.compile(r"[^\W\d_]+")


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
    sample = [entry[:SAMPLE_WIDTH] for entry in entries[:: len(entries) // SAMPLE + 1]]
    grammars = set(map(grammar_of, CANDIDATES))
    readings = {grammar: [trimmed(entry, grammar) for entry in sample] for grammar in grammars}
    totals = {
        language.code: sum(
            _fit(entry, reading, language)
            for entry, reading in zip(sample, readings[grammar_of(language)], strict=True)
        )
        for language in CANDIDATES
    }
    return Fits({code: total / (len(sample) or 1) for code, total in totals.items()}, len(sample))


def language_of(words: Collection[str]) -> Language | None:
    """The language of a whole list, if one stands out. Few of a lexicon's words are common."""
    lower = set(map(str.lower, words))
    shared = {language: len(lower & _common(language)) for language in CANDIDATES}
    second, first = sorted(CANDIDATES, key=shared.__getitem__)[-2:]
    enough = min(LEAST_FIT * len(lower), PLENTY)
    if shared[first] > max(LEAD * shared[second], enough):
        return first
    return fits(sorted(words)).plain


def _fit(entry: str, reading: Trimmed, language: Language) -> float:
    words = [word.lower() for word in reading.words or WORD.findall(entry)]
    letters = "".join(words)
    if not letters:
        return 0
    if letters.strip(language.letters):
        return -1
    common = sum(word in _common(language) for word in words) / len(words)
    by_article = (1 + common) / 2 if reading.trims & TELLING else 0
    return common + by_article + (0 if letters.isascii() else 0.5)


@cache
def _common(language: Language) -> frozenset[str]:
    return frozenset(map(str.lower, common_words(language)))
