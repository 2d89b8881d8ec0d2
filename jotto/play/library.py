"""A player's dictionaries, as games use them."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from jotto.engine import JottoError, Level
from jotto.modes import ENGLISH, Mode, Options, Setup
from jotto.play.presets import code_setup, word_setup
from jotto.words import Dictionary, Filing, Gloss, load_changes, registry
from jotto.words.changes import Changes


@dataclass(frozen=True)
class Library:
    home: Path

    def set_up(self, mode: Mode, options: Options, *, own_changes: bool = True) -> Setup:
        if mode is not Mode.WORD:
            return code_setup(mode, options)
        return word_setup(self.open(options), options, own_changes=own_changes)

    def open(self, options: Options) -> Dictionary:
        options.check_fit(Mode.WORD)
        name = ENGLISH if options.dictionary is None else options.dictionary
        return registry.open_dictionary(name, self.home, repeats=bool(options.repeats))

    def dictionary_of(self, setup: Setup) -> Dictionary | None:
        """A game outlives its dictionary, so there may be none."""
        with suppress(JottoError, OSError):
            if not setup.path:  # A name is never taken for a path: a friend's code may have set it.
                return registry.open_named(setup.dictionary or "", self.home)
            if Path(setup.path).is_file() or Path(setup.path).is_dir():  # A pipe is spent.
                return self.open(Options(dictionary=setup.path, repeats=setup.rules.repeats))
        return None

    def gloss(self, setup: Setup, word: str) -> Gloss:
        """Looked up only when it is wanted, so that a game starts at once."""
        return self.glosses(setup, [word])[word]

    def glosses(self, setup: Setup, words: Iterable[str]) -> dict[str, Gloss]:
        """The dictionary is opened once, since a word file is read whole each time."""
        dictionary = self.dictionary_of(setup)
        return {word: _gloss(dictionary, setup, word) for word in words}

    def common_words(self, setup: Setup) -> tuple[str, ...]:
        dictionary = self.dictionary_of(setup)
        return dictionary.common_words() if dictionary else ()

    def everyday_words(self, setup: Setup) -> tuple[str, ...]:
        """Words fit to be printed as clues: the secrets of the dictionary that a list rests on."""
        dictionary = self.dictionary_of(setup)
        if not dictionary or dictionary.name == ENGLISH:
            return ()
        with suppress(JottoError, OSError):
            if base := registry.open_named(dictionary.manifest.base, self.home):
                return base.vocabulary(setup.rules.length, Level.NORMAL).secrets
        return dictionary.common_words()

    def banned(self, setup: Setup) -> frozenset[str]:
        """As of now. A game's own list keeps them, since one may be its secret."""
        with suppress(JottoError):  # That was said when the game was set up.
            return self._changes(setup).banned
        return frozenset()

    def with_added_words(self, setup: Setup) -> Setup:
        """Accept the words that the player has added by now."""
        words, added = setup.rules.vocabulary, self._changes(setup).added
        if not words or added <= words.guesses:
            return setup
        words = replace(words, guesses=words.guesses | added)
        return replace(setup, rules=replace(setup.rules, vocabulary=words))

    def _changes(self, setup: Setup) -> Changes:
        if not setup.dictionary:
            return Changes()
        changes = load_changes(Filing(setup.dictionary, setup.path), self.home)
        return changes.spelled_in(setup.rules.alphabet).of_length(setup.rules.length)


def _gloss(dictionary: Dictionary | None, setup: Setup, word: str) -> Gloss:
    found = Gloss()
    with suppress(JottoError, OSError):
        found = dictionary.gloss(word) if dictionary else found
    written = setup.rules.alphabet.write(word)
    return found if found.spelling or written == word else found._replace(spelling=written)
