"""The sources of a language's words: wordfreq, SCOWL and simplemma."""

import gzip
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from importlib.metadata import version
from itertools import permutations
from pathlib import Path
from statistics import median
from typing import NamedTuple

from jotto.engine import MAX_LENGTH, InputError, JottoError
from jotto.engine.alphabet import FINAL_FORMS
from jotto.extras import install_command, require
from jotto.files import SOURCES
from jotto.words.building.selection import Source
from jotto.words.contents import GuessOnlyReason
from jotto.words.importing.hunspell.dic import Lexeme
from jotto.words.languages import NAME, REFUSED, Language, load_verdicts

Zipf = Callable[[str], float]
"""Gives 3 for a word used once in a million, 4 for ten times that, and 0 for an unknown one."""

WORDFREQ_CREDIT = (
    "Ranked with wordfreq by Robyn Speer, under CC BY-SA 4.0 "
    "(https://creativecommons.org/licenses/by-sa/4.0/). Its data comes from the freely available "
    "SUBTLEX lists by Marc Brysbaert et al., Google Books Ngrams, OpenSubtitles, Wikipedia, "
    "ParaCrawl, the Leeds Internet Corpus and Twitter."
)


def wordfreq_source() -> Source:
    # Without the patch number, whose change would make the bundled lists look stale.
    release = ".".join(version("wordfreq").split(".")[:2])
    return Source(f"wordfreq {release} (order)", "CC-BY-SA-4.0", WORDFREQ_CREDIT)


def counted_tokens(language: str) -> list[str]:
    """Return all that wordfreq has counted, commonest first. Many are names, slips or foreign."""
    return [token for band in _bands(language) for token in band]


def zipf_scale(language: str) -> Zipf:
    """Return a function that gives a word's frequency on the Zipf scale, or 0 if it is unknown."""
    require("wordfreq", "Ranking words by language")
    import langcodes
    from wordfreq import cB_to_zipf
    from wordfreq.preprocess import preprocess_text

    tag = langcodes.Language.get(language)
    table: dict[str, float] = {}
    for centibels, words in enumerate(_bands(language)):
        table.update(dict.fromkeys(words, cB_to_zipf(-centibels)))
    # wordfreq stores text casefolded, so that groß is found under gross.
    return lambda word: table.get(word) or table.get(preprocess_text(word, tag), 0.0)


LEAST_CHECKED = 2.3  # Below the lowest threshold of any recipe.


def spellings_of(token: str, language: Language) -> list[str]:
    """Return the ways to write a token of wordfreq, which lacks ß, capitals and final sigmas."""
    if not language.capital_nouns:
        return [token[:-1] + FINAL_FORMS.get(token[-1], token[-1])]
    places = (found.start() for found in re.finditer("(?=ss)", token))
    texts = [token, *(f"{token[:place]}ß{token[place + 2 :]}" for place in places)]
    return [*texts, *(text[0].upper() + text[1:] for text in texts)]


def checked_spellings(language: Language) -> list[str]:
    """Return the spellings of all tokens that are common enough to be a secret, in wordfreq's
    order.
    """
    bands = _bands(language.primary)
    from wordfreq import cB_to_zipf

    common = (band for place, band in enumerate(bands) if cB_to_zipf(-place) >= LEAST_CHECKED)
    tokens = (token for band in common for token in band if token.isalpha())
    return [text for token in tokens for text in spellings_of(token, language)]


def load_marks(language: Language) -> dict[str, str]:
    """Return the spelling checker's verdict on each spelling that it was asked about."""
    spellings = checked_spellings(language)
    marks = "".join(load_verdicts(language).marks)
    if len(spellings) != len(marks):
        raise JottoError(f"This wordfreq is not the one that jotto knows. Run: {install_command()}")
    return dict(zip(spellings, marks, strict=True))


def _bands(language: str) -> list[list[str]]:
    """Load the tokens of exactly this language. The lookup in wordfreq would settle for another."""
    require("wordfreq", "Ranking words by language")
    from wordfreq import available_languages, read_cBpack

    return read_cBpack(available_languages()[language])


