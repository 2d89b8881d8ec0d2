"""Strategies that took long to find, kept in `data/` under the shape of their rules.

Format 1 is gzipped JSON: {"version": 1, "tree": TREE}, with TREE as `jotto bench --tree` writes
it, and "proved": true if nothing beats it. Without a vocabulary, a symbol is written as its place
in the alphabet, 0 to 9. Positions with one or two secrets left are not stored, since any candidate
is best there. A shape may have more strategies than its best: SHAPE-within-7 never needs more
than seven guesses, and SHAPE-from-0011 is for a player who has opened in that way.
"""

import gzip
import hashlib
import json
import string
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import permutations
from typing import Any, NamedTuple

from jotto import formats
from jotto.engine import JottoError, Rules, Turn, Vocabulary
from jotto.formats import NewerFormatError, Value
from jotto.solver.search.plans import FEWEST_PLANNED, Tree, feedback_key

VERSION = 1
SUFFIX = ".json.gz"

Translate = Callable[[str], str]
"""From a stored guess to the one that is played."""


class Stored(NamedTuple):
    guesses: list[str]
    """In the order of a plan's."""
    proved: bool


class StoredStrategy(Value, frozen=True, kw_only=True):
    version: int
    proved: bool = False
    tree: Any
    """It is left unchecked, since it ships with jotto and checking would delay a hint."""


def shape(rules: Rules) -> str:
    """Name all that a strategy depends on. For words, that takes in every secret and probe."""
    if rules.repeats:
        repeats = "repeats"
    elif rules.guess_repeats:
        repeats = "guess-repeats"
    else:
        repeats = "distinct"
    size = f"{rules.length}x{len(rules.alphabet)}"
    if rules.vocabulary:
        size = f"words-{_fingerprint(rules.vocabulary)}"
    return f"{size}-{repeats}{'-jots' if rules.jots else ''}"


@lru_cache(maxsize=8)
def _fingerprint(vocabulary: Vocabulary) -> str:
    words = json.dumps([sorted(vocabulary.secrets), sorted(vocabulary.familiar)])
    return hashlib.sha256(words.encode()).hexdigest()[:16]


def file_name(rules: Rules, opening: str | None = None, depth: int | None = None) -> str:
    assert not (opening and depth), "such a strategy would be taken for the best of either kind"
    kind = ""
    if depth:
        kind = f"-within-{depth}"
    elif opening:
        kind = f"-from-{opening}"
    return f"{shape(rules)}{kind}{SUFFIX}"


def pack(rules: Rules, tree: Tree) -> bytes:
    """Return a book file's bytes, for words or for rules whose symbols are the first digits."""
    if not (rules.vocabulary or string.digits.startswith(rules.alphabet.symbols)):
        raise ValueError("a stored tree is written in digits")
    brief = tree.as_json(rules, FEWEST_PLANNED)
    stored = StoredStrategy(version=VERSION, proved=tree.proved, tree=brief)
    return gzip.compress(formats.dump(stored).encode(), mtime=0)


def follow(rules: Rules, turns: Sequence[Turn]) -> str | None:
    """Return the stored next guess, if the turns match a tree's but for renaming and reordering."""
    for contents in _shelf(rules, rules.limit, opened=bool(turns)):
        node = contents.tree
        stored = []
        for turn in turns:
            if node:
                stored.append(node["guess"])
                node = node["replies"].get(feedback_key(rules, turn.feedback))
        if node and (translate := _match(rules, stored, [turn.guess for turn in turns])):
            return translate(node["guess"])
    return None


def strategies(rules: Rules, opening: str | None, depth: int | None) -> Iterator[Stored]:
    """Yield the stored strategies with this opening, if one is given.

    Any for the depth is first.
    """
    openings = [] if opening is None else [opening]
    for contents in _shelf(rules, depth, opened=bool(openings)):
        tree = contents.tree
        if translate := _match(rules, [tree["guess"]][: len(openings)], openings):
            yield Stored(list(map(translate, _guesses(tree))), contents.proved)


def _guesses(node: Any) -> Iterator[str]:
    yield node["guess"]
    for child in node["replies"].values():
        yield from _guesses(child)


def _shelf(rules: Rules, depth: int | None, opened: bool) -> Iterator[StoredStrategy]:
    """Yield the stored strategies that could serve a game, in the order to try them."""
    names = [file_name(rules, depth=depth)] if depth else []
    names.append(file_name(rules))
    if opened:
        names += (name for name in _names() if name.startswith(f"{shape(rules)}-from-"))
    return (_load(name) for name in names if name in _names())


@cache
def _names() -> list[str]:
    return sorted(file.name for file in (files(__package__) / "data").iterdir())


@cache
def _load(name: str) -> StoredStrategy:
    text = gzip.decompress((files(__package__) / "data" / name).read_bytes())
    try:
        return formats.read_versioned(StoredStrategy, formats.parse(text), VERSION)
    except NewerFormatError:
        raise JottoError(f"The strategy {name} is from a later release. Reinstall jotto.") from None


def _match(rules: Rules, stored: list[str], played: list[str]) -> Translate | None:
    """Return a way to turn the stored guesses into those played, if there is one."""
    if rules.vocabulary:
        return str if stored == played else None
    symbols = "".join(played)
    for order in permutations(range(rules.length)):
        moved = "".join(guess[place] for guess in stored for place in order)
        pairs = set(zip(moved, symbols, strict=True))
        if len(pairs) == len(set(moved)) == len(set(symbols)):
            return _translator(order, _complete(dict(pairs), rules.alphabet.symbols))
    return None


def _translator(order: Sequence[int], names: dict[str, str]) -> Translate:
    return lambda guess: "".join(names[guess[place]] for place in order)


def _complete(names: dict[str, str], symbols: str) -> dict[str, str]:
    """Pair off the digits and symbols that have not been played, in order."""
    digits = [digit for digit in string.digits if digit not in names]
    spare = [symbol for symbol in symbols if symbol not in names.values()]
    return names | dict(zip(digits, spare, strict=False))
