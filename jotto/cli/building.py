"""`jotto dict build`, `rebuild` and `remove`, and their options, which the script shares."""

import os
import textwrap
from pathlib import Path
from typing import Annotated, Any

import typer

from jotto.api.dictionaries import Dictionary, build_requested, inputs_of, install, open_dictionary
from jotto.cli.auditing import Every, difference_json, difference_lines
from jotto.cli.options import AsJson, Force, examples, option, progress, taking
from jotto.cli.summary import audit_json, summary_json, summary_lines, verdict_line
from jotto.engine import InputError
from jotto.english import counted, listed, printable, quote
from jotto.files import STANDARD_STREAM, Output, data_folder
from jotto.ui import terminal
from jotto.ui.terminal import emit, say, wrap
from jotto.words import folder, registry
from jotto.words.audit import Audit
from jotto.words.changes import Changes, forget_changes
from jotto.words.importing.report import skip_log
from jotto.words.importing.table import AmbiguousError
from jotto.words.rebuilding import BuildRequest, recalled


def _switch(name: str, text: str) -> Any:
    return typer.Option(f"--{name}/--no-{name}", help=text, show_default=False)


def build_request(
    files: Annotated[
        list[str] | None,
        option("--from", "FILE", "A word file, or - for standard input. Can be repeated."),
    ] = None,
    lang: Annotated[
        str | None,
        option(
            "--lang",
            "CODE",
            "The language of the words, such as de. Without --from, build that whole language.",
        ),
    ] = None,
    base: Annotated[
        str | None, option("--base", "NAME", "A dictionary whose words are legal guesses too.")
    ] = None,
    repeats: Annotated[
        bool | None, _switch("repeats", "Let an ordinary game draw a word that repeats a letter.")
    ] = None,
    phrases: Annotated[
        bool | None, _switch("phrases", "Let an ordinary game draw a hyphenated word or a phrase.")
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
    given["files"] = tuple(files) if files else None
    given["where"] = tuple(where) if where else None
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
    built = _build(place, request, skipped, force=force, may_ask=not as_json)
    dictionary, overruled = install(built, place, force=force)
    found = dictionary.audit(quick=True)
    if as_json:
        emit(_build_json(dictionary, found, overruled))
        return
    say(*summary_lines(dictionary), "")
    if request.files:
        say(f"Proofread it with: jotto dict export {place.name} --table")
        say(f"Study it with: jotto study {place.name}")
        say(f"Hand it out with: jotto dict pack {place.name} {place.name}.jotto")
    else:
        say(f"Play it with: jotto play --dict {place.name}")
    _say_last(dictionary, found, overruled)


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
    place, existing = _folder_to_rebuild(name)
    request = recalled(existing, request)
    before = open_dictionary(place if place.is_dir() else name)
    built = _build(place, request, skipped, force=force, may_ask=not as_json)
    dictionary, overruled = install(built, place, force=True)
    difference = before.compare(dictionary)
    found = dictionary.audit(quick=True)
    if as_json:
        emit(_build_json(dictionary, found, overruled) | difference_json(difference))
        return
    say(*summary_lines(dictionary), "", *difference_lines(difference, every=every))
    _say_last(dictionary, found, overruled)


def _folder_to_rebuild(name: str) -> tuple[Path, Path]:
    """Return where a dictionary belongs, and where it is. They differ only after a crash."""
    home = data_folder()
    if os.path.isdir(name) and not registry.open_named(name, home):  # noqa: PTH112
        place = Path(name).resolve()
    else:
        place = registry.place_for(name, home)
    existing = folder.locate(place)
    if not existing:
        raise InputError(f"You have built no dictionary {quote(name)}. See: jotto dict list")
    return place, existing


def _build(
    place: Path, request: BuildRequest, skipped: Path | None, *, force: bool, may_ask: bool
) -> Dictionary:
    """Build in memory. If a file can be read in two ways, ask a person at the keyboard which."""
    output = None
    if skipped:
        output = Output(skipped, "--skipped", force=force, inputs=inputs_of(request))
    may_ask = may_ask and terminal.at_keyboard() and STANDARD_STREAM not in request.paths
    while True:
        try:
            with progress(f"Building {place.name}") as advance, skip_log(output) as on_skip:
                return build_requested(request, on_skip=on_skip, progress=advance)
        except AmbiguousError as doubt:
            is_settled = any(getattr(request, choice.option) for choice in doubt.choices)
            if not may_ask or is_settled:
                raise
            request = _asked(request, doubt)


def _asked(request: BuildRequest, doubt: AmbiguousError) -> BuildRequest:
    """Show the first rows of each reading, and return the request with the person's choice."""
    say(*wrap(doubt.question))
    for number, choice in enumerate(doubt.choices, 1):
        say("", printable(f"  {number}. {choice.title}"))
        say(*(printable(f"       {textwrap.shorten(row, 70)}") for row in choice.rows))
    say("")
    by_number = {str(number): choice for number, choice in enumerate(doubt.choices, 1)}
    answer = None
    while answer not in by_number:
        try:
            answer = terminal.read_line(f"Type {listed(by_number, 'or')}: ").strip().rstrip(".")
        except EOFError:
            raise doubt from None
    chosen = by_number[answer]
    return request.replace(**{chosen.option: chosen.value})


def _build_json(dictionary: Dictionary, found: Audit, overruled: list[str]) -> dict[str, Any]:
    fields = summary_json(dictionary)
    fields["notes"] = [*fields["notes"], *overruled]
    fields["audit"] = audit_json(found) | {"suspect": len(found.suspect)}
    return fields


def _say_last(dictionary: Dictionary, found: Audit, overruled: list[str]) -> None:
    for sentence in (*overruled, verdict_line(dictionary, found)):
        say(*wrap(printable(sentence)))


@examples("jotto dict remove week3")
def remove(name: Built, as_json: AsJson = False) -> None:
    """Delete a dictionary that you built, and your changes to it. Your word files are kept."""
    home = data_folder()
    place = registry.place_for(name, home)
    if not place.exists() and not folder.locate(place):
        raise InputError(f"You have built no dictionary {quote(name)}. See: jotto dict list")
    left = folder.remove(place)
    changes = _count_changes(forget_changes(registry.filing_of(place, home), home))
    if as_json:
        emit({"name": place.name, "left": list(map(str, left))})
        return
    say(f"Removed {place.name}, with your {changes}." if changes else f"Removed {place.name}.")
    if left:
        say(printable(f"Left {listed(left)}, which jotto did not write."))


def _count_changes(changes: Changes) -> str:
    """Describe changes, as "2 added words and 1 meaning". It is empty if there are none."""
    counts = {
        "added word": len(changes.added),
        "ban": len(changes.banned),
        "meaning": sum(bool(correction.meaning) for correction in changes.corrections),
    }
    return listed(counted(count, noun) for noun, count in counts.items() if count)
