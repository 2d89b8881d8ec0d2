"""Gathering the words of several files, each word once, with what ranks it and its gloss."""

import math
from collections.abc import Collection, Iterable

from jotto.words.building.selection import Lexeme
from jotto.words.lists import GuessOnlyReason
from jotto.words.reading import reasons
from jotto.words.reading.entries import EntryReader, Reading
from jotto.words.reading.glossary import Glossary
from jotto.words.reading.lexemes import outranks
from jotto.words.reading.listing import Listing
from jotto.words.reading.ranking import Order
from jotto.words.reading.source import MAX_WORDS, check_words
from jotto.words.report import Report
from jotto.words.speller import Speller

Scores = dict[str, float]
"""Words in the order of their files, each with a number that is higher for a commoner word."""


class Collector:
    def __init__(self, spell: Speller, lengths: Collection[int], report: Report) -> None:
        self._spell, self._lengths, self._report = spell, lengths, report
        self.groups: dict[object, Scores] = {}
        """Words that can be compared: all with counts, all with no number, or one file's ranks."""
        self.guesses: dict[str, GuessOnlyReason] = {}
        """The words that a dictionary has marked as no secrets."""
        self.glossary = Glossary(spell)

    def add_listing(self, listing: Listing) -> None:
        scores = self.groups.setdefault(
            object() if listing.order is Order.RANK else listing.order, {}
        )
        before = len(scores)
        unnumbered = self._gather(listing, scores)
        check_words(sum(map(len, self.groups.values())))
        if self.glossary.looks_turkish():
            self._report.note(
                "Read I as the capital of i. If the words are Turkish, use --lang tr."
            )
        if self.glossary.written:
            self.glossary.end_file(len(scores) - before, listing.language())
        if unnumbered and listing.order is not Order.FILE:
            self._report.note(f"Put the words that have no number last ({unnumbered:,} of them).")

    def _gather(self, listing: Listing, scores: Scores) -> int:
        """Returns how many entries had no number. This loop is most of a long import's time."""
        order, lengths, written = listing.order, self._lengths, self.glossary.written
        reader = EntryReader(listing, self._spell, lengths, self._report)
        sign, no_number = (-1, -math.inf) if order is Order.RANK else (1, 0)
        is_alone = len(self.groups) == 1 and not self.guesses
        bare = unnumbered = 0
        for cell, number, meaning in listing.entries:
            score = no_number if number is None else sign * number
            is_plain = cell.isascii() and cell.isalpha() and cell.islower() and len(cell) in lengths
            word = cell if is_plain else reader.bare_word(cell)
            if word and is_alone and not meaning and word not in scores:
                scores[word] = score
                bare += 1
                if word != cell:
                    written[word] = cell
            elif not (reading := reader.read(cell)):
                continue
            elif self._enter(reading, meaning, scores, score, order):
                reader.count_kept(reading)
            else:
                self._report.skip(reasons.LISTED_BEFORE, reading.entry or next(iter(reading.words)))
            unnumbered += number is None
            if bare > MAX_WORDS:
                break
        self._report.kept_entries += bare
        return unnumbered

    def add_lexemes(self, lexemes: Iterable[Lexeme]) -> None:
        """Several spellings can make one word, as the name Mark and the noun mark do."""
        best: dict[str, Lexeme] = {}
        for lexeme in lexemes:
            word = self._spell(lexeme.text)
            if word not in best or outranks(lexeme.flaw, best[word].flaw):
                best[word] = lexeme
        scores = self.groups.setdefault(Order.FILE, {})
        for word, lexeme in best.items():
            if self._group_of(word) is not None:
                continue
            if lexeme.flaw:
                self.guesses[word] = lexeme.flaw
            else:
                scores[word] = 0
                self.guesses.pop(word, None)
            if lexeme.text != word and not lexeme.stem:
                self.glossary.set_spelling(word, lexeme.text)

    def _enter(
        self, reading: Reading, meaning: str, own: Scores, score: float, order: Order
    ) -> bool:
        """Whether the entry has a new word. A word stays in the group that had it first."""
        is_new = False
        for word, text in reading.words.items():
            scores = self._group_of(word)
            if scores is None:
                own[word], is_new = score, True
                check_words(len(own))
                self.guesses.pop(word, None)
                if text != word:
                    self.glossary.written[word] = text
            else:
                self.glossary.listed_again(word, text)
                if scores is own:
                    own[word] = own[word] + score if order is Order.COUNT else max(own[word], score)
            if meaning or reading.entry:
                self.glossary.add(word, reading.entry, meaning)
        return is_new

    def _group_of(self, word: str) -> Scores | None:
        for scores in self.groups.values():
            if word in scores:
                return scores
        return None
