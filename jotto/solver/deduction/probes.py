"""What a good next guess would test, going by the rows alone."""

from itertools import combinations

from jotto.engine import Position
from jotto.engine.phrases import listed
from jotto.engine.prose import agree, number, ordinal, sentences
from jotto.solver.deduction.grid import each, union
from jotto.solver.deduction.notes import Notes
from jotto.solver.deduction.proof import QUICK_WORK, Proof
from jotto.solver.deduction.techniques.word_sense import is_vowel
from jotto.solver.deduction.wording.voice import LONG_LIST, Voice


def what_to_test(position: Position) -> str:
    proof = Proof(position, QUICK_WORK // 2)
    list(proof.logic())
    voice, notes = Voice(position.rules), proof.notes
    if proof.conflict:
        return sentences("no secret fits these rows, so check their scores before you guess again")
    if notes.solved:
        return sentences("the rows settle every place, so there is nothing left to test")
    if not notes.clues:
        return sentences(f"open with different {voice.noun}s, to test as many as you can at once")
    if notes.symbols_found:
        return _places(voice, notes)
    untried = _untried(voice, notes)
    unsure = (notes.open & voice.grid.first_copies).bit_count()
    warm = any(2 * clue.jots > voice.rules.length for clue in notes.unsettled())
    if 2 * len(untried) > unsure and not warm and not _linked(voice, notes):
        return _explore(voice, untried)
    return (
        _linked(voice, notes)
        or _which_scored(voice, notes)
        or (_explore(voice, untried) if untried else _copies(voice, notes))
    )


def _untried(voice: Voice, notes: Notes) -> list[str]:
    played = union(clue.copies for clue in notes.clues)
    return voice.symbols(notes.open & voice.grid.first_copies & ~played)


def _explore(voice: Voice, untried: list[str]) -> str:
    if len(untried) > LONG_LIST:
        lack = f"you have not tried {number(len(untried))} of the {voice.noun}s"
        if voice.rules.vocabulary and (vowels := list(filter(is_vowel, untried))):
            lack += (
                f", among them the {agree(len(vowels), 'vowel', 'vowels')} {voice.names(vowels)}"
            )
        return sentences(lack, f"a guess made of new {voice.noun}s tests the most at once")
    lack = f"you have not tried {voice.names(untried, 'or')}"
    which = agree(len(untried), "it", "some of them")
    return sentences(lack, f"put {which} in your next guess, and see how the score changes")


def _linked(voice: Voice, notes: Notes) -> str:
    """Two symbols of which either settles the other."""
    for clue in notes.clues:
        if (pair := clue.copies & notes.open).bit_count() == 2 == len(voice.symbols(pair)):
            link = f"{voice.row(clue)} shows that either {voice.copies(pair, 'or')} is in, not both"
            return sentences(link, "play one without the other, and you will know about both")
    for one, other in combinations(notes.clues, 2):
        ours = one.copies & ~other.copies & notes.open
        theirs = other.copies & ~one.copies & notes.open
        if ours.bit_count() == theirs.bit_count() == 1:
            both = f"{voice.copies(ours | theirs)} are both in or both out"
            link = f"{voice.rows((one, other))} show that {both}"
            return sentences(link, "test either of them, and you will know about both")
    return ""


def _which_scored(voice: Voice, notes: Notes) -> str:
    unsettled = notes.unsettled()
    if not unsettled:
        return ""
    clue = min(reversed(unsettled), key=lambda c: ((c.copies & notes.open).bit_count(), -c.jots))
    wanted = clue.jots - (clue.copies & notes.yes).bit_count()
    unsure = Voice(voice.rules, [clue]).copies(clue.copies & notes.open)
    if len(voice.symbols(clue.copies & notes.open)) < (clue.copies & notes.open).bit_count():
        unsure = f"these {voice.unit}s {agree(wanted, 'is', 'are')} in: {unsure}"
    else:
        unsure += f" {agree(wanted, 'is', 'are')} in"
    which = f"{number(wanted)} of {unsure}"
    test = "keep some of them in your next guess and leave the others out, to find which"
    return sentences(f"{voice.row(clue)} shows that {which}", test)


def _copies(voice: Voice, notes: Notes) -> str:
    symbols = voice.names(voice.symbols(notes.open & voice.grid.copy_cells), "or")
    return sentences(f"there may be more of {symbols}", "play extra copies of one, to count them")


def _places(voice: Voice, notes: Notes) -> str:
    grid = voice.grid
    found = f"the rows settle which {voice.unit}s are in"
    if voice.rules.jots:
        return sentences(found, "jots say nothing of places, so try them in a new order")
    options = (places & notes.open for places in grid.places_of.values())
    cells = min(filter(None, options), key=int.bit_count)
    facts = [grid.read(cell) for cell in each(cells)]
    where = listed((ordinal(fact.place or 0) for fact in facts), "or")
    could = f"{voice.name(facts[0].symbol)} could go {where}"
    return sentences(f"{found}, but not their order", f"{could}: try one, and watch the bulls")
