"""Choosing a language's secrets from its lexicon: filter, then rank."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from jotto.engine import Level, Spelling, repeats_a_symbol
from jotto.words.building.frequencies import Zipf
from jotto.words.building.recipe import Recipe
from jotto.words.building.report import Report
from jotto.words.lists import LEVELS, Why


class Entry(NamedTuple):
    """What a lexicon knows of one spelling."""

    text: str
    flaw: Why | None = None
    stem: str = ""
    """The word of which it is a form. Blocking that blocks this too."""
    grade: int = 0
    """Higher for rarer words, in a lexicon that grades them."""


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
    judge, sifted = _Judge(recipe, spelling), Sifted()
    found: dict[str, tuple[Level, float]] = {}
    for entry in chain(lexicon, _extras(recipe)):
        word = spelling.normalise(entry.text)  # First, since folding can make a letter repeat.
        if len(word) not in recipe.lengths:
            report.skip("of another length", entry.text)
        elif word.strip(letters):
            report.skip("not spelled in the alphabet", entry.text)
        elif why := judge.objection(word, entry):
            # Of two spellings that fold together, the one that needs more care decides.
            if why is Why.BLOCKED or word not in sifted.others:
                sifted.others[word] = why
        elif level := judge.level(word, entry.grade, frequency := zipf(entry.text)):
            other_level, other_frequency = found.get(word, (level, frequency))
            found[word] = min(level, other_level, key=LEVELS.index), max(frequency, other_frequency)
        else:
            sifted.others.setdefault(word, Why.RARE)
    for word in sorted(found, key=lambda word: (-found[word][1], word)):
        if sifted.others.get(word) is not Why.BLOCKED:
            sifted.secrets[word] = found[word][0]
            sifted.others.pop(word, None)
    return sifted


def _extras(recipe: Recipe) -> Iterator[Entry]:
    yield from map(Entry, recipe.secrets)
    yield from (Entry(word, Why.BASE) for word in recipe.guesses)


class _Judge:
    """A recipe, with its words spelled as the dictionary spells them."""

    def __init__(self, recipe: Recipe, spelling: Spelling) -> None:
        self.spell = spelling.normalise
        self.levels = recipe.levels
        self.secrets = {self.spell(word): level for word, level in recipe.secrets.items()}
        self.not_secrets = {self.spell(word): why for word, why in recipe.not_secrets.items()}
        self.blocked = set(map(self.spell, recipe.blocked))
        patterns = [re.escape(word).replace(r"\*", ".*") for word in self.blocked if "*" in word]
        self.pattern = re.compile("|".join(patterns) or "(?!)")

    def objection(self, word: str, entry: Entry) -> Why | None:
        if word in self.blocked:
            return Why.BLOCKED
        if word in self.secrets:  # The way to spare a word that a pattern or a suffix catches.
            return Why.REPEATS if repeats_a_symbol(word) else None
        if self.pattern.fullmatch(word) or self.spell(entry.stem) in self.blocked:
            return Why.BLOCKED
        if repeats_a_symbol(word):
            return Why.REPEATS
        return self.not_secrets.get(word) or entry.flaw

    def level(self, word: str, grade: int, frequency: float) -> Level | None:
        reached = (
            level
            for level, limit in self.levels.items()
            if frequency >= limit.zipf and grade <= limit.grade
        )
        return self.secrets.get(word) or next(reached, None)
