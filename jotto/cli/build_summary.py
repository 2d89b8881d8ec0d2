"""What a build kept and what it did not, in lines and in JSON."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from jotto.cli.output import table, wrap
from jotto.engine import Level
from jotto.engine.phrases import counted, quote
from jotto.words.folder import Contents
from jotto.words.lists import GuessOnlyReason
from jotto.words.manifest import Manifest
from jotto.words.report import Report

SHOWN_WORDS = 5
UNSHOWN = (GuessOnlyReason.BLOCKED, GuessOnlyReason.UNSUITABLE)


def summary_json(contents: Contents, report: Report) -> dict[str, Any]:
    skipped = {
        reason: {"count": count, "examples": report.examples[reason]}
        for reason, count in report.skipped.items()
    }
    kept = contents.manifest.totals()["guesses"] - report.borrowed.total()
    notes = [*report.notes, *report.advice]
    return contents.manifest.fields() | {"kept": kept, "skipped": skipped, "notes": notes}


def summary_lines(contents: Contents, report: Report) -> list[str]:
    totals, reasons = contents.manifest.totals(), contents.reasons() - report.borrowed
    borrowed, write = report.borrowed.total(), contents.manifest.alphabet.write
    first = max((words.secrets for words in contents.words.values()), key=len)
    lines = [
        f"Kept {counted(totals['guesses'] - borrowed, 'word')}"
        + (f", and {borrowed:,} more as further guesses." if borrowed else "."),
        f"  {totals[Level.HARD]:,} can be the secret: {some(map(write, first))}",
    ]
    for why, count in reasons.items():
        words = (word for each in contents.words.values() for word in each.others.get(why, ()))
        shown = "" if why in UNSHOWN else f": {some(map(write, words))}"
        lines.append(f"  {count:,} can only be guessed ({why.label}){shown}")
    if report.skipped:
        total = report.skipped.total()
        lines.append(f"Skipped {total:,} {'entry' if total == 1 else 'entries'}.")
    for reason, count in report.skipped.most_common():
        shown = ", ".join(map(quote, report.examples[reason]))
        lines.append(f"  {count:,} {reason}{': ' if shown else ''}{shown}")
    notes = (line for note in (*report.notes, *report.advice) for line in wrap(note))
    return [*lines, "", *counts_table(contents.manifest), "", *notes]


def counts_table(manifest: Manifest) -> list[str]:
    """The lengths that can be played."""
    rows = [[size, *counts.values()] for size, counts in manifest.counts.items() if counts["hard"]]
    return table(["Length", "Easy", "Normal", "Hard", "Guesses"], rows)


def some(words: Iterable[str], most: int = SHOWN_WORDS) -> str:
    shown = list(islice(words, most + 1))
    return ", ".join(shown[:most]) + (", ..." if shown[most:] else "")
