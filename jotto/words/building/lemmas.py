"""simplemma as a lexicon. It gives the dictionary form, or lemma, of each form that it knows."""

from collections import defaultdict
from collections.abc import Collection, Iterator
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
        self.zipf, self.english = zipf, english
        self.capital_nouns = language.code in CAPITAL_NOUNS
        self.headwords: set[str] = set()
        self.forms: dict[str, list[str]] = defaultdict(list)
        """The other forms of each lemma: the short ones, and enough to show that it inflects."""
        for form, lemma in _forms(language.code):
            if form == lemma:
                if len(form) <= longest:
                    self.headwords.add(form)
            elif len(form) <= longest or (len(lemma) <= longest and len(self.forms[lemma]) < 3):
                self.forms[lemma].append(form)

    def lexicon(self) -> Iterator[Entry]:
        """Every lemma with its forms, but for names and abbreviations."""
        for lemma in sorted(self.headwords.union(self.forms)):
            if lemma.islower() or (self.capital_nouns and lemma.istitle()):
                yield Entry(lemma, self._flaw(lemma), forms=self.forms.get(lemma, ()))

    def annotate(self, spellings: Collection[str]) -> Iterator[Entry]:
        """The user's own lexicon, with what is known here of its names and inflected forms."""
        capitals_mark_names = not self.capital_nouns and any(map(str.islower, spellings))
        wanted = {text.lower() for text in spellings} - {word.lower() for word in self.headwords}
        stems = {
            form.lower(): lemma
            for lemma, forms in self.forms.items()
            for form in forms
            if form.lower() in wanted and form.lower() != lemma.lower()
        }
        for text in spellings:
            stem = stems.get(text.lower(), "")
            if (capitals_mark_names and not text.islower()) or self._is_name(text):
                yield Entry(text, Why.NAME, stem)
            else:
                yield Entry(text, Why.INFLECTED if stem else None, stem)

    def _is_name(self, text: str) -> bool:
        """Known only with a capital, and not as one of German's nouns."""
        if text.lower() in self.headwords or text.title() not in self.headwords:
            return False
        return not self.capital_nouns or self._flaw(text.title()) is Why.NAME

    def _flaw(self, lemma: str) -> Why | None:
        if lemma not in self.headwords:
            return Why.INFLECTED
        if not any(_inflects(form, lemma) for form in self.forms.get(lemma, ())):
            return Why.DOUBTFUL if lemma.islower() else Why.NAME
        return Why.DOUBTFUL if 0 < self.zipf(lemma) < self.english(lemma) - LOAN_MARGIN else None


def _forms(code: str) -> Iterator[tuple[str, str]]:
    """Each form and its lemma, straight from the packed file.

    simplemma's public mapping would first load all 3.7 million Polish forms, at twice the time
    and memory. These functions are private, so the build extra holds simplemma to one release.
    """
    from simplemma.strategies.dictionaries import dictionary_factory, frontcode

    packed = dictionary_factory._read_decompressed(code)
    backwards, _, start = frontcode._read_header(packed)
    step = -1 if backwards else 1
    stored, lemma = b"", ""
    for _, key, value in frontcode._iter_records(packed, start):
        if value is not stored:
            stored, lemma = value, value[::step].decode()
        yield key[::step].decode(), lemma


def _inflects(form: str, lemma: str) -> bool:
    """A German name has no form but its genitive."""
    ending = form.lower().removeprefix(lemma.lower())
    return bool(ending) and not (lemma[:1].isupper() and ending in ("s", "'", "’", "ens"))
