"""Techniques that tell the bulls of a row from its cows, alone or against another row."""

from collections.abc import Iterator
from itertools import combinations, permutations

from jotto.deduction.findings import LATEST_ROWS, Clue, Finding, Known, Voice
from jotto.deduction.grid import Cells, Facts, each, first, union
from jotto.engine.steps import MOST_ROWS, Technique
from jotto.english import (
    agree,
    counted_in_words,
    in_words,
    join_clauses,
    listed,
    ordinal,
    sentences,
)


def no_bulls(so_far: Known) -> Iterator[Finding]:
    """Rule out every tile of a row with no bulls.

    4567 scored only cows, so 4 is not first, 5 is not second, and so on.
    """
    for clue in so_far.clues:
        if clue.bulls == 0 and clue.jots and (found := so_far.forbid(0, clue.places)):
            yield Finding(Technique.NO_BULLS, say_no_bulls, (clue,), *found)


def say_no_bulls(voice: Voice, finding: Finding) -> str:
    scored = f"{voice.row(finding.clues[0])} has no bulls"
    if finding.conflict:
        return sentences(f"but {scored}, though {voice.state(finding.given)}")
    return sentences(scored, voice.so(finding))


def bulls_used_up(so_far: Known) -> Iterator[Finding]:
    """Rule out a row's other tiles once its bulls are found.

    4567 has one bull, and 4 is first. So 5, 6 and 7 are not where it has them.
    """
    for clue in so_far.clues:
        if clue.bulls and (found := so_far.forbid(clue.bulls, clue.places)):
            yield Finding(Technique.BULLS_USED_UP, say_bulls_used_up, (clue,), *found)


def say_bulls_used_up(voice: Voice, finding: Finding) -> str:
    clue = finding.clues[0]
    known = voice.state(finding.given)
    if finding.conflict:
        found = in_words(finding.given.bit_count())
        return sentences(_bulls(voice, clue), f"but {known}, which makes {found}")
    which = agree(clue.turn.feedback.bulls, "that is the bull", "those are the bulls")
    used_up = f"{known}, so {which} and the rest of the row is not in place"
    return sentences(_bulls(voice, clue), used_up, voice.so(finding))


def _bulls(voice: Voice, clue: Clue) -> str:
    return f"{voice.row(clue)} has {counted_in_words(clue.turn.feedback.bulls, 'bull')}"


def last_bulls(so_far: Known) -> Iterator[Finding]:
    """Take a row's last possible tiles for its bulls.

    4567 has one bull, which is not 4, 5 or 6. So 7 is fourth.
    """
    for clue in so_far.clues:
        if clue.bulls and (found := so_far.force(clue.bulls, clue.places)):
            yield Finding(Technique.LAST_BULLS, say_last_bulls, (clue,), *found)


def say_last_bulls(voice: Voice, finding: Finding) -> str:
    clue = finding.clues[0]
    known = voice.state(finding.given)
    left = voice.left(finding, clue.places)
    if finding.conflict:
        few = f"only {in_words(left.bit_count())}" if left else "none"
        too_few = f"{few} of its {voice.unit}s can be in place"
        return sentences(_bulls(voice, clue), f"but {known}, so {too_few}" if known else too_few)
    bulls = agree(left.bit_count(), "the bull", "the bulls")
    leaves = known and f"{known}, which leaves only {voice.places(left)} for {bulls}"
    return sentences(_bulls(voice, clue), leaves, voice.so(finding))


def cows_used_up(so_far: Known) -> Iterator[Finding]:
    """Settle a row's other symbols once its cows are found: each is a bull or is out.

    4567 has no cows. So 4, which is in, is first; and 5, which is not second, is out.
    """
    grid = so_far.grid
    technique = Technique.COWS_USED_UP
    for clue in so_far.clues:
        if not clue.bulls:
            continue
        cows, shown_by = _sure_cows(so_far, clue)
        spare = clue.turn.feedback.cows - cows.bit_count()
        if spare < 0:
            yield Finding(technique, say_cows_used_up, (clue,), shown_by, 0, cows)
        if spare != 0:
            continue
        for _, copies, places in clue.symbols:
            scoring = copies & so_far.yes
            bulls = (places & so_far.possible).bit_count()
            given = shown_by | grid.no(places & so_far.denied)
            gives = 0
            if scoring.bit_count() >= bulls and places & so_far.open:
                given = given | scoring
                gives = places & so_far.open
            gives |= grid.no(copies & so_far.open & ~first(copies, bulls))
            if gives:
                yield Finding(technique, say_cows_used_up, (clue,), given, gives, cows)


