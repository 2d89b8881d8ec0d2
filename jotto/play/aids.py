"""What helps a player to think: hints, notes and the assist. None of it is given the secret."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, TypeVar

from jotto.engine import InputError, Pool, Position, Reason, RefusedError, Rules, Turn
from jotto.engine.steps import Fact, Step
from jotto.english import listed
from jotto.play.events import Hinted, Reasoning, Remaining, Tried
from jotto.records import Help, Mark, Notes, TileMark

if TYPE_CHECKING:
    from jotto.solver import Survey


HINT_LEVELS = (Help.COUNT, Help.FACT, Help.GUESS)
GLANCE = 440  # Characters: about six lines.


def count_remaining(position: Position, *, needed: bool) -> Remaining | None:
    """None where there are too many codes to count, unless the count is `needed`."""
    from jotto import solver

    try:
        return remaining(position, solver.survey(position))
    except InputError:
        if needed:
            raise
        return None


def remaining(position: Position, survey: "Survey") -> Remaining:
    chosen = position.rules.vocabulary and position.pool is not Pool.LISTED
    return Remaining(survey.count, survey.listed if chosen else None, survey.complete)


def suggested_guess(position: Position, left: Remaining | None) -> Hinted:
    from jotto import solver

    if left and (choice := solver.suggest(position)) and not choice.blocked:
        return Hinted(3, left, guess=choice.guess, possible=choice.possible)
    return Hinted(3, left)


def next_reasoning(
    position: Position, noted: Collection[Fact], told: Collection[Fact]
) -> Reasoning:
    """A wrong mark, else the most useful thing that is neither noted nor told, else a plan."""
    from jotto.deduction import explainer

    refuted = {fact: steps for fact in noted if (steps := explainer.refute(position, fact))}
    for fact, steps in refuted.items():
        if not set(steps[-1].facts).issubset(told):
            return Reasoning(steps, wrong=fact)
    found = explainer.next_step(position, {*told, *noted}.difference(refuted))
    steps = _at_a_glance(found.steps)
    if steps != found.steps:
        return Reasoning(steps, more=True)
    plan = explainer.what_to_test(position) if found.minor or not steps else ""
    return Reasoning(steps, plan=plan, stopped_short=found.stopped_short)


def _at_a_glance(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """The first step, and as many more as a beginner will read in one go."""
    lengths = accumulate(map(_length, steps))
    return steps[: max(1, sum(length <= GLANCE for length in lengths))]


def _length(step: Step) -> int:
    return len(step.text) + sum(map(_length, step.steps))


K = TypeVar("K")
V = TypeVar("V")
CLEAR = "clear"
AT_A_PLACE = {"at": True, "not": False, "open": None}
ON_A_TILE = {**{mark.value: mark for mark in TileMark}, "plain": None}


def after_mark(rules: Rules, turns: tuple[Turn, ...], notes: Notes, argument: str) -> Notes:
    """The notes after, say, ":mark out xyz". A bare ":mark clear" wipes them all."""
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
    some, noun = rules.alphabet.symbols, rules.alphabet.noun
    raise RefusedError(
        Reason.COMMAND,
        f"Type :mark, then {listed([*Mark, CLEAR], 'or')}, then the {noun}s: :mark out {some[:2]}. "
        f"For a place, type :mark at {some[0]} 1 or :mark not {some[0]} 1.",
    )


def after_strike(turns: tuple[Turn, ...], notes: Notes, argument: str) -> Notes:
    """With every symbol of a row out, but for those marked in. By default it is the last row."""
    row = _number(argument or str(len(turns)), len(turns), "Type :strike and the number of a row")
    symbols = [each for each in turns[row - 1].guess if notes.marks.get(each) is not Mark.IN]
    return notes.replace(marks=_changed(notes.marks, symbols, Mark.OUT))


def _at_a_place(rules: Rules, notes: Notes, word: str, text: str) -> Notes:
    alphabet = rules.alphabet
    usage = f"Type :mark {word}, a {alphabet.noun} and its place, 1 to {rules.length}"
    typed, _, number = text.rpartition(" ")
    place = _number(number, rules.length, usage)
    if not (symbols := alphabet.read(typed)) or (word == "at" and len(symbols) > 1):
        raise RefusedError(Reason.COMMAND, f"{usage}.")
    # A place holds one symbol, so a second "at" takes the place of the first.
    rivals = [(s, at) for s, at, there in notes.places if there and at == place and s != symbols]
    places = _changed(notes.by_place, rivals if word == "at" else [], None)
    places = _changed(places, [(symbol, place) for symbol in symbols], AT_A_PLACE[word])
    return notes.replace(places=tuple((*key, there) for key, there in places.items()))


def _changed(noted: Mapping[K, V], keys: list[K], value: V | None) -> dict[K, V]:
    """With these keys given the value, or taken out if it is None."""
    if value is None:
        return {key: old for key, old in noted.items() if key not in keys}
    return {**noted, **dict.fromkeys(keys, value)}


def _number(text: str, most: int, usage: str) -> int:
    if not re.fullmatch("[0-9]{1,4}", text) or not 1 <= int(text) <= most:
        raise RefusedError(Reason.COMMAND, f"{usage}." if most else "No row has been played yet.")
    return int(text)


@lru_cache(maxsize=4)  # A view asks again at every key press.
def proven_marks(position: Position) -> Mapping[str, Mark]:
    if not position.turns:
        return {}
    from jotto import solver

    proven = solver.proven(position)
    return dict.fromkeys(proven.present, Mark.IN) | dict.fromkeys(proven.absent, Mark.OUT)


def try_code(position: Position, code: str) -> Tried:
    """A whole code is held against the turns, and a begun one against the proven marks."""
    if len(code) == position.rules.length:
        return Tried(code, tuple(position.rules.disagreements(code, position.turns)))
    proven = proven_marks(position)
    return Tried(code, (), "".join(s for s in dict.fromkeys(code) if proven.get(s) is Mark.OUT))
