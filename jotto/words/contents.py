"""What a dictionary holds, and the text files that hold it in a folder or a pack."""

import json
import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import chain
from typing import Any, Self, TypedDict, cast

from msgspec import UNSET, UnsetType

from jotto import formats
from jotto.engine import MAX_LENGTH, Alphabet, Level, Spelling, repeats_a_symbol
from jotto.english import counted, printable, quote
from jotto.formats import Count, Value
from jotto.words.glosses import (
    Gloss,
    gloss_lines,
    parse_glosses,
)

LEVELS = tuple(Level)
MIN_LENGTH = 2
USUAL_LENGTHS = frozenset(range(3, 11))


class GuessOnlyReason(StrEnum):
    """Why a word is only a guess."""

    BLOCKED = "blocked"
    BANNED = "banned"
    REPEATS = "repeats"
    PHRASE = "phrase"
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
    "phrase": ("phrase", "its entry is more than one word"),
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

ENTRY_REASONS = (GuessOnlyReason.REPEATS, GuessOnlyReason.PHRASE)
"""The reasons that keep a word of somebody's own list out of an ordinary game, and no more."""


@dataclass(frozen=True)
class WordList:
    """The words of one length, and the two text files that hold them.

    `secrets-5.txt` has a word and its level on each line, commonest first. `guesses-5.txt` has
    every other word, under headings such as `[inflected]` that say why it is no secret. In both, a
    line that begins with `#` is a comment.
    """

    secrets: Mapping[str, Level] = field(default_factory=dict)
    """Each secret and the first level that has it, commonest first."""
    others: Mapping[GuessOnlyReason, Sequence[str]] = field(default_factory=dict)

    def __iter__(self) -> Iterator[str]:
        return chain(self.secrets, *self.others.values())

    @property
    def blocked(self) -> list[str]:
        """The words that are never offered."""
        reasons = GuessOnlyReason.BLOCKED, GuessOnlyReason.BANNED
        return [word for why in reasons for word in self.others.get(why, ())]

    @property
    def undrawn_entries(self) -> list[str]:
        """The entries of somebody's own list that an ordinary game does not draw."""
        return sorted(word for why in ENTRY_REASONS for word in self.others.get(why, ()))

    def with_every_entry(self, level: Level) -> "WordList":
        """Return the list with its undrawn entries as secrets of this level."""
        secrets = {**self.secrets, **dict.fromkeys(self.undrawn_entries, level)}
        others = {why: words for why, words in self.others.items() if why not in ENTRY_REASONS}
        return WordList(secrets, others)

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
        """Return what the file of secrets and the file of guesses hold."""
        secrets = [f"{word} {level}" for word, level in self.secrets.items()]
        guesses = ["\n".join([f"[{why}]", *words]) for why, words in self.others.items()]
        return credited(secrets, credit), credited(guesses, credit)

    @classmethod
    def parse(cls, secrets: str, guesses: str) -> "WordList":
        """Read the two files that `texts` wrote. A ValueError says what is wrong."""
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
    """Return the text of a list, which carries its credit in case it is copied alone."""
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
    lists = {}
    for length in sorted({*ranked, *rest}):
        by_reason = rest[length]
        in_order = {why: sorted(by_reason[why]) for why in GuessOnlyReason if why in by_reason}
        lists[length] = WordList(ranked[length], in_order)
    return lists


def _uncommented(text: str) -> str:
    return re.sub(r"#.*", "", text)


FORMAT = 4
MANIFEST = "manifest.json"
REQUEST = "build.json"
COUNTED = (*map(str, Level), "guesses")


class Counts(TypedDict):
    easy: Count
    normal: Count
    hard: Count
    guesses: Count


class StoredSpelling(Value, frozen=True, omit_defaults=True):
    fold_accents: bool
    own_letters: str
    dotless_i: bool
    phrases: bool = False


