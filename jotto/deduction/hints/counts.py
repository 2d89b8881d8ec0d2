"""What the rows show short of a fact: "exactly one of 0 and 9 is in", or the few cases left.

Each row gives a tally: so many of the symbols still in doubt are in. People reason by setting those
against each other. If one of 1, 2, 3, 4 is in and two of 5, 6, 7, 8 are, a secret of four digits
has exactly one of 0 and 9. The tallies start from what the player knows, not from all that can be
proved.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from math import comb
from typing import NamedTuple

from jotto.deduction.findings import LATEST_ROWS, LONG_LIST, Clue, Known, Voice
from jotto.deduction.grid import Cells, each, first, union
from jotto.engine import Rules
from jotto.engine.steps import MOST_ROWS, Reasoning
from jotto.english import (
    agree,
    counted_in_words,
    in_words,
    listed,
    name_rows,
    ordinal,
    sentences,
)

FEW_CODES = 6
CASES = "cases "
"""Begins the topic of a list of them."""
FEW_SYMBOLS = 4
MOST_WAYS = 20
WEAK = 10
"""Ranks a count that gives only a bound."""


class RowTally(NamedTuple):
    """What is left of a row's score: so many of the symbols still in doubt are in."""

    clue: Clue
    cells: Cells
    wanted: int
    """How many of the cells are yeses."""


class Count(NamedTuple):
    ways: int
    """In how many ways it can be true. The fewer, the more it tells."""
    hint: Reasoning


def counts(rules: Rules, known: Known) -> list[Count]:
    """Return every count that the rows give, the most telling first."""
    voice = Voice(rules)
    tallies = [_tally(known, clue) for clue in known.unsettled()[-LATEST_ROWS:]]
    plain = [tally for tally in tallies if not tally.cells & ~known.grid.first_copies]
    found = list(_of_one_row(voice, known, plain))
    found += _of_two_rows(voice, plain)
    if rules.repeats:
        found += _of_kinds(voice, known, plain)
    else:
        found += _left_over(voice, known, plain)
    found += _of_bulls(voice, known)
    found += _of_places(voice, known)
    return sorted(found, key=lambda count: count.ways)


def _tally(known: Known, clue: Clue) -> RowTally:
    """Return a row's tally.

    If it has two reds and wants only one more, the second red is left out.
    """
    wanted = clue.jots - (clue.copies & known.yes).bit_count()
    cells = union(first(copies & known.open, max(1, wanted)) for _, copies, _ in clue.symbols)
    return RowTally(clue, cells, wanted)


def _count(ways: int, clues: Sequence[Clue], conclusion: str, *reasons: str) -> Count:
    rows = tuple(sorted(clue.row for clue in clues))
    lead = sentences(conclusion)
    return Count(ways, Reasoning((lead, sentences(*reasons)), rows, topic=lead))


def _exactly(voice: Voice, count: int, cells: Cells) -> str:
    """Word a tally: "exactly one of 0 and 9 is in".

    One that a nudge has settled is a plain fact.
    """
    if count in (0, cells.bit_count()):
        return voice.state(cells if count else voice.grid.no(cells))
    return f"exactly {_of(voice, count, cells)} {agree(count, 'is', 'are')} in"


def _of(voice: Voice, count: int, cells: Cells) -> str:
    return f"{in_words(count) if count else 'none'} of {voice.copies(cells)}"


def _shows(voice: Voice, tally: RowTally) -> str:
    are = "are" if tally.wanted > 1 else "is"
    return f"row {tally.clue.row} shows that {_of(voice, tally.wanted, tally.cells)} {are} in"


