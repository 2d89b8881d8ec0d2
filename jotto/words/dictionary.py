"""A dictionary, ready to play: the words that were built, together with a person's changes.

This is the one place that says what is in a list. Games, study, the table, a pack and the summary
of a build all ask it.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import filterfalse
from pathlib import Path
from typing import NamedTuple

from jotto.engine import Alphabet, Level, RulesError, Vocabulary, repeats_a_symbol
from jotto.engine.alphabet import MAX_SYMBOLS, Speller, speller
from jotto.english import counted, listed
from jotto.words.changes import NO_CHANGES, Changes, Filing
from jotto.words.contents import Contents, GuessOnlyReason, Manifest, WordList, by_length
from jotto.words.glosses import NO_GLOSS, Gloss
from jotto.words.identity import NO_IDENTITY, Identity

USUAL_LENGTH = 5


class DictionaryEntry(NamedTuple):
    """One row of a list."""

    word: str
    """The letters that are played: foret."""
    text: str
    """The entry as it is written: la forêt."""
    meaning: str
    """Empty if it has none."""
    level: Level | None
    """The first level at which an ordinary game draws it. None if no ordinary game does."""


@dataclass(frozen=True)
class PlayableDictionary:
    """A dictionary whose files are read only when needed, with a person's changes applied."""

    filing: Filing
    manifest: Manifest
    words: Callable[[int], WordList]
    """Fetches the words of one length, as they were built."""
    glosses: Callable[[int], Mapping[str, Gloss]]
    """Fetches the glosses of one length, as they were built. A game needs them only at its end."""
    notices: Callable[[], Mapping[str, str]]
    """Fetches the licence files, by name."""
    stored_changes: Callable[[], Changes]
    """Fetches the person's changes, in the spelling in which they were made."""
    path: Path | None = None
    """Its folder, or the pack or word file that is played as it is. None until it is saved."""
    remarks: tuple[str, ...] = ()
    """What had to be guessed or skipped in a word file that is played as it is."""
    built: Contents | None = None
    """All that was built, if that is in memory already."""
    identity: Identity = NO_IDENTITY
    """That of the pack or link that it was opened from."""

    @classmethod
    def in_memory(cls, filing: Filing, contents: Contents) -> "PlayableDictionary":
        """Make a dictionary of some contents, with no changes."""
        return cls(
            filing,
            contents.manifest,
            words=lambda length: contents.words.get(length, WordList()),
            glosses=contents.glosses_of,
            notices=lambda: contents.notices,
            stored_changes=lambda: NO_CHANGES,
            built=contents,
        )

    @property
    def name(self) -> str:
        return self.filing.name

    @property
    def alphabet(self) -> Alphabet:
        return self.manifest.alphabet

    @property
    def spell(self) -> Speller:
        """A function that gives the letters that are played for a word or a phrase."""
        return speller(replace(self.alphabet.spelling, phrases=True), self.alphabet.symbols)

    @property
    def default_length(self) -> int:
        """Five if that can be played, else the length with most secrets."""
        secrets = {length: count[Level.HARD] for length, count in self.manifest.counts.items()}
        if secrets.get(USUAL_LENGTH):
            return USUAL_LENGTH
        return max(secrets, key=secrets.__getitem__, default=USUAL_LENGTH)

    def playable_lengths(self, level: Level) -> str:
        """Describe the lengths that have a secret, as "3 to 10" or "4, 5 or 7"."""
        lengths = [length for length, counts in self.manifest.counts.items() if counts[level]]
        if len(lengths) > 2 and lengths[-1] - lengths[0] == len(lengths) - 1:
            return f"{lengths[0]} to {lengths[-1]}"
        return listed(lengths, "or")

    def lengths(self) -> list[int]:
        """Return every length that has a word, built or added."""
        return sorted({*self.manifest.counts, *map(len, self.changes().added)})

    def loaded(self) -> "PlayableDictionary":
        """Return a copy that has read all of its files, and so no longer depends on them."""
        words = {length: self.words(length) for length in self.manifest.counts}
        glosses = {length: self.glosses(length) for length in self.manifest.counts}
        notices = self.notices()
        return replace(
            self.with_changes(self.stored_changes()),
            words=lambda length: words.get(length, WordList()),
            glosses=lambda length: glosses.get(length, {}),
            notices=lambda: notices,
        )

    def changes(self) -> Changes:
        return self.stored_changes().respelled(self.spell, self.alphabet.symbols)

    def with_changes(self, changes: Changes) -> "PlayableDictionary":
        """Return a copy that has these changes in place of its own. Nothing is stored."""
        return replace(self, stored_changes=lambda: changes)

    def gloss(self, word: str) -> Gloss:
        return self.glosses_with_changes(len(word)).get(word, NO_GLOSS)

    def glosses_with_changes(self, length: int) -> Mapping[str, Gloss]:
        """Return the glosses of one length, with the meanings that the person has corrected."""
        source = self.glosses(length)
        corrections = self.changes().of_length(length).corrections
        if not corrections:
            return source
        glosses = dict(source)
        spell = self.spell
        for correction in corrections:
            word = correction.word
            if correction.holds(source.get(word, NO_GLOSS), spell):
                glosses[word] = correction.applied_to(glosses.get(word), spell)
        return glosses

    def common_words(self) -> tuple[str, ...]:
        """Return the commonest words of its language, if it names one."""
        from jotto.words.languages import LANGUAGES, common_words

        language = LANGUAGES.get(self.manifest.language)
        words = common_words(language) if language else ()
        return tuple(map(self.alphabet.spelling.normalise, words))

    # What an ordinary game plays with.

    def secrets(self, level: Level) -> list[str]:
        """Return the secrets of every length, shortest first, with the person's changes."""
        changes = self.changes()
        lengths = {length for length, counts in self.manifest.counts.items() if counts[level]}
        lengths |= set(map(len, changes.secrets))
        return [word for n in sorted(lengths) for word in self.gather(n, level, changes).secrets]

    def vocabulary(
        self, length: int, level: Level, *, own_changes: bool = True, repeats: bool = True
    ) -> Vocabulary:
        """Return the words of one game. Only the files of that length are read."""
        vocabulary = self.gather(length, level, self.changes() if own_changes else NO_CHANGES)
        if not vocabulary.secrets:
            raise RulesError(self._why_no_secret(length, level, vocabulary))
        if repeats or not self.manifest.repeats:
            return vocabulary
        secrets = _without_repeats(vocabulary.secrets)
        if not secrets:
            raise RulesError(
                f"Every secret of {counted(length, 'letter')} in {self.name} repeats a letter. "
                "Use another length, or leave out --no-repeats."
            )
        return replace(vocabulary, secrets=secrets, familiar=_without_repeats(vocabulary.familiar))

    def gather(self, length: int, level: Level, changes: Changes) -> Vocabulary:
        """Return the words of one game, even if there is no secret among them."""
        words = self.words(length)
        changes = changes.of_length(length)
        drawn = changes.secrets - self.undrawn_additions(changes).keys()
        offensive = frozenset(words.blocked) - changes.secrets
        return Vocabulary(
            secrets=(*words.at(level), *sorted(drawn)),
            guesses=changes.added.union(*words.others.values()),
            familiar=tuple(words.secrets),
            blocked=offensive | changes.banned,
            credit=self.manifest.credit,
        )

    def undrawn_additions(self, changes: Changes) -> dict[str, GuessOnlyReason]:
        """Return the added entries that an ordinary game does not draw, each with the reason."""
        reasons = {}
        if not self.manifest.repeats:
            repeating = filter(repeats_a_symbol, changes.secrets)
            reasons = dict.fromkeys(repeating, GuessOnlyReason.REPEATS)
        if not self.manifest.phrases:
            phrases = self._added_phrases(changes) & changes.secrets
            reasons |= dict.fromkeys(phrases, GuessOnlyReason.PHRASE)
        return reasons

    def _added_phrases(self, changes: Changes) -> set[str]:
        return {each.word for each in changes.corrections if each.is_of_a_phrase(self.spell)}

    def _why_no_secret(self, length: int, level: Level, left: Vocabulary) -> str:
        """Say why there is no secret of this length and level, and what to do about it."""
        lack = f"The dictionary {self.name} has no {level} secret of {counted(length, 'letter')}"
        words = self.words(length)
        if words.at(level):
            return f"{lack} that you have not banned. Allow one again with: jotto dict reset WORD"
        lengths = self.playable_lengths(level)
        remedies = [f"a length of {lengths}"] if lengths else []
        if left.familiar:
            remedies.append("--level hard")
        if not remedies and not self.manifest.is_a_language:
            return (
                f"An ordinary game draws a single word with no repeated letter, and {self.name} "
                "has none. Use jotto study, or build it with --repeats and --phrases."
            )
        return f"{lack}. Use {listed(remedies, 'or') or 'another dictionary'}."

    # The whole list.

    def whole(self) -> "PlayableDictionary":
        """Return a copy in which every entry can be the secret, as it can in study.

        A language has no entries but its secrets, and so comes back as it is.
        """
        if self.manifest.is_a_language:
            return self
        # An undrawn entry has no rank. So where the levels differ, only the last level has it.
        totals = self.manifest.totals()
        level = Level.EASY if totals[Level.EASY] == totals[Level.HARD] else Level.HARD
        words = {n: self.words(n).with_every_entry(level) for n in self.manifest.counts}
        changes = self.changes()
        secrets = changes.secrets.union(*(each.secrets for each in words.values()))
        manifest = replace(
            self.manifest,
            alphabet=_for_any_attempt(self._alphabet_with(changes)),
            counts={length: each.counts() for length, each in words.items()},
            repeats=self.manifest.repeats or any(map(repeats_a_symbol, secrets)),
            phrases=True,
        )
        return replace(
            self, manifest=manifest, words=lambda n: words.get(n, WordList()), built=None
        )

    def _alphabet_with(self, changes: Changes) -> Alphabet:
        """Return the alphabet, able to read a phrase if one has been added."""
        if not self._added_phrases(changes):
            return self.alphabet
        return replace(self.alphabet, spelling=replace(self.alphabet.spelling, phrases=True))

    def entry_levels(self, length: int) -> dict[str, Level | None]:
        """Return each word of this length that is an entry, with its level. Secrets come first."""
        words = self.words(length)
        changes = self.changes().of_length(length)
        undrawn = self.undrawn_additions(changes)
        levels: dict[str, Level | None] = dict(words.secrets)
        for word in sorted(changes.secrets - undrawn.keys()):
            levels[word] = Level.EASY
        if not self.manifest.is_a_language:
            for word in (*words.undrawn_entries, *sorted(undrawn)):
                levels.setdefault(word, None)
        for word in changes.banned:
            levels.pop(word, None)
        return levels

    def entries(self) -> Iterator[DictionaryEntry]:
        """Yield every entry, by length and then commonest first."""
        for length in self.lengths():
            glosses = self.glosses_with_changes(length)
            for word, level in self.entry_levels(length).items():
                played = self.alphabet.write(word)
                for text, meaning in glosses.get(word, NO_GLOSS).written_out(played):
                    yield DictionaryEntry(played, text, meaning, level)

    def contents(self) -> Contents:
        """Return all that it holds, with the person's changes made part of its lists."""
        changes = self.changes()
        if self.built and not changes:
            return self.built
        manifest = replace(self.manifest, alphabet=self._alphabet_with(changes))
        words = {length: self.words(length) for length in manifest.counts}
        glosses: dict[str, Gloss] = {}
        for length in self.lengths():
            glosses |= self.glosses_with_changes(length)
        built = Contents(manifest, words, glosses, self.notices())
        return built.with_words(self._changed_words(built, changes)) if changes else built

    def _changed_words(self, built: Contents, changes: Changes) -> dict[int, WordList]:
        secrets, others = built.flattened()
        undrawn = self.undrawn_additions(changes)
        secrets |= dict.fromkeys(sorted(changes.secrets - undrawn.keys()), Level.EASY)
        others = dict.fromkeys(changes.added, GuessOnlyReason.BASE) | others | undrawn
        for word in changes.banned & {*secrets, *others}:
            secrets.pop(word, None)
            others[word] = GuessOnlyReason.BANNED
        return by_length(secrets, {w: why for w, why in others.items() if w not in secrets})


def _without_repeats(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(filterfalse(repeats_a_symbol, words))


def _for_any_attempt(alphabet: Alphabet) -> Alphabet:
    """Return an alphabet with the kana that the list happens not to use, if there is room."""
    from jotto.words.languages import with_whole_kana

    letters = "".join(dict.fromkeys(alphabet.spelling.normalise(with_whole_kana(alphabet.symbols))))
    return replace(alphabet, symbols=letters) if len(letters) <= MAX_SYMBOLS else alphabet