def say_cows_used_up(voice: Voice, finding: Finding) -> str:
    grid, (cows, unsaid) = voice.grid, _cows(voice, finding)
    if finding.conflict:
        return cows
    symbols = voice.symbols(finding.gives)
    known = voice.state(unsaid or _about(voice, finding, symbols))
    cow = "another cow" if finding.focus else "a cow"
    if finding.gives & grid.cells:
        why = f"{known}, and in any other place {voice.names(symbols)} would be {cow}"
    else:
        extra = voice.copies(grid.opposite(first(finding.gives)))
        why = f"{known}, so if {extra} were in, it would be {cow} in that row"
    return f"{cows} {sentences(why, voice.so(finding))}"


def _cows(voice: Voice, finding: Finding) -> tuple[str, Facts]:
    """Return which symbols are the row's cows, and the reasons that this leaves unsaid."""
    clue = finding.clues[0]
    cows = finding.focus
    scored = f"{voice.row(clue)} has {counted_in_words(clue.turn.feedback.cows, 'cow')}"
    if not cows:
        return sentences(scored), finding.given
    reasons = _about(voice, finding, voice.symbols(cows))
    known = voice.state(reasons)
    if finding.conflict:
        are = agree(cows.bit_count(), "is a cow", "are cows")
        return sentences(scored, f"but {known}, so {voice.copies(cows)} {are}"), 0
    are = agree(cows.bit_count(), "is the cow", "are the cows")
    return sentences(scored, f"{known}, so {voice.copies(cows)} {are}"), finding.given ^ reasons


def _about(voice: Voice, finding: Finding, symbols: list[str]) -> Facts:
    """Return the reasons that show these symbols to be in, or not to be where the row has them."""
    grid = voice.grid
    clue = finding.clues[0]
    bearing = grid.about(symbols) & (clue.copies | grid.no(clue.places))
    return union(fact for fact in each(finding.given) if grid.implied(fact) & bearing)


def no_more_cows(so_far: Known) -> Iterator[Finding]:
    """Keep a row's other symbols from other places, once its cows are found.

    4567 has no cows. So 4 is nowhere unless it is first, 5 unless it is second, and so on.
    """
    grid = so_far.grid
    for clue in so_far.with_loose_bulls():
        cows, given = _sure_cows(so_far, clue)
        if cows.bit_count() != clue.turn.feedback.cows:
            continue
        strays = 0
        for symbol, copies, places in clue.symbols:
            elsewhere = grid.places_of[symbol] & ~places & so_far.open
            beyond = grid.copies_of[symbol] & ~copies
            # A stray copy is no cow if it is an extra one, with all the row's copies bulls.
            if not elsewhere or copies & cows:
                continue
            if not beyond & so_far.possible:
                given = given | grid.no(beyond)
                strays = strays | elsewhere
            elif places & so_far.denied:
                given = given | grid.no(first(places & so_far.denied))
                strays = strays | elsewhere
        if strays:
            technique = Technique.NO_MORE_COWS
            gives = grid.no(strays)
            yield Finding(technique, say_no_more_cows, (clue,), given, gives, cows)


def say_no_more_cows(voice: Voice, finding: Finding) -> str:
    cows, unsaid = _cows(voice, finding)
    symbols = voice.symbols(finding.gives)
    guess = finding.clues[0].turn.guess
    cow = "another cow" if finding.focus else "a cow"
    moved = f"in a different place, {voice.names(symbols, 'or')} would be {cow}"
    so = voice.so(finding)
    if len(symbols) > 2 and finding.gives.bit_count() > len(symbols) + 1:
        moved = ""
        so = f"so each of {voice.names(symbols)} is either right where it stands, or out"
    elif finding.gives.bit_count() > len(symbols) + 1:
        homes = (
            listed((ordinal(p) for p, played in enumerate(guess, 1) if played == symbol), "or")
            for symbol in symbols
        )
        only = [
            f"{voice.name(s)} nowhere but {home}" for s, home in zip(symbols, homes, strict=True)
        ]
        so = f"so {join_clauses(only).replace(' nowhere', ' can go nowhere', 1)}"
    return f"{cows} {sentences(voice.state(unsaid), moved, so)}"


