"""Players' names: which will do, which would be taken for each other, and which are rude."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple, Self

from jotto.engine import COMPUTER, Spelling
from jotto.engine.match import MAX_NAME
from jotto.english import is_printable
from jotto.files import SOURCES
from jotto.live.hosted_game import RejectedError, Rejection
from jotto.modes import Setup
from jotto.play.library import Library
from jotto.records import spaced
from jotto.words import folder
from jotto.words.building.recipe import BlockList, language_recipe, load_recipe
from jotto.words.languages import LANGUAGES

LATECOMER = "Latecomer"
"""With a number, it stands for a name that is not shown yet."""
UNSEEN = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)
"""The printable characters that leave no mark."""


def read_seat_name(text: str) -> str:
    """Return a name tidied up, or raise RejectedError if no player may have it."""
    name = spaced(text)
    visible = any(unicodedata.category(each)[0] in "LNPS" for each in UNSEEN.sub("", name))
    if not (visible and len(name) <= MAX_NAME and is_printable(name)):
        raise RejectedError(Rejection.NAME, f"A name must be 1 to {MAX_NAME} printable characters.")
    look = NameLook.of(name)
    if look.is_like(NameLook.of(COMPUTER)) or look.small.startswith(NameLook.of(LATECOMER).small):
        raise RejectedError(Rejection.NAME, "jotto uses that name itself. Choose another.")
    return name


class NameLook(NamedTuple):
    """How a name looks, by Unicode's table of characters that are taken for each other.

    Case is dealt with apart, since I looks like l and i does not. So "AIi" is like "Ali" as it is
    written, "ANN" is like "Ann" in small letters, and "Ian" is like "Lan" in neither way.
    """

    written: str
    small: str

    @staticmethod
    @lru_cache(maxsize=1024)
    def of(name: str) -> "NameLook":
        seen = "".join(UNSEEN.sub("", unicodedata.normalize("NFKD", name)).split())
        return NameLook("".join(map(_plainest, seen)), "".join(map(_plainest, seen.casefold())))

    def is_like(self, other: Self) -> bool:
        return self.written == other.written or self.small == other.small


@cache
def _plainest(character: str) -> str:
    """Return the first character in Unicode that looks like this one: A for the Cyrillic one."""
    from confusable_homoglyphs.confusables import is_confusable

    def likes(one: str) -> list[str]:
        found: Any = len(one) == 1 and is_confusable(one, greedy=True)
        return [each["c"] for each in found[0]["homoglyphs"]] if found else []

    # The table pairs each character only with the model of its kind, which has all the rest.
    near = likes(character)
    kind = [character, *near, *(likes(near[0]) if len(near) == 1 else ())]
    return min(kind, key=lambda each: (not each.isalpha(), each))


DISGUISES = str.maketrans("013457@$!", "oieastasi")

_bare = Spelling(fold_accents=True).normalise


def screen_for(setup: Setup, library: Library) -> Callable[[str], bool]:
    """Return a function that says whether a name is rude, in a game with these rules."""
    dictionary = library.dictionary_of(setup)
    return partial(is_rude, language=dictionary.manifest.language if dictionary else "")


def is_rude(name: str, language: str) -> bool:
    """Say whether a name is rude in English or in a language.

    Only whole words count, so Yamashita is safe.
    """
    words = set(_readings(name))
    return bool(_for_names().among(words) or words & _whole_words(language.partition("-")[0]))


def _readings(name: str) -> Iterator[str]:
    """Yield each word of a name, with disguises such as B1GG3R, BigWord and baaad undone."""
    name = UNSEEN.sub("", unicodedata.normalize("NFKC", name))
    latin = "".join(each if each.isascii() else _plainest(each) for each in name)
    for text in name, latin, re.sub(r"\b\w*[a-zA-Z]\S*", _undisguised, latin):
        words = re.findall(r"[^\W\d_]+", re.sub("(?<=[a-zA-Z][a-z]{2})(?=[A-Z])", " ", text))
        whole = "".join(words)
        # Two real names may spell anything where they meet, so only scattered letters are joined.
        if len(whole) < 2 * len(words):
            words.append(whole)
        for word in map(_bare, words):
            yield re.sub(r"(.)\1{2,}", r"\1", word)
            yield re.sub(r"(.)\1{2,}", r"\1\1", word)


def _undisguised(word: re.Match[str]) -> str:
    """Turn digits and signs into the letters they look like.

    Those at the end are a number, as in Ana1.
    """
    letters = word[0].rstrip("0123456789!")
    return letters.translate(DISGUISES)


@cache
def _for_names() -> BlockList:
    return BlockList(load_recipe(SOURCES / "names.toml"), _bare)


@cache
def _whole_words(language: str) -> frozenset[str]:
    """Return the blocked words of English and of a language, without those that are real names."""
    english = folder.bundled("en")
    manifest = folder.read_manifest(english)
    words = [w for n in manifest.counts for w in folder.read_words(english, manifest, n).blocked]
    for code in {"en", language} & LANGUAGES.keys():
        stems = (word.strip("*") for word in language_recipe(LANGUAGES[code]).blocked)
        words += (stem for stem in stems if "*" not in stem)
    return frozenset(map(_bare, words)).difference(load_recipe(SOURCES / "names.toml").secrets)
