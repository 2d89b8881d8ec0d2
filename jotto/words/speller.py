"""Turning words as they are written into words as they are played."""

import unicodedata
from collections.abc import Callable

from jotto.engine import Spelling
from jotto.engine.spelling import FINAL_FORMS, stand_in

Speller = Callable[[str], str]


def speller(spelling: Spelling, letters: str = "") -> Speller:
    """Spells as a game in a language of these letters reads a guess: Forêt is foret, ם is מ.

    It remembers each character, and so is fast enough for a million words.
    """

    class Characters(dict[int, str]):
        def __missing__(self, point: int) -> str:
            own = spelling.normalise(chr(point))
            meant = spelling.normalise(stand_in(own))
            is_meant = own in FINAL_FORMS.values() or not meant.strip(letters)
            return self.setdefault(point, meant if is_meant and own not in letters else own)

    characters = Characters()

    def spell(text: str) -> str:
        if text.isascii():
            return spelling.normalise(text)
        return unicodedata.normalize("NFC", text).translate(characters)

    return spell