# SCOWL as a lexicon. It grades English words by commonness, and files names elsewhere.
#
# The extract is gzipped text: a heading such as `[35 british]` gives the grade of the words below
# it and their spelling: `english` for all, `american`, `british`, or `variant` for any other.

SCOWL_SOURCE = Source(
    "SCOWL 2020.12.07 (words)",
    "LicenseRef-SCOWL",
    "Words from SCOWL, copyright 2000-2011 Kevin Atkinson and others, including the UK Advanced "
    "Cryptics Dictionary, copyright J Ross Beresford 1993-1999: see SCOWL-COPYRIGHT.txt.",
)
SCOWL_EXTRACT = "scowl.txt.gz"
SCOWL_COPYRIGHT = "SCOWL-COPYRIGHT.txt"
HIGHEST_GRADE = 80
LONGEST_OF_ANY_GRADE = 5  # Players try short words that are obscure, and hardly ever long ones.
HIGHEST_STEM_GRADE = 50  # Past it, chance stems would make forms of words such as "chaos".
SHORTEST_STEM = 2
VOWELS = frozenset("aeiouy")
SPELLINGS = ("english", "american", "british")


def extract_scowl(folder: Path) -> bytes:
    """Return the lower-case words of SCOWL's own files, at their lowest grade in each spelling."""
    grades: dict[tuple[str, str], int] = {}
    for path in folder.glob("*-words.*"):
        name = path.name.split("-")[0]
        grade = int(path.suffix[1:])
        spelling = name if name in SPELLINGS else "variant"
        longest = MAX_LENGTH if grade <= HIGHEST_GRADE else LONGEST_OF_ANY_GRADE
        for word in path.read_text("utf-8").split():
            if word.isalpha() and word.islower() and len(word) <= longest:
                grades[word, spelling] = min(grade, grades.get((word, spelling), grade))
    if not grades:
        raise InputError(f"{folder} has no SCOWL word lists. Install Debian's scowl package.")
    sections = defaultdict(list)
    for (word, spelling), grade in sorted(grades.items()):
        sections[f"[{grade} {spelling}]"].append(word)
    lines = [line for heading in sorted(sections) for line in (heading, *sections[heading])]
    return "\n".join([*lines, ""]).encode()


def _grades(british: bool) -> tuple[dict[str, int], set[str]]:
    """Return each word's grade, in the usual spelling if it has that, and the words that do not."""
    usual: dict[str, int] = {}
    other: dict[str, int] = {}
    own = ("english]", "british]" if british else "american]")
    sections = gzip.decompress((SOURCES / SCOWL_EXTRACT).read_bytes()).decode().split("[")[1:]
    for grade, spelling, *words in map(str.split, reversed(sections)):
        is_usual = spelling in own and int(grade) <= HIGHEST_GRADE
        grades = usual if is_usual else other
        grades.update(dict.fromkeys(words, int(grade)))
    variants = {word for word, grade in other.items() if grade <= HIGHEST_GRADE} - usual.keys()
    return other | usual, variants


@cache
def scowl_grades() -> dict[str, int]:
    """Return the grade of every English word, in any spelling. A lower grade is commoner."""
    grades, _ = _grades(british=False)
    return grades


def scowl_lexicon(*, british: bool) -> Iterator[Lexeme]:
    """Yield SCOWL's words, marking those that are inflected forms or other spellings."""
    grades, variants = _grades(british)
    for word, grade in grades.items():
        stems = [stem for stem in _stems(word) if stem in grades]
        stem = min(stems, key=grades.__getitem__, default="")
        flaw = None
        if stem and grades[stem] <= max(grade, HIGHEST_STEM_GRADE):
            flaw = GuessOnlyReason.INFLECTED
        elif word in variants:
            flaw = GuessOnlyReason.VARIANT
        yield Lexeme(word, flaw, stem, grade)


