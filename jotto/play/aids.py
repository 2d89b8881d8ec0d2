"""What helps a player to think: hints, notes and the assist. None of it is given the secret."""

import random
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar

from jotto.engine import InputError, Pool, Position, Reason, RefusedError, Rules, Turn
from jotto.engine.steps import Fact
from jotto.english import counted, listed
from jotto.play.events import Hinted, Remaining, Tried
from jotto.play.library import Library
from jotto.records import GameRecord, Mark, Notes, Origin, TileMark

if TYPE_CHECKING:
    from jotto.deduction.everyday import Everyday
    from jotto.solver import Survey


QUICK_PAR = 50_000


def count_remaining(
    position: Position, everyday: "Everyday | None" = None, *, needed: bool
) -> Remaining | None:
    """Count the coach's words that fit or, without `everyday`, all that could be the secret.

    It is None where there are too many codes to count, unless the count is `needed`.
    """
    from jotto import solver

    if everyday:
        return _count_words(position, everyday.in_play(position.turns))
    try:
        return remaining(position, solver.survey(position))
    except InputError:
        if needed:
            raise
        return None


def _count_words(position: Position, everyday: "Everyday") -> Remaining:
    words = everyday.fitting(position.turns)
    listed = None
    if position.pool is not Pool.LISTED and position.rules.vocabulary:
        listed = len(set(position.rules.vocabulary.secrets).intersection(words))
    is_widened = everyday.is_widened
    complete = not is_widened or position.pool is not Pool.CODES
    return Remaining(len(words), listed, complete, everyday=not is_widened, widened=is_widened)


def remaining(position: Position, survey: "Survey") -> Remaining:
    chosen = position.rules.vocabulary and position.pool is not Pool.LISTED
    listed = survey.listed if chosen else None
    return Remaining(survey.count, listed, survey.complete)


def suggested_guess(
    position: Position, everyday: "Everyday | None", left: Remaining | None
) -> Hinted:
    """Make the third level of a hint, which is a guess to play."""
    from jotto.deduction.suggesting import coachs_guess

    words = everyday.in_play(position.turns) if everyday else None
    if not (left and (guess := coachs_guess(position, words))):
        return Hinted(3, left)
    # No player knows which words are listed, so any word that fits could be the secret.
    could_win = replace(position, pool=Pool.CODES).allows(guess)
    return Hinted(3, left, guess=guess, possible=could_win)


def candidates(position: Position, everyday: "Everyday | None") -> list[str]:
    """Return the everyday words that fit, or a sample of the codes that do."""
    from jotto import solver

    if everyday:
        return everyday.in_play(position.turns).fitting(position.turns)
    try:
        return solver.some_codes(position)
    except InputError:  # They are too many to count.
        return []


def par_of(record: GameRecord, library: Library) -> int | None:
    """Return par for a game's secret, unless none is shared or it would take long to find."""
    setup = record.setup
    is_lone = record.origin not in (Origin.MATCH, Origin.STUDY)
    if setup.grade or setup.lacks_words or not (is_lone and record.turns and record.secret):
        return None
    if setup.rules.secret_count > QUICK_PAR:
        return None
    from jotto.deduction.suggesting import par_for

    return par_for(setup.rules, record.secret or "", library.everyday(setup))


K = TypeVar("K")
V = TypeVar("V")
CLEAR = "clear"
AT_A_PLACE = {"at": True, "not": False, "open": None}
ON_A_TILE = {**{mark.value: mark for mark in TileMark}, "plain": None}


def after_mark(rules: Rules, turns: tuple[Turn, ...], notes: Notes, argument: str) -> Notes:
    """Return the notes after, say, ":mark out xyz". A bare ":mark clear" wipes them all."""
    word, _, text = argument.partition(" ")
    word = word.lower()
    if word in AT_A_PLACE:
        return _at_a_place(rules, notes, word, text)
    if word in ON_A_TILE:
        usage = f"Type :mark {word}, a row and a place, such as :mark {word} 1 2"
        row, _, place = text.partition(" ")
        tile = _number(row, len(turns), usage), _number(place, rules.length, usage)
        tiles = _changed(notes.by_tile, [tile], ON_A_TILE[word])
        return notes.replace(tiles=tuple((*key, mark) for key, mark in tiles.items()))
    symbols = rules.alphabet.read(text)
    if word == CLEAR and not symbols:
        return Notes()
    if symbols and word in (*Mark, CLEAR):
        mark = None if word == CLEAR else Mark(word)
        return notes.replace(marks=_changed(notes.marks, list(symbols), mark))
    if not word:
        return notes
    some = rules.alphabet.symbols
    noun = rules.alphabet.noun
    raise RefusedError(
        Reason.COMMAND,
        f"Type :mark, then {listed([*Mark, CLEAR], 'or')}, then the {noun}s: :mark out {some[:2]}. "
        f"For a place, type :mark at {some[0]} 1 or :mark not {some[0]} 1.",
    )


