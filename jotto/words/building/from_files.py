"""Somebody's own words. They are checked for being playable and ranked, but never judged."""

import math
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import filterfalse
from pathlib import Path

from jotto.engine import MAX_LENGTH, InputError, Level, repeats_a_symbol
from jotto.engine.phrases import quote
from jotto.words.building import frequencies
from jotto.words.building.selection import OTHER_LENGTH, Lexeme, Selection, Source
from jotto.words.lists import MIN_LENGTH, GuessOnlyReason
from jotto.words.reading import cells
from jotto.words.reading.columns import Order
from jotto.words.reading.files import Listing, label, read_file
from jotto.words.reading.table import ReadOptions
from jotto.words.report import Report
from jotto.words.speller import Speller

MAX_WORDS = 5_000_000
EASY_SECRETS = 600  # Of each length, in a list whose order is known to be by commonness.
LISTED_BEFORE = "listed before"
UNPLAYABLE_SCRIPTS = (
    "CJK HANGUL DEVANAGARI BENGALI GURMUKHI GUJARATI ORIYA TAMIL TELUGU KANNADA MALAYALAM SINHALA "
    "THAI LAO TIBETAN MYANMAR KHMER"
)

Scores = dict[str, float]
"""Words in the order of their file, each with a number that is higher for a commoner word."""


def from_files(
    paths: Sequence[Path],
    options: ReadOptions,
    spell: Speller,
    report: Report,
    *,
    repeats: bool,
    lengths: Collection[int] | None,
) -> Selection:
    """Counts add up across files. Lists that are ranked in different ways follow each other."""
    own = OwnWords(options, spell, report, lengths)
    groups: dict[object, Scores] = {}
    in_file_order = False
    for place, path in enumerate(paths):
        order, scores = own._scores(path)
        in_file_order |= order is Order.FILE and not own.zipf
        group = groups.setdefault(place if order is Order.RANK else order, scores)
        if group is not scores:
            own._enter(group, scores.items(), order)
    others, ranked = dict[str, GuessOnlyReason](), list[str]()
    for scores in groups.values():
        # Ranking is the slow part of a long list, and only the secrets need it.
        if not repeats:
            others |= dict.fromkeys(filter(repeats_a_symbol, scores), GuessOnlyReason.REPEATS)
        ranked += sorted(
            filterfalse(others.__contains__, scores), key=scores.__getitem__, reverse=True
        )
    secrets = _levelled(ranked, MAX_WORDS if in_file_order else EASY_SECRETS)
    report.skip_all(LISTED_BEFORE, sum(map(len, groups.values())) - len(secrets) - len(others))
    sources = [Source(label(path)) for path in paths]
    if own.zipf:
        sources.append(frequencies.source())
    return Selection(secrets, others, sources=tuple(sources))


def read_lexicon(
    path: Path,
    options: ReadOptions,
    spell: Speller,
    report: Report,
    lengths: Collection[int] | None,
) -> list[Lexeme]:
    """The playable entries of a spelling list, with their capitals and accents."""
    found: set[str] = set()
    with read_file(path, options, report.notes) as listing:
        for text, _, _ in OwnWords(options, spell, report, lengths)._playable(listing):
            found.add(text)
            if len(found) > MAX_WORDS:
                raise _too_many()
    return list(map(Lexeme, sorted(found)))


class OwnWords:
    def __init__(
        self, options: ReadOptions, spell: Speller, report: Report, lengths: Collection[int] | None
    ) -> None:
        self.options, self.spell, self.report = options, spell, report
        self.lengths = lengths or range(MIN_LENGTH, MAX_LENGTH + 1)
        self.zipf: frequencies.Zipf | None = None
        """Loaded when a file turns out to need it."""

    def _scores(self, path: Path) -> tuple[Order, Scores]:
        scores: Scores = {}
        notes: list[str] = []
        with read_file(path, self.options, notes) as listing:
            scored = self._by_number if listing.order is not Order.FILE else self._by_frequency
            self._enter(scores, scored(listing, notes), listing.order)
        self.report.notes += [f"{label(path)}: {note}" for note in notes]
        return listing.order, scores

    def _by_number(self, listing: Listing, notes: list[str]) -> Iterator[tuple[str, float]]:
        sign, last = (1, 0) if listing.order is Order.COUNT else (-1, -math.inf)
        unnumbered = 0
        for _, word, value in self._playable(listing):
            unnumbered += value is None
            yield word, last if value is None else sign * value
        if unnumbered:
            notes.append(f"Put the words that have no number last ({unnumbered:,} of them).")

    def _by_frequency(self, listing: Listing, notes: list[str]) -> Iterator[tuple[str, float]]:
        """Without a language all words tie, and so keep their order."""
        if language := self.options.language:
            self.zipf = self.zipf or frequencies.zipf_scale(language.primary)
            notes.append(f"Ranked by how common the words are in {language.name}.")
        for text, word, _ in self._playable(listing):
            yield word, self.zipf(text) if self.zipf else 0

    def _enter(self, scores: Scores, more: Iterable[tuple[str, float]], order: Order) -> None:
        for word, score in more:
            if word in scores:
                self.report.skip(LISTED_BEFORE, word)
                score = scores[word] + score if order is Order.COUNT else max(scores[word], score)
            scores[word] = score
            if len(scores) > MAX_WORDS:
                raise _too_many()

    def _playable(self, listing: Listing) -> Iterator[tuple[str, str, float | None]]:
        example, found = "", False
        lengths = self.lengths
        for cell, value in listing.entries:
            # Most entries of a long list are plain small letters, and need none of what follows.
            if cell.isascii() and cell.isalpha() and cell.islower() and len(cell) in lengths:
                found = True
                yield cell, cell, value
                continue
            text = cells.entry(cell)
            word = self.spell(text)
            if reason := _flaw(word) or (len(word) not in lengths and OTHER_LENGTH):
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


def _levelled(ranked: list[str], easy_secrets: int) -> dict[str, Level]:
    secrets, seen = dict.fromkeys(ranked, Level.NORMAL), [0] * (MAX_LENGTH + 1)
    for word in secrets:
        seen[len(word)] += 1
        if seen[len(word)] <= easy_secrets:
            secrets[word] = Level.EASY
    return secrets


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


def _too_many() -> InputError:
    return InputError(f"it has over {MAX_WORDS:,} different words. Use a shorter list.")
