"""`jotto dict build`, `rebuild` and `remove`, and their options, which the script shares."""

import math
import os
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any

import typer

from jotto.cli.auditing import (
    Every,
    audit_build,
    difference_json,
    difference_lines,
    some,
    verdict_json,
    verdict_line,
)
from jotto.cli.options import AsJson, Force, examples, option, progress, taking
from jotto.engine import InputError, Level
from jotto.english import agree, counted, listed, printable, quote
from jotto.files import Output, data_folder
from jotto.ui.terminal import emit, say, table, wrap
from jotto.words import folder, registry
from jotto.words.building import build as building
from jotto.words.contents import NO_GLOSS, Contents, GuessOnlyReason, Manifest
from jotto.words.editing import compare
from jotto.words.importing.report import Report, skip_log
from jotto.words.rebuilding import BuildRequest, recalled
from jotto.words.registry import open_dictionary


def _switch(name: str, text: str) -> Any:
    return typer.Option(f"--{name}/--no-{name}", help=text, show_default=False)


def build_request(
    files: Annotated[
        list[str] | None,
        option("--from", "FILE", "A word file, or - for standard input. Can be repeated."),
    ] = None,
    lang: Annotated[
        str | None,
        option("--lang", "CODE", "A language to build, such as de; with --from, the words' own."),
    ] = None,
    base: Annotated[
        str | None, option("--base", "NAME", "A dictionary whose words are legal guesses too.")
    ] = None,
    repeats: Annotated[bool | None, _switch("repeats", "Let a secret repeat a letter.")] = None,
    phrases: Annotated[
        bool | None, _switch("phrases", "Take hyphenated words and short phrases too.")
    ] = None,
    screen: Annotated[
        bool | None, _switch("screen", "Keep rude words in your files from being secrets.")
    ] = None,
    lengths: Annotated[
        str | None, option("--lengths", "N-N", "The lengths to keep, such as 5, 4-6 or 3,5,7.")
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
        bool | None, _switch("text", "Read running text, and rank its words by their counts.")
    ] = None,
    counts: Annotated[
        str | None, option("--counts", "COLUMN", "The column that is highest for common words.")
    ] = None,
    ranks: Annotated[
        str | None, option("--ranks", "COLUMN", "The column that is lowest for common words.")
    ] = None,
    sheet: Annotated[
        str | None, option("--sheet", "SHEET", "The workbook's sheet, by name or number, or all.")
    ] = None,
    encoding: Annotated[
        str | None, option("--encoding", "NAME", "The file's encoding, such as cp1250.")
    ] = None,
    lexicon: Annotated[
        str | None, option("--lexicon", "FILE", "A spelling list or a Hunspell .dic file.")
    ] = None,
    recipe: Annotated[
        str | None, option("--recipe", "FILE", "Thresholds and words to add to the language's.")
    ] = None,
) -> BuildRequest:
    given: dict[str, Any] = dict(locals())
    given.update(files=tuple(files or ()) or None, where=tuple(where or ()) or None)
    return BuildRequest(**given)


SkippedFile = Annotated[
    Path | None, option("--skipped", "FILE", "Write every skipped entry to this CSV file.")
]
Built = Annotated[str, typer.Argument(metavar="NAME", help="A dictionary that you built.")]
NewName = Annotated[str, typer.Argument(metavar="NAME", help="The name to play it by.")]


