"""What a technique looks at, what it finds, and the voice in which a finding is told."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from jotto.deduction.grid import Cells, FactGrid, Facts, each, first, grid_of, union
from jotto.engine import Feedback, Rules, Turn
from jotto.engine.steps import Fact, Technique
from jotto.english import (
    ORDINALS,
    agree,
    amount,
    bulls_and_cows,
    counted_in_words,
    join_clauses,
    listed,
    ordinal,
    times,
)

LATEST_ROWS = 12
"""How many unsettled rows are tried in threes, whose number grows fast."""


class Clue(NamedTuple):
    """A turn as two counts: `jots` of its `copies` are yeses, and `bulls` of its `places`."""

    row: int
    turn: Turn
    copies: Cells
    jots: int
    places: Cells
    bulls: int | None
    """None where only jots are told."""
    symbols: tuple[tuple[str, Cells, Cells], ...]
    """Each different symbol, with its share of the copies and of the places."""


def read_clues(rules: Rules, turns: Iterable[Turn]) -> tuple[Clue, ...]:
    return tuple(_read(rules, row, turn) for row, turn in enumerate(turns, 1))


def _read(rules: Rules, row: int, turn: Turn) -> Clue:
    grid = grid_of(rules)
    copies = grid.copies_in(turn.guess)
    places = grid.places_in(turn.guess)
    bulls = None if rules.jots and not turn.solved else turn.feedback.bulls
    symbols = tuple(
        (symbol, copies & grid.copies_of[symbol], places & grid.places_of[symbol])
        for symbol in dict.fromkeys(turn.guess)
    )
    return Clue(row, turn, copies, turn.feedback.jots, places, bulls, symbols)


Sentence = Callable[["Voice", "Finding"], str]


class Finding(NamedTuple):
    """What a technique has found: a step, before it has a number and a sentence.

    Most findings are never shown, so `wording` is called only for those that are.
    """

    technique: Technique
    wording: Sentence
    clues: tuple[Clue, ...]
    given: Facts
    """What it relies on besides its clues."""
    gives: Facts
    """Nothing, if it has found a conflict."""
    focus: Cells = 0
    """What the wording points at, where the other fields do not show it."""
    aside: bool = False
    """Bookkeeping, which is told only if a later step needs it."""
    supposed: Facts = 0
    inner: tuple["Finding", ...] = ()

    @property
    def conflict(self) -> bool:
        return not self.gives


class Known:
    """The clues, and the facts found so far with all that they imply."""

    def __init__(self, grid: FactGrid, clues: tuple[Clue, ...], known: Facts = 0) -> None:
        self.grid = grid
        self.clues = clues
        self.known = known
        self.denied = grid.opposite(known)
        self.yes: Cells = known & grid.cells
        self.possible: Cells = grid.cells & ~self.denied
        self.open: Cells = self.possible & ~known

    def adding(self, facts: Facts) -> "Known":
        """Return what is known once these facts are too."""
        return Known(self.grid, self.clues, self.known | self.grid.implied(facts))

    @property
    def symbols_found(self) -> bool:
        return (self.yes & self.grid.copy_cells).bit_count() == self.grid.length

    @property
    def solved(self) -> bool:
        return (self.yes & self.grid.place_cells).bit_count() == self.grid.length

    def unsettled(self) -> list[Clue]:
        """Return the clues with a symbol that is neither in nor out."""
        return [clue for clue in self.clues if clue.copies & self.open]

    def with_loose_bulls(self) -> list[Clue]:
        """Return the clues that have a bull, and a tile that is not yet known to be one or not."""
        return [clue for clue in self.clues if clue.bulls and clue.places & self.open]

    def consistent(self, facts: Facts) -> Facts:
        """Return the facts, or only the first if they clash with each other.

        Once that one is known, a later finding will show the conflict.
        """
        return first(facts) if facts & self.grid.opposite(self.grid.implied(facts)) else facts

    def force(self, count: int, facts: Facts) -> tuple[Facts, Facts] | None:
        """Apply "at least `count` of these facts hold". If only that many still can, they all do.

        This is the one move behind nearly every technique. Say that two of C, R, A, N and E are in,
        and that C, R and N are out. Only A and E still can be in, so both are.

        It returns a pair: the known facts that it relied on, and the new facts. The new ones are
        empty if too few can hold, which is a conflict. It returns None if there is no news.
        """
        left = facts & ~self.denied
        spare = left.bit_count() - count
        news = left & ~self.known
        if spare > 0 or (spare == 0 and not news):
            return None
        gives = self.consistent(news) if spare == 0 else 0
        return self.grid.opposite(facts ^ left), gives

    def forbid(self, count: int, cells: Cells) -> tuple[Facts, Facts] | None:
        """Apply "at most `count` of these cells are yeses". If that many are, the rest are noes.

        The result is as for `force`.
        """
        if (cells & self.yes).bit_count() < count:
            return None
        return self.force(cells.bit_count() - count, self.grid.no(cells))


LONG_LIST = 6
"""More symbols than this are summed up, where there is a short way to say which they are."""


class Voice:
    """Words the symbols, rows and facts of one game, for the sentences of a step.

    Symbols are named in the order of the rows given, so that a finger can follow.
    """

    def __init__(self, rules: Rules, clues: Iterable[Clue] = ()) -> None:
        self.rules = rules
        self.grid = grid_of(rules)
        self.noun = rules.alphabet.noun
        self.unit = "peg" if rules.alphabet.names else self.noun
        """What fills one place. A row of four pegs may have only two colours."""
        self._order = "".join(clue.turn.guess for clue in clues) + rules.alphabet.symbols

    def name(self, symbol: str) -> str:
        return self.rules.alphabet.mention(symbol)

    def names(self, symbols: Iterable[str], conjunction: str = "and") -> str:
        """List symbols. Among other letters, I needs no quotation marks."""
        symbols = list(symbols)
        name = self.name if len(symbols) == 1 else self.rules.alphabet.name
        return listed(map(name, symbols), conjunction)

    def code(self, code: str) -> str:
        return (" " if self.rules.alphabet.names else "").join(map(self.rules.alphabet.name, code))

    def row(self, clue: Clue) -> str:
        return f"row {clue.row} ({self.code(clue.turn.guess)})"

    def rows(self, clues: Iterable[Clue]) -> str:
        return listed(map(self.row, clues))

    def score(self, clue: Clue) -> str:
        if self.rules.jots:
            return counted_in_words(clue.jots, "jot") if clue.jots else "nothing"
        return bulls_and_cows(*clue.turn.feedback)

    def that(self, symbols: Iterable[str], state: str) -> str:
        """Say that some symbols are in a state: "A and E are in"."""
        symbols = list(symbols)
        return f"{self.names(symbols)} {agree(len(symbols), 'is', 'are')} {state}"

    def tally(self, feedback: Feedback) -> str:
        """Restate feedback: "scored one bull and one cow, so two of its digits are in"."""
        count = feedback.jots
        are = agree(feedback.jots, "is", "are")
        return (
            f"scored {bulls_and_cows(*feedback)}, so {amount(count)} of its {self.noun}s {are} in"
        )

    def read(self, facts: Facts) -> list[Fact]:
        """Turn a set of facts into `Fact` values, in the order for naming them."""
        return sorted(map(self.grid.read, each(facts)), key=lambda f: self._order.index(f.symbol))

    def symbols(self, facts: Facts) -> list[str]:
        return list(dict.fromkeys(fact.symbol for fact in self.read(facts)))

    def copies(self, cells: Cells, conjunction: str = "and") -> str:
        """Name some copies of symbols: "A and E", "two reds" or "a second blue"."""
        copies = defaultdict(list)
        name_of = self.name if len(self.symbols(cells)) == 1 else self.rules.alphabet.name
        for fact in self.read(cells):
            copies[name_of(fact.symbol)].append(fact.least or 0)
        # Plain names lead, since "a second red and blue" would read as a second of each.
        names = sorted(copies, key=lambda name: copies[name] != [1])
        return listed((_copies(name, copies[name]) for name in names), conjunction)

    def places(self, cells: Cells) -> str:
        """Name the places of some cells: "the first and third places"."""
        places = sorted({fact.place or 0 for fact in self.read(cells)})
        return f"the {listed(map(ordinal, places))} {agree(len(places), 'place', 'places')}"

    def state(self, facts: Facts, all_out: str = "") -> str:
        """State some facts: "A is in and Y is out".

        `all_out`, such as "every other letter", stands for a long list of symbols that are out.
        """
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
        return join_clauses(clauses)

    def left(self, finding: Finding, cells: Cells) -> Cells:
        """Return the cells that a finding's reasons do not rule out."""
        return cells & ~self.grid.opposite(self.grid.implied(finding.given))

    def so(self, finding: Finding, all_out: str = "") -> str:
        """Word a finding's conclusion: "so A is in"."""
        if finding.conflict:
            return "that does not add up"
        return f"so {self.state(finding.gives, all_out)}"


