"""Techniques that set rows against each other, or against the length of the secret."""

from collections.abc import Iterable, Iterator
from itertools import combinations, permutations

from jotto.deduction.findings import LATEST_ROWS, LONG_LIST, Clue, Finding, Known, Voice
from jotto.deduction.grid import Cells, union
from jotto.deduction.techniques.symbols import fewest_copies, lacking, most_copies, size, tally
from jotto.engine.steps import MOST_ROWS, Technique
from jotto.english import agree, counted_in_words, in_words, listed, sentences

Group = tuple[Clue, ...]


def compare_rows(so_far: Known) -> Iterator[Finding]:
    """Compare the totals of two rows that share some symbols.

    CROAK is ROCKY with A for Y, and it scored one more. So A is in and Y is out.
    """
    for new, old in permutations(so_far.unsettled(), 2):
        if shared := new.copies & old.copies:
            added = new.copies ^ shared
            dropped = old.copies ^ shared
            # added - dropped = the change in score, so added + (not dropped) is known too.
            count = new.jots - old.jots + dropped.bit_count()
            if found := so_far.force(count, added | so_far.grid.no(dropped)):
                yield Finding(Technique.COMPARE_ROWS, say_compare_rows, (new, old), *found)


def say_compare_rows(voice: Voice, finding: Finding) -> str:
    grid, (new, old) = voice.grid, finding.clues
    added = new.copies & ~old.copies
    dropped = old.copies & ~new.copies
    if added and dropped:
        change = f"with {voice.copies(added)} instead of {voice.copies(dropped)}"
    elif added or dropped:
        change = f"plus {voice.copies(added)}" if added else f"without {voice.copies(dropped)}"
    else:
        change = "and no others"
    swap = f"{voice.row(new)} has the {voice.unit}s of {voice.row(old)}, {change}"
    gain = new.jots - old.jots
    by = f"{in_words(abs(gain))} {'more' if gain > 0 else 'less'}" if gain else "the same"
    scored = f"it scored {by}" if voice.rules.jots else f"its bulls and cows add up to {by}"
    lost = finding.given & dropped
    useless = finding.given & grid.no(added)
    hopes = added & ~grid.opposite(useless)
    loss = f"{voice.state(lost)}, so the change lost {in_words(lost.bit_count())}"
    limit = f"only {voice.copies(hopes)} can add to it" if hopes else "the change gained nothing"
    no_gain = f"{voice.state(useless)}, so {limit}" if useless else ""
    return sentences(swap, scored, loss if lost else "", no_gain, voice.so(finding))


def split_row(so_far: Known) -> Iterator[Finding]:
    """Find a row whose score needs all that two others can give it.

    0145 has two digits in, which takes the one of 0123 and the one of 4567. So 2 is out.
    """
    for whole, one, other in _one_against_two(so_far):
        played = one.copies | other.copies
        twice = one.copies & other.copies
        own = whole.copies & ~played
        theirs = played & ~whole.copies | twice
        count = whole.jots - one.jots - other.jots + theirs.bit_count()
        if found := so_far.force(count, own | so_far.grid.no(theirs)):
            yield Finding(Technique.SPLIT_ROW, say_split_row, (whole, one, other), *found)


def say_split_row(voice: Voice, finding: Finding) -> str:
    grid, (whole, *parts) = voice.grid, finding.clues
    own = whole.copies & ~union(part.copies for part in parts)
    limits = []
    for part in parts:
        most = part.jots - (finding.given & part.copies & ~whole.copies).bit_count()
        shared = voice.copies(part.copies & whole.copies)
        limits.append(
            f"at most {in_words(most)} can come from {shared}, as {voice.row(part)} shows"
        )
    hopes = own & ~grid.opposite(finding.given)
    rest = f"its only other hope is {voice.copies(hopes)}" if hopes else "it has nothing else"
    enough = "only just enough, and it uses up the scores of the other two rows"
    full = f"{rest}, so that is {'too few' if finding.conflict else enough}"
    known = voice.state(finding.given)
    so = "" if finding.conflict else voice.so(finding)
    return sentences(tally(voice, whole), known, *limits, full, so)


def joined_rows(so_far: Known) -> Iterator[Finding]:
    """Add two rows together, and set a third against them.

    5108 and 9047 have four digits in, but 8941 has one. 5 and 7 are too few, so 0 is in.
    """
    for whole, one, other in _one_against_two(so_far):
        played = one.copies | other.copies
        twice = one.copies & other.copies
        own = whole.copies & ~played
        theirs = played & ~whole.copies
        # A symbol that both rows have and the third lacks counts twice, but is only one cell.
        doubled = twice & theirs & so_far.possible
        count = one.jots + other.jots - whole.jots - doubled.bit_count() + own.bit_count()
        facts = theirs | twice | so_far.grid.no(own)
        spare = (facts & ~so_far.denied).bit_count() - count
        clues = (one, other, whole)
        if found := so_far.force(count, facts):
            yield Finding(Technique.JOINED_ROWS, say_joined_rows, clues, *found)
        elif spare == 1 and (needed := doubled & so_far.open):
            given = so_far.grid.opposite(facts & so_far.denied)
            yield Finding(Technique.JOINED_ROWS, say_joined_rows, clues, given, needed)


