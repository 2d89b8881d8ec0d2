"""Finding the word in an entry of a vocabulary list, such as Hund in "der Hund, -e".

An entry is a row of alternatives with slashes between, and each of those a row of parts with
commas between. A part is a word, a form of the word before it, or a note:

    der Lehrer, - / die Lehrerin, -nen    Lehrer and Lehrerin
    gehen, ging, ist gegangen             gehen
    big, large                            big and large
    good morning/evening                  nothing, since one of its parts is a phrase

Where phrases are taken, one loses only its article or its "to": la pomme de terre.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher

from jotto.engine import MAX_LENGTH
from jotto.words.importing.grammars import (
    DOTTED_NOTES,
    LENIENT,
    NOTES,
    WORD_CLASSES,
    Grammar,
    Trim,
    Trimmed,
    terms,
)

LONGEST = 200
MOST_PARTS = 12
SLASH = re.compile(r"\s?/\s?|\s[|>→↔]\s")
COMMA = re.compile(r"\s?[,;]\s?|(?<![,;])\s[-–—]\s|\s\d\.?\)\s")
DASHED_PAIR = re.compile(r"(.*\w)\s[-–—]\s(\w+)")
LIKENESS = 0.4  # buy and bought have 0.44, cat and cow 0.33.
SHORTEST_STEM = 3
VOWELS = re.compile("[aeiouy]+")
UMLAUTS = str.maketrans("äöü", "aou")
PHRASE = Trimmed(())
NOUN = re.compile(r"([a-z]+) (\w+)(, -[a-z]{0,3})?")
WITH_ARTICLE = frozenset([Trim.ARTICLE])
WITH_ENDING = frozenset([Trim.ARTICLE, Trim.NOTE])
MOST_WORDS = 7
SHORT_PHRASE = re.compile(rf"[^\W\d_]+(?:(?:[-']|'? )[^\W\d_]+){{1,{MOST_WORDS}}}'?")


def trimmed(entry: str, grammar: Grammar) -> Trimmed:
    """Find the word or words in an entry, and say what was trimmed from around them."""
    if is_bare(entry):
        return Trimmed((entry,))
    if len(entry) > LONGEST:
        return PHRASE
    noun = NOUN.fullmatch(entry)
    if noun and _is_article_and_word(noun[1], noun[2], grammar):
        return Trimmed((noun[2],), WITH_ENDING if noun[3] else WITH_ARTICLE)
    text, trims = unmarked(entry, grammar)
    if whole := headword(text, grammar):
        return Trimmed(whole.words, whole.trims | trims)
    if grammar.takes_phrases and _is_one_sentence(text, grammar):
        whole = _phrase(text.replace(",", ""), grammar)
        return Trimmed(whole.words, whole.trims | {Trim.PUNCTUATION}) if whole else PHRASE
    pair = DASHED_PAIR.fullmatch(text)
    if pair and not _go_together(pair[1], pair[2], grammar):
        text, trims = pair[1], trims | {Trim.REMARK}  # A translation.
    alternatives = [list(filter(None, COMMA.split(each))) for each in SLASH.split(text)]
    if not 0 < sum(map(len, alternatives)) <= MOST_PARTS or not all(alternatives):
        return PHRASE
    words, more = _of_alternatives(alternatives, grammar)
    # In "good morning/evening" the slash is between two words, and not between two entries.
    is_inside = len({" " in word for word in words}) > 1 and re.search(r"\w/\w", text)
    return Trimmed(words, more | trims) if words and not is_inside else PHRASE


def _is_one_sentence(text: str, grammar: Grammar) -> bool:
    """Say whether its commas are punctuation, as in "Yes, thank you.", and part no synonyms."""
    first, comma, rest = text.partition(", ")
    has_one_capital = first[:1].isupper() and rest[:1].islower()
    looks_so = bool(comma) and (has_one_capital or text.endswith((".", "!", "?")))
    return looks_so and not trimmed(text, grammar.without_phrases).words


def _is_article_and_word(first: str, second: str, grammar: Grammar) -> bool:
    """Say whether two tokens are an article and its noun, which is the commonest entry by far."""
    is_article = Trim.ARTICLE in grammar.roles.get(first, ())
    word = second.lower()
    is_idiom = f"{first} {word}" in terms(grammar.idioms)
    is_a_term = word in grammar.roles or second in NOTES
    return is_article and not is_idiom and not is_a_term and is_bare(second)


def is_entry(text: str) -> bool:
    """Say whether it holds a word in the manner of some language or other."""
    return bool(trimmed(text, LENIENT).words)


def is_phrase(text: str) -> bool:
    """Say whether it can be played where phrases are taken."""
    words = trimmed(text, LENIENT.with_phrases).words
    return bool(words) and sum(map(str.isalpha, words[0])) <= MAX_LENGTH


def _phrase(text: str, grammar: Grammar) -> Trimmed | None:
    text = text.strip("¡¿!?. ")
    if not (grammar.takes_phrases and SHORT_PHRASE.fullmatch(text)):
        return None
    first = grammar.token.findall(text)[0]
    role = _first((Trim.ARTICLE, Trim.INFINITIVE), roles(first, grammar))
    if role and text.lower() not in terms(grammar.idioms):
        return Trimmed((text.removeprefix(first).strip(),), frozenset([role]))
    return Trimmed((text,))


def _go_together(first: str, second: str, grammar: Grammar) -> bool:
    """Say whether both sides of a dash are one entry, as an aspect pair or principal parts."""
    are_verbs = _is_verb(first, grammar) and _is_verb(second, grammar)
    return bool(COMMA.search(first) or (are_verbs and grammar.infinitive_endings))


def _of_alternatives(alternatives: list[list[str]], grammar: Grammar) -> Trimmed:
    """Return the words of an entry with alternatives, such as "acteur/actrice"."""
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
    """Return the words among one alternative's parts, leaving out notes and inflected forms.

    `earlier` and `earlier_trims` are what the alternatives before it gave.
    """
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
        elif found := headword(part, grammar) or _phrase(part, grammar):
            words += found.words
            trims |= found.trims
        else:
            return Trimmed(tuple(words), frozenset({*trims, Trim.PHRASE}))
    return Trimmed(tuple(words), frozenset(trims))


def _aside(part: str, grammar: Grammar, word: str, trims: set[Trim]) -> Trim | None:
    """Return what a part is, if it only says something of the word before it or the one to come."""
    is_flags = part.isupper() and word.islower() and len(part) <= 4  # As in house/SM.
    is_ending = part in terms(grammar.endings) or (len(part) == 1 and part.isalpha())
    if word and (is_ending or is_flags or part.lower() in WORD_CLASSES):
        return Trim.NOTE
    if Trim.PREPOSITION in trims and part in terms(grammar.conjunctions):
        return Trim.PREPOSITION
    each = [roles(token, grammar) for token in grammar.token.findall(part)]
    if not all(each) or (len(each) > 1 and Trim.ARTICLE in each[0] and headword(part, grammar)):
        return None
    # A preposition is a word in "with/without", and none in "parler à/de".
    if each == [{Trim.PREPOSITION}] and Trim.PREPOSITION not in trims:
        return None
    return min(each[0])


def _are_forms(word: str, parts: list[str], grammar: Grammar) -> bool:
    """Say whether these are a word's plural or principal parts. The last of them shows it best."""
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
    if len(parts) == 1:
        # Two words may well be synonyms that look alike, as coat and cloak do.
        keeps_stem = last.startswith(word[: max(SHORTEST_STEM, len(word) - 2)])
        return keeps_stem or VOWELS.sub("a", word) == VOWELS.sub("a", last)
    return last[:1] == word[:1] and SequenceMatcher(None, word, last).ratio() >= LIKENESS