def _of_one_row(voice: Voice, known: Known, tallies: Sequence[RowTally]) -> Iterator[Count]:
    """Yield the tally of each row that has had something struck from it.

    Any other would only read the row back.
    """
    for clue, cells, wanted in tallies:
        settled = (clue.copies | known.grid.no(clue.copies)) & known.known
        is_struck = settled & (known.grid.first_copies | known.grid.no(known.grid.first_copies))
        if is_struck and cells.bit_count() <= FEW_SYMBOLS:
            scored = f"row {clue.row} has {counted_in_words(clue.jots, voice.unit)} in"
            conclusion = _exactly(voice, wanted, cells)
            ways = comb(cells.bit_count(), max(0, wanted))
            yield _count(ways, [clue], conclusion, scored, voice.state(settled))


def _of_two_rows(voice: Voice, tallies: Sequence[RowTally]) -> Iterator[Count]:
    """Yield what the difference between two rows shows, where they share most symbols."""
    for one, other in permutations(tallies, 2):
        shared = one.cells & other.cells
        gain = one.wanted - other.wanted
        added = one.cells ^ shared
        dropped = other.cells ^ shared
        size = added.bit_count()
        clues = [one.clue, other.clue]
        if not (shared and 0 < size <= FEW_SYMBOLS and gain >= 0):
            continue
        reason = f"{_shows(voice, one)}. {sentences(_shows(voice, other))}"
        if not dropped:
            yield _count(comb(size, gain), clues, _exactly(voice, gain, added), reason)
        elif size == dropped.bit_count() == 1 and not gain:
            yield _count(
                2, clues, f"{voice.copies(added | dropped)} are both in or both out", reason
            )
        elif gain == 1 and size == 2 and other.wanted < shared.bit_count():
            at_least = f"at least {_of(voice, gain, added)} {agree(gain, 'is', 'are')} in"
            most = f"at most {in_words(other.wanted)} of {voice.copies(shared)} can be in"
            yield _count(
                WEAK,
                clues,
                at_least,
                reason,
                f"so {most}, and row {one.clue.row} needs more",
            )


def _left_over(voice: Voice, known: Known, tallies: Sequence[RowTally]) -> Iterator[Count]:
    """Yield what some rows with nothing in common leave for the symbols outside them."""
    grid = known.grid
    found = known.yes & known.grid.copy_cells
    untried = known.open & grid.copy_cells & ~union(clue.copies for clue in known.clues)
    groups = (group for size in range(MOST_ROWS) for group in combinations(tallies, size + 1))
    for group in groups:
        played = union(t.cells for t in group)
        held = sum(t.wanted for t in group)
        outside = known.open & grid.copy_cells & ~played
        if not outside or played.bit_count() < sum(tally.cells.bit_count() for tally in group):
            continue
        rest = grid.length - held - found.bit_count()
        clues = [tally.clue for tally in group]
        ways = comb(outside.bit_count(), rest)
        besides = f"besides {voice.copies(found)}, " if found else ""
        rows = f"{name_rows([clue.row for clue in clues])} {agree(len(clues), 'holds', 'hold')}"
        added_up = " + ".join(str(tally.wanted) for tally in group)
        scores = f" ({added_up})" if len(group) > 1 else ""
        secrets = f"the secret's {counted_in_words(grid.length, voice.unit)}"
        share = f"{in_words(held)}{scores} of {secrets}"
        holds = f"{besides}{rows} {share}"
        if outside.bit_count() <= (LONG_LIST if len(clues) > 1 else FEW_SYMBOLS):
            beyond = agree(len(clues), "that row", "those rows")
            others = f"the rest must come from outside {beyond}, where only these are not ruled out"
            yield _count(ways, clues, _exactly(voice, rest, outside), holds, others)
        elif outside == untried and rest and len(clues) > 1:
            new = f"the secret has {counted_in_words(rest, voice.noun)} that you have not tried"
            yield _count(MOST_WAYS, clues, new, holds)


