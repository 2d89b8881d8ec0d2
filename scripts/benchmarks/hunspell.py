"""How well the expansion of Debian's Hunspell dictionaries agrees with the `hunspell` program.

Needs the packages hunspell, hunspell-de-de, hunspell-nl, hunspell-sv, hunspell-hu and hunspell-da.
"""

import os
import random
import re
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

from jotto.words.importing.hunspell.affixes import encoding_set_in
from jotto.words.importing.hunspell.expansion import expand_entries

FOLDER = Path("/usr/share/hunspell")
DICTIONARIES = ("de_DE", "nl_NL", "sv_SE", "hu_HU", "da_DK")
LONGEST = 10
SAMPLE = 50_000
COMMON = 50_000
TARGET = 0.999
COMPOUNDING = re.compile(rb"^COMPOUND.*", re.MULTILINE)

Result = tuple[str, str, str, bool]


class Expansion(NamedTuple):
    words: int  # One that two families give counts twice.
    seconds: float
    megabytes: float
    sample: list[str]
    given: set[str]  # Those of the tokens asked about.


def measure() -> Iterator[Result]:
    for name in DICTIONARIES:
        if shutil.which("hunspell") and (FOLDER / f"{name}.dic").is_file():
            yield from _compare(name)
        else:
            yield f"Hunspell {name}", "not installed", "installed", False


def _compare(name: str) -> Iterator[Result]:
    tokens = _common_tokens(name[:2])
    # A new process, so that the peak memory is not that of an earlier dictionary.
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        words, seconds, megabytes, sample, given = pool.submit(_expand, name, tokens).result()
    figure = f"{words:,} words, {seconds:.1f} s, {megabytes:.0f} MB"
    met = seconds < 120 and megabytes < 2000
    yield f"Expand {name} to {LONGEST} letters", figure, "120 s, 2 GB", met

    yield _share(f"{name} words that hunspell accepts", sample, _accepted(FOLDER / name, sample))

    accepted = _accepted(FOLDER / name, tokens)
    simple = accepted & _accepted_without_compounds(name, tokens)
    what = f"{name} common words given, {len(accepted - simple):,} compounds aside"
    yield _share(what, sorted(simple), given)


def _share(what: str, words: list[str], agreed: set[str]) -> Result:
    missed = [word for word in words if word not in agreed]
    share = 1 - len(missed) / len(words)
    examples = f", not {' '.join(missed[:8])}" if missed else ""
    return what, f"{share:.3%} of {len(words):,}{examples}", f"{TARGET:.1%}", share >= TARGET


def _common_tokens(language: str) -> list[str]:
    """wordfreq has only lower case, so each token comes with a capital too, for the nouns."""
    from wordfreq import top_n_list

    tokens = [token for token in top_n_list(language, COMMON) if token.isalpha()]
    return [form for token in tokens if len(token) <= LONGEST for form in (token, token.title())]


def _expand(name: str, tokens: list[str]) -> Expansion:
    """Expand a dictionary. The words stream past, since Hungarian's would take 3 GB to keep."""
    start = time.process_time()
    chance = random.Random(0)
    unseen = {*tokens}
    sample: list[str] = []
    count = 0
    for count, word in enumerate(_words(name), 1):
        unseen.discard(word)
        if count <= SAMPLE:  # Reservoir sampling.
            sample.append(word)
        elif (place := int(chance.random() * count)) < SAMPLE:
            sample[place] = word
    seconds = time.process_time() - start
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * bytes_per_unit / 10**6
    # Hunspell lets any word start with a capital.
    given = {token for token in tokens if not {token, token.lower()} <= unseen}
    return Expansion(count, seconds, megabytes, sample, given)


def _words(name: str) -> Iterator[str]:
    dic = FOLDER / f"{name}.dic"
    aff = FOLDER / f"{name}.aff"
    encoding = encoding_set_in(aff.read_bytes())
    with (
        dic.open(encoding=encoding, errors="surrogateescape") as dic_lines,
        aff.open(encoding=encoding, errors="surrogateescape") as aff_lines,
    ):
        for family in expand_entries(dic_lines, aff_lines, LONGEST):
            yield from family.forms
            if family.is_word and family.stem.isalpha() and len(family.stem) <= LONGEST:
                yield family.stem


def _accepted_without_compounds(name: str, words: Iterable[str]) -> set[str]:
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copy(FOLDER / f"{name}.dic", scratch)
        affixes = COMPOUNDING.sub(b"", (FOLDER / f"{name}.aff").read_bytes())
        Path(scratch, f"{name}.aff").write_bytes(affixes)
        return _accepted(Path(scratch, name), words)


def _accepted(dictionary: Path, words: Iterable[str]) -> set[str]:
    asked = set(words)
    answer = subprocess.run(
        ["hunspell", "-i", "utf-8", "-d", str(dictionary), "-p", os.devnull, "-L"],
        input="".join(f"{word}\n" for word in asked),
        env=os.environ | {"LC_ALL": "C.UTF-8"},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=True,
    )
    return asked - set(answer.stdout.split())
