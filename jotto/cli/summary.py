"""What a build says when it has finished: the things that its maker has to check."""

import math
import textwrap
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from jotto.api.dictionaries import Dictionary
from jotto.engine import Level
from jotto.english import agree, counted, printable, quote
from jotto.ui.terminal import table, wrap
from jotto.words.audit import Audit
from jotto.words.contents import Manifest
from jotto.words.dictionary import PlayableDictionary
from jotto.words.glosses import NO_GLOSS
from jotto.words.importing.report import Report
from jotto.words.languages import LANGUAGES

SHOWN_ENTRIES = 4
SAMPLED = 5000
"""The entries that are shown are spread over so many."""
SHOWN_WORDS = 8
SHOWN_COLUMNS = 12
SHOWN_TYPOS = 12
ENTRY_WIDTH = 76


def summary_lines(dictionary: Dictionary) -> list[str]:
    """Describe a dictionary that has just been built."""
    report = _report_of(dictionary)
    manifest = dictionary.playable.manifest
    lines = [line for warning in report.warnings for line in (*wrap(warning), "")]
    if manifest.is_a_language:
        lines += _language_lines(dictionary)
    else:
        lines += _list_lines(dictionary.playable)
        lines += _skipped_lines(report)
        lines += _unused_lines(report)
    totals = manifest.totals()
    if totals[Level.EASY] != totals[Level.HARD]:
        lines += ["", *counts_table(manifest)]
    if report.remarks:
        lines += ["", *(line for remark in report.remarks for line in wrap(remark))]
    return lines


def _report_of(dictionary: Dictionary) -> Report:
    return dictionary.build.report if dictionary.build else Report()


def _language_lines(dictionary: Dictionary) -> Iterator[str]:
    contents = dictionary.playable.contents()
    totals = contents.manifest.totals()
    yield f"Kept {counted(totals['guesses'], 'word')}."
    yield f"  {totals[Level.HARD]:,} can be the secret"
    for why, count in contents.reasons().items():
        yield f"  {count:,} can only be guessed ({why.label})"


def _list_lines(dictionary: PlayableDictionary) -> Iterator[str]:
    """Count the entries, and show some from all through, so that a wrong column is seen."""
    count, unexplained = _count_entries(dictionary)
    explained = count - unexplained
    kept = f"Kept {counted(count, 'entry')}"
    bare = (entry.text for entry in dictionary.entries() if not entry.meaning)
    if not explained:
        yield f"{kept}, with no meanings: {first_few(bare)}"
        return
    if unexplained:
        yield f"{kept}, {explained:,} of them with a meaning."
    else:
        yield f"{kept}, {agree(count, 'with', 'each with')} a meaning."
    first = list(islice((entry for entry in dictionary.entries() if entry.meaning), SAMPLED))
    for entry in first[:: math.ceil(len(first) / SHOWN_ENTRIES)]:
        line = f"{entry.text}: {entry.meaning}"
        yield "  " + textwrap.shorten(line, ENTRY_WIDTH, placeholder="...")
    if unexplained:
        yield f"  No meaning: {first_few(bare)}"


def _count_entries(dictionary: PlayableDictionary) -> tuple[int, int]:
    """Return how many entries there are, and how many of them have no meaning."""
    count = explained = 0
    for length in dictionary.lengths():
        glosses = dictionary.glosses_with_changes(length)
        for word in dictionary.entry_levels(length):
            entries = glosses.get(word, NO_GLOSS).entries
            count += len(entries) or 1
            for entry in entries:
                if entry.meaning:
                    explained += 1
    return count, count - explained


def _skipped_lines(report: Report) -> Iterator[str]:
    if report.skipped:
        yield f"Skipped {counted(report.skipped.total(), 'entry')}."
    for reason, count in report.skipped.most_common():
        examples = ", ".join(map(quote, report.examples[reason]))
        yield f"  {count:,} {reason}: {examples}" if examples else f"  {count:,} {reason}"


def _unused_lines(report: Report) -> Iterator[str]:
    if report.unused:
        yield f"Left {counted(len(report.unused), 'column')} unused."
    for column, (cells, example) in islice(report.unused.items(), SHOWN_COLUMNS):
        name = column if column.isdigit() else quote(column)
        yield f"  {counted(cells, 'cell')} of column {name}: {quote(example)}"


def verdict_line(dictionary: Dictionary, found: Audit) -> str:
    """Sum up a build's audit: a language's coverage, or the slips in somebody's own list."""
    if not found.language:
        return "Spelling was not checked, since the language cannot be told. Name it with --lang."
    language = LANGUAGES[found.language].name
    if dictionary.playable.manifest.is_a_language:
        accepted = f"{found.accepted:,} of {found.checked:,} common {language} words accepted"
        return f"Audit: {accepted}; {words_to_look_at(found)}."
    if not found.checked_spelling:
        return "Spelling was not checked. For that, use jotto dict audit."
    if not found.typos:
        return f"Every word is in the {language} dictionary."
    names = typo_names(found)
    if len(names) > SHOWN_TYPOS:
        names[SHOWN_TYPOS:] = [f"and {len(names) - SHOWN_TYPOS:,} more that jotto dict audit lists"]
    return printable(f"Not in the {language} dictionary, so check: {', '.join(names)}.")


def typo_names(found: Audit) -> list[str]:
    """Name each slip, as "jardain (jardin?)". Those with a near spelling come first."""
    corrected = [f"{text} ({near}?)" for text, near in found.typos.items() if near]
    return corrected + [text for text, near in found.typos.items() if not near]


def words_to_look_at(found: Audit) -> str:
    count = len(found.suspect)
    return f"{counted(count, 'word')} to look at" if count else "no word to look at"


def summary_json(dictionary: Dictionary) -> dict[str, Any]:
    report = _report_of(dictionary)
    playable = dictionary.playable
    skipped = {
        reason: {"count": count, "examples": report.examples[reason]}
        for reason, count in report.skipped.items()
    }
    trimmed = {
        kind: {"count": count, "examples": [each._asdict() for each in report.trimmings[kind]]}
        for kind, count in report.trimmed.items()
    }
    glosses = map(playable.glosses_with_changes, playable.lengths())
    return playable.manifest.fields() | {
        "name": dictionary.name,
        "kept": playable.manifest.totals()["guesses"] - report.borrowed.total(),
        "kept_entries": report.kept_entries,
        "meanings": sum(bool(gloss.meaning) for some in glosses for gloss in some.values()),
        "skipped": skipped,
        "trimmed": trimmed,
        "unused": {column: each._asdict() for column, each in report.unused.items()},
        "warnings": report.warnings,
        "notes": report.remarks,
    }


def audit_json(found: Audit) -> dict[str, Any]:
    """Return the keys that every audit has."""
    return {
        "language": found.language or None,
        "checked": found.checked,
        "accepted": found.accepted,
        "typos": [{"word": text, "nearest": near or None} for text, near in found.typos.items()],
    }


def counts_table(manifest: Manifest) -> list[str]:
    """Tabulate the lengths that an ordinary game can play."""
    rows = [[size, *counts.values()] for size, counts in manifest.counts.items() if counts["hard"]]
    return table(["Length", "Easy", "Normal", "Hard", "Guesses"], rows)


def first_few(words: Iterable[str], most: int = SHOWN_WORDS) -> str:
    """List the first few words, with an ellipsis if there are more."""
    shown = list(islice(words, most + 1))
    return ", ".join(shown[:most]) + (", ..." if shown[most:] else "")
