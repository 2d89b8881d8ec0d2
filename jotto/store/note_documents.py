"""A player's notes, and what hints have told them, as fields of a game's document."""

from collections.abc import Iterable
from typing import Any

from jotto.engine import Game, Rules
from jotto.engine.steps import Fact
from jotto.notes import Mark, Notes, TileMark
from jotto.store.fields import maybe, need, need_rows, need_text


def write_notes(notes: Notes, told: Iterable[Fact]) -> dict[str, Any]:
    return {
        "marks": dict(notes.marks),
        "places": [[*key, there] for key, there in notes.places.items()],
        "tiles": [[*key, mark] for key, mark in notes.tiles.items()],
        "told": [fact.as_json() for fact in told],
    }


def read_notes(document: object, game: Game) -> Notes:
    marks = need(document, "marks", dict)
    notes = Notes(
        {symbol: Mark(need_text(marks, symbol)) for symbol in marks},
        {
            (symbol, place): there
            for symbol, place, there in _rows(document, "places", str, int, bool)
        },
        {
            (row, place): TileMark(mark)
            for row, place, mark in _rows(document, "tiles", int, int, str)
        },
    )
    if not all(1 <= row <= len(game.turns) for row, _ in notes.tiles):
        raise ValueError("a mark is on no row of the game")
    symbols = [*notes.marks, *(symbol for symbol, _ in notes.places)]
    _check(game.rules, symbols, (place for _, place in (*notes.places, *notes.tiles)))
    return notes


def read_told(document: object, rules: Rules) -> tuple[Fact, ...]:
    told = tuple(
        Fact(
            need_text(each, "symbol"),
            least=maybe(each, "least", int),
            most=maybe(each, "most", int),
            place=maybe(each, "place", int),
            there=maybe(each, "is", bool) is not False,
        )
        for each in maybe(document, "told", list) or ()
    )
    places = (fact.place for fact in told if fact.place is not None)
    _check(rules, (fact.symbol for fact in told), places)
    if not all(0 <= (fact.least or fact.most or 0) <= rules.length for fact in told):
        raise ValueError("a fact has an impossible number of copies")
    return told


def _rows(document: object, key: str, *kinds: type) -> list[list[Any]]:
    """Format 1 has none."""
    return need_rows(document, key, *kinds) if maybe(document, key, list) else []


def _check(rules: Rules, symbols: Iterable[str], places: Iterable[int]) -> None:
    if not set(symbols) <= set(rules.alphabet.symbols):
        raise ValueError("a mark is on no symbol of the game")
    if not all(1 <= place <= rules.length for place in places):
        raise ValueError("a mark is on no place of the game")
