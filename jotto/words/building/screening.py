"""Finding the words that may offend."""

import re
from collections.abc import Iterable
from dataclasses import replace

from jotto.engine.phrases import listed
from jotto.words import folder
from jotto.words.building.recipe import Recipe, language_recipe
from jotto.words.building.selection import Selection
from jotto.words.languages import LANGUAGES, Language
from jotto.words.lists import GuessOnlyReason
from jotto.words.report import Report
from jotto.words.speller import Speller
from jotto.words.verdicts import likely_language

NOTHING = "(?!)"
NAMED = 10


class BlockList:
    """A recipe's blocked words and patterns, spelled as the dictionary spells them."""

    def __init__(self, recipe: Recipe, spell: Speller, more: Iterable[str] = ()) -> None:
        self._words = {*map(spell, recipe.blocked), *more}
        # Naming a word as a secret spares it from a pattern that it matches by chance.
        self._spared = set(map(spell, recipe.secrets))
        starred = sorted(word for word in self._words if "*" in word)
        starts = "|".join(_pattern(word) for word in starred if word[0] != "*") or NOTHING
        parts = "|".join(_pattern(word) for word in starred if word[0] == "*") or NOTHING
        self._start, self._part = re.compile(starts).match, re.compile(parts).search

    def among(self, words: Iterable[str]) -> set[str]:
        every = list(words)
        matching = {*filter(self._start, every), *filter(self._part, every)}
        return self._words.intersection(every) | (matching - self._spared)


def _pattern(starred: str) -> str:
    """A regular expression without `.*` at its ends, which would make it slow."""
    middle = ".*".join(map(re.escape, filter(None, starred.split("*"))))
    return middle if starred[-1] == "*" else f"{middle}$"


def offensive(words: Iterable[str], language: Language, spell: Speller) -> set[str]:
    """The bundled English lists know the inflected forms too."""
    words, forms = list(words), list[str]()
    if language.primary == "en":
        place = folder.bundled("en")
        manifest = folder.read_manifest(place)
        for length in set(map(len, words)):
            forms += folder.read_words(place, manifest, length).blocked
    return BlockList(language_recipe(language), spell, forms).among(words)


def screened(
    own: Selection, language: Language, spell: Speller, report: Report, *, enforce: bool
) -> Selection:
    """Somebody's own words are theirs to judge, so they are only warned unless they ask."""
    if not language.code:
        language = likely_language(own.secrets) or LANGUAGES["en"]
        if enforce:
            report.notes.append(f"Screened as {language.name}. For another language, use --lang.")
    if enforce:
        rude = offensive([*own.secrets, *own.others], language, spell)
        secrets = {word: level for word, level in own.secrets.items() if word not in rude}
        blocked = dict.fromkeys(rude, GuessOnlyReason.BLOCKED)
        return replace(own, secrets=secrets, others={**own.others, **blocked})
    if rude := offensive(own.secrets, language, spell):
        names = [word for word in own.secrets if word in rude]
        more = [f"{len(names) - NAMED:,} more"] if names[NAMED:] else []
        report.advice.append(
            f"Warning: {listed([*names[:NAMED], *more])} may offend in {language.name}. "
            "To keep such words from being the secret, build with --screen."
        )
    return own
