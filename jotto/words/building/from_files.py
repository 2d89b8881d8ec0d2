"""Somebody's own words. They are checked for being playable and ranked, but never judged."""

import math
import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from jotto.engine import MAX_LENGTH, InputError, Level, Spelling, repeats_a_symbol
from jotto.engine.alphabet import Speller
from jotto.english import counted, listed, quote
from jotto.files import STANDARD_STREAM
from jotto.words.building.glossary import Glossary
from jotto.words.building.lexicons import wordfreq_source, zipf_scale
from jotto.words.building.selection import Selection, Source
from jotto.words.contents import MIN_LENGTH, USUAL_LENGTHS, GuessOnlyReason
from jotto.words.glosses import (
    LONGEST_ENTRY,
    LONGEST_MEANING,
    Gloss,
    GlossEntry,
    tidied,
)
from jotto.words.importing.columns import RankedBy
from jotto.words.importing.entries import EntryReader, EntryWords, Listing
from jotto.words.importing.file_kinds import label, read_file
from jotto.words.importing.hunspell.dic import DicFile, Lexeme, lexemes, outranks, with_names
from jotto.words.importing.identification import fits
from jotto.words.importing.report import LISTED_BEFORE, TOO_LONG, FileTally, Report
from jotto.words.importing.source import MAX_WORDS, check_words
from jotto.words.importing.table import NONE, ReadOptions
from jotto.words.importing.word_table import WordTable
from jotto.words.languages import Language

Scores = dict[str, float]
"""Words in the order of their files, each with a number that is higher for a commoner word."""


