"""The puzzle of a day: the same on every machine, and in every release.

Nothing here may change what a date gives in English, numbers or colours. That is why English words
come from a frozen list and not from the dictionary, and why the choice is made with SHA-256. The
other English levels take the word with the day's lowest hash. Any other list is gone round in turn.
"""

import hashlib
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path

from jotto.engine import Level, Vocabulary
from jotto.modes import ENGLISH, Mode, Options, Setup
from jotto.play.library import Library
from jotto.records import GameRecord, Origin, new_id

FROZEN_WORDS = Path(__file__).with_name("daily-words.txt")


def daily_game(mode: Mode, options: Options, day: date, library: Library) -> GameRecord:
    """Return the game of a day, whose secret depends only on the date and the rules."""
    setup = library.set_up(mode, options, own_changes=False)
    series = _series(setup)
    words = setup.rules.vocabulary
    if not words:
        secret = setup.rules.draw(f"{series} {day}")
    elif cycle := word_cycle(setup):
        secret = cycle[day.toordinal() % len(cycle)]
        setup = _with_secrets(setup, words, sorted(cycle))  # In order, they would tell the future.
    elif setup.dictionary == ENGLISH:
        secret = min(words.secrets, key=lambda word: _hash(series, day, word))
    else:
        cycle = sorted(words.secrets, key=partial(_hash, series))
        secret = cycle[day.toordinal() % len(cycle)]
    return GameRecord(
        id=new_id(_hash("id", series, day)),
        setup=library.with_added_words(setup),
        secret=secret,
        origin=Origin.DAILY,
        day=day,
    )


def _series(setup: Setup) -> str:
    """Name the series of dailies for some rules.

    Each has its own secrets, so that playing a variant spoils nothing.
    """
    rules = setup.rules
    source = f"{setup.dictionary} {setup.level}" if rules.vocabulary else rules.alphabet.symbols
    switches = (rules.repeats, rules.guess_repeats, rules.jots, rules.any_word)
    strict = " strict" if rules.strict else ""
    return f"daily {setup.mode} {source} {rules.length} {rules.limit} {switches}{strict}"


def word_cycle(setup: Setup) -> list[str]:
    """Return the frozen English words in the order of their days, or nothing for another list.

    It is one fixed shuffle, so no word returns before all have had a day.
    """
    if (setup.dictionary, setup.level) != (ENGLISH, Level.NORMAL):
        return []
    lines = FROZEN_WORDS.read_text("utf-8").splitlines()
    words = [line for line in lines if len(line) == setup.rules.length and line.isalpha()]
    return sorted(words, key=partial(_hash, _series(setup)))


def _with_secrets(setup: Setup, words: Vocabulary, secrets: list[str]) -> Setup:
    """Replace a setup's secrets, since hints must count the list that the secret came from."""
    words = replace(words, secrets=tuple(secrets), familiar=words.secrets + words.familiar)
    return replace(setup, rules=replace(setup.rules, vocabulary=words))


def _hash(*parts: object) -> bytes:
    return hashlib.sha256(" ".join(map(str, parts)).encode(errors="replace")).digest()
