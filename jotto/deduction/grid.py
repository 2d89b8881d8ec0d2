"""Sets of facts, as the bits of a number.

A cell is a question about the secret: "has it a second red?" or "is red in the third place?".
Each cell has two facts, yes and no. The yeses are the low bits, so a set of cells is also the set
of their yeses, and `Grid.no` gives their noes.

So `a | b` joins two sets, `a & b` is what they share, `a & ~b` leaves b out of a, and
`a.bit_count()` is a set's size. Sets are numbers because a search tries millions of them.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from jotto.engine import Rules
from jotto.engine.steps import Fact

Cells = int
Facts = int


def each(bits: int) -> Iterator[int]:
    """Yield the members of a set, lowest first, each as a set of one."""
    while bits:
        lowest = bits & -bits
        yield lowest
        bits ^= lowest


def union(sets: Iterable[int]) -> int:
    bits = 0
    for members in sets:
        bits |= members
    return bits


def first(bits: int, count: int = 1) -> int:
    """Return the lowest `count` members of a set."""
    rest = bits
    for _ in range(count):
        rest &= rest - 1
    return bits ^ rest


class FactGrid:
    """The cells of one game: for each symbol, one for each copy and then one for each place."""

    def __init__(self, symbols: str, length: int, repeats: bool) -> None:
        self.symbols = symbols
        self.length = length
        self.repeats = repeats
        self.most_copies = length if repeats else 1
        self._width = self.most_copies + length
        self._size = self._width * len(symbols)
        self._starts = {symbol: index * self._width for index, symbol in enumerate(symbols)}
        self._implied: dict[Facts, Facts] = {}
        self.cells = (1 << self._size) - 1
        self.copies_of = {symbol: self.copies(symbol, length) for symbol in symbols}
        self.places_of = {s: ((1 << length) - 1) * self.at(s, 1) for s in symbols}
        self.in_place = {p: union(self.at(s, p) for s in symbols) for p in range(1, length + 1)}
        self.copy_cells = union(self.copies_of.values())
        self.place_cells = self.cells ^ self.copy_cells
        self.first_copies = union(self.copies(symbol, 1) for symbol in symbols)
        self.firm = self.cells | self.no(self.first_copies)
        """The facts that settle something: in, out, one more copy, or in this place."""

    def copies(self, symbol: str, count: int) -> Cells:
        """Return the cells of a symbol's first few copies."""
        return ((1 << min(count, self.most_copies)) - 1) << self._starts[symbol]

    def at(self, symbol: str, place: int) -> Cells:
        """Return the cell for a symbol in a place."""
        return 1 << self._starts[symbol] + self.most_copies + place - 1

    def about(self, symbols: Iterable[str]) -> Facts:
        """Return every fact about these symbols, true or not."""
        cells = union(self.copies_of[symbol] | self.places_of[symbol] for symbol in symbols)
        return cells | self.no(cells)

    def no(self, cells: Cells) -> Facts:
        """Return the facts that answer these cells with no."""
        return cells << self._size

    def opposite(self, facts: Facts) -> Facts:
        """Turn every yes into its no, and every no into its yes."""
        return (facts & self.cells) << self._size | facts >> self._size

    def implied(self, facts: Facts) -> Facts:
        """Return these facts, and what goes without saying: a symbol that is out is in no place."""
        implied = 0
        while facts:
            fact = facts & -facts
            if fact not in self._implied:
                self._implied[fact] = self._implied_by(fact)
            implied |= self._implied[fact]
            facts &= ~implied
        return implied

    def _implied_by(self, bit: Facts) -> Facts:
        """Return one fact together with all that plainly follows from it."""
        fact = self.read(bit)
        copies = self.copies_of[fact.symbol]
        places = self.places_of[fact.symbol]
        if fact.least is not None:
            return self.copies(fact.symbol, fact.least)
        if fact.most is not None:
            beyond = copies ^ self.copies(fact.symbol, fact.most)
            return self.no(beyond if fact.most else beyond | places)
        if fact.place is None or not fact.there:
            return bit
        rivals = self.in_place[fact.place] | (0 if self.repeats else places)
        return bit | first(copies) | self.no(rivals ^ bit)

    def essential(self, facts: Facts) -> Facts:
        """Drop the facts that another of them implies."""
        return facts & ~union(self.implied(fact) ^ fact for fact in each(facts))

    def read(self, bit: Facts) -> Fact:
        """Turn one bit into a `Fact`."""
        is_no, cell = divmod(bit.bit_length() - 1, self._size)
        index, offset = divmod(cell, self._width)
        symbol = self.symbols[index]
        if offset >= self.most_copies:
            return Fact(symbol, place=offset - self.most_copies + 1, there=not is_no)
        return Fact(symbol, most=offset) if is_no else Fact(symbol, least=offset + 1)

    def write(self, fact: Fact) -> Facts:
        """Turn a `Fact` into its bit, or into the empty set if the rules alone settle it."""
        if fact.symbol not in self._starts:
            return 0
        if fact.place is not None:
            cell = self.at(fact.symbol, fact.place) if fact.place in self.in_place else 0
            return cell if fact.there else self.no(cell)
        copy = (fact.least or 0) if fact.most is None else fact.most + 1
        if not 1 <= copy <= self.most_copies:
            return 0
        cell = 1 << self._starts[fact.symbol] + copy - 1
        return cell if fact.most is None else self.no(cell)

    def copies_in(self, code: str) -> Cells:
        """Return the cells of a code's symbols. Two codes share one for each bull or cow."""
        return union(self.copies(symbol, code.count(symbol)) for symbol in code)

    def places_in(self, code: str) -> Cells:
        """Return the cells of a code's places. Two codes share one for each bull."""
        return union(self.at(symbol, place) for place, symbol in enumerate(code, 1))


_grid = lru_cache(maxsize=8)(FactGrid)


def grid_of(rules: Rules) -> FactGrid:
    return _grid(rules.alphabet.symbols, rules.length, rules.repeats)
