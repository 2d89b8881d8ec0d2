"""The small pieces of English that messages share, and users' own text made safe to repeat."""

import os
import re
import shlex
from collections.abc import Iterable, Sequence

QUOTE_WIDTH = 40


def is_printable(text: str) -> bool:
    """Say whether text is safe to print.

    The two zero-width joiners are, since Persian and the scripts of India are spelled with them.
    """
    return text.replace("\u200c", "").replace("\u200d", "").isprintable()


def printable(text: str) -> str:
    """Spell out control characters, so that a user's text cannot drive the terminal."""
    if text.isprintable():
        return text
    return "".join(char if is_printable(char) else ascii(char)[1:-1] for char in text)


def quote(text: str) -> str:
    """Return a user's text as a message repeats it: printable, short and in quotation marks."""
    ellipsis = "..." if len(text) > QUOTE_WIDTH else ""
    return f'"{printable(text[:QUOTE_WIDTH])}{ellipsis}"'


def plural(count: int, noun: str) -> str:
    """Return the form of a noun that goes with a count."""
    if count == 1:
        return noun
    if noun.endswith("try"):
        return f"{noun[:-1]}ies"
    return noun + ("es" if noun.endswith(("s", "ch")) else "s")


def counted(count: int, noun: str) -> str:
    """Write a count in digits with its noun: "1 bull", "2 guesses" or "1,296 secrets"."""
    return f"{count:,} {plural(count, noun)}"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """Join items as a sentence does: "1, 2 and 3"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def name_rows(rows: Sequence[int], conjunction: str = "and") -> str:
    """Name some rows by number: "rows 1 and 2", or "row 1 or 2"."""
    noun = "rows" if len(rows) > 1 and conjunction == "and" else "row"
    return f"{noun} {listed(rows, conjunction)}"


NUMBERS = (
    *("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
TENS = ("twenty", "thirty", "forty", "fifty", "sixty")
ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"),
    *("tenth", "eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth"),
    *("seventeenth", "eighteenth", "nineteenth", "twentieth"),
)


def in_words(count: int) -> str:
    """Write a number in words where that is short: "no", "one" or "twenty-two"."""
    tens, units = divmod(count, 10)
    if 2 <= tens < 2 + len(TENS):
        return f"{TENS[tens - 2]}-{NUMBERS[units]}" if units else TENS[tens - 2]
    return NUMBERS[count] if 0 <= count < len(NUMBERS) else str(count)


def amount(count: int) -> str:
    """Write a number in words to stand without a noun: "none", "one" or "two"."""
    return in_words(count) if count else "none"


def ordinal(place: int) -> str:
    return ORDINALS[place - 1]


def counted_in_words(count: int, noun: str) -> str:
    """Write a count in words with its noun: "no bulls", "one cow" or "two places"."""
    return f"{in_words(count)} {plural(count, noun)}"


def bulls_and_cows(bulls: int, cows: int) -> str:
    """Write a score in words: "one bull and two cows", "one cow" or "nothing"."""
    counts = (bulls, "bull"), (cows, "cow")
    return listed(counted_in_words(count, noun) for count, noun in counts if count) or "nothing"


def agree(count: int, one: str, many: str) -> str:
    """Choose the wording that agrees with a count, such as "is" or "are"."""
    return one if count == 1 else many


def sentences(*parts: str) -> str:
    """Make a sentence of each part that is not empty, and join them."""
    return " ".join(_as_a_sentence(part) for part in parts if part)


def _as_a_sentence(text: str) -> str:
    first = text[0]
    rest = text[1:].removesuffix(".")
    if first.isascii():  # Another letter, such as ß, may have no capital.
        first = first.upper()
    return f"{first}{rest}."


def times(count: int) -> str:
    """Write how often: "once", "twice" or "three times"."""
    return {1: "once", 2: "twice"}.get(count, f"{in_words(count)} times")


def join_clauses(clauses: Sequence[str]) -> str:
    """Join clauses with "and", with a comma before it if any clause holds a list itself."""
    if len(clauses) > 1 and any(" and " in clause or " or " in clause for clause in clauses):
        return f"{', '.join(clauses[:-1])}, and {clauses[-1]}"
    return listed(clauses)


PLAIN = re.compile(r"[\w./:=+-]+")
PLAIN_ON_WINDOWS = re.compile(r"[\w./:=+\\-]+")


def command_line(*arguments: object) -> str:
    """Write a command that can be pasted into the user's shell, with its arguments quoted."""
    texts = list(map(str, arguments))
    if os.name != "nt":
        return printable(" ".join(t if PLAIN.fullmatch(t) else shlex.quote(t) for t in texts))
    # Of the two Windows shells, only cmd sets PROMPT.
    return printable(windows_line(texts, powershell="PROMPT" not in os.environ))


def windows_line(texts: list[str], *, powershell: bool) -> str:
    """Quote a command's arguments for PowerShell or for cmd."""

    def quoted(text: str) -> str:
        if PLAIN_ON_WINDOWS.fullmatch(text):
            return text
        return "'" + re.sub("(['‘’])", r"\1\1", text) + "'" if powershell else f'"{text}"'

    line = " ".join(map(quoted, texts))
    # PowerShell takes a line that begins with a quotation mark for a string, and only prints it.
    return f"& {line}" if powershell and line.startswith("'") else line
