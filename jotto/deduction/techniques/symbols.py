"""Techniques that count symbols and their copies, in one row or in none."""

from collections.abc import Iterator
from itertools import combinations

from jotto.deduction.findings import Clue, Finding, Known, Voice
from jotto.deduction.grid import Cells, Facts, each, first, union
from jotto.engine import repeats_a_symbol
from jotto.engine.steps import Technique
from jotto.english import agree, counted_in_words, in_words, join_clauses, plural, sentences


def nothing_scored(so_far: Known) -> Iterator[Finding]:
    """Rule out the symbols of a row that scored nothing.

    0123 scored nothing, so 0, 1, 2 and 3 are out.
    """
    for clue in so_far.clues:
        if not clue.jots and (found := so_far.forbid(0, clue.copies)):
            yield Finding(Technique.NOTHING_SCORED, say_nothing_scored, (clue,), *found)


def say_nothing_scored(voice: Voice, finding: Finding) -> str:
    scored = f"{voice.row(finding.clues[0])} scored nothing"
    if finding.conflict:
        return sentences(f"but {scored}, though {voice.state(finding.given)}")
    return sentences(scored, voice.so(finding))


def all_scored(so_far: Known) -> Iterator[Finding]:
    """Settle every symbol from a row in which all of them scored.

    4567 scored four cows, so its digits are in and every other digit is out.
    """
    grid = so_far.grid
    for clue in so_far.clues:
        if clue.jots == grid.length == clue.copies.bit_count():
            facts = clue.copies | grid.no(grid.copy_cells ^ clue.copies)
            if found := so_far.force(facts.bit_count(), facts):
                yield Finding(Technique.ALL_ACCOUNTED_FOR, say_all_scored, (clue,), *found)


def say_all_scored(voice: Voice, finding: Finding) -> str:
    clue = finding.clues[0]
    scored = f"{voice.row(clue)} scored {voice.score(clue)}, so it has just the right {voice.unit}s"
    if finding.conflict:
        return sentences(scored, f"but {voice.state(finding.given)}")
    return sentences(scored, voice.so(finding, f"every other {voice.noun}"))


def score_used_up(so_far: Known) -> Iterator[Finding]:
    """Rule out the rest of a row once its score is accounted for.

    CRANE has two letters in, and A and E are in. So C, R and N are out.
    """
    for clue in so_far.clues:
        if clue.jots and (found := so_far.forbid(clue.jots, clue.copies)):
            yield Finding(Technique.SCORE_USED_UP, say_score_used_up, (clue,), *found)


def say_score_used_up(voice: Voice, finding: Finding) -> str:
    clue = finding.clues[0]
    known = voice.state(finding.given)
    if finding.conflict:
        return sentences(tally(voice, clue), f"but {known}, which is too many")
    used_up = f"{known}, which uses up that score"
    return sentences(tally(voice, clue), used_up, voice.so(finding))


def tally(voice: Voice, clue: Clue) -> str:
    """Restate a row: "row 2 (4567) scored one bull and one cow, so two of its digits are in"."""
    how_many = f"{in_words(clue.jots)} of its {voice.unit}s {agree(clue.jots, 'is', 'are')} in"
    once = repeats_a_symbol(clue.turn.guess) and not voice.rules.repeats
    aside = f" (a repeated {voice.noun} counts only once)" if once else ""
    return f"{voice.row(clue)} scored {voice.score(clue)}, so {how_many}{aside}"


def strike_and_restate(so_far: Known) -> Iterator[Finding]:
    """Strike from a row what is out, and see if its score needs all the rest.

    CRANE has two letters in, and C, R and N are out. So A and E are in.
    """
    for clue in so_far.clues:
        if found := so_far.force(clue.jots, clue.copies):
            yield Finding(Technique.STRIKE_AND_RESTATE, say_strike_and_restate, (clue,), *found)


def say_strike_and_restate(voice: Voice, finding: Finding) -> str:
    clue = finding.clues[0]
    known = voice.state(finding.given)
    left = (clue.copies & ~voice.grid.opposite(finding.given)).bit_count()
    if not known:
        short = f"it has only {counted_in_words(left, f'different {voice.noun}')}"
    elif finding.conflict:
        short = f"{known}, which leaves {f'only {in_words(left)}' if left else 'none'}"
    else:
        short = f"{known}, which leaves only {voice.copies(voice.left(finding, clue.copies))}"
    if finding.conflict:
        return sentences(tally(voice, clue), f"but {short}")
    return sentences(tally(voice, clue), short, voice.so(finding))


