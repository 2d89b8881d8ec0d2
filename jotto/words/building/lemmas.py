"""simplemma as a lexicon. It gives the dictionary form, or lemma, of each form that it knows.

It says what inflects, and so lacks many of the commonest words, which do not; and it takes many
names for words. The verdicts of a spelling checker make up for both.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from typing import NamedTuple

from jotto.extras import require
from jotto.words.building.frequencies import Zipf
from jotto.words.building.selection import Lexeme, Source
from jotto.words.languages import Language
from jotto.words.lists import GuessOnlyReason
from jotto.words.verdicts import Verdicts

# Hotel and table are about as common in English as in French. A loan or a name is far commoner.
LOAN_MARGIN = 0.3
PROOF_OF_INFLECTION = 3
GENITIVES = ("s", "'", "’", "ens")


def source() -> Source:
    return Source(
        f"simplemma {version('simplemma')} (words)",
        "LicenseRef-simplemma-data",
        "Words from simplemma by Adrien Barbaresi, whose lists come from Michal Měchura (ODbL), "
        "Wiktionary, FreeLing, spaCy, UniMorph and Wikinflection, each under its own licence.",
    )


class Lemmas(NamedTuple):
    language: Language
    headwords: set[str]
    """The forms that are their own lemma."""
    forms: dict[str, list[str]]
    """The other forms of each lemma: the short ones, and enough to show that it inflects."""

    def ordinary(self) -> list[str]:
        """Every lemma but the names and abbreviations that their capitals give away."""
        nouns = self.language.capital_nouns
        every = self.headwords.union(self.forms)
        return sorted(lemma for lemma in every if lemma.islower() or (nouns and lemma.istitle()))

    def inflects(self, lemma: str) -> bool:
        """A German name has no form but its genitive."""
        endings = {form.lower().removeprefix(lemma.lower()) for form in self.forms.get(lemma, ())}
        return bool(endings - {"", *(GENITIVES if lemma[0].isupper() else ())})


def load_lemmas(language: Language, longest: int) -> Lemmas:
    require("simplemma", "Building a language's dictionary")
    from simplemma.strategies import DefaultDictionaryFactory

    # Uncached, so that the 3.7 million Polish forms are let go once the short ones are taken.
    lemma_of = DefaultDictionaryFactory(cache_max_size=0).get_dictionary(language.primary)
    headwords, forms = set[str](), defaultdict[str, list[str]](list)
    for form, lemma in lemma_of.items():
        if form == lemma:
            if len(form) <= longest:
                headwords.add(form)
        elif len(form) <= longest or (
            len(lemma) <= longest and len(forms[lemma]) < PROOF_OF_INFLECTION
        ):
            forms[lemma].append(form)
    return Lemmas(language, headwords, dict(forms))


class LemmaLexicon:
    """A secret is a lemma that inflects, that the checker accepts, and that is no recent loan."""

    def __init__(self, lemmas: Lemmas, verdicts: Verdicts, zipf: Zipf, english: Zipf) -> None:
        self._lemmas, self._lacking = lemmas, verdicts.lacking
        self._zipf, self._english = zipf, english
        self._rejected = dict.fromkeys(verdicts.refused, GuessOnlyReason.UNCERTAIN)
        self._rejected |= dict.fromkeys(verdicts.names, GuessOnlyReason.NAME)

    def __iter__(self) -> Iterator[Lexeme]:
        for lemma in self._lemmas.ordinary():
            yield Lexeme(lemma, self._flaw(lemma), forms=self._lemmas.forms.get(lemma, ()))
        yield from (Lexeme(word, GuessOnlyReason.UNCERTAIN) for word in self._lacking)

    def annotated(self, lexicon: Sequence[Lexeme]) -> Iterator[Lexeme]:
        """Somebody's own lexicon, with what is known here of its names and inflected forms."""
        lemmas = self._lemmas
        capitals_mark_names = not lemmas.language.capital_nouns and any(
            lexeme.text.islower() for lexeme in lexicon
        )
        wanted = {lexeme.text.lower() for lexeme in lexicon} - {*map(str.lower, lemmas.headwords)}
        stems = {
            form.lower(): lemma
            for lemma, forms in lemmas.forms.items()
            for form in forms
            if form.lower() in wanted and form.lower() != lemma.lower()
        }
        for lexeme in lexicon:
            text = lexeme.text
            stem = lexeme.stem or stems.get(text.lower(), "")
            if lexeme.flaw:
                yield lexeme._replace(stem=stem)
            elif capitals_mark_names and not text.islower():
                yield Lexeme(text, GuessOnlyReason.NAME, stem)
            else:
                yield Lexeme(text, GuessOnlyReason.INFLECTED if stem else self._doubt(text), stem)

    def _doubt(self, text: str) -> GuessOnlyReason | None:
        """Of a word from a lexicon whose capitals say nothing."""
        lemmas, lower, title = self._lemmas, text.lower(), text.title()
        if lower in lemmas.headwords or (text.islower() and title not in lemmas.headwords):
            return self._rejected.get(lower)
        if not lemmas.language.capital_nouns:
            return GuessOnlyReason.NAME if title in lemmas.headwords else None
        return self._flaw(title) and GuessOnlyReason.UNCERTAIN

    def _flaw(self, lemma: str) -> GuessOnlyReason | None:
        if lemma in self._rejected:
            return self._rejected[lemma]
        if lemma not in self._lemmas.headwords:
            return GuessOnlyReason.UNCERTAIN
        is_loan = 0 < self._zipf(lemma) < self._english(lemma) - LOAN_MARGIN
        return GuessOnlyReason.UNCERTAIN if is_loan or not self._lemmas.inflects(lemma) else None
