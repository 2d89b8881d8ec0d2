"""The symbols of a game, and the ways in which people spell and type them."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from string import digits

from jotto.engine.errors import Reason, RefusedError, RulesError, check_text, check_texts
from jotto.english import listed, quote

LIGATURES = {"œ": "oe", "æ": "ae"}
FINAL_FORMS = {"σ": "ς", "כ": "ך", "מ": "ם", "נ": "ן", "פ": "ף", "צ": "ץ"}
"""How a letter is written at the end of a word. It is still the same letter."""
STAND_INS = {
    **{final: letter for letter, final in FINAL_FORMS.items()},
    # Romanian has commas and Turkish a cedilla, and keyboards and code pages mix them up.
    "ş": "ș",
    "ţ": "ț",
    "ș": "ş",
}
HYPHENS = "-‐‑"
APOSTROPHES = "'’‘ʼ´`"
BREAKS = re.compile(f"[{HYPHENS}{APOSTROPHES} ]+")
GERMAN_DIGRAPHS = {"ss": "ß", "ae": "ä", "oe": "ö", "ue": "ü"}


@dataclass(frozen=True)
class Spelling:
    """Which differences between two spellings do not matter. Case never does."""

    fold_accents: bool = False
    own_letters: str = ""
    """Letters such as ñ, which folding leaves alone."""
    dotless_i: bool = False
    """Whether the capital I belongs to ı, and İ to i, as in Turkish."""
    phrases: bool = False
    """Whether spaces, hyphens and apostrophes are left out, so that only letters are played."""

    def normalise(self, text: str) -> str:
        """Return text as it is played, without the differences that do not matter."""
        if self.phrases:
            text = BREAKS.sub("", text)
        if text.isascii() and not self.dotless_i:
            return text.lower()
        text = self.lower(text).replace("ς", "σ")
        return "".join(map(self._fold, text)) if self.fold_accents else text

    def lower(self, text: str) -> str:
        text = unicodedata.normalize("NFC", text).replace("İ", "i")
        if self.dotless_i:
            text = text.replace("I", "ı")
        return unicodedata.normalize("NFC", text.lower())

    def capital(self, letter: str) -> str:
        """Return a letter's capital, where it has one that reads back as the letter: ß stays ß."""
        upper = "İ" if self.dotless_i and letter == "i" else letter.upper()
        return upper if self.normalise(upper) == letter else letter

    def _fold(self, letter: str) -> str:
        if letter.isascii() or letter in self.own_letters:
            return letter
        parts = LIGATURES.get(letter) or unicodedata.normalize("NFD", letter)
        return "".join(part for part in parts if not unicodedata.combining(part))


def breaks_of(written: str, spelling: Spelling) -> str:
    """Return a phrase's parts as a crossword does: 6-6 for chauve-souris, and 3,5 for ice cream.

    It is empty for a single word.
    """
    plain = {**dict.fromkeys(HYPHENS, "-"), **dict.fromkeys(APOSTROPHES, "'")}
    text = written.translate(str.maketrans(plain))
    counts = re.sub("[^-' ]+", lambda part: str(len(spelling.normalise(part[0]))), text)
    marks = re.sub("'? ", ",", counts).strip("-',")
    return "" if marks.isdigit() else marks


def stand_in(character: str) -> str:
    """Return what a character means where it is no symbol itself: ĳ is ij, ４ is 4 and ם is מ."""
    if unicodedata.decomposition(character[:1] or " ").startswith(("<wide>", "<compat>")):
        return unicodedata.normalize("NFKC", character)
    return STAND_INS.get(character, character)


def german_spellings(word: str) -> Iterator[str]:
    """Yield each word that this may stand for if it was typed without ß or umlauts: fussball gives
    fußball.
    """
    if not word:
        yield ""
        return
    yield from (word[0] + rest for rest in german_spellings(word[1:]))
    if letter := GERMAN_DIGRAPHS.get(word[:2]):
        yield from (letter + rest for rest in german_spellings(word[2:]))


Speller = Callable[[str], str]