def wrong_order(so_far: Known) -> Iterator[Finding]:
    """Rule out the order of a row that scored every jot and did not win.

    SPEAR scored five jots. If the secret begins SPE, then A is not fourth.
    """
    grid = so_far.grid
    technique = Technique.WRONG_ORDER
    for clue in so_far.clues:
        if clue.bulls is not None or clue.jots < grid.length or clue.places & ~so_far.possible:
            continue
        placed = clue.places & so_far.yes
        loose = [(s, p) for p, s in enumerate(clue.turn.guess, 1) if grid.at(s, p) & so_far.open]
        # One more symbol in its place settles the order, if the others left are all alike.
        decisive = union(
            grid.at(symbol, place)
            for symbol, place in loose
            if len({other for other, elsewhere in loose if elsewhere != place}) == 1
        )
        if len({symbol for symbol, _ in loose}) < 2:
            yield Finding(technique, say_wrong_order, (clue,), placed, 0)
        elif decisive:
            yield Finding(technique, say_wrong_order, (clue,), placed, grid.no(decisive))


def say_wrong_order(voice: Voice, finding: Finding) -> str:
    clue = finding.clues[0]
    known = voice.state(finding.given)
    scored = f"{voice.row(clue)} has just the right {voice.unit}s, but it did not win"
    if finding.conflict:
        return sentences(scored, f"yet {known and f'{known}, so '}there is no other order for them")
    symbols = voice.names(voice.symbols(finding.gives), "or")
    spoils = f"leaving {symbols} where it is would give the same order again"
    return sentences(scored, f"{known}, so {spoils}" if known else spoils, voice.so(finding))


def all_found(so_far: Known) -> Iterator[Finding]:
    """Rule out all other symbols once the secret's are found.

    4, 5, 6 and 7 are in, and the secret has four digits. So every other digit is out.
    """
    if found := so_far.forbid(so_far.grid.length, so_far.grid.copy_cells):
        given, gives = found
        aside = bool(gives) and not gives & so_far.grid.firm
        yield Finding(Technique.ALL_ACCOUNTED_FOR, say_all_found, (), given, gives, aside=aside)


def say_all_found(voice: Voice, finding: Finding) -> str:
    known = voice.state(finding.given)
    if finding.conflict:
        return sentences(f"now {known}, but the secret has only {size(voice)}")
    full = f"{known}, which makes all {size(voice)}"
    return sentences(full, voice.so(finding, f"every other {voice.noun}"))


def size(voice: Voice) -> str:
    return counted_in_words(voice.rules.length, voice.unit)


def just_enough_left(so_far: Known) -> Iterator[Finding]:
    """Take all the symbols that are left, when the secret needs that many.

    Six of the ten digits are out, and the secret has four. So the other four are in.
    """
    if found := so_far.force(so_far.grid.length, so_far.grid.copy_cells):
        yield Finding(Technique.ALL_ACCOUNTED_FOR, say_just_enough_left, (), *found)


def say_just_enough_left(voice: Voice, finding: Finding) -> str:
    left = voice.left(finding, voice.grid.copy_cells)
    only = f"only {voice.copies(left)} can be in" if left else "nothing can be in"
    if finding.conflict:
        return sentences(f"now {only}, but the secret needs {size(voice)}")
    return sentences(f"{only}, and the secret needs {size(voice)}", voice.so(finding))


def last_place(so_far: Known) -> Iterator[Finding]:
    """Put a symbol in the only place left for it.

    7 is in, but it is not first, second or fourth. So it is third.
    """
    for symbol, copies in so_far.grid.copies_of.items():
        present = copies & so_far.yes
        if present and (found := so_far.force(present.bit_count(), so_far.grid.places_of[symbol])):
            given, gives = found
            yield Finding(Technique.LAST_PLACE, say_last_place, (), given | present, gives, present)


def say_last_place(voice: Voice, finding: Finding) -> str:
    symbol = voice.symbols(finding.focus)[0]
    left = voice.left(finding, voice.grid.places_of[symbol]).bit_count()
    room = f"only {counted_in_words(left, 'place')}" if left else "no place"
    present = voice.state(finding.focus)
    barred = voice.state(finding.given & ~finding.focus)
    leaves = f"that leaves {room} for {voice.name(symbol)}"
    if finding.conflict:
        return sentences(f"{present}, but {barred}", leaves)
    return sentences(present, barred, leaves, voice.so(finding))


def last_symbol(so_far: Known) -> Iterator[Finding]:
    """Fill a place with the only symbol left for it.

    No digit but 7 can be third. So 7 is third.
    """
    for cells in so_far.grid.in_place.values():
        if found := so_far.force(1, cells):
            yield Finding(Technique.LAST_SYMBOL, say_last_symbol, (), *found, cells)


