"""Single things that can be known about a secret, and how to say them."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from jotto.engine import Rules
from jotto.engine.phrases import listed
from jotto.solver.candidates.knowledge import Knowledge

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
CARDINALS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
MAX_CHOICES = 3
MAX_NAMED = 6


class Kind(IntEnum):
    """From the least telling to the most."""

    NOT_HERE = 0
    AT_MOST = 1
    ABSENT = 2
    ONE_OF = 3
    AT_LEAST = 4
    HERE = 5


class Claim(NamedTuple):
    kind: Kind
    symbols: tuple[int, ...]
    number: int = 0
    """A place, or a number of copies."""

    def follows_from(self, known: Knowledge) -> bool:
        match self.kind:
            case Kind.HERE | Kind.ONE_OF:
                return known.places[self.number].issubset(self.symbols)
            case Kind.NOT_HERE:
                return known.places[self.number].isdisjoint(self.symbols)
            case Kind.AT_LEAST:
                return known.least[self.symbols[0]] >= self.number
            case _:
                return all(known.most[symbol] <= self.number for symbol in self.symbols)

    def clause(self, rules: Rules) -> str:
        alphabet = rules.alphabet
        names = listed((alphabet.name(alphabet.symbols[symbol]) for symbol in self.symbols), "or")
        match self.kind:
            case Kind.HERE | Kind.ONE_OF:
                return f"the {_ordinal(self.number)} {alphabet.noun} is {names}"
            case Kind.NOT_HERE:
                return f"the {_ordinal(self.number)} {alphabet.noun} is not {names}"
            case Kind.ABSENT:
                return f"there is no {names}"
            case Kind.AT_LEAST if self.number == 1:
                return f"the secret contains {names}"
            case _:
                bound = "at least" if self.kind is Kind.AT_LEAST else "at most"
                times = {1: "once", 2: "twice"}.get(self.number, f"{in_words(self.number)} times")
                return f"the secret contains {names} {bound} {times}"


def in_words(number: int) -> str:
    """Spelled out, so that a count is not taken for one of the secret's digits."""
    return CARDINALS[number] if number < len(CARDINALS) else f"{number}"


def _ordinal(place: int) -> str:
    return ORDINALS[place] if place < len(ORDINALS) else f"{place + 1}th"


def claims(known: Knowledge) -> Iterator[Claim]:
    """Everything worth saying, a symbol or a place at a time."""
    for symbol, (least, most) in enumerate(zip(known.least, known.most, strict=True)):
        if least:
            yield Claim(Kind.AT_LEAST, (symbol,), least)
        if most <= max(1, least):  # "At most five times" would teach nothing.
            yield Claim(Kind.AT_MOST if most else Kind.ABSENT, (symbol,), most)
    present = [symbol for symbol, most in enumerate(known.most) if most]
    for place, held in enumerate(known.places):
        if len(held) == 1:
            yield Claim(Kind.HERE, tuple(held), place)
        elif len(held) <= MAX_CHOICES and len(held) < len(present):
            yield Claim(Kind.ONE_OF, tuple(sorted(held)), place)
        yield from (Claim(Kind.NOT_HERE, (s,), place) for s in present if s not in held)


def most_telling(found: list[Claim]) -> Claim:
    """The best of some claims, with others of its kind if they fit the same sentence."""
    best = max(found, key=lambda claim: claim.kind)
    if best.kind not in (Kind.ABSENT, Kind.NOT_HERE):
        return best
    alike = [c.symbols[0] for c in found if (c.kind, c.number) == (best.kind, best.number)]
    return best._replace(symbols=tuple(alike[:MAX_NAMED]))
