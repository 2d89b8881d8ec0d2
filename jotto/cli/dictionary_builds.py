"""`jotto dict build` and `remove`."""

from pathlib import Path
from typing import Annotated

import typer

from jotto.cli.build_options import build_plan
from jotto.cli.build_summary import summary_json, summary_lines
from jotto.cli.dictionary_checks import audit_build, verdict_json, verdict_line
from jotto.cli.output import AsJson, emit, examples, progress, say, wrap
from jotto.cli.signatures import option, taking
from jotto.engine import InputError
from jotto.engine.phrases import listed, printable, quote
from jotto.files import Output, data_folder
from jotto.words import folder, registry
from jotto.words.building import build as building
from jotto.words.reading.skip_log import skip_log
from jotto.words.report import Report

NewName = Annotated[str, typer.Argument(metavar="NAME", help="The name to play it by.")]


@examples(
    "jotto dict build week3 --from words.xlsx --base en",
    "jotto dict build french --from vocabulary.csv --lang fr --where Unit=2",
    "jotto dict build story --from chapter1.docx --text",
    "jotto dict build de --lang de",
)
@taking(build_plan)
def build(
    plan: building.Plan,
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


def _inputs(plan: building.Plan) -> list[Path | None]:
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
