"""Finding the slips in somebody's own list, so that no pupil is taught "jardain".

A word is a slip if neither the list's base nor its language knows it. English is known from SCOWL,
which comes with jotto. Another language is known from the `build` extra: first by what a spelling
checker said of its commoner words, and then by simplemma's lexicon, which is slow to load.
"""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache, cached_property

from jotto.engine import Spelling
from jotto.extras import is_installed
from jotto.words.building.lexicons import Zipf, load_marks, scowl_grades, zipf_scale
from jotto.words.dictionary import PlayableDictionary
from jotto.words.languages import NAME, REFUSED, WORD, Accents, Language, common_words
from jotto.words.near_spellings import slips

MOST_CORRECTED = 200
"""Finding the nearest spelling takes time, so only so many slips are given one."""
SHORTEST_JUDGED = 3
SHORTEST_COMPOUND_PART = 4
COMPOUNDING_LANGUAGES = ("da", "de", "fi", "hu", "is", "nb", "nl", "sv")
LINKING_LETTERS = ("", "s", "n", "en", "e")
FAMILIAR_GRADE = 50
COMMON_NAME_ZIPF = 3.3
LEAST_LIKENESS = 0.82
# SCOWL files these with the names, which jotto's extract lacks. Spelling lists are full of them.
ENGLISH_NAMES = (
    "monday tuesday wednesday thursday friday saturday sunday january february march april may "
    "june july august september october november december christmas easter english"
)

_folded = Spelling(fold_accents=True).normalise


def _without_accents(word: str) -> str:
    return _folded(word).replace("ß", "ss")


def can_find_typos(language: Language) -> bool:
    """Say whether the libraries that know this language are installed."""
    return language.primary == "en" or (is_installed("wordfreq") and is_installed("simplemma"))


def find_typos(
    spellings: Iterable[str], language: Language, base: PlayableDictionary | None
) -> dict[str, str]:
    """Return each unknown spelling with the nearest known one, which is empty if none is near."""
    judge = SpellingJudge(language, base)
    typos: dict[str, str] = {}
    for text in spellings:
        unknown = [part for part in _parts(text) if not judge.knows(part)]
        if not unknown or judge.knows(text):
            continue
        nearest = judge.nearest(unknown[0]) if len(typos) < MOST_CORRECTED else ""
        if unknown[0][0].isupper():
            nearest = nearest.capitalize()
        typos[text] = text.replace(unknown[0], nearest) if nearest else ""
    return typos


def _parts(text: str) -> list[str]:
    """Return the words of a phrase, but for those that no lexicon has: l'eau, or TGV."""
    parts = re.split(r"[-‐‑ ]+", text)
    words = (part for part in parts if part.isalpha() and not part.isupper())
    return [word for word in words if len(word) >= SHORTEST_JUDGED]