def _sure_cows(so_far: Known, clue: Clue) -> tuple[Cells, Facts]:
    """Return the copies that score but have no place left to be a bull in, and what shows that."""
    cows = shown_by = 0
    for _, copies, places in clue.symbols:
        scoring = copies & so_far.yes
        if scoring and (misplaced := places & so_far.denied):
            bulls = first(scoring, (places ^ misplaced).bit_count())
            if scoring != bulls:
                cows |= scoring ^ bulls
                shown_by |= scoring | so_far.grid.no(misplaced)
    return cows, shown_by


def sure_bull(so_far: Known) -> Iterator[Finding]:
    """Find a symbol that must be a bull wherever it goes, which leaves fewer for the others.

    4456 has one bull, and 4 is in but not third or fourth. So the bull is a 4, not 5 or 6.
    """
    grid = so_far.grid
    technique = Technique.SURE_BULL
    for clue in so_far.with_loose_bulls():
        if (clue.places & so_far.yes).bit_count() >= clue.turn.feedback.bulls:
            continue
        for symbol, _, places in clue.symbols:
            present = grid.copies_of[symbol] & so_far.yes
            if present and (places & so_far.open).bit_count() > 1:
                elsewhere = grid.places_of[symbol] ^ places
                others = clue.places ^ places
                count = present.bit_count() - clue.turn.feedback.bulls + others.bit_count()
                if found := so_far.force(count, elsewhere | grid.no(others)):
                    given, gives = found
                    yield Finding(
                        technique, say_sure_bull, (clue,), given | present, gives, present
                    )


def say_sure_bull(voice: Voice, finding: Finding) -> str:
    grid = voice.grid
    clue = finding.clues[0]
    (symbol,) = voice.symbols(finding.focus)
    elsewhere = voice.left(finding, grid.places_of[symbol] & ~clue.places)
    sure = finding.focus.bit_count() - elsewhere.bit_count()
    name = voice.name(symbol)
    placed = f"with {name} in {voice.places(elsewhere)}" if elsewhere else "wherever it goes"
    makes = f"{placed}, {name} already makes {counted_in_words(sure, 'bull')} in that row"
    full = "that makes too many" if finding.conflict else "anything else would make more"
    so = "" if finding.conflict else voice.so(finding)
    return sentences(_bulls(voice, clue), voice.state(finding.given), makes, full, so)


def too_many_bulls(so_far: Known) -> Iterator[Finding]:
    """Limit a symbol's copies, where more could not avoid scoring too many bulls.

    Red red red blue has one bull. So red has at most one of those places and the fourth.
    """
    grid = so_far.grid
    if not grid.repeats:
        return
    for clue in so_far.with_loose_bulls():
        for symbol, _, places in clue.symbols:
            copies = grid.copies_of[symbol]
            elsewhere = grid.places_of[symbol] ^ places
            others = clue.places & ~places & so_far.yes
            most = clue.turn.feedback.bulls - others.bit_count()
            most += (elsewhere & so_far.possible).bit_count()
            if extra := copies & so_far.open & ~first(copies, most):
                given = others | grid.no(elsewhere & so_far.denied)
                technique = Technique.SURE_BULL
                yield Finding(technique, say_too_many_bulls, (clue,), given, grid.no(extra))


def say_too_many_bulls(voice: Voice, finding: Finding) -> str:
    extra = voice.grid.implied(voice.grid.opposite(voice.grid.essential(finding.gives)))
    crowded = f"wherever you put {voice.copies(extra)}, the row would get too many bulls"
    known = voice.state(finding.given)
    return sentences(_bulls(voice, finding.clues[0]), known, crowded, voice.so(finding))


def bulls_of_a_kind(so_far: Known) -> Iterator[Finding]:
    """Find that a repeated symbol is in, because only its tiles are left for the bulls.

    4456 has one bull, which is not 5 or 6. So it is one of the 4s, and 4 is in.
    """
    grid = so_far.grid
    for clue in so_far.with_loose_bulls():
        for symbol, _, _ in clue.symbols:
            others = clue.places & ~grid.places_of[symbol]
            wanted = clue.turn.feedback.bulls - (others & so_far.possible).bit_count()
            if wanted > 0 and (copies := grid.copies(symbol, wanted) & so_far.open):
                given = grid.no(others & ~so_far.possible)
                yield Finding(Technique.LAST_BULLS, say_bulls_of_a_kind, (clue,), given, copies)


