"""A meaning that was given with a command, and how it combines with the meaning in the source.

The later of the two wins. A correction remembers what the source said when it was made, and holds
until the source says something else. If the file has "plant: it grows" and a command corrects that
to "a factory", the correction holds through any rebuild. Once the file has "plant: a green thing",
the file is the later one.
"""

from typing import NamedTuple

from jotto.engine.alphabet import BREAKS, Speller
from jotto.words.glosses import Gloss, GlossEntry, runs_of_words


class Correction(NamedTuple):
    word: str
    """As it is played."""
    text: str
    """The entry as it was typed, such as "se plaindre"."""
    meaning: str
    """Empty where only a phrase's spelling is being recorded."""
    replaces: str | None = None
    """The source's meaning at the time. None if a release before 1.3 made the correction."""

    @property
    def key(self) -> tuple[str, str]:
        """What it corrects. A later correction with the same key takes its place."""
        return self.word, self.text

    def spelling(self, spell: Speller) -> str:
        """Return the word as the typed entry writes it: forêt, for "la forêt"."""
        runs = runs_of_words(self.text)
        return next((run for run in runs if spell(run) == self.word), self.word)

    def is_of_a_phrase(self, spell: Speller) -> bool:
        return bool(BREAKS.search(self.spelling(spell)))

    def source_meaning(self, source: Gloss, spell: Speller) -> str:
        """Return what the source says of the entry that is corrected."""
        entries = self._named_entries(source, spell)
        if not entries and self.replaces:
            return source.meaning  # The entry has been rewritten beyond recognition.
        return Gloss(entries=tuple(entries)).meaning

    def holds(self, source: Gloss, spell: Speller) -> bool:
        """Say whether the source has given the entry no new meaning since this was made."""
        if self.replaces is None:
            return True
        return self.source_meaning(source, spell) in ("", self.replaces)

    def applied_to(self, gloss: Gloss | None, spell: Speller) -> Gloss:
        """Return the gloss with this meaning in place of the named entry's, or as a new entry."""
        if gloss is None:
            spelling = self.spelling(spell)
            gloss = Gloss("" if spelling == self.word else spelling)
        if not self.meaning:
            return gloss
        entries = gloss.written_out(self.word) if gloss.entries else []
        named = self._named_entries(gloss, spell)
        corrected = GlossEntry(named[0].text if named else self.text, self.meaning)
        place = entries.index(named[0]) if named and entries else len(entries)
        entries = [entry for entry in entries if entry not in named]
        entries.insert(place, corrected)
        return gloss.with_entries(self.word, entries)

    def _named_entries(self, gloss: Gloss, spell: Speller) -> list[GlossEntry]:
        """Find the entries by their text, else as the word's only one, else by their meaning."""
        entries = gloss.written_out(self.word)
        if same_text := [each for each in entries if each.text.lower() == self.text.lower()]:
            return same_text
        has_one_text = len({each.text for each in entries}) == 1
        if has_one_text and spell(self.text) == self.word:
            return entries
        return [each for each in entries if each.meaning and each.meaning == self.replaces]
