"""A recipe: the thresholds and the lists of exceptions that choose a language's secrets.

It is a TOML file, and any part may be left out. A list of words is an array of strings, or one
string in which spaces, commas or lines part the words.

    inherit = false                    # Starts afresh, where a recipe would add to the language's.
    read-through = true                # Says that every secret has been read.
    lengths = [3, 4, 5]
    [levels]
    easy = { zipf = 3.5, grade = 20 }  # The least frequency, and the highest grade in the lexicon.
    [extra]
    easy = "email"                     # Secrets of this level, whatever the thresholds say.
    ordinary = "pain"                  # Secrets if common enough, whatever the lexicon suspects.
    guesses = "wifi"                   # Words that the lexicon lacks.
    [not-secrets]
    name = "kelly"                     # One list for each `GuessOnlyReason`.
    blocked = "damn* *shit*"           # Never suggested either. A star stands for any letters.
"""

import re
import tomllib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import filterfalse
from pathlib import Path
from typing import Any, NamedTuple, Self

from jotto.engine import MAX_LENGTH, InputError, Level
from jotto.engine.alphabet import BREAKS, Speller
from jotto.english import listed, printable, quote
from jotto.files import SOURCES, decoded
from jotto.words import folder
from jotto.words.building.selection import Selection
from jotto.words.contents import MIN_LENGTH, USUAL_LENGTHS, GuessOnlyReason
from jotto.words.glosses import NO_GLOSS, Gloss
from jotto.words.importing.identification import language_of
from jotto.words.importing.report import Report
from jotto.words.languages import LANGUAGES, Language

MAX_BYTES = 5_000_000
PARTS = ("inherit", "read-through", "lengths", "levels", "extra", "not-secrets")


class Threshold(NamedTuple):
    zipf: float
    grade: float = 100

    def is_within(self, other: "Threshold") -> bool:
        return self.zipf >= other.zipf and self.grade <= other.grade


@dataclass(frozen=True)
class Recipe:
    lengths: frozenset[int] = USUAL_LENGTHS
    levels: Mapping[Level, Threshold] = field(
        default_factory=lambda: {
            Level.EASY: Threshold(4.0),
            Level.NORMAL: Threshold(3.0),
            Level.HARD: Threshold(2.6),
        }
    )
    secrets: Mapping[str, Level | None] = field(default_factory=dict)
    """None leaves the level to the thresholds."""
    guesses: tuple[str, ...] = ()
    not_secrets: Mapping[str, GuessOnlyReason] = field(default_factory=dict)
    blocked: tuple[str, ...] = ()
    read_through: bool = False
    repeats: bool = False

    @property
    def floor(self) -> Threshold:
        """The least that any level asks."""
        zipfs, grades = zip(*self.levels.values(), strict=True)
        return Threshold(min(zipfs), max(grades))

    def with_thresholds(self, thresholds: object) -> Self:
        """Return the recipe with other thresholds, which are given as `[levels]` gives them."""
        levels = dict(self.levels)
        for level, limits in _table(thresholds, "levels", list(Level)).items():
            limits = _table(limits, level, Threshold._fields)
            if any(type(limit) not in (int, float) for limit in limits.values()):
                raise InputError(f"The thresholds of {level} must be numbers.")
            levels[Level(level)] = levels[Level(level)]._replace(**limits)
        return replace(self, levels=levels)


@cache
def language_recipe(language: Language) -> Recipe:
    """Return a language's own recipe. That of a region, such as en-GB, adds to its language's."""
    recipe = Recipe()
    for code in dict.fromkeys([language.primary, language.code]):
        recipe = load_recipe(SOURCES / f"{code}.toml", recipe)
    return recipe


def load_recipe(path: Path, earlier: Recipe | None = None) -> Recipe:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise InputError(f"It is over {MAX_BYTES // 10**6} MB.")
        return parse_recipe(decoded(data), earlier)
    except (OSError, ValueError) as error:
        cause = printable(str(error))
        raise InputError(f"The recipe {printable(str(path))} cannot be used. {cause}") from None


def parse_recipe(text: str, earlier: Recipe | None = None) -> Recipe:
    """Return the earlier recipe with this one added. Where both name a word, this one decides."""
    try:
        fields = _table(tomllib.loads(text), "The recipe", PARTS)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"It is not TOML: {printable(str(error))}.") from None
    recipe = earlier if _switch(fields, "inherit", True) and earlier else Recipe()
    extra = _lists(fields, "extra", (*Level, "ordinary", "guesses"))
    dropped = _lists(fields, "not-secrets", list(GuessOnlyReason))
    guesses = extra.pop("guesses", [])
    blocked = dropped.pop(GuessOnlyReason.BLOCKED, [])
    secrets: dict[str, Level | None] = dict.fromkeys(extra.pop("ordinary", []))
    secrets |= {word: Level(level) for level, words in extra.items() for word in words}
    not_secrets = {word: GuessOnlyReason(why) for why, words in dropped.items() for word in words}
    # The earlier recipe keeps its say on the words that this one does not contradict.
    still_secrets = {w: level for w, level in recipe.secrets.items() if w not in not_secrets}
    still_not_secrets = {w: why for w, why in recipe.not_secrets.items() if w not in secrets}
    still_blocked = [word for word in recipe.blocked if word not in secrets]
    return Recipe(
        lengths=read_lengths(fields.get("lengths", list(recipe.lengths))),
        levels=recipe.with_thresholds(fields.get("levels", {})).levels,
        secrets=still_secrets | secrets,
        guesses=(*recipe.guesses, *guesses),
        not_secrets=still_not_secrets | not_secrets,
        blocked=(*still_blocked, *blocked),
        read_through=_switch(fields, "read-through", recipe.read_through),
    )


