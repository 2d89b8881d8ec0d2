"""What can stand around a word in a vocabulary list."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, fields
from enum import StrEnum
from functools import cache, cached_property
from typing import NamedTuple, Self


class Trim(StrEnum):
    """What an entry had besides its word."""

    ARTICLE = "article"
    INFINITIVE = "infinitive marker"
    REFLEXIVE = "reflexive"
    PLACEHOLDER = "placeholder"
    PREPOSITION = "preposition"
    NOTE = "grammar note"
    FORMS = "inflected forms"
    ALTERNATIVES = "alternatives"
    PHRASE = "phrase beside the word"
    REMARK = "remark"
    MARKS = "stress marks or points"
    PUNCTUATION = "punctuation"


class Trimmed(NamedTuple):
    words: tuple[str, ...]
    """With their capitals and accents. A phrase has none."""
    trims: frozenset[Trim] = frozenset()


@cache
def terms(text: str) -> frozenset[str]:
    """Terms are written with spaces between them, and an underscore for a space inside one."""
    return frozenset(term.replace("_", " ") for term in text.split())


@dataclass(frozen=True, eq=False)
class Grammar:
    """Each text is a list of `terms` in small letters. An elided term ends in an apostrophe."""

    articles: str = ""
    infinitive_markers: str = ""
    reflexives: str = ""
    placeholders: str = ""
    prepositions: str = ""
    """Those that a verb or an adjective can govern."""
    endings: str = ""
    """Those that may be given with no hyphen, as in bueno/a and "Hund, e"."""
    infinitive_endings: str = ""
    auxiliaries: str = ""
    """What stands before a principal part, as in "ist gegangen"."""
    participle_prefixes: str = ""
    separable_prefixes: str = ""
    phrase_heads: str = ""
    """Words that a preposition turns into something else, as in "look for"."""
    idioms: str = ""
    """Phrases that only look like a word with its article."""
    verb_last: bool = False
    """Whether objects stand before the infinitive, as in "jdm. helfen"."""

    @classmethod
    def union(cls, grammars: Iterable[Self]) -> Self:
        every = list(grammars)
        names = [field.name for field in fields(cls) if field.type is str]
        texts = {name: " ".join(getattr(each, name) for each in every) for name in names}
        return cls(**texts, verb_last=True)

    @cached_property
    def roles(self) -> dict[str, frozenset[Trim]]:
        """What each term can be. In French, "de" is a preposition and "de la" an article."""
        lists = {
            Trim.ARTICLE: terms(self.articles),
            Trim.INFINITIVE: terms(self.infinitive_markers),
            Trim.REFLEXIVE: terms(self.reflexives),
            Trim.PLACEHOLDER: terms(self.placeholders),
            Trim.PREPOSITION: terms(self.prepositions),
        }
        return {
            term: frozenset(trim for trim, some in lists.items() if term in some)
            for term in frozenset().union(*lists.values())
        }

    @cached_property
    def token(self) -> re.Pattern[str]:
        """A term of several words, an elided one, an ellipsis, or else a run of characters."""
        long = sorted((t for t in self.roles if " " in t or t[-1] == "'"), key=len, reverse=True)
        known = [re.escape(term) + ("" if term[-1] == "'" else r"(?!\S)") for term in long]
        return re.compile("|".join([*known, r"\.{2,}|(?:(?!\.\.)\S)+"]), re.IGNORECASE)

    def is_infinitive(self, word: str) -> bool:
        """Where the endings are not known, any word may be one."""
        return word.lower().endswith(tuple(self.infinitive_endings.split()) or "")
