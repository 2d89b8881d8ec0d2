"""SCOWL as a lexicon. It grades English words by commonness, and files names elsewhere.

The extract is gzipped text: a heading such as `[35 main]` gives the grade of the words below it,
and says whether they are the usual American spelling or a `variant`.
"""

import gzip
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from jotto.engine import MAX_LENGTH, InputError
from jotto.words.building.sifting import Entry
from jotto.words.lists import Why

SOURCE = "SCOWL 2020.12.07 (words)"
EXTRACT = "scowl.txt.gz"
LICENCE = "LicenseRef-SCOWL"
CREDIT = (
    "Words from SCOWL, copyright 2000-2011 Kevin Atkinson and others, including the UK Advanced "
    "Cryptics Dictionary, copyright J Ross Beresford 1993-1999: see SCOWL-COPYRIGHT.txt."
)
HIGHEST_GRADE = 80
HIGHEST_STEM_GRADE = 50  # Past it, chance stems would make forms of words such as "chaos".
SHORTEST_STEM = 2
VOWELS = frozenset("aeiouy")
MAIN_SPELLINGS = ("english", "american")


def extract(folder: Path) -> bytes:
    """The lower-case words of SCOWL's own files, each at its lowest grade."""
    best: dict[str, tuple[bool, int]] = {}
    for path in folder.glob("*-words.*"):
        standing = path.name.split("-")[0] not in MAIN_SPELLINGS, int(path.suffix[1:])
        if standing[1] <= HIGHEST_GRADE:
            for word in path.read_text("utf-8").split():
                if word.isalpha() and word.islower() and len(word) <= MAX_LENGTH:
                    best[word] = min(standing, best.get(word, standing))
    if not best:
        raise InputError(f"{folder} has no SCOWL word lists. Install Debian's scowl package.")
    sections = defaultdict(list)
    for word, (variant, grade) in sorted(best.items()):
        sections[f"[{grade} {'variant' if variant else 'main'}]"].append(word)
    lines = [line for heading in sorted(sections) for line in (heading, *sections[heading])]
    return "\n".join([*lines, ""]).encode()


def lexicon(path: Path) -> Iterator[Entry]:
    grades: dict[str, int] = {}
    variants: set[str] = set()
    for section in gzip.decompress(path.read_bytes()).decode().split("[")[1:]:
        number, kind, *words = section.split()
        grades.update(dict.fromkeys(words, int(number)))
        variants.update(words if kind == "variant]" else ())
    for word, grade in grades.items():
        stems = [stem for stem in _stems(word) if stem in grades]
        stem = min(stems, key=grades.__getitem__, default="")
        flaw = None
        if stem and grades[stem] <= max(grade, HIGHEST_STEM_GRADE):
            flaw = Why.INFLECTED
        elif word in variants:
            flaw = Why.VARIANT
        yield Entry(word, flaw, stem, grade)


def _stems(word: str) -> list[str]:
    """What the word would be a regular -s, -ed or -ing form of."""
    stems = []
    if word.endswith("s") and not word.endswith("ss"):
        stems.append(word[:-1])
        if word.endswith(("ses", "xes", "zes", "oes", "ches", "shes")):
            stems.append(word[:-2])
    if word.endswith(("ies", "ied")):
        stems.append(f"{word[:-3]}y")
    if word.endswith(("ed", "ing")):
        root = word[:-2] if word.endswith("ed") else word[:-3]
        if not VOWELS.isdisjoint(root):  # Which spares bring and shed.
            stems += [root, f"{root}e"]
        if root[-1:] == root[-2:-1]:
            stems.append(root[:-1])
    if word.endswith("ed") and not word.endswith("eed"):
        stems.append(word[:-1])
    if word.endswith("ying"):
        stems.append(f"{word[:-4]}ie")
    return [stem for stem in stems if len(stem) >= SHORTEST_STEM]
