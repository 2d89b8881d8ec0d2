"""Which findings a conclusion rests on."""

from collections.abc import Iterable, Iterator, Sequence

from jotto.solver.deduction.grid import Facts, Grid, each, first, union
from jotto.solver.deduction.notes import Finding, Notes


def sources(grid: Grid, facts: Facts, findings: Sequence[Finding]) -> dict[int, Facts]:
    """By index, the findings that first gave these facts, and which of them each gave."""
    found = {}
    for index, finding in enumerate(findings):
        if not facts:
            break
        if supplied := grid.implied(finding.gives) & facts:
            found[index] = supplied
            facts ^= supplied
    return found


def support(
    grid: Grid, facts: Facts, findings: Sequence[Finding], granted: Facts = 0
) -> dict[int, Facts]:
    """Like `sources`, with their sources in turn, down to the facts that are granted."""
    news, known = [], granted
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
    grid: Grid, facts: Facts, findings: Sequence[Finding], granted: Facts = 0
) -> list[Finding]:
    """The findings that these facts rest on, each giving no more than is needed of it."""
    return [
        findings[index]._replace(gives=stating(grid, findings[index].gives, needed))
        for index, needed in support(grid, facts, findings, granted).items()
    ]


def stating(grid: Grid, facts: Facts, needed: Facts) -> Facts:
    """Those of the facts that imply something needed."""
    return union(fact for fact in each(facts) if grid.implied(fact) & needed)


def plainest(notes: Notes, finding: Finding) -> Finding:
    """With the plainest reasons in the notes: not "4 is not first" but "4 is out"."""
    grid, given = notes.grid, finding.given
    for bit in each(given & notes.known & grid.no(grid.place_cells)):
        fact = grid.read(bit)
        out = grid.no(grid.copies(fact.symbol, 1)) & notes.known
        taken = grid.in_place[fact.place or 0] & notes.yes
        elsewhere = 0 if grid.repeats else grid.places_of[fact.symbol] & notes.yes
        given = given ^ bit | first(out or taken or elsewhere or bit)
    return finding._replace(given=given)


def with_asides(grid: Grid, findings: Iterable[Finding]) -> Iterator[Finding]:
    """The findings, with each aside held back until one of them needs it."""
    held: list[Finding] = []
    told = 0
    for finding in findings:
        if finding.aside:
            held.append(finding)
            continue
        for due in (*argument(grid, finding.given, held, told), finding):
            told |= grid.implied(due.gives)
            yield due
