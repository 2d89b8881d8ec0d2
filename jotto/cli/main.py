"""The `jotto` command: starts it, and turns every failure into a sentence and an exit status."""

import gc
import os
import sys

from jotto.cli.shortcut import read_shortcut
from jotto.engine import InputError, JottoError
from jotto.engine.phrases import printable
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
    if "_JOTTO_COMPLETE" in os.environ or not (shortcut := read_shortcut(arguments)):
        from jotto.cli import commands

        return commands.run(arguments)
    from jotto.cli.launch import launch
    from jotto.cli.request import Request

    request = Request(shortcut.mode, shortcut.rules)
    with while_there_is_a_reader():
        launch(
            lambda lobby: lobby.play(request.setup(), secret=shortcut.secret, seed=shortcut.seed),
            request.settings,
            as_json=shortcut.as_json,
            plain=shortcut.plain,
            no_save=shortcut.no_save,
        )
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
