"""From a mode and its options to the rules of a game, with the player's dictionaries."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from jotto.engine import Alphabet, JottoError, Level, Rules, RulesError, Vocabulary
from jotto.engine.alphabet import BLANK, breaks_of
from jotto.modes import DIGITS, ENGLISH, STANDARD, Mode, Options, Setup
from jotto.words import registry
from jotto.words.contents import Gloss
from jotto.words.dictionary import Changes, Dictionary, Filing, load_changes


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

    def breaks(self, setup: Setup, secret: str | None) -> str:
        spelling = setup.rules.alphabet.spelling
        if not (secret and spelling.phrases):
            return ""
        return breaks_of(self.gloss(setup, secret).spelling, spelling)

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


COLOURS = ("red", "blue", "green", "yellow", "purple", "orange", "cyan", "white", "magenta", "tan")


def code_setup(mode: Mode, options: Options) -> Setup:
    """Of the modes that need no dictionary."""
    return Setup(mode, rules_from(_complete(mode, options), code_alphabet(mode, options)))


def word_setup(dictionary: Dictionary, options: Options, *, own_changes: bool = True) -> Setup:
    if options.repeats and not dictionary.manifest.repeats:
        source = f"--lang {ENGLISH}" if dictionary.name == ENGLISH else "--from FILE"
        raise RulesError(
            f"No secret of {dictionary.name} repeats a letter. Leave out --repeats, or make a "
            f"dictionary that allows it: jotto dict build NAME {source} --repeats"
        )
    own = Options(length=dictionary.default_length, repeats=dictionary.manifest.repeats)
    options = _complete(Mode.WORD, options.over(own))
    level = read_level(options.level)
    vocabulary = dictionary.vocabulary(
        options.length or 0, level, own_changes=own_changes, repeats=bool(options.repeats)
    )
    rules = rules_from(options, dictionary.alphabet, vocabulary)
    name, path = dictionary.filing
    return Setup(Mode.WORD, rules, name, level, path, dictionary.remarks)


def rules_from(options: Options, alphabet: Alphabet, words: Vocabulary | None = None) -> Rules:
    return Rules(
        alphabet,
        options.length or 0,
        repeats=bool(options.repeats),
        guess_repeats=bool(options.guess_repeats),
        limit=options.limit or None,
        jots=bool(options.jots),
        vocabulary=words,
        any_word=bool(options.any_word),
        strict=bool(options.strict),
    )


def _complete(mode: Mode, options: Options) -> Options:
    options.check_fit(mode)
    return options.over(STANDARD[mode])


def read_level(level: str | None) -> Level:
    try:
        return Level(level or Level.NORMAL)
    except ValueError:
        raise RulesError("The level must be easy, normal or hard.") from None


def code_alphabet(mode: Mode, options: Options) -> Alphabet:
    options = _complete(mode, options)
    if mode is Mode.NUMBER:
        symbols = options.symbols or ""
        return Alphabet(symbols, "symbol" if symbols.strip(DIGITS) else "digit")
    count = options.colours or 0
    if not 2 <= count <= len(COLOURS):
        raise RulesError(f"There can be 2 to {len(COLOURS)} colours, not {count}.")
    names = COLOURS[:count]
    initials = "".join(name[0] for name in names)
    if options.blanks:
        return Alphabet(initials + BLANK, "colour", (*names, "blank"))
    return Alphabet(initials, "colour", names)
