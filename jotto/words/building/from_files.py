"""Somebody's own words. They are checked for being playable and ranked, but never judged."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from jotto.engine import MAX_LENGTH, Level
from jotto.words.building import frequencies
from jotto.words.building.selection import OTHER_LENGTH, Lexeme, Selection, Source
from jotto.words.glosses import Gloss
from jotto.words.languages import Language
from jotto.words.lists import MIN_LENGTH, USUAL_LENGTHS, GuessOnlyReason
from jotto.words.reading.collector import Collector, Scores
from jotto.words.reading.entries import EntryReader
from jotto.words.reading.files import label, read_file
from jotto.words.reading.formats.dic import DicFile
from jotto.words.reading.lexemes import lexemes, with_names
from jotto.words.reading.listing import Listing
from jotto.words.reading.ranking import Order
from jotto.words.reading.reasons import LISTED_BEFORE, TOO_LONG
from jotto.words.reading.source import MAX_WORDS, check_words
from jotto.words.reading.table import NONE, ReadOptions
from jotto.words.reading.tally import Tally
from jotto.words.report import Report
from jotto.words.speller import Speller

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
        sources.append(frequencies.source())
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
    zipf = frequencies.zipf_scale(language.primary)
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
