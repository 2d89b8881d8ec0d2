"""From a mode and its options to the rules of a game."""

from dataclasses import replace

from jotto.engine import Alphabet, Level, Rules, RulesError, Vocabulary
from jotto.engine.alphabet import BLANK
from jotto.modes import DIGITS, ENGLISH, STANDARD, Mode, Options, Setup
from jotto.store.folders import data_folder
from jotto.words import added_words, banned_words, open_dictionary

COLOURS = ("red", "blue", "green", "yellow", "purple", "orange", "cyan", "white", "magenta", "tan")


def set_up(mode: Mode, options: Options, *, own_changes: bool = True) -> Setup:
    options = _complete(mode, options)
    if mode is not Mode.WORD:
        return Setup(mode, rules_from(options, _symbols(mode, options)))
    dictionary = open_dictionary(options.dictionary or "", data_folder())
    level = _level(options)
    length = dictionary.default_length if options.length is None else options.length
    vocabulary = dictionary.vocabulary(length, level, own_changes=own_changes)
    rules = rules_from(replace(options, length=length), dictionary.alphabet, vocabulary)
    return Setup(mode, rules, dictionary.name, level, options.dictionary, tuple(dictionary.remarks))


def alphabet_of(mode: Mode, options: Options) -> Alphabet:
    options = _complete(mode, options)
    if mode is Mode.WORD:
        return open_dictionary(options.dictionary or ENGLISH, data_folder()).alphabet
    return _symbols(mode, options)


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
    )


def with_own_changes(setup: Setup) -> Setup:
    """Accept the words that the player has added by now, and keep banned ones out of hints."""
    rules, words = setup.rules, setup.rules.vocabulary
    if not words or not setup.dictionary:
        return setup
    added = {
        word
        for word in added_words(setup.dictionary, data_folder())
        if len(word) == rules.length and not word.strip(rules.alphabet.symbols)
    }
    banned = banned_words(setup.dictionary, data_folder())
    if banned.issuperset(words.secrets):
        banned = frozenset()  # A game under way must keep a secret to its name.
    words = replace(words, guesses=words.guesses | added, blocked=words.blocked | banned)
    return replace(setup, rules=replace(rules, vocabulary=words))


def _complete(mode: Mode, options: Options) -> Options:
    options.check_fit(mode)
    return options.over(STANDARD[mode])


def _level(options: Options) -> Level:
    try:
        return Level(options.level or Level.NORMAL)
    except ValueError:
        raise RulesError("The level must be easy, normal or hard.") from None


def _symbols(mode: Mode, options: Options) -> Alphabet:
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