def say_bulls_of_a_kind(voice: Voice, finding: Finding) -> str:
    clue = finding.clues[0]
    known = voice.state(finding.given)
    (fact,) = voice.read(voice.grid.essential(finding.gives))
    which = (
        "the bull"
        if clue.turn.feedback.bulls == 1
        else f"at least {in_words(fact.least or 0)} of them"
    )
    must = f"{which} must be {voice.name(fact.symbol)}"
    return sentences(
        _bulls(voice, clue), f"{known}, so {must}" if known else must, voice.so(finding)
    )


def spoils_two(so_far: Known) -> Iterator[Finding]:
    """Rule out a move that would cost a row two bulls when it can spare only one.

    Two of 4, 5 and 6 are the bulls of 4567. If 4 took the place of 5, both would be lost.
    """
    grid = so_far.grid
    for clue in so_far.with_loose_bulls():
        if (clue.places & so_far.possible).bit_count() != clue.turn.feedback.bulls + 1:
            continue
        hopes = clue.places & so_far.open
        places = union(cells for cells in grid.in_place.values() if cells & hopes)
        given = grid.no(clue.places & ~so_far.possible)
        moves = 0
        for symbol, _, _ in clue.symbols:
            own = grid.places_of[symbol]
            copies = grid.copies_of[symbol]
            single = (copies & so_far.possible).bit_count() == 1 and own & hopes
            if single and (wrong := own & places & so_far.open & ~hopes):
                given = given | grid.no(copies & ~so_far.possible)
                moves = moves | wrong
        if moves:
            yield Finding(
                Technique.SPOILS_TWO, say_spoils_two, (clue,), given, grid.no(moves), hopes
            )


def say_spoils_two(voice: Voice, finding: Finding) -> str:
    names = voice.names(voice.symbols(finding.gives), "or")
    places = voice.places(finding.focus)
    if finding.focus.bit_count() == 2:
        all_but_one = f"one of {places} holds a bull"
        spoils = f"moving {names} from one of them to the other would spoil both"
    else:
        all_but_one = f"all but one of {places} hold bulls"
        spoils = f"moving {names} from one of them to another would spoil two"
    known = voice.state(finding.given)
    reason = f"{known}, so {all_but_one}" if known else f"so {all_but_one}"
    return sentences(_bulls(voice, finding.clues[0]), reason, spoils, voice.so(finding))


def compare_bulls(so_far: Known) -> Iterator[Finding]:
    """Compare the bulls of two rows that agree in some places.

    4568 is 4567 but for the last place, and it has one more bull. So 8 is fourth.
    """
    for new, old in permutations(so_far.with_loose_bulls(), 2):
        if shared := new.places & old.places:
            added = new.places ^ shared
            dropped = old.places ^ shared
            count = new.turn.feedback.bulls - old.turn.feedback.bulls + dropped.bit_count()
            if found := so_far.force(count, added | so_far.grid.no(dropped)):
                yield Finding(Technique.COMPARE_BULLS, say_compare_bulls, (new, old), *found)


def say_compare_bulls(voice: Voice, finding: Finding) -> str:
    grid, (new, old) = voice.grid, finding.clues
    added = new.places & ~old.places
    dropped = old.places & ~new.places
    gain = new.turn.feedback.bulls - old.turn.feedback.bulls
    by = "as many bulls"
    if gain:
        by = counted_in_words(abs(gain), "more bull" if gain > 0 else "fewer bull")
    differs = f"differs from {voice.row(old)} only in {voice.places(added)}"
    swap = f"{voice.row(new)} {differs}, and it has {by}"
    lost = finding.given & dropped
    hopes = added & ~grid.opposite(grid.implied(finding.given))
    effects = [f"lost {counted_in_words(lost.bit_count(), 'bull')}"] if lost else []
    if hopes != added:
        effects.append(f"can gain one only in {voice.places(hopes)}" if hopes else "gained none")
    if effects == ["gained none"]:
        effects = ["gained no bull"]
    reason = f"{voice.state(finding.given)}, so the change {listed(effects)}" if effects else ""
    return sentences(swap, reason, voice.so(finding))


