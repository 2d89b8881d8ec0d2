"""Symbols, rows and facts as a sentence has them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from jotto.engine import Rules
from jotto.engine.phrases import listed
from jotto.engine.prose import ORDINALS, agree, number, ordinal, some
from jotto.engine.steps import Fact
from jotto.solver.deduction.grid import Cells, Facts, each, grid_of
from jotto.solver.deduction.notes import Clue, Finding

LONG_LIST = 6
"""More symbols than this are summed up, where there is a short way to say which they are."""


def joined(clauses: Sequence[str]) -> str:
    """Clauses that hold lists need a comma before the last "and"."""
    if len(clauses) > 1 and any(" and " in clause or " or " in clause for clause in clauses):
        return f"{', '.join(clauses[:-1])}, and {clauses[-1]}"
    return listed(clauses)


class Voice:
    """Symbols are named in the order of the rows given, so that a finger can follow."""

    def __init__(self, rules: Rules, clues: Iterable[Clue] = ()) -> None:
        self.rules, self.grid = rules, grid_of(rules)
        self.noun = rules.alphabet.noun
        self.unit = "peg" if rules.alphabet.names else self.noun
        """What fills one place. A row of four pegs may have only two colours."""
        self._order = "".join(clue.turn.guess for clue in clues) + rules.alphabet.symbols

    def name(self, symbol: str) -> str:
        return self.rules.alphabet.name(symbol)

    def names(self, symbols: Iterable[str], conjunction: str = "and") -> str:
        return listed(map(self.name, symbols), conjunction)

    def code(self, code: str) -> str:
        return (" " if self.rules.alphabet.names else "").join(map(self.name, code))

    def row(self, clue: Clue) -> str:
        return f"row {clue.row} ({self.code(clue.turn.guess)})"

    def rows(self, clues: Iterable[Clue]) -> str:
        return listed(map(self.row, clues))

    def score(self, clue: Clue) -> str:
        if self.rules.jots:
            return some(clue.jots, "jot") if clue.jots else "nothing"
        counts = zip(clue.turn.feedback, ("bull", "cow"), strict=True)
        return listed(some(count, noun) for count, noun in counts if count) or "nothing"

    def read(self, facts: Facts) -> list[Fact]:
        return sorted(map(self.grid.read, each(facts)), key=lambda f: self._order.index(f.symbol))

    def symbols(self, facts: Facts) -> list[str]:
        return list(dict.fromkeys(fact.symbol for fact in self.read(facts)))

    def copies(self, cells: Cells, conjunction: str = "and") -> str:
        """For example "A and E", "two reds" or "a second blue"."""
        copies = defaultdict(list)
        for fact in self.read(cells):
            copies[self.name(fact.symbol)].append(fact.least or 0)
        # Plain names lead, since "a second red and blue" would read as a second of each.
        names = sorted(copies, key=lambda name: copies[name] != [1])
        return listed((_copies(name, copies[name]) for name in names), conjunction)

    def places(self, cells: Cells) -> str:
        """For example "the first and third places"."""
        places = sorted({fact.place or 0 for fact in self.read(cells)})
        return f"the {listed(map(ordinal, places))} {agree(len(places), 'place', 'places')}"

    def state(self, facts: Facts, all_out: str = "") -> str:
        """For example "A is in and Y is out". `all_out` stands for a long list of those out."""
        groups: dict[tuple[str, str], list[str]] = defaultdict(list)
        read = self.read(self.grid.essential(facts))
        for symbol in dict.fromkeys(fact.symbol for fact in read):
            for verbs in _predicates([fact for fact in read if fact.symbol == symbol]):
                groups[verbs].append(symbol)
        clauses = []
        for (one, many), symbols in sorted(groups.items(), key=lambda group: _rank(group[0][0])):
            if one == "is out" and all_out and len(symbols) > LONG_LIST:
                clauses.append(f"{all_out} is out")
            else:
                clauses.append(f"{self.names(symbols)} {agree(len(symbols), one, many)}")
        return joined(clauses)

    def left(self, finding: Finding, cells: Cells) -> Cells:
        """Those of the cells that a finding's reasons do not rule out."""
        return cells & ~self.grid.opposite(self.grid.implied(finding.given))

    def so(self, finding: Finding, all_out: str = "") -> str:
        if finding.conflict:
            return "that does not add up"
        return f"so {self.state(finding.gives, all_out)}"


def _copies(name: str, which: list[int]) -> str:
    if which == [1]:
        return name
    if which[0] == 1:
        return some(len(which), name)
    return f"a {listed(map(ordinal, which))} {name}"


def _predicates(facts: list[Fact]) -> list[tuple[str, str]]:
    """What to say of one symbol, and of several like it."""
    least = max((fact.least for fact in facts if fact.least), default=None)
    most = min((fact.most for fact in facts if fact.most is not None), default=None)
    said = []
    if most == 0:
        said.append(("is out", "are out"))
    elif least and least == most:
        said.append(_appears("exactly", least))
    else:
        if least:
            said.append(("is in", "are in") if least == 1 else _appears("at least", least))
        if most:
            said.append(_appears("at most", most))
    if here := listed(ordinal(f.place) for f in facts if f.place and f.there):
        said.append((f"goes {here}", f"go {here}"))
    if barred := listed((ordinal(f.place) for f in facts if f.place and not f.there), "or"):
        said.append((f"cannot go {barred}",) * 2)
    return said


def _appears(bound: str, count: int) -> tuple[str, str]:
    times = {1: "once", 2: "twice"}.get(count, f"{number(count)} times")
    return f"appears {bound} {times}", f"each appear {bound} {times}"


def _rank(predicate: str) -> tuple[int, int]:
    """Good news first, and places from left to right."""
    order = ("is in", "appears ex", "appears at l", "goes", "is out", "appears at m", "cannot")
    kind = next(rank for rank, start in enumerate(order) if predicate.startswith(start))
    words = predicate.replace(",", "").split()
    return kind, next((ORDINALS.index(word) for word in words if word in ORDINALS), 0)
