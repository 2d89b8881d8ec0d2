"""The three modes, and the options that vary their rules."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from typing import Any, NamedTuple, Self

from jotto.engine import InputError, Level, Rules, RulesError
from jotto.engine.alphabet import BLANK
from jotto.english import counted, listed, quote

DIGITS = "0123456789"
ENGLISH = "en"
SPELLINGS = {"dict": "dictionary", "colors": "colours", "color": "colour"}


class Mode(StrEnum):
    WORD = "word"
    NUMBER = "number"
    COLOUR = "colour"

    @classmethod
    def read(cls, text: str) -> "Mode":
        word = text.strip().lower()
        try:
            return cls(SPELLINGS.get(word, word))
        except ValueError:
            raise InputError(f"{quote(text)} is no mode. Choose {listed(cls, 'or')}.") from None


class Grade(StrEnum):
    """How hard a puzzle is: a row at a time, rows together, or a supposition."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


MODE_WORDS = frozenset({*Mode, "color"})


class Declaration(NamedTuple):
    """How a rule option appears on the command line, and which modes it fits."""

    flags: str
    help: str
    modes: tuple[Mode, ...] = tuple(Mode)
    metavar: str | None = None


def _option(flags: str, help: str, *modes: Mode, metavar: str | None = None) -> Any:
    declaration = Declaration(flags, help, modes or tuple(Mode), metavar)
    return field(default=None, metadata={"declaration": declaration})


@dataclass(frozen=True, kw_only=True)
class Options:
    """Every rule option, for commands, settings and programs alike. None is "not given"."""

    length: int | None = _option("--length -n", "How many letters, digits or pegs.", metavar="N")
    limit: int | None = _option("--limit", "Guesses allowed; 0 for no limit.", metavar="N")
    repeats: bool | None = _option(
        "--repeats/--no-repeats", "Whether the secret may repeat a symbol."
    )
    guess_repeats: bool | None = _option(
        "--guess-repeats/--no-guess-repeats", "Whether a guess may repeat a symbol."
    )
    colours: int | None = _option(
        "--colours --colors", "How many colours, 2 to 10.", Mode.COLOUR, metavar="N"
    )
    blanks: bool | None = _option("--blanks/--no-blanks", "Allow empty positions.", Mode.COLOUR)
    symbols: str | None = _option(
        "--symbols", "Other digits, such as 0123456789abcdef.", Mode.NUMBER, metavar="TEXT"
    )
    dictionary: str | None = _option(
        "--dict",
        "A dictionary's name or folder, a pack or a word file.",
        Mode.WORD,
        metavar="NAME|PATH",
    )
    level: Level | None = _option("--level", "How common the secret is.", Mode.WORD)  # noqa: RUF009
    any_word: bool | None = _option(
        "--any-word/--no-any-word", "Accept guesses that the dictionary lacks.", Mode.WORD
    )
    jots: bool | None = _option("--jots/--no-jots", "Score with one count, as classic Jotto does.")
    strict: bool | None = _option("--strict/--no-strict", "A guess must fit every earlier row.")

    def given(self) -> dict[str, Any]:
        """Return the options that were given, by name."""
        return {name: value for name, value in vars(self).items() if value is not None}

    def over(self, defaults: Self) -> Self:
        """Return these options, with `defaults` for the ones not given."""
        return replace(defaults, **self.given())

    def check_fit(self, mode: Mode) -> None:
        """Raise RulesError if an option was given that does not fit the mode."""
        for name in self.given():
            declared = DECLARATIONS[name]
            if mode not in declared.modes:
                raise RulesError(
                    f"{declared.flags.split()[0].split('/')[0]} does not fit {mode} mode. "
                    f"Leave it out, or play {listed(declared.modes, 'or')}."
                )


DECLARATIONS: dict[str, Declaration] = {
    option.name: option.metadata["declaration"] for option in fields(Options)
}

_COMMON = Options(limit=0, repeats=False, guess_repeats=True, any_word=False, jots=False)
STANDARD = {
    Mode.WORD: Options(dictionary=ENGLISH, level=Level.NORMAL).over(_COMMON),
    Mode.NUMBER: Options(length=4, symbols=DIGITS).over(_COMMON),
    Mode.COLOUR: Options(length=4, limit=10, repeats=True, colours=6).over(_COMMON),
}
STANDARD_TITLES = ("word, 5 letters", "number, 4 digits", "colour, 4 pegs, 6 colours")


@dataclass(frozen=True)
class Setup:
    """Rules, with the names by which players know them."""

    mode: Mode
    rules: Rules
    dictionary: str | None = None
    level: Level | None = None
    path: str | None = None
    """The full path of a dictionary that is played from a file or a folder. It is not exported."""
    remarks: tuple[str, ...] = field(default=(), compare=False)
    """What had to be guessed or skipped in a word file that is played as it is."""
    grade: Grade | None = None
    """Set for a puzzle."""

    @property
    def lacks_words(self) -> bool:
        """Whether it is a challenge on a dictionary that this machine does not have."""
        return bool(self.dictionary) and not self.rules.vocabulary

    @property
    def is_standard(self) -> bool:
        """Whether these are the rules that its mode has when no option is given."""
        return self.title in STANDARD_TITLES

    @property
    def title(self) -> str:
        """A name that only these rules have, such as "number, 5 digits, limit 10"."""
        kind = f"{self.grade} {self.mode} puzzle" if self.grade else self.mode
        return ", ".join([kind, *self._describe_symbols(), *self._describe_variations()])

    def _describe_symbols(self) -> Iterator[str]:
        """Yield the parts of the title that say what a code is made of, such as "4 pegs"."""
        alphabet = self.rules.alphabet
        length = self.rules.length
        size = counted(length, alphabet.noun)
        if self.mode is Mode.COLOUR:
            yield counted(length, "peg")
            yield counted(len(alphabet.symbols.replace(BLANK, "")), "colour")
            if BLANK in alphabet.symbols:
                yield "blanks"
        elif self.mode is Mode.NUMBER:
            yield size if alphabet.symbols == DIGITS else f"{size} of {alphabet.describe()}"
        else:
            yield size
            if self.dictionary != ENGLISH:
                yield f"dictionary {self.dictionary}"
            if self.level is not Level.NORMAL:
                yield f"{self.level}"

    def _describe_variations(self) -> Iterator[str]:
        """Yield a phrase for each rule that differs from the mode's standard."""
        rules = self.rules
        standard = STANDARD[self.mode]
        if rules.repeats != standard.repeats:
            yield "repeats" if rules.repeats else "no repeats"
        if not rules.guess_repeats:
            yield "no guess repeats"
        if (rules.limit or 0) != standard.limit and not self.grade:
            yield f"limit {rules.limit}" if rules.limit else "no limit"
        if rules.any_word:
            yield "any word"
        if rules.jots:
            yield "jots"
        if rules.strict:
            yield "strict"
