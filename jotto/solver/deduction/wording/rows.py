"""The words for findings that cite one row or none. Each also words its conflict."""

from jotto.engine import repeats_a_symbol
from jotto.engine.prose import agree, number, sentences, some
from jotto.solver.deduction.grid import each, union
from jotto.solver.deduction.notes import Clue, Finding
from jotto.solver.deduction.wording.voice import Voice, joined


def tally(voice: Voice, clue: Clue) -> str:
    """For example "row 2 (4567) scored one bull and one cow, so two of its digits are in"."""
    how_many = f"{number(clue.jots)} of its {voice.unit}s {agree(clue.jots, 'is', 'are')} in"
    once = repeats_a_symbol(clue.turn.guess) and not voice.rules.repeats
    aside = f" (a repeated {voice.noun} counts only once)" * once
    return f"{voice.row(clue)} scored {voice.score(clue)}, so {how_many}{aside}"


def size(voice: Voice) -> str:
    return some(voice.rules.length, voice.unit)


def plainly(voice: Voice, finding: Finding) -> str:
    return sentences(voice.state(finding.given), voice.so(finding))


def nothing_scored(voice: Voice, finding: Finding) -> str:
    scored = f"{voice.row(finding.clues[0])} scored nothing"
    if finding.conflict:
        return sentences(f"but {scored}, though {voice.state(finding.given)}")
    return sentences(scored, voice.so(finding))


def all_scored(voice: Voice, finding: Finding) -> str:
    clue = finding.clues[0]
    scored = f"{voice.row(clue)} scored {voice.score(clue)}, so it has just the right {voice.unit}s"
    if finding.conflict:
        return sentences(scored, f"but {voice.state(finding.given)}")
    return sentences(scored, voice.so(finding, f"every other {voice.noun}"))


def score_used_up(voice: Voice, finding: Finding) -> str:
    clue, known = finding.clues[0], voice.state(finding.given)
    if finding.conflict:
        return sentences(tally(voice, clue), f"but {known}, which is too many")
    used_up = f"{known}, which uses up that score"
    return sentences(tally(voice, clue), used_up, voice.so(finding))


def strike_and_restate(voice: Voice, finding: Finding) -> str:
    clue, known = finding.clues[0], voice.state(finding.given)
    left = (clue.copies & ~voice.grid.opposite(finding.given)).bit_count()
    if not known:
        short = f"it has only {some(left, f'different {voice.noun}')}"
    elif finding.conflict:
        short = f"{known}, which leaves {f'only {number(left)}' if left else 'none'}"
    else:
        short = f"{known}, which leaves only {voice.copies(voice.left(finding, clue.copies))}"
    if finding.conflict:
        return sentences(tally(voice, clue), f"but {short}")
    return sentences(tally(voice, clue), short, voice.so(finding))


def wrong_order(voice: Voice, finding: Finding) -> str:
    clue, known = finding.clues[0], voice.state(finding.given)
    scored = f"{voice.row(clue)} has just the right {voice.unit}s, but it did not win"
    if finding.conflict:
        return sentences(scored, f"yet {known and f'{known}, so '}there is no other order for them")
    symbols = voice.names(voice.symbols(finding.gives), "or")
    spoils = f"leaving {symbols} where it is would give the same order again"
    return sentences(scored, f"{known}, so {spoils}" if known else spoils, voice.so(finding))


def all_found(voice: Voice, finding: Finding) -> str:
    known = voice.state(finding.given)
    if finding.conflict:
        return sentences(f"now {known}, but the secret has only {size(voice)}")
    full = f"{known}, which makes all {size(voice)}"
    return sentences(full, voice.so(finding, f"every other {voice.noun}"))


def just_enough_left(voice: Voice, finding: Finding) -> str:
    left = voice.left(finding, voice.grid.copy_cells)
    only = f"only {voice.copies(left)} can be in" if left else "nothing can be in"
    if finding.conflict:
        return sentences(f"now {only}, but the secret needs {size(voice)}")
    return sentences(f"{only}, and the secret needs {size(voice)}", voice.so(finding))


