"""What the maker of a dictionary should know about it. Each function gives a sentence or none."""

from collections.abc import Iterator

from jotto.engine.phrases import listed
from jotto.words.building.recipe import Recipe, language_recipe
from jotto.words.building.selection import Selection
from jotto.words.dictionary import FEW_GUESSES, Dictionary
from jotto.words.languages import LANGUAGES, Language
from jotto.words.lists import GuessOnlyReason
from jotto.words.manifest import Manifest
from jotto.words.speller import Speller

MANY = 1 / 5


def no_secret(selection: Selection, *, own_words: bool) -> str:
    lack = f"No word from {selection.sources[0].name} can be a secret."
    if not own_words:
        return f"{lack} A secret repeats no letter, and is common in the language; add such words."
    if GuessOnlyReason.REPEATS in selection.others.values():
        return f"{lack} A secret repeats no letter, unless you give --repeats."
    return f"{lack} Add other words, or leave out --screen and --lengths."


def on_repeats(selection: Selection) -> Iterator[str]:
    left_out = list(selection.others.values()).count(GuessOnlyReason.REPEATS)
    if left_out > MANY * (words := left_out + len(selection.secrets)):
        yield (
            f"A repeated letter keeps {left_out:,} of your {words:,} words from being the secret. "
            "To play every word, build with --repeats."
        )


def on_guesses(manifest: Manifest) -> Iterator[str]:
    if max(counts["guesses"] for counts in manifest.counts.values()) >= FEW_GUESSES:
        return
    language = LANGUAGES.get(manifest.language, LANGUAGES["en"])
    code = language.primary
    first = "" if code == "en" else f"run jotto dict build {code} --lang {code}, then "
    yield (
        "Only these words are legal guesses, though jotto study and --any-word take any letters. "
        f"To accept any {language.name} word too, {first}build with --base {code}."
    )


def on_accents(base: Dictionary, language: Language, spell: Speller) -> Iterator[str]:
    """A base that has folded its accents cannot give them back."""
    fold = base.alphabet.spelling.normalise
    letters = language.letters or "é"
    if lost := [letter for letter in letters if spell(letter) != spell(fold(letter))]:
        yield (
            f"{base.name} was built with its accents folded, so it cannot accept a word with "
            f"{listed(lost[:4], 'or')}. Build {base.name} with --keep-accents too, "
            "or this dictionary with --fold-accents."
        )


def on_reading(language: Language, recipe: Recipe, *, own_lexicon: bool) -> Iterator[str]:
    """Only the secrets that a language's own recipe gives can have been read through."""
    own = language_recipe(language)
    wider = (
        own_lexicon
        or recipe.repeats
        or not recipe.lengths <= own.lengths
        or not recipe.floor.is_within(own.floor)
    )
    if not recipe.blocked:
        yield "No block list was used, so any word can be a secret."
    elif wider or not recipe.read_through:
        yield (
            f"{'Some of these' if recipe.read_through else 'These'} secrets were filtered but not "
            "read through. Look over jotto dict export before giving them to a class."
        )
