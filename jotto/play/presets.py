"""From a mode and its options to the rules of a game."""

from dataclasses import replace

from jotto.engine import Alphabet, Level, Rules, RulesError, Vocabulary
from jotto.engine.alphabet import BLANK
from jotto.modes import DIGITS, ENGLISH, STANDARD, Mode, Options, Setup
from jotto.store.folders import data_folder
from jotto.words import Dictionary, Filing, load_changes, open_dictionary

COLOURS = ("red", "blue", "green", "yellow", "purple", "orange", "cyan", "white", "magenta", "tan")


def set_up(mode: Mode, options: Options, *, own_changes: bool = True) -> Setup:
    if mode is Mode.WORD:
        return word_setup(dictionary_of(options), options, own_changes=own_changes)
    options = _complete(mode, options)
    return Setup(mode, rules_from(options, _symbols(mode, options)))


def dictionary_of(options: Options) -> Dictionary:
    options = _complete(Mode.WORD, options)
    return open_dictionary(options.dictionary or "", data_folder(), repeats=bool(options.repeats))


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


def alphabet_of(mode: Mode, options: Options) -> Alphabet:
    options = _complete(mode, options)
    if mode is Mode.WORD:
        return dictionary_of(options).alphabet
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
    changes = load_changes(Filing(setup.dictionary, setup.path), data_folder())
    added, _, banned = changes.spelled_in(rules.alphabet).of_length(rules.length)
    if banned.issuperset(words.secrets):
        banned = frozenset()  # A game under way must keep a secret to its name.
    words = replace(words, guesses=words.guesses | added, blocked=words.blocked | banned)
    return replace(setup, rules=replace(rules, vocabulary=words))


def _complete(mode: Mode, options: Options) -> Options:
    options.check_fit(mode)
    return options.over(STANDARD[mode])


def read_level(level: str | None) -> Level:
    try:
        return Level(level or Level.NORMAL)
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