def say_last_symbol(voice: Voice, finding: Finding) -> str:
    grid = voice.grid
    place = voice.places(finding.focus)
    out = finding.given & grid.no(grid.first_copies)
    struck = "the rest are out" if out.bit_count() > 3 else voice.state(out)
    known = join_clauses(
        [reason for reason in (voice.state(finding.given ^ out), struck) if reason]
    )
    if finding.conflict:
        return sentences(f"but no {voice.noun} is left for {place}, because {known}")
    name = voice.names(voice.symbols(finding.gives))
    return sentences(f"only {name} is left for {place}, because {known}", voice.so(finding))


def no_place_left(so_far: Known) -> Iterator[Finding]:
    """Limit a symbol's copies to the places left for it.

    7 cannot be in any of the places, so it is out. With one place left, it is in only once.
    """
    grid = so_far.grid
    for symbol, copies in grid.copies_of.items():
        if copies & so_far.open:
            places = grid.places_of[symbol]
            room = (places & so_far.possible).bit_count()
            if room < grid.most_copies and (extra := so_far.open & copies & ~first(copies, room)):
                given = grid.no(places & ~so_far.possible)
                gives = grid.no(extra)
                technique = Technique.NO_PLACE_LEFT
                yield Finding(technique, say_no_place_left, (), given, gives, aside=room > 0)


def say_no_place_left(voice: Voice, finding: Finding) -> str:
    symbol = voice.symbols(finding.gives)[0]
    left = voice.left(finding, voice.grid.places_of[symbol]).bit_count()
    room = f"only {counted_in_words(left, 'place')}" if left else "no place"
    leaves = f"that leaves {room} for {voice.name(symbol)}"
    return sentences(voice.state(finding.given), leaves, voice.so(finding))


def reserved_places(so_far: Known) -> Iterator[Finding]:
    """Keep other symbols from the places that two or three symbols need between them.

    4 and 5 are in, and neither is third or fourth. So nothing else is first or second.
    """
    grid = so_far.grid
    loose = [
        symbol
        for symbol, places in grid.places_of.items()
        if (copies := grid.copies_of[symbol] & so_far.yes)
        and places & so_far.open
        and (places & so_far.possible).bit_count() <= copies.bit_count() + 2
    ]
    for symbols in (*combinations(loose, 2), *combinations(loose, 3)):
        present = union(grid.copies_of[symbol] for symbol in symbols) & so_far.yes
        theirs = union(grid.places_of[symbol] for symbol in symbols)
        places = [cells for cells in grid.in_place.values() if cells & theirs & so_far.possible]
        spare = len(places) - present.bit_count()
        others = union(places) & ~theirs & so_far.open
        if spare < 0 or (spare == 0 and others):
            given = present | grid.no(theirs & ~union(places))
            gives = grid.no(others) if spare == 0 else 0
            technique = Technique.RESERVED_PLACES
            yield Finding(
                technique, say_reserved_places, (), given, gives, theirs & so_far.possible
            )


def say_reserved_places(voice: Voice, finding: Finding) -> str:
    present = finding.given & voice.grid.copy_cells
    known = [voice.state(present), voice.state(finding.given ^ present)]
    if not finding.focus:
        return sentences(*known, "that leaves them no place")
    room = f"that leaves only {voice.places(finding.focus)} for {voice.copies(present)}"
    if finding.conflict:
        return sentences(*known, f"{room}, which is not enough")
    return sentences(*known, f"{room}, so nothing else can go there", voice.so(finding))


COPIES = Technique.COUNTING_COPIES


def fewest_copies(so_far: Known, count: int, cells: Cells) -> tuple[Facts, Facts] | None:
    """Find the copies that must be in, if `count` of these cells are yeses.

    Each symbol has to supply what the others cannot. The result is as for `Known.force`.
    """
    spare = (cells & so_far.possible).bit_count() - count
    if not 0 < spare < so_far.grid.most_copies:
        return None
    gives = 0
    for copies in so_far.grid.copies_of.values():
        unsure = copies & cells & so_far.open
        gives |= first(unsure, unsure.bit_count() - spare)
    return (so_far.grid.no(cells & ~so_far.possible), gives) if gives else None


def most_copies(so_far: Known, count: int, cells: Cells) -> tuple[Facts, Facts] | None:
    """Find the copies that must be out, if `count` of these cells are yeses.

    No symbol can supply more than are still wanted. The result is as for `Known.force`.
    """
    wanted = count - (cells & so_far.yes).bit_count()
    if not 0 < wanted < so_far.grid.most_copies:
        return None
    extra = 0
    for copies in so_far.grid.copies_of.values():
        unsure = copies & cells & so_far.open
        if unsure.bit_count() > wanted:
            extra |= unsure ^ first(unsure, wanted)
    return (cells & so_far.yes, so_far.grid.no(extra)) if extra else None


