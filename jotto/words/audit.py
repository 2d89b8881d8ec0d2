"""How good a dictionary is: the common words that it refuses, and its secrets to look at."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from jotto.engine import Alphabet
from jotto.engine.alphabet import Speller, speller
from jotto.words import folder
from jotto.words.building.recipe import language_recipe, offensive
from jotto.words.contents import USUAL_LENGTHS, GuessOnlyReason
from jotto.words.importing.identification import language_of
from jotto.words.languages import Language, common_words, load_verdicts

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
) -> Audit:
    """Holds the words against the language's commonest, or `against` other ones."""
    language = language or language_of(secrets)
    spell = speller(alphabet.spelling, alphabet.symbols)
    if against is None:
        against = common_words(language) if language else ()
    wanted = dict(zip(map(spell, against), against, strict=True))
    refused = set(wanted).difference(guesses)
    doubts = dict(_doubts(secrets, language, spell)) if language else {}
    return Audit(
        language,
        len(wanted),
        [text for word, text in wanted.items() if word in refused],
        {word: doubts[word] for word in filter(doubts.__contains__, secrets)},
    )


def _doubts(
    secrets: Sequence[str], language: Language, spell: Speller
) -> Iterator[tuple[str, str]]:
    """Words and reasons. The gravest come last, and so replace the others."""
    recipe, checked = language_recipe(language), load_verdicts(language)
    if language.primary == "en":
        yield from _english_doubts(secrets)
    # The checker judged spellings: German has no "haus", but its "Haus" is the same word.
    sound = set(map(spell, (*checked.common, *recipe.secrets)))
    lists: Mapping[str, Sequence[str]] = {
        "it is also a name": () if recipe.read_through else checked.namesakes,
        "the spelling checker knows it only as a name": _besides(checked.names, sound, spell),
        "the spelling checker refuses it": _besides(checked.refused, sound, spell),
    }
    for reason, words in lists.items():
        yield from ((spell(word), reason) for word in words)
    for word, why in recipe.not_secrets.items():
        yield spell(word), why.explanation
    for word in offensive(secrets, language, spell):
        yield word, GuessOnlyReason.BLOCKED.explanation


def _besides(words: Sequence[str], sound: set[str], spell: Speller) -> list[str]:
    return [word for word in words if spell(word) not in sound]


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
