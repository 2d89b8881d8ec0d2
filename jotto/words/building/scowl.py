"""SCOWL as a lexicon. It grades English words by commonness, and files names elsewhere.

The extract is gzipped text: a heading such as `[35 british]` gives the grade of the words below it
and their spelling: `english` for all, `american`, `british`, or `variant` for any other.
"""

import gzip
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from jotto.engine import MAX_LENGTH, InputError
from jotto.words.building.selection import Lexeme, Source
from jotto.words.folder import SOURCES
from jotto.words.lists import GuessOnlyReason

SOURCE = Source(
    "SCOWL 2020.12.07 (words)",
    "LicenseRef-SCOWL",
    "Words from SCOWL, copyright 2000-2011 Kevin Atkinson and others, including the UK Advanced "
    "Cryptics Dictionary, copyright J Ross Beresford 1993-1999: see SCOWL-COPYRIGHT.txt.",
)
EXTRACT = "scowl.txt.gz"
COPYRIGHT = "SCOWL-COPYRIGHT.txt"
HIGHEST_GRADE = 80
LONGEST_OF_ANY_GRADE = 5  # Players try short words that are obscure, and hardly ever long ones.
HIGHEST_STEM_GRADE = 50  # Past it, chance stems would make forms of words such as "chaos".
SHORTEST_STEM = 2
VOWELS = frozenset("aeiouy")
SPELLINGS = ("english", "american", "british")


def extract(folder: Path) -> bytes:
    """The lower-case words of SCOWL's own files, at their lowest grade in each spelling."""
    grades: dict[tuple[str, str], int] = {}
    for path in folder.glob("*-words.*"):
        name, grade = path.name.split("-")[0], int(path.suffix[1:])
        spelling = name if name in SPELLINGS else "variant"
        longest = MAX_LENGTH if grade <= HIGHEST_GRADE else LONGEST_OF_ANY_GRADE
        for word in path.read_text("utf-8").split():
            if word.isalpha() and word.islower() and len(word) <= longest:
                grades[word, spelling] = min(grade, grades.get((word, spelling), grade))
    if not grades:
        raise InputError(f"{folder} has no SCOWL word lists. Install Debian's scowl package.")
    sections = defaultdict(list)
    for (word, spelling), grade in sorted(grades.items()):
        sections[f"[{grade} {spelling}]"].append(word)
    lines = [line for heading in sorted(sections) for line in (heading, *sections[heading])]
    return "\n".join([*lines, ""]).encode()


def _grades(british: bool) -> tuple[dict[str, int], set[str]]:
    """Each word's grade, in the usual spelling if it has that, and the words that do not."""
    usual: dict[str, int] = {}
    other: dict[str, int] = {}
    own = ("english]", "british]" if british else "american]")
    sections = gzip.decompress((SOURCES / EXTRACT).read_bytes()).decode().split("[")[1:]
    for grade, spelling, *words in map(str.split, reversed(sections)):
        is_usual = spelling in own and int(grade) <= HIGHEST_GRADE
        (usual if is_usual else other).update(dict.fromkeys(words, int(grade)))
    variants = {word for word, grade in other.items() if grade <= HIGHEST_GRADE} - usual.keys()
    return other | usual, variants


def lexicon(*, british: bool) -> Iterator[Lexeme]:
    grades, variants = _grades(british)
    for word, grade in grades.items():
        stems = [stem for stem in _stems(word) if stem in grades]
        stem = min(stems, key=grades.__getitem__, default="")
        flaw = None
        if stem and grades[stem] <= max(grade, HIGHEST_STEM_GRADE):
            flaw = GuessOnlyReason.INFLECTED
        elif word in variants:
            flaw = GuessOnlyReason.VARIANT
        yield Lexeme(word, flaw, stem, grade)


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
