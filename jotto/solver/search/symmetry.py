"""Guesses that must be equally good, so that only one of them needs trying.

Symbols not yet played are interchangeable. So are symbols that no candidate holds, and so are
places that the guesses so far treat alike. None of this holds for words.

Each guess gets a canonical name. Impossible symbols are merged into one, and an unplayed symbol is
written as the place where it first occurs, so that ccd and ddc read the same. A move is an order of
places with a renaming that together leave the guesses played as they are, and the name is the least
under any move. Guesses with one name are a class, and the first of each class stands for it.

Before any guess, the 27 codes of three symbols fall into three classes:

>>> from jotto.solver.candidates.codes import every_code
>>> guesses = every_code(symbols=3, length=3, repeats=True)
>>> symmetry = symmetry_of(played=guesses[:0], alive=np.ones(3, bool))
>>> guesses[representatives(guesses, symmetry)].tolist()
[[0, 0, 0], [0, 0, 1], [0, 1, 2]]

`places` is the guesses transposed, (length, guesses), and `names` is (guesses,).
"""

from functools import cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

from jotto.solver.candidates.codes import Codes, Flags, Ids

MAX_PERMUTED = 6
"""Longer codes have too many orders of places to try them all."""


class Symmetry(NamedTuple):
    """Many positions have the same one, so it is made of bytes that can key a cache."""

    merge: bytes
    """Each symbol's number, with the impossible symbols sharing one past the last."""
    unplayed: bytes
    moves: tuple[tuple[bytes, bytes], ...]
    """Orders of places, each with a renaming, besides the one that changes nothing."""

    @property
    def trivial(self) -> bool:
        """Whether every guess is in a class of its own."""
        return not self.moves and not any(self.unplayed) and len(set(self.merge)) == len(self.merge)


def symmetry_of(played: Codes | None, alive: Flags) -> Symmetry:
    """From the symbols still possible, and from the guesses played if those are given."""
    dead = len(alive)
    merge = np.where(alive, np.arange(dead), dead).astype(np.uint8)
    unplayed = np.zeros(dead + 1, bool)
    if played is None:
        return Symmetry(merge.tobytes(), unplayed.tobytes(), ())
    unplayed[:dead] = alive
    unplayed[played] = False
    unplayed &= unplayed.sum() > 1
    return Symmetry(merge.tobytes(), unplayed.tobytes(), _moves(merge[played], dead)[1:])


def representatives(guesses: Codes, symmetry: Symmetry) -> Ids:
    """The first guess of each class."""
    unplayed = np.frombuffer(symmetry.unplayed, bool)
    # Renaming alone is cheap and leaves few guesses for the orders of places to work on.
    places = np.frombuffer(symmetry.merge, np.uint8)[guesses.T]
    names = _names(places, unplayed)
    chosen = _firsts(names)
    places, names = places.take(chosen, axis=1), names[chosen]
    for move in symmetry.moves:
        order, rename = (np.frombuffer(packed, np.uint8) for packed in move)
        names = np.minimum(names, _names(rename[places[order]], unplayed))
    return chosen[_firsts(names)].astype(np.int32)


def _firsts(names: Ids) -> Ids:
    return np.sort(np.unique(names, return_index=True)[1])


def _names(places: Codes, unplayed: Flags) -> Ids:
    """A number for each code (a column) that ignores which unplayed symbols it uses."""
    length, symbols = len(places), len(unplayed)
    names = np.zeros(places.shape[1], np.int64)
    for place, row in enumerate(places):
        digits = row
        if unplayed.any():
            first = np.full_like(row, symbols + place)
            for earlier in reversed(range(place)):
                first[places[earlier] == row] = symbols + earlier
            digits = np.where(unplayed[row], first, row)
        names = names * (symbols + length) + digits
    return names


@cache
def _orders(length: int) -> Codes:
    """The order that changes nothing is first."""
    orders = list(permutations(range(length))) if length <= MAX_PERMUTED else [tuple(range(length))]
    return np.array(orders, np.uint8)


def _moves(history: Codes, dead: int) -> tuple[tuple[bytes, bytes], ...]:
    """Each order of places that leaves the history as it is, with the renaming that it needs."""
    orders = _orders(history.shape[1])
    moved = history[:, orders].transpose(1, 0, 2).reshape(len(orders), -1)
    renames = np.tile(np.arange(dead + 1, dtype=np.uint8), (len(orders), 1))
    np.put_along_axis(renames, moved, history.reshape(1, -1), axis=1)
    renames[:, dead] = dead
    # A renaming that restores the history maps its symbols onto themselves, so is one to one.
    valid = (np.take_along_axis(renames, moved, axis=1) == history.ravel()).all(axis=1)
    return tuple(zip(map(bytes, orders[valid]), map(bytes, renames[valid]), strict=True))
