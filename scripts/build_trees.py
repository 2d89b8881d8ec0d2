"""Search again for the strategies that ship in jotto/solver/search/data, and rewrite them.

python scripts/build_trees.py            every tree, which takes about a quarter of an hour
python scripts/build_trees.py 4x6        those whose file names begin so
"""

import argparse
import os
import string
import time
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from jotto.engine import Alphabet, Rules
from jotto.solver import Strategy, Tree, limits, play_all, strategies
from jotto.solver.search import book

SEARCH_WORK = 3 * strategies.BEST_WORK


def shape(length: int, symbols: int, *, repeats: bool, guess_repeats: bool = True) -> Rules:
    alphabet = Alphabet(string.digits[:symbols])
    return Rules(alphabet, length, repeats=repeats, guess_repeats=guess_repeats)


SHAPES = [
    shape(4, 6, repeats=True),
    shape(4, 6, repeats=False),
    shape(4, 7, repeats=True),
    shape(3, 10, repeats=False),
    shape(4, 10, repeats=False),
    shape(4, 10, repeats=False, guess_repeats=False),
    shape(5, 8, repeats=True),
]
# Ruling out the openings that repeat a digit would take longer than all the rest.
OPENINGS = {shape(4, 10, repeats=False): "0123"}


def build(rules: Rules) -> Tree:
    if limits.fits(rules, Strategy.OPTIMAL):
        return play_all(rules, Strategy.OPTIMAL, opening=OPENINGS.get(rules))
    return strategies.search_afresh(rules, SEARCH_WORK)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("prefix", nargs="?", default="")
    parser.add_argument("--into", type=Path, default=Path(book.__file__).with_name("data"))
    args = parser.parse_args()
    chosen = [rules for rules in SHAPES if book.file_name(rules).startswith(args.prefix)]
    if not chosen:
        parser.error(f"the trees are {', '.join(map(book.file_name, SHAPES))}")
    args.into.mkdir(parents=True, exist_ok=True)
    for rules in chosen:
        started, name = time.process_time(), book.file_name(rules)
        tree = build(rules)
        (args.into / name).write_bytes(book.pack(rules, tree))
        seconds = time.process_time() - started
        print(f"{name}: total {tree.total}, worst {tree.worst}, {seconds:.0f} s", flush=True)


if __name__ == "__main__":
    main()
