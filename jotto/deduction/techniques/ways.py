"""Listing the few ways in which a row can have scored, and crossing some of them out."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial, reduce
from itertools import combinations
from math import comb
from operator import and_
from typing import NamedTuple

from jotto.deduction.findings import LATEST_ROWS, Clue, Finding, Known, Voice
from jotto.deduction.grid import Cells, Facts, each, union
from jotto.deduction.techniques import bulls
from jotto.deduction.techniques.several_rows import the_rest
from jotto.deduction.techniques.symbols import (
    last_place,
    last_symbol,
    score_used_up,
    strike_and_restate,
    tally,
)
from jotto.engine.steps import MOST_ROWS, Technique
from jotto.english import counted_in_words, listed, ordinal, plural, sentences

MOST_WAYS = 6
OBJECTIONS = {
    score_used_up: "make {row} score too much",
    strike_and_restate: "leave {row} too few {units} to score with",
    bulls.bulls_used_up: "give {row} too many bulls",
    bulls.last_bulls: "give {row} too few bulls",
    bulls.cows_used_up: "give {row} too many cows",
    last_place: "leave too little room for {symbol}",
    last_symbol: "leave nothing for {place}",
    the_rest: "not add up with {row} to {size}",
}
"""What can be seen to be wrong at a glance. Anything more takes a supposition."""


class _Way(NamedTuple):
    cells: Cells
    implied: Facts
    conflict: Finding | None = None
    objection: str = ""


def list_the_ways(so_far: Known) -> Iterator[Finding]:
    """List the ways in which a row can have scored, and keep what the possible ones agree on.

    The bull of 4567 is 4, 5 or 6. But 4 or 5 would give 4589 a bull too many, so it is 6.
    """
    for clue in so_far.unsettled()[-LATEST_ROWS:]:
        yield from _cross_out(so_far, clue, clue.jots, clue.copies)
    for clue in so_far.with_loose_bulls()[-LATEST_ROWS:]:
        yield from _cross_out(so_far, clue, clue.turn.feedback.bulls, clue.places)


def _cross_out(so_far: Known, clue: Clue, count: int, cells: Cells) -> Iterator[Finding]:
    """Cross out the impossible ways for a row to have scored, and yield what the rest share."""
    ways = list(_ways(so_far, count, cells))
    conflicts = [way.conflict for way in ways if way.conflict]
    left = [way.implied for way in ways if not way.conflict]
    clues = tuple(dict.fromkeys([clue, *(other for found in conflicts for other in found.clues)]))
    if not left or len(clues) > MOST_ROWS:
        return
    if gives := reduce(and_, left) & ~so_far.known:
        reasons = union(conflict.given for conflict in conflicts)
        given = (cells | so_far.grid.no(cells) | reasons) & so_far.known
        yield Finding(Technique.LIST_THE_WAYS, partial(_say, ways), clues, given, gives, cells)


def _ways(so_far: Known, count: int, cells: Cells) -> Iterator[_Way]:
    """Yield each way for `count` of the cells to be yeses, with any objection to it."""
    grid = so_far.grid
    unsure = cells & so_far.open
    wanted = count - (cells & so_far.yes).bit_count()
    if comb(unsure.bit_count(), wanted) > MOST_WAYS:
        return
    for chosen in map(union, combinations(each(unsure), wanted)):
        implied = grid.implied(chosen | grid.no(unsure ^ chosen))
        if not implied & grid.opposite(implied):
            trial = Known(grid, so_far.clues, so_far.known | implied)
            objections = (
                (found, objection)
                for method, objection in OBJECTIONS.items()
                for found in method(trial)
                if found.conflict
            )
            yield _Way(chosen, implied, *next(objections, (None, "")))


def _say(ways: list[_Way], voice: Voice, finding: Finding) -> str:
    """Word the argument: the ways, why some are crossed out, and what the rest have in common."""
    clue = finding.clues[0]
    placing = bool(finding.focus & voice.grid.place_cells)
    has = f"{voice.row(clue)} has {counted_in_words(clue.turn.feedback.bulls, 'bull')}"
    ways = sorted(ways, key=lambda way: [fact.place or 0 for fact in voice.read(way.cells)])
    wanted = ways[0].cells.bit_count()
    other = "other " if finding.given & finding.focus else ""
    what = f"the {other}{plural(wanted, 'bull' if placing else voice.unit)}"
    crossed = defaultdict(list)
    for way in ways:
        if way.conflict:
            why = _objection(voice, way.objection, way.conflict)
            follows = way.conflict.given & ~finding.given & ~voice.grid.implied(way.cells)
            if follows:
                why = f"mean that {voice.state(follows)}, and so {why}"
            crossed[why].append(way)
    objections = [f"{_either(voice, them)} would {why}" for why, them in crossed.items()]
    left = [way for way in ways if not way.conflict]
    only = "only " if len(left) == 1 else ""
    leaves = f"that leaves {only}{_either(voice, left)}" if crossed else ""
    anyhow = "either way" if len(left) == 2 else "whichever it is"
    if len(left) == 1:
        ending = [_no_more(voice, finding, left[0]), voice.so(finding)]
    else:
        ending = [f"{anyhow}, {voice.state(finding.gives)}"]
    return sentences(
        has if placing else tally(voice, clue),
        voice.state(finding.given),
        f"{what} must be {_either(voice, ways)}",
        *objections,
        leaves,
        *ending,
    )


def _no_more(voice: Voice, finding: Finding, way: _Way) -> str:
    """Say why a symbol of the one way left appears no more often, if that is being concluded."""
    chosen = voice.symbols(way.cells & voice.grid.copy_cells)
    facts = voice.read(finding.gives)
    bounded = list(dict.fromkeys(f.symbol for f in facts if f.most and f.symbol in chosen))
    return f"one more {voice.names(bounded, 'or')} would have scored too" if bounded else ""


def _either(voice: Voice, ways: list[_Way]) -> str:
    """Name some ways: "4 first or 5 second", or "red with blue or two reds"."""
    return listed((_name(voice, way.cells) for way in ways), "or")


def _name(voice: Voice, cells: Cells) -> str:
    if cells & voice.grid.copy_cells:
        return voice.copies(cells, "with")
    facts = voice.read(cells)
    return listed(
        (f"{voice.name(fact.symbol)} {ordinal(fact.place or 0)}" for fact in facts), "with"
    )


def _objection(voice: Voice, objection: str, conflict: Finding) -> str:
    return objection.format(
        row=voice.rows(conflict.clues),
        symbol=voice.copies(conflict.focus & voice.grid.copy_cells),
        place=voice.places(conflict.focus & voice.grid.place_cells),
        units=plural(2, voice.unit),
        size=counted_in_words(voice.rules.length, voice.unit),
    )
