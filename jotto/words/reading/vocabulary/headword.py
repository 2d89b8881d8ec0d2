"""Finding the one word among the tokens of "sich auf etw. freuen".

Every other token must be known to the grammar, and stand on a side where it can. That is what
keeps a phrase whole: nothing explains "sea" in "sea lion", or "a" at the end of "vitamin a".
"""

import re
import unicodedata

from jotto.words.reading.vocabulary.grammar import Grammar, Trim, Trimmed, terms
from jotto.words.reading.vocabulary.grammars import DOTTED_NOTES, NOTES

ENDING = re.compile(r"""[¨"]?[-–~][¨"]?[\w/-]{0,7}\.?|[¨"]\w{0,3}""")
BEFORE = (Trim.ARTICLE, Trim.INFINITIVE, Trim.REFLEXIVE)
AFTER = (Trim.REFLEXIVE, Trim.PLACEHOLDER, Trim.PREPOSITION, Trim.NOTE)


def is_letters(text: str) -> bool:
    return text.isalpha() or (
        text[:1].isalpha() and all(unicodedata.category(char)[0] in "LM" for char in text)
    )


def roles(token: str, grammar: Grammar) -> frozenset[Trim]:
    """What a token can be, if it is not the word."""
    known = grammar.roles.get(token.lower(), frozenset())
    if token.startswith(".."):
        return frozenset([Trim.PLACEHOLDER])
    return known | {Trim.NOTE} if _is_note(token) else known


def headword(text: str, grammar: Grammar) -> Trimmed | None:
    """None for a phrase, and for whatever is not made of letters."""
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
    """As are m, n.f., Pl. and ¨-er."""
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
    """Whether the prepositions, if any, belong to the word's object and make no phrase of it."""
    if Trim.PREPOSITION in before and Trim.PLACEHOLDER not in before:
        return False
    return Trim.PREPOSITION not in after or word.lower() not in terms(grammar.phrase_heads)


def _first(wanted: tuple[Trim, ...], possible: frozenset[Trim]) -> Trim | None:
    return next((role for role in wanted if role in possible), None)
