"""Somebody's own words. They are checked for being playable and ranked, but never judged."""

import math
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from jotto.engine import MAX_LENGTH, Level, Spelling
from jotto.engine.alphabet import Speller
from jotto.words.building.lexicons import wordfreq_source, zipf_scale
from jotto.words.building.selection import Selection, Source
from jotto.words.contents import MIN_LENGTH, NO_GLOSS, USUAL_LENGTHS, Gloss, GuessOnlyReason
from jotto.words.importing.columns import Order
from jotto.words.importing.entries import EntryReader, Listing, Reading
from jotto.words.importing.files import label, read_file
from jotto.words.importing.hunspell.dic import DicFile, Lexeme, lexemes, outranks, with_names
from jotto.words.importing.report import LISTED_BEFORE, OTHER_LENGTH, TOO_LONG, Report, Tally
from jotto.words.importing.source import MAX_WORDS, check_words
from jotto.words.importing.table import NONE, ReadOptions
from jotto.words.languages import Language

LONGEST_ENTRY = 100
LONGEST_MEANING = 200
MOSTLY = 4 / 5
CEDILLAS_AND_COMMAS = "şţșŞŢȘ"
CEDILLA_OR_COMMA = re.compile(f"[{CEDILLAS_AND_COMMAS}]")


class Glossary:
    def __init__(self, spell: Speller) -> None:
        self._spelling = Spelling(dotless_i=spell("I") != "i")
        self._meant = {
            ord(letter): spell(letter) if letter.islower() else spell(letter).upper()
            for letter in CEDILLAS_AND_COMMAS
            if not spell(letter).isascii()
        }
        self.glosses: dict[str, Gloss] = {}
        self.written: dict[str, str] = {}
        """The new words of the file that is being read, where they are not played as written."""

    def add(self, word: str, entry: str, meaning: str) -> None:
        """A word that is listed again keeps what it had, and gains what is new."""
        old = self.glosses.get(word, NO_GLOSS)
        self.glosses[word] = Gloss(
            old.spelling,
            _extended(old.entry, entry, LONGEST_ENTRY),
            _extended(old.meaning, meaning, LONGEST_MEANING),
        )

    def listed_again(self, word: str, text: str) -> None:
        """A word that is also listed without its capital does not need one."""
        if word in self.written and self._spelling.lower(self.written[word]) == text:
            self.written[word] = text

    def looks_turkish(self) -> bool:
        """Whether a capital I was read as i among letters that say it is ı."""
        letters = "".join(self.written.values())
        is_mixed = "I" in letters and any(letter in letters for letter in "İıĞğ")
        return is_mixed and not self._spelling.dotless_i

    def end_file(self, words: int, language: Language | None) -> None:
        """Whether a capital means anything depends on how many of the file's words have one."""
        capitals = sum(not text.islower() for text in self.written.values()) / max(words, 1)
        keeps_initials = capitals <= MOSTLY or bool(language and language.capital_nouns)
        keeps_acronyms = capitals < 1 - MOSTLY
        for word, text in self.written.items():
            is_kept = keeps_acronyms if text.isupper() else keeps_initials
            spelling = text if is_kept else self._spelling.lower(text)
            if CEDILLA_OR_COMMA.search(spelling):
                spelling = spelling.translate(self._meant)
            if spelling != word:
                self.set_spelling(word, spelling)
        self.written = {}

    def set_spelling(self, word: str, spelling: str) -> None:
        old = self.glosses.get(word, NO_GLOSS)
        self.glosses[word] = Gloss(spelling, old.entry, old.meaning)


def _extended(old: str, new: str, longest: int) -> str:
    new = " ".join(new[: 2 * longest].split())
    if not new.isprintable():
        new = "".join(filter(str.isprintable, new))
    if not any(map(str.isalnum, new)) or f"; {new}; " in f"; {old}; ":
        return old
    text = f"{old}; {new}" if old else new
    return text if len(text) <= longest else f"{text[: longest - 3].rsplit(' ', 1)[0]}..."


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
                self._report.skip(LISTED_BEFORE, reading.entry or next(iter(reading.words)))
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


