"""What a player notes down while thinking, in place of paper. Nothing checks them unasked."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from jotto.engine import Turn
from jotto.engine.steps import Fact


class Mark(StrEnum):
    IN = "in"
    OUT = "out"
    UNSURE = "unsure"


class TileMark(StrEnum):
    BULL = "bull"
    COW = "cow"
    MISS = "miss"


@dataclass(frozen=True)
class Notes:
    """Rows and places count from 1."""

    marks: Mapping[str, Mark] = field(default_factory=dict)
    """By symbol."""
    places: Mapping[tuple[str, int], bool] = field(default_factory=dict)
    """By symbol and place: whether it is there."""
    tiles: Mapping[tuple[int, int], TileMark] = field(default_factory=dict)
    """By row and place."""

    def __bool__(self) -> bool:
        return bool(self.marks or self.places or self.tiles)

    def facts(self, turns: Sequence[Turn]) -> Iterator[Fact]:
        """What the player takes to be so."""
        for symbol, mark in self.marks.items():
            if mark is not Mark.UNSURE:
                yield Fact(symbol, least=1) if mark is Mark.IN else Fact(symbol, most=0)
        for (symbol, place), there in self.places.items():
            yield Fact(symbol, place=place, there=there)
        for (row, place), tile in self.tiles.items():
            guess = turns[row - 1].guess
            symbol = guess[place - 1]
            yield Fact(symbol, place=place, there=tile is TileMark.BULL)
            if tile is TileMark.COW:
                yield Fact(symbol, least=1)
            elif tile is TileMark.MISS and guess.count(symbol) == 1:
                yield Fact(symbol, most=0)
