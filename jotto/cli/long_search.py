"""What a search needs once it takes long: a progress bar, and a checkpoint to stop at."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from jotto.cli.output import progress, warn
from jotto.engine import InputError
from jotto.engine.phrases import printable
from jotto.files import CHECKPOINTS, data_folder
from jotto.solver import Bench, Checkpoint, Tree


@contextmanager
def long_search(bench: Bench, path: Path | None) -> Iterator[Callable[[int], Tree]]:
    """Gives a way to run the bench on some jobs. Its checkpoint lasts until the block ends well."""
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
