"""A language's words: its lexicon says what is a word, and its recipe which are secrets."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from jotto.engine import Level, repeats_a_symbol
from jotto.engine.alphabet import Speller
from jotto.files import SOURCES
from jotto.words import folder
from jotto.words.building.lexicons import (
    SCOWL_COPYRIGHT,
    SCOWL_SOURCE,
    LemmaLexicon,
    Zipf,
    load_lemmas,
    scowl_lexicon,
    simplemma_source,
    wordfreq_source,
    zipf_scale,
)
from jotto.words.building.recipe import BlockList, Recipe, language_recipe
from jotto.words.building.selection import Selection, Source
from jotto.words.contents import LEVELS, GuessOnlyReason
from jotto.words.glosses import Gloss
from jotto.words.importing.hunspell.dic import Lexeme
from jotto.words.importing.report import OTHER_LENGTH, Report
from jotto.words.languages import Language

POLISH_COPYRIGHT = "POLISH-COPYRIGHT.txt"
CHECKER = Source(
    "a spelling checker (verdicts)", credit="Checked with the spelling dictionary in NOTICE.md."
)


def from_language(
    language: Language,
    recipe: Recipe,
    spell: Speller,
    report: Report,
    own_lexicon: tuple[Source, Sequence[Lexeme]] | None = None,
) -> Selection:
    """Sort a language's words into secrets and guesses.

    English words come from SCOWL and the others from simplemma, unless a lexicon is given.
    """
    notices = folder.read_notices(SOURCES)
    if language.code != "pl":
        del notices[POLISH_COPYRIGHT]
    lexicon: Iterable[Lexeme]
    if language.primary == "en" and not own_lexicon:
        zipf = zipf_scale("en")
        sources = [SCOWL_SOURCE]
        lexicon = scowl_lexicon(british=language.code == "en-GB")
    else:
        # First, so that simplemma has given its memory back before wordfreq asks for any.
        known = load_lemmas(language, max(recipe.lengths))
        zipf = zipf_scale(language.primary)
        sources = [simplemma_source(), CHECKER]
        lexicon = LemmaLexicon(
            known, zipf, zipf_scale("en"), is_read=language_recipe(language).read_through
        )
        if own_lexicon:
            sources = [own_lexicon[0]]
            lexicon = lexicon.annotated(own_lexicon[1])
        else:
            lexicon = chain(lexicon, _loans(zipf))
        del notices[SCOWL_COPYRIGHT]
    selection = sort_lexicon(lexicon, recipe, spell, spell(language.letters), zipf, report)
    return replace(
        selection,
        glosses=_with_meanings(selection, load_meanings(language)),
        sources=(*sources, wordfreq_source()),
        notices=notices,
    )


def _loans(zipf: Zipf) -> Iterator[Lexeme]:
    """Yield the recent loanwords that a language uses, and their plurals."""
    words = re.sub("#.*", "", (SOURCES / "loans.txt").read_text("utf-8")).split()
    for word in words:
        texts = [word] if word.endswith(("s", "y")) else [word, f"{word}s"]
        yield from (Lexeme(text, GuessOnlyReason.BASE) for text in texts if zipf(text))


def _with_meanings(selection: Selection, meanings: Mapping[str, str]) -> dict[str, Gloss]:
    glosses = dict(selection.glosses)
    for word in meanings.keys() & selection.secrets.keys():
        glosses[word] = glosses.get(word, Gloss()).with_meaning(meanings[word])
    return glosses


def load_meanings(language: Language) -> dict[str, str]:
    """Return the meanings that come with a language's secrets.

    `meanings/CODE.txt` has `word: meaning` on each line, and comments that begin with `#`. The file
    of a region, such as en-GB, adds to its language's, and respells those with lines like `gray =
    grey`.
    """
    codes = dict.fromkeys([language.primary, language.code])
    paths = (SOURCES / "meanings" / f"{code}.txt" for code in codes)
    text = "".join(path.read_text("utf-8") for path in paths if path.exists())
    respellings = dict(re.findall(r"^(\w+) = (\w+)$", text, re.MULTILINE))
    return {
        word: re.sub(r"\w+", lambda found: respellings.get(found[0], found[0]), meaning)
        for word, meaning in re.findall(r"^(\w+): (.+)$", text, re.MULTILINE)
    }


OTHER_LETTERS = "not spelled in the alphabet"


def sort_lexicon(
    lexicon: Iterable[Lexeme],
    recipe: Recipe,
    spell: Speller,
    letters: str,
    zipf: Zipf,
    report: Report,
) -> Selection:
    """Sort a lexicon, by a recipe, into secrets, further guesses and what cannot be played.

    Several spellings can make one word, as côte and côté do. The word is blocked if any of them is,
    else a secret if any of them is, and else a guess, for the recipe's reason if it gives one.
    """
    sorter = _Sorter(recipe, spell, letters, zipf, report)
    for lexeme in chain(lexicon, _extras(recipe)):
        sorter.add(lexeme)
    return sorter.selection()


def _extras(recipe: Recipe) -> Iterator[Lexeme]:
    yield from map(Lexeme, recipe.secrets)
    yield from (Lexeme(word, GuessOnlyReason.BASE) for word in recipe.guesses)


class _Candidate(NamedTuple):
    text: str
    level: Level
    frequency: float


class _Sorter:
    def __init__(
        self, recipe: Recipe, spell: Speller, letters: str, zipf: Zipf, report: Report
    ) -> None:
        self._recipe = recipe
        self._spell = spell
        self._letters = letters
        self._zipf = zipf
        self._report = report
        self._named = {spell(text): text for text in recipe.secrets}
        self._struck = {spell(text): why for text, why in recipe.not_secrets.items()}
        self._candidates: dict[str, list[_Candidate]] = {}
        self._guesses: dict[GuessOnlyReason, list[str]] = {why: [] for why in GuessOnlyReason}
        self._families: list[tuple[str, list[str]]] = []
        """Each stem with its forms, which are blocked if it is."""
        self._spellings: dict[str, str] = {}
        """The commonest spelling of each word that has one besides itself."""
        self._plain: list[str] = []
        """The words that are a spelling of their own."""

    def add(self, lexeme: Lexeme) -> None:
        """File a lexeme as a candidate secret, or as a guess with the reason.

        Its forms are guesses.
        """
        if lexeme.forms:
            forms = self._playable(lexeme.forms)
            self._guesses[GuessOnlyReason.INFLECTED] += forms
            self._families.append((self._spell(lexeme.text), forms))
        for word in self._playable([lexeme.text]):
            if lexeme.stem:
                self._families.append((self._spell(lexeme.stem), [word]))
            if why := self._objection(word, lexeme):
                self._guesses[why].append(word)
            elif candidate := self._candidate(word, lexeme):
                self._candidates.setdefault(word, []).append(candidate)
            else:
                self._guesses[GuessOnlyReason.RARE].append(word)

    def selection(self) -> Selection:
        """Return the secrets, commonest first, and every other word with its reason."""
        others: dict[str, GuessOnlyReason] = {}
        for why in reversed(GuessOnlyReason):
            others |= dict.fromkeys(self._guesses[why], why)
        repeating = set(self._guesses[GuessOnlyReason.REPEATS]).intersection(self._struck)
        others |= {word: self._struck[word] for word in (self._struck.keys() & others) - repeating}
        blocked = self._blocked(chain(others, self._candidates))
        best = {word: self._best(word) for word in self._candidates.keys() - blocked}
        for word in best:
            others.pop(word, None)
        others |= dict.fromkeys(blocked, GuessOnlyReason.BLOCKED)
        ranked = sorted(best, key=lambda word: (-best[word].frequency, word))
        spellings = self._true_spellings() | {word: each.text for word, each in best.items()}
        return Selection(
            {word: best[word].level for word in ranked},
            others,
            {word: Gloss(text) for word, text in spellings.items() if text != word},
        )

    def _playable(self, texts: Sequence[str]) -> list[str]:
        """Return the played forms of the texts that can be played, and count the rest as skipped.

        They are spelled first, since folding can change a word's length or repeat a letter.
        """
        playable = []
        for text, word in zip(texts, self._spell("\n".join(texts)).split("\n"), strict=True):
            if len(word) not in self._recipe.lengths:
                self._report.skip(OTHER_LENGTH, text)
            elif word.strip(self._letters):
                self._report.skip(OTHER_LETTERS, text)
            else:
                playable.append(word)
                if text == word:
                    self._plain.append(word)
                elif (rival := self._spellings.setdefault(word, text)) != text:
                    self._spellings[word] = max(rival, text, key=self._zipf)
        return playable

    def _objection(self, word: str, lexeme: Lexeme) -> GuessOnlyReason | None:
        if lexeme.flaw is GuessOnlyReason.BLOCKED:
            return lexeme.flaw
        if not self._recipe.repeats and repeats_a_symbol(word):
            return GuessOnlyReason.REPEATS
        return lexeme.flaw if word in self._named else self._struck.get(word) or lexeme.flaw

    def _candidate(self, word: str, lexeme: Lexeme) -> _Candidate | None:
        frequency = self._zipf(lexeme.text)
        reached = (
            level
            for level, limit in self._recipe.levels.items()
            if frequency >= limit.zipf and lexeme.grade <= limit.grade
        )
        level = self._recipe.secrets.get(self._named.get(word, "")) or next(reached, None)
        return _Candidate(lexeme.text, level, frequency) if level else None

    def _best(self, word: str) -> _Candidate:
        """Return the recipe's spelling, else the commonest; essen before Essen where they tie."""
        candidates = self._candidates[word]
        commonest = max(candidates, key=lambda each: (each.frequency, each.text.islower()))
        level = min((each.level for each in candidates), key=LEVELS.index)
        return _Candidate(self._named.get(word, commonest.text), level, commonest.frequency)

    def _blocked(self, words: Iterable[str]) -> set[str]:
        block_list = BlockList(self._recipe, self._spell)
        stems = block_list.among(stem for stem, _ in self._families)
        forms = {form for stem, forms in self._families if stem in stems for form in forms}
        marked = self._guesses[GuessOnlyReason.BLOCKED]
        return block_list.among(words) | (forms.union(marked) - self._named.keys())

    def _true_spellings(self) -> dict[str, str]:
        spellings = dict(self._spellings)
        for word in spellings.keys() & self._plain:
            spellings[word] = max(word, spellings[word], key=self._zipf)
        return spellings
