"""Which symbols of a guess were its bulls and cows, in words."""

from jotto.engine.phrases import listed
from jotto.engine.prose import amount, ordinal
from jotto.play.review import Credit, Review


def scorers(review: Review, row: int) -> str:
    """Such as "Bull: L. Cows: A and T.", with the symbols by name."""
    guess, earned = review.turns[row - 1].turn.guess, review.credits(row)
    parts = []
    for credit in Credit.BULL, Credit.COW, Credit.JOT:
        if places := [place for place, each in enumerate(earned) if each is credit]:
            # Repeated symbols go last, since "one red and blue" would read as one of each.
            symbols = sorted(dict.fromkeys(guess[place] for place in places), key=guess.count)
            names = (_copies(review, guess, symbol, places, credit) for symbol in symbols)
            parts.append(f"{credit.title()}{'s' * (len(places) > 1)}: {listed(names)}.")
    return " ".join(parts) or "Nothing scored."


def _copies(review: Review, guess: str, symbol: str, scoring: list[int], credit: Credit) -> str:
    """A bull is one certain copy of a repeated symbol, and a cow is any of the others."""
    name = review.rules.alphabet.name(symbol)
    places = [place for place, each in enumerate(guess) if each == symbol]
    which = [copy for copy, place in enumerate(places, 1) if place in scoring]
    plural = f"{name}s" if review.rules.alphabet.names else f"{name}'s"
    if len(places) == 1:
        return name
    if len(which) == len(places):
        return f"both {plural}" if len(which) == 2 else f"all {amount(len(which))} {plural}"
    if credit is Credit.BULL:
        return f"the {listed(map(ordinal, which))} {name}"
    return f"one {name}" if len(which) == 1 else f"{amount(len(which))} {plural}"
