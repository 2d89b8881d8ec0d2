"""simplemma as a lexicon. It gives the dictionary form, or lemma, of each form that it knows."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from importlib.metadata import version

from jotto.words.building.frequencies import Zipf
from jotto.words.building.sifting import Entry
from jotto.words.extra import require
from jotto.words.languages import Language
from jotto.words.lists import Why

LICENCE = "LicenseRef-simplemma-data"
CREDIT = (
    "Words from simplemma by Adrien Barbaresi, whose lists come from Michal Měchura (ODbL), "
    "Wiktionary, FreeLing, spaCy, UniMorph and Wikinflection, each under its own licence."
)
CAPITAL_NOUNS = ("de",)
# Hotel and table are about as common in English as in French. A loan or a name is far commoner.
LOAN_MARGIN = 0.3


def source() -> str:
    return f"simplemma {version('simplemma')} (words)"


class Lemmas:
    def __init__(self, language: Language, longest: int, zipf: Zipf, english: Zipf) -> None:
        require("simplemma", "Building a language's dictionary")
        from simplemma.strategies.dictionaries import DefaultDictionaryFactory

        self.zipf, self.english = zipf, english
        self.capital_nouns = language.code in CAPITAL_NOUNS
        known = DefaultDictionaryFactory(cache_max_size=0).get_dictionary(language.code)
        # Two letters more, to see whether the longest lemmas inflect.
        self.lemmas = {form: known[form] for form in known if len(form) <= longest + 2}
        self.forms = Counter(
            lemma for form, lemma in self.lemmas.items() if self._inflects(form, lemma)
        )

    def lexicon(self) -> Iterator[Entry]:
        """Every form but those of names and abbreviations."""
        for form, lemma in self.lemmas.items():
            if lemma.islower() or (self.capital_nouns and lemma.istitle()):
                yield Entry(form, self._flaw(form, lemma), lemma)

    def annotate(self, spellings: Collection[str]) -> Iterable[Entry]:
        """The user's own lexicon, with what is known here of its inflected forms."""
        capitals_mark_names = not self.capital_nouns and any(map(str.islower, spellings))
        for text in spellings:
            lemma = self.lemmas.get(text) or self.lemmas.get(text.lower(), text)
            if capitals_mark_names and not text.islower():
                yield Entry(text, Why.NAME)
            else:
                yield Entry(text, Why.INFLECTED if lemma.lower() != text.lower() else None, lemma)

    def _inflects(self, form: str, lemma: str) -> bool:
        """A German name has no form but its genitive."""
        ending = form.lower().removeprefix(lemma.lower())
        return bool(ending) and not (lemma[0].isupper() and ending in ("s", "'", "’", "ens"))

    def _flaw(self, form: str, lemma: str) -> Why | None:
        if form != lemma:
            return Why.INFLECTED
        if not self.forms[lemma]:
            return Why.DOUBTFUL if lemma.islower() else Why.NAME
        frequency = self.zipf(form)
        return Why.DOUBTFUL if 0 < frequency < self.english(form) - LOAN_MARGIN else None
