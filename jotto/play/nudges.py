"""Giving away a little on request. This is the only aid that is given the secret."""

from collections.abc import Collection, Sequence

from jotto.engine.steps import Fact

PLACES_LEFT = 2
SYMBOLS_LEFT = 1
"""So much of the secret is never told."""
GOOD_SHARE = 1 / 3
"""Of the candidates. A nudge that leaves about so many helps, and does not end the game."""


def next_nudge(
    secret: str, known: Collection[Fact], earlier: Sequence[Fact], candidates: Sequence[str]
) -> Fact | None:
    """A symbol that is in, and the next time where one goes. None if that would tell too much."""
    true = [fact for fact in (*known, *earlier) if fact.holds_of(secret)]
    found = {fact.symbol for fact in true if fact.least or (fact.place and fact.there)}
    placed = {fact.place for fact in true if fact.place and fact.there}
    symbols = [Fact(symbol, least=1) for symbol in dict.fromkeys(secret) if symbol not in found]
    places = [Fact(symbol, place=at) for at, symbol in enumerate(secret, 1) if at not in placed]
    symbols = symbols if len(symbols) > SYMBOLS_LEFT or (not found and len(secret) > 1) else []
    places = [fact for fact in places if fact.symbol in found] if len(places) > PLACES_LEFT else []
    choices = (places or symbols) if earlier and earlier[-1].least else (symbols or places)
    left = [code for code in candidates if all(fact.holds_of(code) for fact in true)]
    return min(choices, key=lambda fact: _drawback(fact, left), default=None)


def _drawback(fact: Fact, candidates: Sequence[str]) -> tuple[bool, float]:
    """Worst is a fact that leaves the secret alone, where there was a choice."""
    left = sum(map(fact.holds_of, candidates))
    return left == 1 < len(candidates), abs(left - GOOD_SHARE * len(candidates))
