"""A dictionary in the making."""

from collections.abc import Callable, Iterable
from pathlib import Path

from jotto.engine import Alphabet, InputError, Spelling
from jotto.engine.alphabet import MAX_SYMBOLS
from jotto.words import folder
from jotto.words.building import frequencies, lemmas, scowl
from jotto.words.building.own import OwnWords
from jotto.words.building.plan import Plan
from jotto.words.building.recipe import Recipe, load_recipe
from jotto.words.building.report import Report
from jotto.words.building.sifting import OTHER_LENGTH, Entry, Sifted, sift
from jotto.words.dictionary import Dictionary
from jotto.words.folder import Contents
from jotto.words.languages import LANGUAGES, LATIN, UNKNOWN, Language
from jotto.words.lists import Why, Words, by_length
from jotto.words.manifest import Manifest
from jotto.words.reading.files import label
from jotto.words.reading.table import Hints

RECIPES = Path(__file__).parent / "recipes"
FEW_GUESSES = 1000
STEPS = 4
SMALL_LIST = (
    "Only these words are legal guesses. To accept any English word too, build with --base en; "
    "or play with --any-word."
)


class Draft:
    """Gathers words, and keeps a record of where they came from."""

    def __init__(self, plan: Plan, progress: Callable[[int, int], None]) -> None:
        self.plan, self.progress, self.report = plan, progress, Report()
        inherited = plan.base and LANGUAGES.get(plan.base.manifest.language)
        self.language = plan.hints.language or inherited or UNKNOWN
        self.spelling = self.language.spelling(plan.fold_accents)
        if plan.base and not plan.hints.language and plan.fold_accents is None:
            self.spelling = plan.base.alphabet.spelling
        self.sifted = Sifted()
        self.sources: list[str] = []
        self.terms: dict[str, str] = {}
        """The credit that each licence asks for."""
        self.notices: dict[str, str] = {}

    def take_files(self) -> None:
        own = OwnWords(self.plan.hints, self.spelling, self.report)
        self.sifted = own.sifted(self.plan.files)
        self.sources += map(label, self.plan.files)
        self.progress(2, STEPS)
        if own.zipf:
            self._credit(frequencies.source(), frequencies.LICENCE, frequencies.CREDIT)
        if self.plan.lexicon:
            for text in self._own_lexicon(self.plan.lexicon):
                self._borrow(text, Why.BASE)
        if "lengths" in self.plan.adjustments:
            wanted = Recipe().adjusted(self.plan.adjustments).lengths
            for words in self.sifted.secrets, self.sifted.others:
                for word in [word for word in words if len(word) not in wanted]:
                    self.report.skip(OTHER_LENGTH, word)
                    del words[word]

    def take_language(self, language: Language) -> None:
        recipe = self._recipe(language).adjusted(self.plan.adjustments)
        zipf = frequencies.zipf_scale(language.code)
        self.progress(1, STEPS)
        lexicon = self._lexicon(language, recipe, zipf)
        self.progress(2, STEPS)
        letters = self.spelling.normalise(language.letters)
        self.sifted = sift(lexicon, recipe, self.spelling, letters, zipf, self.report)
        self._credit(frequencies.source(), frequencies.LICENCE, frequencies.CREDIT)

    def take_base(self, base: Dictionary) -> None:
        for length in base.manifest.counts:
            words = base.words(length)
            blocked = set(words.others.get(Why.BLOCKED, ()))
            for text in words:
                self._borrow(text, Why.BLOCKED if text in blocked else Why.BASE)
        sources = ", ".join(base.manifest.sources)
        self._credit(
            f"{base.name} (guesses), from {sources}", base.manifest.licence, base.manifest.credit
        )
        self._keep_notices(base.path)

    def contents(self) -> Contents:
        self.progress(3, STEPS)
        if not self.sifted.secrets:
            raise InputError(
                f"No word from {self.sources[0]} can be a secret. A secret repeats no letter"
                f"{'' if self.plan.files else ', and is common in the language'}; add such words."
            )
        words = by_length(self.sifted.secrets, self.sifted.others)
        licences = (part for licence in self.terms for part in licence.split(" AND ") if part)
        manifest = Manifest(
            _alphabet(words.values(), self.language, self.spelling),
            {length: some.counts() for length, some in words.items()},
            self.language.code,
            tuple(self.sources),
            " AND ".join(dict.fromkeys(licences)),
            " ".join(filter(None, self.terms.values())),
        )
        if not self.plan.base and max(c["guesses"] for c in manifest.counts.values()) < FEW_GUESSES:
            self.report.notes.append(SMALL_LIST)
        return Contents(manifest, words, self.notices)

    def _recipe(self, language: Language) -> Recipe:
        path = self.plan.recipe or RECIPES / f"{language.code}.toml"
        if self.plan.recipe or path.is_file():
            return load_recipe(path)
        if language.code == "en":
            flaws = {entry.text: entry.flaw for entry in _english() if entry.flaw}
            blocked = tuple(word for word, why in flaws.items() if why is Why.BLOCKED)
            objections = {word: why for word, why in flaws.items() if why is not Why.RARE}
            return Recipe(not_secrets=objections, blocked=blocked)
        self.report.notes.append(
            f"jotto has no list of offensive words for {language.name}. Look through the secrets "
            "with jotto dict export, and drop any with jotto dict ban."
        )
        return Recipe()

    def _lexicon(
        self, language: Language, recipe: Recipe, zipf: frequencies.Zipf
    ) -> Iterable[Entry]:
        plan = self.plan
        if not plan.lexicon and language.code == "en":
            self._credit(scowl.SOURCE, scowl.LICENCE, scowl.CREDIT)
            self._keep_notices(plan.scowl or folder.bundled("en"))
            return scowl.lexicon(plan.scowl / scowl.EXTRACT) if plan.scowl else _english()
        spellings = self._own_lexicon(plan.lexicon) if plan.lexicon else None
        known = lemmas.Lemmas(
            language, max(recipe.lengths, default=0), zipf, frequencies.zipf_scale("en")
        )
        if spellings:
            return known.annotate(spellings)
        self._credit(lemmas.source(), lemmas.LICENCE, lemmas.CREDIT)
        return known.lexicon()

    def _own_lexicon(self, path: Path) -> list[str]:
        hints = self.plan.hints
        if self.plan.files:  # The options that name columns and encodings are about those.
            hints = Hints(language=hints.language)
        self.sources.append(f"{label(path)} (words)")
        return sorted(OwnWords(hints, self.spelling, self.report).spellings(path))

    def _borrow(self, text: str, why: Why) -> None:
        word = self.spelling.normalise(text)
        if word not in self.sifted.secrets and word not in self.sifted.others:
            self.sifted.others[word] = why
            self.report.borrowed[why] += 1

    def _credit(self, source: str, licence: str, credit: str) -> None:
        self.sources.append(source)
        self.terms = {key: text for key, text in self.terms.items() if text not in credit}
        self.terms[licence] = credit

    def _keep_notices(self, place: Path) -> None:
        self.notices |= {path.name: folder.read_text(path) for path in folder.notice_files(place)}


def _english() -> Iterable[Entry]:
    """The bundled dictionary, which knows English better than simplemma does."""
    place = folder.bundled("en")
    manifest = folder.read_manifest(place)
    for length in manifest.counts:
        words = folder.read_words(place, manifest, length)
        yield from map(Entry, words.secrets)
        yield from (Entry(word, why) for why, some in words.others.items() for word in some)


def _alphabet(words: Iterable[Words], language: Language, spelling: Spelling) -> Alphabet:
    """The letters of the words and of their language, so that any guess can be typed."""
    used = {letter for some in words for letter in set("".join(some))}
    letters = language.letters
    if used & set(LATIN):
        letters = LATIN + letters
    elif not letters:
        fitting = (other for other in LANGUAGES.values() if used <= set(other.letters))
        letters = max(fitting, key=lambda other: len(other.letters), default=UNKNOWN).letters
    symbols = dict.fromkeys([*spelling.normalise(letters), *sorted(used)])
    if len(symbols) > MAX_SYMBOLS:
        raise InputError(
            f"The words use {len(symbols)} different letters, and a game can have {MAX_SYMBOLS}. "
            "Use words of one script, or --fold-accents."
        )
    return Alphabet("".join(symbols), "letter", spelling=spelling)