def _copies(name: str, which: list[int]) -> str:
    if which == [1]:
        return name
    if which[0] == 1:
        return counted_in_words(len(which), name)
    return f"a {listed(map(ordinal, which))} {name}"


def _predicates(facts: list[Fact]) -> list[tuple[str, str]]:
    """Return what to say of one symbol's facts, each in the singular and the plural."""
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
    return f"appears {bound} {times(count)}", f"each appear {bound} {times(count)}"


def _rank(predicate: str) -> tuple[int, int]:
    """Return a key that sorts good news first, and places from left to right."""
    order = ("is in", "appears ex", "appears at l", "goes", "is out", "appears at m", "cannot")
    kind = next(rank for rank, start in enumerate(order) if predicate.startswith(start))
    words = predicate.replace(",", "").split()
    return kind, next((ORDINALS.index(word) for word in words if word in ORDINALS), 0)


def sources(grid: FactGrid, facts: Facts, findings: Sequence[Finding]) -> dict[int, Facts]:
    """Find the findings that first gave these facts. Return each one's index with what it gave."""
    found = {}
    for index, finding in enumerate(findings):
        if not facts:
            break
        if supplied := grid.implied(finding.gives) & facts:
            found[index] = supplied
            facts ^= supplied
    return found


def support(
    grid: FactGrid, facts: Facts, findings: Sequence[Finding], granted: Facts = 0
) -> dict[int, Facts]:
    """Find the findings that these facts rest on, directly or not, down to those granted.

    The result is as for `sources`.
    """
    news = []
    known = granted
    for finding in findings:
        implied = grid.implied(finding.gives)
        news.append(implied & ~known)
        known |= implied
    found = {}
    for index in reversed(range(len(findings))):
        if supplied := news[index] & facts:
            found[index] = supplied
            facts |= findings[index].given
    return dict(reversed(found.items()))


