"""Somebody's own words. They are checked for being playable and ranked, but never judged."""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from jotto.engine import MAX_LENGTH, InputError, Level, Spelling, repeats_a_symbol
from jotto.engine.phrases import quote
from jotto.words.building import frequencies
from jotto.words.building.report import Report
from jotto.words.building.sifting import Sifted
from jotto.words.lists import MIN_LENGTH, Why
from jotto.words.reading import cells
from jotto.words.reading.columns import Order
from jotto.words.reading.files import Listing, label, read_file
from jotto.words.reading.table import Hints

MAX_WORDS = 5_000_000
EASY_SECRETS = 600  # Of each length, in a list whose order is known to be by commonness.
UNPLAYABLE_SCRIPTS = (
    "CJK HANGUL DEVANAGARI BENGALI GURMUKHI GUJARATI ORIYA TAMIL TELUGU KANNADA MALAYALAM SINHALA "
    "THAI LAO TIBETAN MYANMAR KHMER"
)

Scores = dict[str, float]
"""Words in the order of their file, each with a number that is higher for a commoner word."""


class OwnWords:
    def __init__(self, hints: Hints, spelling: Spelling, report: Report) -> None:
        self.hints, self.spelling, self.report = hints, spelling, report
        self.zipf: frequencies.Zipf | None = None
        """Loaded when a file turns out to need it."""

    def sifted(self, paths: Sequence[Path]) -> Sifted:
        """Counts add up across files. Lists that are ranked in different ways follow each other."""
        groups: dict[object, Scores] = {}
        in_file_order = False
        for place, path in enumerate(paths):
            order, scores = self._scores(path)
            in_file_order |= order is Order.FILE and not self.zipf
            group = groups.setdefault(place if order is Order.RANK else order, scores)
            if group is not scores:
                for word, score in scores.items():
                    self._enter(group, word, score, order)
        sifted, seen = Sifted(), Counter[int]()
        for scores in groups.values():
            for word in sorted(scores, key=scores.__getitem__, reverse=True):
                if word in sifted.secrets or word in sifted.others:
                    self.report.skip("listed before", word)
                elif repeats_a_symbol(word):
                    sifted.others[word] = Why.REPEATS
                else:
                    seen[len(word)] += 1
                    easy = in_file_order or seen[len(word)] <= EASY_SECRETS
                    sifted.secrets[word] = Level.EASY if easy else Level.NORMAL
        return sifted

    def spellings(self, path: Path) -> set[str]:
        """The playable entries of a spelling list, with their capitals and accents."""
        found: set[str] = set()
        with read_file(path, self.hints, self.report.notes) as listing:
            for text, _, _ in self._playable(listing):
                found.add(text)
                _check_room(len(found))
        return found

    def _scores(self, path: Path) -> tuple[Order, Scores]:
        scores: Scores = {}
        notes: list[str] = []
        with read_file(path, self.hints, notes) as listing:
            order, zipf, unnumbered = listing.order, None, 0
            if order is Order.FILE and self.hints.language:
                zipf = self.zipf = self.zipf or frequencies.zipf_scale(self.hints.language.code)
                notes.append(f"Ranked by how common the words are in {self.hints.language.name}.")
            for text, word, value in self._playable(listing):
                if order is Order.FILE:
                    score = zipf(text) if zipf else 0
                elif value is None:
                    score, unnumbered = 0 if order is Order.COUNT else -math.inf, unnumbered + 1
                else:
                    score = value if order is Order.COUNT else -value
                self._enter(scores, word, score, order)
            if unnumbered:
                notes.append(f"Put the words that have no number last ({unnumbered:,} of them).")
        self.report.notes += [f"{label(path)}: {note}" for note in notes]
        return order, scores

    def _enter(self, scores: Scores, word: str, score: float, order: Order) -> None:
        if word in scores:
            self.report.skip("listed before", word)
            score = scores[word] + score if order is Order.COUNT else max(scores[word], score)
        scores[word] = score
        _check_room(len(scores))

    def _playable(self, listing: Listing) -> Iterator[tuple[str, str, float | None]]:
        example, found = "", False
        for cell, value in listing.entries:
            text = cells.entry(cell)
            word = self.spelling.normalise(text)
            if reason := _flaw(word):
                self.report.skip(reason, cell)
                if cell and not found:
                    example = f": {quote(cell)}, for one, is {reason}"
            else:
                found = True
                yield text, word, value
        for title in listing.titles:
            self.report.skip("a title, heading or total", title)
        if not found:
            raise InputError(
                f"it has no words{example}. Put one word on each line, or use --column."
            )


def _flaw(word: str) -> str:
    """Why an entry cannot be played, as words that can follow "is"."""
    if not word.isascii() and (script := next(filter(None, map(_unplayable_script, word)), "")):
        return f"in the {script} script, which cannot be played letter by letter"
    if not word.isalpha():
        return "empty" if not word else "more than one word" if " " in word else "not only letters"
    if len(word) < MIN_LENGTH:
        return "a single letter"
    return f"longer than {MAX_LENGTH} letters" if len(word) > MAX_LENGTH else ""


@cache
def _unplayable_script(letter: str) -> str:
    script = unicodedata.name(letter, "").partition(" ")[0]
    return script.title().replace("Cjk", "Chinese") if script in UNPLAYABLE_SCRIPTS.split() else ""


def _check_room(words: int) -> None:
    if words > MAX_WORDS:
        raise InputError(f"it has over {MAX_WORDS:,} different words. Use a shorter list.")