class SpellingJudge:
    """Knows how the words of one language, and of one base, are spelled."""

    def __init__(self, language: Language, base: PlayableDictionary | None) -> None:
        self._language = language
        self._base = base
        self._has_lexicon = can_find_typos(language)
        self._lower = language.spelling().lower
        self._base_words = cache(self._read_base)

    def knows(self, text: str) -> bool:
        """Say whether a spelling is right. It is taken to be right if nothing could check it."""
        word = self._lower(text)
        if word in self._common:
            return True
        if self._has_lexicon and any(map(self._is_in_the_language, self._spellings_of(word))):
            return True
        if self._base is None:
            return not self._has_lexicon
        # A base with folded accents has "ecole", though the language knows that as "école".
        if self._has_lexicon and _without_accents(word) in self._by_bare_letters:
            return False
        played = self._base.spell(word)
        known = self._base_words(len(played))
        return played in known or not (known or self._has_lexicon)

    def nearest(self, text: str) -> str:
        """Return the commonest word with other accents, else one slip away, else much alike."""
        word = self._lower(text)
        bare = _without_accents(word)
        if accented := self._by_bare_letters.get(bare):
            return accented
        near = [each for each in slips(word, self._language.letters) if each in self._ranks]
        if near:
            return min(near, key=lambda each: (_unlikeness(word, each), self._ranks[each]))
        similar = [each for each in self._by_initial(word[0]) if abs(len(each) - len(word)) <= 2]
        return "".join(get_close_matches(word, similar, 1, LEAST_LIKENESS))

    def _spellings_of(self, word: str) -> set[str]:
        """Return the word, and the other ways to write it that its language does not mind."""
        spellings = {word, word.replace("oe", "œ"), word.replace("ё", "е")}
        if self._language.accents is Accents.NATIVE:  # The accent of a loan is optional.
            spellings.add(self._language.spelling().normalise(word))
        if self._language.primary in ("es", "pt"):  # A reflexive verb, such as "lavarse".
            spellings.add(re.sub("(?<=r)se$", "", word))
        return spellings

    def _is_in_the_language(self, word: str) -> bool:
        if self._language.primary == "en":
            bare = _folded(word)
            is_listed = bare in scowl_grades() or bare in _english_without_accents()
            return is_listed or self._is_a_common_name(word)
        if mark := _marks(self._language).get(word):
            return mark != REFUSED
        from simplemma import is_known

        return is_known(word, self._language.primary) or self._is_a_compound(word)

    def _is_a_common_name(self, word: str) -> bool:
        return is_installed("wordfreq") and self._english_zipf(word) >= COMMON_NAME_ZIPF

    @cached_property
    def _english_zipf(self) -> Zipf:
        return zipf_scale("en")

    def _is_a_compound(self, word: str) -> bool:
        """Say whether it is two familiar words in one, in a language that joins them freely."""
        if self._language.primary not in COMPOUNDING_LANGUAGES:
            return False
        for cut in range(SHORTEST_COMPOUND_PART, len(word) - SHORTEST_COMPOUND_PART + 1):
            firsts = (word[:cut].removesuffix(link) for link in LINKING_LETTERS)
            if word[cut:] in self._ranks and any(first in self._ranks for first in firsts):
                return True
        return False

    def _read_base(self, length: int) -> frozenset[str]:
        if self._base is None:
            return frozenset()
        return self._base.changes().of_length(length).added.union(self._base.words(length))

    @cached_property
    def _common(self) -> dict[str, None]:
        words = list(map(self._lower, common_words(self._language)))
        if self._language.primary == "en":
            words += ENGLISH_NAMES.split()
        return dict.fromkeys(words)

    @cached_property
    def _ranks(self) -> dict[str, int]:
        """The words that are familiar enough to suggest, each with its place by commonness."""
        words = dict.fromkeys([*self._common, *self._familiar_words()])
        return {word: place for place, word in enumerate(words)}

    def _familiar_words(self) -> Iterator[str]:
        if self._language.primary == "en":
            grades = scowl_grades()
            familiar = (word for word, grade in grades.items() if grade <= FAMILIAR_GRADE)
            yield from sorted(familiar, key=grades.__getitem__)
        elif self._has_lexicon:
            yield from (word for word, mark in _marks(self._language).items() if mark == WORD)
        if self._base and not self._has_lexicon:
            yield from (self._lower(entry.text) for entry in self._base.entries())

    @cached_property
    def _by_bare_letters(self) -> dict[str, str]:
        """The commonest word that has accents, for each spelling without them."""
        accented = (word for word in reversed(self._ranks) if not word.isascii())
        return {_without_accents(word): word for word in accented}

    def _by_initial(self, letter: str) -> Iterator[str]:
        return (word for word in self._ranks if word[0] == letter)


def _unlikeness(typed: str, word: str) -> int:
    """Rank a slip by how seldom people make it. They swap and double letters most of all."""
    if set(typed) == set(word):
        return 0
    return 1 if typed[0] == word[0] else 2


@cache
def _marks(language: Language) -> dict[str, str]:
    """Return the spelling checker's best verdict on each common word, with any capital."""
    lower = language.spelling().lower
    best_first = (WORD, NAME, REFUSED)
    marks: dict[str, str] = {}
    for text, mark in load_marks(language).items():
        word = lower(text)
        marks[word] = min(mark, marks.get(word, mark), key=best_first.index)
    return marks


@cache
def _english_without_accents() -> frozenset[str]:
    """Return the English words that have accents, without them. English needs none."""
    return frozenset(_folded(word) for word in scowl_grades() if not word.isascii())