EASY_SECRETS = 600  # Of each length, in a list whose order is known to be by commonness.
ALL_LENGTHS = frozenset(range(MIN_LENGTH, MAX_LENGTH + 1))
LEXICON_LOSSES = (OTHER_LENGTH, TOO_LONG, LISTED_BEFORE)
"""What is bound to be skipped from the words of a whole language."""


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
    collector = Collector(spell, lengths or ALL_LENGTHS, report)
    for path in paths:
        tally = Tally(report)
        with read_file(path, options, report) as content:
            if isinstance(content, DicFile):
                found = _lexemes(content, spell, report, lengths)
                collector.add_lexemes(with_names(found, options.known_language))
                tally.close(label(path), LEXICON_LOSSES)
            else:
                collector.add_listing(content)
                tally.close(label(path))
    sources = [Source(label(path)) for path in paths]
    glosses, others = collector.glossary.glosses, collector.guesses
    easy_secrets = EASY_SECRETS
    if Order.FILE in collector.groups and options.language:
        _score_by_frequency(collector.groups[Order.FILE], glosses, options.language)
        sources.append(wordfreq_source())
        report.note(f"Ranked by how common the words are in {options.language.name}.")
    elif Order.FILE in collector.groups:
        easy_secrets = MAX_WORDS
    ranked: list[str] = []
    for scores in collector.groups.values():
        ranked += _ranked(scores, others, repeats)
    return Selection(_levelled(ranked, easy_secrets), others, glosses, tuple(sources))


def read_lexicon(
    path: Path,
    options: ReadOptions,
    spell: Speller,
    report: Report,
    lengths: Collection[int] | None,
) -> list[Lexeme]:
    """The playable entries of a spelling list, with their capitals and accents."""
    tally = Tally(report)
    options = options if options.text else replace(options, meanings=NONE)
    with read_file(path, options, report) as content:
        if isinstance(content, DicFile):
            found = _lexemes(content, spell, report, lengths)
        else:
            found = _listed(content, spell, report, lengths)
        tally.close(label(path), LEXICON_LOSSES)
    return [found[text] for text in sorted(found)]


def _lexemes(
    dic: DicFile, spell: Speller, report: Report, lengths: Collection[int] | None
) -> dict[str, Lexeme]:
    """Affixes make millions of long words, so those are left out unless they are asked for."""
    longest = dic.longest_that_fits(wanted := lengths or USUAL_LENGTHS)
    if longest < max(wanted):
        report.note(
            f"Its affixes make too many words, so those over {longest} letters were left out."
        )
    return lexemes(dic.families(longest), spell, lengths or ALL_LENGTHS, report)


def _listed(
    listing: Listing, spell: Speller, report: Report, lengths: Collection[int] | None
) -> dict[str, Lexeme]:
    reader = EntryReader(listing, spell, lengths or ALL_LENGTHS, report)
    found: dict[str, Lexeme] = {}
    for cell, _, _ in listing.entries:
        if reading := reader.read(cell):
            if new := [text for text in reading.words.values() if text not in found]:
                found.update((text, Lexeme(text)) for text in new)
                reader.count_kept(reading)
                check_words(len(found))
            else:
                report.skip(LISTED_BEFORE, cell)
    return found


def _score_by_frequency(scores: Scores, glosses: Mapping[str, Gloss], language: Language) -> None:
    zipf = zipf_scale(language.primary)
    for word in scores:
        scores[word] = zipf((word in glosses and glosses[word].spelling) or word)


def _ranked(scores: Scores, others: dict[str, GuessOnlyReason], repeats: bool) -> list[str]:
    """Ranking is the slow part of a long list, so what can be no secret goes to `others` first."""
    secrets = []
    for word in scores:
        if repeats or len(set(word)) == len(word):
            secrets.append(word)
        else:
            others[word] = GuessOnlyReason.REPEATS
    return sorted(secrets, key=scores.__getitem__, reverse=True)


def _levelled(ranked: list[str], easy_secrets: int) -> dict[str, Level]:
    secrets, seen = dict.fromkeys(ranked, Level.NORMAL), [0] * (MAX_LENGTH + 1)
    for word in secrets:
        seen[len(word)] += 1
        if seen[len(word)] <= easy_secrets:
            secrets[word] = Level.EASY
    return secrets
