"""The words of one length, and the two text files that hold them.

`secrets-5.txt` has a word and its level on each line, commonest first. `guesses-5.txt` has every
other word, under headings such as `[inflected]` that say why it is no secret. In both, a line
that begins with `#` is a comment.
"""

import re
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from jotto.engine import Level
from jotto.engine.phrases import quote

LEVELS = tuple(Level)
MIN_LENGTH = 2
USUAL_LENGTHS = frozenset(range(3, 11))


class GuessOnlyReason(StrEnum):
    """Why a word is only a guess."""

    BLOCKED = "blocked"
    BANNED = "banned"
    REPEATS = "repeats"
    INFLECTED = "inflected"
    NAME = "name"
    ABBREVIATION = "abbreviation"
    VARIANT = "variant"
    UNSUITABLE = "unsuitable"
    DOUBTFUL = "doubtful"
    RARE = "rare"
    UNCERTAIN = "uncertain"
    BASE = "base"

    @property
    def explanation(self) -> str:
        return EXPLANATIONS[self][1]

    @property
    def label(self) -> str:
        return EXPLANATIONS[self][0]


EXPLANATIONS = {
    "blocked": ("blocked", "it may offend"),
    "banned": ("banned", "the dictionary's maker banned it"),
    "repeats": ("repeated letter", "it repeats a letter"),
    "inflected": ("inflected", "it is a plural or another inflected form"),
    "name": ("name", "it is mostly a name"),
    "abbreviation": ("abbreviation", "it is an abbreviation"),
    "variant": ("variant spelling", "it is a regional, old or variant spelling"),
    "unsuitable": ("unsuitable", "it may not suit children"),
    "doubtful": ("doubtful", "it is slang, foreign or hardly used on its own"),
    "rare": ("rare", "it is too rare"),
    "uncertain": ("uncertain", "the sources do not show it to be a common word in its plain form"),
    "base": ("further guess", "it was included only to be guessed"),
}


@dataclass(frozen=True)
class WordList:
    """The words of one length."""

    secrets: Mapping[str, Level] = field(default_factory=dict)
    """Each secret and the first level that has it, commonest first."""
    others: Mapping[GuessOnlyReason, Sequence[str]] = field(default_factory=dict)

    def __iter__(self) -> Iterator[str]:
        yield from self.secrets
        for words in self.others.values():
            yield from words

    @property
    def blocked(self) -> list[str]:
        """The words that are never offered."""
        reasons = GuessOnlyReason.BLOCKED, GuessOnlyReason.BANNED
        return [word for why in reasons for word in self.others.get(why, ())]

    def at(self, level: Level) -> list[str]:
        included = LEVELS[: LEVELS.index(level) + 1]
        return [word for word, first in self.secrets.items() if first in included]

    def standing(self, word: str) -> Level | GuessOnlyReason | None:
        reasons = (why for why, words in self.others.items() if word in words)
        return self.secrets.get(word) or next(reasons, None)

    def counts(self) -> dict[str, int]:
        guesses = len(self.secrets) + sum(map(len, self.others.values()))
        return {level.value: len(self.at(level)) for level in Level} | {"guesses": guesses}

    def texts(self, credit: str) -> tuple[str, str]:
        """What the file of secrets and the file of guesses hold."""
        secrets = [f"{word} {level}" for word, level in self.secrets.items()]
        guesses = ["\n".join([f"[{why}]", *words]) for why, words in self.others.items()]
        return credited(secrets, credit), credited(guesses, credit)

    @classmethod
    def parse(cls, secrets: str, guesses: str) -> "WordList":
        """The reverse of `texts`. A ValueError says what is wrong."""
        levels = {level.value: level for level in Level}
        ranked = {}
        for line in filter(str.strip, _uncommented(secrets).split("\n")):
            word, *level = line.split()
            if len(level) != 1 or level[0] not in levels:
                raise ValueError(f"{quote(line)} is not a word and its level")
            ranked[word] = levels[level[0]]
        others: dict[GuessOnlyReason, list[str]] = {}
        stray, *sections = _uncommented(guesses).split("[")
        if stray.strip():
            raise ValueError(f"{quote(stray.split()[0])} has no heading above it")
        for section in sections:
            heading, _, words = section.partition("]")
            if heading not in EXPLANATIONS:
                raise ValueError(f"{quote(heading)} is no known heading")
            others.setdefault(GuessOnlyReason(heading), []).extend(words.split())
        return cls(ranked, others)


def credited(lines: Iterable[str], credit: str) -> str:
    """The text of a list, which carries its credit in case it is copied alone."""
    notice = [f"# {line}" for line in textwrap.wrap(credit, 98, break_on_hyphens=False)]
    return "\n".join([*notice, *lines, ""])


def file_names(length: int) -> tuple[str, str]:
    return f"secrets-{length}.txt", f"guesses-{length}.txt"


def by_length(
    secrets: Mapping[str, Level], others: Mapping[str, GuessOnlyReason]
) -> dict[int, WordList]:
    """Deal out ranked secrets and the other words, which are only guesses."""
    ranked: dict[int, dict[str, Level]] = defaultdict(dict)
    for word, level in secrets.items():
        ranked[len(word)][word] = level
    rest: dict[int, dict[GuessOnlyReason, list[str]]] = defaultdict(lambda: defaultdict(list))
    for word, why in others.items():
        rest[len(word)][why].append(word)
    return {
        length: WordList(
            ranked[length],
            {why: sorted(rest[length][why]) for why in GuessOnlyReason if why in rest[length]},
        )
        for length in sorted({*ranked, *rest})
    }


def _uncommented(text: str) -> str:
    return re.sub(r"#.*", "", text)
