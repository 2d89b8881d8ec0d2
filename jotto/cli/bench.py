"""`jotto bench`: play a strategy against every secret."""

import json
import os
import time
from pathlib import Path
from typing import Annotated

import typer

from jotto.cli.options import with_rules
from jotto.cli.output import AsJson, bars, emit, examples, progress, say
from jotto.cli.request import Request
from jotto.engine import InputError
from jotto.engine.phrases import counted, listed, printable, quote
from jotto.modes import Setup
from jotto.solver import Strategy, Tree, play_all


@examples(
    "jotto bench colour --strategy knuth",
    "jotto bench colour --strategy optimal --max-depth 5",
    "jotto bench number --tree number.json",
)
@with_rules
def bench(
    request: Request,
    strategy: Annotated[
        str, typer.Option(metavar="NAME", help=f"{listed(Strategy, 'or')}.")
    ] = Strategy.BEST.value,
    max_depth: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="With optimal: the most guesses for any secret."),
    ] = None,
    opening: Annotated[str | None, typer.Option(metavar="CODE", help="The first guess.")] = None,
    tree: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the whole strategy as JSON.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play a strategy against every secret, and count the guesses.

    first plays the lowest candidate. knuth, size, parts and entropy look one guess ahead, for the
    smallest largest group, the smallest expected group, the most groups and the most information.
    optimal proves the least total, which can take very long. best follows a stored strategy, or
    searches for about a minute.
    """
    chosen, setup = _read_strategy(strategy), request.setup()
    if tree:
        _check_writable(tree)
    started = time.perf_counter()
    with progress(f"Playing every secret with {chosen}") as report:
        result = play_all(
            setup.rules, chosen, opening=opening, max_depth=max_depth, progress=report
        )
    seconds = time.perf_counter() - started
    if as_json:
        emit(_as_json(result, chosen, seconds))
    else:
        say(*_as_lines(setup, result, chosen, seconds))
    if tree:
        tree.write_text(json.dumps(result.as_json(setup.rules)) + "\n", encoding="utf-8")


def _read_strategy(text: str) -> Strategy:
    try:
        return Strategy(text.strip().lower())
    except ValueError:
        raise InputError(f"{quote(text)} is no strategy. Use {listed(Strategy, 'or')}.") from None


def _check_writable(path: Path) -> None:
    """Before the search, so that its minutes are not lost to a slip in the name."""
    if path.is_dir():
        problem = "it is a folder"
    elif not path.parent.is_dir():
        problem = "its folder does not exist"
    elif not os.access(path if path.exists() else path.parent, os.W_OK):
        problem = "permission is denied"
    else:
        return
    raise InputError(f"Cannot write {printable(str(path))}: {problem}. Give --tree another file.")


def _as_json(result: Tree, strategy: Strategy, seconds: float) -> dict[str, object]:
    return {
        "secrets": result.secrets,
        "total": result.total,
        "worst": result.worst,
        "histogram": result.histogram,
        "seconds": round(seconds, 3),
        "strategy": strategy,
        "opening": result.guess,
    }


def _as_lines(setup: Setup, result: Tree, strategy: Strategy, seconds: float) -> list[str]:
    secrets, limit = result.secrets, setup.rules.limit
    lines = [
        f"{printable(setup.title)}: {strategy}, opening with {result.guess}",
        *bars(result.histogram),
        f"{counted(secrets, 'secret')} in {counted(result.total, 'guess')}: "
        f"mean {result.total / secrets:.4f}, worst {result.worst} ({seconds:.2f} s)",
    ]
    if limit and result.worst > limit:
        late = sum(count for guesses, count in result.histogram.items() if guesses > limit)
        lines.append(f"{counted(late, 'secret')} would outlast the limit of {limit}.")
    return lines
