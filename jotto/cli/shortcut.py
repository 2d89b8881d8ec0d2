"""The usual ways to start a game, read without Typer, which takes as long to load as the game.

Anything else, mistakes included, is left to Typer, so that there is one source of help and errors.
"""

import re
from collections.abc import Iterator
from dataclasses import fields
from typing import Any, NamedTuple, get_args

from jotto.modes import DECLARATIONS, MODE_WORDS, Mode, Options

SIMPLE_VALUE = re.compile(r"\w[\w.]*")  # Nothing that Windows leaves to the program to expand.
SWITCHES = {"--plain": "plain", "--json": "as_json", "--no-save": "no_save"}
VALUES = {"--secret": ("secret", str), "--seed": ("seed", int)}


class Shortcut(NamedTuple):
    mode: Mode | None
    rules: Options
    secret: str | None = None
    seed: int | None = None
    plain: bool | None = None
    as_json: bool = False
    no_save: bool = False


def read_shortcut(arguments: list[str]) -> Shortcut | None:
    words = arguments[arguments[:1] == ["play"] :]
    mode = Mode.read(words.pop(0)) if words and words[0] in MODE_WORDS else None
    try:
        given = dict(_options(iter(words)))
    except (KeyError, ValueError):
        return None
    rules = Options(**{name: given.pop(name) for name in DECLARATIONS if name in given})
    return None if {"secret", "seed"} <= given.keys() else Shortcut(mode, rules, **given)


def _options(words: Iterator[str]) -> Iterator[tuple[str, Any]]:
    switches = {flag: (name, True) for flag, name in SWITCHES.items()}
    values: dict[str, tuple[str, type]] = dict(VALUES)
    for option in fields(Options):
        flags, kind = DECLARATIONS[option.name].flags, get_args(option.type)[0]
        if kind is bool:
            on, off = flags.split("/")
            switches |= {on: (option.name, True), off: (option.name, False)}
        else:
            values |= dict.fromkeys(flags.split(), (option.name, kind))
    for word in words:
        if word in switches:
            yield switches[word]
            continue
        (name, kind), value = values[word], next(words, "")
        if not (value.isascii() and SIMPLE_VALUE.fullmatch(value)):
            raise ValueError(value)
        yield name, kind(value)
