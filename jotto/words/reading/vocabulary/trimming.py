"""Trimming an entry to its words.

An entry is a row of alternatives with slashes between, and each of those a row of parts with
commas between. A part is a word, a form of the word before it, or a note:

    der Lehrer, - / die Lehrerin, -nen    Lehrer and Lehrerin
    gehen, ging, ist gegangen             gehen
    big, large                            big and large
    good morning/evening                  nothing, since one of its parts is a phrase
"""

import re
from difflib import SequenceMatcher

from jotto.words.reading.vocabulary.grammar import Grammar, Trim, Trimmed, terms
from jotto.words.reading.vocabulary.grammars import LENIENT, WORD_CLASSES
from jotto.words.reading.vocabulary.headword import headword, is_letters, roles
from jotto.words.reading.vocabulary.marks import is_bare, unmarked

LONGEST = 200
MOST_PARTS = 12
SLASH = re.compile(r"\s?/\s?|\s[|>→↔]\s")
COMMA = re.compile(r"\s?[,;]\s?|(?<![,;])\s[-–—]\s|\s\d\.?\)\s")
DASHED_PAIR = re.compile(r"(.*\w)\s[-–—]\s(\w+)")
LIKENESS = 0.4  # buy and bought have 0.44, cat and cow 0.33.
UMLAUTS = str.maketrans("äöü", "aou")
PHRASE = Trimmed(())


def trimmed(entry: str, grammar: Grammar) -> Trimmed:
    if is_bare(entry):
        return Trimmed((entry,))
    if len(entry) > LONGEST:
        return PHRASE
    text, trims = unmarked(entry, grammar)
    if whole := headword(text, grammar):
        return Trimmed(whole.words, whole.trims | trims)
    if (pair := DASHED_PAIR.fullmatch(text)) and not _go_together(pair[1], pair[2], grammar):
        text, trims = pair[1], trims | {Trim.REMARK}  # A translation.
    alternatives = [list(filter(None, COMMA.split(each))) for each in SLASH.split(text)]
    if not 0 < sum(map(len, alternatives)) <= MOST_PARTS or not all(alternatives):
        return PHRASE
    words, more = _of_alternatives(alternatives, grammar)
    return Trimmed(words, more | trims) if words else PHRASE


def is_entry(text: str) -> bool:
    """Whether it holds a word in the manner of some language or other."""
    return bool(trimmed(text, LENIENT).words)


def _go_together(first: str, second: str, grammar: Grammar) -> bool:
    """As an aspect pair does, or principal parts."""
    are_verbs = _is_verb(first, grammar) and _is_verb(second, grammar)
    return bool(COMMA.search(first) or (are_verbs and grammar.infinitive_endings))


def _of_alternatives(alternatives: list[list[str]], grammar: Grammar) -> Trimmed:
    every = [part for parts in alternatives for part in parts]
    if all(is_letters(part) and part.lower() in grammar.roles for part in every):
        return Trimmed(tuple(every), frozenset([Trim.ALTERNATIVES]))  # As in der/die/das.
    words: list[str] = []
    trims: set[Trim] = set()
    for parts in alternatives:
        found, more = _of_parts(parts, grammar, words, frozenset(trims))
        if Trim.PHRASE in more and not words and not found:
            return PHRASE
        words += found
        trims |= more
    # Only an article or "to" shows that the word is an entry, and not the start of the phrase.
    if Trim.PHRASE in trims and not trims & {Trim.ARTICLE, Trim.INFINITIVE}:
        return PHRASE
    distinct = tuple(dict.fromkeys(words))
    return Trimmed(distinct, frozenset(trims | {Trim.ALTERNATIVES} if distinct[1:] else trims))


def _of_parts(
    parts: list[str], grammar: Grammar, earlier: list[str], earlier_trims: frozenset[Trim]
) -> Trimmed:
    words: list[str] = []
    trims = set(earlier_trims)
    for place, part in enumerate(parts):
        before = words or earlier
        if aside := _aside(part, grammar, before[-1] if before else "", trims):
            trims.add(aside)
        elif words and _are_forms(words[-1], parts[place:], grammar):
            return Trimmed(tuple(words), frozenset({*trims, Trim.FORMS}))
        elif Trim.FORMS in trims and not words and _has_auxiliary(part, grammar):
            continue  # The rest of "ist/hat gefahren".
        elif found := headword(part, grammar):
            words += found.words
            trims |= found.trims
        else:
            return Trimmed(tuple(words), frozenset({*trims, Trim.PHRASE}))
    return Trimmed(tuple(words), frozenset(trims))


def _aside(part: str, grammar: Grammar, word: str, trims: set[Trim]) -> Trim | None:
    """What a part is, if it only says something of the word before it or the one to come."""
    is_flags = part.isupper() and word.islower() and len(part) <= 4  # As in house/SM.
    is_ending = part in terms(grammar.endings) or (len(part) == 1 and part.isalpha())
    if word and (is_ending or is_flags or part.lower() in WORD_CLASSES):
        return Trim.NOTE
    each = [roles(token, grammar) for token in grammar.token.findall(part)]
    if not all(each) or (len(each) > 1 and Trim.ARTICLE in each[0] and headword(part, grammar)):
        return None
    # A preposition is a word in "with/without", and none in "parler à/de".
    if each == [{Trim.PREPOSITION}] and Trim.PREPOSITION not in trims:
        return None
    return min(each[0])


def _are_forms(word: str, parts: list[str], grammar: Grammar) -> bool:
    """Whether these are its plural or its principal parts, which the last of them shows best."""
    if any(_has_auxiliary(part, grammar) or _is_separated(word, part, grammar) for part in parts):
        return True
    if grammar.infinitive_endings and all(_is_verb(each, grammar) for each in (word, *parts)):
        return False  # An aspect pair, or synonyms.
    if not headword(parts[0], grammar):
        return False
    last = _bare([each.words[0] for part in parts if (each := headword(part, grammar))][-1])
    is_participle = any(prefix in last for prefix in terms(grammar.participle_prefixes))
    if is_participle and len(parts) > 1 and _is_verb(word, grammar):
        return True
    word = _bare(word)
    return last[:1] == word[:1] and SequenceMatcher(None, word, last).ratio() >= LIKENESS


def _is_verb(part: str, grammar: Grammar) -> bool:
    found = headword(part, grammar)
    return bool(found and found.words[0].islower() and grammar.is_infinitive(found.words[0]))


def _is_separated(word: str, part: str, grammar: Grammar) -> bool:
    """As "ruft an" is, after anrufen."""
    prefix = part.rpartition(" ")[2]
    return prefix in terms(grammar.separable_prefixes) and word.startswith(prefix)


def _has_auxiliary(part: str, grammar: Grammar) -> bool:
    first, *rest = part.split()
    return first in terms(grammar.auxiliaries) and len(rest) <= 2


def _bare(word: str) -> str:
    """Without the umlaut that a plural may add."""
    return word.lower().translate(UMLAUTS)
