"""How a word is written and what it means, and the text file that holds that."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from jotto.english import printable


class GlossEntry(NamedTuple):
    """One entry of a word: how its list writes it, and what it means."""

    text: str = ""
    """As its list has it, where that is more than the word's spelling: la forêt."""
    meaning: str = ""


class Gloss(NamedTuple):
    """What there is to say of a word. Each part is empty where it would add nothing."""

    spelling: str = ""
    """With its accents, capital and breaks: forêt, for foret."""
    entries: tuple[GlossEntry, ...] = ()
    """Each keeps its own meaning, as "plaindre" and "se plaindre" do."""

    @property
    def meaning(self) -> str:
        """All of its meanings."""
        return "; ".join(dict.fromkeys(each.meaning for each in self.entries if each.meaning))

    def written_out(self, word: str) -> list[GlossEntry]:
        """Return the entries, each with its text filled in. There is always at least one."""
        spelling = self.spelling or word
        return [
            GlossEntry(text or spelling, meaning)
            for text, meaning in self.entries or [GlossEntry()]
        ]

    def with_entries(self, word: str, entries: Iterable[GlossEntry]) -> "Gloss":
        """Return the gloss with these entries in place of its own. It reverses `written_out`."""
        spelling = self.spelling or word
        stored = (
            GlossEntry("" if text == spelling else text, meaning) for text, meaning in entries
        )
        return Gloss(self.spelling, tuple(stored))

    def with_meaning(self, meaning: str) -> "Gloss":
        """Return the gloss of a word that has no meaning, with this one given to every entry."""
        entries = self.entries or [GlossEntry()]
        return self._replace(entries=tuple(each._replace(meaning=meaning) for each in entries))

    def fields(self, word: str) -> dict[str, object]:
        """Return the gloss for JSON. `entry` and `meaning` join those of all the entries."""
        entries = self.written_out(word) if self.entries else []
        texts = [each.text for each in entries] if any(text for text, _ in self.entries) else []
        fields = {
            "spelling": self.spelling,
            "entry": "; ".join(dict.fromkeys(texts)),
            "meaning": self.meaning,
            "entries": [{"entry": text, "meaning": meaning} for text, meaning in entries],
        }
        return {name: value for name, value in fields.items() if value}


NO_GLOSS = Gloss()
MEDIA = "[media]"
"""Stands for a cell that holds only a picture or a sound. It is no word, and no meaning."""
GAP = "___"
"""Stands for the word in a sentence that is its meaning."""
LONGEST_ENTRY = 100
LONGEST_MEANING = 200
MOST_ENTRIES = 20


def tidied(text: str, longest: int) -> str:
    """Return text as a gloss can hold it: printable, on one line, and no longer than `longest`."""
    is_tidy = text[:1].isalnum() and text[-1] != " " and "  " not in text and text.isprintable()
    if is_tidy and len(text) <= longest:  # Nearly all are, and a long list is much quicker so.
        return text
    text = " ".join(_from_near_the_gap(text, longest)[: 2 * longest].split())
    if not text.isprintable():
        text = "".join(filter(str.isprintable, text))
    if text == MEDIA or not any(map(str.isalnum, text)):
        return ""
    return text if len(text) <= longest else f"{text[: longest - 3].rsplit(' ', 1)[0]}..."


def _from_near_the_gap(text: str, longest: int) -> str:
    """Cut the start off a long sentence, if cutting its end would lose the gap for the word."""
    if len(text) <= longest:
        return text
    start = text.find(GAP) - longest * 2 // 3
    return "..." + text[start:].partition(" ")[2] if start > 0 else text


def runs_of_words(entry: str) -> Iterator[str]:
    """Yield each word of an entry, alone and with the few that follow it.

    One is the word's spelling.
    """
    spans = [found.span() for found in re.finditer(r"[^\W\d_]+", entry[:LONGEST_ENTRY])]
    for place, (start, _) in enumerate(spans):
        yield from (entry[start:end] for _, end in spans[place:])


def gloss_lines(glosses: Mapping[str, Gloss]) -> list[str]:
    """Return the lines of the text file that holds some glosses.

    `glosses-5.txt` has a line for each entry: the word, its spelling, the entry and its meaning,
    with tabs between. A line that begins with `#` is a comment.
    """
    lines = []
    for word, (spelling, entries) in sorted(glosses.items()):
        lines += [f"{word}\t{spelling}\t{text}\t{meaning}" for text, meaning in entries]
        if not entries:
            lines.append(f"{word}\t{spelling}")
    return lines


def parse_glosses(text: str) -> dict[str, Gloss]:
    """Read the text of a glosses file. A word has one line for each of its entries."""
    glosses: dict[str, Gloss] = {}
    for line in text.split("\n"):
        word, *parts = line.rstrip("\r").split("\t")
        if parts and not word.startswith("#"):
            spelling, entry, meaning, *_ = *map(printable, parts), "", ""
            if meaning == MEDIA:  # Release 1.2 stored it.
                meaning = ""
            entries = glosses.get(word, NO_GLOSS).entries
            if len(parts) > 1:
                entries = (*entries[: MOST_ENTRIES - 1], GlossEntry(entry, meaning))
            glosses[word] = Gloss(spelling, entries)
    return glosses