def argument(
    grid: FactGrid, facts: Facts, findings: Sequence[Finding], granted: Facts = 0
) -> list[Finding]:
    """Return the findings that these facts rest on, each giving no more than is needed of it."""
    return [
        findings[index]._replace(gives=stating(grid, findings[index].gives, needed))
        for index, needed in support(grid, facts, findings, granted).items()
    ]


def stating(grid: FactGrid, facts: Facts, needed: Facts) -> Facts:
    """Return those of the facts that imply something needed."""
    return union(fact for fact in each(facts) if grid.implied(fact) & needed)


def plainest(so_far: Known, finding: Finding) -> Finding:
    """Give a finding the plainest reasons known so far: "4 is out", and not "4 is not first"."""
    grid = so_far.grid
    given = finding.given
    for bit in each(given & so_far.known & grid.no(grid.place_cells)):
        fact = grid.read(bit)
        out = grid.no(grid.copies(fact.symbol, 1)) & so_far.known
        taken = grid.in_place[fact.place or 0] & so_far.yes
        elsewhere = 0 if grid.repeats else grid.places_of[fact.symbol] & so_far.yes
        reason = first(out or taken or elsewhere or bit)
        given = (given ^ bit) | reason
    if finding.technique is Technique.NO_MORE_COWS:  # Not "at most twice" but "at most once".
        bounded = (copies for copies in grid.copies_of.values() if grid.no(copies) & given)
        given |= grid.no(union(bounded)) & so_far.known
    return finding._replace(given=given)


def with_asides(grid: FactGrid, findings: Iterable[Finding]) -> Iterator[Finding]:
    """Yield the findings, holding back each aside until a later finding needs it."""
    held: list[Finding] = []
    told = 0
    for finding in findings:
        if finding.aside:
            held.append(finding)
            continue
        for due in (*argument(grid, finding.given, held, told), finding):
            told |= grid.implied(due.gives)
            yield due
