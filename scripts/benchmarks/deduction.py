"""How far the explainer gets without supposing, and its speed. Times are CPU times."""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import permutations, product
from pathlib import Path
from statistics import median

from jotto.cli.launch import library
from jotto.deduction.explainer import explain
from jotto.deduction.puzzles import make_puzzle
from jotto.engine import Position, Rules, Turn
from jotto.modes import Grade, Mode, Options

Row = tuple[str, str, str, bool]

SHARE_GAMES = 300
PUZZLES = 20
LISTABLE = 10_000
MOST_ROWS = 12
SPELLINGS = (
    "accommodate achieve ancient believe bruise category cemetery conscience definite embarrass "
    "familiar foreign guarantee harass language muscle necessary queue receive rhythm"
)


def measure() -> Iterator[Row]:
    for mode in Mode.NUMBER, Mode.COLOUR:
        yield _share(mode)
    for mode, grade in product(Mode, Grade):
        rules = library().set_up(mode, Options()).rules
        times = [_seconds(partial(make_puzzle, rules, grade, f"{n}")) for n in range(PUZZLES)]
        figure = f"median {median(times):.2f} s, worst of {PUZZLES} {max(times):.2f} s"
        yield f"{grade} puzzle, {mode}", figure, "1 s", max(times) < 1
    yield _sheet()


def _share(mode: Mode) -> Row:
    """Measure the share from the second row on, since one row seldom needs a supposition."""
    games = _games(library().set_up(mode, Options()).rules, SHARE_GAMES)
    explained = [explain(position) for game in games for position in game[1:]]
    direct = sum(e.complete and not any(step.suppose for step in e.steps) for e in explained)
    share = direct / len(explained)
    figure = f"{share:.1%} of {len(explained)} positions"
    return f"no supposition, {mode}", figure, "55%", share >= 0.55


def _games(rules: Rules, count: int) -> Iterator[list[Position]]:
    """Yield games whose guesses are drawn from the secrets that fit, or from all if too many do."""
    chance = random.Random(count)
    secrets = _secrets(rules)
    for game in range(count):
        secret = rules.draw(game)
        left = secrets
        turns: list[Turn] = []
        while len(turns) < MOST_ROWS:
            guess = chance.choice(left) if left else rules.draw(f"{game} {len(turns)}")
            if guess == secret:
                break
            turns.append(Turn(guess, feedback := rules.reply(secret, guess)))
            left = [code for code in left if rules.reply(code, guess) == feedback]
        yield [Position(rules, tuple(turns[:row])) for row in range(1, len(turns) + 1)]


def _secrets(rules: Rules) -> list[str]:
    if rules.vocabulary:
        return list(rules.vocabulary.secrets)
    if rules.secret_count > LISTABLE:
        return []
    symbols = rules.alphabet.symbols
    length = rules.length
    codes = product(symbols, repeat=length) if rules.repeats else permutations(symbols, length)
    return list(map("".join, codes))


def _seconds(action: Callable[[], object]) -> float:
    start = time.process_time()
    action()
    return time.process_time() - start


def _sheet() -> Row:
    """Time the whole command that makes a sheet."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "week.txt").write_text("\n".join(SPELLINGS.split()), "utf-8")
        command = ["jotto", "puzzle", "--dict", "week.txt", "--sheet", "week.pdf", "--all"]
        start = time.perf_counter()
        home = os.environ | {"JOTTO_HOME": folder}
        subprocess.run(
            [sys.executable, "-m", *command], cwd=folder, env=home, check=True, capture_output=True
        )
        seconds = time.perf_counter() - start
    return "a PDF sheet for a list of 20 words", f"{seconds:.1f} s", "3 s", seconds < 3
