"""The words that are selected from a source, and how selections become a dictionary."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from jotto.engine import Alphabet, InputError, Level, Spelling
from jotto.engine.alphabet import MAX_SYMBOLS, Speller
from jotto.words.contents import (
    ENTRY_REASONS,
    Contents,
    GuessOnlyReason,
    Manifest,
    WordList,
    by_length,
)
from jotto.words.dictionary import PlayableDictionary
from jotto.words.glosses import NO_GLOSS, Gloss
from jotto.words.languages import HEBREW, LANGUAGES, LATIN, Language


class Source(NamedTuple):
    name: str
    licence: str = ""
    credit: str = ""
    """What the licence asks to be said."""


@dataclass(frozen=True)
class Selection:
    """Words of every length, spelled as they are played."""

    secrets: Mapping[str, Level] = field(default_factory=dict)
    """Commonest first."""
    others: Mapping[str, GuessOnlyReason] = field(default_factory=dict)
    glosses: Mapping[str, Gloss] = field(default_factory=dict)
    sources: tuple[Source, ...] = ()
    notices: Mapping[str, str] = field(default_factory=dict)
    """The licence files that go with the words, by name."""

    @property
    def entries(self) -> list[str]:
        """The secrets, and those words of somebody's own list that only an ordinary game omits."""
        undrawn = (word for word, why in self.others.items() if why in ENTRY_REASONS)
        return [*self.secrets, *undrawn]


def with_guesses_of(own: Selection, more: Selection) -> Selection:
    """Return `own` with the words of `more` as further guesses.

    A guess that is blocked in either stays so. An entry stays an entry, since its maker chose it.
    """
    others = {**more.others, **own.others}
    for word, why in more.others.items():
        if why is GuessOnlyReason.BLOCKED and others[word] not in ENTRY_REASONS:
            others[word] = why
    return replace(
        own,
        others={word: why for word, why in others.items() if word not in own.secrets},
        sources=own.sources + more.sources,
        notices={**own.notices, **more.notices},
    )


def with_base(own: Selection, base: PlayableDictionary, spell: Speller) -> Selection:
    lent = Selection(
        others=base_guesses(base, spell),
        sources=(
            Source(
                f"{base.name} (guesses), from {', '.join(base.manifest.sources)}",
                base.manifest.licence,
                base.manifest.credit,
            ),
        ),
        notices=base.notices(),
    )
    return with_guesses_of(own, lent)


def with_meanings(own: Selection, base: PlayableDictionary) -> tuple[Selection, list[str]]:
    """Give the base's meanings to the entries that have none, and say which those are."""
    glosses = dict(own.glosses)
    explained = []
    lent = cache(base.glosses_with_changes)
    for word in own.entries:
        offered = lent(len(word)).get(word)
        if not offered or glosses.get(word, NO_GLOSS).meaning:
            continue
        glosses[word] = glosses.get(word, offered)
        if offered.meaning:
            explained.append(word)
            if not glosses[word].meaning:
                glosses[word] = glosses[word].with_meaning(offered.meaning)
    return replace(own, glosses=glosses), explained


def base_guesses(base: PlayableDictionary, spell: Speller) -> dict[str, GuessOnlyReason]:
    guesses: dict[str, GuessOnlyReason] = {}
    lists = [base.words(length) for length in base.manifest.counts]
    for words in lists:
        guesses |= dict.fromkeys(map(spell, words), GuessOnlyReason.BASE)
    for words in lists:
        guesses |= dict.fromkeys(map(spell, words.blocked), GuessOnlyReason.BLOCKED)
    return guesses


def borrowed(own: Selection, whole: Selection) -> Counter[GuessOnlyReason]:
    return Counter(why for word, why in whole.others.items() if word not in own.others)


def contents_of(
    selection: Selection,
    language: Language,
    spelling: Spelling,
    base: str,
    *,
    repeats: bool,
    phrases: bool,
) -> Contents:
    words = by_length(selection.secrets, selection.others)
    sources = selection.sources
    licences = (part for source in sources for part in source.licence.split(" AND ") if part)
    manifest = Manifest(
        _alphabet(words.values(), language, spelling),
        {length: some.counts() for length, some in words.items()},
        language.code,
        tuple(source.name for source in sources),
        " AND ".join(dict.fromkeys(licences)),
        _credit(sources),
        repeats,
        base,
        phrases=phrases,
    )
    return Contents(manifest, words, selection.glosses, selection.notices)


def _credit(sources: Sequence[Source]) -> str:
    """Return each credit once, though a base's may contain another source's."""
    credits = dict.fromkeys(source.credit for source in sources if source.credit)
    return " ".join(text for text in credits if sum(text in other for other in credits) == 1)


def _alphabet(words: Iterable[WordList], language: Language, spelling: Spelling) -> Alphabet:
    """Return the letters of the words and of their language, so that any guess can be typed."""
    used = {letter for some in words for letter in set("".join(some))}
    letters = language.letters
    if used & set(LATIN):
        letters = LATIN + letters
    elif not letters:
        known = [HEBREW, *(other.letters for other in LANGUAGES.values())]
        letters = max((each for each in known if used <= set(each)), key=len, default="")
    symbols = dict.fromkeys([*spelling.normalise(letters), *sorted(used)])
    if len(symbols) > MAX_SYMBOLS:
        raise InputError(
            f"The words use {len(symbols)} different letters, and a game can have {MAX_SYMBOLS}. "
            "Use words of one script, or --fold-accents."
        )
    return Alphabet("".join(symbols), "letter", spelling=spelling)
