"""The techniques that suppose nothing, in the order in which they are tried."""

from collections.abc import Callable, Iterator, Sequence

from jotto.budget import Work
from jotto.deduction.findings import LATEST_ROWS, Finding, Known
from jotto.deduction.grid import union
from jotto.deduction.techniques import bulls, ways
from jotto.deduction.techniques.bulls import bulls_cover, bulls_overlap, compare_bulls
from jotto.deduction.techniques.several_rows import (
    compare_rows,
    joined_rows,
    more_rows_together,
    split_row,
    the_rest,
    two_rows_together,
)
from jotto.deduction.techniques.symbols import (
    all_found,
    all_scored,
    copies_in_a_row,
    copies_in_places,
    copies_in_the_secret,
    just_enough_left,
    last_place,
    last_symbol,
    no_place_left,
    nothing_scored,
    reserved_places,
    score_used_up,
    strike_and_restate,
    wrong_order,
)

Method = Callable[[Known], Iterator[Finding]]

ONE_AT_A_TIME: tuple[Method, ...] = (
    nothing_scored,
    all_scored,
    all_found,
    just_enough_left,
    bulls.no_bulls,
    score_used_up,
    strike_and_restate,
    bulls.bulls_used_up,
    bulls.last_bulls,
    last_place,
    last_symbol,
    no_place_left,
    copies_in_places,
    copies_in_a_row,
    bulls.bulls_of_a_kind,
    bulls.cows_used_up,
    bulls.no_more_cows,
    copies_in_the_secret,
    the_rest,
    bulls.sure_bull,
    bulls.too_many_bulls,
    bulls.spoils_two,
    reserved_places,
    wrong_order,
)
IN_PAIRS: tuple[Method, ...] = (
    compare_rows,
    two_rows_together,
    compare_bulls,
    bulls_overlap,
)
IN_GROUPS: tuple[Method, ...] = (
    more_rows_together,
    bulls_cover,
    split_row,
    ways.list_the_ways,
    joined_rows,
)
"""Too slow to repeat inside every supposition, and too much to follow there."""
DIRECT = ONE_AT_A_TIME + IN_PAIRS + IN_GROUPS


def cheapest(so_far: Known, methods: Sequence[Method], work: Work) -> Finding | None:
    """Return a finding from the first method that has any: the one that is easiest to follow."""
    for method in methods:
        work.done += cost(so_far, method)
        if found := list(method(so_far)):
            return min(found, key=lambda finding: _burden(so_far, finding))
    return None


def exhaust(so_far: Known, methods: Sequence[Method], work: Work) -> Known:
    """Add all that the methods can find, in no particular order. The rows must not conflict."""
    while True:
        work.spend(sum(cost(so_far, method) for method in methods))
        found = union(finding.gives for method in methods for finding in method(so_far))
        if not found:
            return so_far
        so_far = so_far.adding(found)


def _burden(so_far: Known, finding: Finding) -> tuple[bool, bool, int, int]:
    """Return a key that sorts conflicts first, then firm facts, then those with fewer reasons."""
    vague = not finding.gives & so_far.grid.firm
    return not finding.conflict, vague, len(finding.clues), finding.given.bit_count()


def cost(so_far: Known, method: Method) -> int:
    """Return what one use of a method costs."""
    rows = len(so_far.clues)
    if method in IN_GROUPS:
        return min(rows, LATEST_ROWS) ** 3 // 4
    return rows * rows if method in IN_PAIRS else rows + so_far.grid.length
