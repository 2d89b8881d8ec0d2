"""Codes as arrays: a row for each code, holding its symbols' places in the alphabet."""

import random
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jotto.engine import Rules

Codes = NDArray[np.uint8]
"""Shape (codes, length), or (length,) for one code."""
Flags = NDArray[np.bool_]

# These hold whole numbers, in whichever width suits their size.
Ids = NDArray[Any]
"""Indices, which say which secret, guess, key or bag is meant."""
Sizes = NDArray[Any]
"""How many there are: of secrets in a group, of groups, or of copies of a symbol."""
Masks = NDArray[Any]
"""Sets, with a bit for each member."""


def encode(rules: Rules, words: Sequence[str]) -> Codes:
    places = {ord(symbol): place for place, symbol in enumerate(rules.alphabet.symbols)}
    flat = "".join(words).translate(places).encode("latin-1")
    return np.frombuffer(flat, np.uint8).reshape(len(words), rules.length)


def decode(rules: Rules, code: Codes) -> str:
    return "".join(rules.alphabet.symbols[symbol] for symbol in code.tolist())


def every_code(symbols: int, length: int, repeats: bool) -> Codes:
    """All codes of a length, in the alphabet's order."""
    codes = np.zeros((1, 0), np.uint8)
    for _ in range(length):
        allowed = np.ones((len(codes), symbols), bool)
        if not repeats:
            np.put_along_axis(allowed, codes, False, axis=1)
        rows, last = np.nonzero(allowed)
        codes = np.column_stack([codes[rows], last.astype(np.uint8)])
    return codes


def earlier_copies(codes: Codes) -> Sizes:
    """For each place of each code, how often its symbol has come before."""
    copies = np.zeros_like(codes)
    for place in range(1, codes.shape[1]):
        for earlier in range(place):
            copies[:, place] += codes[:, earlier] == codes[:, place]
    return copies


def without_repeats(codes: Codes) -> Codes:
    return codes[~earlier_copies(codes).any(axis=1)]


def tally(codes: Codes, symbols: int) -> Sizes:
    """How many of each symbol (rows) each code (columns) holds."""
    copies = np.zeros((symbols, len(codes)), np.uint8)
    columns = np.arange(len(codes))
    for place in codes.T:
        copies[place, columns] += 1
    return copies


def labels(codes: Codes) -> NDArray[np.void]:
    """One value for each row, equal only where the rows are."""
    padded = np.zeros((len(codes), codes.shape[1] + 1), np.uint8)  # No label can be empty.
    padded[:, 1:] = codes
    return padded.view(f"V{padded.shape[1]}")[:, 0]


def distinct(codes: Codes) -> Codes:
    """The first of each code, in their order."""
    return codes[np.sort(np.unique(labels(codes), return_index=True)[1])]


def spelled(rules: Rules, words: Iterable[str]) -> list[str]:
    """The words that are codes of this game, by their length and symbols."""
    symbols = rules.alphabet.symbols
    return [word for word in words if len(word) == rules.length and not word.strip(symbols)]


def without(rules: Rules, codes: Codes, words: Iterable[str]) -> Codes:
    unwanted = encode(rules, spelled(rules, words))
    return codes[~np.isin(labels(codes), labels(unwanted))] if len(unwanted) else codes


def noise(seed: str, below: int, count: int) -> Ids:
    """Random numbers that, unlike NumPy's, a seed fixes in every version."""
    source = random.Random(seed).randbytes(8 * count)
    numbers: Ids = np.frombuffer(source, "<u8") % np.uint64(below)
    return numbers.astype(np.intp)