def copies_in_a_row(so_far: Known) -> Iterator[Finding]:
    """Count a symbol's copies from a row that repeats it.

    Four reds scored one, so there is exactly one red.
    """
    for clue in so_far.clues:
        if not clue.copies & so_far.open & ~so_far.grid.first_copies:
            continue
        fewest = fewest_copies(so_far, clue.jots, clue.copies)
        most = most_copies(so_far, clue.jots, clue.copies)
        if (
            fewest
            and most
            and fewest[1] | so_far.grid.opposite(most[1]) == clue.copies & so_far.open
        ):
            given = fewest[0] | most[0]
            gives = fewest[1] | most[1]
            yield Finding(COPIES, say_exact_copies, (clue,), given, gives, fewest[1])
            continue
        if fewest:
            yield Finding(COPIES, say_fewest_copies, (clue,), *fewest)
        if most:
            yield Finding(COPIES, say_most_copies, (clue,), *most)


def say_exact_copies(voice: Voice, finding: Finding) -> str:
    known = voice.state(finding.given)
    name = voice.names(voice.symbols(finding.focus))
    only = f"{known}, so the rest of that score comes from {name}" if known else ""
    return sentences(tally(voice, finding.clues[0]), only, voice.so(finding))


def say_fewest_copies(voice: Voice, finding: Finding) -> str:
    known = voice.state(finding.given)
    too_few = f"the row has too few {plural(2, voice.unit)} left to score that many"
    short = f"{lacking(voice, finding)}, {too_few}"
    return sentences(tally(voice, finding.clues[0]), known, short, voice.so(finding))


def lacking(voice: Voice, finding: Finding) -> str:
    """Name what a finding needs: "without red, or without a second blue"."""
    needed = each(voice.grid.essential(finding.gives))
    return ", or ".join(f"without {voice.copies(cell)}" for cell in needed)


def say_most_copies(voice: Voice, finding: Finding) -> str:
    grid = voice.grid
    known = voice.state(finding.given)
    extra = union(grid.implied(cell) for cell in each(grid.opposite(grid.essential(finding.gives))))
    too_many = f"with {voice.copies(extra, 'or')} in the secret, it would score more"
    return sentences(tally(voice, finding.clues[0]), known, too_many, voice.so(finding))


def copies_in_the_secret(so_far: Known) -> Iterator[Finding]:
    """Count a symbol's copies from the length of the secret.

    Only red and one blue are left for four places, so there are at least three reds.
    """
    grid = so_far.grid
    if found := fewest_copies(so_far, grid.length, grid.copy_cells):
        yield Finding(COPIES, say_copies_to_fill, (), *found)
    if found := most_copies(so_far, grid.length, grid.copy_cells):
        yield Finding(COPIES, say_room_for_copies, (), *found, aside=True)


def say_copies_to_fill(voice: Voice, finding: Finding) -> str:
    short = f"{lacking(voice, finding)}, there would not be enough for {size(voice)}"
    return sentences(voice.state(finding.given), short, voice.so(finding))


def say_room_for_copies(voice: Voice, finding: Finding) -> str:
    room = counted_in_words(voice.rules.length - finding.given.bit_count(), f"more {voice.unit}")
    leaves = f"{voice.state(finding.given)}, which leaves room for only {room}"
    return sentences(leaves, voice.so(finding))


def copies_in_places(so_far: Known) -> Iterator[Finding]:
    """Match a symbol's copies with the places that it is known to have.

    Red is first and third, so there are two reds. If there is no third, it is nowhere else.
    """
    grid = so_far.grid
    if not grid.repeats:
        return
    for symbol, places in grid.places_of.items():
        if placed := places & so_far.yes:
            copies = grid.copies_of[symbol]
            limit = grid.no(copies & ~so_far.possible)
            if found := so_far.forbid((copies & so_far.possible).bit_count(), places):
                _, gives = found
                yield Finding(COPIES, say_all_placed, (), placed | limit, gives, aside=bool(gives))
            elif unsaid := first(copies, placed.bit_count()) & so_far.open:
                yield Finding(COPIES, say_plainly, (), placed, unsaid, aside=True)


def say_all_placed(voice: Voice, finding: Finding) -> str:
    placed = finding.given & voice.grid.cells
    known = voice.state(placed)
    limit = voice.state(finding.given ^ placed)
    if finding.conflict:
        return sentences(f"now {known}, but {limit}")
    return sentences(f"{limit}, and {known}", voice.so(finding))


def say_plainly(voice: Voice, finding: Finding) -> str:
    return sentences(voice.state(finding.given), voice.so(finding))
