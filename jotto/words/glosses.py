"""How words are really written and what they mean, and the text file that holds that.

`glosses-5.txt` has a line for each word that has a gloss: the word, its spelling, its entry and
its meaning, with tabs between. A line that begins with `#` is a comment.
"""

from collections.abc import Mapping
from typing import NamedTuple

from jotto.engine.phrases import printable


class Gloss(NamedTuple):
    """Each part is empty where there is nothing to add to the word."""

    spelling: str = ""
    """With its accents and capital: forêt, for foret."""
    entry: str = ""
    """As its list has it, where that is more than the word: la forêt."""
    meaning: str = ""

    def fields(self) -> dict[str, str]:
        return {name: text for name, text in self._asdict().items() if text}


def gloss_lines(glosses: Mapping[str, Gloss]) -> list[str]:
    return [
        "\t".join([word, *(" ".join(part.split()) for part in glosses[word])]).rstrip()
        for word in sorted(glosses)
    ]


def parse_glosses(text: str) -> dict[str, Gloss]:
    lines = (line.partition("\t") for line in text.split("\n") if not line.startswith("#"))
    return {word: _gloss(parts) for word, _, parts in lines if parts}


def _gloss(parts: str) -> Gloss:
    return Gloss(*map(printable, parts.split("\t")[: len(Gloss._fields)]))
