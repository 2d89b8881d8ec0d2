"""How good a dictionary is: the common words that it refuses, and its secrets to look at."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from jotto.engine import Alphabet
from jotto.engine.alphabet import BREAKS, Speller, speller
from jotto.words import folder
from jotto.words.building.lexicons import (
    LONGEST_ENDING,
    disguised_forms,
    load_lemmas,
    load_marks,
    zipf_scale,
)
from jotto.words.building.recipe import language_recipe, rude_among
from jotto.words.contents import NO_GLOSS, USUAL_LENGTHS, Gloss, GuessOnlyReason
from jotto.words.importing.identification import language_of
from jotto.words.languages import NAME, WORD, Language, common_words

# A word can be rare or repeat a letter, and still be a fair secret.
SUSPICIOUS = (
    GuessOnlyReason.INFLECTED,
    GuessOnlyReason.NAME,
    GuessOnlyReason.ABBREVIATION,
    GuessOnlyReason.UNSUITABLE,
    GuessOnlyReason.DOUBTFUL,
)


class Audit(NamedTuple):
    language: Language | None
    checked: int
    missing: list[str]
    """In the order in which they were checked."""
    suspect: dict[str, str]
    """Secrets, each with a reason that can follow "because"."""

    @property
    def accepted(self) -> int:
        return self.checked - len(self.missing)


def audit(
    secrets: Sequence[str],
    guesses: Iterable[str],
    alphabet: Alphabet,
    language: Language | None,
    against: Sequence[str] | None = None,
    *,
    glosses: Mapping[str, Gloss],
    thorough: bool = False,
) -> Audit:
    """Holds the words against the language's commonest, or `against` other ones.

    To be `thorough` takes some seconds, and the libraries that build a language.
    """
    language = language or language_of(secrets)
    spell = speller(alphabet.spelling, alphabet.symbols)
    if against is None:
        against = common_words(language) if language else ()
    wanted = dict(zip(map(spell, against), against, strict=True))
    refused = set(wanted).difference(guesses)
    doubts = dict(_doubts(secrets, glosses, language, spell, thorough=thorough)) if language else {}
    return Audit(
        language,
        len(wanted),
        [text for word, text in wanted.items() if word in refused],
        {word: doubts[word] for word in filter(doubts.__contains__, secrets)},
    )


def _doubts(
    secrets: Sequence[str],
    glosses: Mapping[str, Gloss],
    language: Language,
    spell: Speller,
    *,
    thorough: bool,
) -> Iterator[tuple[str, str]]:
    """Words and reasons. The gravest come last, and so replace the others."""
    recipe = language_recipe(language)
    written = {word: glosses.get(word, NO_GLOSS).spelling or word for word in secrets}
    single = {word: text for word, text in written.items() if not BREAKS.search(text)}
    if language.primary == "en":
        yield from _english_doubts(list(single))
    elif thorough:
        sound = set(map(spell, recipe.secrets))
        doubtful = {word: text for word, text in single.items() if word not in sound}
        yield from _inflected(doubtful, language, is_read=recipe.read_through)
        yield from _misspelled(doubtful, language, spell)
    for word, why in recipe.not_secrets.items():
        yield spell(word), why.explanation
    for word in rude_among(secrets, glosses, language, spell):
        yield word, GuessOnlyReason.BLOCKED.explanation


def _inflected(
    written: Mapping[str, str], language: Language, *, is_read: bool
) -> Iterator[tuple[str, str]]:
    lemmas = load_lemmas(language, max(map(len, written.values()), default=0) + LONGEST_ENDING)
    own = {text.lower() for text in written.values()} - {*map(str.lower, lemmas.headwords)}
    forms = {form for each in lemmas.forms.values() for form in map(str.lower, each) if form in own}
    if not is_read:
        forms.update(disguised_forms(lemmas, zipf_scale(language.primary)))
    why = GuessOnlyReason.INFLECTED.explanation
    return ((word, why) for word, text in written.items() if text.lower() in forms)


def _misspelled(
    written: Mapping[str, str], language: Language, spell: Speller
) -> Iterator[tuple[str, str]]:
    """The checker judged spellings: German has no "haus", but its "Haus" is the same word."""
    marks: dict[str, set[str]] = defaultdict(set)
    for text, mark in load_marks(language).items():
        marks[spell(text)].add(mark)
    for word in written:
        if marks[word] and WORD not in marks[word]:
            verdict = "knows it only as a name" if NAME in marks[word] else "refuses it"
            yield word, f"the spelling checker {verdict}"


def _english_doubts(secrets: Sequence[str]) -> Iterator[tuple[str, str]]:
    """The bundled lists have every English word, and so find slips in a teacher's list too."""
    place = folder.bundled("en")
    manifest, own = folder.read_manifest(place), set(secrets)
    for length in USUAL_LENGTHS.intersection(map(len, own)):
        words = folder.read_words(place, manifest, length)
        unknown = {word for word in own if len(word) == length}.difference(words)
        yield from ((word, "it is not in the English dictionary") for word in unknown)
        for why in SUSPICIOUS:
            yield from ((w, why.explanation) for w in own.intersection(words.others.get(why, ())))
