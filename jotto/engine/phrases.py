"""Small pieces of English that messages share."""

from collections.abc import Iterable

QUOTE_WIDTH = 40


def printable(text: str) -> str:
    """Spell out control characters, so that a user's text cannot drive the terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quote(text: str) -> str:
    """A user's text as a message repeats it: printable, short and in quotation marks."""
    ellipsis = "..." if len(text) > QUOTE_WIDTH else ""
    return f'"{printable(text[:QUOTE_WIDTH])}{ellipsis}"'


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