def bulls_overlap(so_far: Known) -> Iterator[Finding]:
    """Find a bull that two rows must share, because they have too many between them.

    0123 and 4563 have five bulls in four places. So they share one, and 3 is fourth.
    """
    grid = so_far.grid
    for one, other in combinations(so_far.with_loose_bulls(), 2):
        if shared := one.places & other.places & so_far.open:
            played = one.places | other.places
            closed = union(c for c in grid.in_place.values() if not c & played & so_far.possible)
            both = one.places & other.places & so_far.possible
            most = grid.length - closed.bit_count() // len(grid.symbols) + both.bit_count()
            # Without a shared symbol both rows lose a bull, and only one can be spared.
            if most - 2 < one.turn.feedback.bulls + other.turn.feedback.bulls:
                given = grid.no(played & closed)
                technique = Technique.BULLS_OVERLAP
                gives = so_far.consistent(shared)
                yield Finding(technique, say_bulls_overlap, (one, other), given, gives, both)


def say_bulls_overlap(voice: Voice, finding: Finding) -> str:
    one, other = finding.clues
    differing = one.places & ~other.places
    if differing.bit_count() == 1 and not finding.given:
        all_but_one = counted_in_words(voice.rules.length - 1, "bull")
        both = f"{voice.rows(finding.clues)} each have {all_but_one}"
        if one.bulls == other.bulls == voice.rules.length - 1:
            wrong = f"they differ only in {voice.places(differing)}, so that is wrong in both"
            return sentences(both, wrong, voice.so(finding))
    played = voice.left(finding, union(clue.places for clue in finding.clues))
    singles = {fact.place for fact in voice.read(played & ~finding.focus)}
    bulls = one.turn.feedback.bulls + other.turn.feedback.bulls
    shared = finding.focus.bit_count()
    facts = sorted(voice.read(finding.focus), key=lambda fact: fact.place or 0)
    both = listed(f"{voice.name(fact.symbol)} {ordinal(fact.place or 0)}" for fact in facts)
    most = len(singles) + 2 * (shared - 1)
    if shared == 1:
        suppose = "if that were wrong, it would score in neither row"
    else:
        suppose = "if one of those were wrong, it would score in neither row"
    return sentences(
        f"{voice.rows(finding.clues)} both have {both}",
        voice.state(finding.given),
        f"{suppose}, and where they differ a place scores in one at most",
        f"that makes {counted_in_words(most, 'bull')} in all, but they have {in_words(bulls)}",
        voice.so(finding),
    )


def _between(voice: Voice, finding: Finding) -> str:
    bulls = sum(clue.turn.feedback.bulls for clue in finding.clues)
    return f"{voice.rows(finding.clues)} have {counted_in_words(bulls, 'bull')} between them"


def bulls_cover(so_far: Known) -> Iterator[Finding]:
    """Reserve the open places for some rows whose bulls need all of them.

    0123 and 4567 have four bulls in all. So the first digit is 0 or 4, and so on.
    """
    grid = so_far.grid
    clues = so_far.with_loose_bulls()[-LATEST_ROWS:]
    for group in (*combinations(clues, 2), *combinations(clues, MOST_ROWS)):
        shared = union(one.places & other.places for one, other in combinations(group, 2))
        if shared & so_far.open:
            continue  # One symbol in one place could be a bull of two of the rows.
        played = union(clue.places for clue in group)
        wanted = sum(c.turn.feedback.bulls - (c.places & so_far.yes).bit_count() for c in group)
        hopes = played & so_far.open
        places = [cells for cells in grid.in_place.values() if cells & hopes]
        others = union(places) & ~played & so_far.open
        if len(places) < wanted or (len(places) == wanted and others):
            struck = (played & ~union(places) | shared) & ~so_far.possible
            given = played & so_far.yes | grid.no(struck)
            gives = grid.no(others) if len(places) == wanted else 0
            yield Finding(Technique.BULLS_COVER, say_bulls_cover, group, given, gives, hopes)


def say_bulls_cover(voice: Voice, finding: Finding) -> str:
    clues = finding.clues
    known = voice.state(finding.given)
    wanted = sum(c.turn.feedback.bulls - (c.places & finding.given).bit_count() for c in clues)
    room = f"only {voice.places(finding.focus)}" if finding.focus else "no place"
    bulls = counted_in_words(wanted, "bull")
    left = f"{bulls} {agree(wanted, 'is', 'are')} left to find, with {room} to hold"
    apart = f"{left} {agree(wanted, 'it', 'them')}, one in each"
    filled = f"each of those places must hold a {voice.noun} that one of the rows has there"
    if finding.conflict:
        filled = ""
    return sentences(_between(voice, finding), known, apart, filled, voice.so(finding))
