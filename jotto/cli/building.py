"""`jotto dict build` and `remove`, with the options and the summary that the script shares."""

import glob
import os
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import typer

from jotto.cli.auditing import audit_build, some, verdict_json, verdict_line
from jotto.cli.options import AsJson, examples, option, progress, taking
from jotto.engine import InputError, Level
from jotto.english import counted, listed, printable, quote
from jotto.files import Output, data_folder
from jotto.ui.terminal import emit, say, table, wrap
from jotto.words import folder, registry
from jotto.words.building import build as building
from jotto.words.building.build import BuildPlan
from jotto.words.building.recipe import read_lengths
from jotto.words.contents import Contents, GuessOnlyReason, Manifest
from jotto.words.importing.report import Report, skip_log
from jotto.words.importing.table import Condition, ReadOptions
from jotto.words.languages import find_language
from jotto.words.registry import open_dictionary


def read_options(
    lang: Annotated[
        str | None,
        option("--lang", "CODE", "A language to build, such as de; with --from, the words' own."),
    ] = None,
    column: Annotated[
        str | None, option("--column", "COLUMN", "The words' heading or column number, or all.")
    ] = None,
    meanings: Annotated[
        str | None,
        option("--meanings", "COLUMN", "The column of meanings or translations, or none."),
    ] = None,
    where: Annotated[
        list[str] | None,
        option("--where", "COLUMN=VALUE", "Take only these rows. Can be repeated."),
    ] = None,
    text: Annotated[
        bool, typer.Option("--text", help="Read running text, and rank its words by their counts.")
    ] = False,
    counts: Annotated[
        str | None, option("--counts", "COLUMN", "The column that is highest for common words.")
    ] = None,
    ranks: Annotated[
        str | None, option("--ranks", "COLUMN", "The column that is lowest for common words.")
    ] = None,
    sheet: Annotated[
        str | None, option("--sheet", "SHEET", "The workbook's sheet, by name or number.")
    ] = None,
    encoding: Annotated[
        str | None, option("--encoding", "NAME", "The file's encoding, such as cp1250.")
    ] = None,
) -> ReadOptions:
    language = None if lang is None else find_language(lang)
    conditions = tuple(map(_condition, where or ()))
    return ReadOptions(column, counts, ranks, sheet, encoding, language, meanings, conditions, text)


def _condition(text: str) -> Condition:
    column, equals, value = text.partition("=")
    if not (equals and column.strip()):
        raise InputError(f"{quote(text)} is no COLUMN=VALUE. Write it as in --where Week=2.")
    return Condition(column.strip(), value.strip())


@taking(read_options)
def build_plan(
    options: ReadOptions,
    files: Annotated[
        list[Path] | None,
        option("--from", "FILE", "A word file, or - for standard input. Can be repeated."),
    ] = None,
    base: Annotated[
        str | None, option("--base", "NAME", "A dictionary whose words are legal guesses too.")
    ] = None,
    repeats: Annotated[
        bool, typer.Option("--repeats", help="Let a secret repeat a letter.")
    ] = False,
    screen: Annotated[
        bool, typer.Option("--screen", help="Keep rude words in your files from being secrets.")
    ] = False,
    lengths: Annotated[
        str | None, option("--lengths", "N-N", "The lengths to keep, such as 5, 4-6 or 3,5,7.")
    ] = None,
    lexicon: Annotated[
        Path | None, option("--lexicon", "FILE", "A spelling list or a Hunspell .dic file.")
    ] = None,
    recipe: Annotated[
        Path | None, option("--recipe", "FILE", "Thresholds and words to add to the language's.")
    ] = None,
    fold_accents: Annotated[
        bool | None,
        typer.Option(
            "--fold-accents/--keep-accents",
            help="Whether é counts as e. The language decides if you do not.",
            show_default=False,
        ),
    ] = None,
) -> BuildPlan:
    return BuildPlan(
        files=[match for file in files or () for match in _matches(file)],
        options=options,
        lexicon=lexicon,
        base=None if base is None else open_dictionary(base, data_folder()),
        fold_accents=fold_accents,
        recipe=recipe,
        lengths=None if lengths is None else _lengths(lengths),
        repeats=repeats,
        screen=screen,
    )


def _matches(file: Path) -> list[Path]:
    """The shells of Windows leave *.csv to the program."""
    if not any(wildcard in str(file) for wildcard in "*?") or os.path.lexists(file):
        return [file]
    return sorted(map(Path, glob.glob(str(file).replace("[", "[[]")))) or [file]  # noqa: PTH207


def _lengths(text: str) -> frozenset[int]:
    spans = [part.strip().split("-") for part in text.split(",")]
    if not all(len(span) <= 2 and n.isdecimal() and len(n) <= 2 for span in spans for n in span):
        raise InputError(f"{quote(text)} is no list of lengths. Write 5, 4-6 or 3,5,7.")
    return read_lengths([n for span in spans for n in range(int(span[0]), int(span[-1]) + 1)])


NewName = Annotated[str, typer.Argument(metavar="NAME", help="The name to play it by.")]


@examples(
    "jotto dict build week3 --from words.xlsx --base en",
    "jotto dict build french --from vocabulary.csv --lang fr --where Unit=2",
    "jotto dict build story --from chapter1.docx --text",
    "jotto dict build de --lang de",
)
@taking(build_plan)
def build(
    plan: building.BuildPlan,
    name: NewName,
    skipped: Annotated[
        Path | None, option("--skipped", "FILE", "Write every skipped entry to this CSV file.")
    ] = None,
    force: Annotated[
        bool,
        typer.Option("--force", help="Replace a dictionary of that name, and the --skipped file."),
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Build a dictionary from word files or from a language.

    It reads lists, CSV, spreadsheets, Word documents, JSON, source code, Hunspell dictionaries,
    and flashcards from Anki and Quizlet.
    """
    place = registry.place_for(name, data_folder())
    folder.check_replaceable(place, force=force)
    output = Output(skipped, "--skipped", force=force, inputs=_inputs(plan)) if skipped else None
    with progress(f"Building {place.name}") as advance, skip_log(output) as on_skip:
        contents, report = building.build(plan, advance, Report(on_skip=on_skip))
        folder.write(place, contents, force=force)
        found = audit_build(contents)
    if as_json:
        emit(summary_json(contents, report) | {"name": place.name} | verdict_json(found))
        return
    say(*summary_lines(contents, report), f"Play it with: jotto play --dict {place.name}")
    if plan.files:
        say(f"Go through every word with: jotto study {place.name}")
        say(f"Hand it out with: jotto dict pack {place.name} {place.name}.jotto")
    say(*wrap(verdict_line(found)))


def _inputs(plan: building.BuildPlan) -> list[Path | None]:
    named = filter(None, [*plan.files, plan.lexicon])
    files = [each for path in named for each in registry.word_files(path)]
    return [*files, plan.recipe, plan.base.path if plan.base else None]


@examples("jotto dict remove week3")
def remove(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A dictionary that you built.")],
    as_json: AsJson = False,
) -> None:
    """Delete a dictionary that you built. Your word files, and your add and ban, are kept."""
    place = registry.place_for(name, data_folder())
    if not place.exists() and not folder.locate(place):
        raise InputError(f"You have built no dictionary {quote(name)}. See: jotto dict list")
    left = folder.remove(place)
    if as_json:
        emit({"name": place.name, "left": list(map(str, left))})
        return
    say(f"Removed {place.name}.")
    if left:
        say(printable(f"Left {listed(left)}, which jotto did not write."))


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