def _stems(word: str) -> list[str]:
    """Say what the word would be a regular -s, -ed or -ing form of."""
    stems = []
    if word.endswith("s") and not word.endswith("ss"):
        stems.append(word[:-1])
        if word.endswith(("ses", "xes", "zes", "oes", "ches", "shes")):
            stems.append(word[:-2])
    if word.endswith(("ies", "ied")):
        stems.append(f"{word[:-3]}y")
    if word.endswith(("ed", "ing")):
        root = word[:-2] if word.endswith("ed") else word[:-3]
        if not VOWELS.isdisjoint(root):  # Which spares bring and shed.
            stems += [root, f"{root}e"]
        if root[-1:] == root[-2:-1]:
            stems.append(root[:-1])
    if word.endswith("ed") and not word.endswith("eed"):
        stems.append(word[:-1])
    if word.endswith("ying"):
        stems.append(f"{word[:-4]}ie")
    return [stem for stem in stems if len(stem) >= SHORTEST_STEM]


# Hotel and table are about as common in English as in French. A loan or a name is far commoner.
LOAN_MARGIN = 0.3
PROOF_OF_INFLECTION = 3
GENITIVES = ("s", "'", "’", "ens")


def simplemma_source() -> Source:
    return Source(
        f"simplemma {version('simplemma')} (words)",
        "LicenseRef-simplemma-data",
        "Words from simplemma by Adrien Barbaresi, whose lists come from Michal Měchura (ODbL), "
        "Wiktionary, FreeLing, spaCy, UniMorph and Wikinflection: see NOTICE.md for their terms.",
    )


class Lemmas(NamedTuple):
    language: Language
    headwords: set[str]
    """The forms that are their own lemma."""
    forms: dict[str, list[str]]
    """The other forms of each lemma: the short ones, and enough to show that it inflects."""

    def ordinary(self) -> list[str]:
        """Return every lemma but the names and abbreviations that their capitals give away."""
        nouns = self.language.capital_nouns
        every = self.headwords.union(self.forms)
        return sorted(lemma for lemma in every if lemma.islower() or (nouns and lemma.istitle()))

    def inflects(self, lemma: str) -> bool:
        """Say whether a lemma has other forms.

        A genitive does not count, since a German name has one.
        """
        endings = {form.lower().removeprefix(lemma.lower()) for form in self.forms.get(lemma, ())}
        return bool(endings - {"", *(GENITIVES if lemma[0].isupper() else ())})


def load_lemmas(language: Language, longest: int) -> Lemmas:
    """Load simplemma's headwords and their forms, up to `longest` letters."""
    require("simplemma", "Building a language's dictionary")
    from simplemma.strategies import DefaultDictionaryFactory

    # Uncached, so that the 3.7 million Polish forms are let go once the short ones are taken.
    lemma_of = DefaultDictionaryFactory(cache_max_size=0).get_dictionary(language.primary)
    headwords = set[str]()
    forms = defaultdict[str, list[str]](list)
    for form, lemma in lemma_of.items():
        if form == lemma:
            if len(form) <= longest:
                headwords.add(form)
        elif len(form) <= longest or (
            len(lemma) <= longest and len(forms[lemma]) < PROOF_OF_INFLECTION
        ):
            forms[lemma].append(form)
    return Lemmas(language, headwords, dict(forms))


# Forms that pass for lemmas.
#
# simplemma gives each spelling one lemma. Finnish mökistä is a rare verb, and so is filed as one,
# though nearly every use of it is "from the cottage". Two things give it away. The verb's own forms
# are hardly ever used, or it has far fewer than most words. And mökissä, mökille and mökin, which
# are all forms of mökki, differ from it only in endings that go with -stä in many other words.

RARER = 1.5  # On the Zipf scale, so that its commonest form is used a thirtieth as often.
LONGEST_ENDING = 4
SHORTEST_ROOT = 3
FEWER, SHORT_LEMMA = 4, 6  # A short lemma keeps all of its forms, whatever length is built.
LEAST_SIBLINGS = 2
LEAST_PARADIGMS = 0.02  # The share of the common lemmas that have a pair of endings.


