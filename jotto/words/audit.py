"""How good a dictionary is: the common words that it refuses, and its entries to look at."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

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
from jotto.words.contents import USUAL_LENGTHS, GuessOnlyReason
from jotto.words.dictionary import PlayableDictionary
from jotto.words.glosses import NO_GLOSS, Gloss
from jotto.words.importing.identification import language_of
from jotto.words.languages import LANGUAGES, NAME, WORD, Language, common_words
from jotto.words.typos import can_find_typos, find_typos

# A word can be rare or repeat a letter, and still be a fair secret.
SUSPICIOUS = (
    GuessOnlyReason.INFLECTED,
    GuessOnlyReason.NAME,
    GuessOnlyReason.ABBREVIATION,
    GuessOnlyReason.UNSUITABLE,
    GuessOnlyReason.DOUBTFUL,
)


MOST_CHECKED_QUICKLY = 5000
"""A longer list is a lexicon of some kind, and only a thorough audit looks for its slips."""


class Audit(NamedTuple):
    """What an audit found."""

    language: str
    """The code of the language that the words were held against. Empty if it cannot be told."""
    checked: int
    """How many common words were tried as guesses."""
    missing: list[str]
    """Those that the dictionary refuses, in the order in which they were checked."""
    suspect: dict[str, str]
    """Words that deserve a look, each with a reason that can follow "because"."""
    typos: dict[str, str]
    """The maker's spellings that are not known, each with the nearest that is, if any is near."""
    checked_spelling: bool = False
    """Whether slips were looked for. Outside English that needs a base or the `build` extra."""

    @property
    def accepted(self) -> int:
        return self.checked - len(self.missing)


def audit(
    dictionary: PlayableDictionary,
    base: PlayableDictionary | None,
    language: Language | None = None,
    against: Sequence[str] | None = None,
    *,
    thorough: bool,
) -> Audit:
    """Hold a dictionary against its language's commonest words, or `against` other ones.

    A `thorough` audit also looks for inflected forms and names, which takes some seconds.
    """
    lengths = dictionary.lengths()
    words = [word for length in lengths for word in dictionary.entry_levels(length)]
    language = language or LANGUAGES.get(dictionary.manifest.language) or language_of(words)
    if against is None:
        against = common_words(language) if language else ()
    spell = speller(dictionary.alphabet.spelling, dictionary.alphabet.symbols)
    wanted = dict(zip(map(spell, against), against, strict=True))
    refused = set(wanted).difference(dictionary.changes().added, *map(dictionary.words, lengths))
    missing = [text for word, text in wanted.items() if word in refused]
    if not language:
        return Audit("", len(wanted), missing, suspect={}, typos={})

    glosses: dict[str, Gloss] = {}
    for length in lengths:
        glosses |= dictionary.glosses_with_changes(length)
    written = {
        word: glosses.get(word, NO_GLOSS).spelling or dictionary.alphabet.write(word)
        for word in words
    }
    is_due = not dictionary.manifest.is_a_language and (
        thorough or len(words) <= MOST_CHECKED_QUICKLY
    )
    checks_spelling = is_due and (base is not None or can_find_typos(language))
    typos = find_typos(written.values(), language, base) if checks_spelling else {}
    looks_further = thorough and can_find_typos(language)
    doubts = dict(_doubts(words, glosses, language, spell, thorough=looks_further))
    unknown = f"it is not in the {language.name} dictionary"
    doubts |= {word: unknown for word, text in written.items() if text in typos}
    suspect = {word: doubts[word] for word in words if word in doubts}
    return Audit(language.code, len(wanted), missing, suspect, typos, checks_spelling)


def _doubts(
    secrets: Sequence[str],
    glosses: Mapping[str, Gloss],
    language: Language,
    spell: Speller,
    *,
    thorough: bool,
) -> Iterator[tuple[str, str]]:
    """Yield words with reasons to doubt them. The gravest come last, and replace the others."""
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
    """Yield the words that the spelling checker does not accept in any spelling.

    German has no "haus", but its "Haus" is the same word.
    """
    marks: dict[str, set[str]] = defaultdict(set)
    for text, mark in load_marks(language).items():
        marks[spell(text)].add(mark)
    for word in written:
        if marks[word] and WORD not in marks[word]:
            verdict = "knows it only as a name" if NAME in marks[word] else "refuses it"
            yield word, f"the spelling checker {verdict}"


def _english_doubts(secrets: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Yield the words that the bundled English lists would not take for a secret."""
    place = folder.bundled("en")
    manifest = folder.read_manifest(place)
    own = set(secrets)
    for length in USUAL_LENGTHS.intersection(map(len, own)):
        words = folder.read_words(place, manifest, length)
        for why in SUSPICIOUS:
            yield from ((w, why.explanation) for w in own.intersection(words.others.get(why, ())))
