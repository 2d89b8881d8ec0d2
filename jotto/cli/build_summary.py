"""What a build kept and what it did not, in lines and in JSON."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from jotto.cli.output import table, wrap
from jotto.engine import Level
from jotto.engine.phrases import counted, listed, quote
from jotto.words.folder import Contents
from jotto.words.lists import GuessOnlyReason
from jotto.words.manifest import Manifest
from jotto.words.report import Report

SHOWN_WORDS = 5
SHOWN_TRIMMINGS = 2
UNSHOWN = (GuessOnlyReason.BLOCKED, GuessOnlyReason.UNSUITABLE)


def summary_json(contents: Contents, report: Report) -> dict[str, Any]:
    skipped = {
        reason: {"count": count, "examples": report.examples[reason]}
        for reason, count in report.skipped.items()
    }
    trimmed = {
        kind: {"count": count, "examples": [each._asdict() for each in report.trimmings[kind]]}
        for kind, count in report.trimmed.items()
    }
    return contents.manifest.fields() | {
        "kept": contents.manifest.totals()["guesses"] - report.borrowed.total(),
        "kept_entries": report.kept_entries,
        "meanings": _meanings(contents),
        "skipped": skipped,
        "trimmed": trimmed,
        "warnings": report.warnings,
        "notes": [*report.notes, *report.advice],
    }


def summary_lines(contents: Contents, report: Report) -> list[str]:
    return [
        *(line for warning in report.warnings for line in (*wrap(warning), "")),
        *_kept_lines(contents, report),
        *_trimmed_lines(report),
        *_skipped_lines(report),
        "",
        *counts_table(contents.manifest),
        "",
        *(line for note in (*report.notes, *report.advice) for line in wrap(note)),
    ]


def _kept_lines(contents: Contents, report: Report) -> Iterator[str]:
    totals, reasons = contents.manifest.totals(), contents.reasons() - report.borrowed
    borrowed, write = report.borrowed.total(), contents.manifest.alphabet.write
    lists = sorted((words.secrets for words in contents.words.values()), key=len, reverse=True)
    more = f", and {borrowed:,} more as further guesses" if borrowed else ""
    yield f"Kept {counted(totals['guesses'] - borrowed, 'word')}{more}."
    yield f"  {totals[Level.HARD]:,} can be the secret: {some(map(write, chain(*lists)))}"
    for why, count in reasons.items():
        words = (word for each in contents.words.values() for word in each.others.get(why, ()))
        shown = "" if why in UNSHOWN else f": {some(map(write, words))}"
        yield f"  {count:,} can only be guessed ({why.label}){shown}"


def _meanings(contents: Contents) -> int:
    return sum(bool(gloss.meaning) for gloss in contents.glosses.values())


def _trimmed_lines(report: Report) -> Iterator[str]:
    if report.trimmed:
        yield f"Trimmed {_entries(report.trimmed_entries)}."
    for kind, count in report.trimmed.most_common():
        examples = report.trimmings[kind][:SHOWN_TRIMMINGS]
        shown = ", ".join(f"{quote(entry)} to {listed(words)}" for entry, words in examples)
        yield f"  {count:,} {kind}: {shown}"


def _skipped_lines(report: Report) -> Iterator[str]:
    if report.skipped:
        yield f"Skipped {_entries(report.skipped.total())}."
    for reason, count in report.skipped.most_common():
        shown = ", ".join(map(quote, report.examples[reason]))
        yield f"  {count:,} {reason}{': ' if shown else ''}{shown}"


def _entries(count: int) -> str:
    return f"{count:,} {'entry' if count == 1 else 'entries'}"


def counts_table(manifest: Manifest) -> list[str]:
    """The lengths that can be played."""
    rows = [[size, *counts.values()] for size, counts in manifest.counts.items() if counts["hard"]]
    return table(["Length", "Easy", "Normal", "Hard", "Guesses"], rows)


def some(words: Iterable[str], most: int = SHOWN_WORDS) -> str:
    shown = list(islice(words, most + 1))
    return ", ".join(shown[:most]) + (", ..." if shown[most:] else "")