def _is_verb(part: str, grammar: Grammar) -> bool:
    found = headword(part, grammar)
    return bool(found and found.words[0].islower() and grammar.is_infinitive(found.words[0]))


def _is_separated(word: str, part: str, grammar: Grammar) -> bool:
    """Say whether a part is a verb with its prefix split off, as "ruft an" is of anrufen."""
    prefix = part.rpartition(" ")[2]
    return prefix in terms(grammar.separable_prefixes) and word.startswith(prefix)


def _has_auxiliary(part: str, grammar: Grammar) -> bool:
    first, *rest = part.split()
    return first in terms(grammar.auxiliaries) and len(rest) <= 2


def _bare(word: str) -> str:
    """Return a word in small letters, without the umlaut that a plural may add."""
    return word.lower().translate(UMLAUTS)


ENDING = re.compile(r"""[¨"]?[-–~][¨"]?[\w/-]{0,7}\.?|[¨"]\w{0,3}""")
BEFORE = (Trim.ARTICLE, Trim.INFINITIVE, Trim.REFLEXIVE)
AFTER = (Trim.REFLEXIVE, Trim.PLACEHOLDER, Trim.PREPOSITION, Trim.NOTE)


def is_letters(text: str) -> bool:
    return text.isalpha() or (
        text[:1].isalpha() and all(unicodedata.category(char)[0] in "LM" for char in text)
    )


def roles(token: str, grammar: Grammar) -> frozenset[Trim]:
    """Return what a token can be, if it is not the word."""
    known = grammar.roles.get(token.lower(), frozenset())
    if token.startswith(".."):
        return frozenset([Trim.PLACEHOLDER])
    return known | {Trim.NOTE} if _is_note(token) else known


