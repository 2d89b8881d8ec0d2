"""From a mode and its options to the rules of a game."""

from jotto.engine import Alphabet, Level, Rules, RulesError, Vocabulary
from jotto.engine.alphabet import BLANK
from jotto.modes import DIGITS, ENGLISH, STANDARD, Mode, Options, Setup
from jotto.words import Dictionary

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
