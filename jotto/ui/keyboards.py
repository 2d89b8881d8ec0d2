"""Symbols in rows of keys, as the keyboard of each language has them."""

import math
import unicodedata

QWERTY = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
QWERTZ = ("qwertzuiop", "asdfghjkl", "yxcvbnm")
NORDIC = ("qwertyuiopå", "asdfghjklöä", "zxcvbnm")
GREEK = ("ερτυθιοπ", "ασδφγηξκλ", "ζχψωβνμ")
HEBREW = ("פוטארק", "לחיעכגדש", "תצמנהבסז")
"""From right to left, as its rows are drawn."""
LAYOUTS = {
    "en": QWERTY,
    "fr": ("azertyuiop", "qsdfghjklm", "wxcvbn"),
    "de": ("qwertzuiopü", "asdfghjklöä", "yxcvbnmß"),
    **dict.fromkeys(("cs", "hu", "sk", "sl"), QWERTZ),
    "es": ("qwertyuiop", "asdfghjklñ", "zxcvbnm"),
    **dict.fromkeys(("ca", "pt"), ("qwertyuiop", "asdfghjklç", "zxcvbnm")),
    **dict.fromkeys(("sv", "fi"), NORDIC),
    "da": ("qwertyuiopå", "asdfghjklæø", "zxcvbnm"),
    "nb": ("qwertyuiopå", "asdfghjkløæ", "zxcvbnm"),
    "tr": ("qwertyuıopğü", "asdfghjklşi", "zxcvbnmöç"),
    "ru": ("йцукенгшщзхъ", "фывапролджэ", "ячсмитьбюё"),
    "uk": ("йцукенгшщзхї", "фівапролджє", "ґячсмитьбю"),
    "el": GREEK,
    "he": HEBREW,
}
TELLTALES = {"ı": "tr", "ß": "de", "ñ": "es", "ї": "uk", "ж": "ru", "ω": "el", "ש": "he"}
"""A letter that shows which keyboard a list of no known language needs."""
FEWEST_KEYS = 20
KEYS_IN_A_ROW = 11


def as_on_a_keyboard(symbols: str, language: str = "") -> list[str]:
    """Return the symbols in the rows of a keyboard, or nothing if no keyboard has most of them."""
    telltale = next((code for letter, code in TELLTALES.items() if letter in symbols), "en")
    layout = LAYOUTS.get(language) or LAYOUTS[telltale]
    rows = ["".join(key for key in row if key in symbols) for row in layout]
    placed = "".join(rows)
    if len(placed) < FEWEST_KEYS:
        return []
    others = "".join(symbol for symbol in symbols if symbol not in placed)
    return [*rows, *in_order(others, KEYS_IN_A_ROW)]


def in_order(symbols: str, most: int) -> list[str]:
    """Return the symbols in rows of about equal length, with no more than `most` in each."""
    if not symbols:
        return []
    rows = math.ceil(len(symbols) / most)
    each = math.ceil(len(symbols) / rows)
    return [symbols[start : start + each] for start in range(0, len(symbols), each)]


def accents_of(language: str, symbols: str) -> str:
    """Return the accented letters of a language that its games play without their accents."""
    from jotto.words.languages import LANGUAGES

    letters = LANGUAGES[language].letters if language in LANGUAGES else ""
    accented = (letter for letter in letters if unicodedata.decomposition(letter))
    return "".join(letter for letter in accented if letter not in symbols)
