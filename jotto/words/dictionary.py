"""A dictionary, ready to play: its own words together with the player's changes."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import filterfalse
from pathlib import Path

from jotto.engine import Alphabet, Level, RulesError, Vocabulary, repeats_a_symbol
from jotto.engine.phrases import counted, listed
from jotto.words.changes import Changes, Filing, load_changes
from jotto.words.glosses import Gloss
from jotto.words.lists import WordList
from jotto.words.manifest import Manifest

USUAL_LENGTH = 5
FEW_GUESSES = 1000


@dataclass(frozen=True)
class Dictionary:
    filing: Filing
    manifest: Manifest
    words: Callable[[int], WordList]
    """Fetches the words of one length, as they were built."""
    glosses: Callable[[int], Mapping[str, Gloss]]
    """Fetches the glosses of one length. A game needs them only at its end."""
    notices: Callable[[], Mapping[str, str]]
    """Fetches the licence files, by name."""
    path: Path
    """The dictionary's folder, or the pack or word file that is played as it is."""
    home: Path
    """Where the player's changes are kept."""
    remarks: tuple[str, ...] = ()
    """What had to be guessed or skipped in a word file that is played as it is."""

    @property
    def name(self) -> str:
        return self.filing.name

    @property
    def alphabet(self) -> Alphabet:
        return self.manifest.alphabet

    @property
    def default_length(self) -> int:
        """Five if that can be played, else the length with most secrets."""
        secrets = {length: count[Level.HARD] for length, count in self.manifest.counts.items()}
        if secrets.get(USUAL_LENGTH):
            return USUAL_LENGTH
        return max(secrets, key=secrets.__getitem__, default=USUAL_LENGTH)

    def playable_lengths(self, level: Level) -> str:
        """For example "3 to 10" or "4, 5 or 7"; empty if there is none."""
        lengths = [length for length, counts in self.manifest.counts.items() if counts[level]]
        if len(lengths) > 2 and lengths[-1] - lengths[0] == len(lengths) - 1:
            return f"{lengths[0]} to {lengths[-1]}"
        return listed(lengths, "or")

    def gloss(self, word: str) -> Gloss:
        return self.glosses(len(word)).get(word, Gloss())

    def common_words(self) -> tuple[str, ...]:
        """The commonest words of its language, if it names one."""
        from jotto.words.languages import LANGUAGES
        from jotto.words.verdicts import common_words

        language = LANGUAGES.get(self.manifest.language)
        words = common_words(language) if language else ()
        return tuple(map(self.alphabet.spelling.normalise, words))

    def changes(self) -> Changes:
        changes = load_changes(self.filing, self.home).spelled_in(self.alphabet)
        if self.manifest.repeats:
            return changes
        # Folding the accents of a rebuilt dictionary can make a letter repeat.
        return changes._replace(secrets=frozenset(_without_repeats(changes.secrets)))

    def secrets(self, level: Level) -> list[str]:
        """Those of every length, shortest first, with the player's changes."""
        changes = self.changes()
        lengths = {length for length, counts in self.manifest.counts.items() if counts[level]}
        lengths |= set(map(len, changes.secrets))
        return [word for n in sorted(lengths) for word in self.gather(n, level, changes).secrets]

    def vocabulary(
        self, length: int, level: Level, *, own_changes: bool = True, repeats: bool = True
    ) -> Vocabulary:
        """The words of one game. Only the files of that length are read."""
        vocabulary = self.gather(length, level, self.changes() if own_changes else Changes())
        if not vocabulary.secrets:
            raise RulesError(self._no_secrets(length, level, vocabulary))
        if repeats or not self.manifest.repeats:
            return vocabulary
        if not (secrets := _without_repeats(vocabulary.secrets)):
            raise RulesError(
                f"Every secret of {counted(length, 'letter')} in {self.name} repeats a letter. "
                "Use another length, or leave out --no-repeats."
            )
        return replace(vocabulary, secrets=secrets, familiar=_without_repeats(vocabulary.familiar))

    def gather(self, length: int, level: Level, changes: Changes) -> Vocabulary:
        """Like `vocabulary`, but there need be no secret among the words."""
        words, changes = self.words(length), changes.of_length(length)
        offensive = frozenset(words.blocked) - changes.secrets
        return Vocabulary(
            secrets=(*words.at(level), *sorted(changes.secrets)),
            guesses=changes.added.union(*words.others.values()),
            familiar=tuple(words.secrets),
            blocked=offensive | changes.banned,
            credit=self.manifest.credit,
        )

    def _no_secrets(self, length: int, level: Level, left: Vocabulary) -> str:
        lack = f"The dictionary {self.name} has no {level} secret of {counted(length, 'letter')}"
        if self.words(length).at(level):
            return f"{lack} that you have not banned. Allow one again with: jotto dict reset WORD"
        lengths = self.playable_lengths(level)
        remedies = [f"a length of {lengths}"] if lengths else []
        remedies += ["--level hard"] if left.familiar else []
        return f"{lack}. Use {listed(remedies, 'or') or 'another dictionary'}."


def _without_repeats(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(filterfalse(repeats_a_symbol, words))
