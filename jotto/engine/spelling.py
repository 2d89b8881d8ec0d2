"""Letters as their readers know them: capitals, accents, final forms and stand-ins."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

LIGATURES = {"œ": "oe", "æ": "ae"}
FINAL_FORMS = {"σ": "ς", "כ": "ך", "מ": "ם", "נ": "ן", "פ": "ף", "צ": "ץ"}
"""How a letter is written at the end of a word. It is still the same letter."""
STAND_INS = {
    **{final: letter for letter, final in FINAL_FORMS.items()},
    # Romanian has commas and Turkish a cedilla, and keyboards and code pages mix them up.
    "ş": "ș",
    "ţ": "ț",
    "ș": "ş",
}
GERMAN_DIGRAPHS = {"ss": "ß", "ae": "ä", "oe": "ö", "ue": "ü"}


@dataclass(frozen=True)
class Spelling:
    """Which differences between two spellings do not matter. Case never does."""

    fold_accents: bool = False
    own_letters: str = ""
    """Letters such as ñ, which folding leaves alone."""
    dotless_i: bool = False
    """Whether the capital I belongs to ı, and İ to i, as in Turkish."""

    def normalise(self, text: str) -> str:
        if text.isascii() and not self.dotless_i:
            return text.lower()
        text = self.lower(text).replace("ς", "σ")
        return "".join(map(self._fold, text)) if self.fold_accents else text

    def lower(self, text: str) -> str:
        text = unicodedata.normalize("NFC", text).replace("İ", "i")
        if self.dotless_i:
            text = text.replace("I", "ı")
        return unicodedata.normalize("NFC", text.lower())

    def capital(self, letter: str) -> str:
        """A letter's capital, where it has one that reads back as the letter: ß stays ß."""
        upper = "İ" if self.dotless_i and letter == "i" else letter.upper()
        return upper if self.normalise(upper) == letter else letter

    def _fold(self, letter: str) -> str:
        if letter.isascii() or letter in self.own_letters:
            return letter
        parts = LIGATURES.get(letter) or unicodedata.normalize("NFD", letter)
        return "".join(part for part in parts if not unicodedata.combining(part))


def stand_in(character: str) -> str:
    """What a character means where it is no symbol itself: ĳ is ij, ４ is 4 and ם is מ."""
    if unicodedata.decomposition(character[:1] or " ").startswith(("<wide>", "<compat>")):
        return unicodedata.normalize("NFKC", character)
    return STAND_INS.get(character, character)


def german_spellings(word: str) -> Iterator[str]:
    """Every word that this may be, if it was typed without ß and umlauts, as fussball is."""
    if not word:
        yield ""
        return
    yield from (word[0] + rest for rest in german_spellings(word[1:]))
    if letter := GERMAN_DIGRAPHS.get(word[:2]):
        yield from (letter + rest for rest in german_spellings(word[2:]))