def say_joined_rows(voice: Voice, finding: Finding) -> str:
    grid, (one, other, whole) = voice.grid, finding.clues
    played = one.copies | other.copies
    twice = one.copies & other.copies
    held = whole.jots - (finding.given & whole.copies & ~played).bit_count()
    scored = _together(voice, finding._replace(clues=(one, other)))
    inside = voice.copies(played & whole.copies)
    limit = f"at most {in_words(held)} of {inside} can be in, as {voice.row(whole)} shows"
    left = ~grid.opposite(finding.given)
    rest = played & ~whole.copies & left
    doubled = twice & left
    sources = [voice.copies(rest)] if rest else []
    if doubled:
        sources.append(f"counting {voice.copies(doubled)} in both rows")
    rest_from = f"the other {in_words(one.jots + other.jots - held)} can come only from"
    needs = f"{rest_from} {', and from '.join(sources)}" if sources else "nothing else is left"
    just = "that is only just enough, and it uses up that row's score"
    if finding.gives and not finding.gives & ~doubled:
        just = f"without {voice.copies(finding.gives, 'or')}, that would be too few"
    known = voice.state(finding.given)
    return sentences(
        scored, known, limit, needs, "" if finding.conflict else just, voice.so(finding)
    )


def _together(voice: Voice, finding: Finding) -> str:
    """Say what the rows scored in all."""
    if len(finding.clues) == 1:
        return tally(voice, finding.clues[0])
    scores = [clue.jots for clue in finding.clues]
    if len(set(scores)) == 1:
        counts = f"each have {counted_in_words(scores[0], voice.unit)} in"
    else:
        counts = f"have {listed(map(in_words, scores))} {voice.unit}s in"
    return f"{voice.rows(finding.clues)} {counts}, which makes {in_words(sum(scores))}"


def _one_against_two(so_far: Known) -> Iterator[tuple[Clue, Clue, Clue]]:
    clues = so_far.unsettled()[-LATEST_ROWS:]
    for whole in clues:
        parts = [c for c in clues if c is not whole and c.copies & whole.copies & so_far.open]
        for one, other in combinations(parts, 2):
            yield whole, one, other


def the_rest(so_far: Known) -> Iterator[Finding]:
    """Set one row against the length of the secret.

    4567 has two digits in, and only 8 and 9 are left for the other two. So both are in.
    """
    for clue in so_far.unsettled():
        yield from _add_up(so_far, (clue,), Technique.THE_REST)


def two_rows_together(so_far: Known) -> Iterator[Finding]:
    """Add two rows' scores, and set them against the length of the secret.

    Cover: 0123 and 4567 scored four in all, so 8 and 9 are out.

    Overlap: 0123 and 3456 scored five in all, so 3 was counted twice and is in.
    """
    for pair in combinations(so_far.unsettled(), 2):
        yield from _add_up(so_far, pair, Technique.COVER)


def more_rows_together(so_far: Known) -> Iterator[Finding]:
    """Add the scores of three or more rows, and set them against the length of the secret.

    BRICK, JUMPY and WALTZ scored five in all, so every letter that they lack is out.
    """
    clues = so_far.unsettled()[-LATEST_ROWS:]
    for group in combinations(clues, MOST_ROWS):
        if not group[0].copies & group[1].copies & group[2].copies & so_far.possible:
            yield from _add_up(so_far, group, Technique.COVER)
    for group in _strangers((), clues):
        if len(group) > MOST_ROWS:
            yield from _add_up(so_far, group, Technique.COVER)


def _add_up(so_far: Known, group: Group, technique: Technique) -> Iterator[Finding]:
    """Yield what follows from adding up a group of rows.

    Their scores, less what they count twice, and the symbols outside them make up the secret.
    """
    grid = so_far.grid
    played = twice = 0
    rest = grid.length
    for clue in group:
        twice |= played & clue.copies
        played |= clue.copies
        rest -= clue.jots
    outside = grid.copy_cells ^ played
    overlap = twice & so_far.possible
    if overlap:
        technique = Technique.OVERLAP
    if found := so_far.force(outside.bit_count() - rest, twice | grid.no(outside)):
        yield Finding(technique, say_no_room_outside, group, *found, twice)
    elif found := so_far.force(twice.bit_count() + rest, outside | grid.no(twice)):
        yield Finding(technique, say_needed_outside, group, *found, twice)
    elif grid.repeats:
        if not overlap and (found := fewest_copies(so_far, rest, outside)):
            yield Finding(technique, say_copies_needed_outside, group, *found)
        if found := most_copies(so_far, rest + overlap.bit_count(), outside):
            given = found[0] | grid.no(twice ^ overlap)
            yield Finding(technique, say_room_outside, group, given, found[1], twice)


