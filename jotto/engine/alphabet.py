"""The symbols of a game, and the ways in which people type them."""

import unicodedata
from dataclasses import dataclass, field
from string import digits

from jotto.engine import arguments
from jotto.engine.errors import Reason, RefusedError, RulesError
from jotto.engine.phrases import listed, quote
from jotto.engine.spelling import FINAL_FORMS, Spelling, stand_in

MAX_SYMBOLS = 200
BLANK = "_"
RESERVED = ":,="  # They begin a command, separate symbols and mark a clue.


@dataclass(frozen=True)
class Alphabet:
    """Symbols of one character each, in the order that breaks the solver's ties."""

    symbols: str
    noun: str = "symbol"
    """What players call one: a letter, a digit or a colour."""
    names: tuple[str, ...] = ()
    """A name for each symbol. Named symbols can be typed by name or by number too."""
    spelling: Spelling = field(default_factory=Spelling)

    def __post_init__(self) -> None:
        symbols = self.symbols
        if not isinstance(symbols, str):
            if set(map(len, listed_symbols := arguments.texts("symbols", symbols))) - {1}:
                raise RulesError("symbols must be one character each. Longer ones can be names.")
            symbols = "".join(listed_symbols)
        object.__setattr__(self, "symbols", self.spelling.normalise(symbols))
        object.__setattr__(self, "names", arguments.texts("names", self.names or ()))
        if not 2 <= len(self.symbols) <= MAX_SYMBOLS:
            raise RulesError(f"An alphabet needs 2 to {MAX_SYMBOLS} symbols, not {len(self)}.")
        if self.names and len(self.names) != len(self.symbols):
            raise RulesError("An alphabet needs a name for every symbol, or no names.")
        for symbol in self.symbols:
            if not _stands_alone(symbol):
                raise RulesError(
                    f"{quote(symbol)} cannot be a symbol. "
                    f"Use visible characters other than {listed(map(quote, RESERVED))}."
                )
            if self.symbols.count(symbol) > 1:
                raise RulesError(f"The symbols include {quote(symbol)} twice; case is ignored.")

    def __len__(self) -> int:
        return len(self.symbols)

    def name(self, symbol: str) -> str:
        """The symbol as a sentence has it: "red", "E" or "4"."""
        if self.names:
            return self.names[self.symbols.index(symbol)]
        return self.spelling.capital(symbol)

    def write(self, code: str) -> str:
        """A code as its readers write it, which in Greek and Hebrew is with a final form."""
        final = FINAL_FORMS.get(code[-1:]) if self.noun == "letter" else None
        return code[:-1] + final if final and final not in self.symbols else code

    def describe(self) -> str:
        """For example "0-9", "a-z ä ö ü" or "r b g y p o"."""
        runs: list[str] = []
        for symbol in self.symbols:
            if runs and ord(symbol) == ord(runs[-1][-1]) + 1:
                runs[-1] += symbol
            else:
                runs.append(symbol)
        return " ".join(f"{run[0]}-{run[-1]}" if len(run) > 3 else " ".join(run) for run in runs)

    def read(self, text: str) -> str:
        """The symbols that `text` stands for. Case, spaces and commas do not matter."""
        # Before normalising, which would join symbols such as Hangul's jamo into one character.
        if not arguments.text("guess", text).strip(self.symbols) and not self.names:
            return text
        words = self.spelling.normalise(text).replace(",", " ").split()
        shorthand = self._shorthand()
        if len(words) == 1:
            shorthand.pop("10", None)  # Without spaces it is the first symbol, then the tenth.
        return "".join(shorthand.get(word) or self._spell(word, shorthand) for word in words)

    def _shorthand(self) -> dict[str, str]:
        if not self.names:
            return {}
        numbered = self.symbols.replace(BLANK, "")[:10]
        numbers = {str(number): symbol for number, symbol in enumerate(numbered, 1)}
        if "10" in numbers:
            numbers["0"] = numbers["10"]
        names = dict(zip(map(self.spelling.normalise, self.names), self.symbols, strict=True))
        return numbers | names | {symbol: symbol for symbol in self.symbols}

    def _spell(self, word: str, shorthand: dict[str, str]) -> str:
        code = "".join(shorthand.get(char, char) for char in "".join(map(self._meant, word)))
        for char in code:
            if char not in self.symbols:
                culprit = word if self.names else char
                choices = listed(self.names, "or") if self.names else self.describe()
                raise RefusedError(
                    Reason.SYMBOL, f"{quote(culprit)} is no {self.noun} here. Use {choices}."
                )
        return code

    def _meant(self, character: str) -> str:
        if character in self.symbols:
            return character
        meant = self.spelling.normalise(stand_in(character))
        if "가" <= character <= "힣":  # A keyboard joins jamo into syllables as they are typed.
            meant = unicodedata.normalize("NFD", character)
        return character if meant.strip(self.symbols + digits * bool(self.names)) else meant


def _stands_alone(symbol: str) -> bool:
    """Not a space, a control character, a combining mark or punctuation with a job."""
    return unicodedata.category(symbol)[0] not in "CMZ" and symbol not in RESERVED
