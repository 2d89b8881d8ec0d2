"""Small pieces of English that messages share."""

from collections.abc import Iterable, Sequence

QUOTE_WIDTH = 40


def printable(text: str) -> str:
    """Spell out control characters, so that a user's text cannot drive the terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quote(text: str) -> str:
    """A user's text as a message repeats it: printable, short and in quotation marks."""
    ellipsis = "..." if len(text) > QUOTE_WIDTH else ""
    return f'"{printable(text[:QUOTE_WIDTH])}{ellipsis}"'


def cell(text: str) -> str:
    """For a spreadsheet, which would make =SUM a formula, 0123 a number and false a truth value."""
    plain = not text or (text[0].isalpha() and text.lower() not in ("true", "false"))
    return text if plain else f"'{text}"


def counted(count: int, noun: str) -> str:
    """For example "1 bull", "2 guesses" or "1,296 secrets"."""
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {noun}{'es' if noun.endswith(('s', 'ch')) else 's'}"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """For example "1, 2 and 3"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def name_rows(rows: Sequence[int], conjunction: str = "and") -> str:
    """For example "rows 1 and 2", or "row 1 or 2"."""
    return f"row{'s' * (len(rows) > 1 and conjunction == 'and')} {listed(rows, conjunction)}"
