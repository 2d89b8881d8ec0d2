"""Search again for the strategies that ship in jotto/solver/search/data, and rewrite them.

python scripts/build_trees.py            every tree, which takes about an hour of one core
python scripts/build_trees.py 4x6        those whose file names begin so

A search that is stopped carries on from its checkpoint, in the folder that the trees go to.
"""

import argparse
import os
import string
import time
from pathlib import Path

from jotto.cli.launch import library
from jotto.engine import Alphabet, Rules
from jotto.modes import Mode, Options
from jotto.solver import Strategy
from jotto.solver.bench.checkpoint import Checkpoint
from jotto.solver.bench.processes import every_core
from jotto.solver.bench.strategies import Bench
from jotto.solver.search import book

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pegs(length: int, colours: int) -> Rules:
    return Rules(Alphabet(string.digits[:colours]), length, repeats=True)


def digits(length: int, symbols: int = 10, *, guess_repeats: bool = True) -> Rules:
    return Rules(Alphabet(string.digits[:symbols]), length, guess_repeats=guess_repeats)


def benches() -> list[Bench]:
    words = library().set_up(Mode.WORD, Options(), own_changes=False).rules
    provable = [pegs(4, colours) for colours in range(6, 11)]
    provable += [pegs(5, 5), pegs(5, 6)]
    provable += [digits(4, 6), digits(3), digits(4), digits(4, guess_repeats=False), words]
    # With these, every opening of the usual games of pegs and digits has its strategy.
    openings = [(pegs(4, 6), opening) for opening in ("0000", "0001", "0011", "0123")]
    openings += [(digits(4), opening) for opening in ("0000", "0001", "0011", "0012")]
    proofs = [Bench(rules, Strategy.OPTIMAL) for rules in provable]
    proofs += [Bench(rules, Strategy.OPTIMAL, opening) for rules, opening in openings]
    return [
        *proofs,
        Bench(pegs(4, 6), Strategy.OPTIMAL, max_depth=5),
        Bench(words, Strategy.OPTIMAL, rare_words=True),
        Bench(pegs(5, 7), Strategy.BEST, effort=5),
        Bench(pegs(5, 8), Strategy.BEST, effort=15),
        Bench(pegs(5, 8), Strategy.BEST, max_depth=7, effort=5),
        Bench(pegs(6, 6), Strategy.BEST, effort=5),
        Bench(digits(5), Strategy.BEST, effort=5),
    ]


def file_name(bench: Bench) -> str:
    return book.file_name(bench.rules, bench.opening, bench.max_depth)


def build(bench: Bench, folder: Path, jobs: int) -> None:
    started = time.perf_counter()
    name = file_name(bench)
    checkpoint = Checkpoint(folder / f"{name}.checkpoint", bench.name, print)
    tree = bench.run(jobs, checkpoint)
    (folder / name).write_bytes(book.pack(bench.rules, tree))
    checkpoint.discard()
    result = f"total {tree.total}, worst {tree.worst}, {'proved' if tree.proved else 'found'}"
    print(f"{name}: {result}, {time.perf_counter() - started:.0f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("prefixes", nargs="*", default=[""], metavar="PREFIX")
    parser.add_argument("--into", type=Path, default=Path(book.__file__).with_name("data"))
    parser.add_argument("--jobs", type=int, default=every_core())
    args = parser.parse_args()
    every = benches()
    chosen = [b for start in args.prefixes for b in every if file_name(b).startswith(start)]
    if not chosen:
        parser.error(f"the trees are {', '.join(map(file_name, every))}")
    args.into.mkdir(parents=True, exist_ok=True)
    for bench in chosen:
        build(bench, args.into, args.jobs)


if __name__ == "__main__":
    main()
