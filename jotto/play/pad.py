"""The scratch pad: a player's marks, and the assist that checks them against the clues."""

from collections.abc import Mapping
from functools import lru_cache

from jotto.engine import Reason, RefusedError, Rules, Turn
from jotto.engine.phrases import listed
from jotto.play.hints import name_rows
from jotto.store.records import Mark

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
def proven_marks(rules: Rules, turns: tuple[Turn, ...]) -> Mapping[str, Mark]:
    if not turns:
        return {}
    from jotto import solver

    proven = solver.proven(rules, turns)
    return dict.fromkeys(proven.present, Mark.IN) | dict.fromkeys(proven.absent, Mark.OUT)


def contradiction(rules: Rules, turns: tuple[Turn, ...], code: str) -> str | None:
    """Why a whole or begun code cannot be the secret, if the clues show that."""
    if len(code) == rules.length:
        rows = list(rules.disagreements(code, turns))
        word = rules.alphabet.write(code)
        return f"{word} cannot be the secret: it contradicts {name_rows(rows)}." if rows else None
    proven = proven_marks(rules, turns)
    out = [
        rules.alphabet.name(each) for each in dict.fromkeys(code) if proven.get(each) is Mark.OUT
    ]
    return f"The clues rule out {listed(out)}." if out else None
