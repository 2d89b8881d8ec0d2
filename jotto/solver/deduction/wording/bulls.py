"""The words for findings about bulls and cows. Each also words its conflict."""

from jotto.engine.phrases import listed
from jotto.engine.prose import agree, number, ordinal, sentences, some
from jotto.solver.deduction.grid import Facts, each, first, union
from jotto.solver.deduction.notes import Clue, Finding
from jotto.solver.deduction.wording.voice import Voice, joined


def no_bulls(voice: Voice, finding: Finding) -> str:
    scored = f"{voice.row(finding.clues[0])} has no bulls"
    if finding.conflict:
        return sentences(f"but {scored}, though {voice.state(finding.given)}")
    return sentences(f"{scored}: nothing in it is in the right place", voice.so(finding))


def _bulls(voice: Voice, clue: Clue) -> str:
    return f"{voice.row(clue)} has {some(clue.turn.feedback.bulls, 'bull')}"


def bulls_used_up(voice: Voice, finding: Finding) -> str:
    clue, known = finding.clues[0], voice.state(finding.given)
    if finding.conflict:
        found = number(finding.given.bit_count())
        return sentences(_bulls(voice, clue), f"but {known}, which makes {found}")
    which = agree(clue.turn.feedback.bulls, "that is the bull", "those are the bulls")
    used_up = f"{known}, so {which} and the rest of the row is not in place"
    return sentences(_bulls(voice, clue), used_up, voice.so(finding))


def last_bulls(voice: Voice, finding: Finding) -> str:
    clue, known = finding.clues[0], voice.state(finding.given)
    left = voice.left(finding, clue.places)
    if finding.conflict:
        few = f"only {number(left.bit_count())}" if left else "none"
        too_few = f"{few} of its {voice.unit}s can be in place"
        return sentences(_bulls(voice, clue), f"but {known}, so {too_few}" if known else too_few)
    bulls = agree(left.bit_count(), "the bull", "the bulls")
    leaves = known and f"{known}, which leaves only {voice.places(left)} for {bulls}"
    return sentences(_bulls(voice, clue), leaves, voice.so(finding))


def _cows(voice: Voice, finding: Finding) -> tuple[str, Facts]:
    """Which symbols are the row's cows, and the reasons that this leaves unsaid."""
    clue, cows = finding.clues[0], finding.focus
    scored = f"{voice.row(clue)} has {some(clue.turn.feedback.cows, 'cow')}"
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
    """The reasons that show these symbols to be in, or not to be where the row has them."""
    grid, clue = voice.grid, finding.clues[0]
    bearing = grid.about(symbols) & (clue.copies | grid.no(clue.places))
    return union(fact for fact in each(finding.given) if grid.implied(fact) & bearing)


def cows_used_up(voice: Voice, finding: Finding) -> str:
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
        why = f"{known}, so {extra} could score only as {cow}"
    return f"{cows} {sentences(why, voice.so(finding))}"


def no_more_cows(voice: Voice, finding: Finding) -> str:
    cows, unsaid = _cows(voice, finding)
    symbols, guess = voice.symbols(finding.gives), finding.clues[0].turn.guess
    cow = "another cow" if finding.focus else "a cow"
    moved = f"in a different place, {voice.names(symbols, 'or')} would be {cow}"
    so = voice.so(finding)
    if len(symbols) > 2 and finding.gives.bit_count() > len(symbols) + 1:
        moved, so = "", f"so each of {voice.names(symbols)} is either right where it stands, or out"
    elif finding.gives.bit_count() > len(symbols) + 1:
        homes = (
            listed((ordinal(p) for p, played in enumerate(guess, 1) if played == symbol), "or")
            for symbol in symbols
        )
        only = [
            f"{voice.name(s)} nowhere but {home}" for s, home in zip(symbols, homes, strict=True)
        ]
        so = f"so {joined(only).replace(' nowhere', ' can go nowhere', 1)}"
    return f"{cows} {sentences(voice.state(unsaid), moved, so)}"