def disguised_forms(lemmas: Lemmas, zipf: Zipf) -> Iterator[str]:
    """Yield the common lemmas that owe their commonness to being a form of another word."""
    used = {
        lemma: [form for form in forms if zipf(form) >= LEAST_CHECKED]
        for lemma, forms in lemmas.forms.items()
        if zipf(lemma) >= LEAST_CHECKED
    }
    endings: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for lemma, forms in used.items():
        for root, ending in (cut for form in forms for cut in _cuts(form)):
            endings[root][lemma].append(ending)
    every = (own for by_lemma in endings.values() for own in by_lemma.values())
    pairs = Counter(
        pair for own in every for pair in permutations(own, 2) if pair[0][0] != pair[1][0]
    )
    least = LEAST_PARADIGMS * sum(map(bool, used.values()))

    few = median(len(lemmas.forms[lemma]) for lemma in used if len(lemma) <= SHORT_LEMMA) / FEWER

    def is_a_form(lemma: str) -> bool:
        return any(
            sum(pairs[ending, sibling] >= least for sibling in siblings) >= LEAST_SIBLINGS
            for root, ending in _cuts(lemma)
            for other, siblings in endings.get(root, {}).items()
            if other != lemma
        )

    for lemma, forms in used.items():
        is_unused = max(map(zipf, forms), default=0) < zipf(lemma) - RARER
        if (is_unused or len(lemmas.forms[lemma]) < few) and is_a_form(lemma):
            yield lemma


def _cuts(word: str) -> list[tuple[str, str]]:
    """Return each way to part it into a root and an ending."""
    places = range(max(SHORTEST_ROOT, len(word) - LONGEST_ENDING), len(word))
    return [(word[:place], word[place:]) for place in places]


class LemmaLexicon:
    """simplemma as a lexicon. It gives the dictionary form, or lemma, of each form that it knows.

    It says what inflects, and so lacks many of the commonest words, which do not; and it takes many
    names for words. The verdicts of a spelling checker make up for both.

    A secret is a lemma that inflects, that the checker accepts, and that is no recent loan.
    """

    def __init__(self, lemmas: Lemmas, zipf: Zipf, english: Zipf, *, is_read: bool) -> None:
        """Make the lexicon.

        `is_read` says that the recipe has struck the inflected secrets already.
        """
        self._lemmas = lemmas
        self._lacking = load_verdicts(lemmas.language).lacking
        self._zipf = zipf
        self._english = english
        reasons = {REFUSED: GuessOnlyReason.UNCERTAIN, NAME: GuessOnlyReason.NAME}
        marks = load_marks(lemmas.language)
        self._checked = marks.keys()
        self._rejected = {text: reasons[mark] for text, mark in marks.items() if mark in reasons}
        self._disguised = set() if is_read else set(disguised_forms(lemmas, zipf))

    def __iter__(self) -> Iterator[Lexeme]:
        for lemma in self._lemmas.ordinary():
            yield Lexeme(lemma, self._flaw(lemma), forms=self._lemmas.forms.get(lemma, ()))
        yield from (Lexeme(word, GuessOnlyReason.UNCERTAIN) for word in self._lacking)

    def annotated(self, lexicon: Sequence[Lexeme]) -> Iterator[Lexeme]:
        """Yield somebody's own lexicon, with what is known here of its names and inflections."""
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
        """Return any reason to doubt a word from a lexicon whose capitals say nothing."""
        lemmas = self._lemmas
        lower = text.lower()
        title = text.title()
        if lower in lemmas.headwords or (text.islower() and title not in lemmas.headwords):
            return self._rejected.get(lower) if lower in lemmas.headwords else None
        if not lemmas.language.capital_nouns:
            return GuessOnlyReason.NAME if title in lemmas.headwords else None
        return self._flaw(title) and GuessOnlyReason.UNCERTAIN

    def _flaw(self, lemma: str) -> GuessOnlyReason | None:
        if lemma in self._rejected:
            return self._rejected[lemma]
        if lemma in self._disguised:
            return GuessOnlyReason.INFLECTED
        # Romanian aşa is counted with așa, but only that spelling was put to the checker.
        is_respelled = self._zipf(lemma) >= LEAST_CHECKED and lemma not in self._checked
        if is_respelled or lemma not in self._lemmas.headwords:
            return GuessOnlyReason.UNCERTAIN
        is_loan = 0 < self._zipf(lemma) < self._english(lemma) - LOAN_MARGIN
        return GuessOnlyReason.UNCERTAIN if is_loan or not self._lemmas.inflects(lemma) else None
