"""What a list says of its words beyond their letters: spellings, entries and meanings."""

import re

from jotto.engine import Spelling
from jotto.words.glosses import Gloss
from jotto.words.languages import Language
from jotto.words.speller import Speller

LONGEST_ENTRY = 100
LONGEST_MEANING = 200
MOSTLY = 4 / 5
CEDILLAS_AND_COMMAS = "şţșŞŢȘ"
CEDILLA_OR_COMMA = re.compile(f"[{CEDILLAS_AND_COMMAS}]")
NO_GLOSS = Gloss()


class Glossary:
    def __init__(self, spell: Speller) -> None:
        self._spelling = Spelling(dotless_i=spell("I") != "i")
        self._meant = {
            ord(letter): spell(letter) if letter.islower() else spell(letter).upper()
            for letter in CEDILLAS_AND_COMMAS
            if not spell(letter).isascii()
        }
        self.glosses: dict[str, Gloss] = {}
        self.written: dict[str, str] = {}
        """The new words of the file that is being read, where they are not played as written."""

    def add(self, word: str, entry: str, meaning: str) -> None:
        """A word that is listed again keeps what it had, and gains what is new."""
        old = self.glosses.get(word, NO_GLOSS)
        self.glosses[word] = Gloss(
            old.spelling,
            _extended(old.entry, entry, LONGEST_ENTRY),
            _extended(old.meaning, meaning, LONGEST_MEANING),
        )

    def listed_again(self, word: str, text: str) -> None:
        """A word that is also listed without its capital does not need one."""
        if word in self.written and self._spelling.lower(self.written[word]) == text:
            self.written[word] = text

    def looks_turkish(self) -> bool:
        """Whether a capital I was read as i among letters that say it is ı."""
        letters = "".join(self.written.values())
        is_mixed = "I" in letters and any(letter in letters for letter in "İıĞğ")
        return is_mixed and not self._spelling.dotless_i

    def end_file(self, words: int, language: Language | None) -> None:
        """Whether a capital means anything depends on how many of the file's words have one."""
        capitals = sum(not text.islower() for text in self.written.values()) / max(words, 1)
        keeps_initials = capitals <= MOSTLY or bool(language and language.capital_nouns)
        keeps_acronyms = capitals < 1 - MOSTLY
        for word, text in self.written.items():
            is_kept = keeps_acronyms if text.isupper() else keeps_initials
            spelling = text if is_kept else self._spelling.lower(text)
            if CEDILLA_OR_COMMA.search(spelling):
                spelling = spelling.translate(self._meant)
            if spelling != word:
                self.set_spelling(word, spelling)
        self.written = {}

    def set_spelling(self, word: str, spelling: str) -> None:
        old = self.glosses.get(word, NO_GLOSS)
        self.glosses[word] = Gloss(spelling, old.entry, old.meaning)


def _extended(old: str, new: str, longest: int) -> str:
    new = " ".join(new[: 2 * longest].split())
    if not new.isprintable():
        new = "".join(filter(str.isprintable, new))
    if not any(map(str.isalnum, new)) or f"; {new}; " in f"; {old}; ":
        return old
    text = f"{old}; {new}" if old else new
    return text if len(text) <= longest else f"{text[: longest - 3].rsplit(' ', 1)[0]}..."
