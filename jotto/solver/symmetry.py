"""Guesses that must be equally good, so that only one of them needs trying.

Symbols not yet played are interchangeable. So are symbols that no candidate holds, and so are
places that the guesses so far treat alike. None of this holds for words.
"""

from functools import cache
from itertools import permutations

import numpy as np

from jotto.solver.codes import Codes, Flags, Numbers

MAX_PERMUTED = 6
"""Longer codes have too many orders of places to try them all."""


def representatives(guesses: Codes, played: Codes | None, alive: Flags) -> Numbers | None:
    """The first guess of each class, given the guesses played and the symbols still possible.

    Without the guesses played, only impossible symbols are taken as alike. The result is None
    if no two guesses are alike.
    """
    dead = len(alive)
    merge = np.where(alive, np.arange(dead), dead).astype(np.uint8)
    unplayed = np.zeros(dead + 1, bool)
    moves = [(np.arange(guesses.shape[1]), np.arange(dead + 1, dtype=np.uint8))]
    if played is not None:
        unplayed[:dead] = alive
        unplayed[played] = False
        moves = _moves(merge[played], dead)
    if len(moves) == 1 and unplayed.sum() <= 1 and alive.sum() >= dead - 1:
        return None
    # Renaming alone is cheap and leaves few guesses for the orders of places to work on.
    places = merge[guesses.T]
    chosen = _firsts(_names(places, unplayed))
    places = places.take(chosen, axis=1)
    images = [_names(rename[places[order]], unplayed) for order, rename in moves]
    return chosen[_firsts(np.minimum.reduce(images))]


def _firsts(names: Numbers) -> Numbers:
    return np.sort(np.unique(names, return_index=True)[1])


def _names(places: Codes, unplayed: Flags) -> Numbers:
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
def _orders(length: int) -> Numbers:
    return np.array(
        list(permutations(range(length))) if length <= MAX_PERMUTED else [range(length)]
    )


def _moves(history: Codes, dead: int) -> list[tuple[Numbers, Codes]]:
    """Each order of places that leaves the history as it is, with the renaming that it needs."""
    orders = _orders(history.shape[1])
    moved = history[:, orders].transpose(1, 0, 2).reshape(len(orders), -1)
    renames = np.tile(np.arange(dead + 1, dtype=np.uint8), (len(orders), 1))
    np.put_along_axis(renames, moved, history.reshape(1, -1), axis=1)
    renames[:, dead] = dead
    # A renaming that restores the history maps its symbols onto themselves, so is one to one.
    valid = (np.take_along_axis(renames, moved, axis=1) == history.ravel()).all(axis=1)
    return list(zip(orders[valid], renames[valid], strict=True))