def after_strike(turns: tuple[Turn, ...], notes: Notes, argument: str) -> Notes:
    """Return the notes after ":strike", which marks a row's symbols as out.

    Symbols that are marked as in stay so. With no argument it takes the last row.
    """
    row = _number(argument or str(len(turns)), len(turns), "Type :strike and the number of a row")
    symbols = [each for each in turns[row - 1].guess if notes.marks.get(each) is not Mark.IN]
    return notes.replace(marks=_changed(notes.marks, symbols, Mark.OUT))


def _at_a_place(rules: Rules, notes: Notes, word: str, text: str) -> Notes:
    """Return the notes after ":mark at", ":mark not" or ":mark open"."""
    alphabet = rules.alphabet
    usage = f"Type :mark {word}, a {alphabet.noun} and its place, 1 to {rules.length}"
    typed, _, number = text.rpartition(" ")
    place = _number(number, rules.length, usage)
    symbols = alphabet.read(typed)
    if not symbols or (word == "at" and len(symbols) > 1):
        raise RefusedError(Reason.COMMAND, f"{usage}.")
    # A place holds one symbol, so a second "at" takes the place of the first.
    rivals = [(s, at) for s, at, there in notes.places if there and at == place and s != symbols]
    places = _changed(notes.by_place, rivals if word == "at" else [], None)
    places = _changed(places, [(symbol, place) for symbol in symbols], AT_A_PLACE[word])
    return notes.replace(places=tuple((*key, there) for key, there in places.items()))


def _changed(noted: Mapping[K, V], keys: list[K], value: V | None) -> dict[K, V]:
    """Return a copy in which these keys have the value, or are taken out if it is None."""
    if value is None:
        return {key: old for key, old in noted.items() if key not in keys}
    return {**noted, **dict.fromkeys(keys, value)}


def _number(text: str, most: int, usage: str) -> int:
    """Read a number from 1 to `most`, or refuse the command with its usage."""
    if not re.fullmatch("[0-9]{1,4}", text) or not 1 <= int(text) <= most:
        raise RefusedError(Reason.COMMAND, f"{usage}." if most else "No row has been played yet.")
    return int(text)


@lru_cache(maxsize=4)  # A view asks again at every key press.
def proven_marks(position: Position) -> Mapping[str, Mark]:
    """Return the marks that the assist shows: the symbols that the rows prove in or out."""
    if not position.turns:
        return {}
    from jotto import solver

    proven = solver.proven(position)
    return dict.fromkeys(proven.present, Mark.IN) | dict.fromkeys(proven.absent, Mark.OUT)


def try_code(position: Position, code: str) -> Tried:
    """Check a code for the assist: a whole one against the turns, and a begun one against the
    proven marks.
    """
    if len(code) == position.rules.length:
        return Tried(code, tuple(position.rules.disagreements(code, position.turns)))
    proven = proven_marks(position)
    return Tried(code, (), "".join(s for s in dict.fromkeys(code) if proven.get(s) is Mark.OUT))


SHUFFLES = 200
GAP = " "


def shuffled(rules: Rules, turns: Sequence[Turn], known: Sequence[Fact]) -> tuple[str, ...]:
    """Shuffle the symbols that the player knows of, into an order that suits their notes."""
    letters = _known_symbols(rules, turns, known)
    if not 0 < letters.total() <= rules.length:
        noun = rules.alphabet.noun
        raise RefusedError(
            Reason.COMMAND,
            f"First mark up to {counted(rules.length, noun)} as in, to shuffle them.",
        )
    cells = list(letters.elements()) + [GAP] * (rules.length - letters.total())
    places = [fact for fact in known if fact.place]
    played = {turn.guess for turn in turns}

    def count_faults(order: list[str]) -> int:
        code = "".join(order)
        faults = sum(not fact.holds_of(code) for fact in places)
        return faults + 1 if code in played else faults

    orders = (random.sample(cells, len(cells)) for _ in range(SHUFFLES))
    return tuple(cell.strip(GAP) for cell in min(orders, key=count_faults))


def _known_symbols(rules: Rules, turns: Sequence[Turn], known: Sequence[Fact]) -> Counter[str]:
    """Count the copies of each symbol that the player knows to be in the secret."""
    symbols = Counter[str]()
    for fact in known:
        if fact.says_it_is_in:
            symbols[fact.symbol] = max(symbols[fact.symbol], fact.least or 1)
    for guess, feedback in turns:
        if feedback.jots == rules.length:
            symbols |= Counter(guess)
    return symbols
