"""From a listing's entries to words that can be played."""

import unicodedata
from collections.abc import Collection
from typing import NamedTuple

from jotto.words.reading import cells, reasons
from jotto.words.reading.listing import Listing
from jotto.words.reading.vocabulary.grammar import Trim
from jotto.words.reading.vocabulary.grammars import grammar_of
from jotto.words.reading.vocabulary.marks import is_bare
from jotto.words.reading.vocabulary.trimming import trimmed
from jotto.words.report import Report
from jotto.words.speller import Speller


class Reading(NamedTuple):
    words: dict[str, str]
    """Each as it is played, and as it is written."""
    entry: str = ""
    """Without its layout, if anything else was trimmed."""
    trims: frozenset[Trim] = frozenset()


class EntryReader:
    """Reads the entries of one file, and counts those that it skips."""

    def __init__(
        self, listing: Listing, spell: Speller, lengths: Collection[int], report: Report
    ) -> None:
        self._language = listing.language
        self._spell, self._lengths, self._report = spell, lengths, report

    def bare_word(self, cell: str) -> str:
        """The word, if the cell is nothing else and it can be played."""
        if not (is_bare(cell) and unicodedata.is_normalized("NFKC", cell)):
            return ""
        word = self._spell(cell)
        return "" if reasons.flaw(word, self._lengths) else word

    def read(self, cell: str) -> Reading | None:
        if word := self.bare_word(cell):
            return Reading({word: cell})
        entry = cells.entry(cell)
        texts, trims = trimmed(entry, grammar_of(self._language()))
        words: dict[str, str] = {}
        for text in texts or [entry]:
            text = unicodedata.normalize("NFKC", text)
            words.setdefault(self._spell(text), text)
        flaws = {word: reasons.flaw(word, self._lengths) for word in words}
        if all(flaws.values()):
            self._report.skip(next(iter(flaws.values())), cell)
            return None
        playable = {word: text for word, text in words.items() if not flaws[word]}
        return Reading(playable, entry if trims else "", trims)

    def count_kept(self, reading: Reading) -> None:
        self._report.kept_entries += 1
        if reading.trims:
            self._report.trim(reading.trims, reading.entry, list(reading.words.values()))
