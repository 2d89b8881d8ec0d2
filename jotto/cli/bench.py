"""`jotto bench`: play a strategy against every secret."""

import json
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from jotto.cli.launch import RuleRequest
from jotto.cli.options import AsJson, Force, examples, progress, with_rules
from jotto.engine import InputError
from jotto.english import counted, listed, printable, quote
from jotto.files import CHECKPOINTS, Output, data_folder, expanded, is_same_file
from jotto.modes import Setup
from jotto.solver import Strategy
from jotto.solver.bench.checkpoint import Checkpoint
from jotto.solver.bench.processes import every_core
from jotto.solver.bench.strategies import Bench
from jotto.solver.search.plans import Tree
from jotto.ui.terminal import bars, emit, say, warn, wrap

MAX_JOBS = 256


@examples(
    "jotto bench colour --strategy knuth",
    "jotto bench colour --strategy optimal --max-depth 5",
    "jotto bench colour --colours 9 --strategy optimal --jobs 2",
    "jotto bench number --tree number.json",
)
@with_rules
def bench(
    request: RuleRequest,
    strategy: Annotated[
        str, typer.Option(metavar="NAME", help=f"{listed(Strategy, 'or')}.")
    ] = Strategy.BEST.value,
    max_depth: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="With best or optimal: the most for any secret."),
    ] = None,
    opening: Annotated[str | None, typer.Option(metavar="CODE", help="The first guess.")] = None,
    effort: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="With best: search afresh, and N times as long."),
    ] = None,
    rare_words: Annotated[
        bool, typer.Option("--rare-words", help="Guess any word, and not only familiar ones.")
    ] = False,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=MAX_JOBS, help="Processes. One a core by default."),
    ] = None,
    checkpoint: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the search's checkpoint here.")
    ] = None,
    tree: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the whole strategy as JSON.")
    ] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Play a strategy against every secret, and count the guesses.

    first plays the lowest candidate. knuth, size, parts and entropy look one guess ahead, for the
    smallest largest group, the smallest expected group, the most groups and the most information.
    optimal proves the least total, which can take very long. best follows a stored strategy, or
    searches for about a minute of one core's time.

    The result is the same for any --jobs. A search that is stopped carries on when the same
    command is run again.
    """
    output = request.output(tree, "--tree", force=force) if tree else None
    checkpoint = checkpoint and _checked_checkpoint(request, checkpoint, output)
    chosen = _read_strategy(strategy)
    setup = request.setup()
    asked = Bench(setup.rules, chosen, opening, max_depth, effort, rare_words)
    with long_search(asked, checkpoint) as search:
        started = time.perf_counter()
        result = search(jobs or every_core())
        seconds = time.perf_counter() - started
        if as_json:
            emit(_as_json(result, chosen, seconds))
        else:
            say(*_as_lines(setup, result, chosen, seconds), *_verdict(asked, result))
        if output:
            output.write(json.dumps(result.as_json(setup.rules)).encode() + b"\n")


def _read_strategy(text: str) -> Strategy:
    try:
        return Strategy(text.strip().lower())
    except ValueError:
        raise InputError(f"{quote(text)} is no strategy. Use {listed(Strategy, 'or')}.") from None


def _checked_checkpoint(request: RuleRequest, named: Path, tree: Output | None) -> Path:
    """Return the checkpoint's path, if it is safe to write.

    It may exist, since a search adds to it, and refuses any file but its own checkpoint.
    """
    path = expanded(named)
    if tree and is_same_file(tree.path, path):
        raise InputError("The checkpoint is deleted at the end, so give --tree another file.")
    if not is_same_file(path.parent, data_folder() / CHECKPOINTS):
        request.output(path, "--checkpoint", force=True)
    return path


def _as_json(result: Tree, strategy: Strategy, seconds: float) -> dict[str, object]:
    return {
        "secrets": result.secrets,
        "total": result.total,
        "worst": result.worst,
        "histogram": result.histogram,
        "seconds": round(seconds, 3),
        "strategy": strategy,
        "opening": result.guess,
        "proved": result.proved,
    }


def _as_lines(setup: Setup, result: Tree, strategy: Strategy, seconds: float) -> list[str]:
    secrets = result.secrets
    limit = setup.rules.limit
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


def _verdict(asked: Bench, result: Tree) -> list[str]:
    """Say exactly what has been proved, if anything."""
    if not result.proved:
        is_best = asked.strategy is Strategy.BEST
        return ["This is the best found, and not proved least."] if is_best else []
    terms = [f"opens with {asked.opening}"] if asked.opening else []
    if asked.max_depth:
        terms.append(f"keeps within {counted(asked.max_depth, 'guess')}")
    if asked.rules.vocabulary:
        words = "unblocked dictionary words" if asked.rare_words else "secrets and familiar words"
        terms.append(f"{'then ' if asked.opening else ''}guesses only {words}")
    strategy = f"strategy that {listed(terms, 'and')}" if terms else "strategy"
    return wrap(f"Proved: no {strategy} has a lower total.")


@contextmanager
def long_search(bench: Bench, path: Path | None) -> Iterator[Callable[[int], Tree]]:
    """Give the block a function that runs the bench on so many processes.

    The checkpoint is kept until the block ends well.
    """
    path = path or data_folder() / CHECKPOINTS / f"{bench.name}.jsonl"
    checkpoint = Checkpoint(path, bench.name, warn)
    if checkpoint.resumed:
        warn(f"Carrying on from {printable(str(path))}")
    handler = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield partial(_run, bench, checkpoint)
    except InputError:  # That no strategy keeps to the depth is an answer too.
        checkpoint.discard()
        raise
    except (KeyboardInterrupt, SystemExit):
        if checkpoint.path and checkpoint.path.exists():
            warn("Stopped. Run the same command again to carry on.")
        raise
    finally:
        signal.signal(signal.SIGTERM, handler)
    checkpoint.discard()


def _run(bench: Bench, checkpoint: Checkpoint, jobs: int) -> Tree:
    with progress(f"Playing {bench.strategy}", long=True) as report:

        def show(done: int, total: int, lowest: int | None) -> None:
            report(done, total, f"best so far {lowest:,}" if lowest else "")

        return bench.run(jobs, checkpoint, show)
