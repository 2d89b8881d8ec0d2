"""Dictionaries. This much is what playing needs, and it imports nothing heavy.

`reading` turns people's files into words, and `building` turns words into a dictionary.
"""

from jotto.words.changes import added_words, banned_words
from jotto.words.dictionary import Dictionary
from jotto.words.registry import open_dictionary
from jotto.words.suggestions import near_spellings

__all__ = ["Dictionary", "added_words", "banned_words", "near_spellings", "open_dictionary"]
