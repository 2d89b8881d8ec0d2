"""Asking about single words, changing what they are in a dictionary, and comparing two."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from jotto.engine import MAX_LENGTH, InputError, Level, RefusedError, Vocabulary, repeats_a_symbol
from jotto.engine.alphabet import BREAKS, german_spellings, speller
from jotto.english import listed, quote
from jotto.words.contents import (
    LEVELS,
    LONGEST_ENTRY,
    LONGEST_MEANING,
    MIN_LENGTH,
    Entry,
    GuessOnlyReason,
    tidied,
)
from jotto.words.dictionary import (
    Dictionary,
    load_changes,
    load_meanings,
    near_spellings,
    record_changes,
)


@dataclass(frozen=True)
class WordStatus:
    """What a word is in a dictionary, and why."""

    word: str
    status: str
    """secret, guess or neither."""
    reason: str
    message: str
    levels: tuple[Level, ...] = ()


def check(dictionary: Dictionary, text: str) -> WordStatus:
    try:
        word = dictionary.alphabet.read(text)
    except RefusedError as refusal:
        return WordStatus(text, "neither", "symbol", f"{quote(text)} cannot be played: {refusal}")
    changes, built = dictionary.changes(), dictionary.words(len(word)).standing(word)
    shown = quote(dictionary.alphabet.write(word))
    if built is None and word not in changes.added:
        near = list(map(dictionary.alphabet.write, _near(dictionary, word)))
        advice = f" Near spellings: {listed(near)}." if near else ""
        message = f"{shown} is not in {dictionary.name}, so it is neither a secret nor a guess."
        return WordStatus(word, "neither", "unknown", message + advice)

    def guess(reason: str, because: str) -> WordStatus:
        message = f"{shown} is a legal guess in {dictionary.name} but never a secret: {because}."
        return WordStatus(word, "guess", reason, message)

    def secret(reason: str, because: str, first: Level) -> WordStatus:
        levels = LEVELS[LEVELS.index(first) :]
        message = f"{shown} can be the secret in {dictionary.name} at {listed(levels)}: {because}."
        return WordStatus(word, "secret", reason, message, levels)

    if word in changes.banned:
        return guess("banned", "you banned it")
    if word in changes.secrets:
        return secret("added", "you added it", Level.EASY)
    if isinstance(built, Level):
        ranked = list(dictionary.words(len(word)).secrets)
        place = f"it is number {ranked.index(word) + 1:,} of {len(ranked):,} of its length"
        return secret("listed", place, built)
    if isinstance(built, GuessOnlyReason):
        return guess(built.value, built.explanation)
    return guess("added", "you added it without --secret")


def _near(dictionary: Dictionary, word: str) -> list[str]:
    def vocabulary(length: int) -> Vocabulary:
        return dictionary.gather(length, Level.HARD, dictionary.changes())

    german = "ß" in dictionary.alphabet.symbols and len(word) <= MAX_LENGTH
    for other in islice(german_spellings(word), 1, 20) if german else ():
        words = vocabulary(len(other))
        if other in words.guesses - words.blocked:
            return [other]
    return near_spellings(word, vocabulary(len(word)), dictionary.common_words())


def add(
    dictionary: Dictionary, texts: Iterable[str], *, secret: bool, meaning: str | None = None
) -> list[str]:
    entries = _explained(dictionary, texts, meaning) if meaning is not None else {}
    words = list(entries) or _playable(dictionary, texts)
    if meaning is None and dictionary.alphabet.spelling.phrases:
        phrases = filter(BREAKS.search, _separate(dictionary, texts))
        entries = {_spell(dictionary, text): Entry(text) for text in phrases}
    if not secret:
        # A word whose meaning is only corrected goes when a rebuild drops it.
        new = [w for w in words if meaning is None or not dictionary.words(len(w)).standing(w)]
        record_changes(dictionary.filing, dictionary.home, {"added": new}, entries=entries)
        return words
    for word in () if dictionary.manifest.repeats else filter(repeats_a_symbol, words):
        raise InputError(
            f"{quote(word)} repeats a letter, so it cannot be a secret. Add it without --secret."
        )
    make, undo = {"added": words, "secrets": words}, {"banned": _as_stored(dictionary, words)}
    record_changes(dictionary.filing, dictionary.home, make, undo, entries)
    return words


def _explained(dictionary: Dictionary, texts: Iterable[str], meaning: str) -> dict[str, Entry]:
    """The word that the texts name, which may be by one of its entries, such as "se plaindre"."""
    from jotto.words.importing.grammars import grammar_of
    from jotto.words.importing.trimming import trimmed
    from jotto.words.languages import LANGUAGES

    text = tidied(" ".join(texts), LONGEST_ENTRY)
    if not (meaning := tidied(meaning, LONGEST_MEANING)):
        raise InputError("The meaning is empty. To take back one of yours, use: jotto dict reset")
    language, phrases = dictionary.manifest.language, dictionary.alphabet.spelling.phrases
    found = (
        _with_entry(dictionary, text)
        or trimmed(text, grammar_of(LANGUAGES.get(language), phrases=phrases)).words
    )
    if len(found) != 1:
        raise InputError(f"--meaning is for one word at a time, and {quote(text)} is not one word.")
    (word,) = _playable(dictionary, found)
    entries = dict.fromkeys(each.text for each in dictionary.gloss(word).written_out(word))
    is_named = text.lower() in map(str.lower, entries)
    if len(entries) > 1 and not is_named and _spell(dictionary, text) == word:
        raise InputError(
            f"{quote(word)} has the entries {listed(map(quote, entries))}. Name the one to correct."
        )
    return {word: Entry(text, meaning)}


def _with_entry(dictionary: Dictionary, text: str) -> list[str]:
    """The words whose list wrote them so, with an article or the like."""
    lengths = () if text.isalpha() else dictionary.manifest.counts
    return [
        word
        for length in lengths
        for word, gloss in dictionary.glosses(length).items()
        if any(entry.text.lower() == text.lower() for entry in gloss.entries)
    ]


def ban(dictionary: Dictionary, texts: Iterable[str]) -> list[str]:
    words = _playable(dictionary, texts)
    record_changes(dictionary.filing, dictionary.home, make={"banned": words})
    return words


def reset(dictionary: Dictionary, texts: Iterable[str]) -> list[str]:
    words = [_spell(dictionary, text) for text in _separate(dictionary, texts)]
    stored = _as_stored(dictionary, words)
    undo = dict.fromkeys(("added", "secrets", "banned"), stored)
    record_changes(dictionary.filing, dictionary.home, {}, undo, dict.fromkeys(stored))
    return list(dict.fromkeys(words))


def _playable(dictionary: Dictionary, texts: Iterable[str]) -> list[str]:
    words = []
    for text in _separate(dictionary, texts):
        try:
            word = dictionary.alphabet.read(text)
        except RefusedError as refusal:
            raise InputError(f"Nothing was changed, since in {quote(text)}, {refusal}") from None
        if not MIN_LENGTH <= len(word) <= MAX_LENGTH:
            raise InputError(
                f"Nothing was changed, since {quote(text)} does not have "
                f"{MIN_LENGTH} to {MAX_LENGTH} letters."
            )
        words.append(word)
    return list(dict.fromkeys(words))


def _separate(dictionary: Dictionary, texts: Iterable[str]) -> list[str]:
    """Where there are phrases, a space inside one text parts nothing."""
    pattern = "," if dictionary.alphabet.spelling.phrases else r"[,\s]"
    words = [word.strip() for text in texts for word in re.split(pattern, text) if word.strip()]
    if not words:
        raise InputError("No word was given. Name one or more after the command.")
    return words


def _as_stored(dictionary: Dictionary, words: list[str]) -> list[str]:
    """A change made before a rebuild folded the accents is stored with them."""
    stored = frozenset[str]().union(*load_changes(dictionary.filing, dictionary.home))
    stored |= {word for word, _ in load_meanings(dictionary.filing, dictionary.home)}
    return [word for word in stored if _spell(dictionary, word) in words]


def _spell(dictionary: Dictionary, text: str) -> str:
    return speller(dictionary.alphabet.spelling, dictionary.alphabet.symbols)(text)


GUESS = "guess"


class Difference(NamedTuple):
    added: list[str]
    removed: list[str]
    changed: dict[str, tuple[str, str]]
    """From and to, each of which is "guess" or a secret's first level."""
    explained: list[str]
    """Words that both have, but with other entries or meanings."""


def compare(old: Dictionary, new: Dictionary) -> Difference:
    """The words as they were built, without the player's changes; shortest first."""
    difference = Difference([], [], {}, [])
    for length in sorted({*old.manifest.counts, *new.manifest.counts}):
        before, after = _roles(old, length), _roles(new, length)
        difference.added.extend(sorted(after.keys() - before.keys()))
        difference.removed.extend(sorted(before.keys() - after.keys()))
        moved = (word for word, role in before.items() if after.get(word, role) != role)
        difference.changed.update({word: (before[word], after[word]) for word in sorted(moved)})
        was, now = old.glosses(length), new.glosses(length)
        both = sorted(
            (was.keys() | now.keys()) & before.keys() & after.keys() - {*difference.changed}
        )
        difference.explained.extend(word for word in both if was.get(word) != now.get(word))
    return difference


def _roles(dictionary: Dictionary, length: int) -> dict[str, str]:
    words = dictionary.words(length)
    return {**dict.fromkeys(words, GUESS), **words.secrets}
