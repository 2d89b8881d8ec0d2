"""`jotto dict build` and `remove`, whose options and summary the word-list script shares."""

import inspect
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer

from jotto.cli.output import AsJson, emit, examples, progress, say, table, wrap
from jotto.cli.signatures import posing_as
from jotto.engine import InputError, Level
from jotto.engine.phrases import counted, listed, printable, quote
from jotto.store.folders import data_folder
from jotto.words import folder, open_dictionary, shelf
from jotto.words.building import pipeline
from jotto.words.building.plan import Plan
from jotto.words.building.report import Report
from jotto.words.folder import Contents
from jotto.words.languages import find_language
from jotto.words.lists import Why
from jotto.words.manifest import Manifest
from jotto.words.reading.table import Hints

SHOWN_WORDS = 5

NewName = Annotated[str, typer.Argument(metavar="NAME", help="The name to play it by.")]


def _option(flag: str, metavar: str, text: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=text, show_default=False)


def plan_from(
    files: Annotated[
        list[Path] | None,
        _option("--from", "FILE", "A word file, or - for standard input. Can be repeated."),
    ] = None,
    lang: Annotated[
        str | None,
        _option("--lang", "CODE", "A language to build, such as de; with --from, to rank by."),
    ] = None,
    base: Annotated[
        str | None, _option("--base", "NAME", "A dictionary whose words are legal guesses too.")
    ] = None,
    lexicon: Annotated[
        Path | None, _option("--lexicon", "FILE", "Your own spelling list for the language.")
    ] = None,
    recipe: Annotated[
        Path | None, _option("--recipe", "FILE", "Your own thresholds and block list for it.")
    ] = None,
    fold_accents: Annotated[
        bool | None,
        typer.Option(
            "--fold-accents/--keep-accents",
            help="Whether é counts as e. The language decides if you do not.",
            show_default=False,
        ),
    ] = None,
    column: Annotated[
        str | None, _option("--column", "COLUMN", "The words' heading or column number, or all.")
    ] = None,
    counts: Annotated[
        str | None, _option("--counts", "COLUMN", "The column that is highest for common words.")
    ] = None,
    ranks: Annotated[
        str | None, _option("--ranks", "COLUMN", "The column that is lowest for common words.")
    ] = None,
    sheet: Annotated[
        str | None, _option("--sheet", "SHEET", "The workbook's sheet, by name or number.")
    ] = None,
    encoding: Annotated[
        str | None, _option("--encoding", "NAME", "The file's encoding, such as cp1250.")
    ] = None,
) -> Plan:
    """The options that name a dictionary's sources."""
    language = None if lang is None else find_language(lang)
    return Plan(
        files=files or (),
        hints=Hints(column, counts, ranks, sheet, encoding, language),
        lexicon=lexicon,
        base=None if base is None else open_dictionary(base, data_folder()),
        fold_accents=fold_accents,
        recipe=recipe,
    )


def with_plan(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options of `plan_from` in place of its first parameter."""
    shared = inspect.signature(plan_from).parameters
    _, *own = inspect.signature(command).parameters.values()

    def run(**given: Any) -> None:
        command(plan_from(**{name: given.pop(name) for name in shared}), **given)

    return posing_as(command, run, [*shared.values(), *own])


@examples(
    "jotto dict build week3 --from words.xlsx --base en",
    "jotto dict build french --from vocabulary.csv --column French --fold-accents",
    "jotto dict build de --lang de",
)
@with_plan
def build(
    plan: Plan,
    name: NewName,
    force: Annotated[bool, typer.Option("--force", help="Replace one of that name.")] = False,
    as_json: AsJson = False,
) -> None:
    """Build a dictionary from word files or from a language.

    It reads lists, CSV, TSV, xlsx, JSON, Hunspell and Anki files, gzipped or not.
    """
    place = shelf.place_for(name, data_folder())
    folder.check_replaceable(place, force=force)
    with progress(f"Building {place.name}") as advance:
        contents, report = pipeline.build(plan, advance)
        folder.write(place, contents, force=force)
    if as_json:
        skipped = {
            reason: {"count": count, "examples": report.examples[reason]}
            for reason, count in report.skipped.items()
        }
        kept = contents.manifest.totals()["guesses"] - report.borrowed.total()
        summary = {"name": place.name, "kept": kept, "skipped": skipped, "notes": report.notes}
        emit(contents.manifest.fields() | summary)
    else:
        say(*summarise(contents, report), f"Play it with: jotto play --dict {place.name}")


@examples("jotto dict remove week3")
def remove(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A dictionary that you built.")],
    as_json: AsJson = False,
) -> None:
    """Delete a dictionary that you built. Your word files, and your add and ban, are kept."""
    place = shelf.place_for(name, data_folder())
    if not place.exists() and not folder.locate(place):
        raise InputError(f"You have built no dictionary {quote(name)}. See: jotto dict list")
    left = folder.remove(place)
    if as_json:
        emit({"name": place.name, "left": list(map(str, left))})
        return
    say(f"Removed {place.name}.")
    if left:
        say(printable(f"Left {listed(left)}, which jotto did not write."))


def counts_table(manifest: Manifest) -> list[str]:
    """The lengths that can be played."""
    rows = [[size, *counts.values()] for size, counts in manifest.counts.items() if counts["hard"]]
    return table(["Length", "Easy", "Normal", "Hard", "Guesses"], rows)


def summarise(contents: Contents, report: Report) -> list[str]:
    """What was kept and what was not, stage by stage."""
    totals, reasons = contents.manifest.totals(), contents.reasons() - report.borrowed
    borrowed = report.borrowed.total()
    first = max((words.secrets for words in contents.words.values()), key=len)
    lines = [
        f"Kept {counted(totals['guesses'] - borrowed, 'word')}"
        + (f", and {borrowed:,} more as further guesses." if borrowed else "."),
        f"  {totals[Level.HARD]:,} can be the secret: {_some(first)}",
    ]
    for why, count in reasons.items():
        words = (word for some in contents.words.values() for word in some.others.get(why, ()))
        shown = "" if why in (Why.BLOCKED, Why.UNSUITABLE) else f": {_some(words)}"
        lines.append(f"  {count:,} can only be guessed ({why.label}){shown}")
    if report.skipped:
        total = report.skipped.total()
        lines.append(f"Skipped {total:,} {'entry' if total == 1 else 'entries'}.")
    for reason, count in report.skipped.most_common():
        shown = ", ".join(map(quote, report.examples[reason]))
        lines.append(f"  {count:,} {reason}{': ' if shown else ''}{shown}")
    notes = (line for note in report.notes for line in wrap(note))
    return [*lines, "", *counts_table(contents.manifest), "", *notes]


def _some(words: Iterable[str]) -> str:
    shown = list(islice(words, SHOWN_WORDS + 1))
    return ", ".join(shown[:SHOWN_WORDS]) + (", ..." if shown[SHOWN_WORDS:] else "")