class StoredManifest(Value, frozen=True, kw_only=True):
    """`manifest.json`. A field with a default is one that an earlier format lacks."""

    format: int
    language: str
    letters: str
    spelling: StoredSpelling
    sources: tuple[str, ...]
    licence: str
    credit: str
    repeats: bool = False
    phrase_secrets: bool | UnsetType = UNSET
    """Before format 4, a dictionary that had phrases could always draw them."""
    base: str = ""
    lengths: dict[int, Counts]


FEW_GUESSES = 1000


@dataclass(frozen=True)
class Manifest:
    """What a dictionary says of itself: its letters, its counts and where its words came from."""

    alphabet: Alphabet
    counts: Mapping[int, Mapping[str, int]]
    """For each length, the number of secrets at each level and of all guesses."""
    language: str = ""
    sources: tuple[str, ...] = ()
    licence: str = ""
    credit: str = ""
    """The notice that goes with any copy of the words."""
    repeats: bool = False
    """Whether a secret may repeat a letter."""
    base: str = ""
    """The dictionary that lent its words as guesses."""
    format: int = FORMAT
    phrases: bool = False
    """Whether a secret may be a phrase."""

    @property
    def is_a_language(self) -> bool:
        """Whether its secrets were chosen from a lexicon, and are not somebody's own list."""
        return "".join(self.sources[:1]).endswith(" (words)")

    @property
    def has_few_guesses(self) -> bool:
        """Whether it is a list with no language behind it."""
        return all(counts["guesses"] < FEW_GUESSES for counts in self.counts.values())

    def totals(self) -> dict[str, int]:
        """Return the counts of all lengths together."""
        return {name: sum(counts[name] for counts in self.counts.values()) for name in COUNTED}

    def fields(self) -> dict[str, Any]:
        """Return the values that `manifest.json` holds."""
        stored = StoredManifest(
            format=self.format,
            language=self.language,
            letters=self.alphabet.symbols,
            spelling=StoredSpelling(**asdict(self.alphabet.spelling)),
            sources=self.sources,
            licence=self.licence,
            credit=self.credit,
            repeats=self.repeats,
            phrase_secrets=self.phrases if self.format >= 4 else UNSET,
            base=self.base,
            lengths=cast(dict[int, Counts], self.counts),
        )
        return dict(formats.plain(stored))

    def text(self) -> str:
        return json.dumps(self.fields(), ensure_ascii=False, indent=2) + "\n"

    @classmethod
    def parse(cls, text: str) -> "Manifest":
        """Read the JSON that `text` wrote. A ValueError says what is wrong."""
        stored = formats.read_versioned(StoredManifest, formats.parse(text), FORMAT, "format")
        for length in stored.lengths:
            if not 1 <= length <= MAX_LENGTH:
                raise ValueError(f'"{length}" is no length from 1 to {MAX_LENGTH}')
        base = stored.base
        if stored.format == 1:  # It names its base only as a source: "en (guesses), from SCOWL".
            lender, mark, _ = "".join(stored.sources[-1:]).partition(" (guesses), from ")
            base = lender if mark else ""
        return cls(
            Alphabet(stored.letters, "letter", spelling=Spelling(**formats.plain(stored.spelling))),
            cast(dict[int, dict[str, int]], dict(sorted(stored.lengths.items()))),
            printable(stored.language),
            tuple(map(printable, stored.sources)),
            printable(stored.licence),
            printable(stored.credit),
            stored.repeats,
            printable(base),
            stored.format,
            stored.spelling.phrases if stored.phrase_secrets is UNSET else stored.phrase_secrets,
        )


LISTS = re.compile(r"(secrets|guesses|glosses)-\d+\.txt")
NOTICES = re.compile(r"NOTICE\.md|[A-Z]{1,40}-COPYRIGHT\.txt")


