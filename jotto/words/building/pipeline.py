"""The whole pipeline: from a plan's sources to the contents of a dictionary."""

from collections.abc import Callable
from pathlib import Path

from jotto.engine import InputError
from jotto.engine.phrases import quote
from jotto.words.building.draft import SMALL_LIST, Draft
from jotto.words.building.plan import Plan
from jotto.words.building.report import Report
from jotto.words.folder import Contents
from jotto.words.reading.files import label

FOR_OPTIONS = "To give such options, use: jotto dict build NAME --from FILE"


def build(
    plan: Plan, progress: Callable[[int, int], None] = lambda *_: None
) -> tuple[Contents, Report]:
    """Read and sift the words. Nothing is written."""
    draft = Draft(plan, progress)
    if plan.files:
        draft.take_files()
    elif plan.hints.language:
        draft.take_language(plan.hints.language)
    else:
        raise InputError("Say where the words come from, with --from FILE or --lang CODE.")
    if plan.base:
        draft.take_base(plan.base)
    return draft.contents(), draft.report


def as_it_is(path: Path) -> tuple[Contents, tuple[str, ...]]:
    """A word file that is played without being built, and remarks on how it was read."""
    try:
        contents, report = build(Plan([path]))
    except InputError as error:
        raise InputError(f"{error} {FOR_OPTIONS}" if " --" in str(error) else error) from None
    remarks = [note for note in report.notes if note != SMALL_LIST]
    remarks += [FOR_OPTIONS] if remarks else []
    for reason, count in report.skipped.items():
        examples = "".join(f", such as {quote(text)}" for text in report.examples[reason][:1])
        remarks.append(f"{label(path)}: Skipped {count:,} ({reason}){examples}.")
    return contents, tuple(remarks)
