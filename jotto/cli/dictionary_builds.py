"""`jotto dict build` and `remove`."""

from collections.abc import Callable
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
from jotto.store.folders import data_folder
from jotto.words import folder, registry
from jotto.words.building import build as building
from jotto.words.folder import Contents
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
    force: Annotated[bool, typer.Option("--force", help="Replace one of that name.")] = False,
    as_json: AsJson = False,
) -> None:
    """Build a dictionary from word files or from a language.

    It reads lists, CSV, spreadsheets, Word documents, JSON, source code, Hunspell dictionaries,
    and flashcards from Anki and Quizlet.
    """
    place = registry.place_for(name, data_folder())
    folder.check_replaceable(place, force=force)
    with progress(f"Building {place.name}") as advance:
        contents, report = _built(plan, advance, skipped)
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


def _built(
    plan: building.Plan, advance: Callable[[int, int], None], skipped: Path | None
) -> tuple[Contents, Report]:
    if not skipped:
        return building.build(plan, advance)
    inputs = [*plan.files, plan.lexicon, plan.recipe, plan.base.path if plan.base else None]
    with skip_log(skipped, filter(None, inputs)) as on_skip:
        return building.build(plan, advance, Report(on_skip=on_skip))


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
