"""Why an entry is skipped, in words that can follow "is", and what can be done about it."""

import re
import unicodedata
from collections.abc import Collection
from functools import cache

from jotto.engine import MAX_LENGTH
from jotto.words.building.selection import OTHER_LENGTH
from jotto.words.lists import MIN_LENGTH

TITLE = "a title, heading or total"
COMMENT = "a comment"
LEFT_OUT = "left out by --where"
REPEATED = "repeated in the text"
NO_WORD = "no word, by the dictionary's own flags"
EXPECTED = frozenset({TITLE, COMMENT, LEFT_OUT, REPEATED, NO_WORD})
"""The reasons that are no sign of a misread file."""

EMPTY = "empty"
PHRASE = "more than one word"
NOT_LETTERS = "not only letters"
ONE_LETTER = "a single letter"
TOO_LONG = f"longer than {MAX_LENGTH} letters"
FORMULA = "a formula with no saved value"
LISTED_BEFORE = "listed before"

CHECK_COLUMN = "If the words are in another column, name it with --column."
REMEDIES = {
    PHRASE: "Only single words can be played. Give --lang to have articles trimmed, "
    "--column to take another column, or --text for running text.",
    NOT_LETTERS: "A word with a hyphen, an apostrophe or a digit cannot be played. "
    "If these are misread, give --lang, --column or --encoding.",
    FORMULA: "Open the workbook in a spreadsheet program, and save it again.",
    LISTED_BEFORE: f"Each word is kept once. {CHECK_COLUMN}",
    OTHER_LENGTH: "To keep them, widen --lengths or leave it out.",
}
FAR_SCRIPTS = re.compile("[^\0-\u08ff]")  # Every unplayable script comes after Arabic.
UNPLAYABLE_SCRIPTS = (
    "CJK HANGUL DEVANAGARI BENGALI GURMUKHI GUJARATI ORIYA TAMIL TELUGU KANNADA MALAYALAM SINHALA "
    "THAI LAO TIBETAN MYANMAR KHMER"
)


def remedy(reason: str) -> str:
    return REMEDIES.get(reason, CHECK_COLUMN)


def flaw(word: str, lengths: Collection[int]) -> str:
    """Why this cannot be played, or nothing if it can."""
    if FAR_SCRIPTS.search(word) and (script := max(map(_unplayable_script, word))):
        return f"in the {script} script, which cannot be played letter by letter"
    if not word.isalpha():
        if word[:1] == "=" and word.strip("="):
            return FORMULA
        if len(word) > 2 and not word.strip("-=_*:"):
            return TITLE  # The rule under one.
        return EMPTY if not word else PHRASE if " " in word else NOT_LETTERS
    if len(word) < MIN_LENGTH:
        return ONE_LETTER
    return TOO_LONG if len(word) > MAX_LENGTH else "" if len(word) in lengths else OTHER_LENGTH


@cache
def _unplayable_script(letter: str) -> str:
    script = unicodedata.name(letter, "").partition(" ")[0]
    return script.title().replace("Cjk", "Chinese") if script in UNPLAYABLE_SCRIPTS.split() else ""
