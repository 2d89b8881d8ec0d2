"""The techniques that suppose nothing, in the order in which they are tried."""

from collections.abc import Callable, Iterator, Sequence

from jotto.solver.deduction.effort import Effort
from jotto.solver.deduction.grid import union
from jotto.solver.deduction.notes import Finding, Notes
from jotto.solver.deduction.techniques import (
    bulls,
    copies,
    many_bulls,
    many_rows,
    no_rows,
    one_row,
    ways,
)

Method = Callable[[Notes], Iterator[Finding]]

ONE_AT_A_TIME: tuple[Method, ...] = (
    one_row.nothing_scored,
    one_row.all_scored,
    no_rows.all_found,
    no_rows.just_enough_left,
    bulls.no_bulls,
    one_row.score_used_up,
    one_row.strike_and_restate,
    bulls.bulls_used_up,
    bulls.last_bulls,
    no_rows.last_place,
    no_rows.last_symbol,
    no_rows.no_place_left,
    copies.copies_in_places,
    copies.copies_in_a_row,
    bulls.bulls_of_a_kind,
    bulls.cows_used_up,
    bulls.no_more_cows,
    copies.copies_in_the_secret,
    many_rows.the_rest,
    bulls.sure_bull,
    bulls.too_many_bulls,
    bulls.spoils_two,
    no_rows.reserved_places,
    one_row.wrong_order,
)
IN_PAIRS: tuple[Method, ...] = (
    many_rows.compare_rows,
    many_rows.two_rows_together,
    many_bulls.compare_bulls,
    many_bulls.bulls_overlap,
)
IN_GROUPS: tuple[Method, ...] = (
    many_rows.more_rows_together,
    many_bulls.bulls_cover,
    many_rows.split_row,
    ways.list_the_ways,
    many_rows.joined_rows,
)
"""Too slow to repeat inside every supposition, and too much to follow there."""
DIRECT = ONE_AT_A_TIME + IN_PAIRS + IN_GROUPS


def cheapest(notes: Notes, methods: Sequence[Method], effort: Effort) -> Finding | None:
    """From the first method that finds anything, the finding that asks least and settles most."""
    for method in methods:
        effort.left -= work(notes, method)
        if found := list(method(notes)):
            return min(found, key=lambda finding: _burden(notes, finding))
    return None


def exhaust(notes: Notes, methods: Sequence[Method], effort: Effort) -> Notes:
    """With all that the methods find in rows that agree, when the order does not matter."""
    while True:
        effort.spend(sum(work(notes, method) for method in methods))
        found = union(finding.gives for method in methods for finding in method(notes))
        if not found:
            return notes
        notes = notes.adding(found)


def _burden(notes: Notes, finding: Finding) -> tuple[bool, bool, int, int]:
    vague = not finding.gives & notes.grid.firm
    return not finding.conflict, vague, len(finding.clues), finding.given.bit_count()


def work(notes: Notes, method: Method) -> int:
    """What one use of a method costs."""
    rows = len(notes.clues)
    if method in IN_GROUPS:
        return min(rows, many_rows.LATEST_ROWS) ** 3 // 4
    return rows * rows if method in IN_PAIRS else rows + notes.grid.length
