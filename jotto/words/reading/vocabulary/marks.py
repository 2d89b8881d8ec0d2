"""Taking off an entry what needs no knowledge of its words: stress marks, brackets and the like."""

import re
from collections.abc import Callable, Iterator

from jotto.words.reading.vocabulary.grammar import Grammar, Trim, terms
from jotto.words.reading.vocabulary.headword import roles

Step = Callable[[str, Grammar], tuple[str, Trim]]

PLAIN = str.maketrans({"’": "'", "ʼ": "'", "´": "'", "…": "...", "‐": "-", "‑": "-"})
CYRILLIC = re.compile("[а-яё]", re.IGNORECASE)
HEBREW_POINTS = re.compile("[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7]")
STRESS = re.compile("[\u0300\u0301]|(?<=[аеёиоуыэюя])'", re.IGNORECASE)
# Cyrillic has no stressed letters to type, so people borrow Latin ones that look the same.
STRESSED = str.maketrans("áéóýÁÉÓ", "аеоуАЕО")
BORROWED = re.compile("[áéóýÁÉÓ]")
BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|(?<=\s)<[^<>]*>|(?<=\s)/\S[^/]*/$")
OPTIONAL_LETTERS = re.compile(r"(\w*)\((\w{1,7})-?\)(\w+)")
GOVERNMENT = re.compile(r"\s\+\s?\w.*")
INCLUSIVE_ENDING = re.compile(r"(?<=\w\w)[*:_·.](\w{1,5})(?:[·.]s)?$")
SEPARABLE = re.compile(r"\b(\w{2,8})[|·/](?=\w{3,}n\b)")
HYPHENATED_REFLEXIVE = re.compile(r"(?<=r)-se\b")
PUNCTUATION = re.compile(r"^[¡¿*]+|[!?*†¹²³]+$|(?<=\w{4})\.$")
MAX_NESTING = 3


def is_bare(text: str) -> bool:
    """Whether it is letters alone, none of them borrowed to mark a stress."""
    return text.isalpha() and not (BORROWED.search(text) and CYRILLIC.search(text))


def unmarked(text: str, grammar: Grammar) -> tuple[str, set[Trim]]:
    text, trims = text.translate(PLAIN), set()
    for step in STEPS:
        shorter, trim = step(text, grammar)
        if shorter != text:
            text = shorter
            trims.add(trim)
    return " ".join(text.split()), trims


def _stress(text: str, _: Grammar) -> tuple[str, Trim]:
    if text.isascii():
        return text, Trim.MARKS
    if CYRILLIC.search(text):
        text = STRESS.sub("", text).translate(STRESSED)
    return HEBREW_POINTS.sub("", text), Trim.MARKS


def _optional_letters(text: str, _: Grammar) -> tuple[str, Trim]:
    """Both colo(u)r and (с)делать stand for two words."""
    return OPTIONAL_LETTERS.sub(r"\1\3/\1\2\3", text) if "(" in text else text, Trim.ALTERNATIVES


def _brackets(text: str, grammar: Grammar) -> tuple[str, Trim]:
    kinds = list(_kinds_in_brackets(text, grammar))
    for _ in range(MAX_NESTING if kinds else 0):
        text = BRACKETS.sub(" ", text).strip()
    return text, kinds[0] if kinds else Trim.REMARK


def _kinds_in_brackets(text: str, grammar: Grammar) -> Iterator[Trim]:
    for found in BRACKETS.finditer(text):
        is_ending = text[: found.start()][-1:].isalpha()
        known = roles(found[0][1:-1].strip(), grammar)
        yield Trim.NOTE if is_ending or Trim.NOTE in known else min(known, default=Trim.REMARK)


def _government(text: str, _: Grammar) -> tuple[str, Trim]:
    """As in "helfen + Dat."."""
    return GOVERNMENT.sub("", text), Trim.NOTE


def _inclusive_ending(text: str, grammar: Grammar) -> tuple[str, Trim]:
    """As in Lehrer*in and ami·e."""
    found = INCLUSIVE_ENDING.search(text)
    is_ending = found and (found[1] == "e" or found[1] in terms(grammar.endings))
    return text[: found.start()] if found and is_ending else text, Trim.NOTE


def _separable(text: str, grammar: Grammar) -> tuple[str, Trim]:
    """As in an|rufen."""
    prefixes = terms(grammar.separable_prefixes)
    joined = SEPARABLE.sub(lambda found: found[1] if found[1] in prefixes else found[0], text)
    return joined, Trim.PUNCTUATION


def _hyphenated_reflexive(text: str, grammar: Grammar) -> tuple[str, Trim]:
    """As in the Portuguese lavar-se, which has no spelling without its hyphen."""
    return HYPHENATED_REFLEXIVE.sub("", text) if "-se" in grammar.roles else text, Trim.REFLEXIVE


def _punctuation(text: str, grammar: Grammar) -> tuple[str, Trim]:
    """A full stop marks an abbreviation after a short word, and a sentence after several."""
    is_sentence = " " in text and text[-1] in ".!?" and not roles(text.split()[-1], grammar)
    return text if is_sentence else PUNCTUATION.sub("", text), Trim.PUNCTUATION


STEPS: tuple[Step, ...] = (
    _stress,
    _optional_letters,
    _brackets,
    _government,
    _inclusive_ending,
    _separable,
    _hyphenated_reflexive,
    _punctuation,
)
