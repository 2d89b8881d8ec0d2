"""The `jotto` command: starts it, and turns every failure into a sentence and an exit status."""

import gc
import os
import sys

from jotto.engine import InputError, JottoError
from jotto.engine.phrases import printable
from jotto.modes import MODE_WORDS, Mode, Options
from jotto.ui.terminal import prepare_streams, warn, while_there_is_a_reader


def main() -> None:
    prepare_streams()
    gc.set_threshold(50_000)  # Imports leave no garbage, and looking for it slows the start.
    # NumPy would start a BLAS thread per core, which the solver never uses.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        status = _run(sys.argv[1:])
    except KeyboardInterrupt:
        status = 130
    except Exception as error:
        if os.environ.get("JOTTO_DEBUG"):
            raise
        status, message = _explain(error)
        warn(printable(" ".join(message.split("\n"))))
    sys.exit(status)


def _run(arguments: list[str]) -> int | None:
    if (
        len(arguments) > 1
        or not MODE_WORDS.issuperset(arguments)
        or "_JOTTO_COMPLETE" in os.environ
    ):
        from jotto.cli import commands

        return commands.run(arguments)
    # With no option to parse, a game starts in the time that Typer would take to load.
    from jotto.cli.launch import launch
    from jotto.cli.request import Request

    request = Request(Mode.read(arguments[0]) if arguments else None, Options())
    with while_there_is_a_reader():
        launch(lambda lobby: lobby.play(request.setup()), request.settings)
    return None


def _explain(error: Exception) -> tuple[int, str]:
    match error:
        case JottoError():
            return 2 if isinstance(error, InputError) else 1, str(error)
        case OSError():
            where = f"{error.filename}: " if error.filename else ""
            return 1, f"{where}{error.strerror or error}."
        case MemoryError():
            return 1, "There is not enough memory for that. Try something smaller."
    return 1, f"jotto failed: {error!r}. Set JOTTO_DEBUG=1 to see where, and please report it."
