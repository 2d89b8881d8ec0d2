"""A player's marks, and those that the assist proves."""

from collections.abc import Mapping
from functools import lru_cache

from jotto.engine import Position, Reason, RefusedError, Rules
from jotto.engine.phrases import listed
from jotto.play.events import Tried
from jotto.records import Mark

CLEAR = "clear"


def apply_marks(rules: Rules, marks: Mapping[str, Mark], argument: str) -> dict[str, Mark]:
    """The marks after, say, ":mark out xyz". A bare ":mark clear" wipes them all."""
    word, _, text = argument.partition(" ")
    word, symbols = word.lower(), rules.alphabet.read(text)
    if word == CLEAR:
        return {symbol: mark for symbol, mark in marks.items() if symbols and symbol not in symbols}
    if word in list(Mark) and symbols:
        return {**marks, **dict.fromkeys(symbols, Mark(word))}
    if word:
        usage = f"Type :mark, then {listed([*Mark, CLEAR], 'or')}, then the {rules.alphabet.noun}s"
        raise RefusedError(Reason.COMMAND, f"{usage}: :mark out {rules.alphabet.symbols[:2]}")
    return dict(marks)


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
