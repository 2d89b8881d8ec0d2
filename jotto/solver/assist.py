"""The symbols that the turns settle, for the assist to mark."""

from dataclasses import dataclass

from jotto.engine import Pool, Position
from jotto.solver.candidates.knowledge import Knowledge
from jotto.solver.candidates.pools import Tier, fitting
from jotto.solver.candidates.sums import deduce_by_pairs
from jotto.solver.limits import countable


@dataclass(frozen=True)
class Proven:
    present: frozenset[str]
    absent: frozenset[str]


def proven(position: Position) -> Proven:
    """The symbols that are in, and out of, every secret that fits; none if the turns conflict."""
    known, symbols = _knowledge(position), position.rules.alphabet.symbols
    if not known:
        return Proven(frozenset(), frozenset())
    return Proven(
        frozenset(s for s, least in zip(symbols, known.least, strict=True) if least),
        frozenset(s for s, most in zip(symbols, known.most, strict=True) if not most),
    )


def _knowledge(position: Position) -> Knowledge | None:
    """A proof may go through the dictionary, but never the listed secrets, which no player sees."""
    rules, turns = position.rules, position.turns
    if not turns:
        return None
    if position.pool is Pool.CODES and not countable(rules):
        return deduce_by_pairs(rules, turns)
    candidates = fitting(
        rules, turns, Tier.CODES if position.pool is Pool.CODES else Tier.DICTIONARY
    )
    return candidates.knowledge() if candidates.count else None