def last_place(voice: Voice, finding: Finding) -> str:
    symbol = voice.symbols(finding.focus)[0]
    left = voice.left(finding, voice.grid.places_of[symbol]).bit_count()
    room = f"only {some(left, 'place')}" if left else "no place"
    present, barred = voice.state(finding.focus), voice.state(finding.given & ~finding.focus)
    leaves = f"that leaves {room} for {voice.name(symbol)}"
    if finding.conflict:
        return sentences(f"{present}, but {barred}", leaves)
    return sentences(present, barred, leaves, voice.so(finding))


def last_symbol(voice: Voice, finding: Finding) -> str:
    grid, place = voice.grid, voice.places(finding.focus)
    out = finding.given & grid.no(grid.first_copies)
    struck = "the rest are out" if out.bit_count() > 3 else voice.state(out)
    known = joined([reason for reason in (voice.state(finding.given ^ out), struck) if reason])
    if finding.conflict:
        return sentences(f"but no {voice.noun} is left for {place}, because {known}")
    name = voice.names(voice.symbols(finding.gives))
    return sentences(f"only {name} is left for {place}, because {known}", voice.so(finding))


def no_place_left(voice: Voice, finding: Finding) -> str:
    symbol = voice.symbols(finding.gives)[0]
    left = voice.left(finding, voice.grid.places_of[symbol]).bit_count()
    room = f"only {some(left, 'place')}" if left else "no place"
    leaves = f"that leaves {room} for {voice.name(symbol)}"
    return sentences(voice.state(finding.given), leaves, voice.so(finding))


def exact_copies(voice: Voice, finding: Finding) -> str:
    known, name = voice.state(finding.given), voice.names(voice.symbols(finding.focus))
    only = f"{known}, so the rest of that score comes from {name}" if known else ""
    return sentences(tally(voice, finding.clues[0]), only, voice.so(finding))


def lacking(voice: Voice, finding: Finding) -> str:
    """For example "without red, or without a second blue"."""
    needed = each(voice.grid.essential(finding.gives))
    return ", or ".join(f"without {voice.copies(cell)}" for cell in needed)


def fewest_copies(voice: Voice, finding: Finding) -> str:
    known = voice.state(finding.given)
    short = f"{lacking(voice, finding)}, it could not score that many"
    return sentences(tally(voice, finding.clues[0]), known, short, voice.so(finding))


def most_copies(voice: Voice, finding: Finding) -> str:
    grid, known = voice.grid, voice.state(finding.given)
    extra = union(grid.implied(cell) for cell in each(grid.opposite(grid.essential(finding.gives))))
    too_many = f"with {voice.copies(extra, 'or')} in the secret, it would score more"
    return sentences(tally(voice, finding.clues[0]), known, too_many, voice.so(finding))


def copies_to_fill(voice: Voice, finding: Finding) -> str:
    short = f"{lacking(voice, finding)}, there would not be enough for {size(voice)}"
    return sentences(voice.state(finding.given), short, voice.so(finding))


def room_for_copies(voice: Voice, finding: Finding) -> str:
    room = some(voice.rules.length - finding.given.bit_count(), f"more {voice.unit}")
    leaves = f"{voice.state(finding.given)}, which leaves room for only {room}"
    return sentences(leaves, voice.so(finding))


def all_placed(voice: Voice, finding: Finding) -> str:
    placed = finding.given & voice.grid.cells
    known, limit = voice.state(placed), voice.state(finding.given ^ placed)
    if finding.conflict:
        return sentences(f"now {known}, but {limit}")
    return sentences(f"{limit}, and {known}", voice.so(finding))


def reserved_places(voice: Voice, finding: Finding) -> str:
    present = finding.given & voice.grid.copy_cells
    known = [voice.state(present), voice.state(finding.given ^ present)]
    if not finding.focus:
        return sentences(*known, "that leaves them no place")
    room = f"that leaves only {voice.places(finding.focus)} for {voice.copies(present)}"
    if finding.conflict:
        return sentences(*known, f"{room}, which is not enough")
    return sentences(*known, f"{room}, so nothing else can go there", voice.so(finding))