def headword(text: str, grammar: Grammar) -> Trimmed | None:
    """Find the one word among the tokens of an entry such as "sich auf etw. freuen".

    Every other token must be known to the grammar, and stand on a side where it can. That is what
    keeps a phrase whole: nothing explains "sea" in "sea lion", or "a" at the end of "vitamin a".

    It returns None for a phrase, and for whatever is not made of letters.
    """
    if is_letters(text):
        return Trimmed((text,))
    tokens = grammar.token.findall(text)
    place = _place_of_word(tokens, grammar)
    if place is None or not is_letters(word := tokens[place]):
        return None
    before = [_role_before(token, word, grammar) for token in tokens[:place]]
    after = [_first(AFTER, roles(token, grammar)) for token in tokens[place + 1 :]]
    trims = frozenset(filter(None, before + after))
    if None in before + after or text.lower() in terms(grammar.idioms):
        return None
    if before.count(Trim.ARTICLE) > 1 or not _may_govern(word, before, after, grammar):
        return None
    return Trimmed((word,), trims)


def _is_note(token: str) -> bool:
    """Say whether a token is a grammar note, such as m, n.f., Pl. or ¨-er."""
    if token.isalpha():
        return token in NOTES
    if "." in token and (parts := token.lower().removesuffix(".").split(".")):
        return all(part in NOTES or part in DOTTED_NOTES for part in parts)
    return bool(ENDING.fullmatch(token))


def _place_of_word(tokens: list[str], grammar: Grammar) -> int | None:
    unexplained = [place for place, token in enumerate(tokens) if not roles(token, grammar)]
    if len(unexplained) == 1:
        return unexplained[0]
    if unexplained or len(tokens) != 2:
        return None
    # The word can look like a term itself: "el sobre" is an envelope, and "über prep." an entry.
    first, second = (roles(token, grammar) for token in tokens)
    if second == {Trim.NOTE}:
        return 0
    return 1 if Trim.ARTICLE in first and Trim.ARTICLE not in second else None


def _role_before(token: str, word: str, grammar: Grammar) -> Trim | None:
    possible = roles(token, grammar)
    is_verb = grammar.is_infinitive(word)
    if role := _first(BEFORE, possible):
        return role if is_verb or role is not Trim.REFLEXIVE else None
    if grammar.verb_last and is_verb and (not token.isalpha() or Trim.NOTE not in possible):
        return _first(AFTER, possible)
    return None if token.isalpha() else _first((Trim.PLACEHOLDER, Trim.NOTE), possible)


def _may_govern(
    word: str, before: list[Trim | None], after: list[Trim | None], grammar: Grammar
) -> bool:
    """Say whether any prepositions belong to the word's object, and make no phrase of it."""
    if Trim.PREPOSITION in before and Trim.PLACEHOLDER not in before:
        return False
    return Trim.PREPOSITION not in after or word.lower() not in terms(grammar.phrase_heads)


def _first(wanted: tuple[Trim, ...], possible: frozenset[Trim]) -> Trim | None:
    return next((role for role in wanted if role in possible), None)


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
MARKS = re.compile(r"[^a-zA-ZÀ-ÖØ-öø-ž ,'-]|-se")
"""Without one of these, none of the steps has anything to do."""


def is_bare(text: str) -> bool:
    """Say whether it is letters alone, none of them borrowed to mark a stress."""
    return text.isalpha() and (
        text.isascii() or not (BORROWED.search(text) and CYRILLIC.search(text))
    )


def unmarked(text: str, grammar: Grammar) -> tuple[str, set[Trim]]:
    """Take stress marks, brackets and the like out of an entry, and say which kinds there were."""
    text = text.translate(PLAIN)
    trims = set()
    if MARKS.search(text):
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
    """Write out both words that colo(u)r or (с)делать stands for."""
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
    """Drop the case that a word governs, as in "helfen + Dat."."""
    return GOVERNMENT.sub("", text), Trim.NOTE


def _inclusive_ending(text: str, grammar: Grammar) -> tuple[str, Trim]:
    """Drop an inclusive ending, as in Lehrer*in and ami·e."""
    found = INCLUSIVE_ENDING.search(text)
    is_ending = found and (found[1] == "e" or found[1] in terms(grammar.endings))
    return text[: found.start()] if found and is_ending else text, Trim.NOTE


def _separable(text: str, grammar: Grammar) -> tuple[str, Trim]:
    """Join a separable prefix to its verb, as in an|rufen."""
    prefixes = terms(grammar.separable_prefixes)
    joined = SEPARABLE.sub(lambda found: found[1] if found[1] in prefixes else found[0], text)
    return joined, Trim.PUNCTUATION


def _hyphenated_reflexive(text: str, grammar: Grammar) -> tuple[str, Trim]:
    """Drop the reflexive of the Portuguese lavar-se, which has no spelling without its hyphen."""
    return HYPHENATED_REFLEXIVE.sub("", text) if "-se" in grammar.roles else text, Trim.REFLEXIVE


def _punctuation(text: str, grammar: Grammar) -> tuple[str, Trim]:
    """Drop punctuation, but not the full stop of a short abbreviation or of a sentence."""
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