class Collector:
    """Gathers the words of all the files of a build, with their scores and glosses."""

    def __init__(
        self, options: ReadOptions, spell: Speller, lengths: Collection[int], report: Report
    ) -> None:
        self._options = options
        self._spell = spell
        self._lengths = lengths
        self._report = report
        self.groups: dict[object, Scores] = {}
        """Words that can be compared: all with counts, all with no number, or one table's ranks."""
        self.guesses: dict[str, GuessOnlyReason] = {}
        """The words that a dictionary has marked as no secrets."""
        self.phrases: dict[str, None] = {}
        """The entries that an ordinary game does not draw, since they are more than one word."""
        self.levels: dict[str, Level] = {}
        """Those that jotto's own table gives."""
        self.glossary = Glossary(spell)
        self.has_read_a_word_table = False

    def add_file(self, tables: Iterable[Listing | WordTable]) -> None:
        """Collect the entries of every table of one file."""
        before = self._count()
        last = None
        for table in tables:
            if isinstance(table, WordTable):
                self._add_word_table(table)
            else:
                self._add_listing(table)
                last = table
            check_words(self._count())
        self._report.table, glossary = "", self.glossary
        if glossary.looks_turkish():
            self._report.note(
                "Read I as the capital of i. If the words are Turkish, use --lang tr."
            )
        if glossary.written:
            glossary.end_file(self._count() - before, last.language() if last else None)
        self._note_folded()

    def _count(self) -> int:
        return sum(map(len, self.groups.values())) + len(self.phrases)

    def _note_folded(self) -> None:
        unbroken = Spelling(phrases=True).normalise
        pairs = [pair for pair in self.glossary.folded if len(set(map(unbroken, pair))) > 1]
        self.glossary.folded = []
        if pairs:
            more = f", as do {counted(len(pairs) - 1, 'more pair')}" if pairs[1:] else ""
            self._report.note(
                f"{listed(map(quote, pairs[0]))} make one word with two entries{more}. "
                "To make two words of them, use --keep-accents."
            )

    def _reader(self, listing: Listing) -> EntryReader:
        # A list with counts is a corpus of some kind, and its phrases are nobody's choice.
        keeps_phrases = listing.order is not RankedBy.COUNT
        return EntryReader(
            listing, self._options, self._spell, self._lengths, self._report, keeps_phrases
        )

    def _add_listing(self, listing: Listing) -> None:
        """Add the entries of one table.

        This loop is most of a long import's time. So a new word that is alone in its cell, as
        nearly all in a corpus are, takes a short way that makes no objects.
        """
        order = listing.order
        lengths = self._lengths
        written = self.glossary.written
        scores = self.groups.setdefault(object() if order is RankedBy.RANK else order, {})
        reader = self._reader(listing)
        sign, no_number = (-1, -math.inf) if order is RankedBy.RANK else (1, 0)
        is_only_group = len(self.groups) == 1 and not self.guesses
        bare = unnumbered = 0
        for cell, number, meaning in listing.entries:
            score = no_number if number is None else sign * number
            word = ""
            if is_only_group and not meaning:
                is_plain = cell.isascii() and cell.isalpha() and cell.islower()
                word = cell if is_plain and len(cell) in lengths else reader.bare_word(cell)
            if word and word not in scores and word not in self.phrases:
                scores[word] = score
                bare += 1
                if word != cell:
                    written[word] = cell
            elif reading := reader.read(cell):
                self._enter(reader, reading, meaning, scores, score, order)
            else:
                continue
            if number is None:
                unnumbered += 1
            if len(scores) > MAX_WORDS:
                break
        self._report.kept_entries += bare
        if unnumbered and order is not RankedBy.FILE:
            self._report.note(f"Put the words that have no number last ({unnumbered:,} of them).")

    def _add_word_table(self, table: WordTable) -> None:
        """Add the rows of jotto's own table, keeping its order, its levels and its capitals."""
        self.has_read_a_word_table = True
        scores = self.groups.setdefault(object(), {})
        reader = self._reader(Listing((), RankedBy.RANK, lambda: self._options.known_language))
        stated = [(row, reader.read_stated(row.word, row.entry)) for row in table.rows]
        readings = [(row, reading) for row, reading in stated if reading]
        draws_phrases = any(row.level and reading.phrases for row, reading in readings)
        for row, reading in readings:
            if draws_phrases:
                reading = reading._replace(phrases=frozenset())
            self._enter(reader, reading, row.meaning, scores, -len(scores), RankedBy.RANK)
            if row.level:
                self.levels |= dict.fromkeys(reading.words, Level(row.level))
        self.glossary.spellings |= self.glossary.written
        self.glossary.written = {}

    def add_lexemes(self, lexemes: Iterable[Lexeme]) -> None:
        """Add a lexicon's words.

        Where several spellings make one, as Mark and mark do, keep the best.
        """
        best: dict[str, Lexeme] = {}
        for lexeme in lexemes:
            word = self._spell(lexeme.text)
            if word not in best or outranks(lexeme.flaw, best[word].flaw):
                best[word] = lexeme
        scores = self.groups.setdefault(RankedBy.FILE, {})
        for word, lexeme in best.items():
            if self._group_of(word) is not None:
                continue
            if lexeme.flaw:
                self.guesses[word] = lexeme.flaw
            else:
                scores[word] = 0
                self.guesses.pop(word, None)
            if lexeme.text != word and not lexeme.stem:
                self.glossary.spellings[word] = lexeme.text

    def _enter(
        self,
        reader: EntryReader,
        reading: EntryWords,
        meaning: str,
        own: Scores,
        score: float,
        order: RankedBy,
    ) -> None:
        """Add the words of one entry. A word stays in the group that had it first."""
        entry = GlossEntry(tidied(reading.entry, LONGEST_ENTRY), tidied(meaning, LONGEST_MEANING))
        is_new = False
        for word, text in reading.words.items():
            scores = self._group_of(word)
            if word in reading.phrases:
                is_new |= self._enter_phrase(word, text, entry, is_a_word_too=scores is not None)
                continue
            if scores is None:
                own[word] = score
                is_new = True
                self._enter_word(word, text, entry)
                continue
            is_new |= self.glossary.add_again(word, text, entry)
            if scores is own:
                own[word] = own[word] + score if order is RankedBy.COUNT else max(own[word], score)
        if is_new:
            reader.count_kept(reading)
        else:
            self._report.skip(LISTED_BEFORE, reading.entry or next(iter(reading.words.values())))

    def _enter_word(self, word: str, text: str, entry: GlossEntry) -> None:
        self.guesses.pop(word, None)
        if word in self.phrases:  # As "anyone" is, after "any one".
            del self.phrases[word]
            self.glossary.add_before(word, text, entry)
        else:
            self.glossary.add(word, text, entry)

    def _enter_phrase(
        self, word: str, text: str, entry: GlossEntry, *, is_a_word_too: bool
    ) -> bool:
        """Keep a phrase, and say whether it adds anything to the list."""
        if is_a_word_too or word in self.phrases:
            return self.glossary.add_again(word, text, entry)
        self.phrases[word] = None
        self.glossary.add(word, text, entry)
        return True

    def _group_of(self, word: str) -> Scores | None:
        for scores in self.groups.values():
            if word in scores:
                return scores
        return None


