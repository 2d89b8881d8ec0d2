"""Regenerate wordlists/en, or build, check and keep up any other dictionary in a folder."""

import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from jotto.cli import auditing, dictionaries
from jotto.cli.auditing import audit_build, verdict_line
from jotto.cli.building import build_request, rebuild, summary_lines
from jotto.cli.options import examples, taking
from jotto.engine import InputError, JottoError
from jotto.english import listed, quote
from jotto.files import data_folder
from jotto.ui.terminal import prepare_streams, say, warn
from jotto.words import folder
from jotto.words.building.build import build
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
    request = request.replace(thresholds=_levels(zipf=zipf or [], grade=grade or []) or None)
    contents, report = build(plan := request.plan(data_folder()))
    if output:  # The bundled lists are shipped, and so remember no paths.
        contents = replace(contents, request=request.stored(plan))
    output = (output or ENGLISH).resolve()
    if not check:
        folder.write(output, contents, force=True)
        say(
            *summary_lines(contents, report), f"Wrote {output}", verdict_line(audit_build(contents))
        )
    elif stale := folder.differences(output, contents):
        raise JottoError(f"{output} is stale in {listed(stale)}. Run this without --check.")
    else:
        say(f"{output} is up to date.")


def _levels(**thresholds: list[str]) -> dict[str, dict[str, float]]:
    levels: dict[str, dict[str, float]] = {}
    for name, settings in thresholds.items():
        for setting in settings:
            level, _, number = setting.partition("=")
            try:
                levels.setdefault(level, {})[name] = float(number)
            except ValueError:
                raise InputError(f"Write --{name} as in easy=3, not {quote(setting)}.") from None
    return levels


if __name__ == "__main__":
    prepare_streams()
    try:
        (tools if sys.argv[1:2] and sys.argv[1] in TOOLS else app)()
    except (JottoError, OSError) as error:
        warn(str(error))
        sys.exit(2 if isinstance(error, InputError) else 1)
