"""How many real words each language's build accepts, and what the build costs. Needs hunspell."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from spelling_checkers import Checker, real_words

from benchmarks.importing import timed_build
from jotto.engine import Level
from jotto.engine.alphabet import speller
from jotto.words.building import lexicons
from jotto.words.languages import LANGUAGES
from jotto.words.registry import open_dictionary

CODES = ("de", "es", "fr", "it", "nl", "pl", "pt", "ru", "sv", "tr")
TARGETS = {1000: 100, 5000: 99.7, 30_000: 98, 200_000: 0}
"""The least percentage accepted of the real words among so many of the commonest tokens."""
LEAST_SECRETS = {"de": 3973, "es": 3053, "fr": 2991, "it": 1512, "nl": 2506, "pl": 5051}
LEAST_SECRETS |= {"pt": 2608, "ru": 5625, "sv": 3483, "tr": 2000}


def measure() -> Iterator[tuple[str, str, str, bool]]:
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        for code in CODES:
            seconds, megabytes = timed_build(home, "--lang", code)
            figure = f"{seconds:.1f} s, {megabytes:.0f} MB"
            yield f"{code}: build", figure, "30 s, 1 GB", seconds < 30 and megabytes < 1000
            yield from _quality(code, home)


def _quality(code: str, home: Path) -> Iterator[tuple[str, str, str, bool]]:
    dictionary = open_dictionary("measured", home)
    checker = Checker(LANGUAGES[code])
    guesses = {word for length in dictionary.manifest.counts for word in dictionary.words(length)}
    spell = speller(dictionary.alphabet.spelling, dictionary.alphabet.symbols)
    tokens = lexicons.counted_tokens(code)
    shares = []
    for commonest in TARGETS:
        real = real_words(checker, tokens[:commonest])
        shares.append(100 * sum(spell(word) in guesses for word in real) / len(real))
    counts = ", ".join(f"{count:,}" for count in TARGETS)
    figure = ", ".join(f"{share:.2f}%" for share in shares)
    target = ", ".join(f"{least}%" if least else "none" for least in TARGETS.values())
    is_met = all(share >= least for share, least in zip(shares, TARGETS.values(), strict=True))
    yield f"{code}: accepted of the commonest {counts}", figure, target, is_met
    totals = dictionary.manifest.totals()
    least = LEAST_SECRETS[code]
    counts = ", ".join(f"{totals[level]:,} {level}" for level in Level)
    yield f"{code}: secrets", counts, f"{least:,} hard", totals[Level.HARD] >= least