EASY_SECRETS = 600
"""How many secrets of each length are easy, in a list that is known to be ranked."""
ALL_LENGTHS = frozenset(range(MIN_LENGTH, MAX_LENGTH + 1))
LEXICON_LOSSES = (TOO_LONG,)
"""What is bound to be skipped from the words of a whole language."""


class GivenRows(NamedTuple):
    """Entries that a program supplies, each with its meaning."""

    rows: Sequence[tuple[str, str]]


GIVEN_ROWS = "the given rows"


def from_files(
    paths: Sequence[Path | GivenRows],
    options: ReadOptions,
    spell: Speller,
    report: Report,
    *,
    repeats: bool,
    lengths: Collection[int] | None,
    by_frequency: bool = True,
) -> Selection:
    """Read somebody's word files into a selection.

    Counts add up across files. Lists that are ranked in different ways follow each other.
    """
    collector = Collector(options, spell, lengths or ALL_LENGTHS, report)
    sources = []
    for path in paths:
        if isinstance(path, GivenRows):
            _collect_rows(path, collector, options, report)
            sources.append(Source(GIVEN_ROWS))
        else:
            _collect_file(path, collector, options, spell, report, lengths)
            sources.append(Source(label(path)))
    glosses = collector.glossary.glosses()
    others = collector.guesses | dict.fromkeys(collector.phrases, GuessOnlyReason.PHRASE)
    easy_secrets = EASY_SECRETS
    if RankedBy.FILE in collector.groups and options.language and by_frequency:
        _score_by_frequency(collector.groups[RankedBy.FILE], glosses, options.language)
        sources.append(wordfreq_source())
    elif RankedBy.FILE in collector.groups:
        easy_secrets = MAX_WORDS
    ranked: list[str] = []
    repeats |= any(map(repeats_a_symbol, collector.levels))
    for scores in collector.groups.values():
        ranked += _ranked(scores, others, repeats)
    levels = _levelled(ranked, easy_secrets) | collector.levels
    return Selection(levels, others, glosses, tuple(sources))


def _collect_file(
    path: Path,
    collector: Collector,
    options: ReadOptions,
    spell: Speller,
    report: Report,
    lengths: Collection[int] | None,
) -> None:
    """Read one file into the collector, and report what was skipped in it."""
    tally = FileTally(report)
    with read_file(path, options, report) as content:
        if isinstance(content, DicFile):
            found = _lexemes(content, spell, report, lengths)
            collector.add_lexemes(with_names(found, options.known_language))
            tally.close(label(path), LEXICON_LOSSES)
            return
        collector.add_file(content)
        tally.close(label(path))
    if collector.has_read_a_word_table and report.table_saved is None:
        is_piped = path == STANDARD_STREAM or not path.is_file()
        report.table_saved = time.time() if is_piped else path.stat().st_mtime


