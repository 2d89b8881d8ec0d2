"""Strategies that took long to find, kept in `data/` under the shape of their rules.

Format 1 is gzipped JSON: {"version": 1, "tree": TREE}, with TREE as `jotto bench --tree` writes
it. A symbol is written as its place in the alphabet, 0 to 9. Positions with one or two secrets
left are not stored, since any candidate is best there.
"""

import gzip
import json
import string
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import permutations
from typing import Any

from jotto.engine import JottoError, Rules, Turn
from jotto.solver.search.trees import Tree, feedback_key

VERSION = 1
FEWEST_STORED = 3


def file_name(rules: Rules) -> str:
    repeats = "repeats" if rules.repeats else "guess-repeats" if rules.guess_repeats else "distinct"
    return f"{rules.length}x{len(rules.alphabet)}-{repeats}{'-jots' * rules.jots}.json.gz"


def pack(rules: Rules, tree: Tree) -> bytes:
    """The contents of a file, from rules whose symbols are the first digits."""
    if not string.digits.startswith(rules.alphabet.symbols):
        raise ValueError("a stored tree is written in digits")
    contents = {"version": VERSION, "tree": tree.as_json(rules, FEWEST_STORED)}
    return gzip.compress(json.dumps(contents, separators=(",", ":")).encode(), mtime=0)


@cache
def _load(name: str) -> Any:
    path = files(__package__) / "data" / name
    if not path.is_file():
        return None
    contents = json.loads(gzip.decompress(path.read_bytes()))
    if contents["version"] > VERSION:
        raise JottoError(f"The strategy {name} is from a later release. Reinstall jotto.")
    return contents["tree"]


def follow(rules: Rules, turns: Sequence[Turn]) -> str | None:
    """The stored next guess, if the turns match a tree's but for renaming and reordering."""
    node = None if rules.vocabulary else _load(file_name(rules))
    stored = []
    for turn in turns:
        if node:
            stored.append(node["guess"])
            node = node["replies"].get(feedback_key(rules, turn.feedback))
    if not node:
        return None
    played = "".join(turn.guess for turn in turns)
    for order in permutations(range(rules.length)):
        moved = "".join(guess[place] for guess in stored for place in order)
        pairs = set(zip(moved, played, strict=True))
        if len(pairs) == len(set(moved)) == len(set(played)):
            names = _complete(dict(pairs), rules.alphabet.symbols)
            return "".join(names[node["guess"][place]] for place in order)
    return None


def _complete(names: dict[str, str], symbols: str) -> dict[str, str]:
    """Pair off the digits and symbols that have not been played, in order."""
    digits = [digit for digit in string.digits if digit not in names]
    spare = [symbol for symbol in symbols if symbol not in names.values()]
    return names | dict(zip(digits, spare, strict=False))
