"""The functions that programs call. Unlike those beneath them, they check what they are given."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from jotto.engine import Feedback, InputError, Pool, Position, Rules, RulesError, Turn
from jotto.engine.phrases import listed, quote
from jotto.modes import DECLARATIONS, SPELLINGS, Mode, Options
from jotto.play.presets import set_up

if TYPE_CHECKING:
    from jotto.solver import Suggestion, Survey

Clues = Iterable[tuple[str, tuple[int, int]]]


def preset(mode: str = Mode.WORD, **options: Any) -> Rules:
    """The rules of "word", "number" or "colour", varied by the command's rule options."""
    given = {SPELLINGS.get(name, name): value for name, value in options.items()}
    if unknown := given.keys() - DECLARATIONS.keys():
        raise RulesError(f"{quote(min(unknown))} is no option. Use {listed(DECLARATIONS, 'or')}.")
    if given.get("dictionary") is not None:
        given["dictionary"] = os.fspath(given["dictionary"])
    return set_up(Mode.read(mode), Options(**given)).rules


def suggest(rules: Rules, turns: Clues = (), *, chosen: bool = False) -> "Suggestion | None":
    """The solver's next guess. None if no code fits, or the code is already broken.

    `chosen` says that a person chose the secret, which then need not be a listed one.
    """
    from jotto import solver

    return solver.suggest(_position(rules, turns, chosen))


def survey(rules: Rules, turns: Clues = (), *, chosen: bool = False) -> "Survey":
    """How many secrets fit the turns, and which if they are few. `chosen` is as for `suggest`."""
    from jotto import solver

    return solver.survey(_position(rules, turns, chosen))


def _position(rules: Rules, turns: Clues, chosen: bool) -> Position:
    pool = Pool.CODES if rules.any_word else Pool.DICTIONARY
    return Position(rules, tuple(_read_turns(rules, turns)), pool if chosen else Pool.LISTED)


def _read_turns(rules: Rules, turns: Clues) -> list[Turn]:
    read = []
    for guess, (bulls, cows) in turns:
        if min(bulls, cows) < 0 or bulls + cows > rules.length:
            raise InputError(f"{quote(guess)} cannot score {bulls} and {cows}.")
        hidden = rules.jots and bulls < rules.length
        feedback = Feedback(0, bulls + cows) if hidden else Feedback(bulls, cows)
        read.append(Turn(rules.read_code(guess), feedback))
    return read
