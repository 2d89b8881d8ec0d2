"""How soon a game can be played, as ratios to the last release and to programs that do nothing."""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from unittest import mock

from benchmarks.release import ROOT, VERSION, released
from jotto.cli.launch import library, storage
from jotto.engine import Game
from jotto.modes import Mode, Options
from jotto.records import GameRecord

Figure = tuple[str, str, str, bool]
ROUNDS = 31
JOTTO = "from jotto.cli.main import main; main()"
EMPTY_TYPER = """
import typer
app = typer.Typer()
@app.command()
def main():
    print("ready", flush=True)
app()
"""
EMPTY_TEXTUAL = """
import typer
app = typer.Typer()
@app.command()
def main():
    from textual.app import App
    from textual.widgets import Static
    class Empty(App):
        def compose(self):
            yield Static("ready")
    Empty().run()
app()
"""


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as home, released() as release:
        empty = partial(_time_to, b"ready", home, EMPTY_TYPER)
        game = partial(_time_to, b":quit", home, JOTTO)
        yield _ratio(f"first prompt, to {VERSION}", game, partial(game, code=release), 1)
        yield _ratio("first prompt, to empty Typer", game, empty, 1.3)
        yield _ratio("the same with an option", partial(game, "--level", "easy"), empty, 1.3)
        play = partial(game, "play")
        yield _ratio("`jotto daily`, to `jotto play`", partial(game, "daily"), play, 1.1)
        _leave_a_game(home)
        yield _ratio("`jotto resume`, to `jotto play`", partial(game, "resume"), play, 1.1)
        if sys.platform == "linux":
            megabytes = _peak_megabytes(home)
            yield "memory at the first prompt", f"{megabytes:.0f} MB", "60 MB", megabytes < 60


def measure_board() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as home, released() as release:
        board = partial(_time_to, b"Notes", home, JOTTO, terminal=True)
        empty = partial(_time_to, b"ready", home, EMPTY_TEXTUAL, terminal=True)
        yield _ratio(f"first frame, to {VERSION}", board, partial(board, code=release), 1)
        yield _ratio("first frame, to empty Textual", board, empty, 1.3)


def measure_history() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as full, tempfile.TemporaryDirectory() as empty:
        _store_games(full, 10_000)
        start = partial(_time_to, b":quit", empty, JOTTO)
        stats = partial(_time_to, b"Played", full, JOTTO, "stats")
        yield _ratio("stats of 10,000 games, to start-up", stats, start, 2)
        overview = partial(_time_to, b"Streak", full, JOTTO, "stats", "--overview")
        yield _ratio("their overview, to start-up", overview, start, 2)
        later = partial(_time_to, b":quit", full, JOTTO)
        yield _ratio("a new game after 10,000, to one after none", later, start, 1.05)


def _ratio(what: str, ours: Callable[[], float], base: Callable[[], float], most: float) -> Figure:
    """Compare two commands.

    They take turns, so that a busy moment slows both. The first pair fills the caches.
    """
    pairs = [(ours(), base()) for _ in range(ROUNDS + 1)][1:]
    ratio = statistics.median(mine / theirs for mine, theirs in pairs)
    mine, theirs = (1000 * statistics.median(times) for times in zip(*pairs, strict=True))
    return what, f"{ratio:.2f} ({mine:.0f} ms, {theirs:.0f} ms)", f"{most}", ratio <= most


def _start(
    home: str, program: str, *args: str, stream: int, code: Path = ROOT
) -> subprocess.Popen[bytes]:
    env = os.environ | {
        "JOTTO_HOME": home,
        "TERM": "xterm-256color",
        "COLUMNS": "80",
        "LINES": "24",
    }
    env.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.
    command = [sys.executable, "-c", program, *args]
    return subprocess.Popen(command, stdin=stream, stdout=stream, stderr=stream, env=env, cwd=code)


def _time_to(
    words: bytes, home: str, program: str, *args: str, terminal: bool = False, code: Path = ROOT
) -> float:
    """Return the seconds from starting a program until it has printed the words."""
    ends = list(os.openpty()) if terminal else []
    began = time.perf_counter()
    with _start(
        home, program, *args, stream=ends[1] if ends else subprocess.PIPE, code=code
    ) as process:
        _await(words, process.stdout.fileno() if process.stdout else ends[0])
        seconds = time.perf_counter() - began
        process.kill()
    for end in ends:
        os.close(end)
    return seconds


def _await(words: bytes, source: int) -> None:
    seen = b""
    while words not in seen:
        more = os.read(source, 65536)
        if not more:
            raise RuntimeError(f"The program ended without printing {words!r}.")
        seen += more


def _peak_megabytes(home: str) -> float:
    with _start(home, JOTTO, stream=subprocess.PIPE) as process:
        _await(b":quit", process.stdout.fileno() if process.stdout else 0)
        status = Path(f"/proc/{process.pid}/status").read_text()
        process.kill()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6


def _leave_a_game(home: str) -> None:
    with _start(home, JOTTO, "--secret", "float", stream=subprocess.PIPE) as process:
        process.communicate(b"crane\n:quit\n")


def _store_games(home: str, count: int) -> None:
    with mock.patch.dict(os.environ, JOTTO_HOME=home), storage().open(write=True) as archive:
        setups = [library().set_up(mode, Options()) for mode in Mode]
        for number in range(count):
            setup = setups[number % len(setups)]
            codes = list(dict.fromkeys(setup.rules.draw(f"{number} {row}") for row in range(6)))
            game = Game(setup.rules, codes[-1])
            for code in codes[number % 4 :]:
                game = game.guess(code)
            archive.save(GameRecord(setup=setup, secret=game.secret, turns=game.turns), 0)
