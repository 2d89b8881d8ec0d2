"""From a mode and its options to the rules of a game, with the player's dictionaries."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache, partial
from itertools import chain, filterfalse
from pathlib import Path
from typing import TYPE_CHECKING

from jotto.engine import (
    Alphabet,
    InputError,
    JottoError,
    Level,
    Rules,
    RulesError,
    Vocabulary,
    repeats_a_symbol,
)
from jotto.engine.alphabet import BLANK, breaks_of, speller
from jotto.modes import DIGITS, ENGLISH, STANDARD, Mode, Options, Setup
from jotto.words import registry
from jotto.words.changes import NO_CHANGES, Changes, Filing, load_changes
from jotto.words.dictionary import PlayableDictionary
from jotto.words.glosses import Gloss

if TYPE_CHECKING:
    from jotto.deduction.everyday import Everyday


PLAINLY_ENGLISH = 0.75
"""The share of a list's words that must be English for it to be taken for an English list."""


@dataclass(frozen=True)
class Library:
    """The dictionaries in a player's folder, and the rules that can be made from them."""

    home: Path

    def set_up(self, mode: Mode, options: Options, *, own_changes: bool = True) -> Setup:
        if mode is not Mode.WORD:
            return code_setup(mode, options)
        return word_setup(self.open(options), options, own_changes=own_changes)

    def open(self, options: Options) -> PlayableDictionary:
        options.check_fit(Mode.WORD)
        name = ENGLISH if options.dictionary is None else options.dictionary
        return registry.open_dictionary(name, self.home, repeats=bool(options.repeats))

    def dictionary_of(self, setup: Setup) -> PlayableDictionary | None:
        """Open the dictionary that a game was set up with. Return None if it has gone since."""
        with suppress(JottoError, OSError):
            if not setup.path:  # A name is never taken for a path: a friend's code may have set it.
                return registry.open_named(setup.dictionary or "", self.home)
            if Path(setup.path).is_file() or Path(setup.path).is_dir():  # A pipe is spent.
                return self.open(Options(dictionary=setup.path, repeats=setup.rules.repeats))
        return None

    def with_dictionary(self, setup: Setup) -> Setup:
        """Give a setup the words of the dictionary of that name here, or else allow any word."""
        rules = setup.rules
        with suppress(InputError):  # It may have the name, but not the length or the letters.
            if dictionary := self.dictionary_of(setup):
                level = setup.level or Level.NORMAL
                words = dictionary.vocabulary(rules.length, level, repeats=rules.repeats)
                return replace(setup, rules=replace(rules, vocabulary=words))
        return replace(setup, rules=replace(rules, any_word=True))

    def gloss(self, setup: Setup, word: str) -> Gloss:
        """Look up a word's true spelling and meaning."""
        return self.glosses(setup, [word])[word]

    def breaks(self, setup: Setup, secret: str | None) -> str:
        """Return how a secret is parted, such as "3,4".

        It is empty unless the secret is a phrase.
        """
        spelling = setup.rules.alphabet.spelling
        if not (secret and spelling.phrases):
            return ""
        return breaks_of(self.gloss(setup, secret).spelling, spelling)

    def glosses(self, setup: Setup, words: Iterable[str]) -> dict[str, Gloss]:
        """Look up several words, opening the dictionary only once."""
        dictionary = self.dictionary_of(setup)
        of_length = cache(partial(_glosses, dictionary))
        return {word: _written(setup, word, of_length(len(word)).get(word)) for word in words}

    def language_of(self, setup: Setup) -> str:
        """Return the main code of the language that a game's words are in. It may be empty."""
        if setup.dictionary in (None, ENGLISH):
            return setup.dictionary or ""
        with suppress(JottoError, OSError):
            if dictionary := self.dictionary_of(setup):
                return WholeList(dictionary, Options()).language
        return ""

    def common_words(self, setup: Setup) -> tuple[str, ...]:
        dictionary = self.dictionary_of(setup)
        return dictionary.common_words() if dictionary else ()

    def everyday(self, setup: Setup) -> "Everyday | None":
        """Return the words that the coach counts, or None if the secret is not a word."""
        return _everyday(self, setup) if setup.rules.vocabulary else None

    def words_to_print(self, setup: Setup, length: int | None = None) -> tuple[str, ...]:
        """Return words of a list's language that are fit to print, the commonest first."""
        dictionary = self.dictionary_of(setup)
        length = length or setup.rules.length
        if not dictionary or dictionary.name == ENGLISH:
            return ()
        with suppress(JottoError, OSError):
            if base := self._base_of(dictionary):
                return tuple(base.words(length).at(Level.NORMAL))
        return _polite_words(dictionary, length)

    def _base_of(self, dictionary: PlayableDictionary) -> PlayableDictionary | None:
        """Return the dictionary that a list rests on. A plainly English list gets English."""
        manifest = dictionary.manifest
        if manifest.base or manifest.language:
            return registry.open_named(manifest.base, self.home)
        english = self.open(Options())
        length = dictionary.default_length
        own = set(dictionary.words(length))
        shared = own.intersection(english.words(length))
        return english if len(shared) > PLAINLY_ENGLISH * len(own) else None

    def banned(self, setup: Setup) -> frozenset[str]:
        """Return the words that the player has banned by now.

        A game's own list still has them, since one may be its secret.
        """
        with suppress(JottoError):  # That was said when the game was set up.
            return self._changes(setup).banned
        return frozenset()

    def with_added_words(self, setup: Setup) -> Setup:
        """Accept the words that the player has added by now."""
        words = setup.rules.vocabulary
        added = self._changes(setup).added
        if not words or added <= words.guesses:
            return setup
        words = replace(words, guesses=words.guesses | added)
        return replace(setup, rules=replace(setup.rules, vocabulary=words))

    def _changes(self, setup: Setup) -> Changes:
        if not setup.dictionary:
            return NO_CHANGES
        changes = load_changes(Filing(setup.dictionary, setup.path), self.home)
        alphabet = setup.rules.alphabet
        spell = speller(alphabet.spelling, alphabet.symbols)
        return changes.respelled(spell, alphabet.symbols).of_length(setup.rules.length)


