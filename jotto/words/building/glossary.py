"""Gathers how a list's words are written and what they mean, while its files are read."""

from jotto.engine import Spelling
from jotto.engine.alphabet import Speller
from jotto.words.glosses import (
    MOST_ENTRIES,
    Gloss,
    GlossEntry,
)
from jotto.words.languages import Language

MOSTLY = 4 / 5
CEDILLAS_AND_COMMAS = "şţșŞŢȘ"
UNEXPLAINED = (GlossEntry(),)
"""The entries of a word that was listed bare."""


class Glossary:
    """Gathers how each word is written, and its entries."""

    def __init__(self, spell: Speller) -> None:
        self._spelling = Spelling(dotless_i=spell("I") != "i")
        self._meant = {
            ord(letter): spell(letter) if letter.islower() else spell(letter).upper()
            for letter in CEDILLAS_AND_COMMAS
            if not spell(letter).isascii()
        }
        self.spellings: dict[str, str] = {}
        self.entries: dict[str, tuple[GlossEntry, ...]] = {}
        self.written: dict[str, str] = {}
        """The new words of the file that is being read, where they are not played as written."""
        self.folded: list[tuple[str, str]] = []
        """Spellings that differ in their accents, and yet are one word."""

    def glosses(self) -> dict[str, Gloss]:
        glosses = {
            word: Gloss(text) for word, text in self.spellings.items() if word not in self.entries
        }
        for word, entries in self.entries.items():
            glosses[word] = Gloss(self.spellings.get(word, ""), entries)
        return glosses

    def add(self, word: str, text: str, entry: GlossEntry) -> None:
        if text != word:
            self.written[word] = text
        if any(entry):
            self.entries[word] = (entry,)

    def add_again(self, word: str, text: str, entry: GlossEntry) -> bool:
        """Add a word that is listed already, and say whether that made a further entry.

        It does if it has a meaning or a spelling of its own.
        """
        lower = self._spelling.lower
        known = self.written.get(word) or self.spellings.get(word, word)
        if word in self.written and lower(known) == text:
            self.written[word] = text  # It is also listed without its capital, and so needs none.
        is_respelled = lower(known) != lower(text)
        entry = GlossEntry(entry.text or text, entry.meaning) if is_respelled else entry
        entries = self.entries.get(word, UNEXPLAINED)
        if is_respelled and entry not in entries:
            self.folded.append((known, text))
        elif not entry.meaning or any(entry.meaning == each.meaning for each in entries):
            if entries == UNEXPLAINED and entry.text:
                self.entries[word] = (entry,)
            return False
        elif entries == UNEXPLAINED or entries == (GlossEntry(entry.text),):
            self.entries[word] = (entry,)  # The word was listed without its meaning.
            return True
        if len(entries) < MOST_ENTRIES:
            self.entries[word] = (*entries, entry)
        return len(entries) < MOST_ENTRIES

    def add_before(self, word: str, text: str, entry: GlossEntry) -> None:
        """Add an entry that is to be the word's first, ahead of those that it has."""
        earlier_text = self.written.pop(word, "") or self.spellings.pop(word, word)
        earlier_entries = self.entries.pop(word, UNEXPLAINED)
        self.add(word, text, entry)
        for earlier in earlier_entries:
            self.add_again(word, earlier_text, earlier)

    def looks_turkish(self) -> bool:
        """Say whether a capital I was read as i among letters that say it is ı."""
        letters = "".join(self.written.values())
        is_mixed = "I" in letters and any(letter in letters for letter in "İıĞğ")
        return is_mixed and not self._spelling.dotless_i

    def end_file(self, words: int, language: Language | None) -> None:
        """Settle the capitals of one file's words.

        They mean nothing if most of its words have one.
        """
        capitals = sum(not text.islower() for text in self.written.values()) / max(words, 1)
        keeps_initials = capitals <= MOSTLY or bool(language and language.capital_nouns)
        keeps_acronyms = capitals < 1 - MOSTLY
        for word, text in self.written.items():
            is_kept = keeps_acronyms if text.isupper() else keeps_initials
            spelling = text if is_kept else self._spelling.lower(text)
            if not spelling.isascii():
                spelling = spelling.translate(self._meant)
            if spelling != word:
                self.spellings[word] = spelling
        self.written = {}