def _collect_rows(
    given: GivenRows, collector: Collector, options: ReadOptions, report: Report
) -> None:
    def language() -> Language | None:
        return options.known_language or fits([text for text, _ in given.rows]).plain

    entries = ((text.strip(), None, meaning) for text, meaning in given.rows)
    tally = FileTally(report)
    try:
        with report.reading(GIVEN_ROWS):
            collector.add_file([Listing(entries, RankedBy.FILE, cache(language))])
            tally.close(GIVEN_ROWS)
    except InputError as error:
        raise InputError(f"Cannot use {GIVEN_ROWS}: {error}") from None


def read_lexicon(
    path: Path,
    options: ReadOptions,
    spell: Speller,
    report: Report,
    lengths: Collection[int] | None,
) -> list[Lexeme]:
    """Return the playable entries of a spelling list, with their capitals and accents."""
    tally = FileTally(report)
    options = options if options.text else replace(options, meanings=NONE)
    with read_file(path, options, report) as content:
        if isinstance(content, DicFile):
            found = _lexemes(content, spell, report, lengths)
        else:
            found = _listed(content, options, spell, report, lengths)
        tally.close(label(path), LEXICON_LOSSES)
    return [found[text] for text in sorted(found)]


def _lexemes(
    dic: DicFile, spell: Speller, report: Report, lengths: Collection[int] | None
) -> dict[str, Lexeme]:
    """Expand a Hunspell dictionary. Long words run to millions, so they must be asked for."""
    wanted = lengths or USUAL_LENGTHS
    longest = dic.longest_that_fits(wanted)
    if longest < max(wanted):
        report.note(
            f"Its affixes make too many words, so those over {longest} letters were left out."
        )
    return lexemes(dic.families(longest), spell, lengths or ALL_LENGTHS, report)


def _listed(
    tables: Iterable[Listing | WordTable],
    options: ReadOptions,
    spell: Speller,
    report: Report,
    lengths: Collection[int] | None,
) -> dict[str, Lexeme]:
    """Return a lexeme for each different word in some tables, by its spelling."""
    found: dict[str, Lexeme] = {}
    for table in tables:
        if isinstance(table, WordTable):
            cells = ((row.word or row.entry, None, "") for row in table.rows)
            table = Listing(cells, RankedBy.FILE, lambda: options.known_language)
        reader = EntryReader(table, options, spell, lengths or ALL_LENGTHS, report)
        for reading in filter(None, (reader.read(cell) for cell, _, _ in table.entries)):
            if new := [text for text in reading.words.values() if text not in found]:
                found.update((text, Lexeme(text)) for text in new)
                reader.count_kept(reading)
                check_words(len(found))
            else:
                report.skip(LISTED_BEFORE, reading.entry or next(iter(reading.words)))
    return found


def _score_by_frequency(scores: Scores, glosses: Mapping[str, Gloss], language: Language) -> None:
    zipf = zipf_scale(language.primary)
    for word in scores:
        scores[word] = zipf((word in glosses and glosses[word].spelling) or word)


def _ranked(scores: Scores, others: dict[str, GuessOnlyReason], repeats: bool) -> list[str]:
    """Return the words that can be secrets, the commonest first, and put the rest in `others`."""
    secrets = []
    for word in scores:
        if repeats or len(set(word)) == len(word):
            secrets.append(word)
        else:
            others[word] = GuessOnlyReason.REPEATS
    return sorted(secrets, key=scores.__getitem__, reverse=True)


def _levelled(ranked: list[str], easy_secrets: int) -> dict[str, Level]:
    secrets = dict.fromkeys(ranked, Level.NORMAL)
    seen = [0] * (MAX_LENGTH + 1)
    for word in secrets:
        seen[len(word)] += 1
        if seen[len(word)] <= easy_secrets:
            secrets[word] = Level.EASY
    return secrets
