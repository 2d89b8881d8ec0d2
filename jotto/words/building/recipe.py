"""A recipe: the thresholds and the lists of exceptions that choose a language's secrets.

It is a TOML file, and any part may be left out. Lists are words separated by spaces or lines.

    lengths = [3, 4, 5]
    [levels]
    easy = { zipf = 3.5, grade = 20 }  # The least frequency, and the highest grade in the lexicon.
    [extra]
    easy = "email"                     # Secrets of this level, whatever the thresholds say.
    guesses = "wifi"                   # Words that the lexicon lacks.
    [not-secrets]
    name = "kelly"                     # One list for each reason in `Why`.
    blocked = "damn* *shit*"           # Never suggested either. A star stands for any letters.
"""

import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from jotto.engine import MAX_LENGTH, InputError, Level
from jotto.engine.phrases import listed, printable, quote
from jotto.words.lists import MIN_LENGTH, Why

MAX_BYTES = 5_000_000


class Threshold(NamedTuple):
    zipf: float
    grade: float = 100


@dataclass(frozen=True)
class Recipe:
    lengths: frozenset[int] = frozenset(range(3, 11))
    levels: Mapping[Level, Threshold] = field(
        default_factory=lambda: {
            Level.EASY: Threshold(4.0),
            Level.NORMAL: Threshold(3.0),
            Level.HARD: Threshold(2.6),
        }
    )
    secrets: Mapping[str, Level] = field(default_factory=dict)
    guesses: tuple[str, ...] = ()
    not_secrets: Mapping[str, Why] = field(default_factory=dict)
    blocked: tuple[str, ...] = ()

    def adjusted(self, changes: Mapping[str, Any]) -> "Recipe":
        """This recipe with other lengths or thresholds, given as a recipe's file gives them."""
        lengths = changes.get("lengths", list(self.lengths))
        allowed = range(MIN_LENGTH, MAX_LENGTH + 1)
        if not isinstance(lengths, list) or any(
            type(length) is not int or length not in allowed for length in lengths
        ):
            raise InputError(f"The lengths must be numbers from {MIN_LENGTH} to {MAX_LENGTH}.")
        levels = dict(self.levels)
        for level, limits in _table(changes.get("levels", {}), "levels", list(Level)).items():
            limits = _table(limits, level, Threshold._fields)
            if any(type(limit) not in (int, float) for limit in limits.values()):
                raise InputError(f"The thresholds of {level} must be numbers.")
            levels[Level(level)] = levels[Level(level)]._replace(**limits)
        return replace(self, lengths=frozenset(lengths), levels=levels)


def load_recipe(path: Path) -> Recipe:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise InputError(f"It is over {MAX_BYTES // 10**6} MB.")
        return parse_recipe(data.decode("utf-8-sig"))
    except (OSError, ValueError) as error:
        cause = printable(str(error))
        raise InputError(f"The recipe {printable(str(path))} cannot be used. {cause}") from None


def parse_recipe(text: str) -> Recipe:
    try:
        parsed = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"It is not TOML: {printable(str(error))}.") from None
    fields = _table(parsed, "The recipe", ("lengths", "levels", "extra", "not-secrets"))
    extra = _lists(fields, "extra", (*Level, "guesses"))
    dropped = _lists(fields, "not-secrets", list(Why))
    guesses, blocked = extra.pop("guesses", []), dropped.pop(Why.BLOCKED, [])
    return Recipe(
        secrets={word: Level(level) for level, words in extra.items() for word in words},
        guesses=tuple(guesses),
        not_secrets={word: Why(why) for why, words in dropped.items() for word in words},
        blocked=tuple(blocked),
    ).adjusted(fields)


def _lists(fields: Mapping[str, Any], name: str, keys: Collection[str]) -> dict[str, list[str]]:
    table = _table(fields.get(name, {}), name, keys)
    for key, words in table.items():
        if not isinstance(words, str):
            raise InputError(f"{name}.{key} must be words in one pair of quotation marks.")
    return {key: words.split() for key, words in table.items()}


def _table(value: object, name: str, keys: Collection[str]) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"{name} must be a table of {listed(keys)}.")
    for key in value:
        if key not in keys:
            raise InputError(f"{name} cannot have {quote(key)}. Use {listed(keys, 'or')}.")
    return value
