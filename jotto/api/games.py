"""The functions with which programs play and solve. They check what they are given."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, get_args, get_type_hints

from jotto.api.keywords import naming_keywords
from jotto.engine import Feedback, InputError, Pool, Position, Rules, RulesError, Turn
from jotto.engine.errors import check_instance, check_switch, check_whole_number
from jotto.english import listed, quote
from jotto.files import data_folder
from jotto.modes import DECLARATIONS, SPELLINGS, Grade, Mode, Options
from jotto.play.library import Library, word_setup
from jotto.records import chosen_pool, new_id
from jotto.words.dictionary import PlayableDictionary

if TYPE_CHECKING:
    from jotto.deduction.explainer import Explanation
    from jotto.deduction.puzzles import Puzzle
    from jotto.solver import Suggestion, Survey


Turns = Iterable[tuple[str, tuple[int, int]]]


@naming_keywords
def preset(mode: str = Mode.WORD, **options: Any) -> Rules:
    """Return the rules of "word", "number" or "colour", varied by the command's rule options."""
    given = {SPELLINGS.get(name, name): value for name, value in options.items()}
    if unknown := given.keys() - DECLARATIONS.keys():
        raise RulesError(f"{quote(min(unknown))} is no option. Use {listed(DECLARATIONS, 'or')}.")
    words = _dictionary_in(given.get("dictionary"))
    if words:
        given["dictionary"] = words.name
    checked = {name: _option(name, value) for name, value in given.items() if value is not None}
    mode = Mode.read(check_instance("mode", mode, str, '"word", "number" or "colour"'))
    if words and mode is Mode.WORD:
        return word_setup(words, Options(**checked)).rules
    return Library(data_folder()).set_up(mode, Options(**checked)).rules


def _dictionary_in(value: object) -> PlayableDictionary | None:
    """Return the words of a `Dictionary`, or None for a name or a path."""
    if value is None or isinstance(value, str | os.PathLike):
        return None
    from jotto.api.dictionaries import Dictionary

    return check_instance("dictionary", value, Dictionary, "a string or a Dictionary").playable


def _option(name: str, value: Any) -> Any:
    """Check the type of one keyword of `preset`, and return its value."""
    kind = get_args(get_type_hints(Options)[name])[0]
    if kind is int:
        return check_whole_number(name, value)
    if kind is bool:
        return check_switch(name, value)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return check_instance(name, value, str, "a string")


def suggest(rules: Rules, turns: Turns = (), *, chosen: bool = False) -> "Suggestion | None":
    """Return the solver's next guess. None if no code fits, or the code is already broken.

    `chosen` says that a person chose the secret, which then need not be a listed one.
    """
    from jotto import solver

    return solver.suggest(_position(rules, turns, chosen))


def survey(rules: Rules, turns: Turns = (), *, chosen: bool = False) -> "Survey":
    """Return how many secrets fit the turns, and which if they are few.

    `chosen` is as for `suggest`.
    """
    from jotto import solver

    return solver.survey(_position(rules, turns, chosen))


def explain(rules: Rules, turns: Turns) -> "Explanation":
    """Return all that the turns prove, step by step.

    It holds of any secret that a person could choose.
    """
    from jotto.deduction import explainer

    return explainer.explain(_position(rules, turns, chosen=True))


def puzzle(rules: Rules, grade: str = Grade.EASY, seed: int | str | None = None) -> "Puzzle":
    """Return a few turns that only one secret fits. A seed gives the same ones on every machine."""
    from jotto.deduction import puzzles

    check_instance("rules", rules, Rules, 'Rules, such as preset("word")')
    if grade not in list(Grade):
        raise InputError(f"grade must be {listed(Grade, 'or')}.")
    return puzzles.make_puzzle(rules, Grade(grade), new_id() if seed is None else str(seed))


def _position(rules: Rules, turns: Turns, chosen: bool) -> Position:
    check_instance("rules", rules, Rules, 'Rules, such as preset("word")')
    pool = chosen_pool(rules) if check_switch("chosen", chosen) else Pool.LISTED
    try:
        pairs = [(guess, bulls, cows) for guess, (bulls, cows) in turns]
    except (TypeError, ValueError):
        raise InputError('turns must be pairs such as ("0123", (1, 2)).') from None
    return Position(rules, tuple(_turn(rules, *pair) for pair in pairs), pool)


def _turn(rules: Rules, guess: str, bulls: int, cows: int) -> Turn:
    bulls = check_whole_number("bulls", bulls)
    cows = check_whole_number("cows", cows)
    code = rules.read_code(guess)
    if min(bulls, cows) < 0 or bulls + cows > rules.length:
        raise InputError(f"{quote(guess)} cannot score {bulls} and {cows}.")
    hidden = rules.jots and bulls < rules.length
    return Turn(code, Feedback(0, bulls + cows) if hidden else Feedback(bulls, cows))