@examples(
    "jotto dict build week3 --from words.xlsx --base en",
    "jotto dict build french --from vocabulary.csv --lang fr --where Unit=2",
    "jotto dict build story --from chapter1.docx --text",
    "jotto dict build de --lang de",
)
@taking(build_request)
def build(
    request: BuildRequest,
    name: NewName,
    skipped: SkippedFile = None,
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
    contents, report = _build_into(place, request, skipped, force=force, replacing=force)
    found = audit_build(contents)
    if as_json:
        emit(summary_json(contents, report) | {"name": place.name} | verdict_json(found))
        return
    say(*summary_lines(contents, report), f"Play it with: jotto play --dict {place.name}")
    if request.files:
        say(f"Read every entry with: jotto dict export {place.name} --table")
        say(f"Go through every word with: jotto study {place.name}")
        say(f"Hand it out with: jotto dict pack {place.name} {place.name}.jotto")
    say(*wrap(verdict_line(found)))


@examples(
    "jotto dict rebuild week3",
    "jotto dict rebuild week3 --where Week=4 --phrases",
    "jotto dict rebuild week3 --from corrected.csv",
)
@taking(build_request)
def rebuild(
    request: BuildRequest,
    name: Built,
    skipped: SkippedFile = None,
    force: Force = False,
    every: Every = False,
    as_json: AsJson = False,
) -> None:
    """Build again from the same files and options, and say what has changed.

    Options that you give take the place of the earlier ones. An empty one, as in --where "", drops
    the earlier.
    """
    home = data_folder()
    old = open_dictionary(name, home) if os.path.isdir(name) else None  # noqa: PTH112
    if not old or registry.open_named(name, home):
        old = registry.open_named(registry.place_for(name, home).name, home)
    if not old:
        raise InputError(f"You have built no dictionary {quote(name)}. See: jotto dict list")
    place = old.path if old.filing.path else registry.place_for(old.name, home)
    request, before = recalled(old.path, request), old.loaded()
    contents, report = _build_into(place, request, skipped, force=force, replacing=True)
    difference = compare(before, registry.in_memory(old.filing, contents, place, home))
    if as_json:
        emit(summary_json(contents, report) | {"name": old.name} | difference_json(difference))
    else:
        say(*summary_lines(contents, report), *difference_lines(difference, every=every))


def _build_into(
    place: Path, request: BuildRequest, skipped: Path | None, *, force: bool, replacing: bool
) -> tuple[Contents, Report]:
    plan = request.plan(data_folder())
    output = Output(skipped, "--skipped", force=force, inputs=_inputs(plan)) if skipped else None
    with progress(f"Building {place.name}") as advance, skip_log(output) as on_skip:
        contents, report = building.build(plan, advance, Report(on_skip=on_skip))
        folder.write(place, replace(contents, request=request.stored(plan)), force=replacing)
    return contents, report


def _inputs(plan: building.BuildPlan) -> list[Path | None]:
    named = filter(None, [*plan.files, plan.lexicon])
    files = [each for path in named for each in registry.word_files(path)]
    return [*files, plan.recipe, plan.base.path if plan.base else None]


@examples("jotto dict remove week3")
def remove(
    name: Built,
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


SHOWN_TRIMMINGS, SHOWN_ENTRIES, SHOWN_COLUMNS = 2, 4, 12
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
        "unused": {column: each._asdict() for column, each in report.unused.items()},
        "warnings": report.warnings,
        "notes": _remarks(report),
    }


def summary_lines(contents: Contents, report: Report) -> list[str]:
    return [
        *(line for warning in report.warnings for line in (*wrap(warning), "")),
        *_kept_lines(contents, report),
        *_entry_lines(contents),
        *_trimmed_lines(report),
        *_skipped_lines(report),
        *_unused_lines(report),
        "",
        *counts_table(contents.manifest),
        "",
        *(line for note in _remarks(report) for line in wrap(note)),
    ]


def _kept_lines(contents: Contents, report: Report) -> Iterator[str]:
    totals, reasons = contents.manifest.totals(), contents.reasons() - report.borrowed
    borrowed, alphabet = report.borrowed.total(), contents.manifest.alphabet

    def write(word: str) -> str:
        return contents.glosses.get(word, NO_GLOSS).spelling or alphabet.write(word)

    lists = sorted((words.secrets for words in contents.words.values()), key=len, reverse=True)
    more = f", and {borrowed:,} more as further guesses" if borrowed else ""
    yield f"Kept {counted(totals['guesses'] - borrowed, 'word')}{more}."
    yield f"  {totals[Level.HARD]:,} can be the secret: {some(map(write, chain(*lists)))}"
    for why, count in reasons.items():
        words = (word for each in contents.words.values() for word in each.others.get(why, ()))
        shown = "" if why in UNSHOWN else f": {some(map(write, words))}"
        yield f"  {count:,} can only be guessed ({why.label}){shown}"


def _remarks(report: Report) -> list[str]:
    return [*report.notes, *filter(None, [report.offensive]), *report.advice]


def _entry_lines(contents: Contents) -> Iterator[str]:
    """Some from all through the list, so that a wrong column is seen at once."""
    secrets = [word for words in contents.words.values() for word in words.secrets]
    explained = [word for word in secrets if contents.glosses.get(word, NO_GLOSS).entries]
    explained = [word for word in explained if contents.glosses[word].meaning]
    if not explained or contents.manifest.is_a_language:
        return
    yield f"{len(explained):,} of the secrets {agree(len(explained), 'has', 'have')} a meaning."
    for word in explained[:: math.ceil(len(explained) / SHOWN_ENTRIES)]:
        entry, meaning = contents.glosses[word].written_out(word)[0]
        yield "  " + textwrap.shorten(f"{entry}: {meaning}", 76, placeholder="...")


def _unused_lines(report: Report) -> Iterator[str]:
    if report.unused:
        yield f"Left {counted(len(report.unused), 'column')} unused."
    for column, (cells, example) in islice(report.unused.items(), SHOWN_COLUMNS):
        name = column if column.isdigit() else quote(column)
        yield f"  {counted(cells, 'cell')} of column {name}: {quote(example)}"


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