def compare_bulls(voice: Voice, finding: Finding) -> str:
    grid, (new, old) = voice.grid, finding.clues
    added, dropped = new.places & ~old.places, old.places & ~new.places
    gain = new.turn.feedback.bulls - old.turn.feedback.bulls
    by = some(abs(gain), f"{'more' if gain > 0 else 'fewer'} bull") if gain else "as many bulls"
    differs = f"differs from {voice.row(old)} only in {voice.places(added)}"
    swap = f"{voice.row(new)} {differs}, and it has {by}"
    lost = finding.given & dropped
    hopes = added & ~grid.opposite(grid.implied(finding.given))
    effects = [f"lost {some(lost.bit_count(), 'bull')}"] if lost else []
    if hopes != added:
        effects.append(f"can gain one only in {voice.places(hopes)}" if hopes else "gained none")
    if effects == ["gained none"]:
        effects = ["gained no bull"]
    reason = f"{voice.state(finding.given)}, so the change {listed(effects)}" * bool(effects)
    return sentences(swap, reason, voice.so(finding))


def too_many_bulls(voice: Voice, finding: Finding) -> str:
    extra = voice.grid.implied(voice.grid.opposite(voice.grid.essential(finding.gives)))
    crowded = f"wherever you put {voice.copies(extra)}, the row would get too many bulls"
    known = voice.state(finding.given)
    return sentences(_bulls(voice, finding.clues[0]), known, crowded, voice.so(finding))


def sure_bull(voice: Voice, finding: Finding) -> str:
    grid, clue = voice.grid, finding.clues[0]
    (symbol,) = voice.symbols(finding.focus)
    elsewhere = voice.left(finding, grid.places_of[symbol] & ~clue.places)
    sure, name = finding.focus.bit_count() - elsewhere.bit_count(), voice.name(symbol)
    even = f"even with {name} in {voice.places(elsewhere)}" if elsewhere else "wherever it goes"
    makes = f"{even}, {name} makes {some(sure, 'bull')} in that row"
    full = "that makes too many" if finding.conflict else "there can be no more than that"
    so = "" if finding.conflict else voice.so(finding)
    return sentences(_bulls(voice, clue), voice.state(finding.given), makes, full, so)


def bulls_of_a_kind(voice: Voice, finding: Finding) -> str:
    clue, known = finding.clues[0], voice.state(finding.given)
    (fact,) = voice.read(voice.grid.essential(finding.gives))
    which = (
        "the bull"
        if clue.turn.feedback.bulls == 1
        else f"at least {number(fact.least or 0)} of them"
    )
    must = f"{which} must be {voice.name(fact.symbol)}"
    return sentences(
        _bulls(voice, clue), f"{known}, so {must}" if known else must, voice.so(finding)
    )


def spoils_two(voice: Voice, finding: Finding) -> str:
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


def _between(voice: Voice, finding: Finding) -> str:
    bulls = sum(clue.turn.feedback.bulls for clue in finding.clues)
    return f"{voice.rows(finding.clues)} have {some(bulls, 'bull')} between them"


def bulls_overlap(voice: Voice, finding: Finding) -> str:
    played = voice.left(finding, union(clue.places for clue in finding.clues))
    singles = {fact.place for fact in voice.read(played & ~finding.focus)}
    most = len(singles) + 2 * (finding.focus.bit_count() - 1)
    match = (
        f"they match in {voice.places(finding.focus)}, and no other place can be a bull for both"
    )
    which = agree(finding.focus.bit_count(), "that match", "any one match")
    short = f"if {which} were wrong, they could have only {some(most, 'bull')}"
    known = voice.state(finding.given)
    return sentences(_between(voice, finding), known, match, short, voice.so(finding))


def bulls_cover(voice: Voice, finding: Finding) -> str:
    clues, known = finding.clues, voice.state(finding.given)
    wanted = sum(c.turn.feedback.bulls - (c.places & finding.given).bit_count() for c in clues)
    room = f"only {voice.places(finding.focus)}" if finding.focus else "no place"
    left = f"{some(wanted, 'bull')} {agree(wanted, 'is', 'are')} left to find, with {room} to hold"
    apart = f"{left} {agree(wanted, 'it', 'them')}, one in each"
    filled = f"each of those places must hold a {voice.noun} that one of the rows has there"
    filled *= not finding.conflict
    return sentences(_between(voice, finding), known, apart, filled, voice.so(finding))