@lru_cache(maxsize=2)
def _everyday(library: Library, setup: Setup) -> "Everyday":
    """Gather a list's own secrets at every level, and then those of the language it rests on."""
    from jotto.deduction.everyday import Everyday

    rules = setup.rules
    words = setup.rules.vocabulary
    assert words
    ranked: list[str] = []
    with suppress(JottoError, OSError):  # The game's own copy may be in another order.
        if dictionary := library.dictionary_of(setup):
            ranked = list(dictionary.words(rules.length).secrets)
    known = chain(ranked, words.secrets, words.familiar, library.words_to_print(setup))
    legal = (word for word in known if word in words.guesses)
    possible = legal if rules.repeats else filterfalse(repeats_a_symbol, legal)
    return Everyday.of(rules, possible, _plain_guesses(library, setup))


def _plain_guesses(library: Library, setup: Setup) -> tuple[str, ...]:
    with suppress(JottoError, OSError):
        return library.common_words(setup)
    return ()


def _polite_words(dictionary: PlayableDictionary, length: int) -> tuple[str, ...]:
    """Return the common words of its language that have this length and would offend nobody."""
    from jotto.words.building.recipe import offensive
    from jotto.words.languages import LANGUAGES

    words = [word for word in dictionary.common_words() if len(word) == length]
    if not words:
        return ()
    spell = speller(dictionary.alphabet.spelling, dictionary.alphabet.symbols)
    rude = offensive(words, LANGUAGES[dictionary.manifest.language], spell)
    return tuple(dict.fromkeys(filterfalse(rude.__contains__, words)))


def _glosses(dictionary: PlayableDictionary | None, length: int) -> Mapping[str, Gloss]:
    with suppress(JottoError, OSError):
        return dictionary.glosses_with_changes(length) if dictionary else {}
    return {}


def _written(setup: Setup, word: str, gloss: Gloss | None) -> Gloss:
    """Give a gloss the spelling with a final form, if the word has one and the gloss has none."""
    found = gloss or Gloss()
    written = setup.rules.alphabet.write(word)
    return found if found.spelling or written == word else found._replace(spelling=written)


WORDS_TO_TELL_A_LANGUAGE = 10
"""Fewer could all be words of two languages, as pain, chat and coin are."""


@dataclass(frozen=True)
class WholeList:
    """Every entry of a dictionary, at every length, for a study, a sheet or a class."""

    dictionary: PlayableDictionary
    options: Options

    @cached_property
    def secrets(self) -> tuple[str, ...]:
        """The entries that the options allow."""
        options = self._options
        secrets = self._whole.secrets(read_level(options.level))
        if options.length is not None:
            secrets = [word for word in secrets if len(word) == options.length]
        if options.repeats is False:
            secrets = list(filterfalse(repeats_a_symbol, secrets))
        if not secrets:
            word_setup(self._whole, options)  # This raises an error that says why.
        return tuple(secrets)

    @cached_property
    def setups(self) -> Callable[[int], Setup]:
        """A function that gives the rules for the words of a length."""

        @cache
        def setup(length: int) -> Setup:
            options = Options(length=length).over(self._options)
            return replace(word_setup(self._whole, options), remarks=())

        return setup

    @cached_property
    def language(self) -> str:
        """The list's main language code, as named or as its words show. It may be empty."""
        if named := self.dictionary.manifest.language:
            return named.partition("-")[0]
        from jotto.words.importing.identification import language_of

        words = self._whole.secrets(Level.HARD)
        evident = language_of(words) if len(words) >= WORDS_TO_TELL_A_LANGUAGE else None
        return evident.primary if evident else ""

    @cached_property
    def _whole(self) -> PlayableDictionary:
        return self.dictionary.whole()

    @property
    def _options(self) -> Options:
        """The options, which take every level and every repeated letter unless they say not to."""
        options = self.options.over(Options(level=Level.HARD))
        if options.repeats and not self.dictionary.manifest.is_a_language:
            options = replace(options, repeats=None)
        if options.guess_repeats is False:  # A word that repeats a letter could not be typed.
            options = options.over(Options(repeats=False))
        return options


COLOURS = ("red", "blue", "green", "yellow", "purple", "orange", "cyan", "white", "magenta", "tan")


def code_setup(mode: Mode, options: Options) -> Setup:
    """Set up a number or colour game, which needs no dictionary."""
    return Setup(mode, rules_from(_complete(mode, options), code_alphabet(mode, options)))


def word_setup(
    dictionary: PlayableDictionary, options: Options, *, own_changes: bool = True
) -> Setup:
    """Set up a word game on a dictionary."""
    if options.repeats and not dictionary.manifest.repeats:
        source = f"--lang {ENGLISH}" if dictionary.name == ENGLISH else "--from FILE"
        raise RulesError(
            f"No secret of {dictionary.name} repeats a letter. Leave out --repeats, or build a "
            f"dictionary with it, as in: jotto dict build NAME {source} --repeats"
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
    """Return the digits or the colours that the options ask for."""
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
