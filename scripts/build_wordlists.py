"""Regenerate wordlists/en, or build, check and keep up any other dictionary in a folder."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from jotto.api.dictionaries import Dictionary, build_requested, thresholds_of
from jotto.cli import auditing, dictionaries
from jotto.cli.building import build_request, rebuild
from jotto.cli.options import examples, taking
from jotto.cli.summary import summary_lines, verdict_line
from jotto.engine import InputError, JottoError
from jotto.english import listed, quote
from jotto.ui.terminal import prepare_streams, say, warn
from jotto.words import folder
from jotto.words.rebuilding import BuildRequest

ENGLISH = Path(__file__).resolve().parent.parent / "wordlists" / "en"

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
tools = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
TOOLS: dict[str, Callable[..., None]] = {
    "rebuild": rebuild,
    "export": dictionaries.export,
    "add": dictionaries.add,
    "audit": auditing.audit,
    "diff": auditing.diff,
}
for name, tool in TOOLS.items():
    tools.command(name)(tool)


def _thresholds(text: str) -> Any:
    return typer.Option(metavar="LEVEL=N", help=f"{text} Can be repeated.", show_default=False)


@app.command()
@examples(
    "python scripts/build_wordlists.py --check",
    "python scripts/build_wordlists.py --lengths 4-6,12 --zipf easy=4 --output short",
    "python scripts/build_wordlists.py --lang de --output german",
    "python scripts/build_wordlists.py rebuild german --lengths 4-8",
    "python scripts/build_wordlists.py export german --table",
    "python scripts/build_wordlists.py audit german",
    "python scripts/build_wordlists.py diff en short",
)
@taking(build_request)
def main(
    request: BuildRequest,
    output: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Where to write, if not wordlists/en.")
    ] = None,
    zipf: Annotated[list[str] | None, _thresholds("A level's least frequency.")] = None,
    grade: Annotated[list[str] | None, _thresholds("A level's highest SCOWL grade.")] = None,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing, and fail if the folder is stale.")
    ] = False,
) -> None:
    """Build the English lists from wordlists/sources, or a dictionary from other sources."""
    if not request.files and not request.lexicon and request.lang in (None, "en"):
        request = request.replace(lang="en")
    elif not output:
        raise InputError("Other sources need a folder of their own. Give --output FOLDER.")
    thresholds = thresholds_of(zipf=_by_level("zipf", zipf), grade=_by_level("grade", grade))
    dictionary = build_requested(request.replace(thresholds=thresholds))
    place = (output or ENGLISH).resolve()
    if check:
        if stale := folder.differences(place, dictionary.playable.contents()):
            raise JottoError(f"{place} is stale in {listed(stale)}. Run this without --check.")
        say(f"{place} is up to date.")
        return
    # The bundled lists are shipped, and so must not remember the paths that they were built from.
    saved = dictionary if output else Dictionary(dictionary.playable)
    saved.save(place, force=True)
    say(*summary_lines(dictionary), f"Wrote {place}")
    say(verdict_line(dictionary, dictionary.audit(quick=True)))


def _by_level(option: str, settings: list[str] | None) -> dict[str, float]:
    """Read settings such as easy=3."""
    limits = {}
    for setting in settings or []:
        level, _, number = setting.partition("=")
        try:
            limits[level] = float(number)
        except ValueError:
            raise InputError(f"Write --{option} as in easy=3, not {quote(setting)}.") from None
    return limits


if __name__ == "__main__":
    prepare_streams()
    try:
        (tools if sys.argv[1:2] and sys.argv[1] in TOOLS else app)()
    except (JottoError, OSError) as error:
        warn(error.for_commands if isinstance(error, JottoError) else str(error))
        sys.exit(2 if isinstance(error, InputError) else 1)
