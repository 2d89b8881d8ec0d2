"""The words of a Hunspell dictionary, each with what keeps it from being a secret."""

from collections.abc import Collection, Iterable

from jotto.words.building.selection import Lexeme
from jotto.words.hunspell import Family
from jotto.words.languages import Language
from jotto.words.lists import GuessOnlyReason
from jotto.words.reading import reasons, source
from jotto.words.reading.vocabulary.identification import language_of_lexicon
from jotto.words.report import Report
from jotto.words.speller import Speller

BLOCKED, NAME, INFLECTED = GuessOnlyReason.BLOCKED, GuessOnlyReason.NAME, GuessOnlyReason.INFLECTED
PRECEDENCE = (BLOCKED, None, NAME, INFLECTED)
"""Where families disagree about a word, the first of these holds."""


def lexemes(
    families: Iterable[Family], spell: Speller, lengths: Collection[int], report: Report
) -> dict[str, Lexeme]:
    """By their text, in the order of the file."""
    found: dict[str, Lexeme] = {}
    for family in families:
        stem_flaw = reasons.flaw(spell(family.stem), lengths)
        is_new = False
        if family.is_word and not stem_flaw:
            is_new = _enter(found, Lexeme(family.stem, BLOCKED if family.never_suggest else None))
        flaw = BLOCKED if family.never_suggest else INFLECTED
        for form, word in zip(
            family.forms, spell("\n".join(family.forms)).split("\n"), strict=False
        ):
            if not reasons.flaw(word, lengths):
                is_new |= _enter(found, Lexeme(form, flaw, family.stem))
        if is_new:
            report.kept_entries += 1
        else:
            reason = reasons.NO_WORD if family.flaw else stem_flaw or reasons.LISTED_BEFORE
            report.skip(reason, family.stem)
        source.check_words(len(found))
    return found


def with_names(found: dict[str, Lexeme], language: Language | None) -> Iterable[Lexeme]:
    """Outside German, a capital marks a name in a dictionary that has small letters too."""
    stems = [text for text, lexeme in found.items() if not lexeme.flaw]
    language = language or language_of_lexicon(stems)
    if (language and language.capital_nouns) or not any(map(str.islower, stems)):
        return found.values()
    names = (text for text in stems if text != text.lower())
    found.update((text, Lexeme(text, NAME)) for text in names)
    return found.values()


def outranks(flaw: GuessOnlyReason | None, other: GuessOnlyReason | None) -> bool:
    return PRECEDENCE.index(flaw) < PRECEDENCE.index(other)


def _enter(found: dict[str, Lexeme], lexeme: Lexeme) -> bool:
    """Whether it says anything new."""
    known = found.setdefault(lexeme.text, lexeme)
    if known is not lexeme and outranks(lexeme.flaw, known.flaw):
        found[lexeme.text] = known = lexeme
    return known is lexeme
