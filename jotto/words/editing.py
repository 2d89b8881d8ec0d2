"""Asking about single words, and working out the changes that add, ban and reset make."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from jotto.engine import MAX_LENGTH, InputError, Level, RefusedError, Vocabulary, repeats_a_symbol
from jotto.engine.alphabet import BREAKS, german_spellings
from jotto.english import listed, quote
from jotto.words.changes import Changes, store_changes
from jotto.words.contents import ENTRY_REASONS, LEVELS, MIN_LENGTH, GuessOnlyReason
from jotto.words.corrections import Correction
from jotto.words.dictionary import PlayableDictionary
from jotto.words.glosses import LONGEST_ENTRY, LONGEST_MEANING, NO_GLOSS, tidied
from jotto.words.near_spellings import near_spellings


@dataclass(frozen=True)
class WordStatus:
    """What a word is in a dictionary, and why."""

    word: str
    status: str
    """secret, guess or neither."""
    reason: str
    message: str
    levels: tuple[Level, ...] = ()


def check(dictionary: PlayableDictionary, text: str) -> WordStatus:
    """Say what a word is in a dictionary."""
    try:
        word = _read(dictionary, text)
    except RefusedError as refusal:
        return WordStatus(text, "neither", "symbol", f"{quote(text)} cannot be played: {refusal}")
    changes = dictionary.changes()
    built = dictionary.words(len(word)).standing(word)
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
    undrawn = dictionary.undrawn_additions(changes).get(word)
    if word in changes.secrets and not undrawn:
        return secret("added", "you added it", Level.EASY)
    why = undrawn or built
    if why in ENTRY_REASONS and not dictionary.manifest.is_a_language:
        return _undrawn_entry(dictionary, word, GuessOnlyReason(why))
    if isinstance(built, Level):
        ranked = list(dictionary.words(len(word)).secrets)
        place = f"it is number {ranked.index(word) + 1:,} of {len(ranked):,} of its length"
        return secret("listed", place, built)
    if isinstance(built, GuessOnlyReason):
        return guess(built.value, built.explanation)
    return guess("added", "you added it without --secret")


def _undrawn_entry(dictionary: PlayableDictionary, word: str, why: GuessOnlyReason) -> WordStatus:
    shown = quote(dictionary.gloss(word).spelling or dictionary.alphabet.write(word))
    message = (
        f"{shown} is an entry of {dictionary.name}. In an ordinary game it is a legal guess but "
        f"never the secret: {why.explanation}."
    )
    return WordStatus(word, "guess", why.value, message)


def _near(dictionary: PlayableDictionary, word: str) -> list[str]:
    def vocabulary(length: int) -> Vocabulary:
        return dictionary.gather(length, Level.HARD, dictionary.changes())

    german = "ß" in dictionary.alphabet.symbols and len(word) <= MAX_LENGTH
    with_umlauts = islice(german_spellings(word), 1, 20) if german else ()
    for other in with_umlauts:
        words = vocabulary(len(other))
        if other in words.guesses - words.blocked:
            return [other]
    return near_spellings(word, vocabulary(len(word)), dictionary.common_words())


class EditResult(NamedTuple):
    """The result of add, ban or reset. Nothing has been stored yet."""

    changes: Changes
    """All of the dictionary's changes, with this one made."""
    words: list[str]
    """The words that it was about, as they are played."""


def store(
    dictionary: PlayableDictionary, home: Path, edit: Callable[[PlayableDictionary], EditResult]
) -> list[str]:
    """Make an edit and store it. Returns the words that it was about."""
    # The changes are read once, so that another command's are not taken for part of this edit.
    snapshot = dictionary.with_changes(dictionary.stored_changes())
    made = edit(snapshot)
    store_changes(dictionary.filing, home, snapshot.changes(), made.changes, dictionary.spell)
    return made.words


def add(dictionary: PlayableDictionary, texts: Iterable[str], *, secret: bool) -> EditResult:
    """Make words legal guesses and, with `secret`, entries of the list."""
    typed = {_playable(dictionary, text): text for text in _separate(dictionary, texts)}
    changes = _with_words(dictionary, frozenset(typed), secret=secret)
    for word, text in typed.items():
        is_new = not dictionary.gloss(word).spelling
        if is_new and BREAKS.search(text):
            changes = _with_correction(changes, Correction(word, text, meaning=""))
    return EditResult(changes, list(typed))


def explain(
    dictionary: PlayableDictionary, texts: Sequence[str], meaning: str, *, secret: bool
) -> EditResult:
    """Give one entry a meaning, or correct the one that it has. A new word is added too.

    The entry may come in pieces, as a shell parts se plaindre. A new phrase must come whole, since
    it could not be told from two words.
    """
    text = tidied(" ".join(texts), LONGEST_ENTRY)
    meaning = tidied(meaning, LONGEST_MEANING)
    if not meaning:
        raise InputError("The meaning is empty. To take back one of yours, use: jotto dict reset")
    word = _word_of_entry(dictionary, text, may_be_a_new_phrase=len(texts) == 1)
    changes = dictionary.changes()
    # A word whose meaning is only corrected is not added, and so goes when a rebuild drops it.
    if secret or not dictionary.words(len(word)).standing(word):
        changes = _with_words(dictionary, frozenset([word]), secret=secret)
    correction = Correction(word, text, meaning)
    source = dictionary.glosses(len(word)).get(word, NO_GLOSS)
    correction = correction._replace(replaces=correction.source_meaning(source, dictionary.spell))
    return EditResult(_with_correction(changes, correction), [word])