def _of_kinds(voice: Voice, known: Known, tallies: Sequence[RowTally]) -> Iterator[Count]:
    """Count the different symbols of a secret that may repeat them, from a row with no repeat."""
    grid = known.grid
    noun = voice.noun
    found = known.yes & grid.first_copies
    doubtful = known.open & grid.first_copies
    for clue, cells, wanted in tallies:
        outside = doubtful & ~cells
        least = found.bit_count() + wanted
        most = least + outside.bit_count()
        if most >= grid.length or len(clue.symbols) < grid.length:
            continue
        how_many = (
            counted_in_words(least, noun)
            if least == most
            else f"at most {counted_in_words(most, noun)}"
        )
        repeat = f"so with {counted_in_words(grid.length, voice.unit)} it must repeat one"
        reasons = [
            f"{_of(voice, wanted, cells)} {agree(wanted, 'is', 'are')} in, by row {clue.row}"
        ]
        if found:
            reasons.append(voice.state(found))
        if outside:
            reasons.append(f"only {voice.copies(outside)} could be in besides")
        else:
            reasons.append(f"every other {noun} is out")
        exactly = "exactly " if least == most else ""
        conclusion = f"the secret uses {exactly}{how_many}, {repeat}"
        yield _count(1 + outside.bit_count(), [clue], conclusion, *reasons)


def _of_bulls(voice: Voice, known: Known) -> Iterator[Count]:
    """Yield an either-or for each row whose last bull is one of two tiles."""
    for clue in known.with_loose_bulls():
        cells = clue.places & known.open
        bulls = clue.turn.feedback.bulls
        placed = clue.places & known.yes
        if bulls - placed.bit_count() == 1 and cells.bit_count() == 2 < voice.rules.length:
            facts = sorted(voice.read(cells), key=lambda fact: fact.place or 0)
            ways = (f"{voice.name(fact.symbol)} goes {ordinal(fact.place or 0)}" for fact in facts)
            has = f"row {clue.row} has {counted_in_words(bulls, 'bull')}"
            settled = dict.fromkeys(_settled(voice, known, x) for x in each(clue.places ^ cells))
            yield _count(3, [clue], f"either {listed(ways, 'or')}", has, *settled)


def _settled(voice: Voice, known: Known, cell: Cells) -> str:
    """Say why a symbol is known to be, or not to be, in a place."""
    grid = known.grid
    fact = known.grid.read(cell)
    out = grid.no(grid.copies(fact.symbol, 1)) & known.known
    plainest = out or grid.in_place[fact.place or 0] & known.yes
    if plainest:
        return voice.state(plainest)
    rows = (clue.row for clue in known.clues if clue.bulls == 0 and clue.places & cell)
    shown = next((f", as row {row} has no bulls" for row in rows), "")
    return voice.state(grid.no(cell)) + shown


def _of_places(voice: Voice, known: Known) -> Iterator[Count]:
    """Yield where a symbol that is in can still go, after the rows in which it scored no bull."""
    grid = known.grid
    for symbol, places in grid.places_of.items():
        clues = [clue for clue in known.clues if clue.bulls == 0 and clue.places & places]
        cells = places & known.open
        is_loose = grid.copies_of[symbol] & known.yes and not places & known.yes
        if is_loose and clues and 1 < cells.bit_count() <= max(2, grid.length - 2):
            name = voice.name(symbol)
            where = map(grid.read, each(cells))
            conclusion = (
                f"{name} can go only {listed((ordinal(f.place or 0) for f in where), 'or')}"
            )
            rows = name_rows([clue.row for clue in clues])
            taken = voice.state(known.yes & grid.place_cells)
            reason = f"{name} is in, but {rows} {agree(len(clues), 'has', 'have')} it and no bull"
            yield _count(cells.bit_count() + 2, clues, conclusion, reason, taken)


def few_codes(rules: Rules, codes: Sequence[str]) -> Iterator[Reasoning]:
    """Yield a list of the codes that fit, if they are few. One alone would give the secret away."""
    if 1 < len(codes) <= FEW_CODES:
        lead = f"Only {counted_in_words(len(codes), 'code')} still fit: {listed(sorted(codes))}."
        how = (
            "You can check: take each for the secret, and it gives every row its score. "
            "Play one, and keep only those that would have given it the score that it gets."
        )
        yield Reasoning((lead, how), topic=CASES + listed(sorted(codes), "or"))
