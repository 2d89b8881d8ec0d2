"""The lines that change a player's notes, and the marks that the assist proves."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from jotto.engine import Position, Reason, RefusedError, Rules, Turn
from jotto.engine.phrases import listed
from jotto.notes import Mark, Notes, TileMark
from jotto.play.events import Tried

K = TypeVar("K")
V = TypeVar("V")
CLEAR = "clear"
AT_A_PLACE = {"at": True, "not": False, "open": None}
ON_A_TILE = {**{mark.value: mark for mark in TileMark}, "plain": None}


def marked(rules: Rules, turns: tuple[Turn, ...], notes: Notes, argument: str) -> Notes:
    """The notes after, say, ":mark out xyz". A bare ":mark clear" wipes them all."""
    word, _, text = argument.partition(" ")
    word = word.lower()
    if word in AT_A_PLACE:
        return _at_a_place(rules, notes, word, text)
    if word in ON_A_TILE:
        usage = f"Type :mark {word}, a row and a place, such as :mark {word} 1 2"
        row, _, place = text.partition(" ")
        tile = _number(row, len(turns), usage), _number(place, rules.length, usage)
        return replace(notes, tiles=_changed(notes.tiles, [tile], ON_A_TILE[word]))
    symbols = rules.alphabet.read(text)
    if word == CLEAR and not symbols:
        return Notes()
    if symbols and word in (*Mark, CLEAR):
        mark = None if word == CLEAR else Mark(word)
        return replace(notes, marks=_changed(notes.marks, list(symbols), mark))
    if not word:
        return notes
    some, noun = rules.alphabet.symbols, rules.alphabet.noun
    raise RefusedError(
        Reason.COMMAND,
        f"Type :mark, then {listed([*Mark, CLEAR], 'or')}, then the {noun}s: :mark out {some[:2]}. "
        f"For a place, type :mark at {some[0]} 1 or :mark not {some[0]} 1.",
    )


def struck(turns: tuple[Turn, ...], notes: Notes, argument: str) -> Notes:
    """With every symbol of a row out, but for those marked in. By default it is the last row."""
    row = _number(argument or str(len(turns)), len(turns), "Type :strike and the number of a row")
    symbols = [each for each in turns[row - 1].guess if notes.marks.get(each) is not Mark.IN]
    return replace(notes, marks=_changed(notes.marks, symbols, Mark.OUT))


def _at_a_place(rules: Rules, notes: Notes, word: str, text: str) -> Notes:
    alphabet = rules.alphabet
    usage = f"Type :mark {word}, a {alphabet.noun} and its place, 1 to {rules.length}"
    typed, _, number = text.rpartition(" ")
    place = _number(number, rules.length, usage)
    if not (symbols := alphabet.read(typed)) or (word == "at" and len(symbols) > 1):
        raise RefusedError(Reason.COMMAND, f"{usage}.")
    # A place holds one symbol, so a second "at" takes the place of the first.
    rivals = [key for key, there in notes.places.items() if there and key[1] == place]
    places = _changed(notes.places, rivals if word == "at" else [], None)
    return replace(notes, places=_changed(places, [(s, place) for s in symbols], AT_A_PLACE[word]))


def _changed(noted: Mapping[K, V], keys: list[K], value: V | None) -> dict[K, V]:
    kept = {key: old for key, old in noted.items() if key not in keys}
    return kept if value is None else kept | dict.fromkeys(keys, value)


def _number(text: str, most: int, usage: str) -> int:
    if not re.fullmatch("[0-9]{1,4}", text) or not 1 <= int(text) <= most:
        raise RefusedError(Reason.COMMAND, f"{usage}." if most else "No row has been played yet.")
    return int(text)


@lru_cache(maxsize=4)  # A view asks again at every key press.
def proven_marks(position: Position) -> Mapping[str, Mark]:
    if not position.turns:
        return {}
    from jotto import solver

    proven = solver.proven(position)
    return dict.fromkeys(proven.present, Mark.IN) | dict.fromkeys(proven.absent, Mark.OUT)


def tried(position: Position, code: str) -> Tried:
    """A whole code is held against the turns, and a begun one against the proven marks."""
    if len(code) == position.rules.length:
        return Tried(code, tuple(position.rules.disagreements(code, position.turns)))
    proven = proven_marks(position)
    return Tried(code, (), "".join(s for s in dict.fromkeys(code) if proven.get(s) is Mark.OUT))