def ban(dictionary: PlayableDictionary, texts: Iterable[str]) -> EditResult:
    """Keep words from being an entry, a secret or a hint."""
    words = [_playable(dictionary, text) for text in _separate(dictionary, texts)]
    changes = dictionary.changes()
    return EditResult(
        replace(changes, banned=changes.banned.union(words)), list(dict.fromkeys(words))
    )


def reset(dictionary: PlayableDictionary, texts: Iterable[str]) -> EditResult:
    """Take back every change that was made to these words."""
    words = list(dict.fromkeys(map(dictionary.spell, _separate(dictionary, texts))))
    changes = dictionary.changes()
    remaining = Changes(
        changes.added.difference(words),
        changes.secrets.difference(words),
        changes.banned.difference(words),
        tuple(each for each in changes.corrections if each.word not in words),
    )
    return EditResult(remaining, words)


def _with_words(dictionary: PlayableDictionary, words: frozenset[str], *, secret: bool) -> Changes:
    changes = dictionary.changes()
    changes = replace(changes, added=changes.added | words)
    if not secret:
        return changes
    manifest = dictionary.manifest
    repeating = sorted(filter(repeats_a_symbol, words))
    if repeating and manifest.is_a_language and not manifest.repeats:
        raise InputError(
            f"{quote(repeating[0])} repeats a letter, so it cannot be a secret. "
            "Add it without --secret."
        )
    return replace(changes, secrets=changes.secrets | words, banned=changes.banned - words)


def _with_correction(changes: Changes, correction: Correction) -> Changes:
    others = [each for each in changes.corrections if each.key != correction.key]
    return replace(changes, corrections=(*others, correction))


def _word_of_entry(dictionary: PlayableDictionary, text: str, *, may_be_a_new_phrase: bool) -> str:
    """Find the one word that an entry names, such as plaindre for "se plaindre"."""
    found = _words_listed_as(dictionary, text) or _words_in(dictionary, text)
    is_new_phrase = any(
        " " in each and not dictionary.gloss(dictionary.spell(each)).spelling for each in found
    )
    if len(found) != 1 or (is_new_phrase and not may_be_a_new_phrase):
        raise InputError(f"A meaning is for one word at a time, and {quote(text)} is not one word.")
    word = _playable(dictionary, found[0])
    texts = dict.fromkeys(each.text for each in dictionary.gloss(word).written_out(word))
    is_named = text.lower() in map(str.lower, texts)
    if len(texts) > 1 and not is_named and dictionary.spell(text) == word:
        raise InputError(
            f"{quote(word)} has the entries {listed(map(quote, texts))}. Name the one to correct."
        )
    return word


def _words_listed_as(dictionary: PlayableDictionary, text: str) -> list[str]:
    """Return the words that their list writes in this way, with an article or the like."""
    if text.isalpha():
        return []
    return [
        word
        for length in dictionary.manifest.counts
        for word, gloss in dictionary.glosses(length).items()
        if any(entry.text.lower() == text.lower() for entry in gloss.entries)
    ]


def _words_in(dictionary: PlayableDictionary, text: str) -> list[str]:
    """Read an entry as a build would."""
    from jotto.words.importing.grammars import grammar_of
    from jotto.words.importing.trimming import trimmed
    from jotto.words.languages import LANGUAGES

    manifest = dictionary.manifest
    grammar = grammar_of(LANGUAGES.get(manifest.language), phrases=not manifest.is_a_language)
    return list(trimmed(text, grammar).words)


def _read(dictionary: PlayableDictionary, text: str) -> str:
    """Return the letters that are played for a text. Only somebody's own list has phrases."""
    if not dictionary.manifest.is_a_language:
        text = BREAKS.sub("", text)
    return dictionary.alphabet.read(text)


def _playable(dictionary: PlayableDictionary, text: str) -> str:
    try:
        word = _read(dictionary, text)
    except RefusedError as refusal:
        raise InputError(f"Nothing was changed, since in {quote(text)}, {refusal}") from None
    if not MIN_LENGTH <= len(word) <= MAX_LENGTH:
        raise InputError(
            f"Nothing was changed, since {quote(text)} does not have "
            f"{MIN_LENGTH} to {MAX_LENGTH} letters."
        )
    return word


def _separate(dictionary: PlayableDictionary, texts: Iterable[str]) -> list[str]:
    """Split texts into words at commas.

    In a language's dictionary, spaces split them too. Somebody's own list may hold phrases.
    """
    pattern = r"[,\s]" if dictionary.manifest.is_a_language else ","
    words = [word.strip() for text in texts for word in re.split(pattern, text) if word.strip()]
    if not words:
        raise InputError("No word was given. Name one or more.")
    return words