def read_lengths(lengths: object) -> frozenset[int]:
    allowed = range(MIN_LENGTH, MAX_LENGTH + 1)
    if not (
        isinstance(lengths, list)
        and lengths
        and all(type(length) is int and length in allowed for length in lengths)
    ):
        raise InputError(f"The lengths must be numbers from {MIN_LENGTH} to {MAX_LENGTH}.")
    return frozenset(lengths)


def _switch(fields: Mapping[str, Any], name: str, default: bool) -> bool:
    value = fields.get(name, default)
    if not isinstance(value, bool):
        raise InputError(f"{name} must be true or false.")
    return value


def _lists(fields: Mapping[str, Any], name: str, keys: Collection[str]) -> dict[str, list[str]]:
    table = _table(fields.get(name, {}), name, keys)
    return {key: _words(value, f"{name}.{key}") for key, value in table.items()}


def _words(value: object, name: str) -> list[str]:
    texts = value if isinstance(value, list) else [value]
    if not all(isinstance(text, str) for text in texts):
        raise InputError(f'{name} must be words, as in ["cat", "dog"] or "cat dog".')
    return re.findall(r"[^\s,;]+", " ".join(map(str, texts)))


def _table(value: object, name: str, keys: Collection[str]) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"{name} must be a table of {listed(keys)}.")
    for key in value:
        if key not in keys:
            raise InputError(f"{name} cannot have {quote(key)}. Use {listed(keys, 'or')}.")
    return value


NOTHING = "(?!)"
NAMED = 10


class BlockList:
    """A recipe's blocked words and patterns, spelled as the dictionary spells them."""

    def __init__(self, recipe: Recipe, spell: Speller, more: Iterable[str] = ()) -> None:
        self._words = {*map(spell, recipe.blocked), *more}
        # Naming a word as a secret spares it from a pattern that it matches by chance.
        self._spared = set(map(spell, recipe.secrets))
        starred = sorted(word for word in self._words if "*" in word)
        starts = "|".join(_pattern(word) for word in starred if word[0] != "*") or NOTHING
        parts = "|".join(_pattern(word) for word in starred if word[0] == "*") or NOTHING
        self._start = re.compile(starts).match
        self._part = re.compile(parts).search

    def among(self, words: Iterable[str]) -> set[str]:
        every = list(words)
        matching = {*filter(self._start, every), *filter(self._part, every)}
        return self._words.intersection(every) | (matching - self._spared)


def _pattern(starred: str) -> str:
    """Return a regular expression without `.*` at its ends, which would make it slow."""
    middle = ".*".join(map(re.escape, filter(None, starred.split("*"))))
    return middle if starred[-1] == "*" else f"{middle}$"


def offensive(words: Iterable[str], language: Language, spell: Speller) -> set[str]:
    """Return the words that a language's block list has. In English that includes their forms."""
    words = list(words)
    forms = list[str]()
    if language.primary == "en":
        place = folder.bundled("en")
        manifest = folder.read_manifest(place)
        for length in set(map(len, words)):
            forms += folder.read_words(place, manifest, length).blocked
    return BlockList(language_recipe(language), spell, forms).among(words)


def rude_among(
    words: Iterable[str], glosses: Mapping[str, Gloss], language: Language, spell: Speller
) -> set[str]:
    """Return the words and phrases that may offend.

    A phrase is judged by its words, since its letters may spell anything across a break.
    """
    phrases = {
        word: BREAKS.split(gloss.spelling)
        for word, gloss in glosses.items()
        if BREAKS.search(gloss.spelling)
    }
    words = list(words)
    parts = [spell(part) for word in words if word in phrases for part in phrases[word]]
    rude = offensive([*filterfalse(phrases.__contains__, words), *parts], language, spell)
    rude_phrases = {word for word, own in phrases.items() if rude & set(map(spell, own))}
    return (rude | rude_phrases).intersection(words)


def screened(
    own: Selection, language: Language, spell: Speller, report: Report, *, enforce: bool
) -> Selection:
    """Warn of the words in somebody's own list that may offend or, with `enforce`, block them."""
    entries = own.entries
    if not language.code:
        language = language_of(entries) or LANGUAGES["en"]
        if enforce:
            report.notes.append(f"Screened as {language.name}. For another language, use --lang.")
    if enforce:
        rude = rude_among([*own.secrets, *own.others], own.glosses, language, spell)
        secrets = {word: level for word, level in own.secrets.items() if word not in rude}
        blocked = dict.fromkeys(rude, GuessOnlyReason.BLOCKED)
        return replace(own, secrets=secrets, others={**own.others, **blocked})
    if rude := rude_among(entries, own.glosses, language, spell):
        names = [own.glosses.get(w, NO_GLOSS).spelling or w for w in entries if w in rude]
        more = [f"{len(names) - NAMED:,} more"] if names[NAMED:] else []
        report.offensive = (
            f"Warning: {listed([*names[:NAMED], *more])} may offend in {language.name}. "
            "To keep such words from being the secret, build with --screen."
        )
    return own