def speller(spelling: Spelling, letters: str = "") -> Speller:
    """Make a function that spells words as a game reads a guess: Forêt is foret, and ם is מ.

    It remembers each character, and so is fast enough for a million words.
    """

    class Characters(dict[int, str]):
        def __missing__(self, point: int) -> str:
            own = spelling.normalise(chr(point))
            meant = spelling.normalise(stand_in(own))
            is_meant = own in FINAL_FORMS.values() or not meant.strip(letters)
            return self.setdefault(point, meant if is_meant and own not in letters else own)

    characters = Characters()

    def spell(text: str) -> str:
        if text.isascii():
            return spelling.normalise(text)
        return unicodedata.normalize("NFC", text).translate(characters)

    return spell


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
        """Normalise the symbols, and raise RulesError if no game could be played with them."""
        symbols = self.symbols
        if not isinstance(symbols, str):  # A program may give a list of characters.
            characters = check_texts("symbols", symbols)
            if any(len(character) != 1 for character in characters):
                raise RulesError("symbols must be one character each. Longer ones can be names.")
            symbols = "".join(characters)
        object.__setattr__(self, "symbols", self.spelling.normalise(symbols))
        object.__setattr__(self, "names", check_texts("names", self.names or ()))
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
        """Return the symbol as a sentence has it: "red", "E" or "4"."""
        if self.names:
            return self.names[self.symbols.index(symbol)]
        return self.spelling.capital(symbol)

    def mention(self, symbol: str) -> str:
        """Name a symbol in the middle of a sentence, where a bare I would be a pronoun."""
        name = self.name(symbol)
        return '"I"' if name == "I" else name

    def write(self, code: str) -> str:
        """Return a code as its readers write it, which in Greek and Hebrew is with a final form."""
        final = FINAL_FORMS.get(code[-1:]) if self.noun == "letter" else None
        return code[:-1] + final if final and final not in self.symbols else code

    def describe(self) -> str:
        """List the symbols briefly: "0-9", "a-z ä ö ü" or "r b g y p o"."""
        runs: list[str] = []
        for symbol in self.symbols:
            if runs and ord(symbol) == ord(runs[-1][-1]) + 1:
                runs[-1] += symbol
            else:
                runs.append(symbol)
        return " ".join(f"{run[0]}-{run[-1]}" if len(run) > 3 else " ".join(run) for run in runs)

    def read(self, text: str) -> str:
        """Return the symbols that `text` stands for. Case, spaces and commas do not matter."""
        # Before normalising, which would join symbols such as Hangul's jamo into one character.
        if not check_text("guess", text).strip(self.symbols) and not self.names:
            return text
        words = self.spelling.normalise(text).replace(",", " ").split()
        shorthand = self._shorthand()
        if len(words) == 1:
            shorthand.pop("10", None)  # Without spaces it is the first symbol, then the tenth.
        return "".join(shorthand.get(word) or self._spell(word, shorthand) for word in words)

    def _shorthand(self) -> dict[str, str]:
        """Map each way of typing a named symbol, by number, name or initial, to the symbol."""
        if not self.names:
            return {}
        numbered = self.symbols.replace(BLANK, "")[:10]
        numbers = {str(number): symbol for number, symbol in enumerate(numbered, 1)}
        if "10" in numbers:
            numbers["0"] = numbers["10"]
        names = dict(zip(map(self.spelling.normalise, self.names), self.symbols, strict=True))
        return numbers | names | {symbol: symbol for symbol in self.symbols}

    def _spell(self, word: str, shorthand: dict[str, str]) -> str:
        """Turn one typed word into symbols, or raise RefusedError."""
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
        """Return the symbols that a typed character stands for, or else the character itself."""
        if character in self.symbols:
            return character
        meant = self.spelling.normalise(stand_in(character))
        if "가" <= character <= "힣":  # A keyboard joins jamo into syllables as they are typed.
            meant = unicodedata.normalize("NFD", character)
        typeable = self.symbols + digits if self.names else self.symbols
        return meant if set(meant).issubset(typeable) else character


def _stands_alone(symbol: str) -> bool:
    """Say whether a character can be a symbol.

    It cannot be a space, a control character, a combining mark or reserved punctuation.
    """
    return unicodedata.category(symbol)[0] not in "CMZ" and symbol not in RESERVED