@dataclass(frozen=True)
class Contents:
    """Everything that goes into a dictionary's folder."""

    manifest: Manifest
    words: Mapping[int, WordList]
    glosses: Mapping[str, Gloss] = field(default_factory=dict)
    notices: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        manifest = replace(self.manifest, format=self._earliest_format())
        object.__setattr__(self, "manifest", manifest)

    def _earliest_format(self) -> int:
        """Choose the earliest format that holds it, so that pupils seldom need to upgrade."""
        has_phrases = self.manifest.alphabet.spelling.phrases
        if has_phrases != self.manifest.phrases:
            return 4
        if any(GuessOnlyReason.PHRASE in words.others for words in self.words.values()):
            return 4
        has_several_entries = any(len(gloss.entries) > 1 for gloss in self.glosses.values())
        return 3 if has_phrases or has_several_entries else 2

    @property
    def has_entries(self) -> bool:
        return any(words.secrets or words.undrawn_entries for words in self.words.values())

    def reasons(self) -> Counter[GuessOnlyReason]:
        """Return how many words are only guesses, for each reason."""
        lists = [words.others for words in self.words.values()]
        return +Counter(
            {why: sum(len(others.get(why, ())) for others in lists) for why in GuessOnlyReason}
        )

    def flattened(self) -> tuple[dict[str, Level], dict[str, GuessOnlyReason]]:
        """Return the secrets and the other words of all lengths, as `by_length` takes them."""
        lists = self.words.values()
        return (
            {word: level for words in lists for word, level in words.secrets.items()},
            {word: why for words in lists for why, some in words.others.items() for word in some},
        )

    def with_words(self, words: Mapping[int, WordList]) -> Self:
        counts = {length: some.counts() for length, some in words.items()}
        manifest = replace(self.manifest, counts=counts)
        return replace(self, manifest=manifest, words=words)

    def glosses_of(self, length: int) -> Mapping[str, Gloss]:
        return self._glosses_by_length.get(length, {})

    @cached_property
    def _glosses_by_length(self) -> dict[int, dict[str, Gloss]]:
        by_length: dict[int, dict[str, Gloss]] = defaultdict(dict)
        for word, gloss in self.glosses.items():
            by_length[len(word)][word] = gloss
        return by_length

    def files(self) -> Iterator[tuple[str, bytes]]:
        for length, words in self.words.items():
            texts = words.texts(self.manifest.credit)
            yield from zip(file_names(length), map(str.encode, texts), strict=True)
            if glosses := gloss_lines(self.glosses_of(length)):
                yield gloss_file(length), credited(glosses, self.manifest.credit).encode()
        for name, text in {**self.notices, MANIFEST: self.manifest.text()}.items():
            yield name, text.encode()


def gloss_file(length: int) -> str:
    return f"glosses-{length}.txt"


def parse_contents(files: Mapping[str, str]) -> Contents:
    """Read the files that `Contents.files` wrote. A ValueError says what is wrong."""

    def text(name: str) -> str:
        if name not in files:
            raise ValueError(f"{name} is missing")
        return files[name]

    manifest = Manifest.parse(text(MANIFEST))
    lengths = manifest.counts
    words = {
        n: parse_words(*map(text, file_names(n)), manifest=manifest, length=n) for n in lengths
    }
    glosses = parse_glosses("\n".join(files.get(gloss_file(n), "") for n in lengths))
    notices = {name: text for name, text in files.items() if NOTICES.fullmatch(name)}
    return Contents(manifest, {}, glosses, notices).with_words(words)


def parse_words(*texts: str, manifest: Manifest, length: int) -> WordList:
    words = WordList.parse(*texts)
    every = list(words)
    letters = manifest.alphabet.symbols
    if set(map(len, every)) - {length} or "".join(every).strip(letters):
        misfit = next(word for word in every if len(word) != length or word.strip(letters))
        raise ValueError(f"{quote(misfit)} is not {counted(length, 'letter')} of its alphabet")
    if not manifest.repeats and (word := next(filter(repeats_a_symbol, words.secrets), None)):
        raise ValueError(f"the secret {quote(word)} repeats a letter")
    return words
