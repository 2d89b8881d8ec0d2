"""Dictionaries. This much is what playing needs, and it imports nothing heavy.

`reading` turns people's files into words, and `building` turns words into a dictionary.
"""

from jotto.words.changes import Filing, load_changes
from jotto.words.dictionary import Dictionary
from jotto.words.glosses import Gloss
from jotto.words.registry import open_dictionary
from jotto.words.suggestions import near_spellings

__all__ = ["Dictionary", "Filing", "Gloss", "load_changes", "near_spellings", "open_dictionary"]
