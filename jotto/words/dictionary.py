"""A dictionary, ready to play: its own words together with the player's changes."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from jotto.engine import Alphabet, Level, RulesError, Vocabulary
from jotto.engine.phrases import counted, listed
from jotto.words.changes import Changes, load_changes
from jotto.words.glosses import Gloss
from jotto.words.lists import WordList
from jotto.words.manifest import Manifest

USUAL_LENGTH = 5
FEW_GUESSES = 1000


@dataclass(frozen=True)
class Dictionary:
    name: str
    manifest: Manifest
    words: Callable[[int], WordList]
    """Fetches the words of one length, as they were built."""
    glosses: Callable[[int], Mapping[str, Gloss]]
    """Fetches the glosses of one length. A game needs them only at its end."""
    path: Path
    """The dictionary's folder, or the word file that is played as it is."""
    home: Path
    """Where the player's changes are kept."""
    remarks: tuple[str, ...] = ()
    """What had to be guessed or skipped in a word file that is played as it is."""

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

    def changes(self) -> Changes:
        """The player's changes, respelled in case a rebuild has altered the alphabet."""

        def respell(words: Iterable[str]) -> frozenset[str]:
            spelled = map(self.alphabet.spelling.normalise, words)
            return frozenset(word for word in spelled if not word.strip(self.alphabet.symbols))

        return Changes(*map(respell, load_changes(self.name, self.home)))

    def vocabulary(self, length: int, level: Level, *, own_changes: bool = True) -> Vocabulary:
        """The words of one game. Only the files of that length are read."""
        vocabulary = self.gather(length, level, self.changes() if own_changes else Changes())
        if not vocabulary.secrets:
            raise RulesError(self._no_secrets(length, level, vocabulary))
        return vocabulary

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
