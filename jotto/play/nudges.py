"""Giving away a little on request. This is the only aid that is given the secret."""

from collections.abc import Collection, Sequence

from jotto.engine.steps import Fact

PLACES_LEFT = 2
SYMBOLS_LEFT = 1
"""So much of the secret is never told."""
GOOD_SHARE = 1 / 3
"""A nudge that leaves about this share of the candidates helps, and does not end the game."""


def next_nudge(
    secret: str, known: Collection[Fact], earlier: Sequence[Fact], candidates: Sequence[str]
) -> Fact | None:
    """Choose a fact to give away, or return None if any would tell too much.

    Nudges take turns: a symbol that is in, and the next time where a known symbol goes.
    """
    true = [fact for fact in (*known, *earlier) if fact.holds_of(secret)]
    symbols = _symbols_to_tell(secret, true)
    places = _places_to_tell(secret, true)
    last_was_a_symbol = bool(earlier and earlier[-1].least)
    first_choice, second_choice = (places, symbols) if last_was_a_symbol else (symbols, places)
    choices = first_choice or second_choice
    left = [code for code in candidates if all(fact.holds_of(code) for fact in true)]
    return min(choices, key=lambda fact: _drawback(fact, left), default=None)


def _symbols_to_tell(secret: str, known: Sequence[Fact]) -> list[Fact]:
    """Return a fact for each symbol that the player has not found, unless too few are left."""
    found = {fact.symbol for fact in known if fact.says_it_is_in}
    unfound = [symbol for symbol in dict.fromkeys(secret) if symbol not in found]
    is_first_of_several = not found and len(secret) > 1
    if len(unfound) <= SYMBOLS_LEFT and not is_first_of_several:
        return []
    return [Fact(symbol, least=1) for symbol in unfound]


def _places_to_tell(secret: str, known: Sequence[Fact]) -> list[Fact]:
    """Return a fact for each open place whose symbol is known, unless too few are left."""
    found = {fact.symbol for fact in known if fact.says_it_is_in}
    placed = {fact.place for fact in known if fact.place and fact.there}
    if len(secret) - len(placed) <= PLACES_LEFT:
        return []
    return [
        Fact(symbol, place=place)
        for place, symbol in enumerate(secret, 1)
        if place not in placed and symbol in found
    ]


def _drawback(fact: Fact, candidates: Sequence[str]) -> tuple[bool, float]:
    """Return a key by which the best nudge sorts first.

    The worst leaves only the secret. Otherwise the nearer to GOOD_SHARE, the better.
    """
    left = sum(map(fact.holds_of, candidates))
    return left == 1 < len(candidates), abs(left - GOOD_SHARE * len(candidates))
