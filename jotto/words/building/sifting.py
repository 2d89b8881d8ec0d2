"""Choosing a language's secrets from its lexicon: filter, then rank."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from jotto.engine import Level, Spelling, repeats_a_symbol
from jotto.words.building.frequencies import Zipf
from jotto.words.building.recipe import Recipe
from jotto.words.building.report import Report
from jotto.words.lists import LEVELS, Why

OTHER_LENGTH = "of another length"
OTHER_LETTERS = "not spelled in the alphabet"
NOTHING = "(?!)"


class Entry(NamedTuple):
    """What a lexicon knows of one spelling."""

    text: str
    flaw: Why | None = None
    stem: str = ""
    """The word of which it is a form. Blocking that blocks this too."""
    grade: int = 0
    """Higher for rarer words, in a lexicon that grades them."""
    forms: Sequence[str] = ()
    """Its inflected forms, where they have no entries of their own. They are sifted in bulk."""


@dataclass
class Sifted:
    secrets: dict[str, Level] = field(default_factory=dict)
    """Commonest first."""
    others: dict[str, Why] = field(default_factory=dict)


def sift(
    lexicon: Iterable[Entry],
    recipe: Recipe,
    spelling: Spelling,
    letters: str,
    zipf: Zipf,
    report: Report,
) -> Sifted:
    """Sort a lexicon into secrets, further guesses and what cannot be played."""
    judge = _Judge(recipe, spelling)
    reasons: dict[Why, list[str]] = {why: [] for why in Why}
    found: dict[str, tuple[Level, float]] = {}

    def playable(texts: Sequence[str]) -> list[str]:
        words = judge.spell("\n".join(texts)).split("\n")
        fitting = [word for word in words if len(word) in recipe.lengths]
        spelled = [word for word in fitting if not word.strip(letters)]
        report.skip_all(OTHER_LENGTH, len(words) - len(fitting))
        report.skip_all(OTHER_LETTERS, len(fitting) - len(spelled))
        return spelled

    for entry in chain(lexicon, _extras(recipe)):
        if entry.forms:
            offends = judge.blocks(judge.spell(entry.text))
            reasons[Why.BLOCKED if offends else Why.INFLECTED] += playable(entry.forms)
        word = judge.spell(entry.text)  # First, since folding can make a letter repeat.
        if len(word) not in recipe.lengths:
            report.skip(OTHER_LENGTH, entry.text)
        elif word.strip(letters):
            report.skip(OTHER_LETTERS, entry.text)
        elif why := judge.objection(word, entry):
            reasons[why].append(word)
        elif level := judge.level(word, entry.grade, frequency := zipf(entry.text)):
            best, most = found.get(word, (level, frequency))
            found[word] = min(level, best, key=LEVELS.index), max(frequency, most)
        else:
            reasons[Why.RARE].append(word)
    reasons[Why.BLOCKED] += judge.blocked.intersection(reasons[Why.INFLECTED])
    return _ranked(found, reasons)


def _ranked(found: dict[str, tuple[Level, float]], reasons: dict[Why, list[str]]) -> Sifted:
    """Several spellings can make one word. If any is blocked so is the word; else the best wins."""
    sifted = Sifted()
    for why in reversed(Why):
        sifted.others |= dict.fromkeys(reasons[why], why)
    for word in sorted(found, key=lambda word: (-found[word][1], word)):
        if sifted.others.get(word) is not Why.BLOCKED:
            sifted.secrets[word] = found[word][0]
            sifted.others.pop(word, None)
    return sifted


def _extras(recipe: Recipe) -> Iterator[Entry]:
    yield from map(Entry, recipe.secrets)
    yield from (Entry(word, Why.BASE) for word in recipe.guesses)


def _speller(spelling: Spelling) -> Callable[[str], str]:
    """`spelling.normalise`, made fast enough for a million words by remembering each letter."""

    class Letters(dict[int, str]):
        def __missing__(self, letter: int) -> str:
            return self.setdefault(letter, spelling.normalise(chr(letter)))

    letters = Letters()

    def spell(text: str) -> str:
        if text.isascii():
            return spelling.normalise(text)
        return unicodedata.normalize("NFC", text).translate(letters)

    return spell if spelling.fold_accents else spelling.normalise


def _pattern(starred: str) -> str:
    """A regular expression without `.*` at its ends, which would make it slow."""
    middle = ".*".join(map(re.escape, filter(None, starred.split("*"))))
    return middle if starred[-1] == "*" else f"{middle}$"


class _Judge:
    """A recipe, with its words spelled as the dictionary spells them."""

    def __init__(self, recipe: Recipe, spelling: Spelling) -> None:
        self.spell = _speller(spelling)
        self.levels = recipe.levels
        self.secrets = {self.spell(word): level for word, level in recipe.secrets.items()}
        self.not_secrets = {self.spell(word): why for word, why in recipe.not_secrets.items()}
        self.blocked = set(map(self.spell, recipe.blocked))
        starred = [word for word in sorted(self.blocked) if "*" in word]
        starts = "|".join(_pattern(word) for word in starred if word[0] != "*") or NOTHING
        parts = "|".join(_pattern(word) for word in starred if word[0] == "*") or NOTHING
        self.start, self.part = re.compile(starts), re.compile(parts)

    def blocks(self, word: str) -> bool:
        if word in self.blocked:
            return True
        # Naming a word as a secret spares it from a pattern that it matches by chance.
        return word not in self.secrets and bool(self.start.match(word) or self.part.search(word))

    def objection(self, word: str, entry: Entry) -> Why | None:
        named = word in self.secrets
        if self.blocks(word) or (entry.stem and not named and self.blocks(self.spell(entry.stem))):
            return Why.BLOCKED
        if repeats_a_symbol(word):
            return Why.REPEATS
        return None if named else self.not_secrets.get(word) or entry.flaw

    def level(self, word: str, grade: int, frequency: float) -> Level | None:
        reached = (
            level
            for level, limit in self.levels.items()
            if frequency >= limit.zipf and grade <= limit.grade
        )
        return self.secrets.get(word) or next(reached, None)