def say_no_room_outside(voice: Voice, finding: Finding) -> str:
    sharing, held = _sharing(voice, finding)
    others = finding.given & _outside(voice, finding)
    besides = f"the secret also has {voice.copies(others)}" if others else ""
    count = in_words(held + others.bit_count())
    doubtful = held < sum(clue.jots for clue in finding.clues)
    makes = f"that is still at least {count} different ones" if doubtful else f"that makes {count}"
    full = f"{makes}, {'but' if finding.conflict else 'and'} the secret has only {size(voice)}"
    so = (
        ""
        if finding.conflict
        else voice.so(finding, f"every other {voice.noun} {_beyond(finding)}")
    )
    return sentences(_together(voice, finding), sharing, besides, full, so)


def _sharing(voice: Voice, finding: Finding) -> tuple[str, int]:
    """Return how much the rows may have counted twice, and so how much they hold at the least."""
    grid = voice.grid
    twice = finding.focus
    total = sum(clue.jots for clue in finding.clues)
    harmless = finding.given & grid.no(twice)
    shared = twice & ~grid.opposite(harmless)
    if len(finding.clues) == 1:
        return "", total
    if not twice:
        return f"they share no {voice.noun}, so nothing is counted twice", total
    share = f"they share only {voice.copies(twice)}"
    if harmless:
        share += f", and {voice.state(harmless)}"
    if not shared:
        return f"{share}, so nothing is counted twice", total
    held = total - shared.bit_count()
    return f"{share}, so at most {in_words(shared.bit_count())} can be counted twice", held


def _outside(voice: Voice, finding: Finding) -> Cells:
    return voice.grid.copy_cells & ~union(clue.copies for clue in finding.clues)


def _beyond(finding: Finding) -> str:
    return f"outside {agree(len(finding.clues), 'that row', 'those rows')}"


def say_needed_outside(voice: Voice, finding: Finding) -> str:
    grid = voice.grid
    outside = _outside(voice, finding)
    struck = finding.given & grid.no(outside)
    left = outside & ~grid.opposite(struck)
    only = f"only {voice.copies(left)}" if left else "nothing"
    if not struck:
        leaves = f"{only} {'is' if left.bit_count() < 2 else 'are'} {_beyond(finding)}"
    elif len(voice.symbols(struck)) > LONG_LIST:
        leaves = f"what is ruled out leaves {only}"
    else:
        leaves = f"{voice.state(struck)}, which leaves {only}"
    if finding.conflict:
        return sentences(*_needed(voice, finding), f"but {leaves}")
    unshared = finding.gives & grid.no(finding.focus)
    twice = voice.copies(grid.opposite(unshared), "or")
    exact = f"if {twice} were in, it would be counted twice, and even more would be missing"
    return sentences(*_needed(voice, finding), leaves, exact if unshared else "", voice.so(finding))


def _needed(voice: Voice, finding: Finding) -> list[str]:
    """Say how many of the secret's symbols the rows cannot hold."""
    doubled = finding.given & finding.focus
    rest = voice.rules.length - sum(clue.jots for clue in finding.clues) + doubled.bit_count()
    counts = agree(doubled.bit_count(), "it is", "they are")
    twice = f"{voice.state(doubled)}, and {counts} counted twice" if doubled else ""
    at_least = "at least " if finding.focus ^ doubled else ""
    needs = f"so {at_least}{in_words(rest)} must come from {_beyond(finding)}"
    return [_together(voice, finding), twice, f"the secret has {size(voice)}, {needs}"]


def say_copies_needed_outside(voice: Voice, finding: Finding) -> str:
    short = f"{lacking(voice, finding)}, there would not be enough"
    return sentences(*_needed(voice, finding), voice.state(finding.given), short, voice.so(finding))


def say_room_outside(voice: Voice, finding: Finding) -> str:
    sharing, held = _sharing(voice, finding)
    others = finding.given & _outside(voice, finding)
    besides = f"the secret also has {voice.copies(others)}" if others else ""
    room = counted_in_words(voice.rules.length - held - others.bit_count(), f"more {voice.unit}")
    leaves = f"that leaves room for only {room}, counting new {voice.noun}s and extra copies"
    return sentences(_together(voice, finding), sharing, besides, leaves, voice.so(finding))


def _strangers(group: Group, clues: Iterable[Clue]) -> Iterator[Group]:
    """Yield every way to add to a group rows that share no symbol with it or with each other."""
    played = union(clue.copies for clue in group)
    fresh = [clue for clue in clues if not clue.copies & played]
    yield group
    for index, clue in enumerate(fresh, 1):
        yield from _strangers((*group, clue), fresh[index:])
